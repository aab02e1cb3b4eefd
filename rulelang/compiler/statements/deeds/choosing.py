"""Choices and menus."""

from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import changeable, convert
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.compiler.statements.offers import compile_offer
from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.control import Branch, Loop
from rulelang.engine.instructions.options import Menu
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.groups import Alone, Count, Together, Without
from rulelang.engine.operations.names import YES, Constant, Local, StateOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.op import Label, Progress
from rulelang.language.declarations import types
from rulelang.language.declarations.types import NUMBER
from rulelang.language.diagnostics import mistake, suggestion
from rulelang.language.syntax.lines import clauses_on_itself, names_given
from rulelang.language.syntax.tree import Node


def choose(act: Deed) -> dict[str, Local]:
    name, group = next(names_given(act.line)), act.builder.resolver.group(act.line[2], act.scope)
    local = act.builder.named(name, operators.member_of(group), act.line[1].span, act.scope)
    act.builder.resolver.identities.drawn(local, group)
    op = act.attempt(Choose(local.slot, group, name, at_random=act.line.kind == "draw"))
    if not op.secret:
        act.builder.open_choices.add(local.slot)
    return {name: local}


def choose_several(act: Deed) -> dict[str, Local]:
    """One prompt for each. If there are too few, all are picked."""
    builder, resolver, span, (up_to, said) = act.builder, act.builder.resolver, act.line.span, act.line[1]
    name, group = next(names_given(act.line)), resolver.group(act.line[3], act.scope)
    number = (
        resolver.name(said.text, said.span, act.scope)
        if said.kind == "name"
        else resolver.value(Node("phrase", said.span, (said,)), act.scope)
    )
    most, left = builder.hold(convert(number, NUMBER), span, act.scope), builder.hold(group, span, act.scope)
    picked, one = builder.named(name, left, act.line[2].span, act.scope), resolver.local(group.type.member, span)
    resolver.identities.named(picked, group)
    act.emit(Let(picked.slot, Constant((), group.type)))
    with_another = operators.arithmetic("+", Count(NUMBER, span, picked), Constant(1, NUMBER), span)

    def pick(past: Label, may_stop: bool) -> None:
        act.emit(Branch(operators.comparison("at most", with_another, most, span), past))
        op = builder.attempt(Choose(one.slot, left, name), past, span, act.scope, may_stop)
        op.progress, op.is_foreseen = Progress(with_another, most), True
        act.emit(Let(picked.slot, Together(group.type, span, picked, Alone(group.type, span, one))))
        act.emit(Let(left.slot, Without(group.type, span, left, one)))

    with builder.sometimes():
        pick(act.failed, bool(up_to) or act.optional)
        with builder.loop(span, act.scope) as past:
            pick(past, bool(up_to))
    return {name: picked}


def choose_state(act: Deed) -> None:
    resolver, name = act.builder.resolver, act.line[1]
    if name.text not in resolver.phrases.names:
        hint = suggestion(name.text, resolver.phrases.names) if not act.line[2] else "a new name is in lower case"
        raise mistake(name.span, f'nothing is called "{name.text}"', hint)
    place = changeable(resolver.name(name.text, name.span, act.scope))
    if act.line[2]:
        choices = convert(resolver.group(act.line[2], act.scope), place.type.group)
    elif place.type == types.WORD and place.type.words:
        choices = Constant(place.type.words, place.type.group, name.span)
    else:
        raise mistake(
            name.span, f"{name.text} has no list of words to choose from", f"write: choose {name.text} from ..."
        )
    picked = resolver.local(place.type, name.span)
    act.attempt(Choose(picked.slot, choices, name.text), secret=isinstance(place, StateOf) and place.field.secret)
    act.emit(Assign(place, picked, quietly=True))


def menu(act: Deed) -> None:
    builder, line = act.builder, act.line
    offers: list[Offer] = []
    menu, past, first_op = Label(), Label(), len(builder.ops)
    taken = _flags_for_itself(act)
    builder.jump(menu, line.span, act.scope)  # the options come first, so that the menu knows whether it is secret
    for option in line.body:
        if option.kind == "option":
            with builder.sometimes():
                offers.append(compile_offer(builder, option, act.scope)[0])
            if option in taken:
                act.emit(Assign(taken[option], YES, quietly=True))
            if line[1].kind == "REPEATEDLY":
                act.emit(Loop(menu))
            else:
                builder.jump(past, option.span, act.scope)
        elif option.kind not in ("assume", "broken"):
            builder.resolver.report.add(option.span, "only options can stand here", "start one with: option My Name:")
    for offer in offers:
        offer.menu = menu
    builder.mark(menu)
    op = act.attempt(Menu(tuple(offers)), secret=any(offer.is_secret for offer in offers))
    op.is_foreseen |= line[1].kind == "REPEATEDLY"  # running out of options is how it ends
    builder.mark(past)
    if line[1].kind == "REPEATEDLY" and len(offers) == 1 and (progress := _filling_up(offers[0])):
        builder.count_choices(first_op, progress)


def _flags_for_itself(act: Deed) -> dict[Node, Local]:
    """In a menu that repeats, an option's `not after itself` asks if it has been taken since the menu began."""
    resolver, flags = act.builder.resolver, {}
    for option in act.line.body if act.line.part("REPEATEDLY") else ():
        for test in clauses_on_itself(option):
            if option not in flags:
                flags[option] = resolver.local(types.TRUTH, test.span)
                act.emit(Let(flags[option].slot, Constant(False, types.TRUTH)))
            resolver.option_taken[test] = flags[option]
    return flags


def _filling_up(offer: Offer) -> Progress | None:
    """For an option that is taken again and again `only if number of ... is below` some limit."""
    picked = {parameter.slot for parameter in offer.parameters}
    for test in (unwrapped(clause.test) for clause in offer.clauses):
        is_a_limit = isinstance(test, Compare) and test.how == "below" and picked.isdisjoint(test.free)
        if is_a_limit and isinstance(unwrapped(test.args[0]), Count):
            return Progress(operators.arithmetic("+", test.args[0], Constant(1, NUMBER), test.span), test.args[1])
    return None
