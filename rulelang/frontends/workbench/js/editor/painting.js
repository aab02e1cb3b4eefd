// Draws lines with their colours and marks, touching only those that changed.

import { sharedEnds } from "../core/comparing.js";
import { classes, html } from "../core/dom.js";

const painted = new WeakMap();

export function paint(parent, lines) {
  const [old, keys] = [[...parent.children], lines.map(keyOf)];
  const [head, tail] = sharedEnds(old.map((element) => painted.get(element)), keys);
  for (const element of old.slice(head, old.length - tail)) element.remove();
  for (let index = head; index < lines.length - tail; index++) {
    const element = lineElement(lines[index]);
    painted.set(element, keys[index]);
    parent.insertBefore(element, old[old.length - tail] ?? null);
  }
}

/** Where a character of a painted line is on the screen. Past the end, it is where the last one is. */
export function boxOf(line, column) {
  const [range, pieces] = [document.createRange(), document.createTreeWalker(line, NodeFilter.SHOW_TEXT)];
  let skipped = Math.min([...line.textContent].slice(0, column - 1).join("").length, line.textContent.length - 1);
  while (pieces.nextNode() && skipped >= pieces.currentNode.length) skipped -= pieces.currentNode.length;
  if (skipped < 0) return line.getBoundingClientRect();
  range.setStart(pieces.currentNode, skipped);
  range.setEnd(pieces.currentNode, skipped + 1);
  return range.getBoundingClientRect();
}

const keyOf = (line) => JSON.stringify(line, (name, value) => (name === "line" ? undefined : value));

function lineElement({ text, tokens, marks, isCited }) {
  const characters = [...text];
  const spans = [...tokens, ...marks];
  const edges = spans.flatMap(({ column, length }) => [column - 1, column - 1 + length]);
  const cuts = [...new Set([0, characters.length, ...edges])].filter((at) => at >= 0).sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const over = spans.filter(({ column, length }) => column - 1 <= start && start < column - 1 + length);
    const names = over.map((span) => (span.kind ? `token-${span.kind}` : `mark-${span.severity}`));
    const piece = characters.slice(start, end).join("");
    return names.length ? html("span", { class: classes(...names) }, piece) : piece;
  });
  return html("div", { class: classes("line", isCited && "cited", ...marks.map((m) => `has-${m.severity}`)) }, pieces);
}
