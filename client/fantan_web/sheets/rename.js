import { openSheet } from "../dom/sheets.js";
import { field, form, submit } from "../dom/widgets.js";
import { enter } from "../flows/seating.js";

/** A name is given in `hello`, so we say it again, with the same token. @param {Welcome} welcome */
export const openRename = ({ name, limits }) =>
  openSheet({
    title: "Change your name",
    body: (close) =>
      form(
        (values) => {
          close();
          enter(values.name, "", false);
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
