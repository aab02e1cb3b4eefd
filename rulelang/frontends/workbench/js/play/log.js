// What has happened. Each entry leads to the line of the rules that caused it.

import { button, byId, fill, html } from "../core/dom.js";
import { notice } from "../core/notices.js";
import { session } from "../core/session.js";
import { goToClause } from "../editor/editors.js";
import { navigated } from "../navigation.js";
import { houseRuleTag } from "./reasons.js";

export function mountLog() {
  const log = byId("log");
  const toLatest = () => (log.scrollTop = log.scrollHeight);
  let drawn = null;
  const drawBar = (isLong) => {
    byId("play").classList.toggle("long-log", isLong);
    const toggle = button(isLong ? "Less" : "More", () => drawBar(!isLong), { class: "quiet", "data-key": "log" });
    fill(byId("log-bar"), html("h2", { class: "grow" }, "Log"), toggle);
    toLatest();
  };
  drawBar(false);
  navigated.on(toLatest);
  new ResizeObserver(toLatest).observe(log);
  session.changed.on(() => {
    const text = session.view?.notices?.join(" ");
    notice("reading", text ? { kind: "warning", title: "How the rules are read.", text } : null);
    if (drawn === session.events) return;
    drawn = session.events;
    fill(log, session.events.map(entry));
    toLatest();
  });
}

function entry(event) {
  const tags = [
    event.rule !== event.house_rule && event.rule && html("span", { class: "tag" }, event.rule),
    houseRuleTag(event.house_rule),
    event.only_for && html("span", { class: "tag" }, "secret"),
  ];
  const link = { tabindex: -1, disabled: !event.file, onclick: () => goToClause(event) };
  return html("li", { "data-kind": event.kind }, html("button", link, event.text, " ", tags));
}
