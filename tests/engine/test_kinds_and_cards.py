"""Traits of actions, lifted clauses, cards that act, choices of several, limits on a force, and renaming."""

import pytest
from support import YARD, action, compiled, hurt, model, opened, option_ids, play, statuses, yard, yard_scenario

from rulelang import Game, RulesError
from rulelang.analysis.checker import find_holes
from rulelang.game import state_of

ABILITIES = """\
trait Ability for actions
rule Abilities:
    during Ability:
        costs 1 Energy
        not after Ability
    after Ability: increase Hurt by 10
action Roar:
    counts as Ability
    increase Hurt by 1
action Stomp:
    counts as Ability
"""


def test_actions_of_one_kind_share_clauses_costs_and_hooks():
    game = yard(ABILITIES, "house rule Club:\n    amend action Walk:\n        add counts as Ability\n")
    play(game, "Roar")
    assert (hurt(game, "ann"), model(game, "ann")["state"]["Energy"]) == (11, 1)
    assert [name for name, status in statuses(game).items() if status == "legal"] == ["Strike"]


def test_a_kind_that_has_no_action_yet_loads():
    assert "Walk" in statuses(yard(ABILITIES.partition("action Roar")[0]))


def test_an_action_that_is_only_a_reaction():
    game = yard(
        "action Duck:\n    only as a reaction\n    set Hurt to 7\nrule R:\n    before Strike: target performs Duck\n"
    )
    assert action(game, "Duck").reasons[0].detail == "this is ann's own activation"
    play(game, "Strike")
    assert hurt(game) == 7


@pytest.mark.parametrize(
    ("ending", "is_done"), [("", False), (", even if engaged", False), (", even if engaged, even if not Tough", True)]
)
def test_a_granted_action_can_ignore_clauses(ending, is_done):
    rules = "action Brace:\n    not if engaged\n    only if Tough\n    set Hurt to 7\n"
    game = yard(rules + f"action Order:\n    perform Brace for free{ending}\n", blue={"at": [6.5, 5]})
    play(game, "Order")
    assert (hurt(game, "ann"), statuses(game)["Brace"]) == (7 * is_done, "illegal")


DECK = """\
trait Trick for cards
card Ambush for sides:
    counts as Trick
    2 copies
    when played:
        increase Score by 3
card Second Wind for models:
    counts as Trick
    when played:
        increase Energy by 5
        withdraw Second Wind
action Cheat:
    choose trick from Trick cards not in play
    play trick
    if trick is Ambush: increase Hurt by 1
"""


def test_a_card_acts_when_it_is_played_and_a_deck_has_copies():
    game = yard(DECK)
    play(game, "Cheat")
    assert option_ids(game) == ["Red's Ambush 1", "Red's Ambush 2", "Second Wind"]
    play(game, "Red's Ambush 2", "Cheat", "Ambush", "Cheat")
    ann = model(game, "ann")
    assert (game.view()["sides"][0]["state"]["Score"], ann["state"]["Hurt"], ann["state"]["Energy"]) == (6, 2, 7)
    assert ann["cards"] == [] and Game.load(game.as_save()).view() == game.view()


@pytest.mark.parametrize(
    ("words", "answers", "total"),
    [
        ("choose 2", [4, 1], 5),
        ("choose up to 3", [4, "none"], 4),
        ("choose up to Might", [4, 3], 7),
        ("choose (Might + 9)", [1, 2, 3], 10),
        ("may choose 2", ["none"], -1),
    ],
)
def test_several_are_chosen_one_prompt_at_a_time(words, answers, total):
    lines = f"{words} picks from 1 to 4:\n        for each pick among picks: increase Hurt by pick\n"
    game = yard(f"action Probe:\n    {lines}    otherwise: set Hurt to -1\n")
    play(game, "Probe", *answers)
    assert (hurt(game, "ann"), game.prompt.name) == (total, "action")


LIMIT = "force limit Muscle: total Might of its models is at most 2\n"
STRONG = {"stats": {"Speed": 4, "Might": 5, "Aim": 4}}


def test_a_force_that_breaks_a_limit_is_refused_with_the_line_and_the_total():
    with pytest.raises(
        RulesError, match=r"(?s)Blue's force breaks the limit Muscle: total Might of its models is 5.*1.rules:1"
    ):
        yard(LIMIT, blue=STRONG, start=None)
    assert yard(LIMIT, start=None) and yard(LIMIT, blue=STRONG)  # a position is not judged
    assert yard(LIMIT, "house rule Open:\n    remove force limit Muscle\n", blue=STRONG, start=None)


@pytest.mark.parametrize("even", ["even if Might is not above 9", "even if not Might is above 9"])
def test_even_lifts_an_only_if_line(even):
    game = yard(
        f"action Heave:\n    only if Might is above 9\n    set Hurt to 1\naction Order: perform Heave, {even}\n"
    )
    assert "ann performs Heave" in "".join(play(game, "Order"))


def test_check_reports_a_broken_limit():
    setup = state_of(yard(blue=STRONG, start=None)).setup
    assert [hole.kind for hole in find_holes(compiled(YARD, LIMIT), setup) if "Muscle" in hole.diagnostic.message] == [
        "force-limit"
    ]


EDITION = """\
house rule Edition:
    rename action Walk to Reposition
    rename Might to Strength
    amend action Reposition:
        costs 2 Energy
house rule Older:
    during Walk:
        increase Speed by 1"
    increase Might by 1
"""


def test_a_house_rule_renames_and_older_files_still_load():
    game = yard(EDITION)
    assert set(statuses(game)) == {"Reposition", "Strike"} and model(game, "ann")["modified"] == {"Strength": 3}
    assert play(game, "Reposition") == ["ann performs Reposition (2 Energy)"] and game.prompt.allowance == 5
    after = opened(yard_scenario(start={"active": "ann", "done": ["Walk"]}), YARD, EDITION)
    assert model(after, "ann")["done"] == ["Reposition"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("action Roar:\n    counts as Ability", "trait Ability for actions"),
        ("action Order: perform Walk, even if engaged", "no clause of Walk forbids this"),
        ("rule R:\n    when played: nothing", "only a card is played"),
        ("house rule H:\n    rename Wlak to Stroll", "did you mean Walk"),
        ("house rule H:\n    rename action Walk to Strike", 'called "Strike" already'),
        ("state of models:\n    Rival: a model, kept between games", "not those that name a thing"),
    ],
)
def test_mistakes(rules, message):
    with pytest.raises(RulesError, match=message):
        yard(rules)
