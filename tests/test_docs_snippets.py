"""The manual's rules compile, its tutorial can be followed, and its reference leaves nothing out."""

import re
from pathlib import Path

import pytest
from frontends.command_line import run
from support import played

import rulelang
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.engine import vocabulary
from rulelang.files.rules import find_rules, game_sources, load_program, shipped_games
from rulelang.files.text import Files
from rulelang.language.declarations import rulebook
from rulelang.language.source import Source

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL, REFERENCE = ROOT / "docs" / "tutorial.md", [ROOT / "docs" / "language.md", ROOT / "docs" / "table.md"]
IDEAS = ROOT / "docs" / "ideas.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def game_named_in(text):
    heading = re.search(r"^game (.+?):", text, re.MULTILINE)
    return heading and heading[1]


def sources_of_game(name, page):
    """A shipped game, or else one that the page itself has."""
    for folder in shipped_games():
        sources = game_sources(find_rules(folder), Files())
        if game_named_in(sources[0].text) == name:
            return sources
    return [Source("game.rules", text) for text in blocks(page, "rules") if game_named_in(text) == name]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        pytest.param(page, text, id=f"{page.name}-{number}")
        for page in PAGES
        for number, text in enumerate(blocks(page, "rules"), 1)
    ],
)
def test_a_rules_block_compiles(page, text):
    meant_for = re.search(r"^house rule .+? for (.+?)[,:]", text, re.MULTILINE)
    name = game_named_in(text) or (meant_for and meant_for[1])
    assert name, "a rules block is a whole game, or a house rule that names its game; fence a fragment as text"
    game = [] if game_named_in(text) else sources_of_game(name, page)
    assert load_program([*game, Source(page.name, text)]).name == name


# ---- The tutorial

PARTS = [blocks(TUTORIAL, "rules")[0], *blocks(TUTORIAL, "text")]
BATTLE, SCENERY, POSITION, EXAMPLES = blocks(TUTORIAL, "yaml")


def write_game(folder, parts, battle):
    (folder / "game.rules").write_text("\n".join(parts), "utf-8")
    (folder / "battle.yaml").write_text(battle, "utf-8")


@pytest.mark.parametrize("count", range(1, len(PARTS) + 1))
def test_the_tutorial_can_be_played_after_each_part(tmp_path, count):
    write_game(tmp_path, PARTS[:count], BATTLE + (SCENERY if "trait Loot" in "".join(PARTS[:count]) else ""))
    game, player = rulelang.Game.open(tmp_path, seed=1), rulelang.bot("random", seed=1)
    for _ in range(2000):
        if game.prompt.kind == "over":
            break
        game.answer(player(game))
    assert game.prompt.kind == "over"


def test_the_tutorial_adds_up_to_the_shipped_game():
    _, rules = (ROOT / "rules" / "last-nerve" / "last-nerve.rules").read_text("utf-8").split("\n\n", 1)
    assert "\n".join(PARTS) == re.sub(r"(?m)^ +says .*\n", "", rules)


def test_the_tutorials_examples_pass(tmp_path):
    write_game(tmp_path, PARTS, BATTLE)
    (tmp_path / "standoff.yaml").write_text(POSITION, "utf-8")
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples" / "first.yaml").write_text(EXAMPLES, "utf-8")
    outcomes = run_examples(load_program(game_sources(tmp_path, Files())), find_examples(tmp_path))
    assert [outcome.diagnostics for outcome in outcomes] == [[], []]


# ---- What a page says that you will see


def shown_commands(page):
    """Each console block, with the rules block above it."""
    rules = ""
    for language, text in re.findall(r"(?ms)^```(rules|console)\n(.*?)^```", page.read_text("utf-8")):
        if language == "rules":
            rules = text
        else:
            yield pytest.param(rules, text, id=text.splitlines()[0])


@pytest.mark.parametrize(("rules", "shown"), [*shown_commands(IDEAS), *shown_commands(ROOT / "docs" / "explain.md")])
def test_a_command_prints_what_its_page_shows(rules, shown, tmp_path, monkeypatch):
    (tmp_path / "alley.yaml").write_text(blocks(IDEAS, "yaml")[0])
    (tmp_path / "try.rules").write_text(rules)
    monkeypatch.chdir(tmp_path if rules else ROOT)
    command, _, output = shown.partition("\n")
    printed = run(*command.split()[2:]).out
    assert [part for part in output.split("...\n") if part not in printed] == []


# ---- The reference

FORMS = [form for page in REFERENCE for form in re.findall(r"`([^`\n]+)`", page.read_text("utf-8"))]


def test_the_reference_has_every_built_in_phrase():
    shapes = {re.sub(r"\b[A-Z]+\b", "_", form) for form in FORMS}
    patterns = [phrase.pattern for phrase in (*vocabulary.PHRASES, *vocabulary.SENTENCES)]
    # The reference gives each of these variations once, for all the phrases that have it.
    patterns = [re.sub(r" towards? \{place}$", "", pattern.replace("center", "centre")) for pattern in patterns]
    shapes |= {shape.replace(" a ", " ").removeprefix("its ").removesuffix(" is _") for shape in shapes}
    assert [pattern for pattern in patterns if re.sub(r"\{\w+\}", "_", pattern) not in shapes] == []


def test_the_reference_has_every_keyword_and_built_in_name():
    grammar = re.sub(r"(?m)^//.*", "", (ROOT / "grammar" / "rules.lark").read_text("utf-8"))
    keywords = set(re.findall(r'"([a-z]+)"', grammar))
    for token in re.findall(r"(?m)^\w+\.\d: /(.*)/$", grammar):
        keywords.update(re.findall(r"(?<![\\a-z-])[a-z]{2,}", token))
    names = {rulebook.MOVING, rulebook.PASSABLE, rulebook.TRANSPARENT, *rulebook.PASSAGES.values()}
    names |= {*vocabulary.SUPPLIED_NAMES, *(noun for noun, (_, singular) in vocabulary.NOUNS.items() if not singular)}
    assert (keywords | names) - set(re.findall(r"[A-Za-z]+", " ".join(FORMS))) == set()


def test_the_house_rules_page_lists_each_shipped_one():
    listed = re.findall(r"(?m)^\| `([a-z-]+)` \|", (ROOT / "docs" / "house-rules.md").read_text("utf-8"))
    assert sorted(listed) == sorted(path.stem for path in (ROOT / "examples" / "house-rules").glob("*.rules"))


RECIPES = re.findall(
    r"```rules\n(house rule (.*?) for Last Nerve:\n.*?)```", (ROOT / "docs" / "recipes.md").read_text("utf-8"), re.S
)


@pytest.mark.parametrize("recipe", [text for text, _ in RECIPES], ids=[name for _, name in RECIPES])
def test_a_game_can_be_played_with_each_recipe(recipe, tmp_path):
    (tmp_path / "recipe.rules").write_text(recipe)
    assert played(rulelang.Game.open("last-nerve", [tmp_path / "recipe.rules"], seed=1)).prompt.kind == "over"
