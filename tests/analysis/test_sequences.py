from random import Random

import pytest

from rulelang import Game
from rulelang.analysis.sequences import MOST_SEQUENCES, activations
from rulelang.compiler.compiling import compile_rules
from rulelang.data import SHIPPED
from rulelang.files.rules import game_sources, load_program
from rulelang.files.text import Files
from rulelang.game import state_of
from rulelang.language.source import Source

GAME = """game Test:
    for each model:
        step Activation:
            take actions{must}
state of models:
    AP: a number, starts 3, resets before its Activation
"""
SCENARIO = """rules: test.rules
table: {width: 10, depth: 10}
sides:
  - {name: Red, models: [{id: one, base: 25mm, at: [2, 2]}]}
  - {name: Blue, models: [{id: two, base: 25mm, at: [8, 8]}]}
start: {active: one}
"""


def shipped(name):
    return load_program(game_sources(SHIPPED / name, Files()))


def small(text):
    return compile_rules([Source("test.rules", GAME.format(must="") + text)])


def random_rules(random):
    def some():
        return " or ".join(random.sample("WXYZ", random.randint(1, 2)))

    text = GAME.format(must=random.choice(["", f":\n                must end after {some()}"]))
    for name in "WXYZ":
        clauses = [f"not after {some()}", f"only after {some()}", f"not if (after {some()}) and (after {some()})"]
        lines = [f"costs {random.randint(0, 2)} AP", *random.sample(clauses, random.randint(0, 2))]
        lines += ["waive not after itself"] * (random.random() < 0.3)
        lines += ["end Activation" if random.random() < 0.2 else "nothing"]
        text += f"action {name}:\n" + "".join(f"    {line}\n" for line in lines)
    text += "rule Once:\n    during any action:\n        not after itself\n"
    return text + f"rule Tax:\n    during {some()}:\n        while after {some()}:\n            costs 1 more AP\n"


def played(game, done, longest):
    """Every way through the first activation, by asking the engine."""
    acting = game.actions() and game.prompt.model == "one"
    if done and (not acting or "end" in [option.id for option in game.prompt.options]):
        yield done
    for action in game.actions() if acting and len(done) < longest else ():
        if action.status == "legal":
            twin = game.copy()
            twin.answer(action.name)
            # The engine takes by itself an action that is the only thing to do.
            taken = tuple(a.value for a in twin.history if a.prompt == "action" and a.side == "Red")
            if len(taken := tuple(name for name in taken if name != "end")) <= longest:
                yield from played(twin, taken, longest)


@pytest.mark.parametrize("seed", range(30))
def test_sequences_are_those_that_the_engine_allows(seed, tmp_path):
    (tmp_path / "test.rules").write_text(random_rules(Random(seed)))
    (tmp_path / "test.yaml").write_text(SCENARIO)
    game = Game.open(tmp_path / "test.yaml")
    assert sorted(activations(state_of(game).code.program, longest=4).sequences) == sorted(played(game, (), 4))


def test_kill_team_is_listed_for_a_plain_operative():
    found = activations(shipped("kill-team"), 2).sequences
    assert {("Normal Move", "Shoot"), ("Pass", "Pass"), ("Dash", "Normal Move"), ("Fight",)} <= set(found)
    assert not {("Charge", "Dash"), ("Shoot", "Shoot"), ("Overwatch",)} & set(found)
    assert max(map(len, found)) == 2


def test_a_game_without_costs_needs_no_budget():
    found = activations(shipped("shockforce"), 1)
    attacks = ["Fire", "Close Combat", "Reserve"]
    assert found == ([("Move",), *[(a,) for a in attacks], *[("Move", a) for a in attacks]], None, None, None)


def test_the_usual_budget():
    start = state_of(Game.open("kill-team"))
    best = max(start.roster[model].stats["APL"] for model in start.roster.every("model"))
    assert activations(start.code.program, setup=start.setup)[1:3] == ("AP", best)
    assert activations(start.code.program).budget == 2
    assert activations(small("action A:\n    costs 1 AP\n")).budget == 3


def test_deleting_an_edge_adds_its_sequences():
    program = small("action A:\n    costs 1 AP\naction B:\n    costs 1 AP\n    not after A\n")
    before = set(activations(program, 2).sequences)
    program.graph.remove("A", "B", "forbids")
    assert set(activations(program, 2).sequences) - before == {("A", "B")}


def test_a_long_list_is_cut_at_a_whole_length():
    found = activations(small("".join(f"action A{n}:\n    nothing\n" for n in range(60))), longest=10**9)
    assert (found.cut_at, len(found.sequences)) == (2, 60 + 60**2)
    endless = activations(small("action A:\n    nothing\n"), longest=10**9)
    assert endless.cut_at == len(endless.sequences) < MOST_SEQUENCES


def test_a_negative_budget_is_refused():
    with pytest.raises(ValueError, match="at least 0"):
        activations(shipped("kill-team"), -1)
