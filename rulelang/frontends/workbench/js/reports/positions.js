// Opens a position that a report has found.

import { button } from "../core/dom.js";
import { playKey } from "../core/library.js";
import { session } from "../core/session.js";
import { forget } from "../core/storage.js";
import { workspace } from "../core/workspace.js";
import { showPage } from "../navigation.js";

export const positionButton = (report, position, about) =>
  button("Open the position", () => open(report, position), { "aria-label": `Open the position: ${about}` });

/** It has a scenario of its own, so the play in any other is kept. */
async function open(report, { name, text, answers }) {
  report.close();
  forget(playKey(workspace.game.id, name));
  await session.open(playKey(workspace.game.id, name));
  session.leadingSteps = answers.map((answer) => ({ answer }));
  workspace.write(name, text, "position");
  workspace.scenario = name;
  showPage("play");
}
