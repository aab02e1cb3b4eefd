// The answers to a prompt as a list: every one, legal or not.

import { classes, html } from "../core/dom.js";
import { session } from "../core/session.js";
import { amounts, inches } from "../core/words.js";
import { goToClause } from "../editor/editors.js";
import { setDraft } from "../table/formation.js";
import { hasAShapeToShow, measure } from "../table/measuring.js";
import { pointer } from "../table/pointer.js";
import { reasonLink } from "./reasons.js";

export function optionList(prompt) {
  const place = ({ id }) => {
    const index = session.actions.findIndex((action) => action.name === id);
    return index < 0 ? session.actions.length : index;
  };
  // Actions stay in the rules' order, so that an edit turns one where it stands.
  const options = [...prompt.options, ...(prompt.refused ?? [])].sort((a, b) => place(a) - place(b));
  const label = session.actions.length ? "Actions" : "Options";
  return html("ul", { class: "options", "aria-label": label, onkeydown: moveFocus }, options.map(row));
}

const isEnding = (id) => session.actions.length > 0 && !session.actions.some((action) => action.name === id);

function furthest(move, unitMove) {
  const lengths = move ? [move.allowance] : Object.values(unitMove?.allowances ?? {});
  const longest = lengths.includes("unlimited") ? "unlimited" : Math.max(...lengths);
  return lengths.length > 0 && `up to ${inches(longest)}`;
}

const joined = (...notes) => notes.filter(Boolean).join(" · ");

/** Left out within an action, where this choice makes no difference to what the action costs. */
function price({ cost, cost_varies: varies }) {
  const { prompt } = session.view;
  const isAlike = (other) => JSON.stringify(other.cost) === JSON.stringify(cost);
  const isSettled = !["action", "option"].includes(prompt.name) && prompt.options.every(isAlike);
  return cost.length > 0 && !isSettled && amounts(cost, prompt) + (varies ? " or more" : "");
}

function row(option) {
  const { id, label, reasons, questions = [], path, paths, facing } = option;
  const { move, unit_move: unitMove } = session.actions.find((action) => action.name === id) ?? {};
  const status = reasons ? "refused" : questions.length ? "depends" : "legal";
  const preview = () => {
    pointer.change({ preview: { id, path, paths, facing, allowances: unitMove?.allowances } });
    if (hasAShapeToShow()) measure();
  };
  const forget = () => pointer.change({ preview: null });
  const take = () => {
    if (!paths) return session.answer(id);
    forget();
    setDraft(paths);
  };
  const choice = html(
    "button",
    {
      class: "option",
      onclick: () => (reasons ? reasons[0] && goToClause(reasons[0]) : take()),
      onpointerenter: preview,
      onfocus: preview,
      onpointerleave: forget,
      onblur: forget,
      "data-key": `option ${id}`,
    },
    html("span", { class: "label" }, label),
    session.turned.includes(id) && html("span", { class: "tag house" }, "changed"),
    html("span", { class: "note" }, status !== "legal" ? status : joined(furthest(move, unitMove), price(option))),
  );
  const meaning = option.text && html("p", { class: "meaning", onclick: take }, option.text);
  const confirms = questions.map((question) => html("p", { class: "question" }, question));
  const attributes = { class: classes(status, isEnding(id) && "ending"), "data-option": id };
  return html("li", attributes, choice, meaning, confirms, reasons?.map(reasonLink));
}

function moveFocus(event) {
  const rows = [...event.currentTarget.children];
  const at = rows.findIndex((item) => item.contains(event.target));
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  rows.at(to % rows.length).firstChild.focus();
}
