"""A small game with a slot wherever a line may stand, and a battle in which every slot is reached."""

import re
from textwrap import indent

ARENA = """\
game Arena:
    step Match:
        each round:
            for each side, starting with first of Eager sides: do Turn
            if round is at least 2: end Match
    victory goes to sides with highest Score

phase Turn:
    for each of its models:
        <sequence>
        step Activation:
            take actions

stats of models:
    Speed: a distance
    Might: a number
    Aim: a target roll
state of models:
    Energy: a number, starts 2, resets before its Activation
    Hurt, Rage: a number
    Debt: a number, starts -1
    Stance: Upright or Prone
    Marked: yes or no
    Rival: a model
    Luck: dice
state of sides:
    Score: a number
    Plan: Bold or Careful, secret
state of the game:
    Shouts: a number, resets before Turn

trait Tough, Armoured for models
trait Eager, Armoured for sides
trait Armoured for units and weapons and terrain and markers and cards
rule Flag for markers:
    measures 1" by 1"
card Boon for sides:
    increase Might by 1

role when it strikes: it during Strike
role when it is struck: target during Strike
role in either role: it or target during Strike

define power: Might + 1
define armour: number of Armoured models + number of Armoured sides + number of Armoured units
define arms: number of Tough models + number of Armoured weapons + number of (Rival's weapons that are Armoured)
define cover: number of (Armoured cards in play) + number of Armoured terrain + number of Armoured markers

action Strike:
    choose target from enemies
    choose weapon from weapons
    choose piece from terrain
    choose marker from markers
    costs 1 Energy
    not after Strike
    <header>
    <first effect>
    step Blow:
        roll power dice as blow
        <step in place>
    <effect>
    target does Parry
    target suffers (number of blow showing Aim) wounds
    choose one:
        option Press:
            <option header>
            increase Score by armour + arms + cover
            <option>
        option Hold:
            move up to Speed
    <last effect>

step Parry:
    increase Rage by Might + power
    <called step>

step Wounding means (victim) suffers (damage) wounds:
    increase Hurt by damage
    <step with a sentence>

action Shout:
    not after itself
    only if Shouts is below 3  # so that a hook which performs it comes to an end
    choose listener from enemies
    increase listener's Rage by 1

rule Counting:
    while piece is not Passable: allow Crossing for 1"
    before Shout: increase Shouts by 1
    after Wounding: increase Rival's side's Score by damage

rule Spare:
    assume "This is for house rules to amend."

<margin>
"""
_SLOT = re.compile(r"^( *)<([a-z ]+)>\n", re.MULTILINE)
SLOTS = {name for _, name in _SLOT.findall(ARENA)}


def under(heading, text):
    if heading.startswith("amend "):
        text = re.sub(r"(?m)^(?=\S)", "add ", text)
    return f"{heading}:\n{indent(text, '    ')}"


def only_if(test, text):
    """The `otherwise` is for an `instead of` hook, which may not be one bare `if`."""
    return f"{under(f'if {test}', text)}\notherwise: nothing"


def filled(slots):
    """The arena's rules, with the given text in each slot."""
    assert slots.keys() <= SLOTS
    return _SLOT.sub(lambda slot: indent(slots.get(slot[2], ""), slot[1]) + "\n", ARENA)


def battle(holder=None):
    """`holder` is ("traits" or "cards", a kind): the game, or Red's thing of that kind, then has Special."""

    def thing(kind, *traits, **more):
        fields = {"traits": list(traits), **more}
        if holder and holder[1] == kind:
            fields[holder[0]] = [*fields.get(holder[0], ()), "Special"]
        return fields

    def model(id, at, rival, might):
        stats, state = {"Speed": 4, "Might": might, "Aim": "4+"}, {"Rival": rival, "Luck": [1, 3, 3, 6]}
        return {"id": id, "base": "1in", "at": at, "stats": stats, "state": state}

    ann = thing("models", **model("ann", [5, 5], "bob", 2), weapons=[thing("weapons", name="Axe")], unit="Band")
    bob = {**model("bob", [8, 5], "ann", 1), "traits": ["Tough"], "weapons": [{"name": "Club"}]}
    return {
        **{key: value for key, value in thing("the game").items() if value},
        "table": {"width": 13, "depth": 10},
        "terrain": [
            thing("terrain", id="wall", side="Red", height=1, outline=[[0, 5.6], [13, 5.6], [13, 5.7], [0, 5.7]]),
            thing("terrain", id="mud", side="Red", passable=True, outline=[[0, 6], [13, 6], [13, 7], [0, 7]]),
        ],
        "markers": [thing("markers", id="post", side="Red", at=[6.5, 2])],
        "sides": [
            thing("sides", "Eager", name="Red", models=[ann], units={"Band": thing("units")}),
            {"name": "Blue", "models": [bob]},
        ],
    }


def position(holder=None):
    return {**battle(holder), "start": {"active": "ann"}}


def real_table(holder=None):
    """The players are asked about distances and sight."""
    scenario = battle(holder)
    del scenario["table"]
    for thing in (*scenario["terrain"], *scenario["markers"], *(side["models"][0] for side in scenario["sides"])):
        thing.pop("at", None), thing.pop("outline", None)
    return {**scenario, "start": {"active": "ann"}}
