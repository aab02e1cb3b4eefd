// Shades where a move may end, or a thing be placed.

import { settled } from "../core/api.js";
import { svg } from "../core/dom.js";
import { coalesced } from "../core/flow.js";
import { session } from "../core/session.js";
import { askedThing, pointer } from "./pointer.js";

let known = { moment: null, polygons: [] };

const momentNow = () =>
  askedThing() !== undefined && !session.waitsForBot && `${session.play.id} ${session.state.version} ${pointer.floor}`;

/** It takes the server a moment, so the table is drawn without it first. */
export const findArea = coalesced(async () => {
  const moment = momentNow();
  if (!moment || moment === known.moment) return;
  const query = pointer.floor === null ? "" : `?floor=${pointer.floor}`;
  const { polygons = [] } = await settled(session.request("GET", `/area${query}`));
  known = { moment, polygons };
  pointer.changed.send();
});

export function legalArea(projection) {
  if (!known.moment || known.moment !== momentNow()) return null;
  const outlines = known.polygons.flat().map((corners) => `M${projection.points(corners)}Z`);
  return svg("path", { class: "area", d: outlines.join(" ") });
}
