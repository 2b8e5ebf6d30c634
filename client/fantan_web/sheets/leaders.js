import { openSheet } from "../dom/sheets.js";
import { classes, h } from "../dom/view.js";
import { signed } from "../dom/words.js";
import { attempt } from "../flows/requests.js";

export async function openLeaders() {
  /** @type {{leaders: Leader[], you: Leader | null} | undefined} */
  const reply = await attempt({ type: "list_leaders" });
  if (reply) openSheet({ title: "Leaderboard", body: () => leaderboard(reply.leaders, reply.you) });
}

/** @param {Leader[]} leaders @param {Leader | null} you */
function leaderboard(leaders, you) {
  if (!leaders.length) return h("p.empty", null, "Nobody has finished a match here yet.");
  /** @param {Leader} leader @param {number | null} index */
  const row = ({ player, name, matches, wins, chips_per_hand }, index) =>
    h(
      "tr",
      { class: classes({ mine: player === you?.player, won: index === 0 }) },
      h(
        "th",
        { scope: "row" },
        h(
          "span.entrant",
          null,
          h("span.rank", null, index === null ? "…" : index + 1),
          h("bdi.name", null, name),
        ),
      ),
      [
        wins,
        matches,
        chips_per_hand === null ? "–" : signed(Number(chips_per_hand.toFixed(1))),
      ].map((figure) => h("td", null, figure)),
    );
  return h(
    "table.figures",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        ["Player", "Wins", "Matches", "Chips a hand"].map((title) =>
          h("th", { scope: "col" }, title),
        ),
      ),
    ),
    h(
      "tbody",
      null,
      leaders.map(row),
      you && !leaders.some(({ player }) => player === you.player) && row(you, null),
    ),
  );
}
