// The tabs of the files, and what can be done with the open one.

import { checking } from "../core/checking.js";
import { confirmed } from "../core/dialog.js";
import { download } from "../core/disk.js";
import { button, byId, classes, html, refresh } from "../core/dom.js";
import { session } from "../core/session.js";
import { baseName, stem } from "../core/words.js";
import { isRules, workspace } from "../core/workspace.js";
import { newHouseRule } from "./adding.js";
import { openFile, showFile } from "./editors.js";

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

/** The scenario, and the forces that it names. */
function scenarioFiles() {
  const text = workspace.texts[workspace.scenario] ?? "";
  const isUsed = (name) => name === workspace.scenario || name === openFile.name || text.includes(baseName(name));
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

function drawBar(name) {
  const isOff = workspace.houseRules.includes(name) && !workspace.applied.includes(name);
  const verb = workspace.isAdded(name) ? "Delete" : "Reset";
  const save = (file) => download(baseName(file), workspace.texts[file]);
  const saveAll = () => workspace.edited.forEach(save);
  refresh(
    byId("file-bar"),
    html("span", { class: "grow muted", title: name }, baseName(name), isOff && " is not applied, so not checked"),
    workspace.edited.length > 1 && button("Download all edits", saveAll, { class: "quiet" }),
    button("Download", () => save(name), { class: "quiet" }),
    button(verb, () => reset(name, verb), { class: "quiet", disabled: !workspace.edited.includes(name) }),
  );
}

async function reset(name, verb) {
  const warning = html("p", {}, "What you wrote in it will be lost, unless you have downloaded it.");
  if (await confirmed(`${verb} ${baseName(name)}?`, warning, verb)) workspace.reset(name);
}
