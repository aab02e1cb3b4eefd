// The banners that say why the table is not showing the text as it stands.

import { button, byId, fill, html } from "./dom.js";

const notices = new Map();

/** `content` has a kind, a title, a text and perhaps choices, each a label and a deed. Null takes it down. */
export function notice(topic, content) {
  if (!content && !notices.delete(topic)) return;
  if (content) notices.set(topic, content);
  mountNotices();
}

export function complain(title, text) {
  notice("complaint", { kind: "error", title, text, choices: [["Dismiss", () => notice("complaint", null)]] });
}

export function mountNotices() {
  const banner = ({ kind, title, text, choices = [] }) =>
    html(
      "div",
      { class: `notice ${kind}` },
      html("p", {}, html("strong", {}, title), " ", text),
      choices.map(([label, deed]) => button(label, deed)),
    );
  fill(byId("notices"), [...notices.values()].map(banner));
}
