"""Refuses text that parses one way but could be read aloud another, rather than let it mean something by surprise."""

from rulelang.language.diagnostics import mistake
from rulelang.language.phrases import Phrasebook, Reading
from rulelang.language.program import Expr
from rulelang.language.scope import Scope
from rulelang.language.syntax import Node
from rulelang.language.types import HANDFUL
from rulelang.language.vocabulary import ROUNDINGS


def check_sum(phrases: Phrasebook, node: Node) -> None:
    """`7 / 2 rounded down`, and `number of hits showing Aim + 1`."""
    left, sign, right = node
    if (last := phrases.reading_of(right)) and last.op in ROUNDINGS:
        amount, rounding = last.holes[0].span, right.span.text.removeprefix(last.holes[0].span.text)
        hint = (
            f"write ({left.span.through(amount).text}){rounding}, or {left.span.text} {sign.text} ({right.span.text})"
        )
        raise mistake(node.span, "it is unclear how much of this is rounded", hint)
    while left.kind == "arithmetic":
        left = left[2]
    reading = phrases.reading_of(left)
    while reading and reading.holes and reading.op not in ("showing", "showing less"):
        reading = reading.holes[-1] if reading.holes[-1].atoms[-1] is reading.atoms[-1] else None
    if reading and reading.holes and sign.text in "+-" and reading.holes[-1].form not in ("token", "brackets"):
        face = reading.holes[-1].span
        hint = f"for the face write ({face.through(right.span).text}); for the count write ({left.span.text})"
        raise mistake(sign.span, "it is unclear whether this changes the face or the count", hint)


def check_roll(node: Node, terms: list[Expr]) -> None:
    """`roll Might + 1 dice`"""
    first = next(index for index, term in enumerate(terms) if term.type == HANDFUL)
    if first and terms[first].op == "same":
        bonus, dice = terms[0].span.through(terms[first - 1].span).text, terms[first]
        count = dice.args[0].span
        more = f"({terms[0].span.through(count).text}){dice.span.text.removeprefix(count.text)}"
        hint = f"for more dice write {more}; for a bonus write {dice.span.text} + {bonus}"
        raise mistake(node.span, "it is unclear whether this adds dice or adds to the total", hint)


def check_subjects(phrases: Phrasebook, parts: Node, tests: list[Expr], scope: Scope) -> None:
    """`target is visible and wounded`"""
    named = None
    for part, test in zip(parts, tests, strict=True):
        inner = part
        while inner.kind == "negation":
            inner = inner[0]
        if inner.kind == "comparison":
            said_of_a_thing = not inner[3] and phrases.category(inner[4]) == "test" and phrases.names_things(inner[0])
            named = inner[0].span.text if said_of_a_thing and inner[0].span.text != "it" else None
        elif named and _says_no_whose(phrases.reading_of(inner)) and scope.subject.free & test.free:
            hint = f'write "{named} is {part.span.text}", or "it is {part.span.text}"'
            raise mistake(part.span, "it is unclear whom this is about", hint)


def _says_no_whose(test: Reading | None) -> bool:
    if test is None or (test.holes and test.holes[0].atoms[0] is test.atoms[0]):
        return False
    return test.form in ("name", "term") or (test.form == "phrase" and test.op not in ("any", "none", "constant"))


def check_replacement(hook: Node) -> None:
    """An `instead of` always takes the step's place, even where its one `if` does not hold."""
    lines = [line for line in hook.body if line.kind != "assume"]
    if hook[0].kind == "INSTEAD_OF" and len(lines) == 1 and lines[0].kind == "if":
        hint = f'put the hook under "while {lines[0][0].span.text}:", or add "otherwise: nothing"'
        raise mistake(lines[0].span, f"when this does not hold, {hook[1].span.text} would be skipped too", hint)
