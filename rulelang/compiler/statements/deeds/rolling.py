"""Rolls, and picks among dice."""

import math
from typing import Literal

from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import changeable_as, convert, pool_of
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.compiler.statements.effects import check_is_used
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.rolls import PickDice, Reroll, RollDice
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Constant, Local
from rulelang.engine.operations.notes import Same
from rulelang.engine.operations.pools import LessDice, NotRerolled
from rulelang.language.declarations.types import DICE, HANDFUL, NUMBER
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.lines import atoms_of, names_given
from rulelang.language.syntax.tree import Atoms, Node, says_one


def roll(act: Deed) -> dict[str, Local]:
    resolver, scope = act.builder.resolver, act.scope
    terms = [(sign, resolver.value(node, scope)) for sign, node in _signed_terms(act.line[1])]
    handfuls = [(sign, term) for sign, term in terms if term.type == HANDFUL]
    if not handfuls or handfuls[0][0] < 0:
        raise mistake(act.line[1].span, "this does not say which dice to roll", "write it like 3 dice, 2d6 or d10 + 1")
    _check_order(act.line[1], [term for _, term in terms])
    dice = handfuls[0][1]
    for sign, more in handfuls[1:]:
        if sign < 0 and isinstance(more, Constant):
            hint = 'for fewer dice write "- 1 die"; to take one roll from another, roll each on a line of its own'
            raise mistake(more.span, "it is unclear whether this is rolled and subtracted, or left out", hint)
        dice = operators.arithmetic("+" if sign > 0 else "-", dice, more, act.line[1].span)
    bonuses = [(sign, convert(term, NUMBER)) for sign, term in terms if term.type != HANDFUL]
    check_is_used(act.line, scope)
    names = {name: act.builder.named(name, DICE, act.line[2].span, scope) for name in names_given(act.line)}
    place = next(iter(names.values())) if names else changeable_as(resolver.value(act.line[2], scope), DICE)
    act.emit(RollDice(place, act.line[2].span.text, dice, tuple(bonuses)))
    return names


def _check_order(node: Node, terms: list[Expr]) -> None:
    """`roll Might + 1 dice`"""
    first = next(index for index, term in enumerate(terms) if term.type == HANDFUL)
    if first and isinstance(terms[first], Same):
        bonus, dice = terms[0].span.through(terms[first - 1].span).text, terms[first]
        count = dice.args[0].span
        more = f"({terms[0].span.through(count).text}){dice.span.text.removeprefix(count.text)}"
        hint = f"for more dice write {more}; for a bonus write {dice.span.text} + {bonus}"
        raise mistake(node.span, "it is unclear whether this adds dice or adds to the total", hint)


def _signed_terms(node: Node) -> list[tuple[int, Node]]:
    if node.kind == "arithmetic" and node[1].text in "+-":
        return [*_signed_terms(node[0]), (1 if node[1].text == "+" else -1, node[2])]
    return [(1, node)]


def pick_dice(act: Deed) -> None:
    """`reroll` and `discard`, of all, any, one, `2 of` or `up to 2 of` some dice."""
    resolver, span, verb = act.builder.resolver, act.line.span, act.line.kind
    how, number, dice = _how_many(act)
    selection = convert(resolver.reading(resolver.phrases.read(dice), act.scope), DICE)
    pool, picked = pool_of(selection), resolver.local(DICE, span)
    if verb == "reroll":
        selection = NotRerolled(DICE, selection.span, selection)
    all_or_none = act.optional or bool(act.line.body)
    act.attempt(PickDice(picked.slot, verb, pool, selection, how, number, all_or_none))
    act.emit(Reroll(pool, picked) if verb == "reroll" else Assign(pool, LessDice(DICE, span, pool, picked)))


def _how_many(act: Deed) -> tuple[Literal["all", "exactly", "up to"], Expr, Atoms]:
    """How the number limits the pick, the number, and the words for the dice."""
    resolver, atoms = act.builder.resolver, atoms_of(act.line[1])
    said = [atom.text for atom in atoms]
    is_a_name = said[0] in act.scope.names
    cut = said.index("of", 1) if "of" in said[1:] and (is_a_name or said[0] not in ("best", "worst")) else 0
    dice = (atoms[cut + 1 :] or atoms) if cut else atoms
    if said[:cut] == ["any"] and not is_a_name:
        return "up to", Constant(math.inf, NUMBER), dice
    if said[:cut] == ["one"] and not is_a_name:
        return "exactly", Constant(1, NUMBER), dice
    at_most = said[:2] == ["up", "to"]
    if amount := atoms[2 if at_most else 0 : cut]:
        number = convert(resolver.reading(resolver.phrases.read(amount), act.scope), NUMBER)
        return "up to" if at_most else "exactly", number, dice
    return ("exactly", Constant(1, NUMBER), dice) if says_one(act.line[1]) else ("all", Constant(0, NUMBER), dice)
