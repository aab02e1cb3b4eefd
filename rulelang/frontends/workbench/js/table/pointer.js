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
  /** Where a unit's models are to go, until it is confirmed. See formation.js. */
  draft: null,
  /** Where the held thing last snapped to. */
  snap: null,
  /** Whether a drag may set anything down outside the rules. */
  isReferee: false,
  /** The id of something that the user has just tried to drag, and may not. */
  immovable: null,
  /** The server's Route for what is held or drafted, or its Refusal. */
  verdict: null,
  /** The server's distances and lines of sight. */
  measured: null,
  /** The elevation of the floor that is picked, or null for that of whoever moves. */
  floor: null,
  /** The point that a model which is turning would face. */
  toward: null,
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

/** The ids of the models of the unit that the prompt wants paths or places for. */
export function askedUnit() {
  const { expects, allowances, models } = session.view?.prompt ?? {};
  if (!["paths", "places"].includes(expects) || session.waitsForBot) return undefined;
  return models ?? Object.keys(allowances);
}

/** Whether setting this thing down changes the draft. */
export const isInAskedUnit = (id) => Boolean(askedUnit()?.includes(id));

export const mayDrag = (id) => isAsked(id) || isInAskedUnit(id) || pointer.isReferee;

/** A model on its own shares its id with its unit, and then it is the model that is shown as acting. */
export function actingUnit() {
  const { prompt, active, sides } = session.view;
  const actor = prompt.model ?? active;
  const id = prompt.unit ?? (thingCalled(actor) ? null : actor);
  return sides.flatMap((side) => side.units).find((unit) => unit.id === id);
}

export const waypointsOf = (wish) => (Array.isArray(wish[0]) ? wish : [wish]);

/** The draft's wishes, were the held model set down. The server finds the way to a lone point. */
export const wishesWith = (held) => ({ ...pointer.draft?.wishes, ...(held && { [held.id]: held.at }) });

/** Where a thing is drawn, which for a model in the draft is not yet where it is. */
export function placeOf({ id, at }) {
  const wishes = pointer.draft?.wishes ?? {};
  return Object.hasOwn(wishes, id) ? waypointsOf(wishes[id]).at(-1) : at;
}

export const drawnModels = () => modelsOf(session.view).map((model) => ({ ...model, at: placeOf(model) }));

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
