// Tab, Shift+Tab, Enter and paste in a textarea. Escape and then Tab leaves it.

export const INDENT = "    ";

const HEADING = /^ *house rule .*:/;

export function indentOnKeys(area) {
  let isLeaving = false;
  /** Where the caret was left after spaces that the user did not type. */
  let offered = null;
  area.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Shift") return;
    const deed = event.key === "Enter" ? breakLine : event.key === "Tab" && !isLeaving ? shiftLines : null;
    isLeaving = event.key === "Escape";
    if (!deed) return;
    event.preventDefault();
    deed(area, event.shiftKey);
    offered = deed === breakLine ? area.selectionStart : null;
  });
  area.addEventListener("indented", () => (offered = area.selectionStart));
  area.addEventListener("beforeinput", (event) => {
    // Someone who types a line with its own spaces does not want those as well.
    const isOwnIndent = event.data === " " && offered === area.selectionEnd && /^ +$/.test(lineSoFar(area));
    offered = null;
    if (!isOwnIndent) return;
    event.preventDefault();
    replace(area, lineStart(area), area.selectionEnd, " ");
  });
  area.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
    if (!/^ +$/.test(lineSoFar(area)) || !text.trim()) return;
    event.preventDefault();
    replace(area, lineStart(area), area.selectionEnd, fitted(text, lineSoFar(area)));
  });
}

/** As if it were typed. */
export function replace(area, start, end, text) {
  area.setRangeText(text, start, end, "end");
  area.dispatchEvent(new InputEvent("input", { inputType: "insertReplacementText" }));
}

const lineStart = (area) => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;

const lineSoFar = (area) => area.value.slice(lineStart(area), area.selectionStart);

const indentOf = (line) => line.match(/^ */)[0];

/** Lines that are pasted after an indent. Those that bring their own, or a heading, keep to it. */
function fitted(text, indent) {
  const [first, second = ""] = text.split("\n").filter((line) => !/^\s*(#|$)/.test(line));
  if (/^[ \t\n]/.test(text) || HEADING.test(first)) return text;
  const isFromTheMargin = indentOf(second).length <= (/^[^#]*:\s*(#|$)/.test(first) ? INDENT.length : 0);
  return isFromTheMargin ? text.replace(/^(?=.)/gm, indent) : indent + text;
}

function breakLine(area) {
  const line = lineSoFar(area);
  const [start, before] = HEADING.test(line) ? [lineStart(area), line.trimStart()] : [area.selectionStart, ""];
  const indent = indentOf(before || line) + (/^[^#]*:\s*(#|$)/.test(line) ? INDENT : "");
  replace(area, start, area.selectionEnd, `${before}\n${indent}`);
}

function shiftLines(area, outwards) {
  const { selectionStart, selectionEnd, value } = area;
  if (selectionStart === selectionEnd && !outwards) return replace(area, selectionStart, selectionEnd, INDENT);
  const start = lineStart(area);
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end);
  const shifted = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (shifted === lines) return;
  replace(area, start, end, shifted);
  if (selectionStart !== selectionEnd) area.setSelectionRange(start, start + shifted.length);
}
