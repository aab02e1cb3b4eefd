// Which page a narrow screen shows, and which analysis.

import { button, byId, fill } from "./core/dom.js";
import { signal } from "./core/flow.js";

const PAGES = { play: "Play", rules: "Rules", analysis: "Analysis" };
const ANALYSES = { odds: "Odds", graph: "Action graph", forces: "Forces", reports: "Reports" };

export const navigated = signal();

export const isOnScreen = (id) => byId(id).offsetParent !== null;

export function showPage(page) {
  document.body.dataset.page = page;
  const link = ([id, label]) => button(label, () => showPage(id), { "aria-current": id === page ? "page" : null });
  fill(byId("pages"), Object.entries(PAGES).map(link));
  navigated.send();
}

function showAnalysis(shown) {
  const tab = ([id, label]) => button(label, () => showAnalysis(id), { role: "tab", "aria-selected": id === shown });
  fill(byId("analysis-tabs"), Object.entries(ANALYSES).map(tab));
  for (const id of Object.keys(ANALYSES)) byId(id).hidden = id !== shown;
  navigated.send();
}

export function mountNavigation() {
  showPage("play");
  showAnalysis("odds");
  addEventListener("resize", () => navigated.send());
}
