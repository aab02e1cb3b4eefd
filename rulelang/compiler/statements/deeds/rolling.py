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
from rulelang.engine.operations.names import Constant, Local, Variable
from rulelang.engine.operations.notes import Same
from rulelang.engine.operations.pools import LessDice, NotRerolled
from rulelang.engine.operations.printed import PartOfDice
from rulelang.language.declarations.dice import STAT_DICE
from rulelang.language.declarations.types import DICE, HANDFUL, NUMBER, PRINTED_DICE, Type
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.lines import atoms_of, names_given
from rulelang.language.syntax.tree import Atoms, Node, says_one

_DIGIT_DICE = {"d66": ("tens", "units"), "d666": ("hundreds", "tens", "units")}


def roll(act: Deed) -> dict[str, Local]:
    resolver, scope = act.builder.resolver, act.scope
    if act.line[1].span.text.lower() in _DIGIT_DICE:
        return _roll_digits(act)
    terms = [(sign, resolver.value(node, scope)) for sign, node in _signed_terms(act.line[1])]
    if terms[0][1].type == PRINTED_DICE:
        return _roll_a_stat(act, terms[0][1], [(sign, convert(term, NUMBER)) for sign, term in terms[1:]])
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
    place, names = _place_for(act, DICE)
    act.emit(RollDice(place, act.line[2].span.text, dice, tuple(bonuses)))
    return names


def _place_for(act: Deed, result: Type) -> tuple[Variable, dict[str, Local]]:
    check_is_used(act.line, act.scope)
    names = {name: act.builder.named(name, result, act.line[2].span, act.scope) for name in names_given(act.line)}
    if names:
        return next(iter(names.values())), names
    return changeable_as(act.builder.resolver.value(act.line[2], act.scope), result), {}


def _roll_a_stat(act: Deed, printed: Expr, bonuses: list[tuple[int, Expr]]) -> dict[str, Local]:
    """A line of the program rolls dice of one size, so there is a line for each size that the stat may have."""
    builder, span, (place, names) = act.builder, act.line.span, _place_for(act, DICE)
    printed = builder.hold(printed, span, act.scope)
    extras = ((1, PartOfDice("bonus", printed)), *bonuses)
    for sides in STAT_DICE:
        is_this_size = operators.comparison("is", PartOfDice("sides", printed), Constant(sides, NUMBER), span)
        dice = Same(Type(HANDFUL.kinds, faces=sides), printed.span, PartOfDice("number", printed))
        with builder.only_if(is_this_size, span, act.scope):
            act.emit(RollDice(place, act.line[2].span.text, dice, extras))
    return names


def _roll_digits(act: Deed) -> dict[str, Local]:
    """A d66 is a die for the tens and another for the units."""
    span, (place, names) = act.line.span, _place_for(act, NUMBER)
    number: Expr = Constant(0, NUMBER)
    for digit in _DIGIT_DICE[act.line[1].span.text.lower()]:
        die = act.builder.resolver.local(DICE, span, act.scope.secret)
        act.emit(RollDice(die, f"the {digit} of {act.line[2].span.text}", Constant(1, HANDFUL), (), True))
        number = operators.arithmetic("+", operators.arithmetic("*", number, Constant(10, NUMBER), span), die, span)
    act.emit(Assign(place, number))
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
