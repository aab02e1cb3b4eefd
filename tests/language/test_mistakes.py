"""Each text is added to a small game. A line with a mistake says so: `#! words of the message | words of the hint`."""

from textwrap import dedent

import pytest
from support import YARD, compiled

from rulelang import RulesError
from rulelang.language.syntax.parser import build_parser

MISTAKES = {
    "names": """
        action Jab:
            not after Strik              #! no action called "Strik" | Strike
            not engagd                   #! "engagd" | engaged
            only if Energy is above Mite #! nothing is called "Mite" | Might
            only if Stance is Prone
            only if speed is above 2"    #! "speed" | letter case
            do Activaton                 #! no step called "Activaton" | Activation
    """,
    "a line that nothing uses is still spelt": """
        step Spare:
            increase Hurtt by 1          #! "Hurtt" | Hurt
        rule Idle:
            after Blwo:                  #! "Blwo" | Blow
                nothing
    """,
    "types": """
        action Jab:
            only if Speed is above 2     #! a distance is needed | 2"
            only if Aim is 3             #! a target roll is needed | 4+
            only if enemies is 2         #! a group of models | number of
            only if Might                #! yes or no is needed
            only if Stance is "Sitting"  #! not one of Upright or Prone
            roll Might as blow           #! which dice | 3 dice
            set Might to 3               #! not state | while
            perform Strike with 3 as target  #! a model is needed
            increase Stance by 1         #! cannot be changed | set
    """,
    "what could be read two ways": """
        action Jab:
            choose target from enemies
            only if target is within 2" and Tough    #! whom this is about | "target is Tough", or "it is Tough"
            only if target is Tough or not engaged   #! whom this is about | target is not engaged
            only if target is Tough and it is engaged
            only if target is Tough and any friend and Might is 2
            only if engaged is Tough                 #! a test already | "and"
            only if any enemy is removed             #! leaves out | any removed enemy
            roll Might + 1 dice as blow              #! adds dice or | (Might + 1) dice
            roll Might + d10 as luck
            set Hurt to 7 / 2 rounded down           #! how much | (7 / 2) rounded down, or 7 / (2 rounded down)
            set Hurt to number of luck showing Aim + 1   #! changes Aim or the whole | (Aim + 1)
            set Hurt to number of luck showing 6 + 1
            increase Hurt by luck showing 4+         #! counted or added up | number of luck showing 4+
            roll d66 + 1 as story                    #! not one die | line of its own
        rule Heavy Hands:
            instead of Harm:
                if Might is above 4: remove target   #! Harm would be skipped too | while Might is above 4
    """,
    "a test or a word that could reach further": """
        action Jab:
            choose target from enemies
            only if any enemy inside Low terrain within 3"      #! said of Low terrain or enemy | (enemy inside Low
            only if any (enemy inside Low terrain) within 3"
            only if any enemy with highest Might within 8"      #! before or after the ranking | (enemy within 8")
            only if any (friend or enemy within 2")             #! last test is said of this too | brackets
            only if any (target or friends within 2")
            only if any friend or any enemy is within 2"        #! last test is said of this too
            only if any (Tough friends and enemies)             #! "Tough" is said of this too | all enemies
            only if any (Tough friends and all enemies)
            only if not Tough or engaged                        #! how much "not" covers | not (Tough or engaged)
            only if any enemy that is Tough and engaged         #! whom this is about
            only if target's Might is above 3 and engaged       #! whom this is about | target is engaged
            only if target has a weapon and no weapon           #! whom this is about | target has no weapon
            only if target's Hurt is half of its Might          #! whose this is | target's Might
            only if target's side is its side
            only if Might is at least 2, at most 4              #! a second test or a limit | "and"
            only if target is no Tough model                    #! nothing about target | is not a Tough model
            set Hurt to number of enemies with Might above Might - 3   #! changes Might or the whole
            roll 2d6 - d6 as luck                               #! subtracted, or left out
            roll 2d6 as blow
            if blow has a 6: nothing                            #! each die or the total | any blow showing 6
            draw fate from "Hit" or "Hit" or "Miss"             #! in the list already | roll a die
            choose bid from 0 to Might + 1                      #! added to a group | 0 to (Might + 1)
            choose foe from enemies within 2" of target or it   #! the group or the place
            choose cut from crossings of terrain from target    #! tested and counted
            set Hurt to -1.5 rounded up                         #! how much
            remove a Tough enemy                                #! which one
        action Heave:
            costs 1 Energy
            costs 2 Energy                                      #! such a cost already | 1 more
        rule Sure:
            limit Aim to at most 3+                             #! which way | at best
        house rule Dear:
            amend action Walk:
                add costs 1 Energy                              #! such a cost already | 1 more
        rule Second Go:
            after Blow:
                roll Might dice as blow                         #! go on with the old one | set blow to
    """,
    "a distance that is always nothing": """
        action Jab:
            choose target from enemies
            only if within 2" of its unit                #! one of these itself | other models
            only if within 2" of any of its unit's other models
            only if target is touching any enemy         #! one of these itself | target's enemies
            only if target is touching any friend
            only if any other enemy within 2" of target  #! which enemy to leave out | other than target
            only if within 3" of all friends             #! any one of its members | all models are
            move target up to 2":
                must end more than 1" from any enemy     #! one of these itself
    """,
    "a test says whom it is about": """
        action Jab:
            choose target from enemies
            only if target is after Walk and not after Strike #! whom | target is not after Strike
            only if target is not Tough or engaged   #! whom | target is not (Tough or engaged)
            only if their Might is 2                 #! nobody to stand for | say whose
            only if any Low terrain is after Walk    #! takes no actions
    """,
    "a model's stat is not asked of a unit or a side": """
        define slow: Speed is below 3"               #! Speed belongs to models | for each
        step Bruising means (victim) is bruised:
            increase Hurt by 1                       #! Hurt belongs to models
        step Scattering means (crowd) scatter:
            increase Energy by 1
        step Taking means (victim) takes a hit:
            nothing
        action Jab:
            choose target from enemies
            only if target's unit is slow
            only if total Might of units is 2        #! Might belongs to models
            target's unit is bruised
            enemies scatter                          #! is a group | every
            any enemy is bruised                     #! which one | every
            an enemy is bruised                      #! which one | every
            one of enemies is bruised                #! which one | every
            Tough is bruised                         #! which one | every
            for each side:
                if any enemy within 5": nothing      #! from where
    """,
    "natural phrasings": """
        action Jab:
            move up to 2d6"                          #! does not fit | result inches
        action Prod:
            roll 2d6 as run
            move up to run                           #! a distance is needed | run inches
            if round is 1 or 2: nothing              #! yes or no is needed | or round is 2
            reroll 1s in run                         #! 1s in run | showing 1
            may increase Hurt by 1                   #! does not fit | may choose one
            nothing \x1b                             #! invisible character here, U+001B
        house rule Firm:
            amend action Walk:
                only if Might is 2                   #! does not fit | add only if Might is 2
    """,
    "a line that is not understood does not end the header": """
        action Jab:
            once per activation                      #! once per activation | not after itself
            choose target from enemies
            only if target is Tough
        rule Again:
            after Walk: perform Jab with first enemy as target
    """,
    "a name belongs to its kind": """
        rule Tally:
            after Turn:
                increase Hurt by 1       #! Hurt belongs to models | for each
        action Jab:
            only if any of its models    #! has no models of its own | its side's models
            only if Low                  #! Low belongs to terrain
    """,
    "a name is only where it was given": """
        action Jab:
            if engaged:
                let bonus be 1
            increase Hurt by bonus       #! nothing is called "bonus" in Jab
        rule Leaky:
            increase Speed by target's Speed  #! nothing is called "target" in Walk | during
    """,
    "one mistake is reported once": """
        action Jab:
            let bonus be Mite            #! "Mite"
            increase Hurt by bonus
    """,
    "syntax, with a name beside it": """
        action Jab:
            only if Energy >= 2          #! ">=" does not fit | is at least
            only if engaged and Tough or Prone  #! "or" | brackets
            not after Wak                #! "Wak" | Walk
            if engaged                   #! needs a colon
                nothing
            move up 3"                   #! does not fit | move up to
            roll 2 dice                  #! stops too soon | roll 3 dice as attack
    """,
    "letter case of a keyword": """
        Action Jab:                      #! no kind of block | letter case
            nothing
        action jab:                      #! "jab" | capital letter
            nothing
    """,
    "places": """
        costs 1 Energy                   #! cannot stand on its own
        action Jab:
            increase Hurt by 1
            not engaged                  #! cannot stand here | before any effect
            otherwise: nothing           #! cannot stand here | follows an "if"
        rule Odd:
            increase Hurt by 1           #! only a stat or a term | after
            not engaged                  #! which action | during
            roll 1 die as luck           #! must say when
    """,
    "declared twice": """
        action Walk: nothing             #! declared twice | 0.rules
        trait TOUGH for models           #! already have something called Tough
        define engaged: yes              #! defined twice
        step Strike: nothing             #! name of an action
    """,
    "circles": """
        define odd: not even             #! define each other
        define even: not odd
        step Again: do Again             #! leads back to itself | repeat
        action Jab:
            only if odd
            do Again
    """,
    "limits": f"""
        action Jab:
            roll 1001d6 as blow          #! at most 1,000 dice
            roll d1001 as blow           #! 1,000 faces
            let far be 99999999999"      #! limit
            let deep be {"(" * 60}1{")" * 60}  #! nested more than 50
    """,
    "house rules": """
        house rule Club for Yard:
            amend action Wlak:           #! no action called "Wlak" | Walk
                costs 2 Energy
            amend action Walk:
                remove not engaged       #! Walk has no line "not engaged" | not after Walk or Strike
            remove rule Walk             #! no rule called "Walk" | action
            replace state of sides:
                Scor: a number           #! no "Scor" | Score
        house rule Away for Other Game:  #! for Other Game, but this game is Yard
            nothing
    """,
    "habits": """
        state of sides:
            Bid: a number, secret
        action Jab:
            once per activation          #! no instruction | not after itself
            not engaged
        action Bet:
            choose offer from 1 to 3
            set Bid to offer             #! every side saw | choose Bid from
            reduce Hurt by 2, at least 0 #! unclear | , to at least 0
            if Hurt is more than 2:      #! no term | above
                gain 1 Energy            #! no instruction | increase
            else:                        #! no kind of block | otherwise
                nothing
        rule Panic:
            Tough models cannot Walk     #! must say when | during
            when a model is removed:     #! no kind of block | before
                nothing
    """,
    "two house rules": """
        house rule First:
            replace define engaged: any enemy within 2"
        house rule Second:
            replace define engaged: any enemy within 3"  #! First and Second change | overriding First
    """,
}


@pytest.mark.parametrize("text", MISTAKES.values(), ids=MISTAKES)
def test_each_mistake_is_reported_on_its_line_and_no_other(text):
    lines = dedent(text).split("\n")
    expected = {number: line.split("#! ")[1].split(" | ") for number, line in enumerate(lines, 1) if "#! " in line}
    with pytest.raises(RulesError) as raised:
        compiled(YARD, text)
    found = {fault.line: fault for fault in raised.value.diagnostics}
    assert {fault.file for fault in found.values()} == {"1.rules"}
    assert sorted(found) == sorted(expected), raised.value
    for number, (message, *hint) in expected.items():
        assert message in found[number].message, found[number]
        assert all(words in (found[number].hint or "") for words in hint), found[number]


def test_a_mistake_is_shown_with_its_line():
    with pytest.raises(RulesError) as raised:
        compiled(YARD, "house rule Quick:\n    amend action Walk:\n        add not after Strke\n")
    assert str(raised.value).split("\n")[-6:] == [
        'error: there is no action called "Strke"',
        "  1.rules:3:23",
        "    |",
        "  3 |         add not after Strke",
        "    |                       ^^^^^",
        "  hint: did you mean Strike?",
    ]
    assert len(raised.value.diagnostics) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("action Jab:\n\tnothing\n    nothing\n", "tabs and spaces are mixed"),
        ("action Jab:\n    nothing\n  nothing\n", "matches no line above"),
        ("action Jab:\n    nothing\n        nothing\n", "opens no block"),
        ("action Jab:\n", "nothing in this block"),
        ("# only a comment\n", "no rules in it"),
        ("action Jab:\n" + "".join(" " * depth + "if yes:\n" for depth in range(1, 70)), "more than 50 deep"),
    ],
)
def test_layout_mistakes(text, message):
    with pytest.raises(RulesError, match=message):
        compiled(YARD, text)


def test_rules_that_would_expand_without_bound_are_refused():
    terms = "".join(f"define t{n + 1}: t{n} + t{n}\n" for n in range(40))
    with pytest.raises(RulesError, match="100,000 parts"):
        compiled(YARD, f"define t0: 1\n{terms}action Jab:\n    increase Hurt by t40\n")


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n").rstrip(),
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace('"', "”").replace("'", "’"),
        lambda text: text.replace('"', "in"),
        lambda text: text.replace(" ", "\u00a0"),
    ],
)
def test_text_as_editors_save_it_means_the_same(retyped):
    def shape(program):
        routines = [program.sequence, *program.actions.values()]
        return [
            (type(op), [[(type(e), e.type) for e in a.walk()] for a in op.reads()]) for r in routines for op in r.ops
        ]

    assert shape(compiled(retyped(YARD))) == shape(compiled(YARD))


def test_the_grammar_has_no_conflict():
    assert build_parser(strict=True).parse("not after Walk, Run or Rest", "line")


def test_a_name_that_a_house_rule_took_away_is_called_that():
    with pytest.raises(RulesError) as raised:
        compiled(YARD, "house rule Gentle:\n    remove step Blow\n")
    (fault,) = raised.value.diagnostics
    assert fault.message == 'nothing is called "blow" in Harm'
    assert "house rule Gentle" in fault.hint
