// Answers that are typed or ticked.

import { button, byId, html } from "../core/dom.js";
import { session } from "../core/session.js";
import { counted } from "../core/words.js";
import { confirmDraft, draftFrom, setDraft } from "../table/formation.js";
import { pointer } from "../table/pointer.js";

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

function rollButton(count, faces) {
  const roll = () => Array.from({ length: count }, () => 1 + Math.floor(Math.random() * faces));
  return button("Roll for me", () => session.answer(roll()));
}

const dice = (prompt) => (prompt.faces ? namedDice(prompt) : numberedDice(prompt));

/** Each name has a button that types it. */
function namedDice({ dice: count, faces }) {
  const names = [...new Set(faces)];
  const input = field("Faces", { placeholder: `${counted(count, "face")}: ${names.join(", ")}` });
  const keys = names.map((name) => button(name, () => (input.value = `${input.value} ${name}`.trim())));
  const pad = html("p", { class: "faces" }, keys);
  return form([pad, input], "Enter", () => input.value, rollButton(count, faces.length));
}

function numberedDice({ dice: count, die: faces }) {
  const placeholder = `${counted(count, "face")} from 1 to ${faces}`;
  const input = field("Faces", { placeholder, inputmode: faces < 10 ? "numeric" : "text" });
  // A phone's number pad has no space bar.
  const spaced = () => (faces < 10 ? input.value.replace(/\d(?=\d)/g, "$& ") : input.value);
  return form(input, "Enter", spaced, rollButton(count, faces));
}

function several({ options }) {
  const boxes = options.map(() => html("input", { type: "checkbox" }));
  const labels = options.map((option, index) => html("label", { class: "tick" }, boxes[index], option.label));
  return form(labels, "Done", () => options.filter((_, index) => boxes[index].checked).map((option) => option.id));
}

function unit(verb) {
  const input = field("Middle", { placeholder: "Or type its middle: x, y" });
  const onsubmit = (event) => {
    event.preventDefault();
    draftFrom(input.value);
  };
  const buttons = [button(verb, confirmDraft, { class: "primary grow" }), button("Clear", () => setDraft(null))];
  return [
    html("div", { id: "draft-buttons", class: "answer" }, buttons),
    html("form", { class: "answer", onsubmit }, input, html("button", {}, "Try")),
  ];
}

export function enableDraftButtons() {
  for (const each of byId("draft-buttons")?.children ?? []) each.disabled = !pointer.draft;
}

/** By what the prompt expects. */
export const FORMS = {
  faces: dice,
  options: several,
  number: () => typed("Number", "A number", "Enter", { inputmode: "decimal" }),
  path: () => typed("Destination", "Or type a point: x, y", "Move"),
  facing: () => typed("Facing", "Or type degrees: 0 is east, 90 north", "Turn"),
  paths: () => unit("Confirm the move"),
  places: () => unit("Confirm the places"),
  place: ({ turns }) => typed("Place", `Or type a point: x, y${turns ? " turned 90" : ""}`, "Place"),
};
