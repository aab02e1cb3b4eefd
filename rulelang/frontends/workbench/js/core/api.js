// The only place that talks to the server.

import { signal } from "./flow.js";
import { notice } from "./notices.js";

const RETRY_MILLISECONDS = 1000;

export const reconnected = signal();

/** The server's Problem. A lost connection has the error "offline". */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.message);
    Object.assign(this, { reasons: [], diagnostics: [] }, problem);
  }
}

export async function api(method, path, body, token) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  let response, text;
  try {
    response = await fetch(`api/${path}`, { method, headers, body: body && JSON.stringify(body, wellFormed) });
    if (response.headers.get("Content-Type") === "application/zip") return await response.blob();
    text = await response.text();
  } catch {
    awaitServer();
    throw new Refusal({ error: "offline", message: "the server cannot be reached" });
  }
  const data = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok) return data;
  throw new Refusal(data?.error ? data : { error: "unavailable", message: `the server failed (${response.status})` });
}

/** Gives each line of a long reply to `take`, until it ends or `signal` stops it. Resolves to a Refusal, if any. */
export async function streamed(path, body, take, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    const request = { method: "POST", headers, body: JSON.stringify(body, wellFormed), signal };
    const response = await fetch(`api/${path}`, request);
    if (!response.ok) return new Refusal(await response.json());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", read; !(read = await reader.read()).done; ) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop();
      for (const told of lines.map((line) => JSON.parse(line))) {
        if (told.error) return new Refusal(told);
        if (told.finished) return null;
        take(told);
      }
    }
  } catch (error) {
    if (signal.aborted) return null;
    if (!(error instanceof TypeError)) throw error;
  }
  return new Refusal({ error: "offline", message: "the connection to the server was lost" });
}

const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** Gives the Refusal in place of throwing it. */
export const settled = (request) =>
  request.catch((error) => {
    if (error instanceof Refusal) return error;
    throw error;
  });

export async function untilConnected(request) {
  for (;;) {
    const reply = await settled(request());
    if (!(reply instanceof Refusal)) return reply;
    if (reply.error !== "offline") notice("connection", { kind: "error", title: "No games.", text: reply.message });
    await new Promise(reconnected.on);
  }
}

let waiting = false;

async function awaitServer() {
  if (waiting) return;
  waiting = true;
  const text = "Your edits are kept in this browser. Trying again…";
  notice("connection", { kind: "error", title: "The connection to the server is lost.", text });
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  while (!(await fetch("api/shipped").then((response) => response.ok, () => false)));
  waiting = false;
  notice("connection", null);
  reconnected.send();
}
