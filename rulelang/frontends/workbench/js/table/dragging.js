// Selecting, choosing, dragging and placing, by mouse, finger or keyboard.

import { session } from "../core/session.js";
import { isTurning } from "./aiming.js";
import { isOnAnotherFloor } from "./floors.js";
import { draftFrom, moveInDraft } from "./formation.js";
import { measure, routeOf, snapped } from "./measuring.js";
import {
  askedThing,
  askedUnit,
  drawnModels,
  isAsked,
  isInAskedUnit,
  mayDrag,
  optionFor,
  placeOf,
  pointer,
  thingCalled,
} from "./pointer.js";

const SLACK_PIXELS = 4;
const SMALLEST_TARGET_PIXELS = 14;
const SNAP = { pixels: 8, touchPixels: 14, mostInches: 0.75 };
const DOUBLE_CLICK = { milliseconds: 450, pixels: 12 };
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A base that covers the point comes before any that is only near it, a model before a marker, and the higher first. */
function thingNear([x, y], leastRadius) {
  const away = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
  const isInReach = (thing) => thing.at && (isAsked(thing.id) || !isOnAnotherFloor(thing));
  const things = [...drawnModels(), ...session.view.markers].filter(isInReach);
  const near = things.filter((thing) => away(thing) <= Math.max(thing.base / 2, leastRadius));
  near.sort((a, b) => away(a) - a.base / 2 - (away(b) - b.base / 2));
  const covering = near.filter((thing) => away(thing) <= thing.base / 2);
  covering.sort((a, b) => isAsked(b.id) - isAsked(a.id) || (b.at[2] ?? 0) - (a.at[2] ?? 0));
  const [model, marker] = [covering.find(isModel), covering[0]];
  return model ?? near.find(({ id }) => isAsked(id) || isInAskedUnit(id)) ?? marker ?? near[0];
}

const isModel = (thing) => Boolean(thing.weapons);

function hold(id, at, within, waypoints = pointer.held?.id === id ? pointer.held.waypoints : []) {
  pointer.change({ held: { id, at, within, waypoints }, immovable: null });
  measure();
}

function letGo() {
  pointer.change({ held: null, verdict: null, snap: null });
  measure();
}

async function setDown() {
  if (isInAskedUnit(pointer.held.id)) return moveInDraft(pointer.held);
  const [{ view }, held] = [session, await snapped(pointer.held)];
  const send = () => (isAsked(held.id) ? session.answer(routeOf(held)) : session.edit({ thing: held.id, at: held.at }));
  if (view.prompt.text === session.view?.prompt.text) await send();
  letGo();
}

function select(id) {
  if (isModel(thingCalled(id))) pointer.change({ selected: id, immovable: null });
  measure();
}

export function listenForDrags(table, projection) {
  let [press, lastAnswer] = [null, null];
  const pointOf = (event) => {
    const { left, top } = table.getBoundingClientRect();
    return projection().inches([event.clientX - left, event.clientY - top]);
  };
  const thingAt = (event) => thingNear(pointOf(event), SMALLEST_TARGET_PIXELS / projection().scale);
  // A point may be chosen where a model stands.
  const isOnAModel = (event) => session.view.prompt.name !== "point" && isModel(thingNear(pointOf(event), 0) ?? {});
  const pixelsFrom = (other, event) => Math.hypot(event.clientX - other.clientX, event.clientY - other.clientY);
  const holdAt = (id, event) => {
    const pixels = event.altKey ? 0 : event.pointerType === "touch" ? SNAP.touchPixels : SNAP.pixels;
    hold(id, pointOf(event), Math.min(pixels / projection().scale, SNAP.mostInches));
  };
  const isSecondClick = (event) =>
    lastAnswer &&
    event.timeStamp - lastAnswer.timeStamp < DOUBLE_CLICK.milliseconds &&
    pixelsFrom(lastAnswer, event) < DOUBLE_CLICK.pixels;
  const release = (id, event) => {
    holdAt(id, event);
    const { at, within, waypoints } = pointer.held;
    const isWaypoint = event.shiftKey && session.view.prompt.expects === "path" && isAsked(id);
    if (isWaypoint) return hold(id, at, within, [...waypoints, at]);
    lastAnswer = event;
    return setDown();
  };
  const click = (thing, event) => {
    if (isTurning()) {
      lastAnswer = event;
      return session.answer(pointOf(event));
    }
    if (askedThing() !== undefined && !isOnAModel(event)) return release(askedThing(), event);
    // A click that just misses one of the draft's models must not replace the draft.
    const isOnTheDraft = pointer.draft && isInAskedUnit(thing?.id);
    if (askedUnit() && !isOnAModel(event) && !isOnTheDraft) return draftFrom(pointOf(event));
    const option = thing && optionFor(thing);
    if (option) lastAnswer = event;
    return option ? session.answer(option.id) : thing && select(thing.id);
  };
  const listeners = {
    pointerdown(event) {
      if (event.button !== 0) return;
      const thing = thingAt(event);
      press = { thing, isDrag: Boolean(thing) && mayDrag(thing.id), event, hasMoved: false };
      if (press.isDrag) table.setPointerCapture(event.pointerId);
    },
    pointermove(event) {
      if (!press && isTurning()) return pointer.change({ toward: pointOf(event) });
      if (!press) return askedThing() === undefined || isOnAModel(event) ? leave() : holdAt(askedThing(), event);
      const hadMoved = press.hasMoved;
      press.hasMoved ||= pixelsFrom(press.event, event) > SLACK_PIXELS;
      if (press.hasMoved && !hadMoved && press.thing) select(press.thing.id);
      if (press.hasMoved && press.isDrag) holdAt(press.thing.id, event);
      else if (press.hasMoved) pointer.change({ held: null, immovable: press.thing?.id });
    },
    pointerup(event) {
      const { thing, isDrag, hasMoved } = press ?? { hasMoved: true };
      press = null;
      if (hasMoved && isDrag) release(thing.id, event);
      else if (!hasMoved && !isSecondClick(event)) click(thing, event);
    },
    pointerleave(event) {
      press = null;
      if (pointer.toward) pointer.change({ toward: null });
      if (event.pointerType !== "touch" && pointer.held) letGo();
    },
    pointercancel() {
      press = null;
      letGo();
    },
    keydown: onKey,
  };
  for (const [name, listener] of Object.entries(listeners)) table.addEventListener(name, listener);
  // A finger on a base that may be moved drags it, and anywhere else scrolls the page.
  table.addEventListener("touchstart", (event) => press?.isDrag && event.preventDefault(), { passive: false });
  addEventListener("keydown", (event) => event.key === "Escape" && pointer.held && listeners.pointercancel());
}

/** The waypoints stay while the mouse passes over a model. */
const leave = () => pointer.held?.waypoints.length === 0 && letGo();

function onKey(event) {
  const [id, nudge] = [event.target.dataset.thing, NUDGES[event.key]];
  if (id === undefined || !(nudge || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  const [held, option] = [pointer.held?.id === id ? pointer.held : null, optionFor(thingCalled(id))];
  select(id);
  if (!nudge) return held ? setDown() : option && session.answer(option.id);
  if (!mayDrag(id)) return pointer.change({ immovable: id });
  const [from, step] = [held?.at ?? placeOf(thingCalled(id)), event.shiftKey ? 0.1 : 1];
  hold(id, nudge.map((towards, axis) => from[axis] + towards * step), step / 2);
}
