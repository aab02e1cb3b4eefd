// Offers what can be typed next. Enter still breaks the line, unless an arrow key has picked something.

import { byId, fill, html } from "../core/dom.js";
import { coalesced, debounced } from "../core/flow.js";
import { isRules } from "../core/workspace.js";
import { openFile } from "./editors.js";
import { askAbout, showBeside } from "./helping.js";
import { replace } from "./indenting.js";

const PAUSE_MILLISECONDS = 200;
const TALLEST_PIXELS = 190;
const HOLED = ["term", "built-in", "step"];

const list = html("ul", { class: "beside completions", role: "listbox", "aria-label": "Completions", hidden: true });
let [offers, picked, isWanted] = [[], -1, false];

export function mountCompleting() {
  const [editors, offerSoon] = [byId("editors"), debounced(offer, PAUSE_MILLISECONDS)];
  document.body.append(list);
  const oninput = ({ inputType, data }) => {
    close();
    isWanted = /^insert(Composition)?Text$/.test(inputType) && /\p{L}$/u.test(data);
    offerSoon();
  };
  editors.addEventListener("input", oninput, true);
  for (const name of ["focusout", "pointerdown", "wheel"]) editors.addEventListener(name, close, { passive: true });
  openFile.keyDown.on(onKey);
}

function close() {
  [list.hidden, isWanted] = [true, false];
}

const offer = coalesced(async () => {
  const { editor } = openFile;
  if (!isWanted || !isRules(editor.name)) return;
  const caret = editor.placeOf(editor.area.selectionEnd);
  const reply = await askAbout(editor, "complete", caret);
  if (!reply || !isWanted) return;
  const { value, selectionEnd } = editor.area;
  const typed = ({ column }) => value.slice(editor.offsetOf({ ...caret, column }), selectionEnd);
  [offers, picked] = [reply.completions.filter((each) => each.text !== typed(each)), -1];
  if (!offers.length) return close();
  draw();
  showBeside(list, editor, { ...caret, column: offers[0].column }, TALLEST_PIXELS);
});

function draw() {
  const row = (offered, index) => {
    // Keeps the focus in the text.
    const events = { onmousedown: (event) => event.preventDefault(), onclick: () => accept(offered) };
    const attributes = { role: "option", "aria-selected": index === picked, ...events };
    return html("li", attributes, html("code", {}, offered.text), html("small", {}, offered.detail));
  };
  fill(list, offers.map(row));
  list.children[Math.max(picked, 0)].scrollIntoView({ block: "nearest" });
}

/** The first hole of a phrase is left selected, to be typed over. */
function accept({ text, kind, column }) {
  const { editor } = openFile;
  const start = editor.offsetOf({ ...editor.placeOf(editor.area.selectionEnd), column });
  replace(editor.area, start, editor.area.selectionEnd, text);
  const hole = HOLED.includes(kind) && text.match(/\(.*?\)/);
  if (hole) editor.area.setSelectionRange(start + hole.index, start + hole.index + hole[0].length);
}

function onKey(event) {
  const deed = event.key === " " && event.ctrlKey ? offerNow : !list.hidden && deedInList(event);
  if (deed) event.preventDefault();
  (deed || close)();
}

function offerNow() {
  isWanted = true;
  offer();
}

function deedInList({ key, shiftKey }) {
  const move = (by) => () => {
    picked = (Math.max(picked + by, -1) + offers.length) % offers.length;
    draw();
  };
  const take = () => accept(offers[Math.max(picked, 0)]);
  const takers = { Tab: !shiftKey && take, Enter: picked >= 0 && take };
  return { ArrowDown: move(1), ArrowUp: move(-1), Escape: close, ...takers }[key];
}
