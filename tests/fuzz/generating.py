"""Small games made at random from the forms in docs/language.md. Most of them compile."""

import re

DECLARATIONS = """\
game Fuzz:
    step Match:
        each round:
            do Turn
            if round is 2: end Match
    victory goes to sides with highest Score
phase Turn:
    for each side:
        for each of its models:
            do Activation
        for each of its units:
            step Drill: take actions
step Activation:
    take actions
stats of models:
    Speed: a distance
    Might: a number
    Aim: a target roll
    Burst: dice, optional
    Bands: a table, optional
stats of weapons:
    Shots: a number
state of models:
    Energy: a number, starts 2, resets before its Activation
    Hurt: a number, kept between games
    Rage: a number
    Stance: Upright or Prone
    Marked: yes or no, resets after Turn
    Rival: a model
    Luck: dice
state of sides:
    Score: a number
    Plan: Bold or Careful, secret
trait Tough for models
trait Low for terrain
rule Flag for markers:
    measures 1" by 1"
neutral side Wilds
die Fray: Hit, Hit, Halt, Blank
force limit Size: number of its models is at most 3
trait Feat for actions
rule Imp for models:
    measures 1" by 1"
    its Speed is 3"
    its Might is 1
    its Aim is 5+
rule Sling for weapons:
    its Shots is 2
rule Keen x for models:
    increase Might by x
action Rally for units:
    not after itself
    nothing
define engaged: any enemy within 1"
define power: Might + Rage
measure Harm: change in target's Hurt
"""

# A gap is written <kind>. The first forms of each kind have no gaps, so that they can end a nest.
_GIVEN = {"attack": "pool", "spare": "pool", "count": "number", "pick": "model", "crowd": "models"}
_FORMS = {
    "small": ["1", "2", "3"],
    "face": ["1", "2", "4+", "5+", "6", "Aim"],
    "model": ["it", "Rival", "first of enemies", "first of friends", "first of (<models>)"],
    "models": [
        *("enemies", "friends", "models", "Tough models", "Marked enemies", "engaged models", "its side's models"),
        *("enemies within <distance>", "models with highest Hurt", "models other than <model>"),
        *("(<models>) + (<models>)", "friends or enemies", "all models"),
        *("enemies visible to it", "models with a Hurt above (<number>)"),
    ],
    "pool": ["Luck"],
    "dice": [
        *("<pool>", "<pool>", "<pool> showing <face>", "<pool> showing <face>", "<pool> showing less than <face>"),
        *("best <small> of <pool>", "worst <small> of <pool>", "matching <pool>"),
        *("<pool> showing at most <small>", "<pool> showing at least <small>", "<pool> showing (1 or 4)"),
    ],
    "unit": ["its unit", "first of enemy units", "first of friendly units", "(<model>)'s unit"],
    "gift": ["Tough", "Keen <small>", "a Sling"],
    "loss": ["Tough", "Keen", "Sling"],
    "handful": ["1 die", "2 dice", "d3", "2d3", "2d4", "Might d3", "d6 + <small>"],
    "number": [
        *("0", "1", "2", "7", "Hurt", "Rage", "Might", "power", "Score", "round"),
        *("number of (<dice>)", "number of (<dice>)", "total of (<dice>)", "total of <pool>", "number of (<models>)"),
        *("(<number>) + (<number>)", "(<number>) - (<number>)", "(<number>) * (<number>)", "(<number>) / (<number>)"),
        *("half of (<number>)", "(<number>) rounded up to 1", "((<number>), at most 3)", "(<model>)'s Hurt"),
        *("1.5", "half of (<number>) rounded down"),
        *("total Hurt of (<models>)", "number of faces of <pool>", '(<distance>) / 1"'),
        *("total Shots of its weapons", "Bands read at (<distance>)", "number of enemy units"),
    ],
    "distance": ['0"', '1"', '4"', "Speed", "unlimited", "elevation", "(distance to <model>)", "((<number>) inches)"],
    "test": [
        *("Marked", "Tough", "engaged", "Stance is Prone", "Plan is Bold", "after Strike", "after Walk"),
        *("<number> is above <number>", "<number> is <number>", "<number> is at most <number>", "any (<dice>)"),
        *("<pool> is at least 4", "<pool> is above <number>", "<pool> is below <pool>", "no (<models>)"),
        *("(<test>) and (<test>)", "(<test>) or (<test>)", "not (<test>)", "<model> is removed"),
        *("any enemy is Marked", "all (<models>) are not engaged", "no friend is within <distance>", "it is a friend"),
        *("<model> is visible to it", "<model> is within <distance>", "it is inside Low terrain", "it is holding Boon"),
        *(
            "<number> is 1 to 2",
            "as a reaction",
            "after Feat",
            "(<unit>) is within <distance>",
            '<model> is called "bob"',
        ),
    ],
    "tally": ["Hurt", "Rage", "Score", "Rival's Hurt"],
    "ended": ["the action", "the action", "Strike", "Blow", "Activation", "Turn"],
}
_DICE_LINES = [
    *("increase <tally> by <number>", "increase <tally> by <number>", "set Rage to <number>", "reduce Rage by 1"),
    *("roll <handful> as attack", "roll <handful> as spare", "roll <handful> as Luck", "let count be <number>"),
    *("reroll <dice>", "may reroll one of <dice>", "reroll up to 2 of <dice>", "discard 1 of <dice>"),
    *("may discard any of <dice>", "treat 1s as 2s in <pool>", "treat 2s as 6s in <pool>", "keep <dice>"),
    *("keep <dice> in Luck", "increase <pool> by <small>", "set Luck to <dice>", "let spare be <dice>"),
    *("reduce <pool> by <small>, to at least <small>", "increase <tally> by <pool>, to at most <number>"),
    *("it becomes Marked", "<model> is no longer Marked", "choose Stance", "set Rival to <model>", "end <ended>"),
    *("draw count from 1 to 3", "choose count from faces of <pool>", "choose pick from <models>", "play Boon"),
    *("<model> gets a jolt of <small>", "remove <model>", "<model> may perform Shout for free", "withdraw Boon"),
    *("<model> gains <gift>", "<model> loses <loss>", "choose up to 2 crowd from <models>", "roll Burst as spare"),
    *("add <small> to each of <pool>", "add a die showing <small> to <pool>", "treat 1 of <pool> showing 2 as <small>"),
]
_TABLE_LINES = [
    *("move up to <distance>", "<model> may move up to <distance>", "place <model>", "may place a new Flag"),
    *("put Flag at <distance> across <distance> deep", "put <model> at <model>", "<model> leaves the table"),
    *("choose Plan", "perform any action", "one of enemies may perform Strike", "<model> takes actions"),
    *("victory goes to sides with lowest Score", 'announce "Ho"', "remove markers", "<model> rolls d6 as spare"),
    *("(<unit>) moves up to <distance>", "place <unit>", "(<unit>) leaves the table", "(<unit>) may perform March"),
    *("place a new Imp as pick", "Wilds places a new Imp", "<model> joins <unit>", "(<unit>) joins its side"),
    *(
        "<model> joins Wilds",
        "<model> leaves its unit",
        "<model> leaves its force",
        "perform Shout for free, even after itself",
    ),
    *(
        "6s explode in <pool>",
        "roll d66 as count",
        "roll 2 Fray dice as Luck",
        "increase Rage by number of Luck showing Hit",
    ),
]
_HEADINGS = [
    *("if <test>", "if <test>", "if <test>", "repeat <small> times", "for each foe among <models>"),
    *("for each of <models>", "for each of <models>, in any order", "for each enemy, in random order"),
    *("may choose pick from <models>", "may reroll one of <dice>", "<model> may discard 1 of <dice>"),
]
_TABLE_HEADINGS = [
    "in secret",
    "repeat until <test>",
    "repeat while <test>",
    "alternate sides from its side while <test>",
]
_HEADER = ["only if <test>", "not if <test>", "costs 1 Rage", "costs (<number>) in Score"]
_MODIFIERS = [
    *("increase Might by <small>", "set Might to <small>", "limit power to at most <number>", "improve Aim by 1"),
    *("increase power by <number>", "reduce move allowance by <distance>", "allow Crossing or Climbing for <distance>"),
    *("it gains <gift>", "friends within <distance> gain <gift>", "it loses <loss>"),
]
_RENAMED = ["Walk", "Rage", "Imp", "Wilds", "Fray", "Hit", "Feat", "Sling", "Boon", "Burst"]
_ROWS = ["on 1", "on 2 to 3", "on 0 or 4", "up to <small>", "otherwise"]
_MARCHING = [
    *("move up to <distance>", "place it", "it leaves the table", "it joins first of friendly units"),
    *("for each of its models: it gains <gift>", "first of enemy units may perform March"),
]
_FORMATIONS = ["all of its models are engaged", 'more than 1" from any enemy', "within <distance> of any enemy"]
_FEW_DICE = ["d4", "2d3", "2d4", "3d3", "d6", "d4 + 1"]
_HANDLING = [form for form in _DICE_LINES if "<dice>" in form or "<pool>" in form] + [
    *("treat <small> as <small> in <pool>", "treat <small> as <small> in <pool>", "set <pool> to <pool>"),
    *("target may reroll one of <dice>", "keep <dice> in <pool>", "may reroll any of <pool>"),
]
_DICE_HEADINGS = ["if <pool> is above <small>", "if <pool> is at most <pool>", "if any (<dice>)", "repeat 2 times"]
_SCORING = [
    *("increase target's Hurt by number of (<dice>)", "increase target's Hurt by total of (<dice>)"),
    *("increase target's Hurt by Rage * Rage - <pool>", "if <pool> is above 3: increase target's Hurt by 5"),
    *("if <pool> is <pool>: increase target's Hurt by 7", "if <pool> is at least Rage: increase target's Hurt by 3"),
    *("increase Rage by number of (<dice>)", "set Rage to <pool>", "if <pool> is below 4: increase Rage by 2"),
]


class Writer:
    forms, given = _FORMS, _GIVEN

    def __init__(self, random, table):
        self.random, self.options = random, 0
        self.lines = _DICE_LINES + (_TABLE_LINES if table else [])
        self.headings = _HEADINGS + (_TABLE_HEADINGS if table else [])

    def filled(self, form, names, depth=2):
        def gap(found):
            given = [name for name, kind in names.items() if kind == found[1]]
            if given and self.random.random() < (0.85 if found[1] == "pool" else 0.4):
                return self.random.choice(given)
            forms = self.forms[found[1]]
            forms = forms if depth > 0 else [form for form in forms if "<" not in form] or forms[:1]
            return self.filled(self.random.choice(forms), names, depth - 1)

        return re.sub(r"<(\w+)>", gap, form)

    def line(self, forms, names):
        """Notes in `names` what the line gives."""
        form = self.random.choice(forms)
        text = self.filled(form, names, self.random.choice([1, 1, 2]))
        names |= {name: kind for name, kind in self.given.items() if name in form}
        return text

    def block(self, names, depth, most=3):
        lines, names = [], dict(names)
        for _ in range(self.random.randint(1, most)):
            shape = self.random.random()
            if depth and shape < 0.25:
                heading = self.line(self.headings, inside := dict(names))
                lines += under(heading, self.block(inside, depth - 1))
                if (heading.startswith("if") or "may " in heading) and self.random.random() < 0.4:
                    lines += under("otherwise", self.block(names, depth - 1))
            elif depth and shape < 0.33:
                menu = self.random.choice(["choose one", "may choose one", "<model> chooses one"])
                lines += under(self.filled(menu, names), [*self.option(names, depth), *self.option(names, depth)])
            elif depth and shape < 0.37:
                rows = [
                    line
                    for row in sorted(self.random.sample(_ROWS, 2), key=_ROWS.index)
                    for line in self.row(row, names)
                ]
                lines += under(self.filled("depending on <number>", names), rows)
            else:
                lines.append(self.line(self.lines, names))
        return lines

    def row(self, heading, names):
        return under(self.filled(heading, names), self.block(names, 0, 1))

    def march(self):
        """The effects of a unit's action. Its distances are plain, as a unit has no stats of a model."""
        first = self.random.choice(_MARCHING).replace("<distance>", self.random.choice(['1"', '4"']))
        if first.startswith(("move", "place")) and self.random.random() < 0.6:
            demand = self.random.choice(_FORMATIONS).replace("<distance>", '6"')
            return under(first, [f"must {'be' if first.startswith('place') else 'end'} ({demand})"])
        return [self.filled(first, {})]

    def option(self, names, depth):
        self.options += 1
        name, header = f"option Way{self.options}", [self.line(_HEADER, names)] * self.random.randrange(2)
        return under(name, header + self.block(names, depth - 1, 2))

    def standing(self, moments):
        moment, names = self.random.choice(moments)
        if self.random.random() < 0.7:
            when = self.random.choice(["before", "after", "after", "instead of"])
            return under(f"{when} {moment}", self.block(names if when == "after" else {}, 1, 2))
        return under(self.line(["while <test>", "during Strike"], {}), [self.line(_MODIFIERS, {})])


def under(heading, lines):
    return [f"{heading}:", *(f"    {line}" for line in lines)]


def generated_rules(random, table=True):
    """Without `table`, the action Strike uses only what exact odds can follow."""
    writer, names = Writer(random, table), {"target": "model", "attack": "pool"}
    blow = [writer.line(["roll <handful> as attack"], {}), *writer.block(names, 2)]
    harm = [writer.line(["increase target's Hurt by <number>", "if <test>: increase target's Hurt by 2"], names)]
    harm.append(writer.line(["increase target's Hurt by number of (<dice>)", "nothing"], names))
    header = ["costs 1 Energy", "choose target from enemies"]
    header += [writer.line(_HEADER, {"target": "model"})] * (table and random.random() < 0.4)
    moments = [("Blow", names), ("Harm", names), ("Strike", {"target": "model"}), ("Jolt", {})]
    moments += [(moment, {}) for moment in ("Moving", "Crossing", "Activation", "Walk")] if table else []
    lines = [
        *under("action Strike", [*header, *under("step Blow", blow), *under("step Harm", harm)]),
        *under("action Walk", ["costs 1 Energy", writer.line(["move up to <distance>"], {})]),
        *under(
            "action Shout",
            ["counts as Feat", "not after itself", writer.line(_DICE_LINES[:7], {}), "increase Rage by 1"],
        ),
        *under("action March for units", ["not after itself", *writer.march()]),
        *under("step Jolt means (victim) gets a jolt of (size)", ["increase Hurt by size"]),
        *under("card Boon for sides", ["2 copies", "when played: increase Score by 1", *writer.standing(moments)]),
        *under("rule Wild for models", writer.standing(moments)),
        *under("rule Always", writer.standing(moments)),
    ]
    renaming = ["house rule Edition:", f"    rename {random.choice(_RENAMED)} to Novel"] * (
        table and random.random() < 0.2
    )
    return DECLARATIONS + "\n".join([*lines, *renaming]) + "\n"


def generated_attack(random):
    """A Strike that does little but handle a few small dice, which is where the odds take their short cuts."""
    writer, names = Writer(random, table=False), {"attack": "pool"}
    rolls = [f"roll {handful} as {name}" for handful in _FEW_DICE for name in ("attack", "spare", "Luck")]
    lines = [random.choice(rolls[::3])]
    for _ in range(random.randint(1, 5)):
        line = writer.line(random.choice([rolls, _HANDLING, _HANDLING, _SCORING, _SCORING]), names)
        nested = random.random() < 0.3 and not line.startswith(("roll", "let", "choose"))
        lines += under(writer.filled(random.choice(_DICE_HEADINGS), names), [line]) if nested else [line]
    strike = ["choose target from enemies", *lines, writer.line(_SCORING[:6], names)]
    return DECLARATIONS + "\n".join(["trait Wild for models", *under("action Strike", strike)]) + "\n"


def generated_scenario(coordinates=True, position=True):
    def model(id, x, y, *traits):
        place = {"at": [x, y]} if coordinates else {}
        stats = {"Speed": 4, "Might": 2, "Aim": "4+", "Burst": "D2+1", "Bands": {2: 1, 6: 2}}
        return {"id": id, "unit": id[0], "base": "1in", "stats": stats, "traits": traits, **place}

    wall = {"id": "wall", "traits": ["Low"], "height": 1, "outline": [[6, 7], [7, 7], [7, 10], [6, 10]]}
    return {
        "table": {"width": 14, "depth": 12} if coordinates else None,
        "terrain": [wall] if coordinates else None,
        "sides": [
            {"name": "Red", "models": [model("ann", 5, 5, "Wild"), model("amy", 4, 8, "Tough")]},
            {"name": "Blue", "models": [model("bob", 6.5, 5, "Tough"), model("ben", 9, 8, "Wild")]},
        ],
        "start": {"active": "ann"} if position else None,
    }
