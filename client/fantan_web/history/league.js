// The league's sheet: ratings and past matches.

import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { entrant, figures, tabs } from "../dom/widgets.js";
import { titled } from "../dom/words.js";
import { rating } from "../table/evening.js";
import { pastMatches } from "./matches.js";
import { paged } from "./pages.js";
import { playerLink } from "./player.js";

export function openLeague() {
  const views = {
    Ratings: paged({ type: "list_league" }, ratings),
    Matches: pastMatches(null),
  };
  let shown = 0;
  const body = () => [
    tabs(Object.keys(views), shown, (index) => (shown = index)),
    Object.values(views)[shown](),
  ];
  openSheet({ title: "The league", look: "long", body });
}

/** @param {League} league */
function ratings({ players, first_place, you, computers }) {
  const isListed = players.some(({ player }) => player === you.player);
  return [
    !players.length &&
      h("p.empty", null, "Nobody has a rating yet. Turn on Rated when you set up a table."),
    figures(
      ["Player", "Matches", "Rating"],
      (isListed ? players : [...players, you]).map((each, index) => {
        const place = index < players.length ? first_place + index : "–";
        return {
          won: place === 1,
          mine: each.player === you.player,
          head: entrant(place, playerLink(each)),
          cells: [each.matches, h("b", null, rating(each))],
        };
      }),
    ),
    h("small.aside", null, "A rating with a ? is provisional: it rests on too few matches."),
    h("h3", null, "The computers"),
    h(
      "ul.tags",
      null,
      computers.map((each) =>
        h("li", null, `${titled(each.strategy)} `, h("b", null, each.rating)),
      ),
    ),
    h("small.aside", null, "Their ratings are fixed, so beating weak ones gains little."),
  ];
}
