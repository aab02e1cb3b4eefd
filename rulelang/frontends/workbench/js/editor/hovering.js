// Says what a word stands for, and goes to where it is declared.

import { button, byId, fill, html } from "../core/dom.js";
import { debounced } from "../core/flow.js";
import { stem } from "../core/words.js";
import { isRules } from "../core/workspace.js";
import { goTo, openFile } from "./editors.js";
import { askAbout, showBeside } from "./helping.js";

const REST_MILLISECONDS = 450;

const card = html("div", { class: "beside meanings", role: "tooltip", hidden: true });
/** Where the mouse is, while it is over the text. */
let mouse = null;
/** Counts the closings, so that a late reply opens nothing. */
let closings = 0;

const atCaret = () => openFile.editor.placeOf(openFile.editor.area.selectionStart);

export const lookUpAtCaret = () => lookUp(atCaret(), true);

export function mountHovering() {
  const [editors, afterRest] = [byId("editors"), debounced(onRest, REST_MILLISECONDS)];
  document.body.append(card);
  editors.addEventListener("pointermove", (event) => {
    mouse = event.pointerType === "mouse" && !event.buttons ? event : null;
    afterRest();
  });
  editors.addEventListener("pointerleave", ({ pointerType }) => {
    mouse = null;
    if (pointerType === "mouse") afterRest();
  });
  card.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && afterRest());
  editors.addEventListener("click", (event) => (event.ctrlKey || event.metaKey) && goToDeclaration(atCaret()));
  editors.addEventListener("wheel", close, { passive: true });
  addEventListener("pointerdown", ({ target }) => card.contains(target) || close());
  openFile.keyDown.on((event) => {
    const isLookUp = event.key === "i" && (event.ctrlKey || event.metaKey);
    const deed = event.key === "F12" ? goToDeclaration : isLookUp && lookUp;
    close();
    if (!deed) return;
    event.preventDefault();
    deed(atCaret(), true);
  });
}

function close() {
  [card.hidden, mouse] = [true, null];
  closings++;
}

function onRest() {
  if (card.matches(":hover")) return;
  const place = mouse && openFile.editor.placeAt(mouse.clientX, mouse.clientY);
  return place ? lookUp(place, false) : close();
}

const ask = (place) => isRules(openFile.name) && askAbout(openFile.editor, "hover", place);

/** One who has asked is told when there is nothing to say. */
async function lookUp(place, isAsked) {
  const before = closings;
  const reply = await ask(place);
  if (before !== closings) return;
  if (!reply?.meanings?.length && !isAsked) return close();
  const nothing = html("p", { class: "muted" }, "Put the caret on a name or a term of the rules.");
  fill(card, reply?.meanings?.length ? [reply.declared.map(link), reply.meanings.map(meaning)] : nothing);
  showBeside(card, openFile.editor, place);
}

const meaning = ({ name, what, text, notes, assumptions }) => [
  html("p", {}, html("strong", {}, name), html("span", { class: "muted" }, ` · ${what}`)),
  text && html("pre", {}, text),
  notes.map((note) => html("p", {}, note)),
  assumptions.map((assumed) => html("p", { class: "muted" }, `Assumes: ${assumed}`)),
];

function link(place) {
  const go = () => {
    close();
    goTo(place);
  };
  return button(`Go to ${stem(place.file)}:${place.line}`, go, { class: "quiet" });
}

async function goToDeclaration(place) {
  const declared = (await ask(place))?.declared ?? [];
  return declared.length === 1 ? goTo(declared[0]) : lookUp(place, true);
}
