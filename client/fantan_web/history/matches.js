// Past matches, which open in the replay viewer.

import { icon } from "../dom/icons.js";
import { classes, h } from "../dom/view.js";
import { button, caption, entrant } from "../dom/widgets.js";
import { counted } from "../dom/words.js";
import { session } from "../net/party.js";
import { gain } from "../table/evening.js";
import { crown } from "../table/results.js";
import { paged } from "./pages.js";
import { openMatch } from "./replay.js";

const WHEN = new Intl.DateTimeFormat([], { dateStyle: "short", timeStyle: "short" });

/** @param {number | null} player Only theirs. */
export const pastMatches = (player) =>
  paged({ type: "list_matches", player }, (/** @type {{matches: PastMatch[]}} */ { matches }) =>
    matches.length
      ? h(
          "ol.matches",
          null,
          matches.map((each) => entry(each, player ?? session.player)),
        )
      : h("p.empty", null, "No match has been played yet."),
  );

/** @param {PastMatch} past @param {number | undefined} marked */
function entry({ match, game, time, hands, rated, finishes }, marked) {
  const { title = game, about } = session.game(game) ?? {};
  const when = WHEN.format(new Date(time));
  const length = counted(hands, about?.hand_word ?? "hand");
  return h(
    "li",
    null,
    h(
      "div.entrant",
      null,
      caption(rated ? `${title}, rated` : title, `${when} · ${length}`),
      match
        ? button([icon("play"), "Replay"], () => openMatch(match, 1), {
            "aria-label": `Replay ${title}, ${when}`,
          })
        : hands > 0 && h("small.aside.entrant", null, icon("lock"), "Private"),
    ),
    finishes.map(({ player, name, place, total, rating_change, won }) =>
      h(
        "p.finish",
        { class: classes({ mine: player === marked }) },
        entrant(place, [h("bdi.name", null, name), won && crown(), gain(rating_change)]),
        total,
      ),
    ),
  );
}
