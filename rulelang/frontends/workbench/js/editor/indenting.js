// Tab, Shift+Tab and Enter in a textarea. Escape and then Tab leaves it.

export const INDENT = "    ";

export function indentOnKeys(area) {
  let isLeaving = false;
  area.addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const deed = event.key === "Enter" ? breakLine : event.key === "Tab" && !isLeaving ? shiftLines : null;
    isLeaving = event.key === "Escape";
    if (!deed) return;
    event.preventDefault();
    deed(area, event.shiftKey);
  });
}

// Unlike setRangeText, this keeps the browser's undo.
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

const lineStart = (area) => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;

function breakLine(area) {
  const before = area.value.slice(lineStart(area), area.selectionStart);
  type(`\n${before.match(/^ */)[0]}${/^[^#]*:\s*$/.test(before) ? INDENT : ""}`);
}

function shiftLines(area, outwards) {
  const { selectionStart, selectionEnd, value } = area;
  if (selectionStart === selectionEnd && !outwards) return type(INDENT);
  const start = lineStart(area);
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end);
  const shifted = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (shifted === lines) return;
  area.setSelectionRange(start, end);
  type(shifted);
  if (selectionStart !== selectionEnd) area.setSelectionRange(start, start + shifted.length);
}
