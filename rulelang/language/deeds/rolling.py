"""Rolls, and picks among dice."""

from rulelang.language import operators
from rulelang.language.deeds.deed import Deed
from rulelang.language.diagnostics import mistake
from rulelang.language.effects import changeable, check_is_used, pool_of
from rulelang.language.operators import constant, convert
from rulelang.language.phrases import atoms_of, names_given
from rulelang.language.program import Expr
from rulelang.language.syntax import Node, says_one
from rulelang.language.types import DICE, HANDFUL, NUMBER


def roll(act: Deed) -> dict[str, Expr]:
    resolver, scope = act.builder.resolver, act.scope
    terms = [(sign, resolver.value(node, scope)) for sign, node in _signed_terms(act.line[1])]
    handfuls = [(sign, term) for sign, term in terms if term.type == HANDFUL]
    if not handfuls or handfuls[0][0] < 0:
        raise mistake(act.line[1].span, "this does not say which dice to roll", "write it like 3 dice, 2d6 or d10 + 1")
    _check_order(act.line[1], [term for _, term in terms])
    dice = handfuls[0][1]
    for sign, more in handfuls[1:]:
        if sign < 0 and more.op == "constant":
            hint = 'for fewer dice write "- 1 die"; to take one roll from another, roll each on a line of its own'
            raise mistake(more.span, "it is unclear whether this is rolled and subtracted, or left out", hint)
        dice = operators.arithmetic("+" if sign > 0 else "-", dice, more, act.line[1].span)
    bonuses = [(sign, convert(term, NUMBER)) for sign, term in terms if term.type != HANDFUL]
    check_is_used(act.line, scope)
    names = {name: act.builder.named(name, DICE, act.line[2].span, scope) for name in names_given(act.line)}
    place = next(iter(names.values())) if names else convert(changeable(resolver.value(act.line[2], scope)), DICE)
    signs = tuple(sign for sign, _ in bonuses)
    act.emit("roll", place, dice, *(bonus for _, bonus in bonuses), data=(act.line[2].span.text, signs))
    return names


def _check_order(node: Node, terms: list[Expr]) -> None:
    """`roll Might + 1 dice`"""
    first = next(index for index, term in enumerate(terms) if term.type == HANDFUL)
    if first and terms[first].op == "same":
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
    resolver, atoms = act.builder.resolver, atoms_of(act.line[1])
    said = [atom.text for atom in atoms]
    cut = said.index("of") if "of" in said and said[0] not in ("best", "worst") else 0
    at_most = said[:2] == ["up", "to"]
    how, number = ("exactly", constant(1, NUMBER)) if says_one(act.line[1]) else ("all", constant(0, NUMBER))
    if cut and said[:cut] in (["any"], ["one"]):
        how, number = (
            ("up to", constant(float("inf"), NUMBER)) if said[0] == "any" else ("exactly", constant(1, NUMBER))
        )
    elif cut > 2 * at_most:
        how = "up to" if at_most else "exactly"
        number = convert(resolver.reading(resolver.phrases.read(atoms[2 * at_most : cut]), act.scope), NUMBER)
    selection = convert(
        resolver.reading(resolver.phrases.read(atoms[cut + 1 :] or atoms if cut else atoms), act.scope), DICE
    )
    pool, picked = pool_of(selection), resolver.local(DICE, act.line.span)
    if act.line.kind == "reroll":
        selection = Expr("not rerolled", DICE, selection.span, (selection,))
    act.attempt(
        "pick dice", selection, number, slot=picked.data, data=(act.line.kind, how, act.optional or bool(act.line.body))
    )
    if act.line.kind == "reroll":
        act.emit("reroll", pool, picked)
    else:
        act.emit("assign", pool, Expr("less dice", DICE, act.line.span, (pool, picked)))
