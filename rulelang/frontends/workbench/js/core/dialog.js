import { button, html } from "./dom.js";

/** Resolves to whether the user went ahead. `body` may hold fields, which must then be valid. */
export function confirmed(title, body, verb) {
  const buttons = [button("Cancel", () => dialog.close()), html("button", { class: "primary", value: "yes" }, verb)];
  const form = html("form", { method: "dialog" }, html("h2", {}, title), body, html("footer", {}, buttons));
  const dialog = html("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
