// Draws the mat, the terrain, the markers and the bases.

import { classes, svg } from "../core/dom.js";
import { sideClass } from "../core/session.js";
import { inches, named } from "../core/words.js";

const SMALLEST_TARGET = 14;
const LEAST_GAP = 8;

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

export function terrain(view, projection) {
  const pieces = view.terrain.filter((piece) => piece.outline).sort((a, b) => a.height - b.height);
  return pieces.map((piece) => {
    const traits = named(piece.traits, view.types.terrain);
    const about = [piece.id, piece.height > 0 && `${inches(piece.height)} high`, ...traits].filter(Boolean);
    const build = piece.passable ? "passable" : piece.height > 1 ? "tall" : "low";
    const top = Math.max(...piece.outline.map(([, y]) => y));
    const across = piece.outline.filter(([, y]) => y === top).map(([x]) => x);
    const label = projection.text([(Math.min(...across) + Math.max(...across)) / 2, top], piece.passable ? 13 : -4);
    return svg(
      "g",
      { class: classes("piece", build, sideClass(view, piece.side)) },
      svg("title", {}, about.join(", ")),
      svg("polygon", { points: projection.points(piece.outline) }),
      svg("text", { class: "caption", ...label }, piece.id),
    );
  });
}

export function token(thing, kind, view, projection) {
  const base = projection.circle(thing.at, thing.base / 2);
  const height = thing.at[2] ? ` ↑${inches(thing.at[2])}` : "";
  const initials = [...thing.id][0].toUpperCase() + (thing.id.match(/\d{1,2}$/)?.[0] ?? "");
  return svg(
    "g",
    {
      class: classes("token", kind, sideClass(view, thing.side), thing.id === view.active && "active"),
      role: "button",
      tabindex: 0,
      "aria-label": thing.id,
      "data-thing": thing.id,
      "data-key": thing.id,
    },
    svg("title", {}, [thing.id + height, ...named(thing.traits, view.types[kind])].join(", ")),
    svg("circle", { ...base, class: "target", r: Math.max(base.r, SMALLEST_TARGET) }),
    svg("circle", { ...base, class: "base" }),
    kind === "model" && svg("text", { class: "initials", x: base.cx, y: base.cy, "font-size": base.r }, initials),
    svg("text", { class: "caption", ...projection.text(thing.at, base.r + 13) }, thing.id + height),
  );
}
