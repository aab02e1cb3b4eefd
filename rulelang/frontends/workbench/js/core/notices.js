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

const MOST_NAMED = 4;

/** Each file has a `name`, and `why` it was not opened. */
export function tellOfUnopened(files) {
  const title = files.length > 1 ? `${files.length} files were not opened.` : `${files[0]?.name} was not opened.`;
  const told = ({ name, why }) => (files.length > 1 ? `${name}: ${why}` : why);
  const text = files.slice(0, MOST_NAMED).map(told).join(" ");
  const choices = [["Dismiss", () => tellOfUnopened([])]];
  notice("unopened", files.length ? { kind: "error", title, text, choices } : null);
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
