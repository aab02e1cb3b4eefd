// Runs the examples, and keeps the play so far as a new one.

import { Refusal, api, settled } from "../core/api.js";
import { askName } from "../core/dialog.js";
import { button, fill, html } from "../core/dom.js";
import { under } from "../core/replay.js";
import { session } from "../core/session.js";
import { baseName, capitalised, counted } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { positionButton } from "./positions.js";
import { ReportWindow } from "./window.js";

const ORDER = ["failed", "known to fail", "passed"];

export function showExamples() {
  const report = new ReportWindow("Examples");
  const isPlayed = session.rules && session.play?.save.history.some(({ asked }) => asked);
  fill(report.controls, button("Keep the play so far as an example…", () => keep(report), { disabled: !isPlayed }));
  run(report);
}

async function run(report) {
  const found = [];
  await report.run({ report: "examples" }, ({ examples }) => {
    found.push(...examples);
    const groups = ORDER.map((status) => [status, found.filter((example) => example.status === status)]);
    const group = ([status, some]) => [
      html("h3", {}, `${some.length} ${status}`),
      html("ul", { class: "findings" }, some.map((example) => row(report, example))),
    ];
    fill(report.body, groups.filter(([, some]) => some.length).map(group));
  });
  if (!report.body.firstChild) report.body.append("There are no examples yet. Play a little, and keep that as one.");
}

const row = (report, { name, file, line, status, faults, position }) =>
  html(
    "li",
    { class: status === "passed" ? "passed" : "failed" },
    html("span", { class: "grow" }, name, " ", html("small", { class: "muted" }, `${baseName(file)}:${line}`)),
    position && positionButton(report, position, name),
    faults.map((fault) => html("p", {}, capitalised(fault))),
  );

async function keep(report) {
  const answers = session.play.save.history.filter(({ asked }) => asked).length;
  const name = await askName("Keep as an example", `After ${counted(answers, "answer")}`);
  if (!name) return;
  const reply = await settled(api("POST", "keep", { ...under(session.rules, session.play.save), name }));
  if (reply instanceof Refusal) return report.refuse(reply);
  workspace.write(reply.main, reply.files[reply.main], "examples");
  await run(report);
}
