// One person's page.

import { lineChart } from "../dom/chart.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { figures } from "../dom/widgets.js";
import { counted, signed } from "../dom/words.js";
import { attempt } from "../flows/requests.js";
import { session } from "../net/party.js";
import { rating } from "../table/evening.js";
import { pastMatches } from "./matches.js";

/** @param {Person} person */
export const playerLink = ({ player, name }) =>
  h(
    "button.link",
    { type: "button", onclick: () => openPlayer(player) },
    h("bdi.name", null, name),
  );

/** @param {number} number */
export async function openPlayer(number) {
  /** @type {PlayerPage | undefined} */
  const page = await attempt({ type: "show_player", player: number });
  if (!page) return;
  const { player, course, games, rivals } = page;
  const matches = pastMatches(number);
  let at = course.length - 1;
  // The course may begin after their first matches.
  const earlier = player.matches - at;
  /** @param {number} index */
  const describe = (index) =>
    index
      ? `After match ${earlier + index}: ${course[index]} (${signed(course[index] - course[index - 1])})`
      : `At the start: ${course[0]}`;
  const body = () => [
    h(
      "p.standing",
      null,
      h("b", null, rating(player)),
      counted(player.matches, "rated match", "rated matches"),
      player.provisional && ", so provisional",
    ),
    course.length > 1 &&
      lineChart({ title: "Rating", values: course, describe, at, pick: (index) => (at = index) }),
    games.length > 0 && [
      h("h3", null, "By game"),
      figures(
        ["Game", "Matches", "Wins", "Mean place"],
        games.map(({ game, matches, wins, mean_place }) => ({
          head: session.game(game)?.title ?? game,
          cells: [matches, wins, mean_place.toFixed(1)],
        })),
      ),
    ],
    rivals.length > 0 && [
      h("h3", null, "Head to head"),
      figures(
        ["Against", "Ahead", "Level", "Behind"],
        rivals.map((rival) => ({
          head: playerLink(rival),
          cells: [rival.ahead, rival.level, rival.behind],
        })),
      ),
    ],
    h("h3", null, "Matches"),
    matches(),
  ];
  openSheet({ title: player.name, look: "long", body });
}
