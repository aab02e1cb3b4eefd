// The odds of an action under the game's own rules, and under the rules as they are typed.

import { Refusal, api, reconnected, settled } from "../core/api.js";
import { button, byId, fill, html, menu, refresh } from "../core/dom.js";
import { coalesced } from "../core/flow.js";
import { misfitOf, under } from "../core/replay.js";
import { session } from "../core/session.js";
import { capitalised, shown } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { isOnScreen, navigated } from "../navigation.js";
import { chart } from "./chart.js";

const SAMPLES = 1000;
const REMEMBERED = 20;

/** The latest position at which some legal action could be measured, and those actions. */
let subject = null;
let wanted = { facts: {} };
let drawn = null;
const replies = new Map();

export function mountOdds() {
  session.changed.on(() => {
    const actions = session.actions.filter((action) => action.measures.length && action.options.length);
    const isElsewhere = !session.state || subject?.save.scenario !== session.play.save.scenario;
    if (isElsewhere) [subject, wanted] = [null, { facts: {} }];
    if (actions.length && !isCurrent()) wanted.facts = {};
    if (actions.length) subject = { actions, save: session.play.save, model: session.view.prompt.model };
    update();
  });
  navigated.on(update);
  reconnected.on(update);
}

const isCurrent = () => JSON.stringify(subject?.save.history) === JSON.stringify(session.play.save.history);

function want(changes) {
  wanted = { ...wanted, samples: undefined, exact: undefined, ...changes };
  update();
}

function question() {
  // A measure of the whole game fits every action, so the one with the most measures is likely an attack.
  const [likeliest] = subject.actions.toSorted((a, b) => b.measures.length - a.measures.length);
  const action = subject.actions.find(({ name }) => name === wanted.action) ?? likeliest;
  const measure = action.measures.includes(wanted.measure) ? wanted.measure : action.measures[0];
  const choices = action.options.find((option) => worded(option) === wanted.choices) ?? action.options[0];
  return { action, measure, choices };
}

const worded = (choices) => Object.values(choices).map((value) => shown(value)).join(" → ");

function drawQuestion({ action, measure, choices }) {
  const pick = (name, values, chosen) =>
    menu(capitalised(name), values.map((value) => [value, value]), chosen, (value) => want({ [name]: value }));
  refresh(
    byId("odds-question"),
    html("strong", {}, subject.model),
    pick("action", subject.actions.map(({ name }) => name), action.name),
    worded(choices) && pick("choices", action.options.map(worded), worded(choices)),
    pick("measure", action.measures, measure),
    !isCurrent() && html("span", { class: "tag" }, "earlier position"),
  );
}

function update() {
  if (subject && session.rules) {
    drawQuestion(question());
    return isOnScreen("odds") && work();
  }
  drawn = null;
  fill(byId("odds-question"));
  const text = "Odds appear when whoever is acting has a legal action that the rules measure, such as an attack.";
  fill(byId("odds-answer"), html("p", { class: "empty" }, text));
}

const work = coalesced(async (isOutdated) => {
  if (!subject || !session.rules) return;
  const { action, measure, choices } = question();
  const { facts, samples, exact } = wanted;
  const asked = { action: action.name, measure, choices, facts, samples, exact };
  const original = workspace.withoutChanges(session.rules);
  const bodies = [original, session.rules].map((rules) => ({ ...under(rules, subject.save), ...asked }));
  const keys = [...new Set(bodies.map((body) => JSON.stringify(body)))];
  if (keys.join() === drawn) return;
  const panel = byId("odds-answer");
  panel.setAttribute("aria-busy", true);
  const answers = await Promise.all(keys.map(ask));
  panel.removeAttribute("aria-busy");
  if (isOutdated() || !subject || answers.some((answer) => answer.error === "offline")) return;
  drawn = keys.join();
  fill(panel, answerTo(answers));
});

async function ask(key) {
  const reply = replies.get(key) ?? (await settled(api("POST", "odds", JSON.parse(key))));
  if (!(reply instanceof Refusal)) replies.set(key, reply);
  if (replies.size > REMEMBERED) replies.delete(replies.keys().next().value);
  return reply;
}

function answerTo(answers) {
  const names = answers.length > 1 ? ["Before", "After"] : ["As written"];
  const series = answers.map((odds, index) => ({ name: names[index], odds }));
  const failed = series.filter(({ odds }) => odds instanceof Refusal);
  const worked = series.filter((one) => !failed.includes(one));
  return [worked.length > 0 && [chart(worked), caveat(worked)], failed.length > 0 && excuse(failed.at(-1))];
}

function caveat(series) {
  const remainder = Math.max(...series.map(({ odds }) => odds.remainder));
  if (!series.some(({ odds }) => odds.samples)) {
    const text = `The rolls can go on without end. The values not shown have a chance of ${remainder.toExponential(1)}.`;
    return remainder > 0 && html("p", { class: "muted" }, text);
  }
  const guessed = series.some(({ odds }) => odds.guessed) ? " Some choices were guessed, not played best." : "";
  const insist = button("Work out exactly", () => want({ exact: true }));
  return html("p", { class: "muted" }, `This is an estimate, with its 95% interval.${guessed} `, insist);
}

function excuse({ name, odds: refusal }) {
  if (refusal.question) return factForm(refusal.question);
  const maySample = refusal.error === "too_slow" || /sampl/.test(refusal.message);
  const estimate = maySample && !wanted.samples && button("Estimate", () => want({ samples: SAMPLES }));
  const told = refusal.error === "too_slow" ? "they take too long to work out." : refusal.message;
  const cause = misfitOf(refusal) ? "those rules could not have led to this position." : told;
  return html("p", { class: "muted" }, `No odds ${name.toLowerCase()}: ${cause} `, estimate);
}

function factForm(text) {
  const input = html("input", { required: true, placeholder: "yes, no, a number or names", "aria-label": text });
  const onsubmit = (event) => {
    event.preventDefault();
    want({ facts: { ...wanted.facts, [text]: input.value } });
  };
  return html("form", { class: "answer", onsubmit }, html("p", {}, text), input, html("button", {}, "Answer"));
}
