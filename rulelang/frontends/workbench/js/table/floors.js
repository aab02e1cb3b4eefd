// Picks the floor that clicks and drags mean, on a table that has floors.

import { menu } from "../core/dom.js";
import { session } from "../core/session.js";
import { inches } from "../core/words.js";
import { pointer } from "./pointer.js";

export const topOf = (piece) => (piece.elevation ?? 0) + piece.height;

export const isAFloor = (piece) => piece.elevation > 0 && !piece.passable;

/** Each level that a model can be on, from the ground up: its elevation and its name. */
function levels() {
  const floors = Map.groupBy(session.view?.terrain.filter(isAFloor) ?? [], topOf);
  const named = [...floors].map(([top, pieces]) => [top, `${pieces[0].id} ↑${inches(top)}`]);
  return [[0, "ground"], ...named.sort(([a], [b]) => a - b)];
}

export function floorMenu(onChange) {
  const pick = (floor) => {
    pointer.change({ floor });
    onChange();
  };
  return levels().length > 1 && menu("Floor", [[null, "its own"], ...levels()], pointer.floor, pick);
}

/** Whether a floor is picked, and this thing is nearer to another. */
export function isOnAnotherFloor({ at }) {
  const away = (top) => Math.abs(top - (at[2] ?? 0));
  return pointer.floor !== null && levels().some(([top]) => away(top) < away(pointer.floor));
}
