from fractions import Fraction
from random import Random

import icepool
import pytest
from brute_force import as_if_large, enumerated, mean
from support import POSITIONS, YARD, opened, play, played, yard, yard_scenario

import rulelang
from rulelang import Game, OddsError
from rulelang.analysis.odds import TooManyStates, advice
from rulelang.engine.prompts.table_prompts import MovePrompt
from rulelang.game import state_of


def hurt(game):
    state = state_of(game)
    return state.get(state.code.program.book.fields["model", "Hurt"], state.roster.parts(state.sides[1], "model")[0])


ON_DICE = [
    "treat 1s as {face}s in {pool}",
    "if {other} is above 4: treat 2s as 1s in {pool}",
    "may reroll any of {pool} showing 1",
    "{who} may reroll one of {pool}",
    "reroll {pool} showing {face}",
    "reroll {pool} showing (2 or 5)",
    "treat (1 or 4) as {face} in {pool}",
    "{who} discards one of {pool}",
    "keep best 1 of {pool}",
    "keep worst 1 of {pool}",
    "increase {pool} by 1",
    "keep matching {pool} in Spare",
    "keep {pool} showing 3+ in {other}",
    "set Spare to {pool}",
    "if {pool} is at least {face}: increase target's Hurt by 1",
    "{who} chooses pick from faces of {pool}\n    increase target's Hurt by number of {other} showing pick",
    "draw luck from 1 to 2\n    increase target's Hurt by luck",
]
SCORES = [
    "if mine is above yours: increase target's Hurt by 2",
    "if yours is mine: increase target's Hurt by 3",
    "if yours is at most 3: increase target's Hurt by 1",
    "increase target's Hurt by number of mine showing 3+ - number of yours showing 4",
    "increase target's Hurt by number of mine showing less than 3",
    "increase target's Hurt by total of mine - total of Spare",
]


@pytest.mark.parametrize("seed", range(120))
def test_merged_odds_equal_a_plain_enumeration(seed):
    random = Random(seed)

    def line(pool, other):
        return random.choice(ON_DICE).format(
            pool=pool, other=other, face=random.randint(2, 4), who=random.choice(["it", "target"])
        )

    lines = ["roll 2d4 as mine", f"target rolls {random.choice(['d4', 'd4 + 1', '2d3'])} as yours"]
    lines += [line(*random.sample(["mine", "yours"], 2)) for _ in range(random.randint(0, 3))] + random.sample(
        SCORES, random.randint(1, 2)
    )
    game = yard(
        "state of models:\n    Spare: dice\naction Duel:\n    choose target from enemies\n"
        + "".join(f"    {line}\n" for line in lines)
    )
    fast = rulelang.odds(game, "Duel", "Harm")
    with as_if_large():
        veiled = rulelang.odds(game, "Duel", "Harm")
    game.answer("Duel")
    plain = enumerated(game, hurt)
    assert fast.mean == veiled.mean == mean(plain), lines
    assert sum(fast.distribution.values()) == 1
    if not any(word in line for line in lines for word in ("may", "discards", "chooses")):
        assert fast.distribution == veiled.distribution == plain, lines


@pytest.mark.parametrize(("mine", "yours"), [(6, 5), (20, 20)])
def test_totals_agree_with_icepool(mine, yours):
    game = yard(f"""
        action Duel:
            choose target from enemies
            roll {mine} dice as mine
            roll {yours} dice as yours
            treat 1s as 3s in yours
            treat 2s as 3s in yours
            if mine is above yours: increase target's Hurt by 1
    """)
    expected = (mine @ icepool.d6 > yours @ icepool.d6.map({1: 3, 2: 3})).probability(True)
    assert rulelang.odds(game, "Duel", limit=5_000).mean == expected


def test_counts_with_rerolls_agree_with_icepool():
    game = yard("rule Lucky:\n    after Blow:\n        may reroll any of blow showing 1\n")
    expected = 5 @ (icepool.d6.reroll([1], depth=1) >= 4)
    found = rulelang.odds(game, "Strike", stats={"Might": 5}).distribution
    assert found == {hits: expected.probability(hits) for hits in expected.outcomes()}


def test_several_attacks_in_a_row():
    assert (
        rulelang.odds(yard(), "Strike", times=3).distribution
        == rulelang.odds(yard(), "Strike", stats={"Might": 6}).distribution
    )


def test_attacks_in_a_row_stop_when_the_target_is_gone():
    game = yard("rule Falling:\n    after Strike:\n        if target's Hurt is above 0: remove target\n")
    assert rulelang.odds(game, "Strike", times=2).distribution == {
        0: Fraction(1, 16),
        1: Fraction(10, 16),
        2: Fraction(5, 16),
    }


def test_a_choice_may_share_its_name_with_a_keyword():
    game = yard("action Sow:\n    choose seed from 1 to 3\n    increase Hurt by seed\nmeasure Sown: Hurt\n")
    assert rulelang.odds(game, "Sow", choices={"seed": 2}).mean == 2
    with pytest.raises(rulelang.OddsError, match="goes in choices="):
        rulelang.odds(game, "Sow", seed="2")


def test_a_sweep():
    table = {aim: rulelang.odds(yard(), "Strike", stats={"Aim": aim}) for aim in ("2+", 6)}
    assert {aim: odds.mean for aim, odds in table.items()} == {"2+": Fraction(5, 3), 6: Fraction(1, 3)}


def test_a_step_on_its_own():
    game = yard("""
        step Nerve:
            roll 2d6 as test
            if test is below 7: increase Hurt by 1
        rule Checks:
            after Activation: do Nerve
        measure Shaken: change in Hurt
    """)
    assert rulelang.odds(game, "nerve", "Shaken", it="bob").mean == Fraction(15, 36)
    with pytest.raises(OddsError, match='Harm needs "blow"'):
        rulelang.odds(game, "Harm", "Harm", target="bob")


def test_advice_ranks_the_options_at_a_prompt():
    game = yard("rule Lucky:\n    after Blow:\n        may reroll any of blow\n")
    play(game, "Strike", [2, 5])
    assert [(a.option.id, a.odds.mean * 2) for a in advice(game)] == [("2", 3), ("2 5", 2), ("none", 2), ("5", 1)]


def test_past_the_limit_it_offers_sampling_which_is_seeded_and_near():
    game = yard("rule Lucky:\n    after Blow:\n        may reroll any of blow\n")
    with pytest.raises(TooManyStates, match="sampling"):
        rulelang.odds(game, "Strike", limit=3)
    sample = rulelang.odds(game, "Strike", samples=1_000, seed=1)
    assert sample == rulelang.odds(game, "Strike", samples=1_000, seed=1)
    assert sample.interval[0] < rulelang.odds(game, "Strike").mean < sample.interval[1]
    assert not sample.guessed


@pytest.mark.parametrize(
    "rules",
    [
        "roll 1000d1000 as blow\n    increase target's Hurt by number of matching blow",
        "repeat 600 times:\n        roll 1 die as blow\n        increase target's Hurt by 1",
    ],
)
def test_too_large_a_question_is_refused(rules):
    with pytest.raises(TooManyStates):
        rulelang.odds(yard(f"action Duel:\n    choose target from enemies\n    {rules}\n"), "Duel")


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ({"action": "Strik"}, "did you mean Strike"),
        ({"action": "Strike", "measure": "Pain"}, "Harm"),
        ({"action": "Strike", "target": "ann"}, "bob"),
        ({"action": "Strike", "weapon": "Club"}, "target"),
        ({"action": "Walk", "measure": "Harm"}, "Harm does not fit Walk"),
        ({"action": "Strike", "stats": {"Mite": 1}}, "Might"),
        ({"action": "Strike", "stats": {"Might": "lots"}}, "lots"),
    ],
)
def test_a_wrong_question_is_refused_with_the_valid_names(question, said):
    with pytest.raises(OddsError, match=said):
        rulelang.odds(yard(), **question)


def test_an_illegal_action_is_refused_with_its_reason():
    with pytest.raises(OddsError, match='bob is 9" from ann'):
        rulelang.odds(yard(blue={"at": [15, 5]}), "Strike")


def test_a_question_that_reads_a_secret_is_refused():
    rules = "state of sides:\n    Edge: a number, secret\nrule Sly:\n    increase Might by Edge\n"
    with pytest.raises(OddsError, match="Edge, which is secret"):
        rulelang.odds(opened(yard_scenario(), YARD, rules), "Strike")


def test_a_real_table_is_asked_for_its_facts():
    game = Game.open(POSITIONS / "real-table.yaml")
    with pytest.raises(rulelang.OddsError, match="Is grunt in cover from scout"):
        rulelang.odds(game, "Shoot", "Damage", target="grunt")
    means = [
        rulelang.odds(game, "Shoot", target="grunt", facts={"is grunt in cover from scout": said}).mean
        for said in ("yes", "no")
    ]
    assert means[0] < means[1]


def test_a_swept_stat_counts_before_the_action_too():
    game = yard("measure Left: change in (target's Might - target's Hurt)\n")
    assert rulelang.odds(game, "Strike", "Left", stats={"bob's Might": 9}).mean == -1


@pytest.mark.parametrize("samples", [None, 10])
def test_a_choice_made_in_secret_is_not_played_against_a_mind_reader(samples):
    game = yard("""
        action Feint:
            choose target from enemies
            in secret: choose guess from 1 to 3
            target chooses call from 1 to 3
            if call is not guess: increase target's Hurt by 1
    """)
    with pytest.raises(OddsError, match="secret"):
        rulelang.odds(game, "Feint", samples=samples)


def test_a_choice_too_wide_to_list_is_refused_and_not_cut_short():
    game = yard(
        "state of models:\n    Luck: dice\nrule Spending:\n    after Blow: may discard any of Luck\n",
        red={"state": {"Luck": [1, 2, 3, 4, 5, 6] * 4}},
    )
    with pytest.raises(TooManyStates, match="ways to pick"):
        rulelang.odds(game, "Strike")


def test_the_round_is_part_of_a_state():
    game = yard("""
        action Wait:
            choose target from enemies
            step Waiting:
                each round:
                    roll d2 as luck
                    if luck is 1 or round is 4: end Waiting
            roll d2 as luck
            set target's Hurt to round
    """)
    assert rulelang.odds(game, "Wait").distribution == {2: Fraction(1, 2), 3: Fraction(1, 4), 4: Fraction(1, 4)}


def test_python_estimates_only_when_asked_and_only_what_is_too_large(monkeypatch):
    monkeypatch.setattr("rulelang.analysis.odds.method._MOST_SAMPLES", 300)
    game = yard("rule Lucky:\n    after Blow:\n        may reroll any of blow\n")
    exact = rulelang.odds(game, "Strike")
    assert rulelang.odds(game, "Strike", samples="auto") == exact and exact.is_exact
    estimate = rulelang.odds(game, "Strike", samples="auto", limit=3)
    assert estimate.interval[0] < exact.mean < estimate.interval[1] and not estimate.is_exact


def test_advice_can_be_estimated():
    game = yard("rule Lucky:\n    after Blow:\n        may reroll any of blow\n")
    play(game, "Strike", [2, 5])
    ranked = advice(game, samples=200)
    assert (ranked[0].option.id, ranked[-1].option.id, ranked[0].odds.samples) == ("2", "5", 200)


def test_a_chance_that_never_came_up_keeps_an_interval():
    low, high = rulelang.odds(yard("measure Slain: target is removed\n"), "Strike", "Slain", samples=100).interval
    assert low == 0 and (1 - high) ** 100 == pytest.approx(0.05)


def test_the_bot_gives_up_on_an_action_that_is_too_much_work(monkeypatch):
    """Counted in moves, each of which finds a dozen paths."""
    solved = []
    monkeypatch.setattr(
        MovePrompt, "options", property(lambda prompt, own=MovePrompt.options: solved.append(1) or own.fget(prompt))
    )
    rules = YARD.replace("    step Blow:", '    repeat 4 times: move up to 3"\n    step Blow:').replace(
        'within 3"', 'within 30"'
    )
    assert played(opened(yard_scenario(), rules, dice="auto"), bot="greedy").prompt.kind == "over"
    assert 0 < len(solved) < 100


def test_the_greedy_bot_does_not_repeat_a_free_attack_for_ever():
    game = yard("action Jab:\n    choose target from enemies\n    increase target's Hurt by 2\n", dice="auto")
    assert played(game, bot="greedy", answers=300).prompt.kind == "over"


def test_a_choice_too_large_to_solve_is_guessed_by_what_tends_to_pay():
    lines = ["repeat 3 times:", "    choose push from 0 to 2", "    target chooses give from 0 to 2"]
    lines += ["    increase target's Hurt by 10 * (push + give)", "roll 600 dice as luck"]
    lines += ["if number of faces of luck is 1: increase target's Hurt by 1"]
    game = yard("action Shove:\n    choose target from enemies\n" + "".join(f"    {line}\n" for line in lines))
    estimate = rulelang.odds(game, "Shove", samples=10)
    assert estimate.guessed and estimate.distribution == {60: 1}
