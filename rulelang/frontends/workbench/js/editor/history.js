// Undo and redo for one file. The browser's own is one list for the whole page.

import { sharedEnds } from "../core/comparing.js";

const MOST_STEPS = 500;
const BY_THE_LETTER = ["insertText", "insertCompositionText", "deleteContentBackward", "deleteContentForward"];

export class History {
  #texts;
  #at = 0;
  /** The last change, while the next may be part of the same word. */
  #run = null;

  constructor(text) {
    this.#texts = [text];
  }

  /** `how` is an input event's type, and `caret` is where the change left that. */
  record(text, how, caret) {
    const old = this.#texts[this.#at];
    if (text === old) return;
    const growth = text.length - old.length;
    const letters = growth > 0 ? text.slice(caret - growth, caret) : old.slice(caret, caret - growth);
    const isSpace = !letters.trim();
    const caretBefore = how === "deleteContentForward" ? caret : caret - growth;
    const isNextLetter = this.#run?.how === how && this.#run?.caret === caretBefore && Math.abs(growth) <= 2;
    const [head, tail] = sharedEnds(old, text);
    const replacesNothing = head + tail === Math.min(old.length, text.length);
    const goesOn = isNextLetter && replacesNothing && (this.#run.isSpace || !isSpace);
    this.#texts.splice(goesOn ? this.#at : ++this.#at, Infinity, text);
    this.#run = BY_THE_LETTER.includes(how) ? { how, caret, isSpace } : null;
    if (this.#at > MOST_STEPS) [this.#texts, this.#at] = [this.#texts.slice(1), this.#at - 1];
  }

  /** Goes one step back or on. Gives the text, and the end of what changed in it; or nothing. */
  step(by) {
    const [old, text] = [this.#texts[this.#at], this.#texts[this.#at + by]];
    if (text === undefined) return null;
    [this.#at, this.#run] = [this.#at + by, null];
    return { text, caret: text.length - sharedEnds(old, text)[1] };
  }
}

/** -1 for the keys of undo, 1 for those of redo, and otherwise 0. */
export function stepFor({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return 0;
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  return letter === "z" ? (shiftKey ? 1 : -1) : Number(letter === "y" && ctrlKey);
}
