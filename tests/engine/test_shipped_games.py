"""Invariants over every game in rules/. RULELANG_GAMES sets how many seeded games of each are played."""

import io
import os
import re
import tokenize
from itertools import combinations
from math import dist
from random import Random

import pytest
from support import GAMES, ROOT, played, without_coordinates

import rulelang
from rulelang import Game, IllegalAnswer
from rulelang.game import state_of

HOW_MANY = int(os.environ.get("RULELANG_GAMES", 30))
LARGE_GAMES = {"saltmarch", "tin-watch"}  # a tenth as many of these are played
each_game = pytest.mark.parametrize("name", GAMES)


def overlapping(game):
    state = state_of(game)
    bases = [(thing, base) for thing, base in state.table.placed.items() if thing.kind == "model"]
    return [
        (a, b)
        for (a, one), (b, other) in combinations(bases, 2)
        if one.at[2] == other.at[2] and dist(one.at, other.at) < one.radius + other.radius - 0.011
    ]


@each_game
def test_random_games_end_cleanly_and_use_every_action(name):
    performed = set()
    for seed in range(HOW_MANY // 10 if name in LARGE_GAMES else HOW_MANY):
        game, player = Game.open(name, seed=seed), rulelang.bot("random", seed)
        while game.prompt.kind != "over":
            events = game.answer(player(game))
            if any(event.kind in ("move", "place") for event in events):
                assert not overlapping(game), seed
            performed |= {event.data["name"] for event in events if event.kind == "action"}
        assert game.prompt.winner or game.prompt.drawn
    unused = set(state_of(game).code.program.actions) - performed
    assert len(unused) <= (len(performed) if name in LARGE_GAMES else 0)


@each_game
def test_a_seed_gives_one_game(name):
    first, again, other = (played(Game.open(name, seed=seed)) for seed in (3, 3, 4))
    assert first.history == again.history != other.history
    assert first.events() == again.events()


@each_game
def test_what_is_listed_is_what_the_engine_takes(name):
    game, player, random = Game.open(name, seed=5), rulelang.bot("random", 5), Random(5)
    seen = set()
    while game.prompt.kind != "over":
        for action in game.actions() if random.random() < 0.5 else ():
            seen.add(action.status)
            assert bool(action.options) != bool(action.reasons)
            if action.status == "illegal":
                with pytest.raises(IllegalAnswer) as raised:
                    game.answer(action.name)
                assert raised.value.reasons == action.reasons
            for binding in random.sample(action.options, min(2, len(action.options))):
                trial, depth = game.copy(), len(state_of(game).frames)
                events = trial.answer({"action": action.name, **binding})
                assert next(e for e in events if e.kind == "action").data["arguments"] == binding
                while len(state_of(trial).frames) > depth and trial.prompt.kind != "over":
                    trial.answer(player(trial))
        game.answer(player(game))
    assert seen == {"legal", "illegal"}


@each_game
def test_every_offered_option_is_taken(name):
    game, player, random = Game.open(name, seed=6), rulelang.bot("random", 6), Random(6)
    while game.prompt.kind != "over":
        if random.random() < 0.15:
            assert game.prompt.options
            for option in game.prompt.options:
                by_id, by_record = game.copy(), game.copy()
                by_id.answer(option.id)
                by_record.answer(by_id.history[len(game.history)].value)
                assert by_record.history == by_id.history
        game.answer(player(game))


@each_game
@pytest.mark.parametrize("real_table", [False, True])
def test_saving_or_undoing_anywhere_leads_to_the_same_end(name, real_table, tmp_path):
    scenario = without_coordinates(name, tmp_path) if real_table else name
    straight = played(Game.open(scenario, seed=7), seed=7)
    assert straight.prompt.kind == "over"
    answers = [answer.value for answer in straight.history if answer.asked]
    for cut in Random(7).sample(range(1, len(answers)), 2):
        game = Game.open(scenario, seed=7)
        for answer in answers[:cut]:
            game.answer(answer)
        game.save(tmp_path / "save.json")
        undone = straight.copy()
        for _ in answers[cut:]:
            undone.undo()
        for resumed in (Game.load(tmp_path / "save.json"), undone):
            assert resumed.view() == game.view()
            for answer in answers[cut:]:
                resumed.answer(answer)
            assert (resumed.history, resumed.view(), resumed.events()) == (
                straight.history,
                straight.view(),
                straight.events(),
            )


@each_game
def test_a_game_can_be_played_with_typed_dice(name):
    game = played(Game.open(name, seed=8, dice="manual"))
    assert game.prompt.kind == "over"
    assert all(answer.asked for answer in game.history if answer.prompt == "roll")


@each_game
def test_the_greedy_bot_fights(name):
    def attacks(bot):
        game = played(Game.open(name, seed=2), bot=bot)
        measured = [name for name, action in state_of(game).code.program.actions.items() if action.offer.parameters]
        actions = [event.data["name"] for event in game.events() if event.kind == "action"]
        return sum(action in measured for action in actions) / len(actions)

    assert attacks("greedy") > 1.3 * attacks("random")


def test_no_name_of_any_game_is_in_the_code_or_the_grammar():
    names = set()
    for name in GAMES:
        book = state_of(Game.open(name)).code.program.book
        names |= {book.name, *book.actions, *book.cards, *(name for _, name in (*book.fields, *book.traits))}
    names -= {"Passable", "Transparent", "Opaque"}
    grammar = re.sub(r"//.*", "", (ROOT / "grammar" / "rules.lark").read_text())
    literals = set(re.findall(r'"([^"]+)"', grammar))
    for path in (ROOT / "rulelang").rglob("*.py"):
        tokens = tokenize.generate_tokens(io.StringIO(path.read_text()).readline)
        literals |= {token.string.strip("\"'") for token in tokens if token.type == tokenize.STRING}
    assert sorted(names & literals) == []
