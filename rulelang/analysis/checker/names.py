"""Names that hide a built-in word, or one of the game's."""

from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.compiler.compiling import compile_rules
from rulelang.compiler.notices import CLASH_HINT, clash
from rulelang.compiler.old_readings import OWN_NAMES_WIN
from rulelang.engine.program.program import Program
from rulelang.language.declarations.rulebook import BUILT_IN_TRAITS, Field, Rulebook, Trait
from rulelang.language.diagnostics import RulesError, folded
from rulelang.language.source import NOWHERE


def holes(program: Program) -> Iterator[Hole]:
    book = program.book
    for own, games in book.apart.clashes:
        yield Hole("shared-name", own, own.text, clash(own, games), CLASH_HINT)
    yield from _hidden_traits(book)
    if action := book.actions.get(book.name):
        message = f'the game is called {book.name} too, so a hook or a "during" with that name is about both'
        yield Hole("shared-name", action[0].span, book.name, message, "rename one of them")
    if book.precedence.contested and _loads_with_built_in_words(program):
        for span in book.precedence.contested.values():
            message = "this is read with a name of your own, though a built-in word is spelt the same"
            yield Hole("own-name", span, span.text, message, "for the built-in word, give yours another name")


def _hidden_traits(book: Rulebook) -> Iterator[Hole]:
    declared: list[Field | Trait] = [*book.fields.values(), *book.traits.values()]
    for own in declared:
        if own.kind == "terrain" and own.span is not NOWHERE and folded(own.name) in map(folded, BUILT_IN_TRAITS):
            message = f"this {own.name} is your own, so it does not do what the built-in trait does"
            yield Hole("own-name", own.span, own.name, message, "the built-in one needs no declaring")


def _loads_with_built_in_words(program: Program) -> bool:
    """If not, the designer's names are the only reading, and there is nothing to warn of."""
    try:
        compile_rules(program.sources, program.uncorrected | {OWN_NAMES_WIN})
    except RulesError:
        return False
    return True
