// From an edit to its diagnostics, and from rules that work to the table.

import { Refusal, api, reconnected, settled } from "./api.js";
import { coalesced, debounced, signal } from "./flow.js";
import { playKey } from "./library.js";
import { session } from "./session.js";
import { workspace } from "./workspace.js";

const TYPING_PAUSE_MILLISECONDS = 50;
/** Long enough for the tab that made an edit to bring the play up to it. */
const OTHER_TAB_MILLISECONDS = 1000;

/** `texts` is what the diagnostics are about. */
export const checking = { changed: signal(), ok: true, diagnostics: [], texts: {} };

const keyOfPlay = () => playKey(workspace.game.id, workspace.scenario);

const check = coalesced(async (isOutdated) => {
  const [{ request }, key] = [workspace, keyOfPlay()];
  const reply = await settled(api("POST", "check", request));
  if (isOutdated() || reply.error === "offline" || key !== keyOfPlay()) return;
  const refused = reply instanceof Refusal && !reply.diagnostics.length;
  const diagnostics = refused ? [{ file: "", line: 0, severity: "error", message: reply.message }] : reply.diagnostics;
  Object.assign(checking, { ok: Boolean(reply.ok), diagnostics, texts: request.files });
  checking.changed.send();
  session.follow(reply.ok && request.scenario ? request : null);
});

export function startChecking() {
  const [soon, later] = [TYPING_PAUSE_MILLISECONDS, OTHER_TAB_MILLISECONDS].map((pause) => debounced(check, pause));
  let key = null;
  workspace.opened.on(() => (key = null));
  workspace.changed.on((isFromElsewhere) => {
    (isFromElsewhere ? later : soon)();
    if (key === keyOfPlay()) return;
    key = keyOfPlay();
    Object.assign(checking, { ok: true, diagnostics: [] });
    session.open(key);
  });
  session.changed.on(() => session.takeOtherRules() && document.hasFocus() && later());
  reconnected.on(check);
}
