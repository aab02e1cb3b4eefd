// What survives a reload. What the browser will not store stays in memory, and the page says so.

import { signal } from "./flow.js";

const PREFIX = "rulelang.1.";

/** By key, the JSON of what the browser would not store. */
export const unkept = new Map();
export const unkeptChanged = signal();

function attempt(job, otherwise) {
  try {
    return job() ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** What every tab sees. */
export const stored = (key, otherwise) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)), otherwise);

export const recall = (key, otherwise) => (unkept.has(key) ? JSON.parse(unkept.get(key)) : stored(key, otherwise));

export function keysFrom(start) {
  const ours = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unkept.keys()]);
  return [...keys].filter((key) => key.startsWith(start)).sort();
}

/** For a choice that is no loss if it is forgotten. */
export function note(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** For work. Gives whether it was stored. */
export function remember(key, value) {
  const isKept = note(key, value);
  const before = unkept.size;
  if (isKept) unkept.delete(key);
  else unkept.set(key, JSON.stringify(value));
  if (unkept.size !== before) unkeptChanged.send();
  return isKept;
}

export function forget(key) {
  attempt(() => localStorage.removeItem(PREFIX + key));
  if (unkept.delete(key)) unkeptChanged.send();
}

/** A tab that the browser has put to sleep misses events, so it also looks when it is woken. */
export function onChangeInAnotherTab(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
  addEventListener("focus", () => listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
