import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { button } from "../dom/widgets.js";
import { attempt } from "../flows/requests.js";
import { session } from "../net/party.js";

export function openSameDeck() {
  /** @param {() => void} close */
  const body = (close) => [
    h("p", null, "Who deals it? Another dealer gives everyone other cards."),
    session.table?.board?.seats.map(({ name }, dealer) => {
      const request = session.table?.offer("replay", { dealer });
      return request && button(h("bdi.name", null, name), () => attempt(request).then(close));
    }),
  ];
  openSheet({ title: "The same deck again", body, lasts: () => session.table?.offer("replay") });
}
