// The game being worked on: its files, the edits to them, and which house rules and scenario are in use.

import { signal } from "./flow.js";
import { onChangeInAnotherTab, recall, remember } from "./storage.js";

export const isRules = (name) => name.endsWith(".rules");

class Workspace {
  /** Another game is open. */
  opened = signal();
  /** Anything that the rules or the scenario depend on has changed. */
  changed = signal();
  #shipped = [];
  #draft;

  start(shipped) {
    this.#shipped = shipped;
    onChangeInAnotherTab((key) => key === this.#key && this.#load());
    this.open(recall("choice of game"));
  }

  get games() {
    return [...this.#shipped, ...recall("opened games", [])];
  }

  open(name) {
    this.game = this.games.find((game) => game.game === name) ?? this.games[0];
    remember("choice of game", this.game.game);
    this.#load(this.opened);
  }

  /** `game` has the shape of a shipped one. It takes the place of an earlier copy, and of the edits to that. */
  addGame(game) {
    remember("opened games", [...recall("opened games", []).filter((old) => old.game !== game.game), game]);
    remember(`edits to ${game.game}`, null);
    for (const scenario of [game.battle, ...game.positions]) remember(`play of ${scenario}`, null);
    this.open(game.game);
  }

  get #key() {
    return `edits to ${this.game.game}`;
  }

  #load(first) {
    this.#draft = recall(this.#key, { texts: {}, applied: [] });
    first?.send();
    this.changed.send();
  }

  #keep() {
    remember(this.#key, this.#draft);
    this.changed.send();
  }

  // ---- Files

  get texts() {
    return { ...this.game.files, ...this.#draft.texts };
  }

  get edited() {
    return Object.keys(this.#draft.texts);
  }

  has(name) {
    return Object.hasOwn(this.texts, name);
  }

  isAdded(name) {
    return !Object.hasOwn(this.game.files, name);
  }

  get #added() {
    return this.edited.filter((name) => this.isAdded(name));
  }

  write(name, text) {
    if (text === this.game.files[name]) delete this.#draft.texts[name];
    else this.#draft.texts[name] = text;
    this.#keep();
  }

  /** Puts a file back as it came, or deletes one that was added. */
  reset(name) {
    delete this.#draft.texts[name];
    this.#keep();
  }

  // ---- What is in use

  get houseRules() {
    return [...this.game.house_rules, ...this.#added.filter(isRules)];
  }

  get applied() {
    return this.houseRules.filter((name) => this.#draft.applied.includes(name));
  }

  apply(name, wanted) {
    this.#draft.applied = [...this.applied.filter((other) => other !== name), ...(wanted ? [name] : [])];
    this.#keep();
  }

  get scenarios() {
    const { positions, battle } = this.game;
    return [...positions, battle, ...this.#added.filter((name) => !isRules(name))].filter((name) => this.has(name));
  }

  get scenario() {
    return this.scenarios.includes(this.#draft.scenario) ? this.#draft.scenario : this.scenarios[0];
  }

  set scenario(name) {
    this.#draft.scenario = name;
    this.#keep();
  }

  /** The body of a request about the rules as they are typed. */
  get request() {
    return { game: this.game.game, scenario: this.scenario, house_rules: this.applied, files: this.texts };
  }

  /** Such a request with no house rule and no edit to the rules. */
  withoutChanges(request) {
    const rules = Object.fromEntries(this.game.rules.map((name) => [name, this.game.files[name]]));
    return { ...request, house_rules: [], files: { ...request.files, ...rules } };
  }
}

export const workspace = new Workspace();
