"""Corners of names, patches and mistakes."""

from textwrap import dedent

import pytest
from support import YARD, compiled, hurt, model, opened, option_ids, play, value_of, yard, yard_scenario

from rulelang import RulesError
from rulelang.analysis.checker import find_holes
from rulelang.data import SHIPPED

LAST_NERVE = (SHIPPED / "last-nerve" / "last-nerve.rules").read_text("utf-8")


def grown(gains, club):
    """Last Nerve with more in it, and a club's house rule for it."""
    stats = {"stats": {"Pace": 4, "Nerve": "4+", "Might": 2, "Wounds": 20}}
    return opened(yard_scenario(red=stats, blue=stats), LAST_NERVE + dedent(gains), club)


def wounds_lost(game, id):
    return model(game, id)["state"]["Wounds Lost"]


def test_a_house_rules_hook_means_its_own_term_where_the_game_later_gives_that_name():
    gains = """
        action Strain:
            let toll be 1
            increase Wounds Lost by toll
    """
    club = """
        house rule Club:
            define toll: 10
            after Strain: increase Wounds Lost by toll
    """
    game = grown(gains, club)
    game.answer("Strain")
    assert wounds_lost(game, "ann") == 11


def test_keeping_one_name_apart_leaves_the_names_of_the_first_release_shared():
    club = """
        house rule Club:
            define toll: 10
            replace define hit roll: 3+
            after Attack Roll:
                if not in contact: increase Wounds Lost by toll
    """
    game = grown("define toll: 1\n", club)
    play(game, "Throw", [3, 4])
    assert (wounds_lost(game, "ann"), wounds_lost(game, "bob")) == (10, 2)


def test_the_singular_of_a_term_of_two_words_wins_over_a_built_in_phrase():
    count = 'number of other model within 9"'
    assert value_of(count) == 1
    assert value_of(count, "define other models: models with a Might above 9\n") == 0


@pytest.mark.parametrize("word", ["if", "not", "with"])
def test_a_line_that_gives_a_name_can_use_a_term_that_is_spelt_like_a_keyword(word):
    game = yard(f"define {word}: 4\naction Probe:\n    let bonus be {word} + 1\n    set Hurt to bonus\n")
    game.answer("Probe")
    assert hurt(game, "ann") == 5


def test_the_warning_about_a_name_that_is_spelt_like_a_keyword_points_at_the_word():
    rules = "define not engaged: Might is 2\naction Wait:\n    only if not engaged\n"
    [hole] = [hole for hole in find_holes(compiled(YARD, rules)) if hole.kind == "own-name"]
    assert (hole.diagnostic.line, hole.diagnostic.column) == (3, 13)


def test_replacing_one_name_of_a_line_of_state_leaves_the_others():
    game = yard(
        "state of models:\n    Luck, Grit: a number, starts 1\n",
        "house rule Club:\n    replace state of models:\n        Luck: a number, starts 5\n",
    )
    state = model(game, "ann")["state"]
    assert (state["Luck"], state["Grit"]) == (5, 1)


@pytest.mark.parametrize(
    ("text", "message", "hint"),
    [
        ("define (one) (other): yes\n", "needs a word of its own", ""),
        ('rule Fence for terrain:\n    measures 4" by 1"\n', "do not fit this rule", "length by width by height"),
        ('rule Flag for markers:\n    measures 1" by 1" by 1"\n', "do not fit this rule", "width by height"),
        ('rule Giant for units:\n    measures 2" by 2"\n', "do not fit this rule", ""),
        ("state of models:\n    Luck a number\n", "", "reads like: Energy: a number"),
        ("define ready:\n    Hurt is 0\n", "", 'starts with "only", "not", "if" or "otherwise"'),
        ("state of models:\n    Level: a number or Auto\naction Aim:\n    choose Level\n", "no list of words", "from"),
        ("action Jab:\n    choose target from enemies\n    only if target is any enemy\n", "says nothing", "is a"),
    ],
)
def test_a_mistake_is_named_on_its_line(text, message, hint):
    with pytest.raises(RulesError) as raised:
        compiled(YARD, text)
    [fault] = raised.value.diagnostics
    assert fault.line == text.count("\n")
    assert message in fault.message
    assert hint in (fault.hint or "")


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ('put Crate at 15" across 15" deep', True),
        ('put Crate at 8" across 5" deep', False),
        ("put a new Crate at first enemy", False),
        ("put it at first enemy", False),
        ("put it at first friend", False),
        ("put first marker at it", True),
    ],
)
def test_an_otherwise_follows_what_could_not_be_put_down(line, fits):
    rules = f"""
        rule Crate for terrain:
            measures 1" by 1" by 1"
        action Dump:
            {line}
            otherwise: increase Hurt by 1
            increase Hurt by 10
    """
    game = yard(rules, markers=[{"id": "flag", "at": [1, 1]}])
    play(game, "Dump")
    assert hurt(game, "ann") == (10 if fits else 11)


def test_an_otherwise_cannot_follow_a_sentence_that_always_happens():
    with pytest.raises(RulesError, match="cannot stand here"):
        yard('action Shout:\n    announce "Ho"\n    otherwise: nothing\n')


@pytest.mark.parametrize("test", ["target is the nearest enemy", "the nearest enemy is target", "target is prey"])
def test_any_that_ties_for_nearest_is_the_nearest(test):
    scenario = yard_scenario()
    bob = scenario["sides"][1]["models"][0]
    scenario["sides"][1]["models"] += [{**bob, "id": "bea", "at": [2, 5]}, {**bob, "id": "ben", "at": [5, 8.5]}]
    game = opened(scenario, YARD, f"define prey: nearest enemy\nrule Close:\n    during Strike: only if {test}\n")
    game.answer("Strike")
    assert option_ids(game) == ["bob", "bea"]


@pytest.mark.parametrize(("reach", "hurt_by"), [(4, 3), (1, 2)])
def test_a_model_that_falls_under_an_aura_keeps_what_it_gave(reach, hurt_by):
    rules = f"""
        rule Mighty for models:
            increase Might by 1
        rule Banner for models:
            enemies within {reach}" gain Mighty
        action Slay:
            choose foe from enemies
            remove foe
            set Hurt to foe's Might
    """
    game = yard(rules, red={"traits": ["Banner"]})
    play(game, "Slay")
    assert hurt(game, "ann") == hurt_by


@pytest.mark.parametrize("end", ["the action", "Activation"])
@pytest.mark.parametrize("moment", ["Probe", "Inner"])
def test_state_resets_after_what_an_end_in_an_action_leaves(moment, end):
    rules = f"""
        state of models:
            Rage: a number, resets after {moment}
        action Probe:
            step Inner: set Rage to 3
        rule Cut Short:
            after {moment}: end {end}
    """
    game = yard(rules)
    play(game, "Probe")
    assert model(game, "ann")["state"]["Rage"] == 0
