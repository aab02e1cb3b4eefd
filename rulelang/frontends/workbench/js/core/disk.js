// Files to and from the user's computer.

import { html } from "./dom.js";
import { complain } from "./notices.js";

const LARGEST_BYTES = 1_000_000;
const READABLE = /(^|\/)[^./][^/]*\.(rules|yaml|yml|json)$/;

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves to pairs of a name and a text. `attributes` are the file input's. */
export async function pickFiles(attributes) {
  const input = html("input", { type: "file", multiple: true, ...attributes });
  await new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.click();
  });
  const wanted = [...input.files].filter((file) => READABLE.test(file.name));
  if (!wanted.length) complain("Nothing was opened.", "Rules end in .rules, and scenarios in .yaml or .json.");
  return (await Promise.all(wanted.map(read))).filter(Boolean);
}

async function read(file) {
  const name = file.webkitRelativePath || file.name;
  if (file.size > LARGEST_BYTES) return complain(`${name} was not opened.`, "It is larger than 1 MB.");
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return [name, text.replace(/\r\n?/g, "\n")];
  } catch {
    return complain(`${name} was not opened.`, "It cannot be read as UTF-8 text.");
  }
}
