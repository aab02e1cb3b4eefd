"""Each form of the grammar, written for the arena. test_catalogue.py fails if the grammar has one that is not here."""

from typing import NamedTuple

from properties.arena import under


class Form(NamedTuple):
    text: str
    needs: str = ""  # what a place must have for it to stand there

    def __str__(self):
        return " ".join(self.text.split())


def _forms(*entries):
    return [entry if isinstance(entry, Form) else Form(entry) for entry in entries]


# What happens once. A line that gives a name is followed by one that shows it.
EFFECTS = _forms(
    "set Rage to 7",
    "increase Score by 2",
    "increase (first enemy)'s Rage by 2",
    "reduce Rival's Rage by 9, to at least -3",
    "improve Rage by 1",
    "worsen Rage by 1",
    "increase Rage by 3\nmultiply Rage by 2",
    "increase Rage by 3\ndivide Rage by 2",
    Form("increase target's Hurt by Might", "target"),
    "let bonus be Might + 1\nincrease Rage by bonus",
    "it becomes Marked",
    'choose foe from enemies\n    says "One of {number of enemies}, within {Might + 1}""\nincrease foe\'s Rage by 1',
    'step Aside:\n    says "Rage is {Rage}."\n    increase Rage by 1',
    'announce "Ho"',
    Form("Rival suffers 2 wounds", "Wounding to call"),
    Form("every enemy suffers (1 + 1) wounds", "Wounding to call"),
    "treat 1s as 2s in Luck",
    "keep best 2 of Luck",
    "6s explode in Luck",
    "add 1 to each of Luck",
    "it gains Armoured\nincrease Rage by armour",
    "Rival loses Tough\nincrease Rage by armour",
    "play Boon",
    "give Boon to Rival\nwithdraw Boon from Rival",
    'put Flag at 2" across 2" deep',
    "Rival leaves the table",
    "remove Rival",
    "victory goes to Rival's side",
    "step Aside:\n    increase Rage by 1",
    'step "Step aside":\n    increase Rage by 2',
    "step Aside for Rival:\n    increase Rage by 1",
    "phase Aside:\n    increase Rage by 1",
    "phase Aside for Rival:\n    increase Rage by 1",
    "if Tough:\n    set Rage to 1\notherwise if round is 1:\n    set Rage to 2\notherwise:\n    set Rage to 3",
    "depending on Might:\n    up to 1: set Rage to 1\n    on 2:\n        set Rage to 2\n    otherwise: set Rage to 3",
    "for each enemy: increase Rage by 1",
    "for each of enemies, in any order: increase Rage by 1",
    "for each foe among enemies, in random order: increase foe's Rage by Might",
    "for each side, starting with Rival's side: increase Score by round",
    "repeat 2 times: increase Rage by 1",
    "repeat while Hurt is below 9: increase Hurt by 4",
    "repeat until Hurt is above 9: increase Hurt by 4",
    "alternate sides from Rival's side while Shouts is below 3:\n    increase Shouts by 1\n    set Score to Shouts",
    "step Aside:\n    each round:\n        end Aside",
    "in secret:\n    choose bid from 1 to 3\n    increase Rage by 1",
    "end Turn",
    Form("increase Rage by 1\nend the action\nincrease Rage by 2", "action"),
    "choose gain from 1 to 3\nincrease Rage by gain",
    "Rival chooses gain from 1 to 3:\n    increase Rage by gain",
    "Rival may choose gain from 1 to 3:\n    increase Rage by gain\notherwise:\n    increase Hurt by 1",
    "choose 2 gains from 1 to 3\nincrease Rage by number of gains",
    "choose up to Might gains from 1 to 3\nincrease Rage by number of gains",
    "Rival chooses (1 + 1) gains from 1 to 3\nincrease Rage by number of gains",
    "choose Stance",
    "choose Plan",
    "choose Rage from 5 to 7",
    "choose one:\n    option Left:\n        increase Rage by 1\n    option Right:\n        increase Hurt by 1",
    "may choose repeatedly:\n    option Again:\n        only if Hurt is below 9\n        increase Hurt by 4",
    "draw gain from 1 to 3\nincrease Rage by gain",
    "roll 2d6 as throw\nincrease Rage by throw",
    "Rival rolls d6 + 1 as Luck",
    "reroll Luck showing 3",
    "may reroll one of Luck",
    "discard 1 of Luck",
    "discard 3 of Luck",  # there are too few the second time
    'move up to 2"',
    'move up to 3":\n    must end within 3" of Rival\n    must not end touching Rival',
    'let foe be Rival\nmove foe up to 2"',
    'move 2" toward Rival',
    'let foe be Rival\nmove foe 1" directly away from it',
    'may move 1" in a random direction:\n    increase Rage by 1',
    "turn",
    "Rival turns to face north",
    "choose a point\nput a new Flag at point",
    # One side's models, as a loop over both logs them in the order of the sides.
    'choose a point within 3" as aim\naim scatters 1"\nfor each enemy under a 9" circle on aim: increase Rage by 1',
    'place it:\n    must be within 4" of Rival',
    "may place a new Flag",
    "place a new Flag as banner\nremove banner",
    "Rival takes actions",
    Form("do Parry", "Parry to call"),
    Form("Rival does Parry", "Parry to call"),
    "perform Shout",
    "perform Shout, even after itself",
    "perform Shout, even if after itself",
    "Rival may perform any action",
    "one of enemies performs Shout with it as listener for free",
)

# What an action or an option starts with.
HEADER_LINES = _forms(
    "only Marked",
    "only if round is 2",
    "not on the table",
    "not if Tough or round is 1",
    "never",
    "only as a reaction",
    "costs 2 Rage",
    "costs 1 Debt",
    'only if Rival is within 2"',
    "costs 1 of Rival's Score",
)

# What holds all the time. Each is about Strike, or about something that happens in it.
RULE_LINES = _forms(
    "before Blow: increase Score by 1",
    "after Blow or Wounding: increase Score by 1",
    "instead of Wounding: increase Score by damage",
    "after Wounding, before Counting: increase damage by 1",
    "after Strike: increase Score by 1",
    "instead of Strike: increase Score by 1",
    "before any action: increase Score by 1",
    "after Press: increase Score by 1",
    "after Crossing: increase Score by 1",
    "instead of Moving: increase Score by 1",
    "after Parry: Rival takes actions",
    'while Rival is within 9":\n    increase Might by 1',
    "before Moving: increase Score by 1",
    "during Parry:\n    after Parry: increase Score by 1",
    "increase Might by 1",
    "reduce power by 1",
    "set power to 5",
    "improve Aim by 3",
    "worsen Aim by 3",
    "multiply Might by 2",
    "divide power by 2",
    "limit Might to at least 4",
    'reduce move allowance by 1"',
    "during Strike:\n    increase target's Might by 1",
    *(under("during Strike", line.text) for line in HEADER_LINES),
    "during Press:\n    only if round is 9",
    "during any action:\n    never",
    "during Strike:\n    costs 2 Energy",
    "during Strike:\n    costs 1 more Energy",
    "waive not after Strike",
    'allow Crossing or Climbing for 0"',
    'allow Crossing for 2" an inch',
    'as soon as length of its path is above 0.5": increase Score by 1',
    "while Rival is in its front 180 degrees:\n    increase Might by 1",
    "while round is 2:\n    increase Might by 1",
    "models gain Armoured",
    "models lose Tough",
    Form("counts as Armoured", "holder"),
)

TESTS = _forms(
    "Tough",
    "not Tough",
    "Tough and round is 2",
    "Tough or round is 2",
    "Might is above 1",
    "Might is not 2",
    "Might is 2 to 5",
    "Rival has a Tough enemy",
    "Rival is Tough",
    'any enemy within 2" of its path',
    Form('Rival is under a 4" cone from it toward the nearest enemy', "one it"),
    "any enemy that is Tough",
    "any enemy within (their Might * 4) inches",
    "Rival is within (round * 2) inches",
    "any Luck showing 5+ and Tough",
    Form("after Shout", "actions before it"),
    "not during Shout",
    Form("any model is after Shout", "actions before it"),
    Form("after Shout with a Tough model", "actions before it"),
    Form("not after itself and Tough", "action"),
)

AMOUNTS = _forms(
    "Might + 1",
    "5 - Might",
    "Might * 2",
    "6 / Might",
    "-Might + 4",
    "Might, at least 2",
    "(Might + 1) * 2",
    "Rival's Might",
    "its Might",
    'number of enemies within 20"',
    "total Might of models",
    "half of Might rounded up",
)

GROUPS = _forms("enemies", "friends or Rival", "Tough models + Marked models", "models with highest Might")

# These say nothing about play, and must change none of it.
IDLE_LINES = _forms("nothing", 'assume "It is so."')

# These count for the whole game, so under a false `while` each must draw a warning.
DECLARATIONS = _forms(
    "define dazed: Hurt is above 1",
    "measure Harm: change in target's Hurt",
    'measures 1" by 1" by 1"',
    'measures 1" across by 1"',
)
