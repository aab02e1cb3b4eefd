// Draws the unit that acts: which models it has, how far they reach, and where they come from in a draft.

import { classes, svg } from "../core/dom.js";
import { modelsOf, session } from "../core/session.js";
import { actingUnit, askedUnit, placeOf, pointer, waypointsOf } from "./pointer.js";

const HALO_PIXELS = 4;

/** One shape for all its models, as the group has the opacity. */
function blot(kind, circles) {
  const drawn = circles.map((circle) => svg("circle", circle));
  return svg("g", { class: kind, "clip-path": "url(#mat)" }, drawn);
}

export function halo(projection) {
  const members = modelsOf(session.view).filter((model) => model.unit === actingUnit()?.id && placeOf(model));
  const bases = members.map((model) => projection.circle(placeOf(model), model.base / 2));
  return blot("acting-unit", bases.map((base) => ({ ...base, r: base.r + HALO_PIXELS })));
}

/** In the move being made, or the one pointed at. A model that is held has a ring of its own instead. */
export function reach(projection) {
  const allowances = session.view.prompt.allowances ?? pointer.preview?.allowances ?? {};
  const movers = modelsOf(session.view).filter(({ id, at }) => at && typeof allowances[id] === "number");
  const circles = movers.map(({ id, at, base }) => projection.circle(at, allowances[id] + base / 2));
  return !pointer.held && blot("reach", circles);
}

/** The draft's models are drawn where they end, so this shows where each stands now, and its way. */
export function trails(projection) {
  const { draft, verdict, held } = pointer;
  if (!draft || !askedUnit()) return null;
  const trail = (model) => {
    const way = (!held && verdict?.paths?.[model.id]) || waypointsOf(draft.wishes[model.id]);
    const end = projection.circle(placeOf(model), model.base / 2);
    return [
      model.at && svg("circle", { ...projection.circle(model.at, model.base / 2), class: "start" }),
      model.at && svg("polyline", { points: projection.points([model.at, ...way]) }),
      svg("circle", { ...end, r: end.r + 2 }),
    ];
  };
  const kind = verdict && !held && (verdict.error ? "illegal" : "legal");
  const drafted = modelsOf(session.view).filter(({ id }) => Object.hasOwn(draft.wishes, id));
  return svg("g", { class: classes("draft", kind) }, drafted.map(trail));
}
