// A thing's stats and state. The state can be set, as a referee would.

import { html } from "../core/dom.js";
import { session } from "../core/session.js";
import { shown, traitsOf } from "../core/words.js";

const pair = (name, value) => html("label", { class: "pair" }, html("span", {}, name), value);

export const stats = ({ stats: printed, modified = {} }) =>
  Object.entries(printed).map(([name, value]) => {
    const now = Object.hasOwn(modified, name) && html("b", { class: "modified" }, shown(modified[name]));
    return pair(name, [html(now ? "s" : "b", {}, shown(value)), now]);
  });

/** The state that says something: amounts above nothing, and words. */
export const notableState = (thing) =>
  Object.entries(thing.state)
    .filter(([, value]) => value && ["number", "string"].includes(typeof value))
    .map(([name, value]) => pair(name, html("b", {}, shown(value))));

export const tags = (thing) =>
  [...(thing.traits ? traitsOf(thing) : []), ...thing.cards].map((name) => html("span", { class: "tag" }, name));

export const state = (thing) => Object.entries(thing.state).map(([name, v]) => pair(name, setter(thing.id, name, v)));

function setter(id, name, value) {
  if (Array.isArray(value)) return html("b", {}, shown(value));
  const isTick = typeof value === "boolean";
  const onchange = ({ target }) => session.edit({ thing: id, name, value: isTick ? target.checked : target.value });
  const text = { value: shown(value), style: { width: `${shown(value).length + 2.5}ch` } };
  const common = { onchange, "aria-label": `${id}'s ${name}`, "data-key": `${id}'s ${name}` };
  return html("input", { ...common, ...(isTick ? { type: "checkbox", checked: value } : text) });
}

export const modelSheet = (model) => [
  html("div", { class: "pairs" }, stats(model)),
  html("div", { class: "pairs" }, state(model)),
  model.weapons.map((weapon) => html("div", { class: "pairs" }, html("i", {}, weapon.id), stats(weapon), tags(weapon))),
];
