// Draws what is measured: move allowance, range, lines of sight, and the path of a move.

import { classes, svg } from "../core/dom.js";
import { modelsOf, session } from "../core/session.js";
import { inches } from "../core/words.js";
import { templates, turning } from "./aiming.js";
import { legalArea } from "./area.js";
import { heldAt, isAsked, optionFor, placeOf, pointer, selectedModel, thingCalled } from "./pointer.js";
import { halo, reach, trails } from "./units.js";

const LABEL = { width: 32, height: 14 };
const CAPTION_PIXELS = 22;
const LETTER_PIXELS = 6.5;
/** Lines of sight to enemies beyond the nearest so many are faint, and have no distance. */
const MOST_MEASURED = 8;
const ALONG = [0.5, 0.65, 0.35, 0.8];
const UNDER = [legalArea, templates, reach, allowance, memberAllowance, ranges, sightLines, halo, trails];

/** Under the bases. */
export const measurements = (projection) => UNDER.map((draw) => draw(projection));

/** Over them. */
export const highlights = (projection) => [suggestions, rings, heldThing, turning].map((draw) => draw(projection));

const standing = (model) => (pointer.held?.id === model.id ? heldAt() : placeOf(model));

const between = (least, value, most) => Math.min(Math.max(value, least), most);

function ring(projection, at, radius, kind, label) {
  const circle = projection.circle(at, radius);
  const y = kind === "range" ? circle.cy + circle.r + 13 : circle.cy - circle.r - 5;
  const half = (label.length * LETTER_PIXELS) / 2;
  const place = { x: between(half, circle.cx, projection.width - half), y: between(14, y, projection.height - 26) };
  const text = svg("text", place, label);
  return svg("g", { class: kind }, svg("circle", { ...circle, "clip-path": "url(#mat)" }), text);
}

/** The move being made, or the one pointed at, or else the first that the model has. */
function allowance(projection) {
  const { prompt } = session.view;
  const moves = session.actions.filter((action) => action.move);
  const action = moves.find(({ name }) => name === pointer.preview?.id) ?? moves[0];
  const move = prompt.expects === "path" ? prompt : action?.move;
  const model = move && thingCalled(move.model);
  if (!model?.at || typeof move.allowance !== "number" || (pointer.held && !isAsked(model.id))) return null;
  const label = [action?.name, inches(move.allowance)].filter(Boolean).join(" ");
  return ring(projection, model.at, move.allowance + model.base / 2, "allowance", label);
}

/** That of the held model, in its unit's move. */
function memberAllowance(projection) {
  const model = thingCalled(pointer.held?.id);
  const length = model?.at && session.view.prompt.allowances?.[model.id];
  return typeof length === "number" && ring(projection, model.at, length + model.base / 2, "allowance", inches(length));
}

/** The ring that was typed in, or else those of the selected model's weapons. */
function ranges(projection) {
  const model = selectedModel();
  if (!model || !placeOf(model)) return null;
  const around = (length, label) =>
    ring(projection, standing(model), length + model.base / 2, "range", `${label} ${inches(length)}`);
  if (pointer.range > 0) return around(pointer.range, "within");
  const labelOf = (alike) => `${alike.map(({ weapon }) => weapon).join(", ")}: ${alike[0].name}`;
  const byLength = Map.groupBy(model.weapons.flatMap(longestDistance), ({ length }) => length);
  return [...byLength].map(([length, alike]) => around(length, labelOf(alike)));
}

/** Only the rules know which distance in a weapon's profile is its range, so the longest stands for it. */
function longestDistance({ id, stats, modified, traits }) {
  return Object.entries({ ...traits, ...stats, ...modified })
    .filter(([name, length]) => session.view.types.weapon[name] === "distance" && length > 0)
    .map(([name, length]) => ({ weapon: id, name, length }))
    .sort((a, b) => b.length - a.length)
    .slice(0, 1);
}

function sightLines(projection) {
  const [model, { measured }] = [selectedModel(), pointer];
  if (!model || measured?.model !== model.id || !standing(model)) return null;
  const from = standing(model);
  const others = measured.others.map((other) => ({ ...thingCalled(other.id), ...other }));
  const bases = [from, ...others.map(({ at }) => at).filter(Boolean)];
  const taken = bases.flatMap((at) => [projection.text(at, 4), projection.text(at, CAPTION_PIXELS)]);
  const line = ({ id, at, base, visible, distance }, index) => {
    const partWay = (part) => [0, 1].map((axis) => from[axis] + (at[axis] - from[axis]) * part);
    const along = ALONG.map((part) => projection.text(partWay(part), 4));
    const above = projection.text(at, Math.min((-base / 2) * projection.scale - 5, -LABEL.height));
    const place = index < MOST_MEASURED && freePlace([...along, above], taken);
    return svg(
      "g",
      { class: classes("sight", visible ? "clear" : "blocked", index >= MOST_MEASURED && "far"), "data-to": id },
      svg("polyline", { points: projection.points([from, at]) }),
      place && svg("text", place, inches(distance)),
    );
  };
  return others.filter((other) => other.at && other.side !== model.side).map(line);
}

/** The first of `places` where a label would cover none that is `taken`. It is then taken too. */
function freePlace(places, taken) {
  const overlap = (a, b) => Math.abs(a.x - b.x) < LABEL.width && Math.abs(a.y - b.y) < LABEL.height;
  const place = places.find((candidate) => !taken.some((other) => overlap(candidate, other)));
  if (place) taken.push(place);
  return place;
}

function rings(projection) {
  const around = (thing, kind) => {
    if (!thing || !placeOf(thing)) return null;
    const base = projection.circle(placeOf(thing), thing.base / 2);
    return svg("circle", { ...base, r: base.r + 3, class: kind });
  };
  const things = [...modelsOf(session.view), ...session.view.markers];
  const choices = things.filter(optionFor).map((thing) => around(thing, "choice"));
  const named = thingCalled(pointer.preview?.id);
  const pointed = named ? [named] : modelsOf(session.view).filter(({ unit }) => unit === pointer.preview?.id);
  return [choices, around(selectedModel(), "selection"), pointed.map((thing) => around(thing, "pointed"))];
}

function suggestions(projection) {
  const { options, model, thing } = session.view.prompt;
  const ends = options.filter(({ path }) => path?.length).map(({ path }) => path.at(-1));
  const dots = ends.map((end) => svg("circle", { ...projection.circle(end, 0), r: 2.5, class: "suggestion" }));
  const path = pointer.held ? null : pointer.preview?.path;
  const paths = Object.entries(pointer.preview?.paths ?? {});
  const members = paths.map(([id, way]) => ghost(projection, id, { path: way }, "legal"));
  return [dots, members, path?.length > 0 && ghost(projection, model ?? thing, pointer.preview, "legal")];
}

function heldThing(projection) {
  const { held, verdict } = pointer;
  if (!held) return null;
  const [way, cost] = [verdict?.paths?.[held.id] ?? verdict?.path, verdict?.costs?.[held.id] ?? verdict?.cost];
  const found = way?.length ? way.slice(0, -1) : held.waypoints;
  const kind = !verdict ? "" : verdict.error ? "illegal" : "legal";
  const course = { path: [...found, heldAt()], outline: verdict?.outline };
  return ghost(projection, held.id, course, kind, cost != null && inches(cost));
}

function ghost(projection, id, { path, outline }, kind, label) {
  const thing = thingCalled(id);
  const base = projection.circle(path.at(-1), (thing?.base ?? 0.5) / 2);
  return svg(
    "g",
    { class: classes("ghost", kind) },
    thing?.at && svg("polyline", { points: projection.points([thing.at, ...path]) }),
    outline ? svg("polygon", { points: projection.points(outline) }) : svg("circle", base),
    label && svg("text", { x: base.cx, y: base.cy - base.r - 6 }, label),
  );
}
