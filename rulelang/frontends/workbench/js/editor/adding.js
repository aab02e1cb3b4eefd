// New files: a house rule from scratch, files from the disk, or a whole game.

import { confirmed } from "../core/dialog.js";
import { pickFiles } from "../core/disk.js";
import { html } from "../core/dom.js";
import { complain } from "../core/notices.js";
import { session } from "../core/session.js";
import { baseName } from "../core/words.js";
import { isRules, workspace } from "../core/workspace.js";
import { goTo, showFile } from "./editors.js";
import { INDENT } from "./indenting.js";

const starter = (title, game, action) => `house rule ${title} for ${game}:
    assume "Say here what it is for."
${INDENT}
    # For example, without the # signs:
    # amend action ${action}:
    #     add only if round is at least 2
`;

export async function newHouseRule() {
  const input = html("input", { value: "My House Rule", required: true, maxlength: 60, pattern: ".*\\p{L}.*" });
  if (!(await confirmed("New house rule", html("label", { class: "field" }, "Name", input), "Create"))) return;
  const words = input.value.match(/\p{L}[\p{L}\p{N}]*/gu);
  const title = words.map((word) => word[0].toUpperCase() + word.slice(1)).join(" ");
  const file = unusedName(words.join("-").toLowerCase());
  workspace.write(file, starter(title, session.view?.game ?? workspace.game.title, session.actions[0]?.name ?? "Name"));
  workspace.apply(file, true);
  goTo({ file, line: 3 });
}

function unusedName(wanted) {
  for (let count = 1; ; count++) {
    const name = `${workspace.game.game}/house-rules/${wanted}${count > 1 ? `-${count}` : ""}.rules`;
    if (!workspace.has(name)) return name;
  }
}

/** A file with the name of one of the game's takes its place, so that a download can be opened again. */
export async function openFiles() {
  for (const [picked, text] of await pickFiles({ accept: ".rules,.yaml,.yml,.json" })) {
    const known = Object.keys(workspace.texts).find((name) => baseName(name) === picked);
    if (workspace.edited.includes(known) && !(await mayReplace(picked))) continue;
    const name = known ?? `${workspace.game.game}/${isRules(picked) ? "house-rules/" : ""}${picked}`;
    workspace.write(name, text);
    if (workspace.houseRules.includes(name)) workspace.apply(name, true);
    if (workspace.scenarios.includes(name)) workspace.scenario = name;
    else showFile(name);
  }
}

const mayReplace = (name) =>
  confirmed(`Replace ${name}?`, html("p", {}, "Your edits to it here will be lost."), "Replace");

export async function openGameFolder() {
  const picked = await pickFiles({ webkitdirectory: true });
  if (!picked.length) return;
  const title = picked[0][0].split("/")[0];
  const game = describe(`own/${title}`, title, picked);
  if (!game.rules.length) return complain(`${title} is not a game.`, "The folder has no .rules file in it.");
  const isOpen = workspace.games.some((other) => other.game === game.game);
  if (!isOpen || (await mayReplace(title))) workspace.addGame(game);
}

/** As the server describes a shipped game. */
function describe(game, title, picked) {
  const files = Object.fromEntries(picked.map(([name, text]) => [`own/${name}`, text]));
  const names = Object.keys(files).sort();
  const within = (folder) => names.filter((name) => name === `${game}/${folder}${baseName(name)}`);
  const isPosition = (name) => !isRules(name) && /^\W*start"?:/m.test(files[name]) && !name.includes("examples.");
  const [rules, house_rules] = ["", "house-rules/"].map((folder) => within(folder).filter(isRules));
  const battle = `${game}/battle.yaml`;
  const positions = names.filter((name) => name !== battle && isPosition(name));
  return { game, title: `${title} (yours)`, rules, house_rules, battle, positions, files };
}
