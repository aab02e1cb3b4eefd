// How values read.

export const rounded = (number, places = 2) => String(Number(number.toFixed(places)));

export const inches = (distance) => (typeof distance === "number" ? `${rounded(distance, 1)}″` : distance);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const baseName = (path) => path.split("/").at(-1);

export const stem = (path) => baseName(path).replace(/\.\w+$/, "");

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const SUFFIXES = { distance: "″", "target roll": "+" };

/** `type` is from the view's `types`. */
export function shown(value, type) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return rounded(value) + (SUFFIXES[type] ?? "");
  return Array.isArray(value) ? value.map((member) => shown(member)).join(" ") || "none" : (value ?? "nobody");
}

/** Such as "1 AP, 2 of bob's Hits". What is the prompt's own thing's or side's needs no owner. */
export function amounts(list, { thing, side }) {
  const whose = (owner) => ([thing, side].includes(owner) ? "" : `of ${owner}'s `);
  return list.map(({ thing: owner, name, amount }) => `${shown(amount)} ${whose(owner)}${name}`).join(", ");
}

/** Traits or state, each as its name and any value. */
export const named = (values, types) =>
  Object.entries(values).map(([name, value]) => (value === true ? name : `${name} ${shown(value, types[name])}`));
