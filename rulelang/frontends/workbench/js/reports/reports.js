// The list of reports, and the two that are only a page.

import { Refusal, api, settled } from "../core/api.js";
import { button, byId, fill, html, menu } from "../core/dom.js";
import { workspace } from "../core/workspace.js";
import { showExamples } from "./examples.js";
import { showFairness } from "./fairness.js";
import { positionButton } from "./positions.js";
import { showTeams } from "./teams.js";
import { ReportWindow } from "./window.js";

export function mountReports(bots) {
  const reports = [
    ["Examples", "Which pass. Keep the play so far as a new one.", showExamples],
    ["What changes", "What the ticked house rules do, with a position for each difference.", showChanges],
    ["Is it fair?", "Bots play from both seats.", () => showFairness(bots)],
    ["A club's teams", "Bring in a roster, and see its datacards and match-ups.", showTeams],
    ["The card", "The rules on a page or two, to print.", showCard],
  ];
  const row = ([name, about, show]) => [button(name, show), html("span", { class: "muted" }, about)];
  fill(byId("reports"), reports.map(row));
}

function showChanges() {
  const report = new ReportWindow("What changes");
  if (!workspace.applied.length) return report.body.append("Tick a house rule first, or make one with + New.");
  const row = ({ title, position }) =>
    html("li", {}, html("span", { class: "grow" }, title), positionButton(report, position, title));
  const list = (flips) => fill(report.body, html("ol", { class: "findings" }, flips.map(row)));
  report.run({ report: "changes" }, ({ flips }) => flips && list(flips));
}

function showCard() {
  const report = new ReportWindow("The card");
  const show = async (full) => {
    report.say("Working…");
    const reply = await settled(api("POST", "card", { ...workspace.request, full }));
    report.say("");
    return reply instanceof Refusal ? report.refuse(reply) : report.showPage(reply.text);
  };
  fill(report.controls, menu("Show", [[false, "What players need"], [true, "Every line"]], false, show));
  show(false);
}
