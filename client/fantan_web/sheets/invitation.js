import { openSheet } from "../dom/sheets.js";
import { h } from "../dom/view.js";
import { qrCode } from "../dom/widgets.js";
import { invitation } from "../flows/seating.js";

/** What is worth typing by hand: the lobby lists the table. @param {Invitation} invitation */
export const shortAddress = ({ url }) => url.replace(/^http:\/\/|\/?\?.*$|\/$/g, "");

/** The server listens on loopback alone. @param {Invitation} invitation */
export const isForThisMachine = ({ url }) =>
  /^(127\.|localhost$|\[::1\]$)/.test(new URL(url).hostname);

export const invitationCard = () =>
  invitation &&
  h(
    "section.panel.invitation",
    { "aria-label": "Invitation" },
    isForThisMachine(invitation)
      ? h(
          "div",
          null,
          h("h2", null, "Only this machine can join"),
          h("p", null, "To invite phones, start fantan-server without its --host flag."),
        )
      : [
          qrCode(invitation),
          h(
            "div",
            null,
            h("h2", null, "Scan to join"),
            h("p", null, "Or open this address:"),
            h("a.address", { href: invitation.url }, shortAddress(invitation)),
          ),
        ],
  );

export const openInvitation = () =>
  openSheet({
    title: "Invite",
    body: () => invitationCard() || h("p.empty", null, "The server gave no address to share."),
  });
