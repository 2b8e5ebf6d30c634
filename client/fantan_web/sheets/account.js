// A player's name: changing it, protecting it, and signing in or out.

/** @import { Session } from "../net/session.js" */
import { toast } from "../dom/notices.js";
import { confirmed, openSheet } from "../dom/sheets.js";
import { h, redraw } from "../dom/view.js";
import { button, field, form, problem, secretField, submit, tile } from "../dom/widgets.js";
import { sentence } from "../dom/words.js";
import { refusalIn } from "../flows/requests.js";
import { askToSignIn } from "../flows/signing-in.js";

/** From the lobby: at a table, a name is fixed. @param {Session} who */
export function openAccount(who) {
  /** @param {() => void} close */
  const body = (close) => {
    /** A name is given in `hello`, so we say it again. @param {Record<string, string>} values */
    const rename = ({ name }) => {
      close();
      who.store.remember("name", name);
      who.connect();
    };
    const protect = () => [close(), openProtect(who)];
    if (who.welcome?.protected) {
      return [
        h("p", null, h("b", null, h("bdi", null, who.name)), " is protected, and yours for good."),
        tile("lock", "Change the passphrase", "Devices that are signed in stay so.", protect),
        tile("leave", "Sign out", "This browser forgets you.", () => signOut(who)),
      ];
    }
    return [
      form(
        rename,
        field("Your name", {
          name: "name",
          value: who.name,
          required: true,
          maxlength: who.welcome?.limits.name_length,
        }),
        submit("Save"),
      ),
      tile("lock", "Protect this name", "Be the same player on every device.", protect),
      tile("people", "Sign in", "With a name that you protected before.", () => {
        close();
        askToSignIn(who, "");
      }),
    ];
  };
  openSheet({ title: "Your name", body });
}

/** @param {Session} who */
async function signOut({ name, store }) {
  if (!(await confirmed(`You will need the passphrase to be ${name} here again.`, "Sign out")))
    return;
  store.remember("name", "");
  store.remember("token", "");
  location.reload();
}

/** @param {Session} who */
export function openProtect(who) {
  let complaint = "";
  /** @param {string} passphrase @param {() => void} close */
  const protect = async (passphrase, close) => {
    try {
      await who.ask({ type: "protect", passphrase });
      if (who.welcome) who.welcome.protected = true;
      who.store.remember("name", who.name);
      close();
      toast(`${who.name} is protected. Type that name on any device to sign in.`);
    } catch (error) {
      complaint = sentence(refusalIn(error).message);
      redraw();
    }
  };
  /** @param {() => void} close */
  const body = (close) =>
    form(
      ({ passphrase }) => protect(passphrase, close),
      h(
        "p",
        null,
        "With a passphrase, your seat and rating follow you to any device. The name can then no longer be changed.",
      ),
      // A password manager files the passphrase under this.
      field("Name", {
        name: "username",
        value: who.name,
        autocomplete: "username",
        readonly: true,
      }),
      secretField("New passphrase", { autocomplete: "new-password", autofocus: true }),
      h(
        "small.aside",
        null,
        "At least 8 characters. ",
        location.protocol === "http:" &&
          "This connection is not encrypted, so don't use one that matters elsewhere.",
      ),
      problem(complaint),
      submit("Protect"),
      button("Not now", close),
    );
  openSheet({ title: "Protect your name", body });
}
