"""A message names the real cause, marks the place to change, stands alone, and offers only a line that loads."""

import pytest
from support import YARD, compiled, hurt, model, play, statuses, value_of, yard

from rulelang import RulesError
from rulelang.analysis.checker import find_holes

PRELUDE = """
rule Smoke for markers:
    measures 1" by 1"
state of models:
    Ready: yes or no
step Harming means (victim) suffers (damage) wounds:
    increase Hurt by damage
"""
JAB = "action Jab:\n    choose target from enemies\n    roll 2d6 as luck\n"


def in_an_action(*lines):
    return JAB + "".join(f"    {line}\n" for line in lines)


def faults(*texts):
    with pytest.raises(RulesError) as raised:
        compiled(YARD, PRELUDE, *texts)
    return raised.value.diagnostics


def marked(fault):
    return fault.source_line[fault.column - 1 :][: fault.length]


# The line, what is marked, words of the message, and the line that is offered.
MENDS = [
    ("set Hurt to highest of luck", "highest of", "best", "set Hurt to best 1 of luck"),
    (
        "if any Low terrain is between it and target: nothing",
        "any Low terrain is between it and target",
        "with a line",
        "if line from it to target is touching any Low terrain: nothing",
    ),
    ("treat 5+ as 4 in luck", "5+", "one face", "treat luck showing 5+ as 4"),
    ("if target is in Low terrain: nothing", "in", "inside", "if target is inside Low terrain: nothing"),
    ("victory goes to it", "it", "needed here", "victory goes to its side"),
    ("if after Walk or Ready: nothing", "Ready", "no action", "if (after Walk) or Ready: nothing"),
    ('if within 6" of a Tough: nothing', "a Tough", "a group", 'if within 6" of any Tough model: nothing'),
    (
        "if not within any enemy's Speed: nothing",
        "within any enemy's Speed",
        "their",
        "if no enemy within their Speed: nothing",
    ),
    (
        "set Hurt to number of models that are not Tough and not engaged",
        "not Tough and not engaged",
        "does not narrow",
        "set Hurt to number of models that are not (Tough or engaged)",
    ),
    (
        "if any enemy that is after Walk or Strike: nothing",
        "after Walk or Strike",
        "brackets",
        "if any enemy that is (after Walk or Strike): nothing",
    ),
    (
        "if number of luck showing 1 or 6 is 2: nothing",
        "showing 1 or 6",
        "brackets",
        "if number of luck showing (1 or 6) is 2: nothing",
    ),
    ("if any luck showing 1 or 6: nothing", "showing 1 or 6", "brackets", "if any luck showing (1 or 6): nothing"),
    (
        "repeat number of luck showing 1 or 2 times: nothing",
        "showing 1 or 2",
        "brackets",
        "repeat number of luck showing (1 or 2) times: nothing",
    ),
    ("discard one of luck showing 1 or 2", "showing 1 or 2", "brackets", "discard one of luck showing (1 or 2)"),
    ("for each die in luck: nothing", "die in luck", "counted", "repeat (number of luck) times: nothing"),
    (
        'if within 3" of east edge or west edge: nothing',
        "west edge",
        "joins tests",
        'if (within 3" of east edge or within 3" of west edge): nothing',
    ),
    (
        'if target is within Speed + 3": nothing',
        'within Speed + 3"',
        "brackets",
        'if target is within (Speed + 3"): nothing',
    ),
    ("move up to Might - 2 inches", "Might - 2 inches", "one value", "move up to (Might - 2) inches"),
    ("if luck shows a 6: nothing", "luck shows a ", "showing", "if any luck showing 6: nothing"),
    (
        'if distance from it to target is 2": nothing',
        "distance from it to ",
        "of one thing",
        'if distance to target is 2": nothing',
    ),
    (
        'if distance from target to it is 2": nothing',
        "distance from target to ",
        "of one thing",
        """if target's distance to it is 2": nothing""",
    ),
    (
        "if luck is exactly Aim: nothing",
        "exactly Aim",
        "exactly",
        "if (luck is at least Aim and luck is at most Aim): nothing",
    ),
    ("if luck is between 3 and 5: nothing", "between 3 and 5", "range", "if luck is 3 to 5: nothing"),
    ("if Hurt is from 1 to Might + 1: nothing", "from 1 to Might + 1", "range", "if Hurt is 1 to (Might + 1): nothing"),
    ("if luck is not between 3 and 5: nothing", "between 3 and 5", "range", "if luck is not 3 to 5: nothing"),
    (
        "if luck is above 3 and below 5: nothing",
        "below 5",
        "what is compared",
        "if luck is above 3 and luck is below 5: nothing",
    ),
    ('if Speed is 3" or 4": nothing', '4"', "yes or no", 'if Speed is 3" or Speed is 4": nothing'),
    (
        "if Stance is Upright or Prone: nothing",
        "Prone",
        "yes or no",
        "if Stance is Upright or Stance is Prone: nothing",
    ),
    ("reroll luck showing (Aim + 1)+", "(Aim + 1)+", "or more", "reroll luck showing (Aim + 1)"),
    ("reroll luck showing (Might + 1)+", "(Might + 1)+", "or more", "reroll luck showing (0+ + Might + 1)"),
    (
        "if any luck showing target's Aim+: nothing",
        "target's Aim+",
        "or more",
        "if any luck showing target's Aim: nothing",
    ),
    ("if luck is Might+: nothing", "Might+", "or more", "if luck is at least Might: nothing"),
    ("put Smoke at spot", "put Smoke at spot", "kind of thing", "place a new Smoke"),
    ("place Smoke", "Smoke", "kind of thing", "place a new Smoke"),
    ("draw 2 foes from enemies", "2", "only one thing", "draw foe from enemies"),
    ("for each enemy who is Tough: nothing", "who", '"that is"', "for each enemy that is Tough: nothing"),
    ("each enemy suffers 1 wound", "each", '"each round"', "every enemy suffers 1 wound"),
    ("move up to 15 mm", "15 mm", "no term", "move up to 15mm"),
    (
        'if at least 2 enemies are within 3": nothing',
        'at least 2 enemies are within 3"',
        "counted",
        'if number of enemies that are within 3" is at least 2: nothing',
    ),
    ("if 2 or more enemies: nothing", "2 or more enemies", "counted", "if number of enemies is at least 2: nothing"),
    (
        "if target has at most 2 weapons: nothing",
        "has at most 2 weapons",
        "counted",
        "if target has fewer than 3 weapons: nothing",
    ),
    (
        "if it has number of weapons above 1: nothing",
        "has number of weapons above 1",
        "counted",
        "if it has more than 1 weapons: nothing",
    ),
    (
        "set Hurt to nearest Tough friend's Might",
        "nearest Tough friend's",
        "brackets",
        "set Hurt to (nearest Tough friend)'s Might",
    ),
    (
        "if inside enemy Low terrain: nothing",
        "enemy",
        "which side",
        "if inside (first other side)'s Low terrain: nothing",
    ),
    (
        "set nearest Tough friend's Hurt to 1",
        "nearest Tough friend's",
        "brackets",
        "set (nearest Tough friend)'s Hurt to 1",
    ),
    (
        'move up to 2": must not cross Low terrain',
        "cross Low terrain",
        "its path",
        'move up to 2": must not end (its path is touching Low terrain)',
    ),
    (
        "draw foe from enemies that are not Tough and not Ready",
        "not Tough and not Ready",
        "does not narrow",
        "draw foe from enemies that are not (Tough or Ready)",
    ),
    (
        "draw foe from enemies that are Tough and Ready",
        "Ready",
        "does not narrow",
        "draw foe from enemies that are (Tough and Ready)",
    ),
    (
        'move up to 2": must not pass within 1" of any enemy',
        'pass within 1" of any enemy',
        "its path",
        'move up to 2": must not end (its path is within 1" of any enemy)',
    ),
    (
        "reduce Hurt by 1 for each enemy touching it",
        "1 for each enemy touching it",
        "number of",
        "reduce Hurt by number of enemy touching it",
    ),
    ("reduce Hurt by 2 per enemy", "2 per enemy", "number of", "reduce Hurt by 2 * number of enemy"),
    (
        "each friend becomes Ready",
        "each friend becomes Ready",
        "one thing at a time",
        "for each friend: it becomes Ready",
    ),
    ("if first side's Score is 1: nothing", "first side's", "brackets", "if (first side)'s Score is 1: nothing"),
    ("friends become Ready", "friends become Ready", "one thing at a time", "for each of friends: it becomes Ready"),
    ("if any friendly Tough model: nothing", "friendly Tough model", "another order", "if any Tough friends: nothing"),
    ("set Hurt to Might of target", "Might of target", "owner comes first", "set Hurt to target's Might"),
    (
        "for each side with any removed models: nothing",
        "with",
        "that has",
        "for each side that has any removed models: nothing",
    ),
    (
        "if no enemy with Might above 2 * Might: nothing",
        "2 * Might",
        "brackets",
        "if no enemy with Might above (2 * Might): nothing",
    ),
    ("if has a Tough friend: nothing", "has", "who has it", "if it has a Tough friend: nothing"),
    (
        "if it is higher than target: nothing",
        "higher than target",
        "elevation",
        "if its elevation is above target's elevation: nothing",
    ),
    ("if none of the friends is Tough: nothing", "none of", '"no"', "if no friends is Tough: nothing"),
    ('if profile is "Ox" or "Ass": nothing', '"Ass"', '"Ass" is', 'if profile is "Ox" or profile is "Ass": nothing'),
    (
        'if profile is not one of ("Ox" or "Ass"): nothing',
        'profile is not one of ("Ox" or "Ass")',
        "one word at a time",
        'if not (profile is "Ox" or profile is "Ass"): nothing',
    ),
    ("put a new Smoke at it as fog", "as fog", "can name", "place a new Smoke as fog: must be touching it"),
    (
        "if all luck are showing 6: nothing",
        "all luck are showing 6",
        "counting",
        "if number of luck showing 6 is number of luck: nothing",
    ),
    ("add 1 to each of first 1 of luck", "first 1 of", "no order", "add 1 to each of best 1 of luck"),
    (
        "if target is in its model's front 90 degrees: nothing",
        "its model's",
        "brackets",
        "if target is in (its model)'s front 90 degrees: nothing",
    ),
    ('move target Might * 1" away from it', 'Might * 1"', "brackets", 'move target (Might * 1") away from it'),
    (
        "if target has more Hurt than it: nothing",
        "more Hurt than it",
        "compared",
        "if target's Hurt is above Hurt: nothing",
    ),
    ("choose burn from -Might to Might: nothing", "-Might", "brackets", "choose burn from (-Might) to Might: nothing"),
    (
        "set Hurt to number of luck showing 1 to 3",
        "showing 1 to 3",
        "brackets",
        "set Hurt to number of luck showing (1 to 3)",
    ),
    ("if it or target is Tough: nothing", "it or target", "one thing", "if it is Tough or target is Tough: nothing"),
    ("Hurt is 3", "Hurt is 3", "no instruction", "set Hurt to 3"),
    ("Hurt is at most 3", "Hurt is at most 3", "no instruction", "set Hurt to Hurt, at most 3"),
    ("target is Ready", "target is Ready", "no instruction", "target becomes Ready"),
    ("target is not Ready", "target is not Ready", "no instruction", "target is no longer Ready"),
]


@pytest.mark.parametrize(("line", "mark", "message", "offered"), MENDS, ids=[case[0] for case in MENDS])
def test_the_line_that_is_offered_loads(line, mark, message, offered):
    [fault] = faults(in_an_action(line))
    assert (marked(fault), fault.hint.rpartition("write: ")[2]) == (mark, offered)
    assert message in fault.message
    assert "Jab" in compiled(YARD, PRELUDE, in_an_action(offered)).actions


@pytest.mark.parametrize(
    "line",
    [
        "Might is 3",
        "target is Tough",
        "the sky is blue",
        "if Stance is between 3 and 5: nothing",
        "choose 2 foes from Might",
        "put Tough at spot",
        "if 3: nothing",
    ],
)
def test_no_line_is_offered_where_none_would_do(line):
    [fault] = faults(in_an_action(line))
    assert not any(offer in (fault.hint or "") for offer in ("write:", "as in:", "nearest"))


@pytest.mark.parametrize("amount", ["Might", "Speed", "Aim"])
def test_the_comparison_that_is_offered_suits_the_amount(amount):
    [fault] = faults(in_an_action(f"if {amount}: nothing"))
    assert "Jab" in compiled(YARD, in_an_action(f"if {fault.hint.partition('as in: ')[2]}: nothing")).actions


def test_a_number_added_to_a_target_roll_counts_that_face_or_more():
    game = yard("action Jab:\n    roll 3 dice as luck\n    set Hurt to number of luck showing (0+ + Might + 1)\n")
    play(game, "Jab", [2, 3, 6])
    assert hurt(game, "ann") == 2


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        ("for each enemy that can see it: increase Hurt by 1", "that can see"),
        ("each enemy that can see it suffers 1 wound", "each"),
    ],
)
def test_those_that_can_see_something_are_offered_a_term(line, mark):
    [fault] = faults(in_an_action(line))
    assert marked(fault) == mark
    term, offered = fault.hint.split('"')[1], fault.hint.rpartition("write: ")[2]
    game = yard(PRELUDE, f"{term}\naction Wave:\n    {offered}\n")
    game.answer("Wave")
    assert (hurt(game, "ann"), hurt(game, "bob")) == (0, 1)


@pytest.mark.parametrize("line", ["if any enemy that shoots: nothing", "Hurt at most 3", "if Might becomes 2: nothing"])
def test_a_word_that_the_language_has_is_not_called_unknown(line):
    [fault] = faults(in_an_action(line))
    assert "with the word" not in fault.message


# ---- Measurements


def fog(line):
    return f'rule Fog for markers:\n    {line}\naction Jab:\n    place a new Fog\n    put Fog at 1" across 1" deep\n'


@pytest.mark.parametrize(("line", "mark"), [('measures 1" by 0', "0"), ("measures 1.5 by 2", "1.5")])
def test_a_measurement_lacks_its_inch_mark(line, mark):
    [fault] = faults(fog(line))
    assert (marked(fault), fault.message) == (mark, f"{mark} has no inch mark")
    assert compiled(YARD, fog(fault.hint.removeprefix("write: "))).book.traits["marker", "Fog"].size


@pytest.mark.parametrize("line", ['measures 1" x 2"', 'measures 1"', 'measures 1" by 1" by 1"', 'measures 0" by 1"'])
def test_bad_measurements_are_not_also_called_missing(line):
    [fault] = faults(fog(line))
    assert fault.line == 2 and "did you mean" not in (fault.hint or "")


@pytest.mark.parametrize(("text", "inches"), [("12.7cm", 5), ("12.7 cm", 5), ("15cm - 150mm", 0), ("5.08cm-2.54cm", 1)])
def test_centimetres_are_a_distance(text, inches):
    assert value_of(f'({text}) / 1"') == pytest.approx(inches)


def test_a_piece_can_be_measured_in_centimetres():
    size = compiled(YARD, fog("measures 2.54cm by 5.08cm")).book.traits["marker", "Fog"].size
    assert size == pytest.approx((1, 2))


@pytest.mark.parametrize("used", ["15cm", "15 cm"])
@pytest.mark.parametrize("term", ["(n) cm: n * 2", "15 cm: 30", "15cm: 30"])
def test_a_designers_own_cm_keeps_its_meaning(term, used):
    assert value_of(used, f"define {term}\n") == 30


@pytest.mark.parametrize("used", ["15cm", "15 cm"])
def test_a_term_can_have_centimetres_among_its_words(used):
    assert value_of(f"number of enemies nearer than {used}", "define nearer than 15 cm: within 15cm\n") == 1


def test_a_line_that_makes_no_sense_with_an_own_cm_has_the_built_in_one():
    assert value_of('2.54cm / 1"', "define cm: 2\n") == pytest.approx(1)


# ---- Sentences


def test_a_keyword_can_follow_a_bracket_in_a_sentence():
    lines = ["roll d6 as wild", "let face be 6", "treat (total of wild) as face in wild", "set Hurt to total of wild"]
    game = yard("action Jab:\n" + "".join(f"    {line}\n" for line in lines))
    play(game, "Jab", [2])
    assert hurt(game, "ann") == 6


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        ("treat (total of luck) as face in luck", "face"),
        ("treat (total of luck) as 2 in luck >", ">"),
        ("treat luck showing 1 like 2", "like"),
    ],
)
def test_a_sentence_is_not_taken_for_a_mistyped_keyword_nor_hidden_by_another_mistake(line, mark):
    other, fault = faults(in_an_action("if total of luck >= 2: nothing", line))
    assert (marked(other), marked(fault)) == (">=", mark)
    assert "trait" not in (fault.hint or "")


# ---- Values given to steps and terms


def test_a_value_of_the_wrong_kind_is_marked_at_each_call_that_gives_it():
    found = faults(in_an_action('target suffers 2" wounds', "target suffers 2 wounds", "target suffers Speed wounds"))
    assert [(fault.file, marked(fault)) for fault in found] == [("2.rules", '2"'), ("2.rules", "Speed")]
    assert found[1].message == '"Speed" is a distance, but a number is needed here'
    assert found[1].hint == "Harming uses it as its damage, at 1.rules:7"


@pytest.mark.parametrize(
    ("declared", "call"),
    [
        ("step Hitting means hit (who) hard (harm):\n    who suffers (harm * 2) wounds", "hit target hard Speed"),
        ("step Hitting means hit (harm):\n    if harm is above 2: increase Hurt by harm", "hit Speed"),
        ("define worse than (harm): Hurt is above harm * 2", "if worse than Speed: nothing"),
    ],
)
def test_a_wrong_value_is_followed_back_to_the_line_that_gave_it(declared, call):
    [fault] = faults(f"{declared}\n{in_an_action(call)}")
    assert marked(fault) == "Speed"


def test_a_step_that_suits_none_of_its_calls_is_marked_itself():
    [fault] = faults("step Going means go (far):\n    move up to far\n" + in_an_action("go 2", "go 3"))
    assert (fault.line, marked(fault)) == (2, "far")


def test_a_house_rule_that_misuses_a_steps_value_is_marked_itself():
    club = "house rule Shove:\n    amend step Harming:\n        add move up to damage\n"
    [fault] = faults(in_an_action("target suffers 2 wounds"), club)
    assert (fault.file, marked(fault)) == ("3.rules", "damage")


# ---- Limits and layout


def nested(blocks):
    return "action Jab:\n" + "".join(" " * depth + "if yes:\n" for depth in range(1, blocks)) + " " * blocks + "nothing"


@pytest.mark.parametrize("blocks", [51, 70])
def test_blocks_that_are_too_deep_are_one_mistake(blocks):
    assert "Jab" in compiled(YARD, nested(50)).actions
    assert [fault.message for fault in faults(nested(blocks))] == ["blocks are nested more than 50 deep"]


@pytest.mark.parametrize(
    "text",
    [
        "action Jab:\n    if yes:\n\t nothing\n\t nothing\n",
        "action Jab:\n    nothing\n  let bonus be 1\n    increase Hurt by bonus\n",
        "action Jab:\n    nothing\naction Prod:\n    if yes:  # why\n  nothing\n",
    ],
)
def test_bad_indentation_is_one_mistake(text):
    [fault] = faults(text)
    assert "tabs and spaces" in fault.message or "indentation" in fault.message


def two_choices(first, second):
    choices = f"    choose low from 1 to {first}\n    choose high from 1 to {second}\n"
    return f"action Bid:\n{choices}    only if low + high is 0\n"


@pytest.mark.parametrize("sizes", [(316, 316), (250, 400)])
def test_the_limit_on_choices_counts_each_way_once(sizes):
    assert statuses(yard(two_choices(*sizes)))["Bid"] == "illegal"


def test_more_ways_than_the_limit_are_refused():
    with pytest.raises(RulesError, match="more than 100,000 ways"):
        statuses(yard(two_choices(316, 317)))


@pytest.mark.parametrize("test", ["while number of removed models is below 1", "until any removed enemy"])
@pytest.mark.parametrize(("line", "is_endless"), [("remove target", False), ("increase Hurt by 1", True)])
def test_a_removal_can_end_a_loop_that_waits_for_one(test, line, is_endless):
    holes = find_holes(compiled(YARD, in_an_action(f"repeat {test}: {line}")))
    assert any(hole.kind == "endless-loop" for hole in holes) == is_endless


def test_a_rule_that_needs_a_weapon_is_told_which_action_has_none():
    rule = "rule Plated for models:\n    {}before Harming:\n{}        if weapon is removed: nothing\n"
    actions = "action Kick: it suffers 1 wounds\naction Cut:\n    choose weapon from weapons\n    it suffers 1 wounds\n"
    [fault] = faults(actions, rule.format("", ""))
    assert "when Kick reaches" in fault.message
    assert '"during"' in fault.hint
    compiled(YARD, PRELUDE, actions, rule.format("during Cut:\n        ", "    "))


def test_a_plain_trait_is_told_how_to_be_set_up():
    dropping = "trait Loot for markers\naction Drop: put a new {} at it\n"
    [fault] = faults(dropping.format("Loot"))
    assert fault.hint.endswith('"rule New Loot for markers:" with two lines: counts as Loot; measures 1" by 1"')
    compiled(
        YARD, dropping.format("New Loot"), 'rule New Loot for markers:\n    counts as Loot\n    measures 1" by 1"\n'
    )


def test_one_line_is_replaced_by_an_if_and_its_otherwise_under_a_step():
    start = "house rule Mine:\n    amend step Harming:\n        replace increase Hurt by damage\n"
    [fault] = faults(f"{start}        with if Ready: nothing\n        otherwise: increase Hurt by damage\n")
    assert fault.hint.endswith("with step My Choice:")
    choice = "with step My Choice:\n            if Ready: nothing\n            otherwise: increase Hurt by 2 * damage"
    game = yard(PRELUDE, "action Trip: it suffers 1 wounds\n", f"{start}        {choice}\n", start={"active": "ann"})
    play(game, "Trip")
    assert hurt(game, "ann") == 2


@pytest.mark.parametrize(("words", "group"), [("an enemy", "enemies"), ("a friend", "models")])
def test_a_markers_enemies_are_those_of_its_side(words, group):
    [fault] = faults(f"rule Mine for markers:\n    after Walk:\n        if it is {words} of marker: nothing\n")
    assert fault.hint == f"write: if it is one of marker's side's {group}: nothing"


def test_the_hint_to_stop_a_model_only_on_its_way_in_can_be_followed():
    rule = 'rule Wary for models:\n    as soon as mover is an enemy and mover is within 1"{}: end Moving\n'
    [hint] = [hole.diagnostic.hint for hole in find_holes(compiled(YARD, rule.format(""))) if "get away" in str(hole)]
    addition = 'and where mover stood is not within 1"'
    assert addition in hint
    for start, end, reached in [([8.5, 5], [5, 5], 5), ([5, 5], [8.5, 5], 8)]:
        red, blue = {"at": start}, {"at": [10, 5], "traits": ["Wary"]}
        game = yard(rule.format(f" {addition}"), red=red, blue=blue, start={"active": "ann"})
        play(game, "Walk", end)
        assert model(game, "ann")["at"][0] == pytest.approx(reached, abs=0.02)


def test_a_name_that_a_role_gives_leads_to_that_role():
    role, hook = "role when it is jabbed: target during Jab with it as jabber\n", "after Jab: remove jabber\n"
    [fault] = faults(JAB, role, f"rule Spiky:\n    {hook}")
    assert fault.hint.endswith("put the line under when it is jabbed:")
    assert compiled(YARD, JAB, role, f"rule Spiky:\n    when it is jabbed:\n        {hook}")


def test_a_name_that_a_step_of_an_action_gives_leads_to_that_step():
    step = "step Lunging: roll 1 die as thrust\naction Lunge: do Lunging\n"
    [fault] = faults(step, "rule Keen:\n    after Lunge: increase Hurt by total of thrust\n")
    assert fault.hint == 'it is given in Lunging, so hook that step, under "during Lunge:"'
    compiled(YARD, step, "rule Keen:\n    during Lunge:\n        after Lunging: increase Hurt by total of thrust\n")


@pytest.mark.parametrize("whose", ["its", "target's"])
def test_the_hint_for_a_units_arc_keeps_whose_unit_it_is(whose):
    action = "action Wheel for units:\n    choose target from enemy units\n"
    action += "    if any enemy is in {} rear 90 degrees: nothing\n"
    [fault] = faults(action.format(whose))
    assert fault.hint == f"name one, as in (first of {whose} models)'s rear 90 degrees"
    compiled(YARD, action.format(f"(first of {whose} models)'s"))


@pytest.mark.parametrize("dice", ["d12", "1 d12", "2d12", "Might d8", "D6"])
def test_dice_in_a_steps_sentence_are_offered_brackets(dice):
    step = "step Hurling means (hurler) hurls (handful): roll handful as luck\n"
    [fault] = faults(step, f"action Hurl: it hurls {dice}\n")
    assert fault.hint == f"write: action Hurl: it hurls ({dice})"


def test_a_term_that_is_said_of_the_wrong_kind_of_thing_names_that_use():
    [fault] = faults("define size: number of its models\naction Count: set Hurt to size\n")
    assert fault.message.endswith(':2 says "size" of it')


def test_a_watch_with_no_holder_is_told_to_get_one():
    watch = "rule Wary{}:\n    as soon as mover is visible to it: increase Hurt by 1\n"
    [fault] = faults(watch.format(""))
    assert fault.hint.endswith('the trait of a rule "for models"')
    compiled(YARD, watch.format(" for models"))


def test_a_group_that_starts_a_steps_sentence_is_blamed_and_not_the_step():
    [fault] = faults(in_an_action('enemies within 2" suffers 1 wounds'))
    assert (marked(fault), fault.message) == (
        'enemies within 2"',
        f'"{marked(fault)}" is a group, but Harming is about one model',
    )
    assert "Jab" in compiled(YARD, PRELUDE, in_an_action('every enemy within 2" suffers 1 wounds')).actions


def test_a_name_that_a_faulty_line_would_give_is_not_reported_too():
    [fault] = faults(in_an_action("put a new Smoke at target as cloud", "remove cloud"))
    assert "place" in fault.message
