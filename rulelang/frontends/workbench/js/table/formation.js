// The draft of where a unit's models go. Nothing is played until it is confirmed.

import { settled } from "../core/api.js";
import { queue } from "../core/flow.js";
import { session } from "../core/session.js";
import { measure, snapped } from "./measuring.js";
import { askedUnit, pointer, wishesWith } from "./pointer.js";

const queued = queue();

/** A draft outlasts an edit to the rules or a referee's edit, but not an answer, an undo or a change of scenario. */
function occasion() {
  const [models, save] = [askedUnit(), session.play?.save];
  return models && JSON.stringify([save.scenario, save.history.length, session.view.prompt.expects, models]);
}

export function dropStaleDraft() {
  if (pointer.draft?.occasion !== occasion()) pointer.draft = null;
}

/** Some changes wait for the server. Without a queue, a quick click would confirm the draft from before them. */
function inTurn(job) {
  const asked = occasion();
  const isStillAsked = () => asked === occasion();
  return queued(() => isStillAsked() && job(isStillAsked));
}

/** `wishes` has, by model, its waypoints or just the point where it ends. With null there is no draft. */
function show(wishes) {
  pointer.change({ draft: wishes && { wishes, occasion: occasion() }, held: null, verdict: null, snap: null });
  if (session.refusal) session.showRefusal(null);
  measure();
}

export const setDraft = (wishes) => inTurn(() => show(wishes));

export const moveInDraft = (held) =>
  inTurn(async (isStillAsked) => {
    const wishes = wishesWith(await snapped(held));
    if (isStillAsked()) show(wishes);
  });

/** From a point for the unit's middle, or any typed answer. One that is refused leaves the draft as it was. */
export const draftFrom = (answer) =>
  inTurn(async (isStillAsked) => {
    const reply = await settled(session.request("POST", "/path", { path: answer }));
    if (!isStillAsked()) return;
    if (reply.error) session.showRefusal(reply);
    else show(reply.paths);
  });

export const confirmDraft = () => inTurn(() => pointer.draft && session.answer(pointer.draft.wishes));
