// A house rule, a scenario or a game, from nothing.

import { Refusal, api, settled } from "../core/api.js";
import { askName } from "../core/dialog.js";
import { complain } from "../core/notices.js";
import { session } from "../core/session.js";
import { capitalised } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { goTo } from "./editors.js";
import { apart } from "./opening.js";
import { starter } from "./starter.js";

export async function newHouseRule() {
  const name = await askName("New house rule", unusedTitle("My House Rule"));
  if (!name) return;
  const title = unusedTitle(name.replace(/["“”„″]/g, " ").trim().split(/\s+/).map(capitalised).join(" "));
  const file = unusedFile("house-rules", title, "rules");
  const text = starter(title, session.view?.game ?? workspace.game.title, session.actions[0]?.name ?? "Name");
  workspace.write(file, text, "house rule");
  workspace.apply(file, true);
  goTo({ file, line: 3 });
}

function firstFree(nameFor, isTaken) {
  for (let count = 1; ; count++) if (!isTaken(nameFor(count))) return nameFor(count);
}

function unusedTitle(wanted) {
  const texts = workspace.houseRules.map((name) => workspace.texts[name].replaceAll('"', "").toLowerCase());
  const headings = (title) => [" for ", ":"].map((end) => `house rule ${title.toLowerCase()}${end}`);
  const isTaken = (title) => headings(title).some((heading) => texts.some((text) => text.includes(heading)));
  return firstFree((count) => (count > 1 ? `${wanted} ${count}` : wanted), isTaken);
}

export function unusedFile(folder, title, suffix) {
  const wanted = (title.replace(/['’]/g, "").match(/[\p{L}\p{N}]+/gu) ?? ["file"]).join("-").toLowerCase();
  const nameFor = (count) => `${workspace.game.folder}/${folder}/${wanted}${count > 1 ? `-${count}` : ""}.${suffix}`;
  return firstFree(nameFor, (name) => workspace.has(name));
}

async function sampleGame(name) {
  const reply = await settled(api("POST", "new", { name }));
  return reply instanceof Refusal ? complain("Nothing was made.", `${capitalised(reply.message)}.`) : reply;
}

export async function newGame() {
  const name = await askName("New game", "My Game");
  const game = name && (await sampleGame(name));
  if (!game) return;
  workspace.addGame(apart(game));
  goTo({ file: game.rules[0], line: 1 });
}

/** For a game that came without one. Its mistakes then say which stats the game wants. */
export async function newBattle() {
  const sample = await sampleGame("Sample");
  if (!sample) return;
  workspace.write(workspace.game.battle, sample.files[sample.battle], "scenario");
  goTo({ file: workspace.game.battle, line: 1 });
}
