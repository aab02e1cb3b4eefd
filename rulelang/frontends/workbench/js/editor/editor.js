// A transparent textarea over a painted copy of its lines. The browser does the editing, and both wrap alike.

import { checking } from "../core/checking.js";
import { carried } from "../core/comparing.js";
import { html } from "../core/dom.js";
import { baseName } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { Highlighter } from "./highlighter.js";
import { History, stepFor } from "./history.js";
import { indentOnKeys } from "./indenting.js";
import { boxOf, paint } from "./painting.js";
import { needlessOpening } from "./starter.js";

const PLAIN = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
const STEPS = { historyUndo: -1, historyRedo: 1 };

export class Editor {
  /** Being inert hides the copy from the browser's own find. */
  #lines = html("div", { class: "lines", inert: true });
  #highlighter;
  #history;
  #cited = 0;
  #found = [];

  /** `listeners` get the textarea's events before the editor does. */
  constructor(name, listeners) {
    this.name = name;
    this.#highlighter = new Highlighter(name, () => this.#paint());
    this.area = html("textarea", { ...PLAIN, "aria-label": baseName(name), ...listeners });
    this.area.value = workspace.texts[name];
    this.area.setSelectionRange(0, 0);
    this.#history = new History(this.area.value);
    this.area.addEventListener("input", (event) => this.#edited(event));
    this.area.addEventListener("keydown", (event) => this.#travel(event, stepFor(event)));
    this.area.addEventListener("beforeinput", (event) => this.#travel(event, STEPS[event.inputType]));
    indentOnKeys(this.area);
    this.sheet = html("div", { class: "sheet" }, this.#lines, this.area);
    this.element = html("div", { class: "editor" }, this.sheet);
  }

  #edited({ inputType }) {
    const { area } = this;
    const needless = needlessOpening(area.value);
    if (needless) area.setRangeText("", 0, needless);
    this.#history.record(area.value, inputType, area.selectionEnd);
    this.#write();
  }

  #write() {
    this.#cited = 0;
    workspace.write(this.name, this.area.value);
    this.#lines.children[this.placeOf(this.area.selectionEnd).line - 1]?.scrollIntoView({ block: "nearest" });
  }

  #travel(event, by) {
    if (!by) return;
    event.preventDefault();
    this.step(by);
  }

  /** Undo, with -1, or redo. */
  step(by) {
    const step = this.#history.step(by);
    if (!step) return;
    this.area.value = step.text;
    this.area.setSelectionRange(step.caret, step.caret);
    this.#write();
  }

  /** A text that comes from elsewhere leaves the caret by the same words, and can be undone. */
  update() {
    const [{ area }, text] = [this, workspace.texts[this.name]];
    if (area.value !== text) {
      const selection = [area.selectionStart, area.selectionEnd].map((at) => carried(at, area.value, text));
      area.value = text;
      area.setSelectionRange(...selection);
      this.#history.record(area.value, "elsewhere", 0);
    }
    this.#highlighter.read(area.value);
    this.#paint();
  }

  #paint() {
    const checked = checking.texts[this.name]?.split("\n") ?? [];
    const diagnostics = checking.diagnostics.filter(({ file }) => file === this.name);
    const found = Map.groupBy(this.#found, ({ line }) => line);
    const lines = this.area.value.split("\n").map((text, index) => ({
      text,
      tokens: [...this.#highlighter.tokens(text, index), ...(found.get(index + 1) ?? [])],
      marks: checked[index] === text ? diagnostics.filter(({ line }) => line === index + 1) : [],
      isCited: this.#cited === index + 1,
    }));
    paint(this.#lines, lines);
  }

  /** Colours what a search has found, as tokens that have a `line`. */
  mark(found) {
    this.#found = found;
    this.#paint();
  }

  /** The line and column of an offset in the text, as the server counts them. */
  placeOf(offset) {
    const lines = this.area.value.slice(0, offset).split("\n");
    return { line: lines.length, column: [...lines.at(-1)].length + 1 };
  }

  /** Without a column, of the line's first word. */
  offsetOf({ line, column }) {
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, 0);
    const text = lines[line - 1];
    return start + (column ? [...text].slice(0, column - 1).join("").length : text.search(/\S|$/));
  }

  /** Where a character is on the screen. */
  boxAt({ line, column }) {
    return boxOf(this.#lines.children[line - 1], column);
  }

  /** The character at a point of the screen, if there is one. */
  placeAt(x, y) {
    const holds = ({ left, right, top, bottom }) => left <= x && x <= right && top - 3 <= y && y <= bottom + 3;
    const line = 1 + [...this.#lines.children].findIndex((each) => each.getBoundingClientRect().bottom > y);
    const columns = [...(this.#lines.children[line - 1]?.textContent ?? "")].map((_, index) => index + 1);
    const column = columns.slice(0, 1000).find((each) => holds(this.boxAt({ line, column: each })));
    return column && { line, column };
  }

  scrollTo(line) {
    this.element.scrollTop = this.#lines.children[line - 1].offsetTop - this.element.clientHeight / 3;
  }

  goTo(line, column) {
    this.#cited = Math.min(Math.max(line, 1), this.area.value.split("\n").length);
    const caret = this.offsetOf({ line: this.#cited, column });
    this.#paint();
    this.area.setSelectionRange(caret, caret);
    this.area.dispatchEvent(new Event("indented"));
    // On a touch screen the focus would bring up a keyboard over the line.
    if (!matchMedia("(pointer: coarse)").matches) this.area.focus({ preventScroll: true });
    this.scrollTo(this.#cited);
  }
}
