// The action graph: phases on the left, the actions that they offer beside them, and what orders those as arcs.

import { api, settled } from "../core/api.js";
import { byId, classes, fill, html, pressable, svg } from "../core/dom.js";
import { coalesced } from "../core/flow.js";
import { session } from "../core/session.js";
import { goTo } from "../editor/editors.js";
import { isOnScreen, navigated } from "../navigation.js";

const [ROW, BOX, WIDTH] = [25, 21, 620];
const PHASES = { left: 34, width: 150 };
const ACTIONS = { left: 270, width: 190 };
const KEY = {
  offers: "offers",
  excludes: "cannot follow",
  requires: "needs first",
  sometimes: "under a special rule",
  house: "house rule",
};

let drawn = null;

export function mountGraph() {
  session.changed.on(update);
  navigated.on(update);
}

const update = coalesced(async () => {
  const { rules } = session;
  if (!isOnScreen("graph") || rules === drawn) return;
  if (!byId("graph").firstChild) fill(byId("graph"), html("p", { class: "empty" }, "Drawing…"));
  const graph = rules && (await settled(api("POST", "graph", rules)));
  if (graph?.error === "offline") return;
  drawn = rules;
  const key = Object.entries(KEY).map(([kind, text]) => html("span", { class: `key ${kind}` }, text));
  if (graph?.actions) fill(byId("graph"), html("div", { class: "legend" }, key), picture(graph));
  else fill(byId("graph"), html("p", { class: "empty" }, graph?.message ?? "The graph appears once the rules work."));
});

function picture({ phases, actions, edges }) {
  const height = Math.max(actions.length * ROW, phases.length * (ROW + 14));
  const stacked = (nodes, column) =>
    nodes.map((node, index) => ({ ...node, ...column, index, y: ((index + 0.5) * height) / nodes.length }));
  const nodes = new Map([...stacked(phases, PHASES), ...stacked(actions, ACTIONS)].map((node) => [node.id, node]));
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "group", "aria-label": "Phases and actions" },
    svg("defs", {}, tip("arrow", "M1 1L9 5L1 9z"), tip("stop", "M6 0h3v10h-3z")),
    edges.map((edge) => line(edge, nodes.get(edge.from), nodes.get(edge.to), height)),
    [...nodes.values()].map(box),
  );
}

function tip(id, d) {
  const size = { viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 8, markerHeight: 8 };
  return svg("marker", { id, ...size, markerUnits: "userSpaceOnUse", orient: "auto-start-reverse" }, svg("path", { d }));
}

function box(node) {
  const { left, width, y, name, costs } = node;
  const notes = [...(costs ?? []), node.once && "once", node.ends_activation && "last"].filter(Boolean).join(" · ");
  const room = Math.floor((width - 16 - notes.length * 5) / 6.6);
  return svg(
    "g",
    { class: classes("node", costs ? "action" : "phase", node.parent === null && "game", node.house_rule && "house") },
    svg("title", {}, name),
    svg("rect", { x: left, y: y - BOX / 2, width, height: BOX, rx: 5 }),
    svg("text", { x: left + 8, y }, name.length > room ? `${name.slice(0, Math.max(room, 5) - 1)}…` : name),
    svg("text", { x: left + width - 7, y, class: "notes" }, notes),
  );
}

function line(edge, from, to, height) {
  const cited = [edge.rule && `under ${edge.rule}`, edge.house_rule && `house rule ${edge.house_rule}`];
  const label = [`${from.name} ${edge.kind} ${to.name}`, ...cited].filter(Boolean).join(", ");
  const link = edge.lines.length ? pressable(label, () => goTo(edge.lines[0])) : {};
  const kinds = classes("edge", edge.kind.replace(" ", "-"), !edge.always && "sometimes", edge.house_rule && "house");
  const d = course(edge, from, to, height);
  const end = ["forbids", "excludes"].includes(edge.kind) ? "url(#stop)" : "url(#arrow)";
  const stroke = svg("path", { d, "marker-end": end, "marker-start": edge.kind === "excludes" && end });
  return svg("g", { class: kinds, ...link }, svg("title", {}, label), svg("path", { d, class: "reach" }), stroke);
}

function course(edge, from, to, height) {
  const right = from.left + from.width;
  const middle = (right + to.left) / 2;
  if (from.left < to.left) return `M${right} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.left} ${to.y}`;
  const isNext = edge.kind === "then" && to.index === from.index + 1;
  if (isNext) return `M${from.left + from.width / 2} ${from.y + BOX / 2}V${to.y - BOX / 2}`;
  const span = Math.abs(to.y - from.y) / height;
  const [x, bulge] = from.costs ? [right, Math.min(20 + 300 * span, 205)] : [from.left, -18 - 24 * span];
  const apart = (to.y < from.y ? -1 : 1) * (from === to ? 6 : 7 - 20 * Math.min(span, 0.7));
  const [start, end] = from === to ? [from.y - apart, to.y + apart] : [from.y + apart, to.y - apart];
  return `M${x} ${start}C${x + bulge} ${start} ${x + bulge} ${end} ${x} ${end}`;
}
