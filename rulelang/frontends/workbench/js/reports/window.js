// The window that a report opens in, with its progress and a way to stop it.

import { streamed } from "../core/api.js";
import { button, fill, html } from "../core/dom.js";
import { capitalised } from "../core/words.js";
import { workspace } from "../core/workspace.js";
import { problem } from "../editor/problems.js";

export class ReportWindow {
  #stopping = new AbortController();
  #progress = html("progress", { "aria-label": "Progress", hidden: true });
  #status = html("span", { class: "grow muted", role: "status" });
  #stop = button("Stop", () => this.#stopping.abort(), { hidden: true });
  #print = button("Print", () => this.#page.contentWindow.print(), { hidden: true });
  /** The server's pages hold no script, and could run none here. */
  #page = html("iframe", { sandbox: "allow-same-origin allow-modals", title: "The report", hidden: true });
  #dialog;
  controls = html("div", { class: "controls" });
  body = html("div", { class: "report-body" });

  constructor(title) {
    const close = button("Close", () => this.close());
    const heading = html("h2", {}, title);
    const header = html("header", {}, heading, this.#status, this.#progress, this.#stop, this.#print, close);
    const parts = [header, this.controls, this.body, this.#page];
    this.#dialog = html("dialog", { class: "report", "aria-label": title }, ...parts);
    this.#dialog.addEventListener("close", () => {
      this.#stopping.abort();
      this.#dialog.remove();
    });
    document.body.append(this.#dialog);
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  onDrop(take) {
    this.#dialog.addEventListener("dragover", (event) => event.preventDefault());
    this.#dialog.addEventListener("drop", (event) => {
      event.preventDefault();
      take(event.dataTransfer.files);
    });
  }

  say(text) {
    this.#status.textContent = text;
  }

  showPage(page) {
    Object.assign(this.#page, { srcdoc: page ?? "", hidden: !page });
    this.#print.hidden = !page;
  }

  refuse({ message, diagnostics }) {
    const faults = html("div", { onclick: () => this.close() }, diagnostics.map(problem));
    this.body.prepend(html("div", { class: "refusal" }, diagnostics.length ? faults : `${capitalised(message)}.`));
  }

  /** `take` is given each thing that the server tells. A second run stops the first. */
  async run(asked, take = () => {}) {
    this.#stopping.abort();
    const stopping = (this.#stopping = new AbortController());
    this.#progress.removeAttribute("value");
    this.#progress.hidden = this.#stop.hidden = false;
    this.showPage(null);
    this.say("Starting…");
    fill(this.body);
    const follow = (told) => {
      if (told.of) Object.assign(this.#progress, { max: told.of, value: told.done });
      if (told.of || told.doing) this.say(told.of ? `${told.done} of ${told.of}` : `Working: ${told.doing}`);
      if (told.page) this.showPage(told.page);
      take(told);
    };
    const refusal = await streamed("report", { ...workspace.request, ...asked }, follow, stopping.signal);
    if (stopping !== this.#stopping) return;
    this.#progress.hidden = this.#stop.hidden = true;
    this.say(stopping.signal.aborted ? "Stopped. This is what there was so far." : refusal ? "" : "Finished.");
    if (refusal) this.refuse(refusal);
  }
}
