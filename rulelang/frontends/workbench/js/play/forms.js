// Answers that are typed or ticked.

import { button, html } from "../core/dom.js";
import { session } from "../core/session.js";
import { counted } from "../core/words.js";

function form(fields, verb, answer, ...extras) {
  const onsubmit = (event) => {
    event.preventDefault();
    session.answer(answer());
  };
  return html("form", { class: "answer", onsubmit }, fields, html("button", { class: "primary" }, verb), extras);
}

const field = (label, attributes) =>
  html("input", { "aria-label": label, "data-key": label, required: true, autocomplete: "off", ...attributes });

function typed(label, placeholder, verb, attributes = {}) {
  const input = field(label, { placeholder, ...attributes });
  return form(input, verb, () => input.value);
}

function dice({ dice: count, die: faces }) {
  const placeholder = `${counted(count, "face")} from 1 to ${faces}`;
  const input = field("Faces", { placeholder, inputmode: faces < 10 ? "numeric" : "text" });
  // A phone's number pad has no space bar.
  const spaced = () => (faces < 10 ? input.value.replace(/\d(?=\d)/g, "$& ") : input.value);
  const roll = () => session.answer(Array.from({ length: count }, () => 1 + Math.floor(Math.random() * faces)));
  return form(input, "Enter", spaced, button("Roll for me", roll));
}

function several({ options }) {
  const boxes = options.map(() => html("input", { type: "checkbox" }));
  const labels = options.map((option, index) => html("label", { class: "tick" }, boxes[index], option.label));
  return form(labels, "Done", () => options.filter((_, index) => boxes[index].checked).map((option) => option.id));
}

/** By what the prompt expects. */
export const FORMS = {
  faces: dice,
  options: several,
  number: () => typed("Number", "A number", "Enter", { inputmode: "decimal" }),
  path: () => typed("Destination", "Or type a point: x, y", "Move"),
  place: ({ turns }) => typed("Place", `Or type a point: x, y${turns ? " turned 90" : ""}`, "Place"),
};
