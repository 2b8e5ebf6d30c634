import { remember } from "../device/storage.js";
import { openSheet } from "../dom/sheets.js";
import { field, form, submit } from "../dom/widgets.js";
import { session } from "../net/session.js";

/** A name is given in `hello`, so we say it again, with the same token. @param {Welcome} welcome */
export const openRename = ({ name, limits }) =>
  openSheet({
    title: "Change your name",
    body: (close) =>
      form(
        (values) => {
          close();
          remember("name", values.name);
          session.connect();
        },
        field("Your name", {
          name: "name",
          value: name,
          required: true,
          maxlength: limits.name_length,
          autofocus: true,
        }),
        submit("Save"),
      ),
  });
