// What the check of the shuffle found.

import { icon } from "../dom/icons.js";
import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { sentence } from "../dom/words.js";
import { verdict } from "../flows/fairness.js";
import { session } from "../net/party.js";

const FINDINGS = {
  proved: [
    "Proved fair",
    "Your own randomness went into it, so the server could not choose the outcome.",
  ],
  consistent: [
    "Checks out",
    "It follows from the secret that the server committed to, but nothing of yours went into it.",
  ],
  unchecked: ["Not checked", "That is no sign of cheating."],
  failed: ["Failed its check", "Do not trust this server's deals."],
};

export function shuffleBadge() {
  const found = verdict();
  if (!found || (found.hand !== session.table?.board?.progress && found.finding !== "failed"))
    return null;
  const isGood = !found.why;
  return h(
    "button.verdict",
    { type: "button", class: found.finding, onclick: openShuffle },
    icon(isGood ? "shield" : "warning"),
    `Shuffle: ${FINDINGS[found.finding][0].toLowerCase()}`,
  );
}

export const openShuffle = () => openSheet({ title: "The shuffle", body });

function body() {
  const found = verdict();
  const promise = session.table?.nextDeal;
  return h(
    "article.rules",
    null,
    found
      ? [
          h("h3", null, `${found.hand}: ${FINDINGS[found.finding][0].toLowerCase()}`),
          h("p", null, found.why && `${sentence(found.why)} `, FINDINGS[found.finding][1]),
        ]
      : h("h3", null, "Nothing to check yet"),
    h("h4", null, "How it works"),
    h(
      "p",
      null,
      "Before each deal the server commits to a secret, and each player's device adds a random number. Afterwards the secret is shown, and this page shuffles again to see that it gets the same deal.",
    ),
    h("p", null, "It proves the deal alone: whoever runs the server can still look at the cards."),
    promise && [h("h4", null, "The next deal's commitment"), h("code", null, promise.commitment)],
  );
}
