// The game on the table. The server keeps it, and the page keeps its save, so that it can be opened again under
// edited rules, after a reload, or on a server that has forgotten it.

import { Refusal, api, reconnected, settled } from "./api.js";
import { queue, signal } from "./flow.js";
import { notice } from "./notices.js";
import { misfitOf, under } from "./replay.js";
import { recall, remember } from "./storage.js";
import { capitalised } from "./words.js";

const TOLD_ELSEWHERE = ["offline", "unconfirmed"];

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class Session {
  changed = signal();
  /** The server's State, or null. */
  state = null;
  actions = [];
  events = [];
  /** Names of the actions whose status the last change of rules turned. */
  turned = [];
  /** Why the last answer was not taken. */
  refusal = null;
  /** The latest rules that had no mistake, as the body of a request. */
  rules = null;
  /** What is stored: the save, the bots, and the server's id and token. */
  play = null;
  /** At one screen, the side whose secrets are on show. */
  peeking = null;
  #key;
  #tabled = null;
  #inTurn = queue();
  #isAnswering = false;

  constructor() {
    reconnected.on(() => this.#run(() => this.state && this.#look()));
  }

  get view() {
    return this.state?.view;
  }

  get people() {
    return this.view.sides.map((side) => side.id).filter((side) => !Object.hasOwn(this.play.bots, side));
  }

  get waitsForBot() {
    const { prompt } = this.view;
    if (this.state.stalled.length || prompt.side === null || !Object.hasOwn(this.play.bots, prompt.side)) return false;
    return prompt.kind === "choice" || !this.people.length;
  }

  // ---- Opening

  /** Each scenario has its own play. */
  open(scenario) {
    return this.#run(async () => {
      Object.assign(this, { state: null, rules: null, actions: [], events: [], peeking: null, refusal: null });
      [this.#key, this.#tabled] = [`play of ${scenario}`, null];
      this.play = recall(this.#key, null);
      notice("misfit", null);
    });
  }

  /** Brings the table up to `rules`. With null, the text has a mistake, and the table keeps the rules that it has. */
  follow(rules) {
    return this.#run(async () => {
      this.rules = rules ?? this.rules;
      if (rules && same(rules, this.#tabled)) notice("misfit", null);
      else if (rules) await this.#carryOver(rules);
      if (!this.state && this.play) await this.#create({ save: this.play.save });
    });
  }

  async #carryOver(rules) {
    const isBegun = this.play?.save.history.length;
    const before = this.actions;
    const refused = await settled(this.#create(isBegun ? under(rules, this.play.save) : this.#fresh(rules), rules));
    if (refused instanceof Refusal) return isBegun ? this.#offerRewind(refused) : Promise.reject(refused);
    const hasTurned = (now) => before.some((old) => old.name === now.name && old.status !== now.status);
    this.turned = this.actions.filter(hasTurned).map((action) => action.name);
  }

  #fresh(rules) {
    return { ...rules, dice: this.play?.save.dice };
  }

  #offerRewind(refused) {
    if (refused.error === "offline") return;
    const whatFits = () => ({ ...under(this.rules, this.play.save), partial: true });
    const rewind = () => this.#run(() => this.#create(whatFits(), this.rules));
    notice("misfit", {
      kind: "warning",
      title: "The play so far could not have happened under these rules.",
      text: `${capitalised(misfitOf(refused) ?? refused.message)}. The table keeps its position, and its earlier rules.`,
      choices: [["Rewind to where they part", rewind], ["Start again", () => this.restart()]],
    });
  }

  restart() {
    const unplayed = () => ({ save: { ...this.play.save, history: [] } });
    return this.#run(() => this.#create(this.rules ? this.#fresh(this.rules) : unplayed(), this.rules));
  }

  /** Goes on from here with other bots or dice, or once a bot has played the set-up. */
  reopen({ bots, dice, lead_in }) {
    const position = () => ({ save: { ...this.play.save, dice: dice ?? this.play.save.dice }, lead_in });
    return this.#run(() => this.#create(position(), null, bots));
  }

  /** `rules` are given where they may differ from the table's. */
  async #create(position, rules, bots) {
    const old = this.play;
    bots ??= await this.#botsFor(position);
    const created = await api("POST", "games", { ...position, bots });
    const [id, token] = [created.id, created.tokens.host];
    const [state, save] = await Promise.all(["", "/save"].map((path) => api("GET", `games/${id}${path}`, null, token)));
    this.play = { id, token, save, bots };
    Object.assign(this, { state, peeking: null, refusal: null, turned: [] });
    if (rules) notice("misfit", null);
    this.#tabled = rules ?? this.#tabled;
    await this.#look();
    if (old) await settled(api("DELETE", `games/${old.id}`, undefined, old.token));
  }

  /** An edited scenario may not have the sides that the bots were playing. */
  async #botsFor(position) {
    const bots = Object.entries(this.play?.bots ?? {});
    const mayDiffer = bots.length && !position.save;
    const sides = mayDiffer ? (await api("POST", "actions", { ...position, history: [] })).view.sides : null;
    return Object.fromEntries(bots.filter(([name]) => sides?.some((side) => side.id === name) ?? true));
  }

  // ---- Playing

  request(method, path, body) {
    return api(method, `games/${this.play.id}${path}`, body, this.play.token);
  }

  answer(answer) {
    return this.#change("/answer", { answer });
  }

  /** A referee's: a thing, and either where it is `at` or the `name` and `value` of some state. */
  edit(edit) {
    return this.#change("/edit", edit);
  }

  /** Resolves to the rolls, draws and reveals that stop it, unless it is confirmed. */
  async undo(confirm) {
    const outcome = await this.#change("/undo", { confirm });
    return outcome?.crosses ?? [];
  }

  peek(side) {
    this.peeking = side;
    return this.#run(() => this.#look());
  }

  /** A second click is dropped, as is one on a prompt that new rules have since taken away. */
  async #change(path, body) {
    if (this.#isAnswering) return;
    this.#isAnswering = true;
    const { text } = this.view.prompt;
    return this.#run(async () => {
      try {
        if (this.view?.prompt.text === text) await this.#send(path, body);
      } finally {
        this.#isAnswering = false;
      }
    });
  }

  async #send(path, body) {
    const post = () => this.request("POST", path, { ...body, version: this.state.version });
    const { prompt } = await post()
      .catch((error) => (error.error === "not_found" ? this.#revive().then(post) : Promise.reject(error)))
      .then((state) => state.view);
    if (prompt.name !== "secret" || prompt.side !== this.peeking) this.peeking = null;
    Object.assign(this, { refusal: null, turned: [] });
    await this.#look();
  }

  #revive() {
    return this.#create({ save: this.play.save });
  }

  async #look() {
    const side = this.people.length === 1 ? this.people[0] : this.peeking;
    const query = side === null ? "" : `?${new URLSearchParams({ side })}`;
    const state = await settled(this.request("GET", query));
    if (state.error === "not_found") return this.#revive();
    if (state instanceof Refusal) throw state;
    const paths = [`/actions${query}`, `/events${query}`, "/save"];
    const [{ actions }, { events }, save] = await Promise.all(paths.map((path) => this.request("GET", path)));
    Object.assign(this, { state, actions, events, play: { ...this.play, save } });
    remember(this.#key, this.play);
    if (this.waitsForBot) this.#run(() => this.state && this.#look());
  }

  #run(job) {
    return this.#inTurn(async () => {
      document.body.setAttribute("aria-busy", true);
      const outcome = await settled(job() || Promise.resolve());
      if (outcome instanceof Refusal && !TOLD_ELSEWHERE.includes(outcome.error)) this.refusal = outcome;
      document.body.removeAttribute("aria-busy");
      this.changed.send();
      return outcome;
    });
  }
}

export const session = new Session();

export const modelsOf = (view) => view.sides.flatMap((side) => side.models);

/** The class that gives an element its side's colour. */
export function sideClass(view, id) {
  const index = view.sides.findIndex((side) => side.id === id);
  return index < 0 ? "" : `side-${index % 6}`;
}
