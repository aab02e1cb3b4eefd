// What the user is looking at on the table.

import { signal } from "../core/flow.js";
import { modelsOf, session } from "../core/session.js";

export const pointer = {
  changed: signal(),
  /** The id of the selected model, if it is not the acting one. */
  selected: null,
  /** The option under the mouse or the focus. */
  preview: null,
  /** What is being dragged or placed: its `id`, where it is `at`, and the `waypoints` before that. */
  held: null,
  /** The server's Route to there, or its Refusal. */
  verdict: null,
  /** The server's distances and lines of sight. */
  measured: null,
  /** The width of a ring around the selected model, in inches. */
  range: 0,

  change(changes) {
    Object.assign(this, changes);
    this.changed.send();
  },
};

export function selectedModel() {
  const { view } = session;
  const id = pointer.selected ?? view?.prompt.model ?? view?.active;
  return view && modelsOf(view).find((model) => model.id === id);
}

export const thingCalled = (id) =>
  [...modelsOf(session.view), ...session.view.markers].find((thing) => thing.id === id);

/** The thing that the prompt wants a path or a place for. */
export function askedThing() {
  const { expects, model, thing } = session.view?.prompt ?? {};
  return { path: model, place: thing }[expects];
}

/** Whether setting this thing down answers the prompt. Otherwise it is a referee's edit. */
export const isAsked = (id) => askedThing() === id;
