// The selected model.

import { byId, fill, html } from "../core/dom.js";
import { session, sideClass } from "../core/session.js";
import { pointer, selectedModel } from "./pointer.js";
import { modelSheet, notableState, tags } from "./sheet.js";

let [drawn, wasReferee] = [null, false];

export function mountInspector() {
  session.changed.on(draw);
  pointer.changed.on(() => (selectedModel() !== drawn || pointer.isReferee !== wasReferee) && draw());
}

function draw() {
  const [panel, model] = [byId("inspector"), selectedModel()];
  [drawn, wasReferee] = [model, pointer.isReferee];
  if (!model) return fill(panel, html("p", { class: "muted" }, "Select a model to see its profile."));
  const name = html("strong", { class: `name ${sideClass(session.view, model.side)}` }, model.id);
  const summary = html("summary", { class: "pairs" }, name, notableState(model), tags(model, "model"));
  fill(panel, html("details", { open: panel.firstChild?.open }, summary, modelSheet(model)));
}
