// Names that a passphrase protects. The passphrase is sent, and kept nowhere.

/** @import { Session } from "../net/session.js" */
import { isBigScreen } from "../device/address.js";
import { toast } from "../dom/notices.js";
import { openSheet } from "../dom/sheets.js";
import { h, redraw } from "../dom/view.js";
import { button, field, form, problem, secretField, submit } from "../dom/widgets.js";
import { counted, sentence } from "../dom/words.js";
import { signIn } from "../net/sign-in.js";
import { refusalIn } from "./requests.js";

/** If the name that they typed is protected, ask whether it is theirs. @param {Session} who */
export async function settleName(who) {
  const typed = who.store.recall("name");
  if (!typed || isBigScreen || !who.welcome?.may_sign_in || who.table) return;
  if (!(await askToSignIn(who, typed))) who.store.remember("name", who.name);
}

/** Resolves once they are connected as that player, or have thought better of it. @param {Session} who @param {string} wanted @returns {Promise<boolean>} */
export const askToSignIn = (who, wanted) =>
  new Promise((resolve) => {
    let complaint = "";
    let state = "typing";
    /** @param {Record<string, string>} values @param {() => void} close */
    const tryIt = async ({ username, passphrase }, close) => {
      if (state !== "typing") return;
      [state, complaint] = ["asking", ""];
      try {
        const { name, token } = await signIn(username, passphrase);
        who.store.remember("name", name);
        who.store.remember("token", token);
        state = "in";
        close();
        await who.connect();
        toast(`Signed in as ${name}.`);
        resolve(true);
      } catch (error) {
        [state, complaint] = ["typing", explained(refusalIn(error))];
      }
      redraw();
    };
    /** @param {() => void} close */
    const body = (close) =>
      form(
        (values) => tryIt(values, close),
        h(
          "p",
          null,
          wanted
            ? `The name ${wanted} is protected. If it is yours, sign in for your seat and your rating.`
            : "With a name that you protected on this server, you get its seat and its rating here.",
        ),
        field("Name", {
          name: "username",
          value: wanted,
          autocomplete: "username",
          required: true,
          autofocus: !wanted,
        }),
        secretField("Passphrase", { autocomplete: "current-password", autofocus: Boolean(wanted) }),
        problem(complaint),
        submit(state === "typing" ? "Sign in" : "Signing in…"),
        wanted && button(`Not me: play as ${who.name}`, close),
        h("small.aside", null, "Forgotten it? Whoever runs the server can reset it."),
      );
    openSheet({ title: "Sign in", body, onclose: () => state === "in" || resolve(false) });
  });

/** @param {import("../net/session.js").Refusal} refusal */
const explained = ({ code, message, retrySeconds }) =>
  code === "too_fast" && retrySeconds
    ? `Too many wrong guesses. Try again in ${counted(Math.ceil(retrySeconds), "second")}.`
    : sentence(message);
