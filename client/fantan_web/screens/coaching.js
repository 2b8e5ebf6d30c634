// What the coach adds to the match screen.

/** @import { Table } from "../net/table.js" */
import { icon } from "../dom/icons.js";
import { h } from "../dom/view.js";
import { button, primary, prose } from "../dom/widgets.js";
import { isKnown, knowGame, learn, stopPractising, wantedBack } from "../flows/practice.js";
import { attempt } from "../flows/requests.js";
import { playComputers } from "../flows/seating.js";
import { owner, session } from "../net/party.js";

/** @param {Board} board */
export const tip = ({ tip }) =>
  tip &&
  h(
    "div.tip",
    { role: "status", tabindex: 0 },
    h("b", null, icon("cap"), tip.title),
    prose(tip.text),
  );

/** It lies over the seats, and holds nothing up: the clock is running. @param {Table} table */
export function difference({ info, seat }) {
  const game = session.game(info.game);
  if (!game?.about.difference || seat === null || info.practice || isKnown(game.name)) return null;
  return h(
    "div.banner.difference",
    { role: "status" },
    h("p", null, h("b", null, `${game.title}. `), prose(game.about.difference)),
    button("Got it", () => knowGame(game.name)),
  );
}

export function callBack() {
  const table = wantedBack()?.table;
  return (
    table &&
    h(
      "div.banner",
      { role: "alert" },
      h("p", null, "It is your turn at ", h("bdi", null, table.info.name)),
      button("Go back", () => stopPractising(() => {}), { class: "settling" }),
    )
  );
}

/** @param {Table} table */
export function afterPractice(table) {
  const again = table.offer("rematch");
  const leadsOn = table.info.practice?.kind === "lesson" && !owner.table;
  return [
    again && button("Again", () => attempt(again)),
    (leadsOn ? button : primary)("Done", () => stopPractising()),
    leadsOn &&
      primary("Play a match", () =>
        stopPractising(() => playComputers(session.game(table.info.game))),
      ),
  ];
}

/** @param {Table} table */
export const otherLessons = ({ info }) =>
  info.practice?.kind === "lesson" &&
  session.welcome?.games
    .filter(({ name, about }) => about.has_lesson && name !== info.game)
    .map((game) => button([icon("cap"), `Learn ${game.title}`], () => learn(game)));
