// The game being worked on: its files, the edits to them, and which house rules and scenario are in use.

import { digest, same } from "./comparing.js";
import { Draft } from "./draft.js";
import { signal } from "./flow.js";
import { forgetGame, keepGame, ownGames } from "./library.js";
import { note, recall } from "./storage.js";

export const isRules = (name) => /\.rules$/i.test(name);

const unique = (names) => [...new Set(names)];

class Workspace {
  /** Another game is open. */
  opened = signal();
  /** Anything that the rules or the scenario depend on has changed. It is sent with true if that was elsewhere. */
  changed = signal();
  /** The open game, as the server described it. One with `original` files is the served folder's. */
  game;
  #given = [];
  #own = [];
  #drafts = new Map();
  #scenario;

  /** `given` are the server's games. */
  start(given, wanted = recall("choice of game")) {
    this.#given = given;
    this.#own = ownGames();
    this.open(wanted);
  }

  get games() {
    return [...this.#given, ...this.#own];
  }

  get isOwn() {
    return !this.#given.includes(this.game);
  }

  open(id) {
    this.game = this.games.find((game) => game.id === id) ?? this.games[0];
    note("choice of game", this.game.id);
    this.draft.merge();
    this.#scenario = this.draft.scenario;
    this.opened.send();
    this.changed.send();
  }

  /** It takes the place of an earlier copy. The edits to that, and its play, are kept. */
  addGame(game) {
    const [old, draft] = [this.#own.find(({ id }) => id === game.id), this.draftOf(game.id)];
    for (const name of Object.keys(draft.texts)) draft.bases[name] ??= digest(old?.files[name]);
    for (const [name, text] of Object.entries(game.files)) if (draft.texts[name] === text) draft.drop(name);
    keepGame(game);
    draft.keep();
    this.#own = ownGames();
    this.open(game.id);
  }

  removeGame() {
    forgetGame(this.game.id);
    this.#drafts.delete(this.game.id);
    this.#own = ownGames();
    this.open(null);
  }

  /** Takes in what other tabs have done. A game that one has removed stays open here, and an edit brings it back. */
  catchUp() {
    const own = ownGames();
    const hasMerged = this.draft.merge();
    if (same(own, this.#own) && !hasMerged) return;
    const current = own.find(({ id }) => id === this.game.id);
    if (this.isOwn) this.game = current ?? Object.assign(this.game, { isRemoved: true });
    this.#own = this.isOwn && !current ? [...own, this.game] : own;
    this.changed.send(true);
  }

  draftOf(id) {
    if (!this.#drafts.has(id)) this.#drafts.set(id, new Draft(id));
    return this.#drafts.get(id);
  }

  get draft() {
    return this.draftOf(this.game.id);
  }

  #keep() {
    const { isRemoved } = this.game;
    delete this.game.isRemoved;
    if (isRemoved) keepGame(this.game);
    this.draft.keep();
    this.changed.send();
  }

  // ---- Files

  get texts() {
    return { ...this.game.files, ...this.draft.texts };
  }

  /** The files as they came. */
  get original() {
    return this.game.original ?? this.game.files;
  }

  get edited() {
    return Object.entries(this.texts).flatMap(([name, text]) => (text === this.original[name] ? [] : [name]));
  }

  has(name) {
    return Object.hasOwn(this.texts, name);
  }

  isAdded(name) {
    return !Object.hasOwn(this.original, name);
  }

  /** The first release stored no kinds. */
  #added(...kinds) {
    const kindOf = (name) => this.draft.kinds[name] ?? (isRules(name) ? "house rule" : "scenario");
    const isNew = (name) => !Object.hasOwn(this.game.files, name);
    return Object.keys(this.draft.texts).filter((name) => isNew(name) && kinds.includes(kindOf(name)));
  }

  /** `kind` is for a new file. Without a text, the edits to the file are dropped. */
  write(name, text, kind) {
    const { draft } = this;
    const isFirstEdit = [undefined, this.game.files[name]].includes(draft.texts[name]);
    if (isFirstEdit) draft.bases[name] = digest(this.game.files[name]);
    if (kind) draft.kinds[name] = kind;
    if (text === undefined || text === this.game.files[name]) draft.drop(name);
    else draft.texts[name] = text;
    this.#keep();
  }

  /** Files with two versions: the one in the editor, and the `other`, from another tab or a newer copy of the game. */
  get clashes() {
    const { texts, bases, rivals } = this.draft;
    const { files } = this.game;
    const isOvertaken = (name) => bases[name] && texts[name] !== files[name] && !this.draft.follows(name, files[name]);
    return [
      ...Object.entries(rivals).map(([name, other]) => ({ name, other, isFromTab: true })),
      ...Object.keys(texts).filter(isOvertaken).map((name) => ({ name, other: files[name], isFromTab: false })),
    ];
  }

  settle({ name, isFromTab }, text) {
    if (isFromTab) delete this.draft.rivals[name];
    else this.draft.drop(name);
    delete this.draft.written[name];
    this.write(name, text);
  }

  // ---- What is in use

  get houseRules() {
    return unique([...this.game.house_rules, ...this.#added("house rule", "part")]).filter((name) => this.has(name));
  }

  get applied() {
    return this.houseRules.filter((name) => this.draft.applied.includes(name));
  }

  apply(name, wanted) {
    this.draft.merge();
    this.draft.applied = [...this.applied.filter((other) => other !== name), ...(wanted ? [name] : [])];
    this.#keep();
  }

  get scenarios() {
    const { positions, battle, scenarios } = this.game;
    const names = [...positions, battle, ...scenarios, ...this.#added("scenario", "position")];
    return unique(names).filter((name) => this.has(name));
  }

  /** Each tab has its own. */
  get scenario() {
    const { scenarios } = this;
    return scenarios.includes(this.#scenario) ? this.#scenario : scenarios[0];
  }

  set scenario(name) {
    this.#scenario = this.draft.scenario = name;
    this.#keep();
  }

  /** The open scenario, unless that is a position in mid-play. */
  get battle() {
    const positions = [...this.game.positions, ...this.#added("position")];
    return positions.includes(this.scenario) && this.has(this.game.battle) ? this.game.battle : this.scenario;
  }

  /** The body of a request about the rules as they are typed. Every tab lists the files in one order. */
  get request() {
    const files = Object.fromEntries(Object.entries(this.texts).sort(([a], [b]) => (a < b ? -1 : 1)));
    return { game: this.game.game, scenario: this.scenario, house_rules: this.applied, files };
  }

  /** Such a request with no house rule and no edit. */
  withoutChanges(request) {
    return { ...request, house_rules: [], files: { ...request.files, ...this.original } };
  }
}

export const workspace = new Workspace();
