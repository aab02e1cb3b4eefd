// Builds elements. A string is always a text node, so no name or rule can become markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const classes = (...names) => names.filter(Boolean).join(" ");

/** Replaces the children. The focus passes to the new element with the same data-key. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  parent.replaceChildren(...present(children));
  [...parent.querySelectorAll("[data-key]")].find((e) => e.dataset.key === key)?.focus({ preventScroll: true });
}

/** As `fill`, where the markup tells all. Replacing a button in mid-click would lose the click, and shut a menu. */
export function refresh(parent, ...children) {
  const [old, fresh] = [[...parent.childNodes], present(children)];
  if (old.length !== fresh.length || fresh.some((node, index) => !node.isEqualNode(old[index]))) fill(parent, fresh);
}

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

/** `options` are pairs of a value and its label. */
export function menu(label, options, chosen, choose) {
  const onchange = (event) => choose(options[event.target.selectedIndex][0]);
  const items = options.map(([value, text]) => html("option", { selected: value === chosen }, text));
  const select = html("select", { "aria-label": label, "data-key": label, onchange }, items);
  return html("label", { class: "field" }, html("span", {}, label), select);
}

/** Attributes that make a shape act as a button. */
export const pressable = (label, press) => ({
  role: "button",
  tabindex: 0,
  "aria-label": label,
  onclick: press,
  onkeydown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  },
});
