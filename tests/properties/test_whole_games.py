"""The same rewrites, made to a seeded sample of the lines of each shipped game and of games made at random."""

import json
from functools import cache
from math import ceil
from random import Random
from typing import NamedTuple

import pytest
import yaml
from fuzz.fuzzing import SCALE, guarded
from fuzz.generating import generated_rules, generated_scenario
from properties import rewriting
from properties.playing import LONGEST, transcript
from properties.rewriting import TRUE
from support import GAMES, POSITIONS

from rulelang import Game, RulesError
from rulelang.files.text import Files
from rulelang.game import open_from, origin_of, state_of


class Battle(NamedTuple):
    files: dict[str, str]
    scenario: str
    longest: int = LONGEST

    def opened(self):
        return open_from(Files(self.files), self.scenario, dice="manual")

    @property
    def book(self):
        return state_of(self.opened()).code.program.book

    def rewritten(self, rewrite, *details):
        return self._replace(files=rewrite(self.files, *details))

    def play(self, seed):
        assert self.book  # a mistake in the text is not excused below
        try:
            with guarded():
                return transcript(self.opened(), seed, longest=self.longest)
        except RulesError:  # rules that are made at random, or have lost lines, may loop
            return "endless"


@cache
def shipped(name):
    """A game's sample battle, or a scenario."""
    origin = origin_of(Game.open(name))
    return Battle(dict(origin.files), origin.scenario)


@cache
def generated(seed):
    random = Random(seed)
    while True:
        scenario = {**generated_scenario(position=False), "rules": "fuzz.rules"}
        del scenario["start"]
        files = {"fuzz.rules": generated_rules(random), "fuzz.yaml": json.dumps(scenario)}
        battle = Battle(files, "fuzz.yaml", longest=int(400 * SCALE))  # most go round and round
        try:
            if battle.play(seed) != "endless":
                return battle
        except RulesError:
            continue


def each_battle(test):
    seeds = range(ceil(SCALE))
    cases = [*((name, seed) for name in GAMES for seed in seeds), *(("generated", n) for n in range(4 * len(seeds)))]
    return pytest.mark.parametrize(("name", "seed"), cases)(test)


def battle_of(name, seed):
    return generated(seed) if name == "generated" else shipped(name)


@cache
def as_written(name, seed):
    return battle_of(name, seed).play(seed)


def some(lines, share, random):
    return random.sample(lines, ceil(share * len(lines)))


def alone(lines):
    return [line for line in lines if rewriting.stands_alone(line)]


@each_battle
def test_a_game_plays_the_same_when_it_is_reworded(name, seed):
    written, random = battle_of(name, seed), Random(seed)
    battle = written.rewritten(rewriting.as_terms, some(rewriting.values(written.book), 0.6, random))
    battle = battle.rewritten(rewriting.under_if, some(alone(rewriting.effects(battle.book)), 0.4, random), TRUE)
    battle = battle.rewritten(rewriting.in_steps, some(rewriting.effects(battle.book), 0.2, random))
    battle = battle.rewritten(rewriting.copied_for_nobody, some(rewriting.copyable_rules(battle.book), 0.5, random))
    battle = battle.rewritten(rewriting.under_while, some(rewriting.rule_lines(battle.book), 0.7, random), TRUE)
    assert battle != written
    assert battle.play(seed) == as_written(name, seed) != "endless"


@cache
def switched_off_and_left_out(name, seed):
    battle, random = battle_of(name, seed), Random(seed)
    rule_lines = some(alone(rewriting.rule_lines(battle.book)), 0.3, random)
    in_actions = {line for action in battle.book.actions.values() for line in action.lines()}
    # The sequence and each `end` are kept, so that the game comes to an end.
    effects = [line for line in rewriting.effects(battle.book) if line in in_actions and line.kind != "end"]
    lines = [*rule_lines, *some(alone(effects), 0.2, random)]
    switched_off = battle.rewritten(rewriting.switched_off, lines, rule_lines)
    return switched_off.play(seed), battle.rewritten(rewriting.left_out, lines).play(seed)


@each_battle
def test_lines_under_a_false_test_are_as_good_as_left_out(name, seed):
    switched_off, left_out = switched_off_and_left_out(name, seed)
    assert switched_off == left_out


@pytest.mark.parametrize("name", GAMES)
def test_the_lines_that_are_left_out_matter(name):
    assert any(switched_off_and_left_out(name, seed)[1] not in (as_written(name, seed), "endless") for seed in range(5))


@pytest.mark.parametrize("path", sorted(POSITIONS.glob("*.yaml")), ids=lambda path: path.stem)
def test_an_activation_goes_the_same_with_the_sides_swapped(path):
    written = shipped(path)
    scenario = yaml.safe_load(written.files[written.scenario])
    swapped = json.dumps({**scenario, "sides": scenario["sides"][::-1]})
    battles = written, written._replace(files={**written.files, written.scenario: swapped})

    def is_over(game):
        kinds = {event.kind for event in game.events()[at_the_start:]}
        return game.prompt.name == "next" or bool(kinds & {"activation", "phase"})

    at_the_start = len(written.opened().events())
    for seed in range(ceil(2 * SCALE)):
        one_way, other_way = (transcript(battle.opened(), seed, until=is_over) for battle in battles)
        assert one_way == other_way
