"""What a line says on its face, before any of its names is looked up."""

from collections.abc import Iterator
from functools import lru_cache

from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.syntax.tree import ABSENT, ARTICLES, CLAUSES, Atoms, Node, text_of

# The lines of a rule that hold all the time.
STANDING = frozenset({"hook", "change", "limit", "cost", "waive", "allow", "as_soon_as", *CLAUSES})


CONDITIONS = frozenset({"while", "during", "in_role"})  # these say when the lines under them count
DECLARING = frozenset(
    {"stats", "state", "traits", "define", "measure", "role", "die"}
)  # these count wherever they stand
# These lines have words of their own round their phrases, so their runs are read only as they are compiled.
READ_IN_PIECES = frozenset({"cost", "reroll", "discard", "place", "march", "turn"})
HOLE = "{value}"  # stands for a bracket among the words of a term or a sentence


def without_articles(words: str) -> str:
    return " ".join(word for word in words.split() if word not in ARTICLES) or words


def pattern_items(pattern: Node) -> tuple[str, ...]:
    """Its words and holes. Articles are left out, unless it has no other word."""
    items = tuple(HOLE if part.kind == "parameter" else part.text for part in pattern)
    kept = tuple(item for item in items if item not in ARTICLES)
    return kept if set(kept) - {HOLE} else items


def parameter_names(pattern: Node) -> list[str]:
    return [without_articles(text_of(part.parts)) for part in pattern if part.kind == "parameter"]


@lru_cache(maxsize=16_384)
def atoms_of(run: Node) -> Atoms:
    kept = tuple(atom for atom in run if not atom.is_article)
    return kept or run.parts


def names_given(line: Node) -> Iterator[str]:
    """The names that a line gives to values."""
    if line.kind in ("let", "choose", "choose_several", "draw"):
        yield without_articles(line.part("words").text)
    elif line.kind == "for_each" and line[1]:
        yield without_articles(line[0].span.text)
    elif line.kind == "roll" and all(atom.kind == "WORD" for atom in line[2]):
        yield text_of(atoms_of(line[2]))
    elif line.kind in ("define", "step", "phase"):
        yield from parameter_names(line.part("pattern"))
    elif line.kind == "place" and line[2]:
        yield without_articles(line[2].text)
    elif line.kind == "choose_point":
        yield without_articles(line[2].text or "point")
    elif line.kind == "role":
        yield from (without_articles(calling[1].text) for calling in line.part("callings"))


def is_header(line: Node) -> bool:
    if line.kind == "choose":
        return not line[0].parts and not line.body
    return line.kind in CLAUSES or line.kind in ("cost", "waive", "counts_as", "assume", "broken")


def cost_parts(line: Node) -> tuple[Atoms, str, Atoms]:
    """`costs 1 more AP` as its amount, "set", "add" or "subtract", and what it is paid from."""
    atoms = atoms_of(line[0])
    said = [atom.text for atom in atoms]
    cut = said.index("in", 1) if "in" in said[1:-1] else 1
    amount, account = atoms[:cut], atoms[cut:]
    how = "set"
    while account[1:] and account[0].text in ("in", "of", "more", "less"):
        how = {"more": "add", "less": "subtract"}.get(account[0].text, how)
        account = account[1:]
    if not amount or not account:
        raise mistake(line.span, "a cost needs an amount and what it is paid in", "it reads like: costs 1 Energy")
    return amount, how, account


def second_cost(line: Node) -> RulesError:
    return mistake(line.span, "there is such a cost already", "to add to it, write it like: costs 1 more Energy")


def change_target(line: Node) -> Node:
    return line.part("target")


def is_grant(line: Node) -> bool:
    """Whether it reads like `its weapons gain Keen`, which in a rule holds all the time."""
    return line.kind == "sentence" and any(atom.text in ("gain", "gains", "lose", "loses") for atom in line)


def gives_a_stat(line: Node) -> bool:
    """`its Cost is 1`"""
    return (
        line.kind == "sentence"
        and line[0].text == "its"
        and any(part.text == "is" for part in line)
        and not is_grant(line)
    )


def row_test(table: Node, row: Node) -> Node:
    """A row of `depending on` as the test that it stands for. `otherwise` has none."""
    if row.kind == "last_band":
        return ABSENT
    verb = Node("IS", row.span, text="is")
    how = Node("COMPARISON", row.span, text="at most") if row.kind == "band_up_to" else ABSENT
    values = row[0].parts if row[0].kind == "either" else row.parts
    tests = tuple(Node("comparison", row.span, (table[0], verb, ABSENT, how, value)) for value in values)
    return Node("either", row.span, tests) if tests[1:] else tests[0]


def removes_its_subject(step: Node) -> bool:
    return any(line.span.text == "remove it" for line in step.body)


def own_histories(test: Node) -> Iterator[Node]:
    """Each `after` in it that does not say whose actions it asks about."""
    if test.kind == "after":
        yield test
    elif not (test.kind == "comparison" and test[4].kind == "after" and test[0].span.text != "it"):
        for part in test:
            yield from own_histories(part)


def clauses_on_itself(option: Node) -> list[Node]:
    """Each plain `after itself` in the clauses of an option."""
    clauses = (line for line in option.body if option.kind == "option" and line.kind in CLAUSES)
    tests = (test for line in clauses for test in own_histories(line))
    return [test for test in tests if test[0].kind == "ITSELF" and not test[1]]
