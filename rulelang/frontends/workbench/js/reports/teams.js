// Puts a club's roster on a side of the battle, and shows its datacards and match-ups.

import { Refusal, api, settled } from "../core/api.js";
import { pickFiles, readArchive } from "../core/disk.js";
import { button, fill, html, menu } from "../core/dom.js";
import { playingSides, session } from "../core/session.js";
import { baseName, capitalised, counted, stem } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { unusedFile } from "../editor/adding.js";
import { ReportWindow } from "./window.js";

export function showTeams() {
  const report = new ReportWindow("A club's teams");
  const sides = session.view ? playingSides(session.view).map(({ id }) => [id, id]) : [];
  const chosen = { side: sides[0]?.[0], force: null };
  const take = async ([file]) => {
    chosen.force = (file && (await bringIn(report, file, chosen.side))) ?? chosen.force;
    draw();
  };
  const run = (name) => () =>
    report.run({ report: name, scenario: workspace.battle, side: chosen.side, force: chosen.force ?? undefined });
  const pickRoster = async () => take(await pickFiles({ accept: ".ros,.rosz,.csv", multiple: false }));
  const draw = () =>
    fill(
      report.controls,
      menu("Side", sides, chosen.side, (side) => (chosen.side = side)),
      button("Put a roster on it…", pickRoster),
      button("Datacards", run("datacards"), { disabled: !chosen.force }),
      button("Match-ups", run("matchups")),
    );
  draw();
  fill(report.body, html("p", { class: "muted" }, "Pick a BattleScribe roster or a CSV file, or drop one here."));
  report.onDrop(take);
}

/** Resolves to the name of the force that was made. Nothing is written unless it can take the side. */
async function bringIn(report, file, side) {
  const base64 = await readArchive(file);
  const rules = { ...workspace.request, scenario: workspace.battle };
  report.showPage(null);
  fill(report.body);
  const imported = base64 && (await settled(api("POST", "import", { ...rules, name: file.name, base64 })));
  if (!imported || imported instanceof Refusal) return imported && report.refuse(imported);
  const force = unusedFile("forces", stem(file.name), "yaml");
  const files = { ...rules.files, [force]: imported.text };
  const battle = await settled(api("POST", "enlist", { ...rules, files, side, force }));
  if (battle instanceof Refusal) return report.refuse(battle);
  for (const [name, text] of Object.entries({ [force]: imported.text, ...battle.files })) {
    workspace.write(name, text, name === battle.main ? "scenario" : "force");
  }
  workspace.scenario = battle.main;
  const heading = `${side} now has ${counted(imported.models, "model")} from ${baseName(file.name)}.`;
  fill(report.body, html("h3", {}, heading), doubts(imported, battle));
  return force;
}

function doubts({ diagnostics, lacking, unplaced }, { notes }) {
  const lines = [
    ...diagnostics.map(({ message }) => capitalised(message)),
    ...lacking.map(({ name, text }) => `${name} does nothing, as the game lacks it. ${text ?? ""}`),
    ...unplaced.map(({ what, name }) => `The game has no use for the ${what} ${name}.`),
    ...notes,
  ];
  return html("ul", { class: "findings" }, lines.map((line) => html("li", {}, line)));
}
