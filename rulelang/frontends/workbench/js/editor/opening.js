// Files and games from the user's disk. The server says what each is.

import { Refusal, api, settled } from "../core/api.js";
import { digest, same } from "../core/comparing.js";
import { chosen, confirmed } from "../core/dialog.js";
import { isArchive, pickFiles, readArchive, readTexts } from "../core/disk.js";
import { html } from "../core/dom.js";
import { isOnDisk } from "../core/folder.js";
import { completed, keepGame, playKey, undescribedGames } from "../core/library.js";
import { complain, tellOfUnopened } from "../core/notices.js";
import { recall, remember } from "../core/storage.js";
import { baseName, capitalised } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { showFile } from "./editors.js";

export const openFiles = async () => open(await pickFiles({ accept: ".rules,.yaml,.yml,.json,.zip" }));

export const openGameFolder = async () => open(await pickFiles({ webkitdirectory: true }));

async function open(picked) {
  tellOfUnopened([]);
  const { files, left } = await readTexts(picked.filter((file) => !isArchive(file)));
  if (Object.keys(files).length) left.push(...(await take({ files, beside: gamesHere() })));
  else if (!left.length && !picked.some(isArchive)) complain("Nothing was opened.", "It has no rules or YAML files.");
  for (const file of picked.filter(isArchive)) {
    const archive = await readArchive(file);
    if (archive) left.push(...(await take({ archive })));
  }
  tellOfUnopened(left);
}

/** The open game comes first. The server knows the shipped ones. */
function gamesHere() {
  const others = workspace.games.filter((game) => game !== workspace.game && !game.isShipped);
  return [workspace.game, ...others].map(({ id, title, folder, rules, files }) => {
    return { id, title, folder, rules, files: { ...files, ...workspace.draftOf(id).texts } };
  });
}

/** Resolves to the files that the server would not take. */
async function take(picked) {
  const reply = await settled(api("POST", "open", picked));
  if (reply instanceof Refusal) return complain("Nothing was opened.", `${capitalised(reply.message)}.`) ?? [];
  for (const game of reply.games) await (game.save ? addSave(game) : addFolder(game));
  for (const placed of reply.files) await addFile(placed, picked.files[placed.picked]);
  return reply.left;
}

/** The game under an id and a label that no other has. */
export function apart(game) {
  for (let count = 1; ; count++) {
    const [id, label] = count > 1 ? [`${game.folder} ${count}`, `yours, ${count}`] : [game.folder, "yours"];
    if (!workspace.games.some((other) => other.id === id)) return { ...game, id, label: `${game.title} (${label})` };
  }
}

async function addFolder(game) {
  const old = workspace.games.find(({ id }) => id === game.folder);
  if (!old) return workspace.addGame(apart(game));
  const text = "Updating it keeps your edits, house rules and play, and asks about a file that both have changed.";
  const title = `${old.label} is here already`;
  const verb = same(old.files, game.files) ? "Update" : await chosen(title, html("p", {}, text), "Update", "Keep both");
  if (verb) workspace.addGame(verb === "Update" ? { ...game, id: old.id, label: old.label } : apart(game));
}

/** Each time that a save is opened, it starts from where it was saved, and beside any play that went on from there. */
function addSave({ save, ...game }) {
  const isUntouched = (id) => same((recall(playKey(id, game.battle))?.save ?? save).history, save.history);
  let [id, count] = [`save ${digest(save)}`, 1];
  while (!isUntouched(id)) id = `save ${digest(save)} ${++count}`;
  const number = workspace.games.filter((other) => other.id.startsWith("save ")).length + 1;
  const label = workspace.games.find((other) => other.id === id)?.label ?? `${game.title} (save ${number})`;
  if (!recall(playKey(id, game.battle))) remember(playKey(id, game.battle), { save, bots: save.bots ?? {} });
  workspace.draftOf(id).applied = game.house_rules;
  workspace.addGame({ ...game, id, label });
}

async function addFile({ game, name, kind }, text) {
  if (workspace.game.id !== game) workspace.open(game);
  const isAtStake = workspace.has(name) && (workspace.edited.includes(name) || isOnDisk(name));
  const warning = html("p", {}, "What it holds now will be lost.");
  const mayReplace = () => confirmed(`Replace ${baseName(name)}?`, warning, "Replace");
  if (isAtStake && workspace.texts[name] !== text && !(await mayReplace())) return;
  workspace.write(name, text, kind);
  if (workspace.houseRules.includes(name)) workspace.apply(name, true);
  if (workspace.scenarios.includes(name)) workspace.scenario = name;
  showFile(name);
}

/** The first release guessed what the files of a folder were. */
export async function describeOldGames() {
  for (const old of undescribedGames()) {
    const files = Object.entries(old.files).map(([name, text]) => [name.replace(/^own\//, ""), text]);
    const { games } = await settled(api("POST", "open", { files: Object.fromEntries(files) }));
    if (games) keepGame({ ...completed(old), ...games[0], files: { ...games[0].files, ...old.files } });
  }
}
