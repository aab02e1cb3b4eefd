from html.parser import HTMLParser
from pathlib import Path

import pytest
from command_line import run
from markdown_it import MarkdownIt

from rulelang.files.finding import find
from rulelang.files.rules import shipped_games
from rulelang.frontends import card

HOUSE_RULES = Path(__file__).parents[2] / "examples" / "house-rules"
ODD = "<img src=x> *a* [b](c) `d` &amp; </style> | www.e.org #"
GAME = """game Tag:
    each round:
        do Turn
        if round is 3: victory goes to first side
step Turn:
    phase Rest: nothing
    phase Chase:
        for each model: take actions
stats of models:
    Pace: a distance
state of models:
    AP: a number, starts 2, resets before Rest
define crowded:
    assume "Two inches is close."
    only if any enemy within 2"
action Walk:
    costs 1 AP
    not after Walk or Grab
    not crowded
    move up to Pace * 2
action Grab:
    choose target from enemies
    only if target is visible
    not after Walk
    remove target
rule Quick x" for models:
    during Walk:
        increase Pace by x
measure Caught: target is removed
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def game(tmp_path):
    (tmp_path / "tag.rules").write_text(GAME)
    return tmp_path / "tag.rules"


def markdown(game, house_rule=None):
    club = game.parent / "club.rules"
    club.write_text(f"house rule Club for Tag:\n    {house_rule}\n")
    result = run("card", game, "--format", "markdown", *(["--with", club] if house_rule else []))
    assert result.status == 0, result.err
    return result.out


def test_the_turn_sequence_is_numbered(game):
    assert "### 1. Rest\n\n- Reset AP.\n\n### 2. Chase\n\n- For each model, take actions." in markdown(game)


def test_an_action_has_its_cost_then_its_conditions(game):
    text = markdown(game)
    assert "### Walk (1 AP)\n\n- Not after Walk or Grab.\n- Not *crowded*.\n- Move up to Pace × 2." in text
    assert "- Not after Walk.\n- Choose the target from enemies, only if the target is visible." in text


def test_rules_terms_and_assumptions(game):
    text = markdown(game)
    assert '## Model rules\n\n- **Quick x"** — During Walk, increase Pace by x.' in text
    assert '- **Crowded** [1] — Only if any enemy within 2".' in text
    assert "1. **crowded:** Two inches is close." in text
    assert "Caught" not in text and "a number" not in text


def test_an_amended_action_is_shown_as_it_is_played_and_marked(game):
    text = markdown(game, "amend action Walk:\n        remove not after Grab\n        costs 2 AP\n        add never")
    assert "### Walk (2 AP) *(house rule: Club)*\n\n- Not after Walk.\n" in text
    assert "- Not allowed. *(house rule: Club)*" in text
    assert "- Walk: drops “not after Grab”; now costs 2 AP; adds “not allowed”." in text


@pytest.mark.parametrize(
    ("house_rule", "said"),
    [
        ("remove action Grab", "### Grab *(house rule: Club)*\n\n- Removed.\n"),
        ("remove rule Quick", '- **Quick x"** *(house rule: Club)* — Removed.'),
        ("remove phase Rest", "### 1. Rest *(house rule: Club)*\n\n- Removed."),
        ("replace define crowded: touching any enemy", "- **Crowded** *(house rule: Club)* — Touching any enemy."),
        ("after Walk: increase AP by 1", "- **Club** *(house rule: Club)* — After Walk, +1 AP."),
    ],
)
def test_each_kind_of_change_is_marked(game, house_rule, said):
    assert said in markdown(game, house_rule)


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_names_and_rules_text_stay_text(game, format):
    text = GAME.replace("Two inches is close.", f"{ODD} \x1b[31m")
    for name in ("Tag", "Grab", "Rest", "Pace", "Quick"):
        text = text.replace(name, f'"{name} {ODD}"')
    game.write_text(text)
    out = run("card", game, "--format", format).out
    page = Page(out if format == "html" else MarkdownIt().render(out))
    assert all(f"{name} {ODD}" in page.text for name in ("Tag", "Grab", "Rest", "Pace", "Quick"))
    assert not page.tags & {"img", "code"} and all(link.startswith("#") for link in page.links)
    assert "\x1b" not in out


@pytest.mark.parametrize(
    "rules", [*shipped_games(), *(str(HOUSE_RULES / f"{name}.rules") for name in ("guard", "event-card", "steeled"))]
)
def test_a_card_names_everything_and_its_links_lead_somewhere(rules):
    program = find(rules).program()
    page, book = Page(card.html(card.make_card(program))), program.book
    names = [*book.actions, *book.steps, *book.options, *book.cards, *(name for name, _ in book.rules)]
    assert [said for said in (*names, *(a.text for a in book.assumptions)) if said not in page.text] == []
    assert len(page.ids) == len(set(page.ids)) and page.links <= {f"#{name}" for name in page.ids}
    assert not page.tags & {"script", "link", "img"}


def test_only_a_card_is_written_over(game):
    file = game.parent / "card.md"
    assert run("card", game, "-o", file).status == run("card", game, "-o", file).status == 0
    assert "# Tag: reference card" in file.read_text(encoding="utf-8")
    refused = run("card", game, "-o", game)
    assert refused.status == 1 and "is not a card" in refused.err and game.read_text() == GAME


@pytest.mark.parametrize(("name", "said"), [("none/card.html", "no folder"), ("card.pdf", "print it to PDF")])
def test_a_file_that_cannot_be_made(game, name, said):
    result = run("card", game, "-o", game.parent / name)
    assert result.status == 1 and said in result.err


def test_rules_with_a_mistake_make_no_card(game):
    game.write_text(GAME.replace("or Grab", "or Grub"))
    result = run("card", game, "-o", game.parent / "card.html")
    assert result.status == 1 and "Grub" in result.err and not (game.parent / "card.html").exists()


@pytest.mark.parametrize("name", shipped_games())
def test_the_card_for_the_table_is_short_and_has_every_action(name):
    short, full = (run("card", name, "--format", "markdown", *more).out for more in ([], ["--full"]))
    assert len(short.split()) <= 2_200 and short != full
    assert [action for action in find(name).program().actions if f"### {action}" not in short] == []


def test_the_short_card_marks_a_house_rule_beside_wording_that_it_leaves():
    out = run("card", "kill-team", "--with", HOUSE_RULES / "costly-retreat.rules", "--format", "markdown").out
    fall_back = out.partition("### Fall Back")[2].partition("###")[0]
    assert "2 AP" in fall_back and "Costly Retreat" in fall_back and "Leave a fight" in fall_back
    assert "## Assumptions" not in out and "Lethal x+" in out


def test_an_option_that_is_not_after_itself_is_once_each_time(game):
    option = "        option Rush:\n            not after itself\n            nothing\n"
    game.write_text(f"{GAME}action Pick:\n    choose repeatedly:\n{option}")
    assert "only once each time" in markdown(game)
