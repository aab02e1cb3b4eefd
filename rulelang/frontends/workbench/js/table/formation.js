// The draft of where a unit's models go. Nothing is played until it is confirmed.

import { settled } from "../core/api.js";
import { session } from "../core/session.js";
import { measure } from "./measuring.js";
import { askedUnit, pointer, wishesWith } from "./pointer.js";

/** A draft outlasts an edit to the rules or a referee's, but not an answer, an undo or a change of scenario. */
function occasion() {
  const { view, play } = session;
  return askedUnit() && JSON.stringify([play.save.scenario, play.save.history.length, view.prompt.text, askedUnit()]);
}

export function dropStaleDraft() {
  if (pointer.draft?.occasion !== occasion()) pointer.draft = null;
}

/** `wishes` has, by model, its waypoints or just the point where it ends. With null there is no draft. */
export function setDraft(wishes) {
  pointer.change({ draft: wishes && { wishes, occasion: occasion() }, held: null, verdict: null, snap: null });
  if (session.refusal) session.showRefusal(null);
  measure();
}

export const moveInDraft = (held) => setDraft(wishesWith(held));

/** From a point for the unit's middle, or any typed answer. One that is refused leaves the draft as it was. */
export async function draftFrom(answer) {
  const asked = occasion();
  const reply = await settled(session.request("POST", "/path", { path: answer }));
  if (asked !== occasion()) return;
  if (reply.error) session.showRefusal(reply);
  else setDraft(reply.paths);
}

export const confirmDraft = () => session.answer(pointer.draft.wishes);
