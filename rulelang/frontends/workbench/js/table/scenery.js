// Draws the mat, the terrain, the markers and the bases.

import { classes, svg } from "../core/dom.js";
import { sideClass } from "../core/session.js";
import { inches, named } from "../core/words.js";
import { nose } from "./aiming.js";
import { isAFloor, isOnAnotherFloor, topOf } from "./floors.js";
import { initialsOf } from "./labels.js";
import { drawnModels, mayDrag } from "./pointer.js";

const SORTS = 4;
const LARGEST_INITIALS = 16;
const LEAST_GAP = 8;
/** With more models on the table, those in units go by their unit's name until they are pointed at. */
const MOST_NAMED = 30;

export function mat(projection) {
  const { width, depth } = projection.table;
  const step = 10 ** Math.max(0, Math.ceil(Math.log10(LEAST_GAP / projection.scale)));
  const ticks = (length) => Array.from({ length: Math.floor(length / step) + 1 }, (_, index) => index * step);
  const isMajor = (at) => at % (5 * step) === 0;
  const rule = (at, ends) =>
    svg("polyline", { class: classes("grid", isMajor(at) && "major"), points: projection.points(ends) });
  const corners = [[0, 0], [width, 0], [width, depth], [0, depth]];
  const side = (y) => ({ class: "tick", x: 11, y: projection.text([0, y], 3).y });
  return [
    svg("clipPath", { id: "mat" }, svg("polygon", { points: projection.points(corners) })),
    svg("polygon", { class: "mat", points: projection.points(corners) }),
    ticks(width).map((x) => rule(x, [[x, 0], [x, depth]])),
    ticks(depth).map((y) => rule(y, [[0, y], [width, y]])),
    ticks(width).filter(isMajor).map((x) => svg("text", { class: "tick", ...projection.text([x, 0], 14) }, x)),
    ticks(depth).filter((y) => y && isMajor(y)).map((y) => svg("text", side(y), y)),
  ];
}

export function terrain(view, projection, room) {
  const pieces = view.terrain.filter((piece) => piece.outline).sort((a, b) => topOf(a) - topOf(b));
  return pieces.map((piece) => {
    const traits = named(piece.traits, view.types.terrain);
    const caption = piece.id + (isAFloor(piece) ? ` ↑${inches(topOf(piece))}` : "");
    const about = [caption, piece.height > 0 && !isAFloor(piece) && `${inches(piece.height)} high`, ...traits];
    const build = isAFloor(piece) ? "floor" : piece.passable ? "passable" : piece.height > 1 ? "tall" : "low";
    const top = Math.max(...piece.outline.map(([, y]) => y));
    const across = piece.outline.filter(([, y]) => y === top).map(([x]) => x);
    const middle = [(Math.min(...across) + Math.max(...across)) / 2, top];
    const downs = isAFloor(piece) ? [24, -16] : piece.passable ? [13, -4] : [-4, 13];
    const places = downs.map((down) => projection.text(middle, down));
    return svg(
      "g",
      { class: classes("piece", build, piece.opaque && "opaque", sideClass(view, piece.side)) },
      svg("title", {}, about.filter(Boolean).join(", ")),
      svg("polygon", { points: projection.points(piece.outline) }),
      svg("text", room.caption(caption, places), caption),
    );
  });
}

/** Markers with the same traits look alike. */
const sortOf = (marker) => Object.keys(marker.traits).join(", ");

const sortsOf = (view) => [...new Set(view.markers.filter(({ at }) => at).map(sortOf))].filter(Boolean);

export function markerKey(view) {
  const [sorts, letters] = [sortsOf(view), initialsOf(sortsOf(view))];
  const entry = (sort, index) =>
    svg("tspan", { class: `sort-${index % SORTS}`, dx: index && 12 }, `${letters.get(sort)}: ${sort}`);
  return sorts.length > 1 && svg("text", { class: "marker-key", x: 22, y: 14 }, sorts.map(entry));
}

/** Markers lie under models, but both get their captions before the terrain does. */
export function tokens(view, projection, room) {
  const [models, sorts] = [drawnModels(), sortsOf(view)];
  const [initials, letters] = [initialsOf(models.map(({ id }) => id)), initialsOf(sorts)];
  const onTable = (things) => things.filter(({ at }) => at);
  const marker = (thing) => {
    const sort = sortOf(thing);
    const look = { kind: "marker", tone: `sort-${sorts.indexOf(sort) % SORTS}`, label: letters.get(sort) };
    return token(thing, look, view, projection, room);
  };
  const units = new Map([...Map.groupBy(onTable(models), ({ unit }) => unit)].filter(([, members]) => members[1]));
  const unitNames = [...units].map(([id, members]) => unitName(id, members, view, projection, room));
  const model = (thing) => {
    const isNameless = onTable(models).length > MOST_NAMED && units.has(thing.unit);
    return token(thing, { kind: "model", label: initials.get(thing.id), isNameless }, view, projection, room);
  };
  const modelTokens = onTable(models).sort((a, b) => (a.at[2] ?? 0) - (b.at[2] ?? 0)).map(model);
  return [onTable(view.markers).map(marker), modelTokens, unitNames];
}

/** Over its northernmost model, or else under its southernmost. */
function unitName(id, members, view, projection, room) {
  const bases = members.map(({ at, base }) => projection.circle(at, base / 2)).sort((a, b) => a.cy - b.cy);
  const [top, bottom] = [bases[0], bases.at(-1)];
  const places = [{ x: top.cx, y: top.cy - top.r - 5 }, { x: bottom.cx, y: bottom.cy + bottom.r + 13 }];
  const attributes = { class: classes("unit-name", sideClass(view, members[0].side)) };
  return svg("g", attributes, svg("text", room.caption(id, places), id));
}

function token(thing, { kind, tone, label = "", isNameless }, view, projection, room) {
  const base = projection.circle(thing.at, thing.base / 2);
  const caption = thing.id + (thing.at[2] ? ` ↑${inches(thing.at[2])}` : "");
  const size = Math.min(base.r * Math.min(1.1, 2.7 / label.length), LARGEST_INITIALS);
  const onlyWhenPointedAt = { class: "caption squeezed", x: base.cx, y: base.cy + base.r + 13 };
  const states = [
    thing.id === view.active && "active",
    mayDrag(thing.id) && "movable",
    isOnAnotherFloor(thing) && "apart",
  ];
  return svg(
    "g",
    {
      class: classes("token", kind, tone, sideClass(view, thing.side), ...states),
      role: "button",
      tabindex: 0,
      "aria-label": thing.id,
      "data-thing": thing.id,
      "data-key": thing.id,
    },
    svg("title", {}, [caption, ...named(thing.traits, view.types[kind])].join(", ")),
    thing.facing !== undefined && nose(base, thing.facing),
    svg("circle", { ...base, class: "base" }),
    svg("text", { class: "initials", x: base.cx, y: base.cy, "font-size": size }, label),
    svg("text", isNameless ? onlyWhenPointedAt : room.beside(caption, base), caption),
  );
}
