// The colours of one file. The server reads the rules language; scenarios need only keys and comments.

import { api, reconnected, settled } from "../core/api.js";
import { coalesced } from "../core/flow.js";
import { isRules } from "../core/workspace.js";

const SCENARIO_TOKEN = /(?<comment>(?<!\S)#.*)|(?<name>\b[A-Za-z][\w ]{0,60}(?=:))|(?<number>(?<![\w-])\d[\w.+]*)/g;

export class Highlighter {
  #text = null;
  #byIndex = [];
  #byText = new Map();
  #ask;

  constructor(name, repaint) {
    this.isRules = isRules(name);
    this.#ask = coalesced(() => this.#fetch().then(repaint));
    reconnected.on(() => this.isRules && this.#ask());
  }

  read(text) {
    if (text === this.#text) return;
    this.#text = text;
    if (this.isRules) this.#ask();
  }

  /** Until the server replies, a line that has moved keeps its colours, and one being typed in keeps its old ones. */
  tokens(text, index) {
    if (!this.isRules) return scenarioTokens(text);
    const known = this.#byIndex[index];
    return (known?.text === text ? known : (this.#byText.get(text) ?? known))?.tokens ?? [];
  }

  async #fetch() {
    const text = this.#text;
    const { tokens } = await settled(api("POST", "highlight", { text }));
    if (!tokens) return;
    this.#byIndex = text.split("\n").map((line) => ({ text: line, tokens: [] }));
    for (const token of tokens) this.#byIndex[token.line - 1]?.tokens.push(token);
    this.#byText = new Map(this.#byIndex.map((line) => [line.text, line]));
  }
}

const scenarioTokens = (text) =>
  [...text.matchAll(SCENARIO_TOKEN)].map((match) => ({
    column: [...text.slice(0, match.index)].length + 1,
    length: [...match[0]].length,
    kind: Object.keys(match.groups).find((kind) => match.groups[kind]),
  }));
