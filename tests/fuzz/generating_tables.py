"""Small games that are mostly about the table, and cluttered tables to play them on."""

import generating
import table_forms
from generating import Writer, under

IDLE = 'assume "Nothing more."'


class TableWriter(Writer):
    forms = {
        gap: [*Writer.forms.get(gap, ()), *table_forms.GAPS.get(gap, ())] for gap in Writer.forms | table_forms.GAPS
    }
    given = Writer.given | table_forms.GIVEN

    def __init__(self, random):
        super().__init__(random, table=True)
        self.lines += table_forms.LINES * 4 + table_forms.OTHER_LINES

    def maybe(self, chance, lines):
        return lines if self.random.random() < chance else []

    def wording(self):
        return [f'says "It is {{{self.line(table_forms.QUOTES, {})}}}."']

    def deed(self, names):
        form = self.random.choice(list(table_forms.DEMANDING))
        must = [f"must {no}{table_forms.DEMANDING[form]} <where>" for no in ("", "", "not ")]
        demands = [self.line(must, dict(names)) for _ in range(self.random.randint(1, 2))]
        return ["let foe be Rival", *under(self.line([form], names), self.maybe(0.15, self.wording()) + demands)]

    def effects(self):
        names = {}
        return self.maybe(0.4, self.deed(names)) + self.block(names, self.random.choice([0, 0, 1]), 2)

    def interruption(self, has_holder):
        tests = ["<located>", "it is <where>", *["mover is <where>", "it is within <span> of mover"] * has_holder]
        stop = self.maybe(0.5, self.block({}, 0, 1)) + self.maybe(0.6, [self.line(table_forms.STOPS, {})])
        return under(f"as soon as {self.line(tests, {})}", stop or ["nothing"])

    def rule(self, has_holder=False):
        shape = self.random.random()
        if shape < 0.3:
            return self.interruption(has_holder)
        if shape < 0.55:
            when = self.line(["before", "after", "after", "instead of"], {})
            moment = self.line(["Moving", "Moving", "<leg>", "<leg>", "Walk", "Spare"], {})
            return under(f"{when} {moment}", self.block({}, 0, 2))
        heading = self.line(["while <located>"] * 4 + ["during Walk", "when it attacks", "in either role"], {})
        forms = [form for form in table_forms.MODIFIERS if has_holder or not form.startswith("counts")]
        return under(heading, [self.line(forms, {})])

    def of_terrain(self):
        return [self.line(table_forms.OF_TERRAIN, {})] + self.maybe(0.15, self.interruption(has_holder=True))

    def of_a_unit(self):
        first = self.line(['move up to 3"', 'move 3" <compass>', 'move 4" toward enemies', "place it"], {})
        demand = f"must {'be' if first.startswith('place') else 'end'} {self.line(['<where>'], {})}"
        return under(first, [demand]) if first.endswith(('"', "it")) and self.random.random() < 0.5 else [first]


def table_parts(random):
    """Blocks for the left margin, none of which needs the lines of another."""
    writer = TableWriter(random)

    def action(name):
        clause = writer.maybe(0.2, [writer.line(["only if <located>", "not if <located>"], {})])
        header = [*writer.maybe(0.3, writer.wording()), "not after itself", *clause]
        return under(f"action {name}", header + writer.effects())

    return [
        *map(action, ("Dodge", "Signal", "Lunge", "Feint")),
        under("action Wheel for units", ["not after itself", *writer.of_a_unit()]),
        under("rule Wild for models", writer.rule(has_holder=True)),
        under("rule Always", writer.rule()),
        under("rule Going", [writer.line(table_forms.PRICES, {}) for _ in range(3)]),
        under("rule Rough for terrain", writer.of_terrain()),
        under("rule Snare for markers", writer.maybe(0.4, writer.interruption(has_holder=True)) or [IDLE]),
        [f"force limit Muster: {writer.line(table_forms.FORCE_LIMITS, {})}"],
    ]


_ALWAYS = """\
action Strike:
    costs 1 Energy
    choose target from enemies
    step Blow: roll 2 dice as attack
    set Rival to target
action Walk:
    costs 1 Energy
    move up to Speed
action Shout:
    counts as Feat
    not after itself
    set Post to where it stands
action March for units:
    not after itself
    move up to 2"
step Jolt means (victim) gets a jolt of (size): increase Hurt by size
card Boon for sides:
    counts as Trick
    its Worth is 2
"""
TABLE_GAME = generating.DECLARATIONS + table_forms.DECLARATIONS + _ALWAYS

# One rule of each sort that reads the table.
FIXED_RULES = f"""{TABLE_GAME}\
action Wheel:
    turn up to 90 degrees
    move 3" forward
action Lob:
    choose a point visible to it as aim
    aim scatters 2"
    for each model under a 4" cone from it toward aim: increase Hurt by 1
    put a new Smoke at aim
action Build: place a new Crate
action Regroup for units: place it
rule Wild for models:
    as soon as mover is an enemy and mover is in its front 90 degrees and mover is visible: turn toward mover
rule Rough for terrain:
    allow Crossing for 2" an inch
rule Going:
    allow Climbing or Dropping for height
    allow Jumping for gap
rule Snare for markers:
    as soon as it is touching marker: end Moving
"""


def table_scenario(random, coordinates=True):
    """With round, raised and passable pieces, a model on a floor, and one under it."""
    scenario = generating.generated_scenario(coordinates, position=random.random() < 0.8)
    pieces = [
        ("wall", ["Low", "Rough"], {"height": 1, "outline": [[6, 7], [7, 7], [7, 10], [6, 10]]}),
        ("pillar", [], {"height": 2, "circle": {"at": [11, 8], "across": 1}}),
        ("roof", ["Roof"], {"height": 0.25, "elevation": 2, "rectangle": [[8, 6.5], [12, 10]]}),
        ("bog", ["Mud", "Rough", "Passable"], {"circle": {"at": [4, 4], "across": 4}}),
        ("cloud", ["Smoke"], {"height": 2, "rectangle": [[8, 2], [10, 4]]}),
    ]
    scenario["terrain"] = [
        {"id": id, "traits": traits, **(shape if coordinates else {})} for id, traits, shape in pieces
    ]
    scenario["markers"] = [{"id": "trap", "traits": ["Snare"], **({"at": [5, 7]} if coordinates else {})}]
    (ann, amy), (bob, ben) = (side["models"] for side in scenario["sides"])
    for model, rival in ((ann, "bob"), (amy, "ben"), (bob, "ann"), (ben, "nobody")):
        model["state"] = {"Rival": rival}
        if coordinates and random.random() < 0.6:
            model["facing"] = random.choice(["north", "south-west", 0, 90, 359.5])
    if coordinates:
        amy["at"] = random.choice([[4, 8], [9, 9, 2.25], [0.5, 0.5], [6.5, 9, 1], "off"])
    return scenario
