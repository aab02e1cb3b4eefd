// Asks the server about the selected model, and about where the held one would go.

import { settled } from "../core/api.js";
import { coalesced } from "../core/flow.js";
import { session } from "../core/session.js";
import { isAsked, pointer, selectedModel } from "./pointer.js";

export const routeOf = ({ at, waypoints }) => (waypoints.length ? [...waypoints, at] : at);

async function verdictOn(held) {
  const reply = await settled(session.request("POST", "/path", { path: routeOf(held) }));
  return !reply.error || reply.error === "illegal" ? reply : null;
}

export const measure = coalesced(async () => {
  const [model, { held }] = [selectedModel(), pointer];
  if (!session.view?.table) return;
  const at = model && held?.id === model.id ? held.at : undefined;
  const [measured, verdict] = await Promise.all([
    model?.at || at ? settled(session.request("POST", "/sight", { model: model.id, at })) : null,
    held && isAsked(held.id) ? verdictOn(held) : null,
  ]);
  pointer.change({ measured, verdict: pointer.held && verdict });
});
