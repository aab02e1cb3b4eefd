// Plays one side of a game at random against the server's bot, with nothing but HTTP. Node 20, no packages.
//
//   rulelang serve &
//   node play.mjs http://127.0.0.1:8000 last-nerve

const [server = "http://127.0.0.1:8000", game = "last-nerve"] = process.argv.slice(2);

async function call(path, { body, token = "" }) {
  const reply = await fetch(`${server}/api${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  const data = await reply.json();
  if (!reply.ok) throw new Error(data.message);
  return data;
}

const below = (limit) => Math.floor(Math.random() * limit);

// A real frontend shows prompt.text and each option's label here.
function decide(prompt) {
  const ids = prompt.options.map((option) => option.id);
  switch (prompt.expects) {
    case "faces":
      return Array.from({ length: prompt.dice }, () => 1 + below(prompt.die));
    case "number":
      return below(3);
    case "options":
      return ids.filter(() => below(2));
    default:
      return ids[below(ids.length)]; // a move or a place suggests some options too
  }
}

const created = await call("/games", { body: { game, bots: { Blue: "random" } } });
const path = `/games/${created.id}`;
const token = created.tokens.seats.Red;

let log = await call(`${path}/events`, { token });
while (true) {
  for (const event of log.events) console.log(event.text);
  const { version, may_answer, view } = await call(path, { token });
  if (view.prompt.kind === "over" && log.version === version) {
    console.log("Result:", view.prompt.text);
    break;
  }
  if (may_answer) await call(`${path}/answer`, { body: { version, answer: decide(view.prompt) }, token });
  log = await call(`${path}/events?cursor=${log.cursor}&wait=30`, { token }); // returns once something changes
}
