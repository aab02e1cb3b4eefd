// The list of mistakes and warnings.

import { checking } from "../core/checking.js";
import { byId, fill, html } from "../core/dom.js";
import { notice } from "../core/notices.js";
import { session } from "../core/session.js";
import { baseName, counted } from "../core/words.js";
import { goTo } from "./editors.js";

export function mountProblems() {
  const listed = () => checking.diagnostics.map((diagnostic) => problemIn(checking.texts, diagnostic));
  checking.changed.on(() => fill(byId("problems"), listed()));
  session.changed.on(sayWhichRulesApply);
}

const problemIn = (texts, diagnostic) =>
  html(
    "button",
    { class: `problem ${diagnostic.severity}`, onclick: () => goTo(diagnostic, texts) },
    html("span", { class: "grow" }, diagnostic.message, diagnostic.hint && html("small", {}, diagnostic.hint)),
    diagnostic.file && html("cite", {}, `${baseName(diagnostic.file)}:${diagnostic.line}`),
  );

/** One that the table has met. */
export const problem = (diagnostic) => problemIn(session.state ? session.play.save.files : {}, diagnostic);

function sayWhichRulesApply() {
  if (checking.ok) return notice("mistakes", null);
  const errors = checking.diagnostics.filter(({ severity }) => severity === "error");
  notice("mistakes", {
    kind: "warning",
    title: `The text has ${counted(errors.length, "mistake")}.`,
    text: session.state ? "The table keeps the last rules that worked." : "The table is set once it works.",
    choices: [["Show", () => goTo(errors[0], checking.texts)]],
  });
}
