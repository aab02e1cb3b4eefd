// The selected model, or else the unit that acts.

import { byId, fill, html } from "../core/dom.js";
import { session, sideClass } from "../core/session.js";
import { actingUnit, pointer, selectedModel } from "./pointer.js";
import { modelSheet, notableState, stats, tags } from "./sheet.js";

let [drawn, wasReferee] = [null, false];

export function mountInspector() {
  session.changed.on(draw);
  pointer.changed.on(() => (selectedModel() !== drawn || pointer.isReferee !== wasReferee) && draw());
}

function unitLine() {
  const unit = session.view && actingUnit();
  if (!unit) return null;
  const side = session.view.sides.find(({ units }) => units.includes(unit));
  const name = html("strong", { class: `name ${sideClass(session.view, side.id)}` }, unit.id);
  return html("div", { class: "pairs" }, name, stats(unit, "unit"), notableState(unit, "unit"), tags(unit, "unit"));
}

function draw() {
  const [panel, model] = [byId("inspector"), selectedModel()];
  [drawn, wasReferee] = [model, pointer.isReferee];
  if (!model) return fill(panel, unitLine() ?? html("p", { class: "muted" }, "Select a model to see its profile."));
  const name = html("strong", { class: `name ${sideClass(session.view, model.side)}` }, model.id);
  const summary = html("summary", { class: "pairs" }, name, notableState(model), tags(model, "model"));
  fill(panel, html("details", { open: panel.firstChild?.open }, summary, modelSheet(model)));
}
