"""Each case is a small game. A line that ends in `# <- kind: words` must get that finding, and no other line any."""

import re
from textwrap import dedent

import pytest
from support import opened, yard

from rulelang import Game
from rulelang.analysis.checker import KINDS, find_holes
from rulelang.data import SHIPPED
from rulelang.files.documents import read_document
from rulelang.files.rules import game_sources, load_program, shipped_games
from rulelang.files.scenario import read_setup
from rulelang.files.text import Files
from rulelang.game import state_of
from rulelang.language.source import Source

GAME = """
game Test:
    step Battle:
        each round:
            for each model:
                step Activation: take actions
            if round is 3: end Battle
    victory goes to sides
"""
AP = "state of models:\n    AP: a number, starts 2, resets before its Activation\n"
MOVE = 'move up to 3"'


USE = "if test is above 9: remove it"
LUCK = "state of sides:\n    Luck: dice\nrule Lucky:\n    before Activation: roll 2 dice as Luck\n"
BOOM = "step Boom:\n    remove it\naction Fire:\n    do Boom\n"
DUEL = """stats of models:
    Might: a number
action Duel:
    choose target from enemies
    if Might is above target's Might: remove target
"""
SCORE = "state of sides:\n    Score: a number\nmeasure Gain: change in Score\n"
AIM = "stats of models:\n    Aim: a target roll\n"
TAUNT = ("costs 1 AP", "choose target from enemies", 'target may move up to 1"', "otherwise:")
COUNTED = ("roll 2 dice as test", "if any test showing 6: remove it")
BLOWS = """step Blow: nothing
action Brawl:
    choose target from enemies
    do Blow
    target does Blow
role when it is attacked: target during Brawl with it as attacker
rule Thorns for models:
    when it is attacked:
"""
KIT = "card Kit for models:\n    counts as Gear\ntrait Gear for cards\nmeasure Kitted: number of Gear cards\n"
PIERCING = """define piercing: 0
action Stab:
    only if piercing is above round
rule Sharp x for models:
    limit piercing to at least x
"""
# For each kind that needs a scenario: a model that gets it, and one that does not.
ARMED = """stats of models:
    Clan: a word
trait Ranged for weapons
force limit Arms: number of its weapons is at most 1
rule Reach x for models:
    during Fire:
        only if x is above 0
action Fire:
    only if Clan is "Wolf"
    choose weapon from Ranged weapons
"""
SOUND = {"stats": {"Clan": "wolf"}, "traits": ["Reach 1"], "weapons": [{"name": "Gun", "traits": ["Ranged"]}]}
IN_A_SCENARIO = {
    "unknown-word": {"stats": {"Clan": "Wolves"}},
    "odd-value": {"traits": ["Reach-1"]},
    "force-limit": {"weapons": [{"name": name, "traits": ["Ranged"]} for name in ("Gun", "Bow")]},
    "unusable-weapon": {"weapons": [{"name": "Gun"}]},
}


def game(*lines):
    return "game Test:\n" + "".join(f"    {line}\n" for line in lines) + "    victory goes to sides\n"


def action(name, *lines):
    return f"action {name}:\n" + "".join(f"    {line}\n" for line in lines or ["nothing"])


def state(*fields, of="models"):
    return f"state of {of}:\n" + "".join(f"    {field}\n" for field in fields)


def activation(must):
    return game("for each model:", "    step Activation:", "        take actions:", f"            must {must}")


def attack(name, *clauses):
    return action(name, *clauses, "choose target from enemies", "roll 1 die as result")


# For each kind: the cases that show it, and those that come close and must not.
FURY = action("Hit", "only if might is above 0") + "define might: 2\nrule Fury:\n    increase might by might"
CASES = {
    "own-name": {
        "a built-in trait": "trait Passable for terrain  # <- own-name: does not do what the built-in\n"
        + action("Wade", "only if inside Passable terrain"),
        "a built-in phrase": "define other: round is 1\n"
        + action("Wait", "only if any other model  # <- own-name: your own"),
        "not: the only reading": "define and: round is 1\n" + action("Wait", "only if any and model"),
    },
    "shared-name": {
        "the game's": "action Test: nothing  # <- shared-name: rename\n",
        "an action": action("Wait") + "house rule Club:\n    action Wait: nothing  # <- shared-name: amend\n",
        "not: a replacement": action("Wait") + "house rule Club:\n    replace action Wait: nothing\n",
    },
    "too-costly": {
        "a constant start": AP + action("Slam", "costs 3 AP  # <- too-costly: never more than 2"),
        "nothing gives it": state("Mana: a number") + action("Zap", "costs 1 Mana  # <- too-costly: nothing gives"),
        "a ceiling": state("Mana: a number")
        + action("Rest", "set Mana to Mana + 1, at most 3")
        + action("Zap", "costs 4 Mana  # <- too-costly: never more than 3"),
        "a limit line": state("Mana: a number")
        + action("Rest", "increase Mana by 1, to at most 3")
        + action("Zap", "costs 4 Mana  # <- too-costly: never more than 3"),
        "one bonus": AP
        + "rule Eager:\n    before Activation:\n        if round is 1: increase AP by 1\n"
        + action("Jab", "costs 3 AP")
        + action("Slam", "costs 4 AP  # <- too-costly: never more than 3"),
        "a surcharge": AP
        + action("Slam", "costs 2 AP  # <- too-costly: costs 3 AP")
        + "rule Tax:\n    during Slam:\n        costs 1 more AP\n",
        "with what it needs": AP
        + action("Aim", "costs 1 AP")
        + action("Snipe", "costs 2 AP", "only after Aim  # <- too-costly: what must come before"),
        "an option": AP
        + action("Act", "choose one:", "    option Big:", "        costs 3 AP  # <- too-costly: Big can never"),
        "not: exactly enough": AP + action("Slam", "costs 2 AP"),
        "not: it builds up": state("Mana: a number")
        + action("Rest", "increase Mana by 1")
        + action("Zap", "costs 9 Mana"),
        "not: a repeated option builds it up": AP
        + "rule Pump:\n    before Activation:\n"
        + "        may choose repeatedly:\n            option More: increase AP by 1\n"
        + action("Slam", "costs 9 AP"),
        "not: a discount": AP
        + action("Slam", "costs 3 AP")
        + "rule Big for models:\n    during Slam:\n        costs 1 less AP\n",
        "not: granted free": AP + action("Slam", "costs 3 AP") + action("Call", "may perform Slam for free"),
        "not: refilled": AP
        + action("Aim", "costs 2 AP", "set AP to 2")
        + action("Snipe", "costs 2 AP", "only after Aim"),
        "not: a stat": "stats of models:\n    Wits: a number\n"
        + state("AP: a number, starts Wits")
        + action("Slam", "costs 30 AP"),
    },
    "contradiction": {
        "a term and its meaning": 'define close: any enemy within 1"\n'
        + action("Hit", "only if close", 'not if any enemy within 1"  # <- contradiction: "only if close"'),
        "amounts": action("Hit", "only if round is above 3", "only if round is at most 3  # <- contradiction"),
        "words": state("Stance: Low or High")
        + action("Shift", "choose Stance")
        + action("Hit", "only if Stance is Low and Stance is High  # <- contradiction: can never hold"),
        "distances": action(
            "Hit", "choose foe from enemies", 'only if foe is within 2"', 'not if foe is within 6"  # <- contradiction'
        ),
        "out of range": AP + action("Hit", "costs 1 AP", "only if AP is above 2  # <- contradiction: never hold"),
        "not: a band": action("Hit", "choose foe from enemies", 'only if foe is within 6"', 'not if foe is within 2"'),
        "not: one value left": action("Hit", "only if round is at least 3", "not if round is above 3"),
        "not: different things": action("Hit", 'only if any enemy within 1"', 'not if any friend within 1"'),
        "not: waived": action("Hit", "only if round is 1", "not if round is 1")
        + "rule Sly for models:\n    waive not if round is 1\n",
        "not: banned on purpose": action("Hit", "never"),
    },
    "impossible-order": {
        "each other": action("A", "only after B  # <- impossible-order: needs B")
        + action("B", "only after A  # <- impossible-order: needs A"),
        "needs what excludes it": action("A") + action("B", "only after A  # <- impossible-order", "not after A"),
        "needs rivals": action("A", "not after B")
        + action("B", "not after A")
        + action("C", "only after A", "only after B  # <- impossible-order: A and B"),
        "needs a last action": action("A", "end Activation")
        + action("B", "only after A  # <- impossible-order: activation is over"),
        "needs a banned action": action("A", "never") + action("B", "only after A  # <- impossible-order: either"),
        "not: a chain": action("A") + action("B", "only after A") + action("C", "only after B", "only after A"),
        "not: one way is left": action("A") + action("B") + action("C", "only after A or B", "not after A"),
        "not: it may not end": action("A", "if round is 1: end Activation") + action("B", "only after A"),
    },
    "never-offered": {
        "no take actions": game("nothing")
        + "action A:  # <- never-offered\n    may perform B\naction B:  # <- never-offered\n    nothing\n",
        "not: granted": game("for each model: perform A") + action("A", "may perform B") + action("B"),
    },
    "one-sided-exclusion": {
        "two moves": action("Walk", MOVE) + action("Run", "not after Walk  # <- one-sided-exclusion: Walk can", MOVE),
        "the price of a move": action("Run", MOVE) + attack("Fire", "not after Run  # <- one-sided-exclusion"),
        "two attacks": attack("Stab") + attack("Fire", "not after Stab  # <- one-sided-exclusion"),
        "two of a family": action("A", "not after B")
        + action("B", "not after A or C")
        + action("C", "not after A or B  # <- one-sided-exclusion: C cannot follow A"),
        "under a trait": action("Run", MOVE)
        + attack("Fire")
        + "rule Slow for models:\n    during Fire:\n        not after Run  # <- one-sided-exclusion\n",
        "not: both ways": action("Walk", "not after Run", MOVE) + action("Run", "not after Walk", MOVE),
        "not: move then attack": action("Walk", "not after Fire", MOVE) + attack("Fire"),
        "not: aim then shoot": action("Aim", "not after Fire") + attack("Fire"),
        "not: it ends the activation": action("Run", MOVE) + action("Hide", "not after Run", "end Activation"),
        "not: no points for both": AP
        + action("Run", "costs 2 AP", MOVE)
        + attack("Fire", "costs 1 AP", "not after Run"),
    },
    "unused-step": {
        "only the outermost": "define luck: 1\nstep Morale:  # <- unused-step: do Morale\n    step Inner: do Panic\n"
        "step Panic:\n    repeat luck times: nothing\n",
        "each other": "step Ping:  # <- unused-step\n    do Pong\nstep Pong:\n    do Ping\n",
        "not: done": "step Morale:\n    nothing\n" + action("A", "do Morale"),
    },
    "unused-term": {
        "only the outermost": "define late: round is above cutoff  # <- unused-term: late\ndefine cutoff: 2\n",
        "not: used": "define late: round is 3\n" + action("A", "only if late"),
    },
    "circular-terms": {
        "two": "define bold: not timid  # <- circular-terms: define each other\ndefine timid: not bold\n",
        "itself": "define size: (size + 1) * 2  # <- circular-terms: by itself\n",
        "not: a parameter": "define size: 1  # <- unused-term\ndefine double (size): size * 2  # <- unused-term\n",
    },
    "unused-trait": {
        "plain": "trait Brave for models  # <- unused-trait: Brave\n",
        "not: tested": "trait Brave for models\n" + action("A", "only if Brave"),
        "not: it has a rule": "rule Brave for models:\n    after Activation: nothing\n",
        "not: it counts as another": "rule Mist for terrain:\n    counts as Passable\n",
    },
    "unused-stat": {
        "plain": "stats of models:\n    Luck: a number  # <- unused-stat: Luck\n",
        "not: read": "stats of models:\n    Pace: a distance\n" + action("A", "move up to Pace"),
    },
    "unattached": {
        "a hook": "step Morale:  # <- unused-step\n    nothing\n"
        "rule R:\n    after Morale:  # <- unattached: Morale never happens\n        nothing\n",
        "a modifier": "define reach: 1\n"
        + action("A", "only if reach is above round")
        + action("B")
        + "rule R:\n    during B:\n        increase reach by 1  # <- unattached: nothing reads reach during B\n",
        "a price": 'rule Low for terrain:\n    allow Crossing for 1"  # <- unattached: no model moves\n',
        "a waiver": action("A", "not if round is 1")
        + "rule R:\n    waive not if round is 2  # <- unattached: no clause\n",
        "a name that is given elsewhere": DUEL
        + action("Aid", "choose ally from friends", "remove ally")
        + "rule R:\n    during Duel:\n        reduce ally's Might by 1  # <- unattached: nothing reads ally's Might\n",
        "an action's own waiver": action("A", "waive not after itself  # <- unattached: during A"),
        "not: all four attach": 'define reach: 1"\n'
        + action("A", "not if round is 1", "move up to reach")
        + 'rule R for models:\n    after A: nothing\n    increase reach by 1"\n    allow Crossing for 1"\n'
        "    waive not if round is 1\n",
    },
    "never-read": {
        "a flag": state("Tired: yes or no  # <- never-read") + action("A", "it becomes Tired"),
        "a count that feeds itself": state("Kills: a number  # <- never-read") + action("A", "increase Kills by 1"),
        "not: a clause": state("Tired: yes or no") + action("A", "not if Tired", "it becomes Tired"),
        "not: a measure": state("Kills: a number")
        + action("A", "increase Kills by 1")
        + "measure K: change in Kills\n",
    },
    "never-set": {
        "a flag": state("Tired: yes or no, resets before Battle  # <- never-set: always no") + action("A", "not Tired"),
        "not: a setting": state("Last: a number, starts 2", of="the game") + action("A", "only if round is Last"),
        "not: rolled": state("Pool: dice") + action("A", "only if Pool is 0", "roll 2 dice as Pool"),
    },
    "unused-state": {
        "plain": state("Mood: a number  # <- unused-state"),
        "not: in an unused step": state("Mood: a number") + "step S:  # <- unused-step\n    increase Mood by 1\n",
    },
    "endless-game": {
        "no end": game("each round:  # <- endless-game", "    nothing"),
        "it ends only a part": game("each round:  # <- endless-game", "    step Turn: end Turn"),
        "not: victory": game("each round:", "    if round is 3: victory goes to sides"),
        "not: an action ends it": game("step Raid:", "    each round:", "        for each model: take actions")
        + action("Flee", "end Raid"),
    },
    "endless-loop": {
        "repeat while": game("let left be 3", "repeat while left is above 0:  # <- endless-loop", "    nothing"),
        "repeat until": game("repeat until round is 2:  # <- endless-loop", "    roll 1 die as result"),
        "nobody tires": state("Ready: yes or no, starts yes")
        + game(
            "alternate sides from first side while any Ready model:  # <- endless-loop: changes Ready",
            "    for each of its models: take actions",
        )
        + action("Kill", "remove first enemy"),
        "a menu": game("choose repeatedly:  # <- endless-loop: Wait can always", "    option Wait: nothing"),
        "not: counted down": game("let left be 3", "repeat while left is above 0: reduce left by 1"),
        "not: rolled again": game("repeat until result is 6:", "    roll 1 die as result"),
        "not: left by end": game("step S:", "    repeat while yes:", "        end S"),
        "not: an action tires": state("Ready: yes or no, starts yes")
        + game("repeat while any Ready model:", "    for each model: take actions")
        + action("Rest", "it is no longer Ready"),
        "not: last one standing": game("repeat while number of models is above 1:", "    for each model: take actions")
        + action("Kill", "remove first enemy"),
        "not: declined": game("may choose repeatedly:", "    option Wait: nothing"),
        "not: paid for": game("let coins be 2", "choose repeatedly:", "    option Buy:", "        costs 1 coin"),
    },
    "endless-activation": {
        "a trap": activation("end after Rest  # <- endless-activation: Wait is free")
        + action("Wait")
        + action("Rest", "not after Wait or Rest"),
        "nothing changes it": activation("end on the table and round is 2  # <- endless-activation") + action("Wait"),
        "not: it can be met": activation("end after Rest") + action("Wait") + action("Rest"),
        "not: it runs out": activation("end after Rest")
        + action("Wait", "not after itself")
        + action("Rest", "not after Wait"),
        "not: it can move there": activation('end within 1" of any enemy') + action("Walk", MOVE),
    },
    "whose-rule": {
        "both parties": DUEL
        + "rule Keen for models:\n    during Duel:\n        increase Might by 1  # <- whose-rule: too\n",
        "a party whose stat is never read": "stats of models:\n    Might: a number\n"
        + action("Duel", "choose target from enemies", "if Might is 3: remove target")
        + "rule Keen for models:\n    during Duel:\n        reduce target's Might by 1  # <- whose-rule: never read\n",
        "each enemy's side": SCORE
        + action("Reap", "for each enemy: increase Score by 1  # <- whose-rule: enemy's side"),
        "not: said outright": SCORE
        + action(
            "Reap", "for each enemy: increase its side's Score by 1", "for each foe among enemies: set Score to 1"
        ),
        "after another declines": AP
        + action("Taunt", *TAUNT, "    reduce AP by 1  # <- whose-rule: not the AP of target"),
        "not: the other is named": AP + action("Taunt", *TAUNT, "    reduce target's AP by 1"),
        "a step that both parties have": BLOWS + "        after Blow: remove attacker  # <- whose-rule: both parties\n",
        "not: the holder's own step": BLOWS + "        after Blow: remove it\n",
        "a card of several models": KIT + action("Use", "play Kit", "withdraw Kit  # <- whose-rule: every model"),
        "not: one model's card": KIT + action("Use", "play Kit", "withdraw Kit from it"),
        "not: with a role": DUEL
        + "role when it duels: it during Duel\n"
        + "rule Keen for models:\n    when it duels:\n        increase Might by 1\n",
    },
    "not-yet-done": {
        "granted by the action": action("Hit", "may perform Flee  # <- not-yet-done: after Hit")
        + action("Flee", "only after Hit"),
        "not: granted to another": action("Hit", "choose foe from enemies", "foe may perform Flee")
        + action("Flee", "only after Hit"),
    },
    "unmodified-value": {
        "doubled beside a sum": FURY + "  # <- unmodified-value\nrule Zeal:\n    increase might by 1\n",
        "not: alone": FURY + "\n",
    },
    "only-one": {
        "a number in a name": action("Lead", "choose up to two allies from friends  # <- only-one"),
        "not: one": action("Lead", "choose ally from friends"),
    },
    "unclear-roll": {
        "target rolls": AIM + action("Aim", "only if Aim is above 4+  # <- unclear-roll: worse than"),
        "not: better than": AIM + action("Aim", "only if Aim is better than 4+"),
        "a total": action("Try", *COUNTED, "if test is at least 4: remove it  # <- unclear-roll: one by one"),
        "not: said outright": action("Try", *COUNTED, "if total of test is at least 4: remove it"),
        "not: one die": action("Try", "roll d6 as test", COUNTED[1], "if test is at least 4: remove it"),
    },
    "ignored-condition": {
        "a size": action("Drop", "place a new Flag")
        + 'rule Flag for markers:\n    while round is 1:\n        measures 1" by 1"  # <- ignored-condition\n',
        "not: on its own": action("Drop", "place a new Flag") + 'rule Flag for markers:\n    measures 1" by 1"\n',
    },
    "chain-reaction": {
        "a reaction that is marked too late": DUEL
        + "state of models:\n    Answered: yes or no\n"
        + "rule Riposte:\n    after Duel:\n        if target is not Answered:\n"
        + "            target may perform Duel:  # <- chain-reaction: Answered\n"
        + "                it becomes Answered\n",
        "its own step": BOOM + "rule Chain:\n    after Boom:  # <- chain-reaction\n        for each enemy: do Boom\n",
        "not: another step": BOOM + "rule Chain:\n    after Fire:\n        for each enemy: do Boom\n",
    },
    "skipped-in-silence": {
        "a second effect": action("Rest", "not after itself", "nothing")
        + action("Call", 'announce "up"', "perform Rest  # <- skipped-in-silence"),
        "dice spent in a step": LUCK
        + action("Rush", "step Pay:", "    discard 2 of Luck  # <- skipped-in-silence: few"),
        "not: dice spent first": LUCK + action("Rush", "discard 2 of Luck", 'announce "up"'),
        "not: it may": action("Rest") + action("Call", 'announce "up"', "may perform Rest"),
    },
    "no-effect": {
        "a sum against a limit": PIERCING + "rule Hardy:\n    reduce piercing by 1  # <- no-effect: before limits\n",
        "not: a sum with a limit": PIERCING + "rule Keen:\n    increase piercing by 1\n",
        "a bonus to counted dice": action("Try", COUNTED[0], "increase test by 1  # <- no-effect: faces", COUNTED[1]),
        "a copy": action(
            "Try", "roll 3 dice as test", "let best be test showing 6", "discard best  # <- no-effect: copy", USE
        ),
        "not: the roll": action("Try", "roll 3 dice as test", "discard test showing 6", USE),
    },
    "always-the-same": {
        "its own enemy": action("Spy", "if it is an enemy: remove it  # <- always-the-same: never one of them"),
        "to itself": action(
            "Leap", "choose ally from friends", "place ally:", '    must be within 9" of ally  # <- always-the-same'
        ),
        "not: to another": action(
            "Leap", "choose ally from friends", "place ally:", '    must be within 9" of any enemy'
        ),
    },
    "ends-only": {
        "mid-move": action("Walk", MOVE)
        + "rule Watch:\n    during Moving:\n        while visible to any enemy:  # <- ends-only\n"
        + "            after Moving: remove it\n",
        "not: said of the end": action("Walk", MOVE)
        + "rule Watch:\n    while visible to any enemy:\n        after Moving: remove it\n",
    },
    "unmatched-dice": {
        "two of matching": action("Try", "roll 4 dice as test", "discard 2 of matching test  # <- unmatched-dice", USE),
        "not: any two": action("Try", "roll 4 dice as test", "discard 2 of test", USE),
    },
    "no-victory": {
        "none": "game Test:  # <- no-victory\n    nothing\n",
        "not: in a rule": "game Test:\n    step S: nothing\nrule R:\n    after S: victory goes to sides\n",
    },
}


def compiled(text):
    return load_program([Source("test.rules", text if "game Test:" in text else GAME + text)])


def kill_team_with(text):
    house_rule = Source("club.rules", "house rule Club:\n" + dedent(text).replace("\n", "\n    "))
    return load_program([*game_sources(SHIPPED / "kill-team", Files()), house_rule])


@pytest.mark.parametrize(("kind", "case"), [(kind, case) for kind, cases in CASES.items() for case in cases])
def test_findings_are_on_the_noted_lines(kind, case):
    program = compiled(CASES[kind][case])
    notes = [(n, re.search(r"# <- ([\w-]+):? ?(.*)", line)) for n, line in enumerate(program.sources[0].lines, 1)]
    expected, found = [(n, note) for n, note in notes if note], find_holes(program)
    assert [(f.diagnostic.line, f.kind) for f in found] == [(n, note[1]) for n, note in expected]
    assert (kind in [f.kind for f in found]) != case.startswith("not:")
    for finding, (_, note) in zip(found, expected, strict=True):
        assert finding.diagnostic.severity == "warning"
        assert note[2] in f"{finding.diagnostic.message} {finding.diagnostic.hint}"


def test_each_kind_has_both_cases_and_is_in_the_manual():
    manual = (SHIPPED.parent / "docs" / "checking.md").read_text()
    for kind in KINDS:
        assert kind in IN_A_SCENARIO or {case.startswith("not:") for case in CASES[kind]} == {True, False}
        assert f"`{kind}`" in manual


@pytest.mark.parametrize("kind", [None, *IN_A_SCENARIO])
def test_findings_that_need_a_scenario(kind):
    model = {"id": "ann", **SOUND, **IN_A_SCENARIO.get(kind, {})}
    sides = [{"name": "Red", "models": [model]}, {"name": "Blue", "models": [{"id": "bob", "stats": {"Clan": "Bear"}}]}]
    start = state_of(opened({"sides": sides}, GAME + ARMED, ignore_limits=True))
    assert [finding.kind for finding in find_holes(start.code.program, start.setup)] == ([kind] if kind else [])


@pytest.mark.parametrize("passable", [True, False])
def test_a_free_crossing_for_some_changes_nothing_on_a_passable_piece(passable):
    rules = 'rule Wood for terrain:\n    while Tough: allow Crossing for 0"\n'
    wood = {"id": "wood", "traits": ["Wood"], "passable": passable, "height": 1, "rectangle": [[0, 7], [3, 9]]}
    start = state_of(yard(rules, terrain=[wood]))
    said = [finding.diagnostic.message for finding in find_holes(start.code.program, start.setup)]
    assert any("every model can cross it" in message for message in said) == passable


@pytest.mark.parametrize("name", shipped_games())
def test_shipped_games_check_clean(name):
    start = state_of(Game.open(name))
    assert find_holes(start.code.program) == find_holes(start.code.program, start.setup) == []


@pytest.mark.parametrize(
    ("line", "findings"),
    [
        ("trait Brave for models  # intended: for the next book", 0),
        ("trait Brave for models  # unintended", 1),
        ('trait "# intended: a name" for models', 1),
        ('define reach: 2"  # intended: kept for "house rules"', 0),
    ],
)
def test_a_comment_marks_a_warning_as_intended(line, findings):
    assert len(find_holes(compiled(line + "\n"))) == findings


def test_a_house_rule_marks_a_warning_in_the_game_by_naming_it():
    change = "\namend action Dash:\n    remove not after Charge"
    (finding,) = find_holes(kill_team_with(change))
    assert "name Charge on it" in finding.diagnostic.hint
    assert find_holes(kill_team_with(change + "  # intended: a late burst")) == []


def test_a_budget_from_a_stat_is_judged_by_the_scenario():
    program = kill_team_with("\namend action Fight:\n    costs 9 AP")
    assert find_holes(program) == []
    setup = _setup_for(program)
    (finding,) = find_holes(program, setup)
    assert (finding.kind, finding.diagnostic.file) == ("too-costly", "club.rules")
    assert "in this scenario, where the largest APL is" in finding.diagnostic.message


def test_a_scenario_does_not_make_a_clause_about_stats_a_contradiction():
    program = kill_team_with("\namend action Fight:\n    add only if Wounds is above 99")
    assert find_holes(program, _setup_for(program)) == []


def _setup_for(program):
    files = Files()
    return read_setup(read_document(files.read(SHIPPED / "kill-team" / "battle.yaml")), program.book, files)


def test_too_many_orders_to_try_give_no_false_alarm():
    names = [f"A{n}" for n in range(40)]
    text = "".join(map(action, names)) + action("Last", *(f"only after {name}" for name in names))
    assert find_holes(compiled(text)) == []
