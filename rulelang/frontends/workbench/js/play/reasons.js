// Why something is refused, with links to the clauses.

import { html } from "../core/dom.js";
import { capitalised, stem } from "../core/words.js";
import { goToClause } from "../editor/editors.js";
import { problem } from "../editor/problems.js";

export const houseRuleTag = (name) => name && html("span", { class: "tag house" }, name);

const keyOf = ({ file, line }) => `${file}:${line}`;

export const reasonLink = (reason) =>
  html(
    "button",
    { class: "reason", title: reason.detail, onclick: () => goToClause(reason), "data-key": keyOf(reason) },
    html("code", {}, reason.text, houseRuleTag(reason.house_rule)),
    html("cite", {}, `${stem(reason.file)}:${reason.line}`),
    reason.detail && html("small", {}, reason.detail),
  );

export const refusalBox = ({ message, reasons, diagnostics }) =>
  html(
    "div",
    { class: "refusal", role: "alert" },
    diagnostics.length ? diagnostics.map(problem) : html("strong", {}, capitalised(message)),
    reasons.map(reasonLink),
  );
