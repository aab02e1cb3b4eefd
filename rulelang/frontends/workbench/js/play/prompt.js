// What the game is waiting for, with undo and restart.

import { confirmed } from "../core/dialog.js";
import { button, byId, fill, html, refresh } from "../core/dom.js";
import { playingSides, session, sideClass } from "../core/session.js";
import { amounts, capitalised, shown } from "../core/words.js";
import { problem } from "../editor/problems.js";
import { pointer } from "../table/pointer.js";
import { notableState } from "../table/sheet.js";
import { FORMS, enableDraftButtons } from "./forms.js";
import { optionList } from "./options.js";
import { refusalBox } from "./reasons.js";

const MOST_LATEST = 6;

let drawn = null;

export function mountPrompt() {
  session.changed.on(drawBar);
  session.changed.on(draw);
  for (const signal of [session.changed, pointer.changed]) signal.on(enableDraftButtons);
  byId("prompt").addEventListener("click", dropSecondClick, true);
}

/** The second click of a double click would fall on the next prompt. */
function dropSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

function drawBar() {
  const { view } = session;
  const when = view && [view.round > 0 && `Round ${view.round}`, view.phase].filter(Boolean).join(" · ");
  refresh(
    byId("play-bar"),
    html("h2", { class: "grow", title: when }, when || "Play"),
    button("Undo", undo, { class: "quiet", disabled: !session.state?.may_undo }),
    button("Restart", restart, { class: "quiet", disabled: !view }),
  );
}

async function undo() {
  const crosses = await session.undo(false);
  const line = ([text, alike]) => html("li", {}, text, alike.length > 1 && ` (${alike.length} times)`);
  const list = html("ul", {}, [...Map.groupBy(crosses, ({ text }) => text)].map(line));
  if (crosses.length && (await confirmed("Take back what has been seen?", list, "Take back"))) session.undo(true);
}

async function restart() {
  const isAtStake = session.view.prompt.kind !== "over" && session.play.save.history.some((answer) => answer.asked);
  const warning = html("p", {}, "The play so far will be lost. Your edits are kept.");
  if (!isAtStake || (await confirmed("Start again?", warning, "Start again"))) session.restart();
}

function draw() {
  const [panel, { view, refusal, state }] = [byId("prompt"), session];
  const moment = JSON.stringify([view?.prompt, session.events.length, session.turned, session.actions, state?.bots]);
  panel.querySelector(".refusal")?.remove();
  // What has been typed stays while the prompt does.
  if (moment !== drawn || state?.stalled.length) redraw(panel, view);
  drawn = moment;
  if (refusal) panel.prepend(refusalBox(refusal));
  if (refusal) panel.scrollTop = 0;
}

function redraw(panel, view) {
  const hadFocus = panel.contains(document.activeElement);
  const isNew = view?.prompt.text !== panel.querySelector("h3")?.textContent;
  const faults = session.state?.stalled.map(problem);
  fill(panel, view && [score(view), latest(), heading(view), faults, body(view.prompt), skipper(view)]);
  if (isNew) panel.scrollTop = panel.closest("main").scrollTop = 0;
  const needsTable = ["path", "place", "paths", "places", "facing"].includes(view?.prompt.expects);
  if (!needsTable && session.latest.length) panel.querySelector(".heading")?.scrollIntoView({ block: "nearest" });
  if (hadFocus && !panel.contains(document.activeElement)) {
    const first = panel.querySelector("li:not(.refused) .option") ?? panel.querySelector("input, button");
    first?.focus({ preventScroll: true });
  }
}

/** On a narrow screen the log is out of sight, so what the last answer did is told here. */
function latest() {
  const shown = session.latest.slice(-MOST_LATEST).map(({ text }) => html("li", {}, text));
  const earlier = session.latest.length - shown.length;
  const more = earlier > 0 && html("li", { class: "muted" }, `${earlier} more in the log, and then:`);
  return shown.length > 0 && html("ul", { class: "latest", "aria-label": "Just now" }, more, shown);
}

function score(view) {
  const known = playingSides(view).filter((side) => side.score !== null);
  const entry = (side) => html("b", { class: sideClass(view, side.id) }, `${side.id} ${shown(side.score)}`);
  const name = view.score_name && html("span", { class: "muted" }, capitalised(view.score_name));
  return known.length > 0 && html("p", { class: "score" }, name, known.map(entry));
}

const standing = (side) =>
  html(
    "p",
    { class: "pairs" },
    html("strong", { class: `name ${sideClass(session.view, side.id)}` }, side.id),
    notableState(side, "side", session.view.sides),
  );

function heading(view) {
  const { side, text, kind, winner, help, left, progress } = view.prompt;
  return html(
    "div",
    { class: `heading ${kind} ${sideClass(view, side ?? winner)}` },
    html("span", { class: "who" }, kind === "over" ? "Game over" : side),
    html("h3", {}, text),
    progress && html("progress", { value: progress.number, max: progress.of }),
    help && html("p", { class: "help" }, help),
    left.length > 0 && html("p", { class: "left" }, `Left: ${amounts(left, view.prompt)}`),
  );
}

function body(prompt) {
  const again = button("Play again", () => session.restart(), { class: "primary wide" });
  if (prompt.kind === "over") return [playingSides(session.view).map(standing), again];
  if (session.waitsForBot) return html("p", { class: "muted" }, "The bot is thinking…");
  if (prompt.expects === "nothing") return curtain(prompt.side);
  const back = prompt.back && button(`Back out of ${prompt.back}`, () => session.answer("back"), { class: "wide" });
  return [FORMS[prompt.expects]?.(prompt), prompt.expects !== "options" && optionList(prompt), back];
}

const curtain = (side) => [
  html("p", { class: "muted" }, `Pass the screen to ${side}. The others should look away.`),
  button(`Show ${side}'s choice`, () => session.peek(side), { class: "primary wide" }),
];

function skipper(view) {
  const hasBegun = view.round > 0 || session.actions.length > 0 || view.prompt.kind === "over";
  const skip = () => session.reopen({ set_up: true });
  return !hasBegun && button("Let a bot play the set-up", skip, { class: "wide" });
}
