// Who is at the table, with what the server lets you do about each.

/** @import { Table } from "../net/table.js" */
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import {
  avatar,
  button,
  field,
  form,
  iconButton,
  select,
  submit,
  wordyButton,
} from "../dom/widgets.js";
import { titled } from "../dom/words.js";
import { seatName } from "../flows/claims.js";
import { attemptIfSure } from "../flows/hosting.js";
import { attempt } from "../flows/requests.js";
import { sitLabel } from "../flows/vacancies.js";
import { party, session, steward } from "../net/party.js";
import { absence } from "../table/seats.js";
import { openClaim } from "./claims.js";

export const openPlayers = () => openSheet({ title: "Players", body: playerList });

export function playerList() {
  const { table } = steward();
  if (!table) return null;
  const { seats, watchers, host, co_host, claims } = table.info;
  /** @param {Person | Sitter} person @param {unknown[]} notes */
  const described = ({ name, player }, ...notes) => {
    const all = [
      party.some((who) => who.player === player) && (party.length > 1 ? "on this device" : "you"),
      player === host?.player && "host",
      player === co_host?.player && "co-host",
      ...notes,
    ];
    return h(
      "span.caption",
      null,
      h("b", null, h("bdi.name", null, name)),
      h("small", null, all.filter(Boolean).join(" · ")),
    );
  };
  /** @param {Sitter | null} sitter @param {number} seat */
  const seatRow = (sitter, seat) => {
    const [sit, add, remove] = ["sit", "add_computer", "remove"].map((type) =>
      table.offer(type, { seat }),
    );
    return h(
      "li",
      { key: seat },
      sitter
        ? [
            avatar(sitter.name, seat, sitter.player === null),
            described(sitter, sitter.strategy && `computer · ${sitter.strategy}`, absence(sitter)),
          ]
        : [h("span.avatar.free"), h("span.caption.aside", null, "Free seat")],
      sit && sitButton(table, sit, seat),
      sitter && handOverButton(table, sitter),
      add &&
        iconButton("robot", `Add a computer in seat ${seat + 1}`, () => openAddComputer(add), {
          class: "outlined",
        }),
      remove && sitter && removal(remove, sitter),
    );
  };
  /** @param {Person} watcher */
  const watcherRow = (watcher) => {
    const remove = table.offer("remove", { player: watcher.player });
    const claim = claims.find(({ player }) => player === watcher.player);
    return h(
      "li",
      { key: `watcher ${watcher.player}` },
      h("span.avatar.free"),
      described(
        watcher,
        claim
          ? `${claim.agreed ? "will get" : "asks for"} ${seatName(table.info, claim.seat)}`
          : "watching",
      ),
      claim &&
        table.offer("consent") &&
        button("Answer", () => openClaim(table.info, claim), {
          "aria-label": `Answer ${watcher.name}`,
        }),
      handOverButton(table, watcher),
      remove && removal(remove, watcher),
    );
  };
  return h("ul.people", null, seats.map(seatRow), watchers.map(watcherRow));
}

/** Somebody who has a seat is offered only the free ones. @param {Table} table @param {Ask} request @param {number} seat */
function sitButton({ info, seat: mine }, request, seat) {
  const sit = () => attempt(request, steward());
  if (info.seats[seat]) return mine === null && wordyButton(sitLabel(info, seat, steward()), sit);
  return button(mine === null ? "Sit" : "Move", sit, {
    "aria-label": `${mine === null ? "Sit in" : "Move to"} seat ${seat + 1}`,
  });
}

/** @param {Table} table @param {Person | Sitter} person */
function handOverButton(table, { name, player }) {
  const request = table.offer("hand_over", { player });
  const label = `Make ${name} the host`;
  const question = `${label}? They will run the table, and only they can hand it back.`;
  return (
    request &&
    iconButton("crown", label, () => attemptIfSure(request, question, "Hand over"), {
      class: "outlined",
    })
  );
}

/** @param {Ask} request @param {Person | Sitter} who */
function removal(request, { name, player }) {
  // A person is named by number: the seat may change hands while the question is open.
  const remove = () =>
    player === null
      ? attempt(request)
      : attemptIfSure(
          { type: request.type, player },
          `Remove ${name}? They cannot come back to this table.`,
          "Remove",
        );
  return iconButton("close", `Remove ${name}`, remove);
}

/** @param {Ask} request */
function openAddComputer(request) {
  const { strategies = [], limits } = session.welcome ?? {};
  /** @type {[string, string][]} */
  const choices = strategies.map((name) => [name, titled(name)]);
  openSheet({
    title: "Add a computer",
    body: (close) =>
      form(
        async ({ name, strategy }) =>
          (await attempt({ ...request, name: name.trim() || null, strategy: strategy || null })) &&
          close(),
        field("Name", { name: "name", maxlength: limits?.name_length, placeholder: "Optional" }),
        h(
          "label.field",
          null,
          h("span", null, "How it plays"),
          select([["", "At the table's level"], ...choices], "", () => {}, { name: "strategy" }),
        ),
        submit("Add"),
      ),
  });
}
