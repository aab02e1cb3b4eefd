"""A shipped game can gain any name that a club's house rule has already, and the house rule means the same."""

import json
import shutil
from pathlib import Path
from textwrap import dedent, indent

import pytest
from support import ROOT, YARD, compiled, play, played, yard

from rulelang import Game, RulesError
from rulelang.analysis.checker import find_holes
from rulelang.compiler.compiling import compile_rules
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.data import SHIPPED
from rulelang.language.diagnostics import Report, folded
from rulelang.language.house_rules import growth
from rulelang.language.source import Source
from rulelang.language.syntax.lines import HOLE, atoms_of
from rulelang.language.syntax.parser import parse_file

RELEASED = ROOT / "tests" / "released"
CLUB = """\
    trait Tactical Ploy for cards
    state of models:
        Grit: a number, starts 2
    state of sides:
        Mood: Calm or Fierce
    define hardy: Grit is above 0
    define veterans: hardy models
    step Rally means (one) takes heart:
        increase Grit by 1
    card Second Wind for sides:
        counts as Tactical Ploy
        increase Pace by 1"
    rule Stubborn:
        before Turn:
            for each side: set Mood to Fierce
    measure Gritty: change in Grit
    action Brace:
        not after itself
        only if hardy and any veteran
        let bonus be 2
        increase Grit by bonus
        it takes heart
        draw trick from Tactical Ploy cards not in play:
            play trick
"""

# What the game gains. None of it does anything by itself, so the club's games should not change at all.
GAINS = {
    "a trait of the same kind": "trait Tactical Ploy for cards\ncard Ambush for sides:\n    counts as Tactical Ploy\n",
    "a trait of another kind": "trait Grit for weapons\n",
    "a stat for its state": "stats of models:\n    Grit: a distance, optional\n",
    "state nearer to hand": "state of sides:\n    Grit: yes or no\nstate of models:\n    Mood: a number\n",
    "a trait for its word": "trait Fierce for sides\n",
    "a term": "define hardy: Might is above 9\n",
    "a term for its given name": "define bonus: enemies\ndefine tricks: friends\n",
    "a given name for its term": 'rule Note:\n    before any action:\n        let hardy be 0"\n',
    "a given name for its singular": "step Spare:\n    choose veteran from friends\n",
    "a step and its sentence": "step Rally means (someone) takes heart:\n    remove someone\n",
    "a step for its action": "step Brace: nothing\nrule Toll:\n    before Brace: remove it\n",
    "an action": "action Brace:\n    remove it\n",
    "a card": "card Second Wind for sides:\n    increase Might by 9\n",
    "a rule": "rule Stubborn:\n    increase Might by 9\n",
    "a rule with the house rule's name": "rule Club:\n    increase Might by 9\n",
    "a longer term": "define hardy models: models with a Might above 9\n",
    "a term with a hole": "define hardy (rival): Might is above 9\n",
    "a longer sentence": "step Despair means (someone) takes heart badly:\n    remove someone\n",
    "a measure": "measure Gritty: 5\n",
}


def grown(folder, gains):
    """Last Nerve with more in it, and a club's house rule for it."""
    game = shutil.copytree(SHIPPED / "last-nerve", folder / "last-nerve")
    (game / "later.rules").write_text(gains + 'assume "More may come."\n')
    battle = (game / "battle.yaml").read_text()
    (game / "battle.yaml").write_text(battle.replace("rules: last-nerve", "rules: ."))
    (folder / "club.rules").write_text(f"house rule Club for Last Nerve:\n{CLUB}    after Brace: nothing\n")
    return Game.open(game, [folder / "club.rules"], seed=3)


def story(game):
    return [event.text for event in played(game, answers=150).events()]


@pytest.mark.parametrize("gain", GAINS)
def test_a_house_rule_means_the_same_when_the_game_gains_its_names(gain, tmp_path):
    before = story(grown(tmp_path / "before", ""))
    assert any("Second Wind is in play" in line for line in before)
    assert story(grown(tmp_path / "after", GAINS[gain])) == before


def test_the_games_own_lines_keep_their_own_names(tmp_path):
    gains = """\
        state of models:
            Grit: a number, starts 7
        define hardy: Grit is 7
        action Boast:
            only if hardy
            not after Brace
            increase Grit by 10
        action Brace: nothing
    """
    game = grown(tmp_path, dedent(gains))
    while game.prompt.name != "action":
        played(game, answers=1)
    log = play(game, "Brace", "Boast")
    assert [line.partition("'s ")[2] for line in log if "Grit" in line] == [
        "Grit: 4 (was 2) [house rule Club]",
        "Grit: 5 (was 4) [house rule Club]",
        "Grit (Last Nerve): 17 (was 7)",
    ]


def test_a_force_can_still_give_a_trait_whose_name_the_house_rule_has_for_something_else(tmp_path):
    grown(tmp_path, "trait Mood for markers\n")
    battle = tmp_path / "last-nerve" / "battle.yaml"
    battle.write_text(battle.read_text().replace("traits: [Loot", "traits: [Mood, Loot", 1))
    view = Game.open(battle, [tmp_path / "club.rules"]).view()
    assert list(view["markers"][0]["traits"]) == ["Mood (Last Nerve)", "Loot"]


def test_the_games_later_lines_keep_a_built_in_word_that_the_house_rule_has_taken(tmp_path):
    (tmp_path / "club.rules").write_text("house rule Club:\n    define elevation: Might is 3\n")
    later = 'action Peer:\n    only if elevation is 0"\n'
    program = compiled(
        (SHIPPED / "last-nerve" / "last-nerve.rules").read_text(), later, (tmp_path / "club.rules").read_text()
    )
    assert "Peer" in program.actions


def test_a_name_that_the_game_had_at_its_first_release_is_still_refused():
    with pytest.raises(RulesError, match="the action Throw is declared twice"):
        compiled(
            (SHIPPED / "last-nerve" / "last-nerve.rules").read_text(), "house rule Club:\n    action Throw: nothing\n"
        )


@pytest.mark.parametrize("line", ["define engaged: yes", "action Walk: nothing", "trait Tough for models"])
def test_any_other_game_keeps_a_repeated_name_apart_and_says_so(line):
    club = f"house rule Club:\n{indent(line, '    ')}\n"
    [notice] = yard(club).notices
    assert 'write "replace" or "amend"' in notice and yard(club).view()["notices"] == [notice]
    assert [hole.diagnostic.line for hole in find_holes(compiled(YARD, club)) if hole.kind == "shared-name"] == [2]
    assert yard(club.rstrip() + "  # intended: ours\n").notices == []


@pytest.mark.parametrize(
    "save", sorted((ROOT / "tests" / "released" / "1").glob("*/save.json")), ids=lambda p: p.parent.name
)
def test_the_record_of_the_first_release_has_just_the_names_that_it_had(save):
    stored = json.loads(save.read_text())
    trees = [parse_file(Source(name, stored["files"][name])).tree for name in stored["rules"]]
    tops = [top for tree in trees for top in tree if top.kind != "house_rule"]
    lines = [line for top in tops for line in top.lines()]
    names = {folded(declared.name.text) for declared in growth.declarations(lines)}
    names |= {" ".join(words) for words in (*growth.patterns_in(lines), *growth.given_in(lines))}
    game = next(top[0].text for top in tops if top.kind == "game")
    assert set(json.loads((SHIPPED / "first-release.json").read_text())[game]["names"]) == names


@pytest.mark.parametrize(
    ("gains", "club", "amount"),
    [
        (
            "trait Fresh Loot for markers",
            "state of markers:\n    Fresh: yes or no, starts yes",
            "number of Fresh Loot markers",
        ),
        ("state of sides:\n    Token: a number", "state of sides:\n    Tokens: a number, starts 3", "Token"),
        ("define grit: 9", 'state of sides:\n    "grit": a number, starts 3', "grit"),
    ],
)
def test_a_later_name_does_not_take_the_words_of_a_house_rules(tmp_path, gains, club, amount):
    def scores(folder, later):
        grown(folder, later + "\n")
        lines = f"{club}\nbefore Raid:\n    for each side: set Score to {amount}\n"
        (folder / "club.rules").write_text("house rule Club:\n" + indent(lines, "    "))
        view = played(Game.open(folder / "last-nerve", [folder / "club.rules"], seed=3), answers=12).view()
        return [side["state"]["Score"] for side in view["sides"]]

    assert scores(tmp_path / "later", gains) == scores(tmp_path / "first", "") != [0, 0]


# ---- The two kinds of growth that keeping names apart does not cover


def unsafe_gains(released_sources, gained_lines):
    """Released names that are declared again as something else, and new terms whose words already meant something."""
    book = compile_rules(released_sources).book
    lines = [line for top in book.tree for line in top.lines()]
    had = {(folded(one.name.text), one.sort) for one in growth.declarations(lines)}
    reused = [
        one.name.text
        for one in growth.declarations(gained_lines)
        if (name := folded(one.name.text)) in dict(had) and (name, one.sort) not in had
    ]
    phrases, known = Phrasebook(book, Report()), growth.patterns_in(lines)
    patterns = {words: node for words, node in growth.patterns_in(gained_lines).items() if words not in known}
    return reused + [node.span.text for words, node in patterns.items() if already_reads(phrases, words)]


def already_reads(phrases, words):
    for filler in ("it", "1"):
        said = " ".join(filler if word == HOLE else word for word in words)
        for line in parse_file(Source("try.rules", f"only if {said}\n{said}\n")).tree:
            run, matcher = line[0] if line.kind == "only" else line, phrases.matcher(line.span)
            if line.kind == "sentence" and matcher.sentence(atoms_of(run)):
                return True
            if line.kind == "only" and all(phrases.reading_of(part) for part in run.walk() if part.kind == "phrase"):
                return True
    return False


def released_sources(save):
    stored = json.loads(save.read_text())
    return [
        Source(name, stored["files"][name]) for name in stored["rules"] if Path(name).parent.name == save.parent.name
    ]


def lines_of(*texts):
    return [line for text in texts for top in parse_file(Source("later.rules", text)).tree for line in top.lines()]


@pytest.mark.parametrize("save", sorted(RELEASED.glob("*/*/save.json")), ids=lambda p: p.parent.name)
def test_a_shipped_game_has_grown_only_in_safe_ways(save):
    texts = [file.read_text("utf-8") for file in (SHIPPED / save.parent.name).glob("*.rules")]
    assert unsafe_gains(released_sources(save), lines_of(*texts)) == []


@pytest.mark.parametrize(
    "gain",
    [
        "action Conceal: nothing",
        "state of sides:\n    Leader: a model",
        "define Leader operatives: models",
        "define not Ready: yes",
        "step Rest means (one) becomes Ready: nothing",
    ],
)
def test_unsafe_growth_is_seen(gain):
    assert len(unsafe_gains(released_sources(RELEASED / "1" / "kill-team" / "save.json"), lines_of(gain))) == 1
