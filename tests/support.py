"""A small game and ways to open it, for tests that need rules of their own."""

import json
from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent

import yaml

import rulelang
from rulelang.compiler.compiling import compile_rules
from rulelang.data import SHIPPED
from rulelang.files.rules import shipped_games
from rulelang.files.text import Files
from rulelang.game import open_from
from rulelang.language.source import Source

UNTIL_THE_LAST_TEST = ExitStack()  # a slow worker of pytest is killed before `atexit` runs
ROOT = Path(__file__).parent.parent
POSITIONS = ROOT / "examples" / "positions"
GAMES = shipped_games()

YARD = """\
game Yard:
    step Match:
        each round:
            do Turn
            if round is 2: end Match
    victory goes to sides with highest Score

phase Turn:
    for each side:
        for each of its models:
            do Activation

step Activation:
    take actions

stats of models:
    Speed: a distance
    Might: a number
    Aim: a target roll

state of models:
    Energy: a number, starts 2, resets before its Activation
    Hurt: a number
    Stance: Upright or Prone

state of sides:
    Score: a number

trait Tough for models
trait Low for terrain
define engaged: any enemy within 1"

action Walk:
    costs 1 Energy
    not after Walk or Strike
    move up to Speed

action Strike:
    costs 1 Energy
    choose target from enemies
    only if target is within 3"
    step Blow:
        roll Might dice as blow
    step Harm:
        increase target's Hurt by number of blow showing Aim

measure Harm: change in target's Hurt
"""


def compiled(*texts):
    return compile_rules([Source(f"{number}.rules", dedent(text)) for number, text in enumerate(texts)])


def yard_scenario(red=(), blue=(), **more):
    stats = {"Speed": 4, "Might": 2, "Aim": "4+"}
    return {
        "table": {"width": 20, "depth": 20},
        "sides": [
            {"name": "Red", "models": [{"id": "ann", "base": "1in", "at": [5, 5], "stats": stats, **dict(red)}]},
            {"name": "Blue", "models": [{"id": "bob", "base": "1in", "at": [8, 5], "stats": stats, **dict(blue)}]},
        ],
        "start": {"active": "ann"},
        **more,
    }


def opened(scenario, *rules, dice="manual", seed=1, ignore_limits=False):
    """A game from texts alone. The first is the game, and the others are added to it."""
    names = [f"{number}.rules" for number in range(len(rules))]
    scenario = {key: value for key, value in scenario.items() if value is not None}
    files = dict(zip(names, map(dedent, rules), strict=True))
    files["scenario.yaml"] = json.dumps({**scenario, "rules": names[0]})
    return open_from(Files(files), "scenario.yaml", names[1:], seed, dice, ignore_limits)


def yard(*more_rules, dice="manual", **scenario):
    return opened(yard_scenario(**scenario), YARD, *more_rules, dice=dice)


def without_coordinates(game_name, folder):
    """A game's sample battle, for a real table."""
    battle = yaml.safe_load((SHIPPED / game_name / "battle.yaml").read_text())
    del battle["table"]
    models = [model for side in battle["sides"] for model in side.get("models", ())]
    for thing in [*battle.get("terrain", ()), *battle.get("markers", ()), *models]:
        for key in ("at", "outline", "rectangle", "circle", "elevation", "facing"):
            thing.pop(key, None)
    for side in battle["sides"]:
        if "force" in side:
            side["force"] = str(SHIPPED / game_name / side["force"])
    path = folder / f"{game_name}.yaml"
    path.write_text(yaml.safe_dump({**battle, "rules": game_name}))
    return path


def played(game, seed=1, bot="random", answers=20_000):
    player = rulelang.bot(bot, seed)
    for _ in range(answers):
        if game.prompt.kind == "over":
            break
        game.answer(player(game))
    return game


def play(game, *answers):
    """Gives the answers, and returns the text of what followed."""
    return [str(event) for answer in answers for event in game.answer(answer)]


def model(game, id):
    return next(m for side in game.view()["sides"] for m in side["models"] if m["id"] == id)


def statuses(game):
    return {action.name: action.status for action in game.actions()}


def action(game, name):
    return next(action for action in game.actions() if action.name == name)


def option_ids(game):
    return [option.id for option in game.prompt.options]


def hurt(game, id="bob"):
    return model(game, id)["state"]["Hurt"]


def value_of(expression, rules="", **scenario):
    game = yard(f"action Probe:\n    set Hurt to {expression}\n", *filter(None, [rules]), **scenario)
    game.answer("Probe")
    return hurt(game, "ann")
