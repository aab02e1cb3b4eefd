"""Choices and menus."""

from rulelang.language import operators, types
from rulelang.language.deeds.deed import Deed
from rulelang.language.diagnostics import mistake, suggestion
from rulelang.language.effects import changeable
from rulelang.language.offers import compile_offer, is_secret
from rulelang.language.operators import constant, convert
from rulelang.language.phrases import names_given
from rulelang.language.program import Expr, Label, Offer


def choose(act: Deed) -> dict[str, Expr]:
    name, group = next(names_given(act.line)), act.builder.resolver.group(act.line[2], act.scope)
    local = act.builder.named(name, operators.member_of(group), act.line[1].span, act.scope)
    act.builder.resolver.identities.drawn(local, group)
    op = act.attempt("choose", group, slot=local.data, data=("random" if act.line.kind == "draw" else "any", name))
    if not op.secret:
        act.builder.open_choices.add(local.data)
    return {name: local}


def choose_state(act: Deed) -> None:
    resolver, name = act.builder.resolver, act.line[1]
    if name.text not in resolver.phrases.names:
        hint = suggestion(name.text, resolver.phrases.names) if not act.line[2] else "a new name is in lower case"
        raise mistake(name.span, f'nothing is called "{name.text}"', hint)
    place = changeable(resolver.name(name.text, name.span, act.scope))
    if act.line[2]:
        choices = convert(resolver.group(act.line[2], act.scope), place.type.group)
    elif place.type == types.WORD and place.type.words:
        choices = constant(place.type.words, place.type.group, name.span)
    else:
        raise mistake(
            name.span, f"{name.text} has no list of words to choose from", f"write: choose {name.text} from ..."
        )
    picked = resolver.local(place.type, name.span)
    act.attempt("choose", choices, slot=picked.data, data=("any", name.text), secret=place.data.secret)
    act.emit("assign", place, picked, data="quietly")


def menu(act: Deed) -> None:
    builder, line = act.builder, act.line
    offers: list[Offer] = []
    menu, past = Label(), Label()
    builder.jump(menu, line.span, act.scope)  # the options come first, so that the menu knows whether it is secret
    for option in line.body:
        if option.kind == "option":
            with builder.sometimes():
                offers.append(compile_offer(builder, option, act.scope)[0])
            if line[1].kind == "REPEATEDLY":
                act.emit("loop", jump=menu)
            else:
                builder.jump(past, option.span, act.scope)
        elif option.kind not in ("assume", "broken"):
            builder.resolver.report.add(option.span, "only options can stand here", "start one with: option My Name:")
    for offer in offers:
        offer.menu = menu
    builder.mark(menu)
    act.attempt("menu", data=tuple(offers), secret=any(map(is_secret, offers)))
    builder.mark(past)
