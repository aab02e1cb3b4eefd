// The folder that the server was given. An edit is a draft in the browser until it is on the disk.

import { Refusal, api, reconnected, settled } from "./api.js";
import { digest } from "./comparing.js";
import { draftKey } from "./draft.js";
import { coalesced, debounced } from "./flow.js";
import { completed } from "./library.js";
import { notice, tellOfUnopened } from "./notices.js";
import { note, recall, stored } from "./storage.js";
import { capitalised } from "./words.js";
import { workspace } from "./workspace.js";

const PAUSE_MILLISECONDS = 400;
/** A tab saves its own edits. Another does so only if that one seems to have been closed. */
const OTHER_TAB_MILLISECONDS = 5000;
const LOOK_MILLISECONDS = 1500;
const KEY = /^#key=(\w+)$/;
const NOT_SAVED = "Your edits are not on the disk yet.";

const keyInAddress = location.hash.match(KEY)?.[1];
const key = keyInAddress ?? recall("folder key");
let [game, stamp, unread] = [null, "", ""];
/** By name, what this tab has written since it last read the folder. Undefined stands for no file. */
const sent = new Map();
const doomed = new Set();
let wantsToSave = true;

const read = () => settled(api("GET", `folder?stamp=${stamp}`, undefined, key));

const isInFolder = (name) => name.startsWith(`${game.folder}/`) && /\.(rules|ya?ml)$/i.test(name);

export const isServed = () => workspace.game === game;

export const isOnDisk = (name) => isServed() && isInFolder(name);

/** The names of the folder's files whose text is not yet the disk's. */
export function unsaved() {
  const texts = game ? Object.entries(workspace.draftOf(game.id).texts) : [];
  return texts.flatMap(([name, text]) => (isInFolder(name) && text !== game.files[name] ? [name] : []));
}

/** Starts the workspace with the shipped games, and the folder's if this page may have it. */
export async function startWithFolder(shipped) {
  addEventListener("hashchange", () => KEY.test(location.hash) && location.reload());
  if (keyInAddress && note("folder key", key)) history.replaceState(null, "", location.pathname);
  const [games, reply] = [shipped.map((each) => ({ ...completed(each), isShipped: true })), await read()];
  if (reply instanceof Refusal) {
    const isForThisUser = keyInAddress || !["not_found", "forbidden"].includes(reply.error);
    if (isForThisUser) trouble("The server's folder is not open.", reply, [["Dismiss", () => notice("folder", null)]]);
    return workspace.start(games);
  }
  game = { ...reply.game, id: `disk ${reply.path}`, label: `${reply.game.title} (on disk)` };
  game.original = { ...game.files };
  workspace.start([game, ...games], keyInAddress && game.id);
  noteReading(reply);
  const [soon, later] = [PAUSE_MILLISECONDS, OTHER_TAB_MILLISECONDS].map((pause) => debounced(save, pause));
  workspace.changed.on((isFromElsewhere) => (isFromElsewhere ? later : soon)());
  reconnected.on(save);
  setInterval(() => document.hidden || sync(), LOOK_MILLISECONDS);
  addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
  save();
}

/** Another tab drops its draft once that is saved, so the disk is read before the drafts are. */
export const catchUp = () => (isServed() ? sync() : workspace.catchUp());

export function deleteFromDisk(name) {
  doomed.add(name);
  workspace.write(name, undefined);
}

function save() {
  wantsToSave = true;
  return sync();
}

const sync = coalesced(async () => {
  const unwritten = wantsToSave ? await writeAll() : null;
  const [before, reply] = [storedDraft(), await read()];
  if (reply.error === "offline") return;
  if (reply instanceof Refusal) return trouble(unsaved().length ? NOT_SAVED : "The folder cannot be read.", reply);
  if (unwritten) trouble(NOT_SAVED, unwritten);
  else notice("folder", null);
  if (!sent.size && storedDraft() !== before) return; // another tab is typing, so this reading is already old
  if (reply.game) take(reply);
  if (isServed()) workspace.catchUp();
});

const storedDraft = () => JSON.stringify(stored(draftKey(game.id)));

function trouble(title, { message }, choices) {
  notice("folder", { kind: "error", title, text: `${capitalised(message)}.`, choices });
}

/** Gives a Refusal if some file could not be written. It is then tried again at each look. */
async function writeAll() {
  const draft = workspace.draftOf(game.id);
  const isSettled = (name) => !Object.hasOwn(draft.rivals, name) && draft.follows(name, game.files[name]);
  let refusal = null;
  wantsToSave = !unsaved().every(isSettled);
  for (const name of new Set([...unsaved(), ...doomed])) {
    // An edit may have been undone while the file before it was being written.
    if (!doomed.has(name) && !(unsaved().includes(name) && isSettled(name))) continue;
    const reply = await write(name, doomed.has(name) ? undefined : draft.texts[name], draft);
    wantsToSave ||= Boolean(reply);
    if (reply && reply.error !== "stale") refusal = reply;
    else doomed.delete(name);
  }
  return refusal;
}

/** Without a text, it deletes the file. Resolves to a Refusal, or to nothing. */
async function write(name, text, draft) {
  const was = sent.has(name) ? sent.get(name) : game.files[name];
  const change = { name: name.slice(game.folder.length + 1), text: text ?? null, was: was ?? null };
  [draft.bases[name], draft.written[name]] = [digest(game.files[name]), digest(text)];
  draft.keep();
  const refusal = await settled(api("PUT", "folder", change, key));
  if (!refusal) sent.set(name, text?.toWellFormed());
  if (!refusal || refusal.error === "stale") stamp = "";
  return refusal;
}

function take(reply) {
  const [fresh, draft] = [reply.game, workspace.draftOf(game.id)];
  const isEditedElsewhere = draft.merge();
  const before = JSON.stringify(draft);
  const names = Object.keys({ ...game.files, ...fresh.files });
  const changed = names.filter((name) => game.files[name] !== fresh.files[name]);
  for (const name of new Set([...changed, ...sent.keys()])) reconcile(name, fresh.files[name], draft);
  sent.clear();
  // A slip in a heading or in "rules:" must not take a file off the page while it is being typed in.
  const lists = ["house_rules", "scenarios"].map((list) => [list, [...new Set([...game[list], ...fresh[list]])]]);
  const isMisread = fresh.game !== game.game && Object.hasOwn(fresh.files, game.rules[0]);
  Object.assign(game, fresh, Object.fromEntries(lists), isMisread && { game: game.game, rules: game.rules });
  noteReading(reply);
  // A tab that only looks on stores nothing, as that could cross what another is typing.
  if (JSON.stringify(draft) !== before) draft.keep();
  if (isServed() && (changed.length || isEditedElsewhere)) workspace.changed.send(true);
}

/** Whatever the editor shows stays, as a draft, unless the page has never changed that file. */
function reconcile(name, onDisk, draft) {
  const [old, shown] = [game.files[name], draft.texts[name] ?? game.files[name]];
  const hold = (base) => ([draft.texts[name], draft.bases[name]] = [shown, digest(base)]);
  if (sent.has(name)) {
    if (sent.get(name) === undefined || shown === onDisk) draft.drop(name);
    else if (shown !== undefined) hold(sent.get(name));
  } else if (!draft.follows(name, onDisk)) {
    if (old !== undefined && !Object.hasOwn(draft.texts, name) && draft.written[name] === digest(old)) hold(old);
    if (onDisk === undefined) delete game.original[name];
    else game.original[name] = onDisk;
  }
}

function noteReading(reply) {
  stamp = reply.stamp;
  if (unread !== JSON.stringify(reply.left)) tellOfUnopened(reply.left);
  unread = JSON.stringify(reply.left);
}
