// The choice of game and scenario, and the settings.

import { download } from "./core/disk.js";
import { button, byId, fill, html, menu } from "./core/dom.js";
import { session } from "./core/session.js";
import { recall, remember } from "./core/storage.js";
import { capitalised, stem } from "./core/words.js";
import { workspace } from "./core/workspace.js";
import { openFiles, openGameFolder } from "./editor/adding.js";

const DICE = [["auto", "Rolled for you"], ["manual", "Typed in"]];
const THEMES = [["", "As the system"], ["light", "Light"], ["dark", "Dark"]];

export function mountToolbar(bots) {
  setTheme(recall("theme", ""));
  workspace.changed.on(drawChoices);
  byId("settings").addEventListener("beforetoggle", () => drawSettings(bots));
}

function drawChoices() {
  const games = workspace.games.map((game) => [game.game, game.title]);
  const scenarios = workspace.scenarios.map((name) => [name, capitalised(stem(name).replaceAll("-", " "))]);
  fill(
    byId("toolbar"),
    menu("Game", games, workspace.game.game, (name) => workspace.open(name)),
    menu("Scenario", scenarios, workspace.scenario, (name) => (workspace.scenario = name)),
  );
}

function drawSettings(bots) {
  const closing = (deed) => () => {
    byId("settings").hidePopover();
    deed();
  };
  const saveGame = () => download(`${stem(session.play.save.scenario)}.json`, JSON.stringify(session.play.save));
  fill(
    byId("settings"),
    session.view?.sides.map((side) => playerMenu(side.id, bots)),
    session.state && menu("Dice", DICE, session.play.save.dice, (dice) => session.reopen({ dice })),
    menu("Theme", THEMES, recall("theme", ""), setTheme),
    html("hr"),
    button("Open a house rule or scenario…", closing(openFiles)),
    button("Open a game's folder…", closing(openGameFolder)),
    session.state && button("Download the play as a save", closing(saveGame)),
  );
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
  remember("theme", theme);
}
