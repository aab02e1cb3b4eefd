// Whether the forces are even, or the house rules shift that, with each interval as a bar.

import { button, fill, html, menu } from "../core/dom.js";
import { counted } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { ReportWindow } from "./window.js";

const GAMES = [20, 100, 400, 2000];

export function showFairness(bots) {
  const report = new ReportWindow("Is it fair?");
  const asked = { report: workspace.applied.length ? "house rules" : "forces", games: 100, bot: "planner" };
  const questions = [["forces", "The forces"]];
  if (workspace.applied.length) questions.push(["house rules", "The house rules"]);
  const setting = (label, key, options) => menu(label, options, asked[key], (value) => (asked[key] = value));
  const run = () =>
    report.run({ ...asked, scenario: workspace.battle }, ({ fairness }) => fairness && draw(report, fairness));
  fill(
    report.controls,
    setting("Ask about", "report", questions),
    setting("Games", "games", GAMES.map((games) => [games, games])),
    setting("Bot", "bot", bots.map((name) => [name, name])),
    button("Run", run),
  );
  run();
}

function draw(report, { verdicts, games, charts, notes }) {
  fill(
    report.body,
    verdicts.map((verdict) => html("h3", {}, verdict)),
    charts.map(chart),
    html("p", { class: "muted" }, `From ${counted(games, "game")}. ${notes.join(" ")}`),
  );
}

/** The line in the middle is even. */
function chart({ title, even, rows }) {
  const ends = rows.flatMap(({ mean, interval }) => [mean, ...(interval ?? [])]);
  const reach = 1.1 * Math.max(0.1, ...ends.map((end) => Math.abs(end - even)));
  const along = (value) => 50 + (50 * (value - even)) / reach;
  const bar = ({ name, mean, interval, says }) => {
    const [low, high] = (interval ?? [mean, mean]).map(along);
    const span = html("i", { class: "interval", style: { left: `${low}%`, width: `${high - low}%` } });
    const dot = html("i", { class: "mean", style: { left: `${along(mean)}%` } });
    return [html("span", {}, name), html("span", { class: "track" }, span, dot), html("span", {}, says)];
  };
  return html("figure", { class: "intervals" }, html("figcaption", {}, title), rows.map(bar));
}
