// Finds a phrase in the open file, and says which other files have it.

import { button, byId, fill, html } from "../core/dom.js";
import { stem } from "../core/words.js";
import { isRules, workspace } from "../core/workspace.js";
import { isOnScreen } from "../navigation.js";
import { openFile, showFile } from "./editors.js";

const MOST_MARKED = 300;

const input = html("input", { "aria-label": "Find", placeholder: "Find", class: "grow", oninput: () => step(0) });
const tally = html("span", { class: "muted", role: "status" });
const elsewhere = html("div", { class: "elsewhere" });
let marked = null;

export function mountFinding() {
  const quiet = (label, name, deed) => button(label, deed, { class: "quiet", "aria-label": name });
  const arrows = [quiet("↑", "Previous", () => step(-1)), quiet("↓", "Next", () => step(1))];
  const buttons = [arrows, quiet("✕", "Close", close)];
  fill(byId("finder"), html("div", { class: "bar" }, input, tally, buttons), elsewhere);
  byId("finder").addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.key === "Enter" && event.target === input) step(event.shiftKey ? -1 : 1);
  });
  addEventListener("keydown", (event) => {
    const isForTheText = event.target === document.body || byId("rules").contains(event.target);
    if (!(event.ctrlKey || event.metaKey) || event.key !== "f" || !isForTheText || !isOnScreen("rules")) return;
    event.preventDefault();
    openFinder();
  });
  openFile.changed.on(() => byId("finder").hidden || draw());
}

export function openFinder() {
  const { value, selectionStart, selectionEnd } = openFile.editor.area;
  const selected = value.slice(selectionStart, selectionEnd);
  if (selected && !selected.includes("\n")) input.value = selected;
  byId("finder").hidden = false;
  input.focus();
  input.select();
  step(0);
}

function close() {
  byId("finder").hidden = true;
  marked?.mark([]);
  openFile.editor.area.focus({ preventScroll: true });
}

function matchesIn(text) {
  const literal = input.value.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return literal ? [...text.matchAll(new RegExp(literal, "giu"))].map(({ index }) => index) : [];
}

/** Selects the next match or the one before. With 0, the first from the caret on. */
function step(by) {
  const { editor } = openFile;
  const [starts, from] = [matchesIn(editor.area.value), editor.area.selectionStart];
  const onward = starts.find((at) => at >= from + by) ?? starts[0];
  const start = by < 0 ? (starts.findLast((at) => at < from) ?? starts.at(-1)) : onward;
  if (start !== undefined) {
    editor.area.setSelectionRange(start, start + input.value.length);
    editor.scrollTo(editor.placeOf(start).line);
  }
  draw();
}

function draw() {
  const { editor } = openFile;
  const starts = matchesIn(editor.area.value);
  const current = starts.indexOf(editor.area.selectionStart);
  const near = starts.slice(Math.max(current - MOST_MARKED / 2, 0)).slice(0, MOST_MARKED);
  const length = [...input.value].length;
  if (marked !== editor) marked?.mark([]);
  marked = editor;
  editor.mark(near.map((at) => ({ ...editor.placeOf(at), length, kind: at === starts[current] ? "chosen" : "found" })));
  tally.textContent = input.value && (current < 0 ? `${starts.length} here` : `${current + 1} of ${starts.length}`);
  const others = Object.entries(workspace.texts).filter(([name]) => isRules(name) && name !== editor.name);
  const links = others.map(([name, text]) => linkTo(name, matchesIn(text).length)).filter(Boolean);
  fill(elsewhere, links.length > 0 && ["Also in", links]);
}

function linkTo(name, count) {
  const go = () => {
    showFile(name);
    input.focus();
    step(0);
  };
  return count > 0 && button(`${stem(name)} (${count})`, go, { class: "quiet" });
}
