"""Each line that misleads draws one warning, and none once it is mended."""

import pytest
from warnings_of import SAVING, warned

WRECKING = """
state of models:
    Hull: a number, starts 1
define wrecks: models with Hull at most 0
after any action:
    {}:
        for each wreck:
            for each car among other models within 3": reduce car's Hull by 1
            remove it
"""
HEALING = """
action Heal:
    choose patient from {}
    reduce patient's Wounds Lost by 1
after Walk: perform Heal with it as patient
"""
IN_RANGE = """
after Strike: increase Score by number of ({} within 6" of target)
"""
IMPACT = """
rule Impact for weapons:
    after Volley:
        if {}: increase Water by 1
"""
SHIFTED = """
after Walk:
    roll 2 dice as luck
    add 1 to each of luck
    increase Score by number of luck showing {}
"""
PARTING = """
define parting dice: 2 dice
while after Walk{}: increase parting dice by 1
after Walk:
    for each enemy: roll parting dice as blow
"""
REPLY = """
after Grab:
    may choose one:
        option Reply:
            {}
            perform Throw for free
"""
BLIP = """
rule Blip for models:
    after any action:
        if {}: remove it
"""
PLATING = """
stats of models:
    Plate: a target roll, optional
role when it dents: it during Dent
action Dent:
    choose target from enemies
    {}
rule Heavy Handed for models:
    when it dents: {} target's Plate by 1
"""
BY_THE_ATTACKER = "roll 2 dice as blow\n    increase Score by number of blow showing target's Plate"
BY_THE_VICTIM = "step Denting for target:\n        roll 2d6 as blow\n        if blow is Plate: remove it"
AS_A_SAVE = "target rolls 1 die as blow\n    if no blow showing target's Plate: remove target"
SHELLING = "rule Shell for weapons:\n    when it shoots:\n        {}Cover terrain loses Cover\n"
DISMAY = "after Strike:\n    target rolls 1 die as fate\n    if fate is 1: reduce {} by 1\n"
BULLY = "rule Big for models:\n    {}:\n        while target is not Big: increase Might by 1\n"
COMMANDED = """
action Order:
    choose ally from friends
    ally may perform {} for free
after Walk:
    if after Walk: increase Score by 1
"""
SCUFFLE = """
define scuffle roll: 4+
action Scuffle for units:
    choose foe from enemy units
    roll 2 dice as blows
    {}
    if any blows showing scuffle roll: remove first of its models
while it is inside Cover terrain: worsen scuffle roll by 1
"""
STOOD_STILL = 'during Throw:\n    not after {}\n    not if {}length of its path is above 2"\n'
HELPED = "during Strike: increase Might by number of friends that are within {} Pace of target\n"
LOST = "define lost: removed or AP is 0\nafter Walk: increase Score by number of {}\n"
THREATENED = "during Grab: not if {}\n"
DEFLECT = "rule Deflect for models:\n    {}after Attack: reduce attacker's AP by 1\n"
SPOTTED = "after Strike:\n    if target is in contact: remove {}\n"
POOL = """
stats of models:
    Volley: dice, optional
after Walk:
    roll Volley as shots
    increase Score by number of shots showing 4+
while in contact: reduce Volley by {}
"""
THORNY = "rule Thorny for models:\n    as soon as mover is an enemy and mover is within 1\"{}: reduce mover's AP by 1\n"
PIERCING = (
    "after Strike:\n    target rolls (Wounds - {} Might) dice as saves\n    if any saves showing 6: remove target\n"
)
BRAMBLES = """
define snagged: its path is touching Cover terrain
rule Brambles for units:
    while {}: reduce move allowance by 2"
"""
BLASTED = """
step Rattling means (victim) gets rattled: reduce AP by 1
after Strike: every other model within 1" of target{} gets rattled
"""
BANDED = """
define closeness:
    if within {}" of any enemy: 1
    if within 4" of any enemy: 2
    otherwise: 3
after Walk: increase Score by closeness
"""
GRADED = """
after Walk:
    roll 2d6 as luck
    if luck is {}+: increase Score by 1
    otherwise if luck is 6+: increase Score by 2
"""
ROWED = """
after Walk:
    depending on Might:
        up to {}: increase Score by 1
        on 3: increase Score by 2
"""
TWICE_OVER = (
    "action Jab: increase Score by 1\nafter Jab:\n    if not {}:\n        reduce AP by 1\n        may perform Jab\n"
)
DISARMING = """
action Disarm:
    choose weapon from its weapons
    choose target from enemies
    for each of target's weapons: remove {}
"""
TOUGH_HIDE = """
define sting: 2
amend action Strike:
    add increase Score by sting
rule Tough Hide for models:
    {}: reduce sting by 1
"""
SHAKY = "define grit: Wounds + 1\nafter Walk:\n    for each model with Wounds Lost at least {}grit: remove it\n"
SCREENED = "during Throw:\n    while {}: worsen hit roll by 1\n"
ITS_NERVE = """
step Testing means (tester) tests against (needed):
    roll 1 die as check
    if check is not needed: reduce AP by 1
after Strike: target tests against {} Nerve
"""
BREAKING = """
state of units:
    Pins: a number, starts 1
after Fire:
    for each unit with Pins at least number of {} models: remove it
"""
FREEZING = """
state of models:
    Done: yes or no
replace step Activation:
    it becomes Done
    take actions
before Activation:
    if not Done and AP is 0:
        {}
        end Activation
"""
SOAKING = """
step Stinging means (harm) stings land on (victim): increase victim's AP by harm
after Strike: 2 stings land on target
rule Hardy for models:
    {}:
        before Stinging: reduce harm by 1
"""
OFFICERS = 'trait Officer for units\nwhile within 6" of any {}: improve hit roll by 1\n'
RESTING = (
    "before Turn:\n    if {} Spent model: increase Score by 1\nstate of models:\n    Spent: yes or no, starts yes\n"
)
BALKING = """
rule Balking:
    before Throw:
        if AP is 0: {}
rule Gloating:
    after Throw: increase Score by 1
"""
PUMMEL = """
step Harm means (victim) gets harmed: remove it
action Pummel:
    choose target from enemies
    repeat 3 times:
        {}target gets harmed
after Harm:
    if it is removed: increase Score by 1
"""
LUNGE = 'action Lunge:\n    choose foe from nearest enemy\n    move up to 8":\n        must end touching {}\n'
TOKENS = """
state of models:
    Green: a number, starts 1
after Walk:
    choose colour from {}:
        reduce Green by 1
"""
WILD = "after Activation:\n    {}perform Throw for free\n"
FUMBLE = "action Try:\n    roll {} as luck\n    if {}: increase Score by 1\n"
CROSSBOW = """
action Loose:
    choose weapon from its weapons
    increase Score by 1
rule Crossbow for weapons:
    during Walk: not after Loose with {}
"""
TWICE = """
step Collapse: increase Score by 1
after Walk: do Collapse
rule Twice:
    instead of Collapse: {}
    after Collapse: increase Score by 1
"""
DESERTING = "before Activation, before Pushing Your Luck:\n    if round is 2:\n        remove it\n{}"
GOADED = "after Shooting Attack: increase CP by number of Dice showing {}\n"
POISON = """
trait Undead for models
rule Poison for weapons:
    after Wounding:
        if {}: increase CP by 1
"""
SHOCK = """
rule Shock for weapons:
    when it shoots:
        after Wounding:
            if {}: increase CP by 1
"""
FLANKING = "during Strike:\n    while {} target's rear 180 degrees: multiply Might by 2\n"
STUMBLING = 'after Strike: move target 1" away from it\nwhile {}:\n    after Moving: end Turn\n'
DROPPING = "after {}: discard attack showing 6\n"
PELTED = "step Pelting means (victim) {} with (power): increase Score by power\nafter Throw: target {} with Might\n"
BURNING = "after {}:\n    if hits is above 0: increase CP by 1\n"
SURGING = """
after Attack Roll:
    may choose {}:
        option Surge:
            not after itself
            increase Score by 1
"""
TAXED = "after Attack Roll:\n    target chooses spent from 0 to {}\n    reduce AP by spent\n"
STRAYING = """
step Jolting means (victim) is jolted: reduce victim's AP by 1
action Jolt:
    choose target from enemies
    target is jolted
    increase target's AP by 1
before Jolting: set {} to first of enemies
"""
REVIVING = """
action Revive:
    choose patient from removed models
    let spot be where patient stands
    place patient: must be touching {}
"""
OVERHEATING = "after {}: it takes (number of volley showing 1) hits\n"
TRAPPED = 'after Attack:\n    move 1" away from target{}\n    otherwise: increase Wounds Lost by 1\n'
THE_WHOLE_WAY = ': must end (length of its path is at least 1")'
DRIVEN = 'after Throw:\n    move target 2" east: must end (length of {} path is at least 2")\n'
TESLA = 'after Fire:\n    for each {} within 3" of target: it takes 1 hit\n'
COUNTERED = "when it is attacked:\n    after Attack Roll:\n        increase {}'s Wounds Lost by 1\n"
FELLED = "        if attacker's Wounds Lost is at least attacker's Wounds: remove attacker\n"
SPENT, LOOSED = "reduce Score by 1", "perform Throw for free"
PACK = "during Strike: increase Might by number of {} touching target\n"
PLUCK = """
after Walk:
    roll 1 die as luck
    if luck is {}: increase Score by 1
    otherwise if luck is below Nerve: reduce Score by 1
"""
BLENDED = """
define power: Wounds + weapon's Normal Damage
when it fights back:
    before Squaring Up: increase CP by {} power
"""
SIDE_ON = """
define armour:
    if it is wholly inside target's rear 180 degrees: 1
    otherwise: 3
after Attack Roll:
    let plate be armour
    target rolls 1 die + {} as save
"""
FIRST_SHOT = "before Attack:\n    if not as a reaction: target performs Throw with it as target for free\n"
COMMAND = 'trait General for models\nwhile {}more than 16" from any General friend: worsen Nerve by 1\n'
TENDED = 'trait Medic for models\nwhile its unit is within 3" of any {}: increase Might by 1\n'
GEARS = """
action Shift:
    {}
    choose one:
        option Up:
            only if AP is below 3
            increase AP by 1
        option Down:
            only if AP is {}
            reduce AP by 1
    {}
    increase Score by 1
"""
NIMBLE = """
state of models:
    Dodged: yes or no, resets after {}
after Attack Roll: target becomes Dodged
after Attack: target may perform Walk for free
after Strike:
    if target is Dodged: increase Score by 1
"""
AGAIN = "after Turn:\n    {} Score is 3:\n        increase Score by 1\n        do Turn\n"
ORDERED = 'action Dart:\n    {}\n    move up to 2"\naction Order:\n    increase Score by 1\n    perform Dart\n'
FLINCHING = """
when it is attacked: worsen hit roll by 1
step Flinch: increase AP by number of attack showing {}hit roll
after Attack Roll: target does Flinch
"""
NEAR_A_HERO = 'after Fire:\n    if distance to {} is below 12": increase Water by 1\n'
WEAKENED = """
state of models:
    Weak: yes or no
after Attack Roll:
    let owner be it
    if Weak:
        target may reroll any of attack:
            {} is no longer Weak
"""
MATCHED = """
define factor against (foe): Might - foe's Might
after Strike:
    let owner be it
    target rolls 1 die + factor against {} as luck
    increase Score by luck + owner's Might
"""
OWN_ROLL = "instead of Attack:\n    roll 1 die as luck\n    if luck is 6: {}\n"
MOURNED = 'after Falling:\n    for each {} within 6": increase Water by 1\n'
WITHDRAWN = """
define broken: number of its removed units is at least half of (number of its units{})
after Fire:
    if its side is broken: increase Water by 1
"""
PANICKING = """
after Fire:
    if {}:
        target rolls 1 die as morale
        if morale is 1: increase Water by 1
"""
LEASHED = "define leash: twice Pace\nduring Walk: only if any friend is within {}leash\n"
CRITICALS = "after Attack Roll: increase target's Wounds Lost by number of attack showing 6\n"
BLUNTING = "when it is attacked:\n    after Attack Roll: treat 6s as 5s in attack\n"
ROUTED = "as soon as {}: increase Score by 1\n"
SWUNG = "action Swing:\n    step Swinging: roll 1 die as swing\n    increase Score by swing\ninstead of Swinging: {}\n"
GLOATING = "rule Vain for models:\n    {}:\n        after Attack Roll: increase Score by 1\n"
URGED = """
action Urge:
    choose ally from {}
    if Score is above 0:
        ally may perform Walk for free: reduce Score by 1
"""
REVEALED = """
rule Rat for models:
    measures 1" by 1"
    its Pace is 4"
    its Nerve is 5+
    its Might is 1
    its Wounds is 1
after Walk:
    for each blip among Loot markers:
        step Reveal for {}: put a new Rat at blip
"""
ANSWERED = "when it is attacked:\n    after Throw:\n        if AP is 1 and {}not as a reaction: increase Score by 1\n"
TOXIC = """
step Stinging means (victim) is stung: reduce AP by 1
after Strike: target is stung
rule Toxic for models:
    after Stinging: reduce {} AP by 1
"""
SLAMMED = "define slam: Might dice\nafter Walk:\n    choose target from enemies\n    target attacks it with {}slam\n"
BENCHED = """
state of models:
    Spent: yes or no
after Round End:
    for each model {}:
        if {}: take actions
after Strike: {}
"""
CLOAKED = """
action Volley:
    {}
    increase Score by 1
after Round End:
    for each model:
        may perform Volley
        if after Volley: increase Score by 1
"""
IMPETUOUS = """
define impetus:
    if after Walk{}: 2
    otherwise: 0
after Strike: increase Score by impetus - target's impetus
"""
SAILING = """
action Sail:
    repeat 3 times: move 4" north
rule Mine for markers:
    as soon as it is within 1" of marker{}:
        roll 1 die as fuse
        if fuse is 4+: remove it
"""
SUPPORTED = "after Throw: increase Score by number of (friends within {} of target)\n"
ZONED = """
trait Zone for cards
card Head for {}:
    counts as Zone
after Strike:
    choose thrust from Zone cards
    target chooses parry from Zone cards
    if thrust is not parry: increase Score by 1
"""
HANDED = """
card Potion for models: increase Might by 1
action Hand Over:
    only if holding Potion
    choose mate from friends
    {}
    give Potion to mate
"""
GUARDED = """
as soon as within 2" of any enemy:
    for each guard among enemies within 2": increase guard's AP by 1
    {}
"""
BOUNCED = 'after Walk:\n    let behind be enemies within 4"\n    if {}: it attacks nearest of behind with 1 die\n'
SICKENED = """
state of models:
    Sick: yes or no, resets after its Activation
{} Activation: it becomes Sick
while Sick: reduce Might by 1
"""
PROVOKED = "trait Hero for models\ndefine heroes: Hero models\nafter Walk:\n    for each enemy: reduce {} AP by 1\n"
PARTED = 'after Walk:\n    for each {}:\n        if {} is more than 1" from it: increase AP by 1\n'
REAPING = """
step Hurting means (victim) is hurt:
    step Destruction: remove it
after Strike: target is hurt
rule Reaper for models:
    after Destruction:
        if {} is within 3": increase AP by 1
"""
OPPOSED = """
after Strike: increase Score by target's Might
{}:
    while target is in contact: reduce Might by 1
"""
GANGED = "after Strike: increase Score by target's Might\n{}: increase Might by number of friends touching target\n"
WORSE = "during Strike:\n    while AP is 1: worsen Nerve by 1\nafter Strike: set AP to number of Luck showing Nerve\n"
ONLY_SIXES = "while AP is 0: set Nerve to 6+\n"
ESCAPE = """
rule Escape x+ for models: nothing
before Walk:
    roll 1 die as getaway
    if getaway is below highest Escape of {}: end Walk
"""
SUPPRESSED = "after Saving:\n    if {} Transport model: it becomes Prone\n"
PHALANX = 'rule Hoplite for units:\n    while {}within 1" of any Hoplite friendly unit: improve Armour by 1\n'
HALVED = """
while Wounds Lost is above 0: divide Might by 2{}
"""
REACH = """
during Walk:
    not if any enemy is within {}
"""
LED = "define led: {}\nafter Fire:\n    if {}: increase Water by 1\n"
NEAR = 'models other than target within 4" of target'
ARCING = "after Throw:\n    let victim be nearest {}\n    increase victim's Wounds Lost by 1\n"
PRESSING_ON = "after Fight:\n    if target is incapacitated:\n        {}\n        may perform Dash for free\n"
SHRUGGING = "while Renown is 0:\n    instead of Falling: {}\n"
SCARRED = "after Aftermath:\n    {}:\n        if it is removed: increase Scars by 1\n"
RISING = "after Activation:\n    choose fallen from its removed models:\n        place fallen: must be {}\n"
SUSTAINED = "rule Sustained for {}:\n    after Volley: 6s explode in volley\n"
PINNING = "after {}:\n    if any volley showing hit roll: target becomes Prone\n"
SPENDING = "rule Rocket for weapons:\n    after {}:\n        if weapon is in range of target: remove weapon\n"
SMOKE = "card Smoke for units:\n    improve save roll by 1\nafter Turn:\n"
GRITTY = """\
rule Sharp for models:
    when it attacks: improve hit roll by 1
when it is attacked:
    after Attack Roll:
        if any attack showing {}: increase Score by 1
"""
VENDETTA = "after Strike:\n    if target is removed:\n        if target is {}: increase Score by 2\n"
DEMISE = "rule Demise for models:\n    {}:\n        after Attack:\n            if it is removed: increase Score by 1\n"
DAZED = "state of models:\n    Dazed: yes or no, resets after its Activation\n"
AIMING = """\
state of models:
    Aiming: yes or no, resets {}
action Take Aim: it becomes Aiming
while Aiming: increase Might by 1
"""
HOLDING = """\
after Round End:
    for each side:
        for each Loot marker:
            if any of {} models is within 2": increase Score by 2
"""
WINDED = 'during Throw:\n    not if {}length of its path is above 2"\n'
CHARGING = 'during Strike:\n    while {}length of its path is above 2": increase Might by 1\n'
REPULSED = "after Strike:\n    let victim be it\n    target {}\n"
COWED = 'while any enemy is within 3":\n    {}\n'
TAMED = "its weapons lose Relentless"
AVENGING = "after Attack:\n    if target is a friend: increase Score by 1\n"
COUNTERING = "after Strike: target attacks it with {} dice\n"
TREATING = "after {}: treat 1 of volley showing 1 as 6\n"
BARBED = """rule Barbed for weapons:
    during {}:
        after Attack: reduce target's AP by 1
action Stab:
    choose weapon from weapons
    choose target from enemies
    it attacks target with 1 die
"""
MINED = """rule Mined for terrain:
    counts as Passable
    as soon as it is inside piece{}:
        increase Wounds Lost by 1
        end Moving
"""
FLEEING = 'after Throw: move 2" toward {} edge\n'
LOOTING = """card Lamp for models: increase Might by 1
define taken: any model is holding it
action Search:
    draw find from cards not {}:
        give find to it
"""
TRIPPING = """step Tumble means (faller) tumbles:
    step Landing: roll 2d6 as landing
    if landing is 9+: remove it
action Trip:
    choose target from enemies
    roll 1 die as footing
    if footing is 1: it tumbles
    otherwise: target tumbles
role when it trips: it during Trip
role when it is tripped: target during Trip with it as tripper
{}
        after Landing: increase landing by 1
"""
GLANCING = """rule Glancing for models:
    when it is shot at:
        after {}:
            if any attacker's Dice showing 1: attacker suffers 2 wounds
"""
TWO_SAVES = """after Walk:
    step Collapse: remove it
rule Plated for models:
    while {}:
        instead of Collapse: reduce AP by 1
rule Lucky:
    while AP is 2:
        instead of Collapse:
            roll 1 die as luck
            if luck is 1: {}
"""
VENGEFUL = """state of models:
    Inspired: yes or no
rule Vengeful for models:
    after any action:
        if {}: {}
"""
BRUTAL = "rule Brutal for models:\n    when it trips:"
BRUTAL_TO_ALL = "trait Brutal for models\nwhen it is tripped:\n    while tripper is Brutal:"
FACING_OFF = """die Blade: Cut, Cut, Miss
die Guard: Block, Miss
after Walk:
    roll 2 Blade dice as blows
    increase Score by number of blows showing {}
"""
SPARED = """rule Spared for models:
    instead of Collapse: nothing
rule Mourning:
    after Collapse:
        if {}: increase Score by 1
after Walk:
    step Collapse: remove it
"""
STEADY = """rule Steady for models:
    instead of Stumble: {}
rule Jeering:
    after Stumble: increase Score by 1
after Walk:
    step Stumble: reduce AP by 1
"""
PICKET = "{}\n    after Walk:\n        for each Picket enemy: set AP to 3\n"
PICKETS = "trait Picket for models\nrule Pickets:"
SHRINE = """rule Shrine for terrain:
    after Walk:
        {} one:
            option Pray: increase model's AP by 1
"""
COUNTER_CHARGE = """after Throw:
    let walker be it
    target may move up to Pace:
        must end touching walker
        it performs Strike with {} as target for free
"""
COPYING = "while within 6\" of any friend: set Nerve to (nearest friend)'s Nerve\n"
HURTING = "after Throw: increase Wounds Lost by target's Might\n"


@pytest.mark.parametrize(
    ("game", "warning", "doubtful", "mended"),
    [
        (
            "saltmarch",
            "never speaks of",
            LED.format("any Hero model", "target is led"),
            LED.format("it has a Hero model", "target is led"),
        ),
        (
            "saltmarch",
            "the same for each",
            LED.format("any Hero model", "any led unit"),
            LED.format("it has a Hero model", "any led unit"),
        ),
        ("last-nerve", "and not to target", ARCING.format(NEAR), ARCING.format(f"({NEAR}) to target")),
        ("last-nerve", "does not bring back", "after Strike: put target at target\n", "after Strike: place target\n"),
        ("kill-team", "fallen are still", PRESSING_ON.format("nothing"), PRESSING_ON.format("do Remove Casualties")),
        ("saltmarch", "and again when this hook", SHRUGGING.format("do Falling"), SHRUGGING.format("remove it")),
        ("saltmarch", "even if nothing is removed", SHRUGGING.format("remove it"), "instead of Saving: nothing\n"),
        (
            "saltmarch",
            "can change it",
            "during Fire:\n    set hit roll to 6+\n",
            "during Fire:\n    limit hit roll to at best 6+\n",
        ),
        (
            "saltmarch",
            "skips the rest",
            "amend step Activation:\n    add increase Water by 1\n",
            "after Activation: increase Water by 1\n",
        ),
        ("saltmarch", "never holds", SCARRED.format("for each model"), SCARRED.format("for each removed model")),
        (
            "saltmarch",
            "never holds",
            "rule Old for models:\n    after Aftermath:\n        if it is removed: increase Scars by 1\n",
            "rule Old for models:\n    after Falling:\n        if it is removed: increase Scars by 1\n",
        ),
        (
            "last-nerve",
            "its own target",
            "before Rush:\n    for each enemy touching it: may perform Strike with it as target for free\n",
            "before Rush:\n    for each foe among enemies: foe may perform Strike with it as target for free\n",
        ),
        (
            "kill-team",
            "need not be the target",
            "when it attacks:\n    after Incapacitation:\n        if target is Leader: increase VP by 2\n",
            "after Incapacitation:\n    if it is Leader: increase VP by 2\n",
        ),
        (
            "last-nerve",
            "that was interrupted",
            "after Walk: end Activation\n",
            "after Walk:\n    if not as a reaction: end Activation\n",
        ),
        ("saltmarch", "have not begun", "before Activation: perform Charge\n", "before Activation: perform Advance\n"),
        (
            "saltmarch",
            "leaves out any that has left",
            "after Falling: remove all Hero friends\n",
            "after Falling: remove its side's Hero models\n",
        ),
        (
            "saltmarch",
            "does not run after it",
            'after Saltmarch: announce "Over"\n',
            'after Aftermath: announce "Over"\n',
        ),
        (
            "kill-team",
            "is about everyone",
            "rule Medic for models:\n    before Remove Casualties: increase VP by 1\n",
            "trait Medic for models\nbefore Remove Casualties:\n    for each Medic model: increase VP by 1\n",
        ),
        (
            "saltmarch",
            "the same for every spot",
            RISING.format("(its unit is in coherency)"),
            RISING.format("in touch"),
        ),
        ("saltmarch", "on the whole of volley", SUSTAINED.format("weapons"), SUSTAINED.format("units")),
        ("saltmarch", "after casualties", PINNING.format("Fire"), PINNING.format("Volley")),
        ("saltmarch", "after casualties", SPENDING.format("Fire"), SPENDING.format("Volley")),
        (
            "saltmarch",
            "after casualties",
            PINNING.format("Fire"),
            "after Armour Roll: reroll saves showing less than save roll\n",
        ),
        (
            "saltmarch",
            "only the first side's",
            SMOKE + "    withdraw Smoke\n",
            SMOKE + "    for each side: withdraw Smoke\n",
        ),
        (
            "saltmarch",
            "leaves out any that has left",
            "after Fire: increase Water by total Points of enemies\n",
            "after Fire: increase Water by total Points of visible enemies\n",
        ),
        ("last-nerve", "holder's own hit roll", GRITTY.format("hit roll"), GRITTY.format("attacker's hit roll")),
        (
            "last-nerve",
            "leaves out what has been removed",
            VENDETTA.format("one of enemies with highest Might"),
            VENDETTA.format("an enemy"),
        ),
        (
            "last-nerve",
            "the one that takes Strike",
            DEMISE.format("during Strike"),
            DEMISE.format("when it is attacked"),
        ),
        (
            "last-nerve",
            "is not reset after it",
            DAZED + "after Grab: end Turn\n",
            DAZED + "after Grab: end Activation\n",
        ),
        (
            "saltmarch",
            "and not the weapon",
            SPENDING.format("Volley").replace("remove weapon", "remove it"),
            SPENDING.format("Volley"),
        ),
        (
            "last-nerve",
            "never one of its friends",
            AVENGING,
            AVENGING + "after Grab: it attacks first friend with 1 die\n",
        ),
        ("last-nerve", "and not of target", COUNTERING.format("Might"), COUNTERING.format("target's Might")),
        ("saltmarch", "changing it does nothing", TREATING.format("Fire"), TREATING.format("Volley")),
        ("last-nerve", "without its modifiers", COPYING + "while in contact: worsen Nerve by 1\n", COPYING),
        ("last-nerve", "may never get away", MINED.format(""), MINED.format(" and where it stood is not inside piece")),
        (
            "last-nerve",
            "ends the Activation that was interrupted",
            "amend action Walk:\n    add end Activation\n",
            DAZED,
        ),
        (
            "last-nerve",
            "takes no notice of",
            "after Strike: set AP to target's half of Might\n",
            "after Strike: set AP to half of target's Might\n",
        ),
        (
            "last-nerve",
            "hook of Recoil still runs",
            "rule Recoil:\n    after Throw: reduce AP by 1\nrule Dread:\n    before Throw: end the action\n",
            "rule Recoil:\n    after Throw: reduce AP by 1\n",
        ),
        ("last-nerve", "takes no notice of", FLEEING.format("its side's table"), FLEEING.format("the north")),
        *(
            (
                "last-nerve",
                "target rolls saves",
                SAVING.format("during Stab", line),
                SAVING.format("when stabbed", line),
            )
            for line in ("improve save roll by 1", "improve luck roll by 1", "after Saving: reroll saves showing 1")
        ),
        ("last-nerve", "this loop fells", WRECKING.format("if yes"), WRECKING.format("repeat while any wreck")),
        (
            "last-nerve",
            "this loop fells",
            WRECKING.format("if yes"),
            WRECKING.format("if yes").replace("reduce", "increase"),
        ),
        ("last-nerve", "can never be the patient", HEALING.format("friends"), HEALING.format("friends and it")),
        ("last-nerve", "only those of the model", IN_RANGE.format("weapons"), IN_RANGE.format("its weapons")),
        (
            "last-nerve",
            '"it" is not target here',
            "after Strike: set Score to number of target's enemies touching it\n",
            "after Strike: set Score to number of target's enemies touching target\n",
        ),
        (
            "saltmarch",
            "even one that is not in range of target",
            IMPACT.format("yes"),
            IMPACT.format("weapon is in range of target"),
        ),
        ("last-nerve", "not the one that was rolled", SHIFTED.format("6"), SHIFTED.format("6+")),
        (
            "last-nerve",
            "loses this when it is rolled again",
            SHIFTED.format("4+").replace("    increase", "    reroll luck\n    increase"),
            SHIFTED.format("4+").replace("    add", "    reroll luck\n    add"),
        ),
        ("last-nerve", "still holds in another", PARTING.format(""), PARTING.format(" and not as a reaction")),
        ("last-nerve", "Reply is still paid for", REPLY.format("costs 1 AP"), REPLY.format("nothing")),
        (
            "last-nerve",
            'is the Wounds of "it"',
            "after Strike: set Score to number of enemies with Wounds Lost below Wounds\n",
            "after Strike: set Score to number of enemies with Wounds Lost below its Wounds\n",
        ),
        ("last-nerve", "own actions, but others", BLIP.format("visible to any enemy"), BLIP.format("round is 2")),
        ("last-nerve", "everyone's Aiming", AIMING.format("after Walk"), AIMING.format("after its Walk")),
        ("last-nerve", "everyone's Aiming", AIMING.format("before Attack"), AIMING.format("after Activation")),
        ("last-nerve", "everyone's Aiming", AIMING.format("after Strike or Walk"), AIMING.format("after Turn")),
        ("last-nerve", "owner of the marker", HOLDING.format("its side's"), HOLDING.format("side's")),
        ("last-nerve", "earlier activation", WINDED.format(""), WINDED.format("after Walk and ")),
        ("last-nerve", "earlier activation", CHARGING.format(""), CHARGING.format("after Walk and ")),
        ("last-nerve", "to itself", REPULSED.format('moves it 1" north'), REPULSED.format('moves victim 1" north')),
        ("last-nerve", "to itself", REPULSED.format('moves it up to 1"'), REPULSED.format('moves 1" away from it')),
        ("last-nerve", "to itself", REPULSED.format("may place it"), REPULSED.format("may place victim")),
        ("kill-team", "no lines to replace", COWED.format("instead of Weapon Re-rolls: nothing"), COWED.format(TAMED)),
        ("last-nerve", "both parties have their own", TRIPPING.format(BRUTAL), TRIPPING.format(BRUTAL_TO_ALL)),
        ("last-nerve", "never show Block", FACING_OFF.format("Block"), FACING_OFF.format("Cut")),
        ("last-nerve", "never show Block", FACING_OFF.format("(Cut or Block)"), FACING_OFF.format("(Cut or Miss)")),
        ("last-nerve", "hook of Mourning still runs", SPARED.format("yes"), SPARED.format("it is removed")),
        ("last-nerve", "hook of Jeering still runs", STEADY.format("nothing"), STEADY.format("reduce AP by 2")),
        ("kill-team", "only the last one's Dice", GLANCING.format("Shoot"), GLANCING.format("Shooting Attack")),
        *(
            ("last-nerve", "that of Plated does not", TWO_SAVES.format("yes", "remove it"), TWO_SAVES.format(*mend))
            for mend in (("yes", "do Collapse"), ("AP is not 2", "remove it"))
        ),
        *(
            ("last-nerve", "own actions, but", VENGEFUL.format(test, "it becomes Inspired"), VENGEFUL.format(*own))
            for test, own in (
                ("number of removed friends is 2", ("AP is 0", "it becomes Inspired")),
                ("Wounds Lost is above 0", ("Wounds Lost is above 0", "increase Wounds Lost by 1")),
            )
        ),
        ("last-nerve", "with what is added", FUMBLE.format("d10 + 2", "luck is 1"), FUMBLE.format("d10", "luck is 1")),
        *(
            ("last-nerve", "with what is added", FUMBLE.format("2d6 + 1", "luck is 12"), FUMBLE.format("2d6 + 1", test))
            for test in ("total of luck is 12", "any luck showing 6", "luck is 7")
        ),
        ("last-nerve", "only at the first", CROSSBOW.format("weapon"), CROSSBOW.format("a Crossbow weapon")),
        ("last-nerve", "and again when", TWICE.format("do Collapse"), TWICE.format("nothing")),
        ("last-nerve", "goes on for the removed", DESERTING.format(""), DESERTING.format("        end Activation\n")),
        (
            "kill-team",
            "belongs to the acting model",
            GOADED.format("target's hit roll"),
            GOADED.format("target's Save"),
        ),
        ("kill-team", "own bearer, when Hot", POISON.format("victim is not Undead"), POISON.format("victim is target")),
        ("kill-team", "own bearer, when Hot", SHOCK.format("yes"), SHOCK.format("victim is not weapon's model")),
        ("last-nerve", "in the rear arc too", FLANKING.format("it is in"), FLANKING.format("centre of it is in")),
        ("last-nerve", "in the rear arc too", FLANKING.format("it is in"), FLANKING.format("it is wholly inside")),
        ("last-nerve", "the pusher's Turn", STUMBLING.format("AP is 0"), STUMBLING.format("not as a reaction")),
        ("last-nerve", 'nothing reads "attack"', DROPPING.format("Attack"), DROPPING.format("Attack Roll")),
        ("last-nerve", "and not of target", PELTED.format(*["pelts"] * 2), PELTED.format(*["is pelted"] * 2)),
        ("kill-team", "always been reset", BURNING.format("Shoot"), BURNING.format("Shooting Attack")),
        *(
            (
                "last-nerve",
                "stays removed",
                f"after Attack:\n    {lead}put it at target\n",
                f"after Attack:\n    {lead}place it\n",
            )
            for lead in ("if removed and AP is 2: ", "remove it\n    ", "for each removed model: ")
        ),
        ("last-nerve", "and not the option", SURGING.format("one"), SURGING.format("repeatedly")),
        ("last-nerve", "is target's on this line", TAXED.format("AP"), TAXED.format("target's AP")),
        ("last-nerve", 'as its "victim"', STRAYING.format("target"), STRAYING.format("victim")),
        ("last-nerve", "is the new spot", REVIVING.format("where patient stands"), REVIVING.format("spot")),
        ("saltmarch", "so change the count", OVERHEATING.format("Volley"), OVERHEATING.format("Fire")),
        ("last-nerve", "part of the way", TRAPPED.format(""), TRAPPED.format(THE_WHOLE_WAY)),
        ("last-nerve", "the one that pushes", DRIVEN.format("its"), DRIVEN.format("target's")),
        ("saltmarch", "leaves out only", TESLA.format("other unit"), TESLA.format("(units other than target)")),
        (
            "last-nerve",
            "never removes the model",
            COUNTERED.format("attacker"),
            "after Attack Roll: increase target's Wounds Lost by 1\n",
        ),
        ("last-nerve", "never removes the model", COUNTERED.format("attacker"), COUNTERED.format("attacker") + FELLED),
        (
            "last-nerve",
            "is in vain",
            f"after Walk:\n    {SPENT}\n    {LOOSED}\n",
            f"after Walk:\n    {LOOSED}: {SPENT}\n",
        ),
        ("last-nerve", "is touching itself", PACK.format("models"), PACK.format("(models other than target)")),
        ("last-nerve", "is touching itself", PACK.format("enemies"), PACK.format("friends")),
        ("last-nerve", "that number or more", PLUCK.format("Nerve"), PLUCK.format("at least Nerve")),
        ("kill-team", "power is read from the weapon", BLENDED.format("attacker's"), BLENDED.format("its")),
        ("last-nerve", "the two are the same", SIDE_ON.format("armour"), SIDE_ON.format("plate")),
        ("last-nerve", "removes the acting model", FIRST_SHOT, FIRST_SHOT + "    if it is removed: end the action\n"),
        ("last-nerve", "the General itself", COMMAND.format(""), COMMAND.format("not General and ")),
        ("last-nerve", "count for its unit", TENDED.format("Medic friend"), TENDED.format("its unit's Medic friends")),
        *(
            ("last-nerve", "if no option is legal", GEARS.format("", "above 3", ""), GEARS.format(*mend))
            for mend in (
                ("not if AP is 3", "above 3", ""),
                ("", "at least 3", ""),
                ("", "above 3", "otherwise: nothing"),
            )
        ),
        ("last-nerve", "in the middle of Strike", NIMBLE.format("any action"), NIMBLE.format("Strike")),
        ("last-nerve", "leads to Turn again", AGAIN.format("if"), AGAIN.format("repeat while")),
        ("last-nerve", "Dart cannot be performed", ORDERED.format("not in contact"), ORDERED.format("")),
        ("last-nerve", "only the other party's", FLINCHING.format(""), FLINCHING.format("attacker's ")),
        (
            "saltmarch",
            "the unit's own models",
            NEAR_A_HERO.format("nearest Hero friend"),
            NEAR_A_HERO.format("Hero friends"),
        ),
        (
            "saltmarch",
            "the unit's own models",
            NEAR_A_HERO.format("nearest Hero model"),
            NEAR_A_HERO.format("nearest Hero enemy"),
        ),
        ("last-nerve", "is target's on this line", TAXED.format("its AP"), TAXED.format("target's AP")),
        ("last-nerve", "is target's on this line", WEAKENED.format("it"), WEAKENED.format("owner")),
        ("last-nerve", '"it" is target on this line', MATCHED.format("it"), MATCHED.format("owner")),
        (
            "last-nerve",
            "hook of Second Chance on it",
            OWN_ROLL.format("nothing"),
            OWN_ROLL.format("it attacks target with 1 die"),
        ),
        *(
            ("saltmarch", "the model's own unit", MOURNED.format("friendly unit"), MOURNED.format(group))
            for group in ("of its side's units", "of its unit's friendly units")
        ),
        (
            "saltmarch",
            "shrinks with each loss",
            WITHDRAWN.format(""),
            WITHDRAWN.format(" + number of its removed units"),
        ),
        ("saltmarch", "just been wiped out", PANICKING.format("yes"), PANICKING.format("target is not removed")),
        ("last-nerve", '"its leash" is that of', LEASHED.format("its "), LEASHED.format("")),
        ("last-nerve", "counted these dice already", CRITICALS + BLUNTING, BLUNTING + CRITICALS),
        ("last-nerve", "no move changes this", ROUTED.format("AP is 3"), ROUTED.format("in contact")),
        ("last-nerve", "later lines do not see", SWUNG.format("let swing be 8"), SWUNG.format("roll d8 as swing")),
        ("last-nerve", "only the one that acts", GLOATING.format("in either role"), GLOATING.format("when it attacks")),
        ("last-nerve", "is ally's on this line", URGED.format("enemies"), URGED.format("friends")),
        ("last-nerve", "not the owner of blip", REVEALED.format("it"), REVEALED.format("blip's side")),
        ("last-nerve", "if the action is a reaction", ANSWERED.format(""), ANSWERED.format("attacker is ")),
        ("last-nerve", "when the victim has Toxic", TOXIC.format("victim's"), TOXIC.format("its")),
        ("last-nerve", "and not of target", SLAMMED.format(""), SLAMMED.format("target's ")),
        *(
            ("last-nerve", "keeps its turn", BENCHED.format(test, "yes", line), BENCHED.format(test, test, line))
            for test, line in (("on the table", "target leaves the table"), ("not Spent", "target becomes Spent"))
        ),
        ("last-nerve", "never sees a reaction", CLOAKED.format("only as a reaction"), CLOAKED.format("costs 1 AP")),
        ("last-nerve", "of the other party too", IMPETUOUS.format(""), IMPETUOUS.format(" and not as a reaction")),
        (
            "last-nerve",
            "makes several moves",
            SAILING.format(""),
            SAILING.format(' and where it stood is not within 1" of marker'),
        ),
        ("last-nerve", "each friend's own", SUPPORTED.format("Pace"), SUPPORTED.format("its Pace")),
        ("last-nerve", "never the same as another's", ZONED.format("sides"), ZONED.format("the game")),
        ("last-nerve", "still holds it too", HANDED.format(""), HANDED.format("withdraw Potion from it")),
        ("last-nerve", "enemy further on", GUARDED.format(""), GUARDED.format("end Moving")),
        ("last-nerve", "still runs, with nobody", BOUNCED.format("yes"), BOUNCED.format("any behind")),
        ("last-nerve", "straight after this line", SICKENED.format("after"), SICKENED.format("before")),
        ("last-nerve", "is one of those", PROVOKED.format("hero's"), PROVOKED.format("its")),
        ("last-nerve", "the one before that", PARTED.format("enemy", "it"), PARTED.format("foe among enemies", "foe")),
        ("last-nerve", "when the victim has Reaper", REAPING.format("victim"), REAPING.format("it")),
        (
            "last-nerve",
            "the victim has Reaper",
            REAPING.format("victim").replace('3"', '3" of it'),
            REAPING.format("it"),
        ),
        ("last-nerve", "changes the target's too", OPPOSED.format("during Strike"), OPPOSED.format("when it attacks")),
        ("last-nerve", "changes the target's too", GANGED.format("during Strike"), GANGED.format("when it attacks")),
        ("last-nerve", "sums count after this", WORSE + ONLY_SIXES, ONLY_SIXES + WORSE),
        ("last-nerve", "Plate harder", PLATING.format(BY_THE_ATTACKER, "worsen"), PLATING.format(AS_A_SAVE, "worsen")),
        (
            "last-nerve",
            "Plate easier",
            PLATING.format(BY_THE_VICTIM, "improve"),
            PLATING.format(BY_THE_VICTIM, "reduce"),
        ),
        (
            "saltmarch",
            "has any Shell weapon",
            SHELLING.format(""),
            SHELLING.format("while weapon is in range of target: "),
        ),
        ("last-nerve", "makes hit roll harder", "increase hit roll by 1", "worsen hit roll by 1"),
        ("last-nerve", "makes Nerve easier", "reduce Nerve by 1", "improve Nerve by 1"),
        ("last-nerve", "and not of target", DISMAY.format("Score"), DISMAY.format("target's Score")),
        ("last-nerve", "and not of target", DISMAY.format("AP"), DISMAY.format("its AP")),
        ("last-nerve", "is the holder itself", BULLY.format("in either role"), BULLY.format("when it attacks")),
        ("last-nerve", "takes no notice of it", COMMANDED.format("Walk"), COMMANDED.format("Grab")),
        ("saltmarch", "no longer apply", SCUFFLE.format("remove first of foe's models"), SCUFFLE.format("nothing")),
        (
            "last-nerve",
            "its latest move",
            STOOD_STILL.format("Rush", ""),
            STOOD_STILL.format("Rush", "after Walk and "),
        ),
        ("last-nerve", "each friend's own", HELPED.format("its"), HELPED.format("their")),
        (
            "last-nerve",
            "never finds one",
            LOST.format("lost enemies"),
            LOST.format("enemies that are (removed or lost)"),
        ),
        (
            "last-nerve",
            "not of the enemy",
            THREATENED.format("within Pace of any enemy"),
            THREATENED.format("any enemy within their Pace"),
        ),
        (
            "last-nerve",
            "the attacker has Deflect",
            DEFLECT.format(""),
            DEFLECT.format("when it is attacked:\n        "),
        ),
        ("last-nerve", '"it" is not target here', SPOTTED.format("it"), SPOTTED.format("target")),
        ("last-nerve", "only its faces are read", POOL.format("1"), POOL.format("1 die")),
        ("last-nerve", "walking away", THORNY.format(""), THORNY.format(' and where mover stood is not within 1"')),
        ("last-nerve", "is target's too", PIERCING.format("its"), PIERCING.format("target's")),
        (
            "saltmarch",
            "tested for each model",
            BRAMBLES.format("its path is touching Cover terrain"),
            BRAMBLES.format("any of its unit's models is snagged"),
        ),
        ("last-nerve", 'leaves out only "it"', BLASTED.format(""), BLASTED.format(" other than target")),
        ("last-nerve", "never reached", BANDED.format(6), BANDED.format(2)),
        ("last-nerve", "never reached", GRADED.format(4), GRADED.format(8)),
        ("last-nerve", "never reached", ROWED.format(4), ROWED.format(2)),
        ("last-nerve", "set this hook off again", TWICE_OVER.format("after Jab"), TWICE_OVER.format("AP is 0")),
        ("last-nerve", "and not each in", DISARMING.format("weapon"), DISARMING.format("it")),
        (
            "last-nerve",
            "not when its target does",
            TOUGH_HIDE.format("during Strike"),
            TOUGH_HIDE.format("when it is attacked"),
        ),
        ("last-nerve", 'the grit of "it"', SHAKY.format(""), SHAKY.format("their ")),
        ("last-nerve", 'the Nerve of "it"', ITS_NERVE.format("its"), ITS_NERVE.format("target's")),
        (
            "last-nerve",
            "always in the way",
            SCREENED.format("line from it to target is touching any other model"),
            SCREENED.format("line from it to target is touching any other model other than target"),
        ),
        (
            "last-nerve",
            "always in the way",
            SCREENED.format("any enemy under (line from it to target)"),
            SCREENED.format("any friend under (line from it to target)"),
        ),
        ("saltmarch", "the unit that is tested", BREAKING.format("its"), BREAKING.format("their")),
        ("last-nerve", "skips the rest", FREEZING.format("reduce Score by 1"), FREEZING.format("it becomes Done")),
        (
            "last-nerve",
            "not when its target does",
            SOAKING.format("during Strike"),
            SOAKING.format("when it is attacked"),
        ),
        (
            "saltmarch",
            "counts for itself",
            OFFICERS.format("Officer friendly unit"),
            OFFICERS.format("of its side's Officer units"),
        ),
        ("last-nerve", "looks at every model", RESTING.format("no"), RESTING.format("it has no")),
        ("last-nerve", "Gloating still runs", BALKING.format("end Turn"), BALKING.format("reduce Score by 1")),
        ("last-nerve", "holds again each time", PUMMEL.format(""), PUMMEL.format("if target is not removed: ")),
        ("last-nerve", "where the move ends", LUNGE.format("nearest enemy"), LUNGE.format("foe")),
        ("last-nerve", "not as a plain word", TOKENS.format('"Green" or 2'), TOKENS.format('"Best" or "Worst"')),
        ("last-nerve", "activation is over here", WILD.format(""), WILD.format("if not after Throw: ")),
        (
            "last-nerve",
            "leaves out the removed",
            LOST.format("(enemies and friends) that are (removed or lost)"),
            LOST.format("enemies that are (removed or lost)"),
        ),
        ("last-nerve", "lacks Escape", ESCAPE.format("enemies"), ESCAPE.format("Escape enemies")),
        ("saltmarch", "looks at every model", SUPPRESSED.format("no"), SUPPRESSED.format("it has no")),
        ("saltmarch", "tested for each model", PHALANX.format(""), PHALANX.format("its unit is ")),
        ("last-nerve", "part of a die", HALVED.format(""), HALVED.format(" rounded up")),
        ("last-nerve", '"its Pace" is that of', REACH.format("its Pace"), REACH.format("Pace")),
        ("last-nerve", "a deck of its own", LOOTING.format("in play"), LOOTING.format("taken")),
        ("last-nerve", "has Picket too", PICKET.format("rule Picket for models:"), PICKET.format(PICKETS)),
        ("last-nerve", "the first side decides", SHRINE.format("may choose"), SHRINE.format("model may choose")),
        ("last-nerve", "can never be the target", COUNTER_CHARGE.format("it"), COUNTER_CHARGE.format("walker")),
        ("last-nerve", "no weapon is in use in Strike", BARBED.format("any action"), BARBED.format("Stab")),
    ],
)
def test_a_line_that_misleads_is_warned_of_until_it_is_mended(game, warning, doubtful, mended):
    assert sum(warning in said for said in warned(game, doubtful)) == 1
    assert not any(warning in said for said in warned(game, mended))


@pytest.mark.parametrize(
    "lines",
    [
        "before Turn:\n    for each of its models:\n        if AP is 9: remove it\n",
        "before Raid:\n    for each Loot marker: remove it\n",
        BENCHED.format("not Spent", "AP is 2", "target is no longer Spent"),
        ZONED.format("sides").replace("target chooses", "its side chooses"),
        FLANKING.format("it is in").replace("degrees:", "degrees and it is not in target's front 180 degrees:"),
        'action Hop:\n    costs 1 AP\n    choose one:\n        option Short: move up to 1"\n',
        PLUCK.format("Nerve").replace("otherwise if", "if"),
        HURTING + "after Raid:\n    for each model:\n        if Wounds Lost is at least Wounds: remove it\n",
        "after Walk:\n    roll 1 die + Might as luck\n    depending on luck:\n        on 6: increase Score by 1\n",
        "after Walk:\n    for each removed enemy:\n        for each Loot marker: put it at table centre\n",
        'after Walk:\n    for each friend within 2" of any removed model: put it at table centre\n',
    ],
)
def test_a_sound_line_that_is_like_a_doubtful_one_draws_no_warning(lines):
    assert warned("last-nerve", lines) == []
