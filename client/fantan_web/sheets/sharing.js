// Who plays on this device.

/** @import { Session } from "../net/session.js" */
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { caption, field, form, iconButton, problem, submit } from "../dom/widgets.js";
import { isSureToGo } from "../flows/leaving.js";
import { stopSharing } from "../flows/sharing.js";
import { addSharer, owner, party } from "../net/party.js";
import { openProtect } from "./account.js";
import { wayToASeat } from "./claims.js";

export function openSharing() {
  let complaint = "";
  /** @param {Record<string, string>} values @param {HTMLFormElement} box */
  const add = (values, box) => {
    const name = values.name.trim();
    const names = party.flatMap((who) => [who.name, who.label ?? ""]);
    const isHere = name && names.some((other) => other.toLowerCase() === name.toLowerCase());
    complaint = isHere ? `${name} is playing here already.` : "";
    if (isHere || !name) return;
    addSharer(name);
    box.reset();
  };
  const body = () => [
    h("p", null, "Take turns on this one device. Your cards are covered until you ask for them."),
    h("ul.people", null, party.map(member)),
    form(
      add,
      field("Another player's name", {
        name: "name",
        required: true,
        autocapitalize: "words",
        maxlength: owner.welcome?.limits.name_length,
      }),
      problem(complaint),
      submit("Add a player"),
    ),
  ];
  openSheet({ title: "Pass and play", body });
}

/** @param {Session} who */
function member(who) {
  const { name, table } = who;
  const place = !table ? "joining…" : table.seat === null ? "watching" : `seat ${table.seat + 1}`;
  const remove = async () => (await isSureToGo([who], "leave", "Remove")) && stopSharing(who);
  return h(
    "li.sharer",
    { key: who.label },
    caption(name, place),
    who !== owner && [
      !who.welcome?.protected &&
        iconButton("lock", `Protect the name ${name}`, () => openProtect(who)),
      iconButton("close", `Remove ${name}`, remove),
    ],
    table?.seat === null && h("div.seat-wish", null, wayToASeat(who)),
  );
}
