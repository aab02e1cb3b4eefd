// A transparent textarea over a painted copy of its lines. The browser does the editing, and both wrap alike.

import { checking } from "../core/checking.js";
import { html } from "../core/dom.js";
import { baseName } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { Highlighter } from "./highlighter.js";
import { indentOnKeys } from "./indenting.js";
import { paint } from "./painting.js";

export class Editor {
  #name;
  #area;
  #lines = html("div", { class: "lines", "aria-hidden": true });
  #highlighter;
  #cited = 0;

  constructor(name) {
    this.#name = name;
    this.#highlighter = new Highlighter(name, () => this.#paint());
    const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
    this.#area = html("textarea", { ...plain, "aria-label": baseName(name), oninput: () => this.#edited() });
    indentOnKeys(this.#area);
    this.element = html("div", { class: "editor" }, html("div", { class: "sheet" }, this.#lines, this.#area));
  }

  #edited() {
    this.#cited = 0;
    workspace.write(this.#name, this.#area.value);
  }

  update() {
    const text = workspace.texts[this.#name];
    if (this.#area.value !== text) this.#area.value = text;
    this.#highlighter.read(this.#area.value);
    this.#paint();
  }

  #paint() {
    const checked = checking.texts[this.#name]?.split("\n") ?? [];
    const diagnostics = checking.diagnostics.filter(({ file }) => file === this.#name);
    const lines = this.#area.value.split("\n").map((text, index) => ({
      text,
      tokens: this.#highlighter.tokens(text, index),
      marks: checked[index] === text ? diagnostics.filter(({ line }) => line === index + 1) : [],
      isCited: this.#cited === index + 1,
    }));
    paint(this.#lines, lines);
  }

  goTo(line, column) {
    const lines = this.#area.value.split("\n");
    this.#cited = Math.min(Math.max(line, 1), lines.length);
    const text = lines[this.#cited - 1];
    const start = lines.slice(0, this.#cited - 1).reduce((sum, earlier) => sum + earlier.length + 1, 0);
    const caret = start + (column ? [...text].slice(0, column - 1).join("").length : text.search(/\S|$/));
    this.#paint();
    this.#area.setSelectionRange(caret, caret);
    // On a touch screen the focus would bring up a keyboard over the line.
    if (!matchMedia("(pointer: coarse)").matches) this.#area.focus({ preventScroll: true });
    this.element.scrollTop = this.#lines.children[this.#cited - 1].offsetTop - this.element.clientHeight / 3;
  }
}
