// Ways to take work out of the page, and warnings when some might be lost.

import { Refusal, api, settled } from "../core/api.js";
import { download } from "../core/disk.js";
import { debounced } from "../core/flow.js";
import { isOnDisk } from "../core/folder.js";
import { complain, notice } from "../core/notices.js";
import { session } from "../core/session.js";
import { unkept, unkeptChanged } from "../core/storage.js";
import { baseName, capitalised, counted, stem } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { newBattle } from "./adding.js";
import { showFile } from "./editors.js";

/** While another tab is saving, its edit can look like a clash for a moment. */
const SETTLING_MILLISECONDS = 700;

export function mountKeeping() {
  const askSoon = debounced(askAboutClash, SETTLING_MILLISECONDS);
  workspace.changed.on(() => (workspace.clashes.length ? askSoon() : askAboutClash()));
  workspace.opened.on(askAboutClash);
  workspace.changed.on(() => {
    const about = { kind: "warning", title: "This game has no scenario.", text: "Settings can open one." };
    notice("no scenario", workspace.scenario ? null : { ...about, choices: [["Start one", newBattle]] });
  });
  unkeptChanged.on(warnOfFullStorage);
  addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());
}

export const downloadFile = (name) => download(baseName(name), workspace.texts[name]);

export function downloadSave() {
  const { save } = session.play;
  download(`${stem(save.scenario)}.json`, JSON.stringify(save));
}

/** Files from outside the game's folder come one by one, as all do if there is no server to pack them. */
export async function downloadGame() {
  const [{ folder }, { texts }] = [workspace.game, workspace];
  const reply = await settled(api("POST", "zip", { folder, files: texts }));
  if (!(reply instanceof Refusal)) download(`${baseName(folder).replace(/^\.$/, "game")}.zip`, reply);
  else complain("There is no zip, so your files were downloaded one by one.", `${capitalised(reply.message)}.`);
  const isPacked = (name) => !(reply instanceof Refusal) && (folder === "." || name.startsWith(`${folder}/`));
  const isShipped = (name) => workspace.games.some((game) => game.isShipped && game.files[name] === texts[name]);
  for (const name of Object.keys(texts)) if (!isPacked(name) && !isShipped(name)) download(baseName(name), texts[name]);
}

function warnOfFullStorage() {
  const about = {
    kind: "error",
    title: "This browser cannot keep all your work.",
    text: "Its storage is full or switched off. The work lasts until you close this tab.",
    choices: [["Download the game", downloadGame], ["Download the play", () => session.play && downloadSave()]],
  };
  notice("storage", unkept.size ? about : null);
}

function askAboutClash() {
  const [clash, ...more] = workspace.clashes;
  if (!clash) return notice("clash", null);
  const { name, other, isFromTab } = clash;
  const where = isFromTab ? "in another tab" : isOnDisk(name) ? "on the disk" : "in a newer copy of the game";
  const fate = other === undefined ? "deleted" : "changed";
  const rest = more.length ? ` The same goes for ${counted(more.length, "more file")}.` : "";
  const settle = (textOf) => () => {
    showFile(name);
    workspace.settle(clash, textOf());
    askAboutClash();
  };
  notice("clash", {
    kind: "warning",
    title: `${baseName(name)} was ${fate} ${where}, and you have edited it here.`,
    text: `Both are kept until you choose.${rest}`,
    choices: [
      ["Keep this page's", settle(() => workspace.texts[name])],
      [other === undefined ? "Delete it" : "Take the other", settle(() => other)],
      other !== undefined && ["Download the other", () => download(baseName(name), other)],
    ].filter(Boolean),
  });
}
