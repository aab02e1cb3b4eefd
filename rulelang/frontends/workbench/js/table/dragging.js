// Selecting, dragging and placing, by mouse, finger or keyboard.

import { session } from "../core/session.js";
import { measure, routeOf } from "./measuring.js";
import { askedThing, isAsked, pointer, thingCalled } from "./pointer.js";

const SLACK_PIXELS = 4;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const thingAt = (event) => event.target.closest("[data-thing]")?.dataset.thing;

function hold(id, at, waypoints = pointer.held?.id === id ? pointer.held.waypoints : []) {
  pointer.change({ held: { id, at, waypoints } });
  measure();
}

function letGo() {
  pointer.change({ held: null, verdict: null });
  measure();
}

async function setDown() {
  const { held } = pointer;
  await (isAsked(held.id) ? session.answer(routeOf(held)) : session.edit({ thing: held.id, at: held.at }));
  letGo();
}

function select(id) {
  if (thingCalled(id).weapons) pointer.change({ selected: id });
  measure();
}

export function listenForDrags(table, projection) {
  let press = null;
  const pointOf = (event) => {
    const { left, top } = table.getBoundingClientRect();
    return projection().inches([event.clientX - left, event.clientY - top]);
  };
  const listeners = {
    pointerdown(event) {
      if (event.button !== 0) return;
      press = { id: thingAt(event), x: event.clientX, y: event.clientY, hasMoved: false };
      if (press.id === undefined) return;
      table.setPointerCapture(event.pointerId);
      select(press.id);
    },
    pointermove(event) {
      if (press) press.hasMoved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK_PIXELS;
      const id = press ? (press.hasMoved ? press.id : undefined) : askedThing();
      if (id !== undefined) hold(id, pointOf(event));
    },
    pointerup(event) {
      if (!press) return;
      const isOnThing = press.id !== undefined;
      const id = press.hasMoved ? press.id : isOnThing ? undefined : askedThing();
      press = null;
      if (id === undefined) return;
      hold(id, pointOf(event));
      if (event.shiftKey && session.view.prompt.expects === "path" && isAsked(id)) {
        hold(id, pointer.held.at, [...pointer.held.waypoints, pointer.held.at]);
      } else setDown();
    },
    pointerleave: () => pointer.held && letGo(),
    pointercancel() {
      press = null;
      letGo();
    },
    keydown: onKey,
  };
  for (const [name, listener] of Object.entries(listeners)) table.addEventListener(name, listener);
  // A finger on a base drags it, and anywhere else scrolls the page.
  table.addEventListener("touchstart", (e) => thingAt(e) !== undefined && e.preventDefault(), { passive: false });
  addEventListener("keydown", (event) => event.key === "Escape" && pointer.held && listeners.pointercancel());
}

function onKey(event) {
  const [id, nudge] = [thingAt(event), NUDGES[event.key]];
  if (id === undefined || !(nudge || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  const held = pointer.held?.id === id ? pointer.held : null;
  select(id);
  if (!nudge) return held && setDown();
  const [from, step] = [held?.at ?? thingCalled(id).at, event.shiftKey ? 0.1 : 1];
  hold(id, nudge.map((towards, axis) => from[axis] + towards * step));
}
