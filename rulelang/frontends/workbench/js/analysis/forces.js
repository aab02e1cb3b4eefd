// Every side and model, with their state.

import { button, byId, fill, html } from "../core/dom.js";
import { session, sideClass } from "../core/session.js";
import { named } from "../core/words.js";
import { isOnScreen, navigated } from "../navigation.js";
import { pointer } from "../table/pointer.js";
import { refereeButton } from "../table/referee.js";
import { modelSheet, notableState, state, stats, tags } from "../table/sheet.js";

const unfolded = new Set();
let [drawn, wasReferee] = [null, false];

export function mountForces() {
  session.changed.on(draw);
  for (const signal of [navigated, pointer.changed]) {
    signal.on(() => (session.view !== drawn || pointer.isReferee !== wasReferee) && draw());
  }
}

function draw() {
  const { view } = session;
  if (!isOnScreen("forces")) return;
  [drawn, wasReferee] = [view, pointer.isReferee];
  const game = view && html("div", { class: "pairs" }, sheet({ ...view, id: "game" }, "game"), refereeButton());
  fill(byId("forces"), game, view?.sides.map(force));
}

const sheet = (thing, kind) => [stats(thing, kind), state(thing, kind), tags(thing, kind)];

function force(side) {
  const name = html("strong", { class: `name ${sideClass(session.view, side.id)}` }, side.id);
  const neutral = side.neutral && html("span", { class: "tag" }, "neutral");
  return html(
    "div",
    { class: "force" },
    html("div", { class: "pairs" }, name, neutral, sheet(side, "side"), secretsButton(side.id)),
    side.deck.map(cardRow),
    side.units.map((unit) => unitRows(unit, side)),
  );
}

function cardRow({ id, state: values }) {
  const notable = Object.entries(values).filter(([, value]) => value);
  const words = named(Object.fromEntries(notable), session.view.types.card);
  return words.length > 0 && html("p", { class: "pairs muted" }, `${id}: ${words.join(", ")}`);
}

function secretsButton(side) {
  if (session.people.length < 2 || !session.people.includes(side)) return null;
  const isShown = session.peeking === side;
  const attributes = { class: "quiet", "data-key": `secrets of ${side}` };
  return button(isShown ? "Hide secrets" : "Show secrets", () => session.peek(isShown ? null : side), attributes);
}

function unitRows(unit, { models }) {
  const [parts, members] = [sheet(unit, "unit").flat(), models.filter((model) => model.unit === unit.id)];
  const hasHeading = parts.length > 0 || members.length > 1;
  return [hasHeading && html("div", { class: "pairs" }, html("i", {}, unit.id), parts), members.map(modelRow)];
}

function modelRow(model) {
  const status = model.status !== "on table" && html("span", { class: "tag" }, model.status);
  const ontoggle = ({ target }) => (target.open ? unfolded.add(model.id) : unfolded.delete(model.id));
  const name = html("strong", {}, model.id);
  const summary = html("summary", { class: "pairs" }, name, status, notableState(model), tags(model, "model"));
  return html("details", { open: unfolded.has(model.id), ontoggle }, summary, modelSheet(model));
}
