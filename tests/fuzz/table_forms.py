"""The forms of docs/table.md, and the rest of docs/language.md, with gaps as in generating.py."""

DECLARATIONS = """\
state of models:
    Post: a point
    Steps: a number
    Secret Bid: a number, secret
    Scars: a number or Dead, kept between games
    Lair: a point, secret
    bookkeeping Steps
state of units:
    Fame: a number, kept between games
    Home: a point
state of weapons:
    Notches: a number, kept between games
stats of cards:
    Worth: a number, optional
trait Roof for terrain
trait Mud for terrain
trait Trick for cards
rule Smoke for terrain:
    measures 3" across by 2"
    counts as Passable
    counts as Opaque
rule Crate for terrain:
    measures 2" by 1" by 1"
role when it attacks: it during Strike
role when it is attacked: target during Strike with it as attacker
role in either role: when it attacks or when it is attacked
define watching (foe): foe is visible to it
define reach:
    depending on Might:
        up to 1: 2"
        otherwise: 5"
step Spare:
    skip unless hooked
    increase Steps by 1
"""

GIVEN = {"aim": "point", "zone": "area"}

# What is added to the forms of each gap.
GAPS = {
    "span": ['1"', '2"', '3"', '6"', '0.5"', '0"', '40"', "25mm", "unlimited", '0.001"', "(<distance>)"],
    "angle": ["45", "90", "180", "360", "0", "1", "720", "(<number>)"],
    "compass": ["north", "east", "south", "west", "north-east", "south-west"],
    "hand": ["left", "right"],
    "toward": ["toward", "towards"],
    "ground": ["terrain", "Low terrain", "Roof terrain", "Mud terrain", "Smoke terrain", "Crate terrain"],
    "point": [
        *("table centre", "table center", "centre of table", "center of table", "Post", "Lair", "Rival's Post"),
        *("north-east corner", "north-west corner", "south-east corner", "south-west corner"),
        *("centre of <spot>", "center of <spot>", "where <spot> stands", "where <model> stood"),
    ],
    "spot": ["it", "it", "Rival", "(<model>)", "(<point>)", "(<point>)", "(first of markers)", "(first of <ground>)"],
    "route": ["its path", "its path", "Rival's path", "(<model>)'s path"],
    "arc": [
        *("its front 90 degrees", "its front <angle> degrees", "its rear <angle> degrees"),
        *("its left <angle> degrees", "its right <angle> degrees", "Rival's front <angle> degrees"),
    ],
    "area": [
        *('3" circle on it', "<span> circle on <spot>", "line from <spot> to <spot>", "<arc>"),
        *("<span> cone from <spot>", "<span> cone from <spot> <toward> <place>"),
        "<span> cone of <angle> degrees from <spot>",
        "<span> cone of <angle> degrees from <spot> <toward> <place>",
        *("<span> by <span> teardrop from <spot>", "<span> by <span> teardrop from <spot> <toward> <place>"),
        *("<span> by <span> line from <spot>", "<span> by <span> line from <spot> <toward> <place>"),
        *("<span> line from <spot>", "<span> line from <spot> <toward> <place>"),
    ],
    "place": [
        *("it", "enemies", "markers", "enemy units", "table edges", "table corners", "a table edge", "a table corner"),
        *("north edge", "east edge", "south edge", "west edge", "<ground>", "<ground>", "<spot>", "<spot>"),
        *("(<models>)", "(<unit>)", "(<area>)", "(<area>)", "(<route>)", "(<route>)"),
        *("(edges of <ground>)", "(edges of (<area>))", "(edge of <ground>)", "(nearest <ground> to <place>)"),
        *("(crossings of <place> from <place>)", "(crossing of <ground> from <spot>)"),
    ],
    "where": [
        *("on the table", "within <span> of <place>", "more than <span> from <place>"),
        *("touching <place>", "wholly within <span> of <place>", "visible to <place>", "visible from <place>"),
        *("visible to <place> ignoring <ground>", "inside <place>", "wholly inside <place>", "in <arc>"),
        *("standing on <place>", "under <place>", "wholly under <place>", "under (<area>)", "wholly under (<area>)"),
    ],
    "located": [
        *("it is on the table", "it is <where>", "it is <where>", "Rival is <where>", "any enemy is <where>"),
        "Rival is wholly within <span>",
        *("(<unit>) is <where>", "<route> is <where>", "any point of <route> is <where>", "(<point>) is <where>"),
        *("any (<ground> <where>)", "any enemy watching <route>", "<distance> is above <span>", "not (<located>)"),
        *("(<located>) and (<test>)", "(<located>) or (<located>)"),
    ],
    "model": [
        *("nearest enemy", "nearest of (<models>)", "nobody"),
        *("nearest (<models>) to <place>", "nearest of (<models>) to <place>"),
    ],
    "models": [
        *(
            "enemies <where>",
            "visible enemies",
            "models <where>",
            "models <where>",
            "removed models",
            "other models",
            "every enemy",
        ),
        *("all of (<models>)", "every Rival of (<models>)", "models with a Might of 2", "enemies that are not Marked"),
        *("models with a Hurt below 1", "models with a Hurt at least 1", "models with a Rage at most 0"),
        *("models of enemy units", "(friendly units)'s models", "models that have more than 0 weapons"),
        *("models that have fewer than 1 Sling weapon", "models that have fewer than 2 of weapons"),
        *("models that have more than 0 of weapons", "models with a Rival other than nobody"),
        *("models that have a Sling weapon", "models with lowest (distance to <place>)"),
        *("models with a Hurt below their Might", "models that are (removed or Marked)"),
    ],
    "unit": ["first enemy unit", "first friendly unit", "nearest enemy unit"],
    "distance": [
        *("height", "reach", "(distance to <place>)", "(length of <route>)", "Rival's elevation"),
        *("(twice <span>)", '(<span> rounded down to 2")', "((last limit of Bands) inches)", "(<span> - <span>)"),
    ],
    "number": [
        *("Secret Bid", "Scars", "highest Hurt of (<models>)", "lowest Might of (<models>)", "(-Might)"),
        *("(half of Might rounded up)", "number of (crossings of <ground> from <spot>)", "total Worth of cards"),
        *("(top face of Burst)", "(maximum of Burst)"),
    ],
    "test": [
        *("<located>", "<located>", "<located>", "<located>", "<located>", "<located>", "<located>", "<located>"),
        *("yes", "Boon is in play", "it is one of (<models>)", "any of (<models>)", 'profile is "Scout"'),
        *("Aim is better than 4+", "Aim is worse than 3+", "after Strike with a Tough model", "it has a Sling weapon"),
        *("Rival is after Walk", "not during Walk"),
    ],
    "course": [
        *("toward <place>", "toward <place>", "directly toward <place>", "away from <place>", "<compass>"),
        *("in a random direction", "forward", "backward", "<hand>"),
    ],
    "leg": ["Crossing", "Passing", "Climbing", "Dropping", "Jumping"],
    "made": ["Flag", "Smoke", "Crate", "Imp"],
    "ended": ["Walk"],
}

# Each of these can have `must` lines under it, which start with the word beside it.
DEMANDING = {
    **dict.fromkeys(["move up to <span>", "move <span> <course>", "Rival moves <span> <course>"], "end"),
    **dict.fromkeys(["(<unit>) moves up to <span>", "move foe up to <span>", "move foe <span> <course>"], "end"),
    **dict.fromkeys(["place <model>", "place <unit>", "place a new <made>", "choose a point as aim"], "be"),
    "choose a point <where> as aim": "be",
}
LINES = [
    *(form for form in DEMANDING if "foe" not in form),
    "(<unit>) moves <span> <course>",
    *("may move <span> <course>", "turn", "turn up to <angle> degrees", "turn toward <place>", "turn around"),
    *("turn away from <place>", "turn to face <compass>", "turn in a random direction", "turn <hand>"),
    *("turn <angle> degrees <hand>", "<model> turns toward <place>", "(<unit>) turns around", "(<unit>) turns"),
    *(
        "set Post to <point>",
        "set Lair to <point>",
        "set Home to <point>",
        "let aim be table centre",
        "let aim be where <model> stands",
        "let zone be <area>",
    ),
    *("Post scatters <span>", "scatter Post <span>", "scatter Post by <span>", "put <model> at <spot>"),
    *("put a new <made> at <spot>", "put <made> at <span> across <span> deep turned <angle> degrees"),
    *("put (first of markers) at <spot>", "remove <ground>", "remove (first of <ground>)", "place first of markers"),
    *("(first of markers) leaves the table", "(first of markers) joins its side"),
    *("if <located>: increase Rage by 1", "for each model <where>: increase Hurt by 1", "remove <unit>"),
    *('set Rage to (<distance>) / 1"', "if <located>: increase Score by 1", "set Rival to <model>"),
]
OTHER_LINES = [
    *("subtract <small> from each of <pool>", "add <small> dice showing <small> to <pool>", "6 explodes in <pool>"),
    *("treat the worst 1 of <pool> as 6", "roll d666 as count", "treat <pool> showing Hit as Halt", "do Spare"),
    *("give Boon to <model>", "withdraw Boon from <model>", "choose Secret Bid from 0 to <small>", "set Scars to Dead"),
    *("increase Scars by <number>", "increase Fame by <number>", "for each of its weapons: increase Notches by 1"),
    *(
        "(first of its weapons) joins <model>",
        "(<models>) gain Keen <small>",
        "(<models>) lose Tough",
        "it gains Keen <small>",
    ),
    *(
        "reduce Hurt by <number>, to at least 0",
        "worsen Rage by 1",
        "multiply Rage by <number>",
        "divide Rage by <number>",
    ),
    *("Rival does Spare", "<model> leaves its force"),
    "Rival may perform Strike with it as target for free",
    "for each side, starting with Rival's side: increase Score by 1",
    "draw trick from Trick cards not in play: play trick",
]
PRICES = [
    *("allow <leg> for <span>", "allow <leg> or <leg> for <span>", 'allow Crossing for (1" + <span>) an inch'),
    *('allow Crossing for 2" per inch', "allow Climbing or Dropping for height", "allow Jumping for gap"),
]
MODIFIERS = [
    *PRICES,
    *("set height to <span>", "increase height by <span>", "reduce height by <span>", "increase Speed by <distance>"),
    *("limit move allowance to at most <span>", "set move allowance to <distance>", "increase Burst by 1"),
    *("models <where> gain <gift>", "enemies <where> lose <loss>", "limit Aim to at worst 3+", "counts as Tough"),
    *("waive not after itself", "its weapons gain Sling"),
]
OF_TERRAIN = [
    *PRICES,
    *("counts as Passable", "counts as Transparent", "counts as Low", "models inside piece gain <gift>"),
    *("after Turn: remove models standing on piece", "before <leg>: end Moving"),
    *("after <leg>: remove piece", "as soon as it is touching piece: end Moving"),
]
STOPS = ["end Moving", "end Moving", "remove it", "increase Steps by 1", "turn toward <place>", "perform Walk for free"]
QUOTES = ["<number>", "<distance>", "<model>", "<models>", "<test>", "<point>", "<area>", "<route>", "Luck", "Burst"]
FORCE_LIMITS = [
    *("number of its Tough models is at most 3", "total Might of its models is at most 20", "any of its units"),
    *("all of its models are not Marked", "highest Fame of its units is below 9", "no model is on the table"),
]
