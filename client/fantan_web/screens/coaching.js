// What the coach adds to the match screen.

/** @import { Table } from "../net/table.js" */
import { marked, rich, tr } from "../device/language.js";
import { icon } from "../dom/icons.js";
import { prose } from "../dom/notation.js";
import { h } from "../dom/view.js";
import { button, primary } from "../dom/widgets.js";
import { differencesAt, introductionTo } from "../flows/options.js";
import { isKnown, knowGame, learn, stopPractising, wantedBack } from "../flows/practice.js";
import { playComputers } from "../flows/seating.js";
import { owner, session } from "../net/party.js";
import { mainButtons } from "../sheets/offers.js";

/** A media query's em misses some ways of enlarging the text, so the text is measured. */
const hasRoomToExplain = () =>
  innerHeight >= 40 * parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @param {Board} board */
export const tip = ({ tip }) =>
  tip &&
  h(
    "div.tip",
    { role: "status", tabindex: 0 },
    h("b.flex-row", icon("cap"), tip.title),
    prose(tip.text),
  );

/** The table's own rules that the player has put away, or has played a hand by. */
let read = "";

/**
 * How this table differs from the standard game, since a guest may skip the waiting room, and how a
 * new game differs from Sevens. It is a banner and not a dialog, since the clock is running.
 * @param {Table} table
 */
export function difference({ info, seat, record }) {
  const game = session.game(info.game);
  if (!game || seat === null || info.practice) return null;
  const own = differencesAt(game, info);
  if (record && record.match === info.match) read = String(own);
  const isUnread = own.length > 0 && read !== String(own);
  const introduction = !isKnown(game.name) && introductionTo(game, info.options, info.seats.length);
  if (!isUnread && !introduction) return null;
  const question = tr("New to {game}?", { game: game.title });
  return h(
    "div.banner.difference.flex-row",
    { role: "status" },
    h(
      "details",
      { open: hasRoomToExplain() },
      h("summary", isUnread ? tr("At this table") : question),
      isUnread
        ? h(
            "div.own-rules",
            { tabindex: 0, role: "group", "aria-label": tr("Rules") },
            own.map((text) => h("p", prose(text))),
            introduction && [h("b", question), h("p", prose(introduction))],
          )
        : introduction && prose(introduction),
    ),
    button(tr("Got it"), () => [(read = String(own)), knowGame(game.name)]),
  );
}

export function callBack() {
  const table = wantedBack()?.table;
  return (
    table &&
    h(
      "div.banner.flex-row",
      { role: "alert" },
      h("p", rich(marked("It is your turn at {table}"), { table: h("bdi", table.info.name) })),
      button(tr("Go back"), () => stopPractising(() => {})),
    )
  );
}

/** @param {Table} table */
export function afterPractice(table) {
  const leadsOn = table.info.practice?.kind === "lesson" && !owner.table;
  return [
    mainButtons(false),
    (leadsOn ? button : primary)(tr("Done"), () => stopPractising()),
    leadsOn &&
      primary(tr("Play a match"), () =>
        stopPractising(() => playComputers(session.game(table.info.game))),
      ),
  ];
}

/** @param {Table} table */
export const otherLessons = ({ info }) =>
  info.practice?.kind === "lesson" &&
  session.welcome?.games
    .filter(({ name, about }) => about.has_lesson && name !== info.game)
    .map((game) =>
      button([icon("cap"), tr("Learn {game}", { game: game.title })], () => learn(game)),
    );
