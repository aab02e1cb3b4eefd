// One scenario's play in the browser's storage, which every tab shares.

import { same } from "./comparing.js";
import { recall, remember, stored } from "./storage.js";

const moment = (play) => play && [play.save.seed, play.save.history];

export const isSameMoment = (one, other) => same(moment(one), moment(other));

const isSame = (one, other) => one?.id === other?.id && isSameMoment(one, other);

export class KeptPlay {
  #key;
  #lastSeen;

  constructor(key) {
    this.#key = key;
    this.#lastSeen = stored(key, null);
    this.first = recall(key, null);
  }

  /** The play that another tab has stored since this one last looked, if any. */
  newer() {
    const now = stored(this.#key, null);
    return now && !isSame(now, this.#lastSeen) ? (this.#lastSeen = now) : null;
  }

  /** Stores the play, unless another tab has just stored one that must not be lost. That one is then given. */
  keep(play) {
    const [before, theirs] = [this.#lastSeen, this.newer()];
    const isOnlyOursMovedOn = isSameMoment(theirs, before) && !isSameMoment(play, before);
    if (theirs && theirs.id !== play.id && !isOnlyOursMovedOn) return theirs;
    if (!isSame(play, this.#lastSeen) && remember(this.#key, play)) this.#lastSeen = play;
    return null;
  }
}
