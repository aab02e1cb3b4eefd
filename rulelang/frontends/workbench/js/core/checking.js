// From an edit to its diagnostics, and from rules that work to the table.

import { Refusal, api, reconnected, settled } from "./api.js";
import { coalesced, debounced, signal } from "./flow.js";
import { session } from "./session.js";
import { workspace } from "./workspace.js";

const TYPING_PAUSE_MILLISECONDS = 120;

/** `texts` is what the diagnostics are about. */
export const checking = { changed: signal(), ok: true, diagnostics: [], texts: {} };

const check = coalesced(async (isOutdated) => {
  const { request } = workspace;
  const reply = await settled(api("POST", "check", request));
  if (isOutdated() || reply.error === "offline" || request.game !== workspace.game.game) return;
  const refused = reply instanceof Refusal && !reply.diagnostics.length;
  const diagnostics = refused ? [{ file: "", line: 0, severity: "error", message: reply.message }] : reply.diagnostics;
  Object.assign(checking, { ok: Boolean(reply.ok), diagnostics, texts: request.files });
  checking.changed.send();
  session.follow(reply.ok ? request : null);
});

export function startChecking() {
  workspace.opened.on(() => {
    Object.assign(checking, { ok: true, diagnostics: [] });
    session.open(workspace.game.game);
  });
  workspace.changed.on(debounced(check, TYPING_PAUSE_MILLISECONDS));
  reconnected.on(check);
}
