// A thing's stats and state. A referee can set the state. `kind` is "model", "weapon" and so on.

import { html } from "../core/dom.js";
import { session } from "../core/session.js";
import { named, shown } from "../core/words.js";
import { pointer } from "./pointer.js";
import { setState } from "./referee.js";

const pair = (name, value) => html("label", { class: "pair" }, html("span", {}, name), value);

const written = (kind, name, value) => shown(value, session.view.types[kind][name]);

export const stats = ({ stats: printed, modified = {} }, kind) =>
  Object.entries(printed).map(([name, value]) => {
    const now = Object.hasOwn(modified, name) && html("b", { class: "modified" }, written(kind, name, modified[name]));
    return pair(name, [html(now ? "s" : "b", {}, written(kind, name, value)), now]);
  });

/** The state that says something about it or one of its `peers`: amounts above nothing, and words. */
export const notableState = (thing, kind = "model", peers = [thing]) =>
  Object.entries(thing.state)
    .filter(([name, value]) => peers.some((peer) => peer.state[name]) && ["number", "string"].includes(typeof value))
    .map(([name, value]) => pair(name, html("b", {}, written(kind, name, value))));

export const tags = ({ traits = {}, cards }, kind) =>
  [...named(traits, session.view.types[kind]), ...cards].map((name) => html("span", { class: "tag" }, name));

export const state = (thing, kind) => Object.keys(thing.state).map((name) => pair(name, setter(thing, kind, name)));

function setter({ id, state: values }, kind, name) {
  const [value, text] = [values[name], written(kind, name, values[name])];
  if (Array.isArray(value) || !pointer.isReferee) return html("b", {}, text);
  const isTick = typeof value === "boolean";
  const isDistance = session.view.types[kind][name] === "distance";
  const onchange = ({ target }) =>
    setState(target, { thing: id, name, value: isTick ? target.checked : target.value }, value, isDistance);
  const style = { width: `${text.length + 2.5}ch` };
  const own = isTick ? { type: "checkbox", checked: value } : { value: text, style };
  return html("input", { ...own, onchange, "aria-label": `${id}'s ${name}`, "data-key": `${id}'s ${name}` });
}

function facing({ id, facing: degrees }) {
  if (degrees === undefined || !pointer.isReferee) return null;
  const onchange = ({ target }) => session.edit({ thing: id, facing: target.value });
  const attributes = { value: Math.round(degrees), style: { width: "10ch" }, "aria-label": `${id}'s facing` };
  return pair("facing", html("input", { ...attributes, onchange }));
}

const weaponRow = (weapon) =>
  html("div", { class: "pairs" }, html("i", {}, weapon.id), stats(weapon, "weapon"), tags(weapon, "weapon"));

export const modelSheet = (model) => [
  html("div", { class: "pairs" }, stats(model, "model")),
  html("div", { class: "pairs" }, state(model, "model"), facing(model)),
  model.weapons.map(weaponRow),
];
