// One editor for each file that has been opened, so that each keeps its own undo and place.

import { checking } from "../core/checking.js";
import { byId } from "../core/dom.js";
import { signal } from "../core/flow.js";
import { recall, remember } from "../core/storage.js";
import { workspace } from "../core/workspace.js";
import { showPage } from "../navigation.js";
import { Editor } from "./editor.js";

const editors = new Map();

export const openFile = { name: null, changed: signal() };

export function showFile(name) {
  if (!editors.has(name)) {
    editors.set(name, new Editor(name));
    byId("editors").append(editors.get(name).element);
  }
  for (const [other, editor] of editors) editor.element.hidden = other !== name;
  editors.get(name).update();
  if (openFile.name !== name) remember("open file", name);
  openFile.name = name;
  openFile.changed.send();
}

/** Takes anything that cites a file and a line: a reason, an event or a diagnostic. */
export function goTo({ file, line, column }) {
  if (!workspace.has(file)) return;
  showPage("rules");
  showFile(file);
  editors.get(file).goTo(line, column);
}

function showSomeFile() {
  const { game, scenario, scenarios } = workspace;
  const wanted = [openFile.name, recall("open file"), game.rules[0]].find((name) => workspace.has(name));
  showFile(scenarios.includes(wanted) ? scenario : wanted);
}

export function mountEditors() {
  workspace.changed.on(showSomeFile);
  checking.changed.on(showSomeFile);
}
