import { button, html } from "./dom.js";

/** Resolves to the verb that was picked, or to "". `body` may hold fields, which must then be valid. */
export function chosen(title, body, ...verbs) {
  const submit = (verb, index) => html("button", { class: index ? null : "primary", value: verb }, verb);
  const buttons = [button("Cancel", () => dialog.close()), verbs.map(submit)];
  const form = html("form", { method: "dialog" }, html("h2", {}, title), body, html("footer", {}, buttons));
  const dialog = html("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

export const confirmed = async (title, body, verb) => Boolean(await chosen(title, body, verb));

/** Resolves to a name, or to null. */
export async function askName(title, value) {
  const onfocus = () => input.select();
  const input = html("input", { value, required: true, maxlength: 60, pattern: ".*\\p{L}.*", onfocus });
  const field = html("label", { class: "field" }, "Name", input);
  return (await confirmed(title, field, "Create")) ? input.value.trim() : null;
}
