// A watcher's way to a seat, and the host's answer.

/** @import { Session } from "../net/session.js" */
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { avatar, button, caption, primary, wordyButton } from "../dom/widgets.js";
import { claimOf, claimsToAnswer, forgetClaim, seatName } from "../flows/claims.js";
import { hostName } from "../flows/hosting.js";
import { attempt } from "../flows/requests.js";
import { seatOnOffer } from "../flows/vacancies.js";
import { steward } from "../net/party.js";
import { amount } from "../table/seats.js";

/** @param {Session} who */
export function wayToASeat(who) {
  const { table } = who;
  if (!table) return null;
  const { info } = table;
  const [sit, ask, claim] = [seatOnOffer(who), table.offer("claim"), claimOf(who)];
  if (sit) return wordyButton(sit.label, () => attempt(sit.request, who));
  if (!ask) return h("p.aside", null, "You are watching.");
  if (!claim) return primary("Ask for a seat", () => chooseSeat(who), { key: "claim" });
  const seat = seatName(info, claim.seat);
  const word = who.game(info.game)?.about.hand_word ?? "hand";
  return [
    h(
      "p.aside",
      { role: "status" },
      claim.agreed
        ? `You get ${seat} after this ${word}.`
        : `You asked for ${seat}. Waiting for ${hostName(info)}.`,
    ),
    button("Withdraw", () => [forgetClaim(who), attempt(ask, who)]),
  ];
}

/** @param {Session} who */
function chooseSeat(who) {
  /** @param {() => void} close */
  const body = (close) => [
    h(
      "p",
      null,
      "You play on from where that seat stands",
      who.table?.info.host?.player === who.player ? "." : ", if the host agrees.",
    ),
    who.table?.info.seats.map((sitter, seat) => {
      const { table } = who;
      const request = table?.offer("claim", { seat });
      if (!table || !sitter || !request) return null;
      return h(
        "button.tile",
        { key: seat, type: "button", onclick: () => [close(), attempt(request, who)] },
        avatar(sitter.name, seat, sitter.player === null),
        caption(sitter.name, sitter.player === null ? "A computer" : "Is away"),
        table.board && amount(table.board.seats[seat].total, table.board.unit),
      );
    }),
  ];
  openSheet({ title: "Which seat?", body, lasts: () => who.table?.offer("claim") });
}

/** It comes unbidden, perhaps under a finger, so all that a tap on it does is to put the question. @param {TableInfo} info */
export function claimNotice(info) {
  const [claim] = claimsToAnswer();
  return (
    claim &&
    h(
      "div.banner",
      { key: claim.player },
      h(
        "p",
        null,
        h("b", null, h("bdi", null, claim.name)),
        ` asks for ${seatName(info, claim.seat)}`,
      ),
      button("Answer", () => openClaim(info, claim), { class: "settling" }),
    )
  );
}

/** @param {TableInfo} info @param {SeatClaim} claim */
export function openClaim(info, { player, name, seat }) {
  /** @param {boolean} yes */
  const answer = (yes) => attempt({ type: "consent", player, yes }, steward());
  const owner = info.seats[seat];
  /** @param {() => void} close */
  const body = (close) => [
    h(
      "p.question",
      null,
      `Let ${name} take over ${seatName(info, seat)} for the rest of the match? `,
      owner?.player && `${owner.name} cannot then have it back.`,
    ),
    h(
      "div.buttons",
      null,
      button("No", () => [close(), answer(false)], { class: "settling" }),
      primary("Yes", () => [close(), answer(true)], { class: "primary settling" }),
    ),
  ];
  const lasts = () =>
    steward().table?.info.claims.some((claim) => claim.player === player && claim.seat === seat);
  openSheet({ title: "A seat is asked for", body, lasts });
}
