// Asks the server about the selected model, and about where the held one would go.

import { settled } from "../core/api.js";
import { coalesced } from "../core/flow.js";
import { session } from "../core/session.js";
import { isAsked, isInAskedUnit, placeOf, pointer, selectedModel, thingCalled, wishesWith } from "./pointer.js";

const CONTACT_INCHES = 0.01;

export const routeOf = ({ at, waypoints }) => (waypoints.length ? [...waypoints, at] : at);

const ask = (path, body) => settled(session.request("POST", path, body));

/** What is held, on the floor that is picked, and moved into contact or to the end of its allowance if it is near. */
export async function snapped(held) {
  const [{ id, at, within, waypoints }, { floor }] = [held, pointer];
  const reply = within > 0 || floor !== null ? await ask("/snap", { thing: id, at, within, waypoints, floor }) : {};
  const point = reply.at && !touchesAnEmptyPlace(id, reply.at) ? reply.at : at;
  return { ...held, at: floor !== null && reply.at ? [...point.slice(0, 2), reply.elevation] : point };
}

/** The server snaps to models where they stand, and the draft may have taken them elsewhere. */
function touchesAnEmptyPlace(id, [x, y]) {
  const gap = ({ at, base }) => Math.hypot(at[0] - x, at[1] - y) - (base + thingCalled(id).base) / 2;
  const drafted = Object.keys(pointer.draft?.wishes ?? {}).map(thingCalled);
  return isInAskedUnit(id) && drafted.some((mate) => mate.id !== id && mate.at && gap(mate) < CONTACT_INCHES);
}

async function verdictOn(path) {
  const reply = await ask("/path", { path });
  return !reply.error || reply.error === "illegal" ? reply : null;
}

function verdictOnHeldOrDraft(held) {
  if (held && isAsked(held.id)) return verdictOn(routeOf(held));
  const isAboutTheUnit = held ? isInAskedUnit(held.id) : pointer.draft;
  return isAboutTheUnit ? verdictOn(wishesWith(held)) : null;
}

/** Whether a suggested place has more to it than a point: a piece's outline, or a template. */
export const hasAShapeToShow = () => session.view?.prompt.turns || session.view?.prompt.name === "point";

export const measure = coalesced(async () => {
  const [model, raw, { preview, draft }] = [selectedModel(), pointer.held, pointer];
  if (!session.view?.table) return;
  const held = raw && (await snapped(raw));
  const at = model && held?.id === model.id ? held.at : model && draft ? placeOf(model) : undefined;
  const [measured, verdict, suggested] = await Promise.all([
    model?.at || at ? ask("/sight", { model: model.id, at }) : null,
    verdictOnHeldOrDraft(held),
    preview?.path && hasAShapeToShow() ? verdictOn(preview.id) : null,
  ]);
  const snap = held && String(held.at) !== String(raw.at) ? held.at : null;
  if (preview) Object.assign(preview, { outline: suggested?.outline, templates: suggested?.templates });
  const stillApplies = Boolean(raw) === Boolean(pointer.held) && draft === pointer.draft;
  pointer.change({ measured, verdict: stillApplies ? verdict : null, snap: pointer.held && snap });
});
