// A bar chart of one or two distributions.

import { html } from "../core/dom.js";
import { rounded } from "../core/words.js";

const MOST_COLUMNS = 40;
const MOST_LABELLED_BARS = 28;

/** What is unlikely never reads as 0, nor what is likely as 100. */
function percent(chance) {
  const places = [0, 1, 2].find((each) => Math.min(chance, 1 - chance) >= 0.01 / 10 ** each);
  if (places !== undefined || chance === 0 || chance === 1) return rounded(100 * chance, places ?? 0);
  return chance < 0.5 ? "<0.01" : ">99.99";
}

/** Each of `series` has a name and the server's Odds. */
export function chart(series) {
  const values = axis(series.flatMap(({ odds }) => odds.distribution.map(({ value }) => value)));
  const tallest = Math.max(...series.flatMap(({ odds }) => odds.distribution.map(({ chance }) => chance)));
  const isLabelled = values.length * series.length <= MOST_LABELLED_BARS;
  const bar = (value, { name, odds }) => {
    const { chance = 0, fraction = "0" } = odds.distribution.find((outcome) => outcome.value === value) ?? {};
    const title = `${name}, ${odds.measure} ${rounded(value)}: ${rounded(100 * chance)}% (${fraction})`;
    const style = { height: `${(100 * chance) / tallest}%` };
    const attributes = { class: `column-bar ${kindOf(name)}`, role: "img", title, style };
    return html("div", attributes, isLabelled && chance > 0 && html("span", {}, percent(chance)));
  };
  const bars = (value) => html("div", { class: "bars" }, series.map((one) => bar(value, one)));
  const column = (value) => html("div", { class: "column" }, bars(value), rounded(value));
  return [legend(series), html("div", { class: "chart" }, values.map(column))];
}

const kindOf = (name) => (name === "Before" ? "before" : "after");

/** Whole numbers keep their gaps, so that the axis is to scale. */
function axis(values) {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const length = sorted.at(-1) - sorted[0] + 1;
  if (!sorted.every(Number.isInteger) || length > MOST_COLUMNS) return sorted;
  return Array.from({ length }, (_, index) => sorted[0] + index);
}

function legend(series) {
  const [first, last] = [series[0].odds, series.at(-1).odds];
  const change = last.mean - first.mean;
  const isYesOrNo = series.every(({ odds }) => odds.distribution.every(({ value }) => value === 0 || value === 1));
  const gap = Math.abs(last.mean.toFixed(2) - first.mean.toFixed(2)).toFixed(2);
  const size = isYesOrNo ? `${percent(Math.abs(change))} points` : gap;
  const difference = change ? `${change > 0 ? "+" : "−"}${size}` : "no change";
  const worded = (mean) => (isYesOrNo ? `${percent(mean)}%` : mean.toFixed(2));
  const figure = (odds) => html("b", { title: odds.mean_fraction }, worded(odds.mean));
  const possible = (end) => (isYesOrNo ? Math.min(1, Math.max(0, end)) : end);
  const interval = (odds) => odds.interval && ` (${odds.interval.map(possible).map(worded).join(" to ")})`;
  const label = (name, odds) => `${name}: ${isYesOrNo ? odds.measure : "mean"} `;
  const key = ({ name, odds }) =>
    html("span", { class: `key ${kindOf(name)}` }, label(name, odds), figure(odds), interval(odds));
  const trials = [first.samples, last.samples].filter(Boolean);
  const solved = first.exact && last.exact ? "exact" : "all but exact";
  const method = trials.length ? `estimated from ${Math.min(...trials)} trials` : solved;
  return html(
    "div",
    { class: "legend" },
    series.map(key),
    series.length > 1 && html("span", { class: "tag house" }, difference),
    html("span", { class: "muted method" }, `% chance of each ${last.measure}, ${method}`),
  );
}
