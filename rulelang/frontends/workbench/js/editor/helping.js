// What completion and hover share: the question to the server, and a box beside a character.

import { api, settled } from "../core/api.js";
import { session } from "../core/session.js";
import { workspace } from "../core/workspace.js";

const GAP = 4;

/** Resolves to the reply, or to nothing if the text has changed since. */
export async function askAbout(editor, route, place) {
  const [{ name, area }, { texts }] = [editor, workspace];
  const names = new Set([...workspace.game.rules, ...workspace.applied, name].filter((each) => workspace.has(each)));
  const files = Object.fromEntries([...names].map((each) => [each, texts[each]]));
  const body = { files, file: name, ...place, last_good: session.rules?.files[name] };
  const reply = await settled(api("POST", route, body));
  return !reply.error && area.value === texts[name] && !editor.element.hidden ? reply : null;
}

/** Under the character if there is room, and else over it. */
export function showBeside(box, editor, place, tallest = Infinity) {
  const [character, room] = [editor.boxAt(place), editor.element.getBoundingClientRect()];
  box.hidden = false;
  const [below, above] = [room.bottom - character.bottom, character.top - room.top];
  box.style.maxHeight = `${Math.min(Math.max(below, above) - GAP, tallest)}px`;
  const top = box.offsetHeight + GAP <= below || below >= above ? character.bottom : character.top - box.offsetHeight;
  const left = Math.max(Math.min(character.left, innerWidth - box.offsetWidth - GAP), GAP);
  Object.assign(box.style, { top: `${top}px`, left: `${left}px` });
}
