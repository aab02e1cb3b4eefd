// The letters on bases, and which captions there is room for.

const LETTER = { width: 6.3, height: 11 };

const letters = (id) => id.match(/\p{L}/gu) ?? [[...id][0]];
const number = (id) => id.match(/\d{1,3}$/)?.[0] ?? "";
const firstLetters = (id) => (id.match(/\p{L}+/gu) ?? letters(id)).slice(0, 2).map((word) => [...word][0]).join("");

/** From the shortest. */
const SPELLINGS = [
  (id) => letters(id)[0].toUpperCase() + number(id),
  (id) => firstLetters(id).toUpperCase() + number(id),
  (id) => letters(id)[0].toUpperCase() + (letters(id)[1] ?? "") + number(id),
  (id) => letters(id)[0].toUpperCase() + letters(id).at(-1) + number(id),
];

/** By id, a short label that no other has. */
export function initialsOf(ids) {
  const [labels, taken] = [new Map(), new Set()];
  const give = (id, label) => {
    taken.add(label);
    labels.set(id, label);
  };
  for (const spell of SPELLINGS) {
    const waiting = Map.groupBy(ids.filter((id) => !labels.has(id)), spell);
    for (const [label, alike] of waiting) if (alike.length === 1 && !taken.has(label)) give(alike[0], label);
  }
  for (const id of ids.filter((each) => !labels.has(each))) {
    let count = 1;
    while (taken.has(letters(id)[0].toUpperCase() + count)) count++;
    give(id, letters(id)[0].toUpperCase() + count);
  }
  return labels;
}

/** The room on the table that captions have not yet taken. */
export class Room {
  #taken;
  #width;

  /** `bases` are circles in pixels, which no caption may cover. */
  constructor(bases, width) {
    this.#taken = bases.map(({ cx, cy, r }) => ({ x: cx, y: cy, across: r * 0.9, down: r * 0.9 }));
    this.#width = width;
  }

  /** Attributes that put the text at the first free place. With none, it shows only when it is pointed at. */
  caption(text, places) {
    const [across, down] = [(text.length * LETTER.width) / 2, LETTER.height / 2];
    const inView = (x) => Math.min(Math.max(x, across), this.#width - across);
    const boxes = places.map(({ x, y }) => ({ x: inView(x), y: y - 4, across, down }));
    const overlap = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;
    const free = boxes.find((box) => !this.#taken.some((other) => overlap(box, other)));
    if (free) this.#taken.push(free);
    const { x, y } = free ?? boxes[0];
    return { class: free ? "caption" : "caption squeezed", x, y: y + 4 };
  }

  /** Under a base, over it, or to either side. */
  beside(text, { cx, cy, r }) {
    const aside = r + 3 + (text.length * LETTER.width) / 2;
    const places = [[0, r + 13], [0, -r - 5], [aside, 4], [-aside, 4]];
    return this.caption(text, places.map(([across, down]) => ({ x: cx + across, y: cy + down })));
  }
}
