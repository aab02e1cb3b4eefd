// Puts the table together from its layers.

import { button, byId, fill, html, refresh, svg } from "../core/dom.js";
import { modelsOf, session } from "../core/session.js";
import { capitalised } from "../core/words.js";
import { isTurning } from "./aiming.js";
import { findArea } from "./area.js";
import { listenForDrags } from "./dragging.js";
import { floorMenu } from "./floors.js";
import { dropStaleDraft } from "./formation.js";
import { Room } from "./labels.js";
import { measure } from "./measuring.js";
import { highlights, measurements } from "./overlay.js";
import { askedUnit, drawnModels, isAsked, isInAskedUnit, optionFor, pointer, selectedModel } from "./pointer.js";
import { Projection } from "./projection.js";
import { refereeButton } from "./referee.js";
import { markerKey, mat, terrain, tokens } from "./scenery.js";

const ZOOMS = [1, 1.5, 2, 3, 4];
const overlay = () => svg("g", { class: "overlay" });
const layers = { ground: svg("g"), under: overlay(), tokens: svg("g"), over: overlay() };
let projection = null;
let zoom = 0;
let drawn = {};

export function mountTable() {
  byId("table").append(...Object.values(layers));
  drawBar();
  listenForDrags(byId("table"), () => projection);
  new ResizeObserver(draw).observe(byId("table-frame"), { box: "border-box" });
  const areTokensCurrent = () => Object.entries(drawn).every(([name, value]) => pointer[name] === value);
  pointer.changed.on(() => (areTokensCurrent() ? drawOverlays() : draw()));
  let acting;
  session.changed.on(() => {
    const now = session.view?.prompt.unit ?? session.view?.prompt.model ?? session.view?.active;
    Object.assign(pointer, { preview: null, immovable: null, toward: null });
    if (now !== acting) Object.assign(pointer, { selected: null, floor: null });
    pointer.isReferee &&= Boolean(session.view);
    acting = now;
    dropStaleDraft();
    draw();
    measure();
    findArea();
  });
}

function drawBar() {
  const oninput = (event) => pointer.change({ range: event.target.valueAsNumber });
  const range = html("input", { type: "number", min: 0, step: "any", placeholder: "inches", oninput });
  fill(
    byId("table-bar"),
    html("h2", { class: "grow" }, "Table"),
    html("span", { id: "floors" }),
    html("span", { id: "referee" }),
    html("label", { class: "field" }, html("span", {}, "Range ring"), range),
    button("−", () => zoomBy(-1), { class: "quiet", "aria-label": "Zoom out" }),
    button("+", () => zoomBy(1), { class: "quiet", "aria-label": "Zoom in" }),
  );
}

/** The first step in goes to the selected model, and any other keeps the middle where it is. */
function zoomBy(step) {
  const frame = byId("table-frame");
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame;
  const middle = projection?.inches([scrollLeft + clientWidth / 2, scrollTop + clientHeight / 2]);
  const whole = projection && [projection.table.width / 2, projection.table.depth / 2];
  const centre = projection && (zoom > 0 ? middle : (selectedModel()?.at ?? whole));
  zoom = Math.min(Math.max(zoom + step, 0), ZOOMS.length - 1);
  draw();
  if (!centre) return;
  const [x, y] = projection.pixels(centre);
  frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
}

function draw() {
  const [{ view }, table, frame] = [session, byId("table"), byId("table-frame")];
  drawn = { isReferee: pointer.isReferee, draft: pointer.draft, floor: pointer.floor };
  document.body.classList.toggle("no-coordinates", Boolean(view && !view.table));
  document.body.classList.toggle("refereeing", pointer.isReferee);
  refresh(byId("referee"), refereeButton());
  refresh(byId("floors"), floorMenu(findArea));
  table.classList.toggle("empty", !view?.table);
  projection = view?.table && new Projection(view.table, frame.getBoundingClientRect(), ZOOMS[zoom]);
  if (projection) {
    const bases = [...view.markers, ...drawnModels()].filter(({ at }) => at);
    const room = new Room(bases.map(({ at, base }) => projection.circle(at, base / 2)), projection.width);
    table.setAttribute("width", Math.floor(projection.width));
    table.setAttribute("height", Math.floor(projection.height));
    refresh(layers.tokens, tokens(view, projection, room));
    refresh(layers.ground, mat(projection), terrain(view, projection, room), markerKey(view));
  }
  drawOverlays();
}

function drawOverlays() {
  const isDrawn = projection && session.view?.table;
  fill(layers.under, isDrawn && measurements(projection));
  fill(layers.over, isDrawn && highlights(projection));
  byId("table-hint").textContent = session.view ? hint(session.view) : "";
}

/** In a unit, the message says which model is at fault. */
function refusalHint({ message, reasons: [reason] }) {
  if (!reason) return capitalised(message);
  return `${askedUnit() ? `${message}. ` : ""}Refused by “${reason.text}”: ${reason.detail}`;
}

function hint({ table, prompt }) {
  const { held, draft, verdict } = pointer;
  if (!table) return "This scenario is for a real table, so the game asks what it needs to know.";
  if (verdict?.error && (held || draft)) return refusalHint(verdict);
  const isAnEdit = held && !isAsked(held.id) && !isInAskedUnit(held.id);
  if (isAnEdit) return `Setting ${held.id} down as the referee. It is no move, and can be undone.`;
  if (pointer.immovable) return `It is not ${pointer.immovable}'s move. To put it anywhere, press Referee.`;
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const [click, waypoints] = isTouch ? ["tap", ""] : ["click", " Shift-click adds a waypoint."];
  if (prompt.expects === "path") return `Drag ${prompt.model}, or ${click} where it goes.${waypoints}`;
  if (isTurning()) return capitalised(`${click} the point that ${prompt.model} turns to face.`);
  if (prompt.name === "point") return capitalised(`${click} the point.`);
  if (prompt.expects === "place") return capitalised(`${click} where ${prompt.thing} goes.`);
  if (draft) return "Drag any of its models to change its place, and then confirm.";
  if (askedUnit()) return `Pick a suggestion, or ${click} where the middle of ${prompt.unit} goes.`;
  if (pointer.isReferee) return "As the referee, drag any model or marker. Press Referee again to play on.";
  const isRinged = (model) => model.at && optionFor(model);
  if (modelsOf(session.view).some(isRinged)) return capitalised(`${click} a ringed model to choose it.`);
  return capitalised(`${click} a model to measure from it. A dashed line of sight is blocked.`);
}
