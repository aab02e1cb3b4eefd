// What the user is looking at on the table.

import { signal } from "../core/flow.js";
import { modelsOf, session } from "../core/session.js";

export const pointer = {
  changed: signal(),
  /** The id of the selected model, if it is not the acting one. */
  selected: null,
  /** The option under the mouse or the focus. */
  preview: null,
  /** What is being dragged or placed: its `id`, where it is `at`, its `waypoints`, and `within` how far it snaps. */
  held: null,
  /** Where it last snapped to. */
  snap: null,
  /** Whether a drag may set anything down outside the rules. */
  isReferee: false,
  /** The id of something that the user has just tried to drag, and may not. */
  immovable: null,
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

export const mayDrag = (id) => isAsked(id) || pointer.isReferee;

/** The option that a click on a model or a marker would take. */
export function optionFor({ id, unit }) {
  const { expects, options } = session.view.prompt;
  if (expects !== "option" || pointer.isReferee || session.actions.length || session.waitsForBot) return undefined;
  return options.find((option) => option.id === id) ?? options.find((option) => option.id === unit);
}

/** Where the held thing is drawn. It stays snapped between the server's replies. */
export function heldAt() {
  const { held, snap } = pointer;
  return snap && Math.hypot(snap[0] - held.at[0], snap[1] - held.at[1]) <= held.within ? snap : held.at;
}
