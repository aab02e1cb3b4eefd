// Puts the table together from its layers.

import { button, byId, fill, html, refresh, svg } from "../core/dom.js";
import { modelsOf, session } from "../core/session.js";
import { capitalised } from "../core/words.js";
import { listenForDrags } from "./dragging.js";
import { measure } from "./measuring.js";
import { highlights, measurements } from "./overlay.js";
import { isAsked, pointer } from "./pointer.js";
import { Projection } from "./projection.js";
import { mat, terrain, token } from "./scenery.js";

const ZOOMS = [1, 1.5, 2, 3, 4];
const MOST_CAPTIONS_PER_PIXEL = 1 / 10_000;
const overlay = () => svg("g", { class: "overlay" });
const layers = { ground: svg("g"), under: overlay(), tokens: svg("g"), over: overlay() };
let projection = null;
let zoom = 0;

export function mountTable() {
  byId("table").append(...Object.values(layers));
  drawBar();
  listenForDrags(byId("table"), () => projection);
  new ResizeObserver(draw).observe(byId("table-frame"), { box: "border-box" });
  pointer.changed.on(drawOverlays);
  let acting;
  session.changed.on(() => {
    const now = session.view?.prompt.model ?? session.view?.active;
    Object.assign(pointer, { preview: null }, now !== acting && { selected: null });
    acting = now;
    draw();
    measure();
  });
}

function drawBar() {
  const zoomBy = (step) => () => {
    zoom = Math.min(Math.max(zoom + step, 0), ZOOMS.length - 1);
    draw();
  };
  const oninput = (event) => pointer.change({ range: event.target.valueAsNumber });
  const range = html("input", { type: "number", min: 0, step: "any", placeholder: "inches", oninput });
  fill(
    byId("table-bar"),
    html("h2", { class: "grow" }, "Table"),
    html("label", { class: "field" }, html("span", {}, "Range ring"), range),
    button("−", zoomBy(-1), { class: "quiet", "aria-label": "Zoom out" }),
    button("+", zoomBy(1), { class: "quiet", "aria-label": "Zoom in" }),
  );
}

function draw() {
  const [{ view }, table, frame] = [session, byId("table"), byId("table-frame")];
  document.body.classList.toggle("no-coordinates", Boolean(view && !view.table));
  table.classList.toggle("empty", !view?.table);
  projection = view?.table && new Projection(view.table, frame.getBoundingClientRect(), ZOOMS[zoom]);
  if (projection) {
    const things = [...view.terrain, ...view.markers, ...modelsOf(view)].filter((thing) => thing.at || thing.outline);
    const tokens = (kind, all) => all.filter(({ at }) => at).map((thing) => token(thing, kind, view, projection));
    table.setAttribute("width", Math.floor(projection.width));
    table.setAttribute("height", Math.floor(projection.height));
    table.classList.toggle("crowded", things.length > projection.width * projection.height * MOST_CAPTIONS_PER_PIXEL);
    refresh(layers.ground, mat(projection), terrain(view, projection));
    refresh(layers.tokens, tokens("marker", view.markers), tokens("model", modelsOf(view)));
  }
  drawOverlays();
}

function drawOverlays() {
  const isDrawn = projection && session.view?.table;
  fill(layers.under, isDrawn && measurements(projection));
  fill(layers.over, isDrawn && highlights(projection));
  byId("table-hint").textContent = session.view ? hint(session.view) : "";
}

function hint({ table, prompt }) {
  const { held, verdict } = pointer;
  if (!table) return "This scenario is for a real table, so the game asks what it needs to know.";
  if (verdict?.error) {
    const [reason] = verdict.reasons;
    return reason ? `Refused by “${reason.text}”: ${reason.detail}` : capitalised(verdict.message);
  }
  if (held && !isAsked(held.id)) return `Setting ${held.id} down as the referee. It is no move, and can be undone.`;
  if (prompt.expects === "path") return `Drag ${prompt.model}, or click where it goes. Shift-click adds a waypoint.`;
  if (prompt.expects === "place") return `Click where ${prompt.thing} goes.`;
  return "Drag any model to try another position. A dashed line of sight is blocked.";
}
