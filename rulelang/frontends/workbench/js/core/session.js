// The game on the table. The server keeps it, and the page keeps its save, so that it can be opened again under
// edited rules, after a reload, or on a server that has forgotten it.

import { Refusal, api, reconnected, settled } from "./api.js";
import { digest } from "./comparing.js";
import { queue, signal } from "./flow.js";
import { KeptPlay, isSameMoment } from "./kept-play.js";
import { notice } from "./notices.js";
import { misfitOf, under } from "./replay.js";
import { capitalised } from "./words.js";

const TOLD_ELSEWHERE = ["offline", "unconfirmed"];
const MOVED_ON = { error: "stale", message: "that was not done, as the play had gone on in another tab" };

/** A neutral side has models, and no player. */
export const playingSides = (view) => view.sides.filter((side) => !side.neutral);

const peopleIn = (view, bots) => playingSides(view).map((side) => side.id).filter((side) => !Object.hasOwn(bots, side));

const discard = ({ id, token }) => settled(api("DELETE", `games/${id}`, undefined, token));

class Session {
  changed = signal();
  /** The server's State, or null. */
  state = null;
  actions = [];
  events = [];
  /** The events that followed from the last answer. */
  latest = [];
  /** Why the last answer was not taken. */
  refusal = null;
  /** The latest rules that had no mistake, as the body of a request. */
  rules = null;
  /** What is stored: the save, the bots, the server's id and token, and a digest of the rules that it is `under`. */
  play = null;
  /** At one screen, the side whose secrets are on show. */
  peeking = null;
  /** Answers for the next new game to begin with, which it plays with typed dice. */
  leadingSteps = null;
  #kept;
  /** The actions at this position before the rules were edited. */
  #actionsBefore = null;
  #hasOtherRules = false;
  #inTurn = queue();
  #isAnswering = false;

  constructor() {
    reconnected.on(() => this.#run(() => this.state && this.#look()));
  }

  get view() {
    return this.state?.view;
  }

  get people() {
    return peopleIn(this.view, this.play.bots);
  }

  get waitsForBot() {
    const { prompt } = this.view;
    if (this.state.stalled.length || prompt.side === null || !Object.hasOwn(this.play.bots, prompt.side)) return false;
    return prompt.kind === "choice" || !this.people.length;
  }

  /** Names of the actions whose status has been turned by edits since the last answer. */
  get turned() {
    const hasTurned = (now) => this.#actionsBefore?.some((old) => old.name === now.name && old.status !== now.status);
    return this.actions.filter(hasTurned).map((action) => action.name);
  }

  // ---- Opening

  /** Each scenario has its own play, stored under its own key. */
  open(key) {
    return this.#run(async () => {
      Object.assign(this, { state: null, rules: null, actions: [], events: [], peeking: null, refusal: null });
      [this.latest, this.#actionsBefore] = [[], null];
      this.#kept = new KeptPlay(key);
      this.play = this.#kept.first;
      notice("misfit", null);
    });
  }

  /** Brings the table up to `rules`. With null, the text has a mistake, and the table keeps the rules that it has. */
  follow(rules) {
    return this.#run(async () => {
      this.rules = rules ?? this.rules;
      await this.#takeNewer();
      if (rules && this.play?.under !== digest(rules)) await this.#carryOver(rules);
      else if (rules) notice("misfit", null);
      if (this.refusal?.error === "mistakes") this.refusal = null;
      if (!this.state && this.play?.id) await this.#look();
      if (!this.state && this.play) await this.#create({ save: this.play.save });
    });
  }

  async #carryOver(rules) {
    const isBegun = this.play?.save.history.length;
    const before = this.#actionsBefore ?? (this.state && this.actions);
    const refused = await settled(this.#create(isBegun ? under(rules, this.play.save) : this.#fresh(rules), rules));
    if (refused instanceof Refusal) return isBegun ? this.#offerRewind(refused) : Promise.reject(refused);
    this.#actionsBefore = before;
  }

  #fresh(rules) {
    const steps = this.leadingSteps;
    this.leadingSteps = null;
    return steps ? { ...rules, dice: "manual", steps } : { ...rules, dice: this.play?.save.dice };
  }

  #offerRewind(refused) {
    if (refused.error === "offline") return;
    const whatFits = () => ({ ...under(this.rules, this.play.save), partial: true });
    const rewind = () => this.#replace(whatFits, this.rules);
    notice("misfit", {
      kind: "warning",
      title: "The play so far could not have happened under these rules.",
      text: `${capitalised(misfitOf(refused) ?? refused.message)}. The table keeps its position, and its earlier rules.`,
      choices: [["Rewind to where they part", rewind], ["Start again", () => this.restart()]],
    });
  }

  restart() {
    const unplayed = () => ({ save: { ...this.play.save, history: [] } });
    return this.#replace(() => (this.rules ? this.#fresh(this.rules) : unplayed()), this.rules);
  }

  /** Goes on from here with other bots or dice, or once a bot has played the set-up. */
  reopen({ bots, dice, set_up }) {
    const position = () => ({ save: { ...this.play.save, dice: dice ?? this.play.save.dice }, set_up });
    return this.#replace(position, null, bots);
  }

  #replace(position, rules, bots) {
    return this.#run(async () => (await this.#wasBehind()) || this.#create(position(), rules, bots));
  }

  /** `rules` are given where they may differ from the table's. */
  async #create(position, rules, bots) {
    const old = this.play;
    bots ??= await this.#botsFor(position);
    const created = await api("POST", "games", { ...position, bots });
    const [id, token] = [created.id, created.tokens.host];
    const [state, save] = await Promise.all(["", "/save"].map((path) => api("GET", `games/${id}${path}`, null, token)));
    this.play = { id, token, save, bots, under: rules ? digest(rules) : old?.under };
    Object.assign(this, { state, peeking: null, refusal: null, latest: [] });
    this.#actionsBefore = null;
    if (rules) notice("misfit", null);
    await this.#look();
    if (old?.id) await discard(old);
  }

  /** An edited scenario may not have the sides that the bots were playing. */
  async #botsFor(position) {
    const bots = Object.entries(this.play?.bots ?? {});
    const mayDiffer = bots.length && !position.save;
    const sides = mayDiffer ? playingSides((await api("POST", "actions", { ...position, history: [] })).view) : null;
    return Object.fromEntries(bots.filter(([name]) => sides?.some((side) => side.id === name) ?? true));
  }

  // ---- Other tabs

  catchUp() {
    return this.#inTurn(async () => this.state && (await settled(this.#takeNewer())) && this.changed.send());
  }

  /** Whether the play has come from another tab under other rules than these, since this was last asked. */
  takeOtherRules() {
    const answer = this.#hasOtherRules;
    this.#hasOtherRules = false;
    return answer;
  }

  async #takeNewer(newer = this.#kept.newer()) {
    if (!newer) return false;
    if (!isSameMoment(newer, this.play)) [this.#actionsBefore, this.latest, this.peeking] = [null, [], null];
    this.play = newer;
    this.#hasOtherRules = Boolean(this.rules) && newer.under !== digest(this.rules);
    if (this.state) await this.#look();
    return true;
  }

  /** What was asked for on seeing an older position is not done to a newer one. */
  async #wasBehind() {
    const seen = this.play;
    await this.#takeNewer();
    const isBehind = !isSameMoment(seen, this.play);
    if (isBehind) this.refusal = new Refusal(MOVED_ON);
    return isBehind;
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

  /** For an answer that was only checked. Null takes the last refusal away. */
  showRefusal(refusal) {
    this.refusal = refusal;
    this.changed.send();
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
        if (!(await this.#wasBehind()) && this.view?.prompt.text === text) await this.#send(path, body);
      } finally {
        this.#isAnswering = false;
      }
    });
  }

  async #send(path, body) {
    const post = () => this.request("POST", path, { ...body, version: this.state.version });
    const recover = async (error) => {
      if (error.error === "not_found") return this.#revive().then(post);
      if (error.error === "stale") await this.#look();
      throw error.error === "stale" ? new Refusal(MOVED_ON) : error;
    };
    const [{ prompt }, logged] = [(await post().catch(recover)).view, this.events.length];
    if (prompt.name !== "secret" || prompt.side !== this.peeking) this.peeking = null;
    [this.refusal, this.#actionsBefore] = [null, null];
    await this.#look();
    this.latest = this.events.slice(logged);
  }

  /** Another tab may have put a new game in the place of this one. */
  async #revive() {
    if (!(await this.#takeNewer()) || !this.state) await this.#create({ save: this.play.save });
  }

  async #look() {
    const replies = await settled(this.#fetch());
    if (replies.error === "not_found") return this.#revive();
    if (replies instanceof Refusal) throw replies;
    const [state, { actions }, { events }, save] = replies;
    Object.assign(this, { state, actions, events, play: { ...this.play, save } });
    const [ours, theirs] = [this.play, this.#kept.keep(this.play)];
    if (theirs) return this.#takeNewer(theirs).then(() => discard(ours));
    if (this.waitsForBot) this.#run(() => this.state && this.#look());
  }

  async #fetch() {
    const { view } = this.state ?? (await this.request("GET", ""));
    const people = peopleIn(view, this.play.bots);
    const side = people.length === 1 ? people[0] : this.peeking;
    const query = side === null ? "" : `?${new URLSearchParams({ side })}`;
    const state = await this.request("GET", query); // this lets the bots go on, so it comes first
    const paths = [`/actions${query}`, `/events${query}`, "/save"];
    return [state, ...(await Promise.all(paths.map((path) => this.request("GET", path))))];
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
  if (view.sides[index]?.neutral) return "neutral";
  return index < 0 ? "" : `side-${index % 6}`;
}
