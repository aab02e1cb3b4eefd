// The action graph as a table of what may follow what, under the phases that offer the actions.

import { api, settled } from "../core/api.js";
import { button, byId, classes, fill, html } from "../core/dom.js";
import { coalesced } from "../core/flow.js";
import { session } from "../core/session.js";
import { goTo } from "../editor/editors.js";
import { isOnScreen, navigated } from "../navigation.js";

/** The rules that are drawn, the server's graph of them, and the name of the action that is unfolded. */
let [drawn, graph, picked] = [null, null, null];

export function mountGraph() {
  session.changed.on(update);
  navigated.on(update);
}

const update = coalesced(async () => {
  const { rules } = session;
  if (!isOnScreen("graph") || rules === drawn) return;
  if (!byId("graph").firstChild) fill(byId("graph"), html("p", { class: "empty" }, "Drawing…"));
  const reply = rules && (await settled(api("POST", "graph", rules)));
  if (reply?.error === "offline") return;
  [drawn, graph] = [rules, reply];
  if (graph?.actions) draw();
  else fill(byId("graph"), html("p", { class: "empty" }, graph?.message ?? "The graph appears once the rules work."));
});

const nameOf = (id) => [...graph.phases, ...graph.actions].find((node) => node.id === id).name;

const either = (names) => (names.length > 1 ? `${names.slice(0, -1).join(", ")} or ${names.at(-1)}` : names[0]);

function draw() {
  const heads = ["Action", "Only after", "Not after"].map((text) => html("th", { scope: "col" }, text));
  const table = html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, graph.actions.map(rows)));
  fill(byId("graph"), html("p", { class: "phases" }, phasesIn(null)), table);
}

/** In the order that they are played, each with its own in brackets. */
function phasesIn(parent) {
  return graph.phases.filter((phase) => phase.parent === parent).map(({ id, name, house_rule }, index) => {
    const has = (kind) => graph.edges.some((edge) => edge.from === id && edge.kind === kind);
    const [within, loop] = [phasesIn(id), graph.edges.find((edge) => edge.from === id && edge.kind === "next round")];
    const title = has("offers") ? "Models take actions here" : null;
    return [
      index > 0 && " → ",
      html("span", { class: classes("phase", has("offers") && "offers", house_rule && "house"), title }, name),
      within.length > 0 && (parent === null ? [": ", within] : [" (", within, ")"]),
      loop && html("span", { class: "muted" }, ` ↺ each round${loop.to === id ? "" : ` from ${nameOf(loop.to)}`}`),
    ];
  });
}

/** Each with `from` as the earlier action. Two actions that exclude each other have a clause each. */
function orderings(kind) {
  const mutual = kind === "forbids" ? graph.edges.filter((edge) => edge.kind === "excludes") : [];
  const mirrored = mutual.map((edge) => ({ ...edge, from: edge.to, to: edge.from, lines: edge.lines.toReversed() }));
  return [...graph.edges.filter((edge) => edge.kind === kind), ...mutual, ...mirrored];
}

/** One button for each clause, as "only after Stay or Walk" is met by either. */
function clauses(action, kind, sentence) {
  const edges = orderings(kind).filter(({ to }) => to === action.id);
  return [...Map.groupBy(edges, ({ lines }) => JSON.stringify(lines[0])).values()].map((alike) => {
    const names = either(alike.map(({ from }) => nameOf(from)));
    return chip(alike[0], names, `${action.name} ${sentence} ${names}`);
  });
}

function chip({ kind, always, rule, house_rule, lines }, text, sentence) {
  const condition = !always && (rule ? `under ${rule}` : "sometimes");
  const terms = [condition, house_rule && `house rule ${house_rule}`].filter(Boolean);
  const label = [sentence, ...terms].join(", ");
  const attributes = { class: classes("edge", kind, !always && "sometimes", house_rule && "house"), title: label };
  const onclick = () => lines[0] && goTo(lines[0], drawn.files);
  const note = terms.length > 0 && html("i", {}, ` ${terms.join(", ")}`);
  return html("button", { ...attributes, "aria-label": label, "data-key": label, onclick }, text, note);
}

function rows(action) {
  const { name, costs, once, ends_activation, house_rule } = action;
  const pick = () => {
    picked = picked === name ? null : name;
    draw();
  };
  const notes = [...costs, once && "once", ends_activation && "ends the activation"].filter(Boolean).join(" · ");
  const attributes = { class: classes("action", house_rule && "house"), "aria-expanded": picked === name };
  const head = html("th", { scope: "row" }, button(name, pick, attributes), html("small", {}, notes));
  const cells = [clauses(action, "requires", "requires"), clauses(action, "forbids", "cannot follow")];
  return [
    html("tr", {}, head, cells.map((cell) => html("td", {}, cell))),
    picked === name && html("tr", { class: "picked" }, html("td", { colspan: 3 }, details(action))),
  ];
}

function details({ id, name, lines }) {
  const later = (kind, sentence) =>
    orderings(kind)
      .filter(({ from }) => from === id)
      .map((edge) => chip(edge, nameOf(edge.to), `${nameOf(edge.to)} ${sentence} ${name}`));
  const sources = graph.edges.filter(({ to, kind }) => to === id && ["offers", "grants"].includes(kind));
  const lists = {
    "Comes from": sources.map((edge) => chip(edge, nameOf(edge.from), `${nameOf(edge.from)} ${edge.kind} ${name}`)),
    "Opens the way to": later("requires", "may come after"),
    "Rules out": later("forbids", "is ruled out by"),
  };
  return [
    Object.entries(lists)
      .filter(([, chips]) => chips.length)
      .map(([label, chips]) => html("p", {}, html("span", { class: "muted" }, `${label} `), chips)),
    button(`Show the text of ${name}`, () => goTo(lines[0], drawn.files), { class: "quiet" }),
  ];
}
