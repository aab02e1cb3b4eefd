// One editor for each file that has been opened, so that each keeps its own undo and place.

import { checking } from "../core/checking.js";
import { lineNow } from "../core/comparing.js";
import { byId } from "../core/dom.js";
import { signal } from "../core/flow.js";
import { session } from "../core/session.js";
import { note, recall } from "../core/storage.js";
import { workspace } from "../core/workspace.js";
import { showPage } from "../navigation.js";
import { Editor } from "./editor.js";

const editors = new Map();

/** `keyDown` is sent before the editor acts on a key, so a listener can take the key for itself. */
export const openFile = { name: null, editor: null, changed: signal(), keyDown: signal() };

export function showFile(name) {
  const key = `${workspace.game.id}\n${name}`;
  if (!editors.has(key)) {
    editors.set(key, new Editor(name, { onkeydown: openFile.keyDown.send }));
    byId("editors").append(editors.get(key).element);
  }
  for (const [other, editor] of editors) editor.element.hidden = other !== key;
  editors.get(key).update();
  if (openFile.name !== name) note("open file", name);
  Object.assign(openFile, { name, editor: editors.get(key) });
  openFile.changed.send();
}

/** Takes anything that cites a file and a line. `texts` are the files as they were then. */
export function goTo({ file, line, column }, texts = {}) {
  if (!workspace.has(file)) return;
  showPage("rules");
  showFile(file);
  openFile.editor.goTo(texts[file] ? lineNow(line, texts[file], workspace.texts[file]) : line, column);
}

/** For a reason or an event. The table may be under earlier rules than the text. */
export const goToClause = (cited) => goTo(cited, session.play?.save.files);

let scenarioShown = null;

function showSomeFile() {
  const { game, scenario, scenarios } = workspace;
  const wanted = [openFile.name, recall("open file"), ...game.rules, ...Object.keys(workspace.texts)];
  const name = wanted.find((each) => workspace.has(each));
  showFile(scenario !== scenarioShown && scenarios.includes(name) ? scenario : name);
  scenarioShown = scenario;
}

export function mountEditors() {
  workspace.changed.on(showSomeFile);
  checking.changed.on(showSomeFile);
}
