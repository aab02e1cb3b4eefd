"""Lines that load, and whose reading aloud is easily not their meaning."""

import pytest
from squads import FIELD, field_scenario, squad
from support import YARD, compiled, hurt, opened, play, yard
from warnings_of import SAVING, warned

from rulelang import IllegalAnswer, RulesError
from rulelang.analysis.checker import find_holes
from rulelang.game import state_of

FELLING = """
step Clear Away:
    for each model with a Hurt above 2:
        step Fall: remove it
rule Tidy:
    after any action: do Clear Away
rule Volatile for models:
    before Fall:
        for each foe among enemies within 2":
            increase foe's Hurt by 3
"""
HOLDING_STILL = """
rule Answer:
    after Strike: target may perform Strike for free
rule Steady for models:
    while not after Walk:
        increase Might by 1
"""
BANNER = """
trait Brave for units
rule Banner for models:
    friendly units within 6" gain Brave
"""
WRECK = """
action Shell for units:
    choose squad from enemy units
    step Wounding for squad:
        choose victim from its models
rule Wreck for models:
    after Wounding:
        if victim is removed: increase Score by 1
"""
SECOND_BLOW = """
role when it is struck: target during Strike
rule Braced for models:
    when it is struck:
        while after Walk:
            increase Might by 1
"""
VENOM = """
step Wounding means (victim) suffers (damage) wounds:
    increase Hurt by damage
action Sting:
    choose weapon from weapons
    choose target from enemies
    target suffers 1 wound
rule Hot for weapons:
    after Sting: it suffers 1 wound
rule Venom for weapons:
    after Wounding:
        set Stance to Prone
"""
MINE = """
rule Mine for markers:
    as soon as it is one of marker's enemies: end Moving
"""
SLAM = "action Slam:\n    choose target from enemies\n    remove other models touching target\n"
FLEE = """
action Flee:
    choose target from enemies
    move up to Speed:
        must not end within (distance to target) of target
"""
BAILING_OUT = "    after Falling:\n        for each of riders: it takes 1 hit\n"
OUTFLANK = "action Outflank:\n    not on the table\n    place it\n"


@pytest.mark.parametrize(
    ("doubtful", "says", "old", "new"),
    [
        (FELLING, "left for later", "by 3", "by 3\n            if foe's Hurt is above 2: remove foe"),
        (HOLDING_STILL, "a reaction sees no earlier action", "Walk:", "Walk and not as a reaction:"),
        (SECOND_BLOW, "latest activation", "Walk:", "Walk and not as a reaction:"),
        (VENOM, "own bearer, when Hot", "set Stance", "if it is not weapon's model: set Stance"),
        (MINE, "not of this marker", "marker's enemies", "marker's side's enemies"),
        (SLAM, "leaves out only", "other models touching target", "(models other than target) touching target"),
        (FLEE, "at the same moment", "(distance to target)", "Speed"),
        (OUTFLANK, "takes no actions", "Outflank", "Outflank for units"),
        (BANNER, "leaves out the model's own", "gain Brave", "gain Brave\n    its unit gains Brave"),
        (WRECK, "whichever model the victim is", "if victim is removed", "if victim is it"),
    ],
)
def test_a_doubtful_line_is_remarked_on_until_it_is_mended(doubtful, says, old, new):
    def is_remarked_on(text):
        return any(says in remark.message for remark in compiled(YARD, text).remarks)

    assert is_remarked_on(doubtful)
    assert not is_remarked_on(doubtful.replace(old, new))


@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ("number of units that have no Tough model", 1),
        ("number of units that have any Tough model", 1),
        ("number of sides that have no Tough model", 1),
        ("number of models that have no marker", 2),
    ],
)
def test_what_a_unit_has_is_its_own(amount, value):
    game = yard(f"action Probe:\n    set Hurt to {amount}\n", blue={"traits": ["Tough"]})
    play(game, "Probe")
    assert hurt(game, "ann") == value


def test_a_traits_value_can_say_how_many_are_chosen():
    rule = "rule Wide x for models:\n    after Walk:\n        choose up to x marks from models\n"
    game = yard(rule + "        set Hurt to number of marks\n", red={"traits": ["Wide 1"]})
    play(game, "Walk", [5, 6], "bob")
    assert hurt(game, "ann") == 1


def test_an_action_inside_a_rule_is_told_where_to_go():
    with pytest.raises(RulesError, match="only if Medic"):
        compiled(YARD, "rule Medic for models:\n    action Patch:\n        nothing\n")


def test_a_defenders_rule_changes_the_attackers_weapon():
    rules = """
role when it is stung: target during Sting
trait Keen for weapons
rule Plated for models:
    when it is stung:
        weapon loses Keen
action Sting:
    choose weapon from weapons
    choose target from enemies
    if weapon is Keen: increase target's Hurt by 1
"""
    armed = {"weapons": [{"name": "Pin", "traits": ["Keen"]}]}
    for red, blue, harm in (([], ["Plated"], 0), (["Plated"], [], 1)):
        game = yard(rules, red={**armed, "traits": red}, blue={"traits": blue})
        play(game, "Sting")
        assert hurt(game) == harm


def test_every_member_of_a_group_that_is_measured_from_something_can_start_a_sentence():
    game = yard(VENOM, 'action Burst:\n    every model within 3" of it suffers 1 wound\n')
    play(game, "Burst")
    assert (hurt(game, "ann"), hurt(game)) == (1, 1)


@pytest.mark.parametrize(("flat", "is_told"), [("allow", True), ("while Tough: allow", False)])
def test_a_price_by_the_inch_that_a_flat_price_always_replaces_is_told_of(flat, is_told):
    rules = f'rule Mud for terrain:\n    allow Crossing for 2" an inch\nrule Vault:\n    {flat} Crossing for 1"\n'
    assert any("takes its place" in hole.diagnostic.message for hole in find_holes(compiled(YARD, rules))) == is_told


@pytest.mark.parametrize(
    ("game", "lines", "mend", "message"),
    [
        (
            "saltmarch",
            "rule Brutal for units:\n    when it attacks:\n        worsen save roll by 2\n",
            ("save roll", "target's save roll"),
            "in Brawl both parties have their own save roll",
        ),
        (
            "saltmarch",
            "rule Hunkered for units:\n    improve save roll by 1\n    after Fire: it loses Hunkered\n",
            ("    after Fire", "    when it is shot at:\n        after Fire"),
            "this runs when the holder takes Fire",
        ),
        (
            "last-nerve",
            'action Flame:\n    for each enemy:\n        if under an 8" cone from it: increase Score by 1\n',
            ("enemy:\n        if ", "victim among enemies:\n        if victim is "),
            "laid from the very model",
        ),
        (
            "last-nerve",
            "action Glare:\n    for each enemy:\n        if it is in its front 90 degrees: increase Score by 1\n",
            ("enemy:\n        if it", "victim among enemies:\n        if victim"),
            "laid from the very model",
        ),
        (
            "saltmarch",
            "during Brawl:\n    while after Charge: increase Brawn by 1\n",
            ("after Charge", "after Advance"),
            "Charge is not over in the Brawl that it performs",
        ),
        (
            "saltmarch",
            "before Brawl:\n    if after Charge: target takes 1 hit\n",
            ("after Charge", "after Advance"),
            "Charge is not over in the Brawl that it performs",
        ),
        (
            "saltmarch",
            "state of units:\n    XP: a number, kept between games\nafter Fire: increase XP by 1\n"
            "after Aftermath:\n    for each unit with XP at least 2: it gains Deadeye\n",
            ("Deadeye\n", "Deadeye\n    for each removed unit with XP at least 2: it gains Deadeye\n"),
            "though its XP is kept between games",
        ),
        (
            "saltmarch",
            "rule Tough for models:\n    before Falling:\n        if round is 1: end Falling\n",
            ("end Falling", "increase Water by 1"),
            '"after Falling" hook of Transport still runs',
        ),
        (
            "saltmarch",
            "define charging: after Charge\nbefore Brawl:\n    if it is charging: target takes 1 hit\n",
            ("after Charge", "after Advance"),
            "Charge is not over in the Brawl that it performs",
        ),
        ("saltmarch", "after Attack: increase Water by 1\n", ("Attack", "Fire or Brawl"), "runs twice for one Charge"),
        (
            "last-nerve",
            "after Strike:\n    for each side: increase Score by number of models\n",
            ("of models", "of its models"),
            "counts those of every side",
        ),
        (
            "saltmarch",
            "force limit Leaders: highest (number of Hero models) of units is at most 1\n",
            ("Hero models", "its Hero models"),
            "the same for each",
        ),
        (
            "last-nerve",
            "rule Ice for terrain:\n    after Walk:\n        if it is inside piece: increase AP by 1\n",
            ("rule Ice for terrain:", "trait Ice for terrain\nrule Slips:", "piece", "Ice terrain"),
            "is said of itself",
        ),
        (
            "last-nerve",
            "after Grab:\n    end Activation\n    increase Score by 1\n",
            ("    end Activation\n", "", "by 1", "by 1\n    end Activation"),
            "this never runs",
        ),
        (
            "last-nerve",
            "after Throw:\n    if target is a friend: increase Score by 1\n",
            ("a friend", "an enemy"),
            "is never one of",
        ),
        (
            "last-nerve",
            'after Throw:\n    let victim be the first model under a 12" line from it\n    remove victim\n',
            ("first", "nearest"),
            "that the scenario lists first",
        ),
        (
            "last-nerve",
            "after Activation:\n    increase Score by 1\n",
            ("Activation:", "Activation, before Pushing Your Luck:"),
            'skipped whenever "end Turn" runs first',
        ),
        (
            "saltmarch",
            "rule Spent for weapons:\n    set Shots to 0\n",
            ("set Shots to", "limit Shots to at most"),
            "can raise it again",
        ),
        (
            "last-nerve",
            "after Raid:\n    for each side with highest Score:\n        for each model: increase AP by 1\n",
            ("each model", "each of its models"),
            "those of every side",
        ),
        (
            "saltmarch",
            "define alone: no friendly unit\nforce limit Company: no unit is alone\n",
            ("no friendly unit", "number of units is 1"),
            "before any model is deployed",
        ),
        (
            "last-nerve",
            "after Throw:\n    if target is touching any other model: increase Score by 1\n",
            ("other model", "model other than target"),
            "so target is one of these",
        ),
        (
            "last-nerve",
            "after Throw:\n    if target is removed:\n        if round is 1: put target at target\n",
            ("put target at target", "place target"),
            "stays removed",
        ),
        (
            "kill-team",
            "instead of Incapacitation:\n    set Wounds Lost to Wounds - 1\n",
            ("instead of Incapacitation:\n   ", "before Remove Casualties:\n    for each incapacitated operative:"),
            '"before Incapacitation" hook of',
        ),
        (
            "last-nerve",
            'after Throw: move target 4" away from the nearest enemy\n',
            ("the nearest enemy", "the nearest of target's enemies"),
            "the model that pushes",
        ),
        (
            "last-nerve",
            "after Walk:\n    if its path is inside terrain: increase Score by 1\n",
            ("if its path", "if any point of its path"),
            "one point of the path is enough",
        ),
        (
            "saltmarch",
            "rule Horde for units:\n    while number of models is above 5: increase Brawn by 1\n",
            ("of models", "of its unit's models"),
            "every model on the table",
        ),
        (
            "saltmarch",
            "after Fire:\n    if any enemy unit with number of its models below 3: increase Water by 1\n",
            (
                "after Fire:",
                "define small: number of its models is below 3\nafter Fire:",
                "unit with number of its models below 3",
                "unit is small",
            ),
            "keeps all of them or none",
        ),
    ],
)
def test_a_line_about_the_wrong_party_is_told_of_until_it_says_which(game, lines, mend, message):
    assert any(message in said for said in warned(game, lines))
    for old, new in zip(mend[::2], mend[1::2], strict=True):
        lines = lines.replace(old, new)
    assert warned(game, lines) == []


def test_a_force_limit_counts_only_the_sides_own():
    rules = "define big: Might is above 2\nforce limit Few: number of models is at most 1\n"
    rules += "force limit Small: no model is big\n"
    assert yard(rules, start=None).prompt.kind == "choice"
    with pytest.raises(RulesError) as refused:
        yard(rules, start=None, red={"stats": {"Speed": 4, "Might": 3, "Aim": "4+"}})
    assert ["Red" in fault.message for fault in refused.value.diagnostics] == [True]


def test_in_a_force_limit_what_a_unit_has_is_its_own():
    rules = "trait Chief for models\nforce limit Led: number of units that have no Chief model is at most 1\n"
    scenario = field_scenario(red=[*squad("c", 6, traits=["Chief"])], blue=squad("d", 16), start=None)
    scenario["sides"][1]["models"] += squad("e", 18, traits=["Chief"])
    with pytest.raises(RulesError) as refused:
        opened(scenario, FIELD, rules)
    assert ["Blue" in fault.message for fault in refused.value.diagnostics] == [True]


def test_hits_that_are_read_after_several_attacks_are_warned_of():
    warnings = warned("kill-team", "after Shooting:\n    if Critical Hits is above 0: increase CP by 1\n")
    assert any("only the last one's Critical Hits" in warning for warning in warnings)


def test_a_reply_that_is_never_made_to_a_reaction_cannot_set_itself_off():
    reply = "state of models:\n    Tired: yes or no\nafter Strike:\n    if {}target is not Tired:\n"
    reply += "        target may perform Strike with it as target for free:\n            it becomes Tired\n"
    assert any("changes only when" in said for said in warned("last-nerve", reply.format("")))
    assert warned("last-nerve", reply.format("not as a reaction and ")) == []


def test_a_broken_force_limit_names_the_unit():
    rules = "force limit Small: no unit has more than 1 model\n"
    with pytest.raises(RulesError, match='breaks the limit Small: in a, the count of "model" is 3'):
        opened(field_scenario(start=None), FIELD, rules)


def test_in_a_force_limit_friends_need_not_be_on_the_table():
    rules = "trait Unique for models\ndefine twinned: Unique and any Unique friend\n"
    rules += "force limit Uniques: no model is twinned\n"
    red, blue = (squad(name, 0, size, traits=["Unique"], at=None) for name, size in (("c", 2), ("d", 1)))
    with pytest.raises(RulesError) as refused:
        opened(field_scenario(red, blue, start=None), FIELD, rules)
    assert ["Red" in fault.message for fault in refused.value.diagnostics] == [True]


def test_a_rule_that_sets_itself_off_again_can_give_its_name_again():
    rule = "rule Bail Out:\n    before Falling: let riders be passengers\n"
    assert not any("hook's own" in said for said in warned("saltmarch", rule + BAILING_OUT))


def test_a_move_can_be_kept_to_a_models_own_arc():
    game = yard(
        'action March:\n    move up to 4":\n        must end in its front 90 degrees\n', red={"facing": "north"}
    )
    assert find_holes(state_of(game).code.program) == find_holes(compiled(YARD))
    game.answer("March")
    for behind in ([5, 4.9], [7, 6]):
        with pytest.raises(IllegalAnswer):
            game.answer(behind)
    assert play(game, [6, 7])[0].startswith("ann moves")


def test_the_log_tells_of_a_model_whose_floor_is_removed():
    roof = {"id": "roof", "height": 3, "rectangle": [[4, 4], [6, 6]]}
    game = yard("action Blast:\n    remove terrain\n", terrain=[roof], red={"at": [5, 5, 3]})
    assert "ann is left at 5, 5, as what it stood on is gone. That is no move" in play(game, "Blast")


def test_a_model_that_returns_is_measured_to_the_rest_of_its_unit():
    rules = (
        'action Revive for units:\n    choose risen from its removed models\n    place risen: must be within 2" of it\n'
    )
    game = opened(field_scenario(), FIELD, rules)
    fallen = game.view()["sides"][0]["models"][0]
    game.put(fallen["id"], "removed")
    game.answer("Revive")
    with pytest.raises(IllegalAnswer):
        game.answer([22, 22])
    assert game.answer(fallen["at"])[0].kind == "place"


@pytest.mark.parametrize(
    ("role", "roll", "is_doubtful"),
    [
        ("when it is shot at", "hit roll", True),
        ("when it is shot at", "attacker's hit roll", False),
        ("when it is shot at", "its hit roll", False),
        ("when it is shot at", "save roll", False),
        ("when it shoots", "hit roll", False),
        ("when it shoots", "save roll", True),
    ],
)
def test_a_term_that_the_game_reads_only_of_the_other_party_has_to_say_whose(role, roll, is_doubtful):
    rule = f"rule Pins:\n    {role}:\n        after Fire:\n            if any volley showing {roll}: set Orders to 0\n"
    assert any("only the other party's" in said for said in warned("saltmarch", rule)) == is_doubtful


@pytest.mark.parametrize(("whose", "is_doubtful"), [('weapons within 6" of it', True), ("its weapons", False)])
def test_weapons_near_a_model_are_only_its_own(whose, is_doubtful):
    rule = f"rule Null for models:\n    {whose} lose Scatter\n"
    assert any("model in hand" in said for said in warned("saltmarch", rule)) == is_doubtful


@pytest.mark.parametrize(
    ("counted", "routing", "is_skipped"),
    [
        ("after Raid", "before Turn: if any of its removed models: victory goes to other sides", True),
        ("after Raid", "after any action: if no enemy: victory goes to its side", True),
        ("after Raid", "before Turn: if any of its removed models: end Raid", False),
        ("before Raid", "before Turn: if any of its removed models: victory goes to other sides", False),
    ],
)
def test_an_early_victory_skips_the_closing_lines_of_a_campaign(counted, routing, is_skipped):
    state = "state of sides:\n    Games: a number, kept between games\n"
    rule = f"rule Rout:\n    {counted}:\n        for each side: increase Games by 1\n"
    rule += "    " + routing.replace(": ", ":\n        ", 1) + "\n"
    assert any("ends the game at once" in said for said in warned("last-nerve", state + rule)) == is_skipped


def test_a_card_is_given_and_withdrawn_one_copy_at_a_time():
    rules = "card Potion for models:\n    2 copies\naction Brew:\n    give Potion to it\n"
    game, held = yard(rules + "action Drink:\n    withdraw Potion from it\n"), []
    for deed in ("Brew", "Brew", "Brew", "Drink", "Drink"):
        game.answer(deed)
        held.append(len(game.view()["sides"][0]["models"][0]["cards"]))
    assert held == [1, 2, 2, 1, 0]


LAST_SHOT = "state of models:\n    Dying: yes or no\nrule Last Shot for models:\n    before Incapacitation:\n"
KNOCKBACK = (
    'rule Knockback for weapons:\n    after {}:\n        if Critical Hits is above 0: move target 1" away from it\n'
)
TRAMPLE = "rule Trample for models:\n    after Charge:\n        for each victim among {}: victim suffers 1 wounds\n"
MINE = """
rule Mine for markers:
    measures 1" by 0"
    as soon as its side is not marker's side and it is within 2" of marker: it suffers 4 wounds
action Lay Mine:
    costs 1 AP
    place a new Mine as laid
"""


@pytest.mark.parametrize(
    ("warning", "doubtful", "mended"),
    [
        (
            "nothing here stops that",
            LAST_SHOT + "        may perform Shoot for free\n",
            LAST_SHOT + "        if not Dying:\n            it becomes Dying\n            may perform Shoot for free\n",
        ),
        ("has always been reset", KNOCKBACK.format("Shoot"), KNOCKBACK.format("Hit Effects")),
        (
            "any of its own enemies",
            TRAMPLE.format("enemies within engagement range"),
            TRAMPLE.format("enemies engaged with it"),
        ),
        ("belongs to no side", MINE, MINE + "    laid joins its side\n"),
    ],
)
def test_a_team_rule_that_misleads_is_warned_of_until_it_is_mended(warning, doubtful, mended):
    assert sum(warning in said for said in warned("kill-team", doubtful)) == 1
    assert not any(warning in said for said in warned("kill-team", mended))


@pytest.mark.parametrize(("face", "wounds"), [(1, 0), (2, 0), (5, 3)])
def test_a_step_that_is_given_a_roll_can_set_it_as_a_number(face, wounds):
    rules = """
step Harming means (victim) suffers (damage) wounds:
    increase Hurt by damage
rule Padding:
    before Harming: set damage to damage - 2, at least 0
action Jab:
    roll 1 die as impact
    for each enemy: it suffers impact wounds
    increase Hurt by impact
"""
    game = yard(rules)
    play(game, "Jab", [face])
    assert (hurt(game), hurt(game, "ann")) == (wounds, face)


def test_kill_team_takes_a_roll_for_wounds_as_its_first_release_did():
    assert warned("kill-team", "after Charge:\n    roll d3 as impact\n    it suffers impact wounds\n") == []


def test_a_ban_does_not_upset_the_check_of_anothers_roll():
    assert warned("last-nerve", SAVING.format("when stabbed", "improve save roll by 1") + "during Walk: never\n") == []
