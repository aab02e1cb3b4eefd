// Draws which way a model faces or would turn, and the templates that were laid or are being aimed.

import { classes, svg } from "../core/dom.js";
import { session } from "../core/session.js";
import { pointer, thingCalled } from "./pointer.js";

const NOSE = { pixels: 6, degrees: 28 };
const ARROW_PIXELS = 70;
const SLACK_DEGREES = 0.01;

/** From a circle's centre, in pixels. Degrees go from east toward north. */
function outward({ cx, cy }, degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [cx + length * Math.cos(angle), cy - length * Math.sin(angle)];
}

export function nose(base, facing) {
  const [left, right] = [NOSE.degrees, -NOSE.degrees].map((by) => outward(base, facing + by, base.r));
  const corners = [left, outward(base, facing, base.r + NOSE.pixels), right];
  return svg("polygon", { class: "nose", points: corners.join(" ") });
}

export const isTurning = () => session.view?.prompt.expects === "facing" && !session.waitsForBot;

/** Toward the mouse, or as the option that is pointed at. */
export function turning(projection) {
  const { prompt } = session.view;
  const model = isTurning() && thingCalled(prompt.model);
  if (!model?.at) return null;
  const bearing = ([x, y]) => (Math.atan2(y - model.at[1], x - model.at[0]) * 180) / Math.PI;
  const degrees = pointer.preview?.facing ?? (pointer.toward ? bearing(pointer.toward) : prompt.facing);
  const turn = Math.abs(((((degrees - prompt.facing) % 360) + 540) % 360) - 180);
  const base = projection.circle(model.at, model.base / 2);
  const ends = [base.r, base.r + ARROW_PIXELS].map((length) => outward(base, degrees, length));
  const attributes = { class: classes("ghost", turn > prompt.limit + SLACK_DEGREES ? "illegal" : "legal") };
  return svg("g", attributes, svg("polyline", { points: ends.join(" ") }), nose(base, degrees));
}

/** Those laid since a person's last action. A bot's action would clear them before anyone saw them. */
function laid() {
  const sides = session.view.sides.filter(({ id }) => session.people.includes(id) || !session.people.length);
  const actors = new Set(sides.flatMap(({ models, units }) => [...models, ...units]).map(({ id }) => id));
  const last = session.events.findLastIndex(({ kind, data }) => kind === "action" && actors.has(data.thing));
  const since = session.events.slice(last + 1);
  return since.filter(({ kind, data }) => kind === "template" && data.outline).map(({ data }) => data.outline);
}

export function templates(projection) {
  const shape = (kind) => (outline) =>
    svg("polygon", { class: `template ${kind}`, points: projection.points(outline), "clip-path": "url(#mat)" });
  const aimed = (pointer.held ? pointer.verdict : pointer.preview)?.templates ?? [];
  return [laid().map(shape("laid")), aimed.map(shape("aimed"))];
}
