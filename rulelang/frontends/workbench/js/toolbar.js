// The choice of game and scenario, and the settings.

import { confirmed } from "./core/dialog.js";
import { button, byId, fill, html, menu } from "./core/dom.js";
import { playingSides, session } from "./core/session.js";
import { note, recall } from "./core/storage.js";
import { capitalised, stem } from "./core/words.js";
import { workspace } from "./core/workspace.js";
import { newGame } from "./editor/adding.js";
import { downloadGame, downloadSave } from "./editor/keeping.js";
import { openFiles, openGameFolder } from "./editor/opening.js";

const DICE = [["auto", "Rolled for you"], ["manual", "Typed in"]];
const THEMES = [["", "As the system"], ["light", "Light"], ["dark", "Dark"]];

export function mountToolbar(bots) {
  setTheme(recall("theme", ""));
  workspace.changed.on(drawChoices);
  byId("settings").addEventListener("beforetoggle", () => drawSettings(bots));
}

function drawChoices() {
  const games = workspace.games.map((game) => [game.id, game.label]);
  const scenarios = workspace.scenarios.map((name) => [name, capitalised(stem(name).replaceAll("-", " "))]);
  fill(
    byId("toolbar"),
    menu("Game", games, workspace.game.id, (id) => workspace.open(id)),
    menu("Scenario", scenarios, workspace.scenario, (name) => (workspace.scenario = name)),
  );
}

function drawSettings(bots) {
  const closing = (deed) => () => {
    byId("settings").hidePopover();
    deed();
  };
  fill(
    byId("settings"),
    session.view && playingSides(session.view).map((side) => playerMenu(side.id, bots)),
    session.state && menu("Dice", DICE, session.play.save.dice, (dice) => session.reopen({ dice })),
    menu("Theme", THEMES, recall("theme", ""), setTheme),
    html("hr"),
    button("Start a new game…", closing(newGame)),
    button("Open files, a save or a zip…", closing(openFiles)),
    button("Open a game's folder…", closing(openGameFolder)),
    button("Download the game as a zip", closing(downloadGame)),
    session.state && button("Download the play as a save", closing(downloadSave)),
    workspace.isOwn && button("Remove this game from the browser…", closing(removeGame)),
  );
}

async function removeGame() {
  const warning = html("p", {}, "Its files, your edits and its play will be lost, unless you have downloaded them.");
  if (await confirmed(`Remove ${workspace.game.label}?`, warning, "Remove")) workspace.removeGame();
}

function playerMenu(side, bots) {
  const players = [["", "A person"], ...bots.map((name) => [name, `The ${name} bot`])];
  const choose = (bot) => {
    const seats = Object.entries({ ...session.play.bots, [side]: bot });
    session.reopen({ bots: Object.fromEntries(seats.filter(([, name]) => name)) });
  };
  return menu(`${side} is played by`, players, session.play.bots[side], choose);
}

function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
  note("theme", theme);
}
