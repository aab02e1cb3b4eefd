// Comparing values and texts.

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** A short stand-in for a value, to tell later whether it has changed. */
export function digest(value) {
  const text = JSON.stringify(value ?? null);
  let [one, other] = [17, 0];
  for (let index = 0; index < text.length; index++) {
    one = (one * 65_599 + text.charCodeAt(index)) % 4_294_967_291;
    other = (other * 92_821 + text.charCodeAt(index)) % 2_147_483_647;
  }
  return `${one.toString(36)}-${other.toString(36)}`;
}

/** How many items two strings or lists share at the start, and then at the end. */
export function sharedEnds(old, now) {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  return [head, tail];
}

/** Where a place in `old` is in `now`. One in the part that changed stays where it is, as far as it can. */
export function carried(index, old, now) {
  const [head, tail] = sharedEnds(old, now);
  if (index < head) return index;
  return index >= old.length - tail ? index + now.length - old.length : Math.min(index, now.length - tail);
}

const NEIGHBOURS = [-4, -3, -2, -1, 1, 2, 3, 4];

/** The number that a line of an earlier text has now. Of lines that read alike, its neighbours tell which it is. */
export function lineNow(line, oldText, text) {
  const [old, now, at] = [oldText.split("\n"), text.split("\n"), line - 1];
  const guess = carried(at, old, now);
  const likeness = (index) => NEIGHBOURS.filter((step) => now[index + step] === old[at + step]).length;
  const twins = [...now.keys()].filter((index) => now[index] === old[at]);
  twins.sort((a, b) => likeness(b) - likeness(a) || Math.abs(a - guess) - Math.abs(b - guess));
  return 1 + (twins.length && likeness(twins[0]) >= likeness(guess) ? twins[0] : guess);
}
