// The mode in which models can be put anywhere and state can be set, outside the rules.

import { confirmed } from "../core/dialog.js";
import { button, html } from "../core/dom.js";
import { session } from "../core/session.js";
import { pointer } from "./pointer.js";

export const refereeButton = () =>
  button("Referee", () => pointer.change({ isReferee: !pointer.isReferee, immovable: null }), {
    class: "quiet mode",
    title: "Put models anywhere and set their state, outside the rules",
    "aria-pressed": pointer.isReferee,
  });

/** The rules do not say which numbers make sense, so one that is unlike the last is asked about. */
export async function setState(input, edit, old, isDistance) {
  const value = Number(edit.value);
  const isNewlyNegative = value < 0 && old >= 0;
  const isNewlyAFraction = value % 1 && Number.isInteger(old) && !isDistance;
  const oddity = isNewlyNegative ? "is below zero" : isNewlyAFraction && "is not a whole number";
  const doubt = typeof old === "number" && oddity;
  const warning = html("p", {}, `That ${doubt}, which the rules may not expect.`);
  const isMeant = !doubt || (await confirmed(`Set ${edit.name} to ${edit.value}?`, warning, "Set it"));
  if (isMeant) await session.edit(edit);
  else input.value = input.defaultValue;
}
