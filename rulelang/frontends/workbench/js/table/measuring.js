// Asks the server about the selected model, and about where the held one would go.

import { settled } from "../core/api.js";
import { coalesced } from "../core/flow.js";
import { session } from "../core/session.js";
import { isAsked, pointer, selectedModel } from "./pointer.js";

export const routeOf = ({ at, waypoints }) => (waypoints.length ? [...waypoints, at] : at);

const ask = (path, body) => settled(session.request("POST", path, body));

/** What is held, moved into contact or to the end of its allowance if it is nearly there. */
export async function snapped(held) {
  const { id, at, within, waypoints } = held;
  const reply = within > 0 ? await ask("/snap", { thing: id, at, within, waypoints }) : {};
  return { ...held, at: reply.at ?? at };
}

async function verdictOn(path) {
  const reply = await ask("/path", { path });
  return !reply.error || reply.error === "illegal" ? reply : null;
}

export const measure = coalesced(async () => {
  const [model, raw, { preview }] = [selectedModel(), pointer.held, pointer];
  if (!session.view?.table) return;
  const held = raw && (await snapped(raw));
  const at = model && held?.id === model.id ? held.at : undefined;
  const [measured, verdict, suggested] = await Promise.all([
    model?.at || at ? ask("/sight", { model: model.id, at }) : null,
    held && isAsked(held.id) ? verdictOn(routeOf(held)) : null,
    preview?.path && session.view?.prompt.turns ? verdictOn(preview.id) : null,
  ]);
  const snap = held && String(held.at) !== String(raw.at) ? held.at : null;
  if (preview) preview.outline = suggested?.outline;
  pointer.change({ measured, verdict: pointer.held && verdict, snap: pointer.held && snap });
});
