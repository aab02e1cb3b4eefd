// The games of the user's own that this browser keeps.

import { draftKey } from "./draft.js";
import { forget, keysFrom, recall, remember } from "./storage.js";

/** The first release kept them all in one list. */
const OLD_LIST = "opened games";
const OWN = "own game ";

/** Gives a shipped game, or one that the first release stored, the fields of the server's OwnGame, and an id. */
export const completed = (game) => ({ id: game.game, folder: game.game, scenarios: [], label: game.title, ...game });

export function ownGames() {
  const games = [...recall(OLD_LIST, []), ...keysFrom(OWN).map((key) => recall(key))].filter(Boolean).map(completed);
  return [...new Map(games.map((game) => [game.id, game])).values()];
}

export const undescribedGames = () => recall(OLD_LIST, []).filter(({ game }) => !recall(OWN + game));

export const keepGame = (game) => remember(OWN + game.id, game) && dropFromOldList(game.id);

function dropFromOldList(id) {
  const old = recall(OLD_LIST, []);
  if (old.some(({ game }) => game === id)) remember(OLD_LIST, old.filter(({ game }) => game !== id));
}

export const playKey = (id, scenario) => `play of ${scenario?.startsWith(`${id}/`) ? "" : `${id}/`}${scenario}`;

export function forgetGame(id) {
  [OWN + id, draftKey(id), ...keysFrom(`play of ${id}/`)].forEach(forget);
  dropFromOldList(id);
}
