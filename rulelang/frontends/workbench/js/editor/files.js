// The tabs of the files, and what can be done with the open one.

import { checking } from "../core/checking.js";
import { confirmed } from "../core/dialog.js";
import { button, byId, classes, html, refresh } from "../core/dom.js";
import { deleteFromDisk, isOnDisk, isServed, unsaved } from "../core/folder.js";
import { session } from "../core/session.js";
import { baseName, stem } from "../core/words.js";
import { isRules, workspace } from "../core/workspace.js";
import { newHouseRule } from "./adding.js";
import { openFile, showFile } from "./editors.js";
import { openFinder } from "./finding.js";
import { lookUpAtCaret } from "./hovering.js";
import { downloadFile } from "./keeping.js";

export function mountFiles() {
  openFile.changed.on(draw);
  session.changed.on(draw);
}

function draw() {
  if (!workspace.has(openFile.name)) return;
  const adder = button("+ New", newHouseRule, { class: "quiet", "aria-label": "New house rule" });
  refresh(
    byId("files"),
    group("Game", workspace.game.rules.map(tab)),
    group("House rules", [workspace.houseRules.map(switchedTab), adder]),
    group("Scenario", scenarioFiles().map(tab)),
  );
  drawBar(openFile.name);
}

/** The scenario, the forces that it names, and other files that were added. */
function scenarioFiles() {
  const text = workspace.texts[workspace.scenario] ?? "";
  const isLoose = (name) => workspace.isAdded(name) && !workspace.scenarios.includes(name);
  const isShown = (name) => name === workspace.scenario || name === openFile.name;
  const isUsed = (name) => isShown(name) || text.includes(baseName(name)) || isLoose(name);
  return Object.keys(workspace.texts).filter((name) => !isRules(name) && isUsed(name));
}

const group = (label, tabs) => [html("h2", {}, label), html("div", { role: "group", "aria-label": label }, tabs)];

function tab(name) {
  const found = checking.diagnostics.filter(({ file }) => file === name).map(({ severity }) => `has-${severity}`);
  return button(stem(name), () => showFile(name), {
    class: classes("file", workspace.edited.includes(name) && "edited", ...new Set(found)),
    title: name,
    "aria-pressed": name === openFile.name,
    "data-key": name,
  });
}

function switchedTab(name) {
  const checkbox = html("input", {
    type: "checkbox",
    checked: workspace.applied.includes(name),
    onchange: (event) => workspace.apply(name, event.target.checked),
    "aria-label": `Apply ${stem(name)}`,
    "data-key": `apply ${name}`,
  });
  return html("span", { class: "switched" }, checkbox, tab(name));
}

function whereKept(name) {
  if (isOnDisk(name)) return unsaved().includes(name) ? " · not saved yet" : " · saved";
  return isServed() && " · edits stay in this browser";
}

function drawBar(name) {
  const isOff = workspace.houseRules.includes(name) && !workspace.applied.includes(name);
  const verb = workspace.isAdded(name) ? "Delete" : "Reset";
  const about = [baseName(name), isOff && " is not applied, so not checked", whereKept(name)];
  const forTouch = (label, called, deed) => button(label, deed, { class: "quiet for-touch", "aria-label": called });
  refresh(
    byId("file-bar"),
    html("span", { class: "grow muted", title: name }, about),
    forTouch("↶", "Undo typing", () => openFile.editor.step(-1)),
    forTouch("↷", "Redo typing", () => openFile.editor.step(1)),
    forTouch("?", "Look up the word at the caret", lookUpAtCaret),
    button("Find", openFinder, { class: "quiet" }),
    button("Download", () => downloadFile(name), { class: "quiet" }),
    button(verb, () => reset(name, verb), { class: "quiet", disabled: !workspace.edited.includes(name) }),
  );
}

async function reset(name, verb) {
  const warning = html("p", {}, "What you wrote in it will be lost, unless you have downloaded it.");
  if (!(await confirmed(`${verb} ${baseName(name)}?`, warning, verb))) return;
  if (workspace.isAdded(name) && isOnDisk(name)) deleteFromDisk(name);
  else workspace.write(name, workspace.original[name]);
}
