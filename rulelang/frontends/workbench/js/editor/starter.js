// The text that a new house rule starts with.

import { INDENT } from "./indenting.js";

const PLAIN_NAME = /^\p{Lu}[\p{L}\p{N}]*( \p{Lu}[\p{L}\p{N}]*)*$/u;
const PURPOSE = `${INDENT}assume "Say here what it is for."\n`;
const HEADED = /^(?:\s*(?:#.*)?\n)* *house rule .*:.*\n/;

const asName = (name) => (PLAIN_NAME.test(name) ? name : `"${name}"`);

export const starter = (title, game, action) => `house rule ${asName(title)} for ${asName(game)}:
${PURPOSE}${INDENT}
    # For example, without the # signs:
    # amend action ${asName(action)}:
    #     add only if round is at least 2
`;

/** How much of the text is a starter's opening that a whole house rule, pasted or typed under it, makes needless. */
export function needlessOpening(text) {
  const start = text.indexOf("\n") + 1;
  const end = start + PURPOSE.length;
  if (!text.startsWith("house rule ") || text.slice(start, end) !== PURPOSE) return 0;
  return HEADED.test(text.slice(end)) ? end : 0;
}
