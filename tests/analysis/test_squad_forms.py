"""Units, new things, grants, named dice, limits and renames, in each analysis."""

from textwrap import indent

import pytest
from squads import BARROW, FIELD
from support import compiled

from rulelang import RulesError, simulate
from rulelang.analysis.checker import find_holes
from rulelang.analysis.diff import Budget, Matches, compare, open_versions, wording
from rulelang.analysis.explaining import ReadBack
from rulelang.analysis.sequences import activations
from rulelang.analysis.symbols import Index, outline, suggestions
from rulelang.language.source import Source

RULES = (BARROW / "barrow.rules").read_text()
SMALL = Budget(positions=8, answers=0, flips=2, shrinks=4, odds=0, examples=False)
TEXT_ONLY = Budget(positions=0, answers=0, flips=0, odds=0, examples=False)


def house_rule(lines):
    return "house rule Mine:\n" + indent(lines, "    ") + "\n"


@pytest.fixture
def diff_of(tmp_path):
    def run(lines, budget=SMALL, **more):
        (tmp_path / "mine.rules").write_text(house_rule(lines))
        return compare(open_versions(BARROW, [tmp_path / "mine.rules"]), budget, **more)

    return run


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        ('during Advance:\n    reduce move allowance by 1"', 'may move 5" in Advance, not 6"'),
        ("amend action Brawl:\n    add not after Advance", "diggers may no longer Brawl after Advance"),
        ("amend rule Banner:\n    add it gains Keen 2", "may now Summon with ann as caller"),
        ("amend action Beguile:\n    replace thrall joins its side\n    with thrall joins it", "'s unit is "),
        ("before any action:\n    for each of its models: it gains Keen 4", "list of traits is "),
    ],
)
def test_diff_finds_a_change_and_an_example_of_it(diff_of, lines, title):
    flips = [flip for flip in diff_of(lines).flips if title in flip.title]
    assert flips and flips[0].steps


def test_a_new_name_is_no_difference_in_play(diff_of):
    diff = diff_of(
        "rename action Advance to March\nrename Pace to Stride\nrename Hit to Smack", matches=Matches(1, "random")
    )
    assert [rule.name for rule in diff.rules] == ["the name Advance", "the name Pace", "the name Hit"]
    assert diff.house_rules == ["Mine"] and diff.looked.positions >= 8 and not diff.differs


def test_a_limit_that_only_the_house_rule_breaks_is_a_finding(diff_of):
    diff = diff_of("force limit Few: number of its models is at most 3", TEXT_ONLY)
    assert wording.findings(diff) == [
        "Only with the change, Red's force breaks the limit Few: number of its models is 4"
    ]


def test_a_house_rule_replaces_a_die():
    assert compiled(RULES, house_rule("replace die Fray: Hit, Flag")).book.dice["Fray"].faces == ("Hit", "Flag")


def test_a_new_weapon_cannot_be_given_a_table():
    with pytest.raises(RulesError, match="declare Bands as optional"):
        compiled(RULES.replace("a table, optional", "a table"))


def test_sequences_leave_out_reactions_and_keep_models_apart_from_units():
    assert not any("Flinch" in sequence for sequence in activations(compiled(RULES)).sequences)
    both = FIELD.replace("            if round", "            for each model: take actions\n            if round")
    program = compiled(both, "action Wave:\n    not after itself\n    nothing\n")
    assert activations(program, actor="model").sequences == [("Wave",)]
    assert [sequence for sequence in activations(program).sequences if "Wave" in sequence] == [("Wave",)]


def test_a_whole_game_has_no_false_warning():
    assert not find_holes(compiled(RULES), None)


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ('increase Loot by 1\nmove up to 1":\n    must end in coherency', "skipped-in-silence"),
        ("increase Loot by 1\nplace it:\n    must be in coherency", "skipped-in-silence"),
        ("not after Advance\nincrease Loot by 1", "one-sided-exclusion"),
    ],
)
def test_the_checker_looks_at_a_units_moves_and_placings(lines, kind):
    program = compiled(RULES, "action Odd for units:\n" + indent(lines, "    ") + "\n")
    assert [hole.kind for hole in find_holes(program, None)] == [kind]


def test_a_rule_that_only_describes_a_thing_is_not_said_never_to_fire():
    result = simulate(BARROW, games=2, seed=1, bots="random", workers=1)
    assert result.finished == 2 and "Wolf" not in str(result.as_data()["rules"])


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Fray", "a die with named faces"),
        ("Wilds", "no player has"),
        ("Deed", "it stands for March, Volley, Brawl"),
        ("Renown", "kept in the force"),
        ("Advance", "which a unit takes"),
    ],
)
def test_explain_knows_each_new_name(name, said):
    [explanation] = ReadBack(compiled(RULES, house_rule("rename action Advance to March"))).of(name)
    assert said in " ".join(explanation.sentences)


@pytest.mark.parametrize(
    ("line", "word", "declared"),
    [
        ("roll 2 Fray dice", "Fray", "die Fray"),
        ("fray showing Hit", "Hit", "die Fray"),
        ("Wilds places", "Wilds", "neutral side"),
        ("during Deed", "Deed", "trait Deed"),
        ("counts as Deed", "Deed", "trait Deed"),
        ("move up to Pace", "Pace", "Pace: a distance"),
        ("increase Stride", "Stride", "Pace: a distance"),
        ("remove force limit", "Size", "force limit Size"),
    ],
)
def test_a_new_name_leads_to_its_declaration(line, word, declared):
    text = RULES + house_rule('rename Pace to Stride\nincrease Stride by 1"\nremove force limit Size')
    number, found = next((n, written) for n, written in enumerate(text.splitlines(), 1) if line in written)
    mention = Index([Source("all.rules", text)]).at("all.rules", number, found.index(word) + 1)
    assert mention.symbols[0].span.whole_line.strip().startswith(declared)


def test_the_outline_has_an_icon_for_each_new_declaration():
    from rulelang.frontends.lsp.translation import _ICONS

    kinds = {heading.kind for heading in outline(Source("all.rules", RULES))}
    assert {"die", "neutral side", "force limit", "kind of action"} <= kinds <= set(_ICONS)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("neu", "neutral side"),
        ("action Wave for u", "units"),
        ("action Wave:\n    counts as ", "Deed"),
        ("action Wave:\n    not after ", "Deed"),
        ("action Wave:\n    place a new ", "Wolf"),
        ("action Wave:\n    it gains ", "Keen"),
        ("action Wave:\n    roll 2 F", "Fray"),
        ("action Wave:\n    dep", "depending on"),
        ("card Boon for sides:\n    wh", "when played"),
        ("state of models:\n    Fame: a number, k", "kept between games"),
        ("house rule Mine:\n    rename ", "Advance"),
    ],
)
def test_completion_offers_the_new_forms(typed, offered):
    source, lines = Source("all.rules", RULES + typed), (RULES + typed).splitlines()
    found = suggestions(Index([Source("all.rules", RULES)]), source, len(lines), len(lines[-1]) + 1)
    assert offered in [suggestion.text for suggestion in found]
