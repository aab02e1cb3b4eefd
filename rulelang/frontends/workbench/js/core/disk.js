// Files to and from the user's computer.

import { html } from "./dom.js";
import { complain } from "./notices.js";

const LARGEST_BYTES = { text: 1_000_000, save: 10_000_000 };
const READABLE = /\.(rules|yaml|yml|json)$/i;
const UTF_8 = new TextDecoder("utf-8", { fatal: true });
const HIDDEN = /(^|\/)\./;

/** `content` is a text or a Blob. */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves to the Files that the user picks. `attributes` are the file input's. */
export async function pickFiles(attributes) {
  const input = html("input", { type: "file", multiple: true, ...attributes });
  await new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.click();
  });
  return [...input.files];
}

const nameOf = (file) => file.webkitRelativePath || file.name;

export const isArchive = (file) => /\.zip$/i.test(file.name) && !file.webkitRelativePath;

/** Resolves to the text of each by its name, and to those that are `left`, each with why. */
export async function readTexts(picked) {
  const [files, left] = [{}, []];
  for (const file of picked) {
    const name = nameOf(file);
    if (file.webkitRelativePath && (HIDDEN.test(name) || !READABLE.test(name))) continue;
    try {
      const fault = READABLE.test(name) ? tooLarge(file) : "Rules end in .rules, and the rest in .yaml, .json or .zip.";
      if (fault) left.push({ name, why: fault });
      else files[name] = UTF_8.decode(await file.arrayBuffer()).replace(/\r\n?/g, "\n");
    } catch {
      left.push({ name, why: "It cannot be read as UTF-8 text." });
    }
  }
  return { files, left };
}

function tooLarge({ name, size }) {
  const most = LARGEST_BYTES[/\.(json|zip)$/i.test(name) ? "save" : "text"];
  return size > most && `It is larger than ${most / 1_000_000} MB.`;
}

/** Resolves to its bytes in base 64, or to nothing. */
export function readArchive(file) {
  if (tooLarge(file)) return complain(`${file.name} was not opened.`, tooLarge(file));
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => (reader.onloadend = () => resolve(reader.result?.split("base64,")[1] || "AA==")));
}
