// The edits to one game, shared by every tab. A tab stores only what it changed, so it never undoes another's work.

import { digest, same } from "./comparing.js";
import { remember, stored } from "./storage.js";

const BY_FILE = ["texts", "bases", "kinds", "rivals", "written"];

const blank = () => ({
  /** The text of each file that is edited or added. */
  texts: {},
  /** A digest of the file that each edit began from. */
  bases: {},
  /** What the server said each added file is. */
  kinds: {},
  /** Another tab's text, where both changed one file. It stays until the user picks one. */
  rivals: {},
  /** A digest of what the page last saved, or set out to save, to each file of a served folder. */
  written: {},
  applied: [],
  /** The one that a new tab opens. */
  scenario: null,
});

export const draftKey = (id) => `edits to ${id}`;

export class Draft {
  #key;
  #lastSeen;

  constructor(id) {
    this.#key = draftKey(id);
    this.#lastSeen = { ...blank(), ...stored(this.#key) };
    Object.assign(this, structuredClone(this.#lastSeen));
  }

  /** A store that has been emptied takes nothing from an open tab. */
  get #stored() {
    return { ...blank(), ...stored(this.#key, this.#lastSeen) };
  }

  /** Takes in what other tabs have stored. Gives whether there was anything. */
  merge() {
    const [theirs, seen] = [this.#stored, this.#lastSeen];
    if (same(theirs, seen)) return false;
    const names = BY_FILE.flatMap((table) => Object.keys({ ...theirs[table], ...seen[table] }));
    for (const name of new Set(names)) this.#mergeFile(name, theirs, seen);
    if (same(this.applied, seen.applied)) this.applied = theirs.applied;
    this.#lastSeen = theirs;
    return true;
  }

  #mergeFile(name, theirs, seen) {
    const [mine, other, before] = [this, theirs, seen].map(({ texts }) => texts[name]);
    const isChangedHere = mine !== before && mine !== undefined;
    if (isChangedHere && ![mine, before, undefined].includes(other)) this.rivals[name] = other;
    const taken = BY_FILE.filter((table) => theirs[table][name] !== seen[table][name]);
    if (other !== before) taken.push("bases", "kinds");
    for (const table of taken.filter((each) => !isChangedHere || each === "written")) {
      if (theirs[table][name] === undefined) delete this[table][name];
      else this[table][name] = theirs[table][name];
    }
  }

  keep() {
    this.merge();
    if (remember(this.#key, this)) this.#lastSeen = structuredClone({ ...this });
  }

  /** Whether the edit to a file takes in this version of it, so that nothing is lost by replacing that. */
  follows(name, text) {
    return [this.bases[name], this.written[name]].includes(digest(text));
  }

  drop(name) {
    for (const table of ["texts", "bases", "kinds"]) delete this[table][name];
  }
}
