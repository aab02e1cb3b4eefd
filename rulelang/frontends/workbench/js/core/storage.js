// What survives a reload.

import { notice } from "./notices.js";

const PREFIX = "rulelang.1.";

export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    notice(`storage ${key}`, null);
  } catch {
    const text = "Its storage is full or switched off. Download your edits before you leave.";
    notice(`storage ${key}`, { kind: "error", title: `This browser cannot keep the ${key}.`, text });
  }
}

export function onChangeInAnotherTab(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
