"""From a request's names and texts to a program or a game."""

import os
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from rulelang.analysis.bots import LONGEST_LEAD_IN, lead_in
from rulelang.engine.prompts.prompt import IllegalAnswer
from rulelang.files import saves
from rulelang.files.documents import Document, read_document
from rulelang.files.rules import find_rules, game_sources
from rulelang.files.scenario import SAMPLE_BATTLE, game_of, rules_of, with_house_rules
from rulelang.files.text import Files, joined
from rulelang.frontends.http.refusals import refusal
from rulelang.frontends.http.requests import Answer, Position, Put, Rules, SetValue, Step, Turn
from rulelang.frontends.http.shelf import Shelf, shelved
from rulelang.game import Game, open_from, origin_of, restored
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source

SAVE = "the save"


def sources_of(rules: Rules, files: Files) -> list[Source]:
    """With a `game`, the rules can be read whatever is wrong with the scenario."""
    if rules.game is None:
        return rules_of(scenario_of(rules, files), rules.house_rules, files)
    game = find_rules(rules.game, files=files)
    return with_house_rules(game_sources(game, files), rules.house_rules, game, files)


def game_path(rules: Rules, files: Files) -> Path:
    return game_of(scenario_of(rules, files), files) if rules.game is None else find_rules(rules.game, files=files)


def scenario_path(rules: Rules, files: Files) -> Path:
    if rules.scenario is not None:
        return joined(None, rules.scenario)
    if rules.game is None:
        raise refusal("bad_request", 'name a "game" or a "scenario"')
    game = find_rules(rules.game, files=files)
    return (game.parent if files.has(game) else game) / SAMPLE_BATTLE


def scenario_of(rules: Rules, files: Files) -> Document:
    return read_document(files.read(scenario_path(rules, files)))


def opened(position: Position, seed: int | None = 1) -> Game:
    """`seed` is for a position that gives none."""
    game = _from_scenario(position, seed) if position.save is None else _from_save(position)
    if (position.lead_in or position.set_up) and lead_in(game, only_set_up=not position.lead_in) is None:
        raise refusal("too_slow", f"no model has acted after {LONGEST_LEAD_IN:,} answers by a bot")
    for number, step in enumerate(position.steps, 1):
        try:
            take(game, step)
        except IllegalAnswer as refused:
            raise IllegalAnswer(f"step {number}: {refused.message}", refused.reasons) from None
    return game


def take(game: Game, step: Step) -> None:
    match step:
        case Answer():
            game.answer(step.answer)
        case SetValue():
            game.set(step.thing, step.name, step.value)
        case Put():
            game.put(step.thing, step.at)
        case Turn():
            game.turn(step.thing, step.facing)


def _from_scenario(position: Position, seed: int | None) -> Game:
    files, seed = Shelf(position.files), seed if position.seed is None else position.seed
    path, dice = scenario_path(position, files), position.dice or "auto"
    game = open_from(files, path, position.house_rules, seed, dice, position.ignore_limits)
    if not (history := position.history):
        return game
    origin = origin_of(game)
    if position.corrections is not None:
        origin = origin._replace(corrections=tuple(position.corrections))
    kept = _fitting(origin, history) if position.partial else len(history)
    return restored(origin, history[:kept], SAVE)


def _from_save(position: Position) -> Game:
    for name in ("game", "scenario", "house_rules", "files", "seed", "dice", "history", "corrections"):
        if getattr(position, name) != Position.model_fields[name].default:
            raise refusal("bad_request", f'a save carries its own rules, scenario, seed and dice; leave out "{name}"')
    origin, history = saves.from_document(position.save, SAVE)
    return restored(_without_folders(origin), history, SAVE)


def _fitting(origin: saves.Origin, history: list[saves.Answer]) -> int:
    """How much of the history can be played."""

    def fails(count: int) -> bool:
        try:
            restored(origin, history[:count], SAVE)
        except RulesError:
            return True
        return False

    return bisect_left(range(1, len(history)), True, key=fails) if fails(len(history)) else len(history)


def _without_folders(origin: saves.Origin) -> saves.Origin:
    """A save made at a terminal names its files by where they were. The players need not learn that."""
    own = [name for name in origin.files if name not in origin.rules]
    # Forces are found from their scenario, so these move together. A force that it names in full cannot move.
    fixed = any(os.path.isabs(name) and name in origin.files.get(origin.scenario, "") for name in own)
    names = _shortened(origin.rules) | ({} if fixed else _shortened(own))
    files = {names.get(name, name): text for name, text in origin.files.items()}
    if len(files) < len(origin.files):
        return origin
    scenario = names.get(origin.scenario, origin.scenario)
    return origin._replace(scenario=scenario, rules=tuple(names[name] for name in origin.rules), files=files)


def _shortened(names: Sequence[str]) -> dict[str, str]:
    paths = {name: shelved(joined(None, name)) for name in names}
    far = {name: path for name, path in paths.items() if path.is_absolute()}
    shared = len(os.path.commonprefix([path.parts[:-1] for path in far.values()]))
    return {name: (Path(*path.parts[shared:]) if name in far else path).as_posix() for name, path in paths.items()}
