// Who is at the table, with what the server lets you do about each.

/** @import { Table } from "../net/table.js" */
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { avatar, button, field, form, iconButton, select, submit } from "../dom/widgets.js";
import { titled } from "../dom/words.js";
import { attempt, attemptIfSure } from "../flows/requests.js";
import { session } from "../net/session.js";
import { absence } from "../table/seats.js";

/** @param {Table} table */
export const openPlayers = (table) =>
  openSheet({ title: "Players", body: () => playerList(table) });

/** @param {Table} table */
export function playerList(table) {
  const { seats, watchers, host } = table.info;
  /** @param {Person | Sitter} person @param {unknown[]} notes */
  const described = ({ name, player }, ...notes) => {
    const all = [
      player === session.welcome?.player && "you",
      player === host?.player && "host",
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
      sit &&
        button(table.seat === null ? "Sit" : "Move", () => attempt(sit), {
          "aria-label": `${table.seat === null ? "Sit in" : "Move to"} seat ${seat + 1}`,
        }),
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
    return h(
      "li",
      { key: `watcher ${watcher.player}` },
      h("span.avatar.free"),
      described(watcher, "watching"),
      remove && removal(remove, watcher),
    );
  };
  return h("ul.people", null, seats.map(seatRow), watchers.map(watcherRow));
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
