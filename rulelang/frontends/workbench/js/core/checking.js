// From an edit to its diagnostics, and from rules that work to the table.

import { Refusal, api, reconnected, settled } from "./api.js";
import { coalesced, debounced, signal } from "./flow.js";
import { session } from "./session.js";
import { workspace } from "./workspace.js";

const TYPING_PAUSE_MILLISECONDS = 50;

/** `texts` is what the diagnostics are about. */
export const checking = { changed: signal(), ok: true, diagnostics: [], texts: {} };

const check = coalesced(async (isOutdated) => {
  const { request } = workspace;
  const reply = await settled(api("POST", "check", request));
  if (isOutdated() || reply.error === "offline" || request.scenario !== workspace.scenario) return;
  const refused = reply instanceof Refusal && !reply.diagnostics.length;
  const diagnostics = refused ? [{ file: "", line: 0, severity: "error", message: reply.message }] : reply.diagnostics;
  Object.assign(checking, { ok: Boolean(reply.ok), diagnostics, texts: request.files });
  checking.changed.send();
  session.follow(reply.ok ? request : null);
});

export function startChecking() {
  let scenario = null;
  workspace.opened.on(() => (scenario = null));
  workspace.changed.on(() => {
    if (scenario === workspace.scenario) return;
    scenario = workspace.scenario;
    Object.assign(checking, { ok: true, diagnostics: [] });
    session.open(scenario);
  });
  workspace.changed.on(debounced(check, TYPING_PAUSE_MILLISECONDS));
  reconnected.on(check);
}
