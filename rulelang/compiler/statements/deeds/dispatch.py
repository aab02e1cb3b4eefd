"""Finds who does a deed, hands it to its handler, and compiles what follows it."""

import re
from collections.abc import Callable, Sequence

from rulelang.compiler.names import operators
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements import flow
from rulelang.compiler.statements.assembler import Assembler
from rulelang.compiler.statements.deeds import acting, choosing, marching, placing, rolling, walking
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.engine.instructions.acting import Able
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.control import Branch
from rulelang.engine.operations.conditions import Equal, Exists, all_of
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Every, Filter
from rulelang.engine.operations.names import Local, OwnerOf
from rulelang.engine.operations.phrase import Part
from rulelang.engine.program.op import Label, Op
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import TRUTH
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.lines import atoms_of, names_given
from rulelang.language.syntax.tree import Node

_HAVE_MUST = ("move", "march", "place", "choose_point", "take_actions")
_HAVE_AN_OBJECT = ("move", "march", "turn", "place")
_DECISIONS = ("choose", "choose_several", "choose_point", "menu")
HANDLERS: dict[str, Callable[[Deed], dict[str, Local] | None]] = {
    "choose": choosing.choose,
    "choose_several": choosing.choose_several,
    "draw": choosing.choose,
    "choose_state": choosing.choose_state,
    "menu": choosing.menu,
    "roll": rolling.roll,
    "reroll": rolling.pick_dice,
    "discard": rolling.pick_dice,
    "move": walking.move,
    "march": marching.march,
    "turn": marching.turn,
    "place": placing.place,
    "choose_point": placing.choose_point,
    "do": acting.do,
    "take_actions": acting.take_actions,
    "perform": acting.perform,
}


def compile_deed(builder: Assembler, line: Node, alternatives: Sequence[Node], scope: Scope) -> Scope:
    """Compiles `[who] [may] verb ...`, the block that follows if it is done, and its `otherwise`."""
    who = line[0].part("sentence")
    is_foreseen = bool(alternatives) or any(under.kind not in ("must", "option", "assume") for under in line.body)
    act = Deed(builder, line, scope, scope, bool(line[0].part("MAY")), Label(), is_foreseen)
    if act.optional and line.kind in ("roll", "do", "take_actions", "draw", "choose_state"):
        raise mistake(line.span, '"may" does not go with this', 'put it in an option under "may choose one:"')
    stale = builder.forgetting(line.span, scope) if (who or line.kind == "place") and any(names_given(line)) else []
    if alternatives and line.part("REPEATEDLY"):
        raise mistake(alternatives[0].span, 'a menu that repeats has no "otherwise"')
    start = len(builder.ops)
    if who:
        _name_doer(act, who)
        builder.resolver.witness.doer(who.span, act.scope)
        _note_done_to_itself(act, who)
        _note_its_beside_a_bare_name(act, who)
    names = HANDLERS[line.kind](act) or {}
    builder.word(line, start, act.scope)
    if not who and scope.subject.type.kinds == {"terrain"} and (model := scope.current("model")):
        _done_for_a_piece(act, builder.ops[start:], model)
    stale += [local.slot for name, local in names.items() if scope.names.get(name) is not local]
    if line.kind != "menu":
        with builder.sometimes():
            follows = [under for under in line.body if under.kind != "must" or line.kind not in _HAVE_MUST]
            builder.block(follows, act.scope.naming(names))
    flow.otherwise(builder, act.failed, alternatives, scope)
    return scope.naming(names)


def _done_for_a_piece(act: Deed, ops: Sequence[Op], model: Expr) -> None:
    """A piece has no player, so the model that has met it rolls. Its choices fall to its own side, or to the first."""
    if act.line.kind == "roll" and not act.scope.secret:
        for op in ops:
            op.subject = model
    elif act.line.kind in _DECISIONS:
        message = '"it" is the piece here, so its owner or else the first side decides this, and not the model'
        hint = 'say who decides, as in "model chooses" or "model may choose"'
        act.builder.resolver.remarks.append(Remark("whose-rule", act.line.span, act.scope.rule, message, hint))


def _note_done_to_itself(act: Deed, who: Node) -> None:
    """`target moves it 1" away from target`"""
    line, resolver, outer = act.line, act.builder.resolver, act.speaker.subject
    is_done_to_it = line.kind in _HAVE_AN_OBJECT and line[1] and line[1].span.text.split()[0] == "it"
    if not is_done_to_it or "it" in act.scope.names:
        return
    if outer.type.kinds <= {"model", "unit"} and not resolver.identities.are_one(outer, act.scope.subject):
        message = f'"it" is {who.span.text} on this line, so {who.span.text} does this to itself'
        hint = 'name the other first, with "let victim be it", and write "victim" here'
        resolver.remarks.append(Remark("whose-rule", line.span, act.scope.rule, message, hint))


def _note_its_beside_a_bare_name(act: Deed, who: Node) -> None:
    """`target rolls (Armour - its Piercing) dice` reads as if the two were different models'."""
    resolver, outer, doer = act.builder.resolver, act.speaker.subject, act.scope.subject
    if " its " not in act.line.span.text or outer.type != doer.type or resolver.identities.are_one(outer, doer):
        return
    names = "|".join(re.escape(name) for kind, name in resolver.book.fields if kind == doer.type.kind)
    said = [found for found in re.finditer(rf"(its |'s? )?\b({names})\b", act.line.span.text) if names]
    owned = next((found[0] for found in said if found[1] == "its "), None)
    if owned and any(not found[1] for found in said):
        message = f'"it" is {who.span.text} on this line, so "{owned}" is {who.span.text}\'s too'
        hint = 'name the other first, as in "let owner be it", and write "owner\'s" here'
        resolver.remarks.append(Remark("whose-rule", act.line.span, act.scope.rule, message, hint))


def _name_doer(act: Deed, who: Node) -> None:
    resolver, span = act.builder.resolver, act.line.span
    reading = resolver.phrases.read(atoms_of(who))
    if reading.part is Part.ONE_OF:
        _pick_doer(act, operators.as_group(resolver.reading(reading.holes[0], act.scope, "group")))
    else:
        doer = act.builder.hold(operators.as_thing(resolver.value(who, act.scope)), span, act.scope)
        act.emit(Branch(Exists(TRUTH, span, doer), act.failed))
        act.scope = act.scope.about(doer)


def _pick_doer(act: Deed, group: Expr) -> None:
    """`one of enemies may perform ...`: their own side picks who, from those that can. Sides are asked in turn."""
    builder, span = act.builder, act.line.span
    doer, side = builder.resolver.local(group.type.member, group.span), builder.resolver.local(types.SIDE, span)
    side_of_doer = OwnerOf("side", span, operators.as_thing(doer))
    tests: list[Expr] = [Equal(TRUTH, span, side_of_doer, side)]
    what = doer.type.kind
    if act.line.kind == "perform":
        performance, arguments = acting.performance_of(act, doer)
        actor = builder.resolver.actor_of(performance.actions, group.span, Scope().about(doer))
        tests.append(Able(performance, span, actor, *arguments))
        what += f" for {act.line[1].span.text}"
    able = Filter(group.type, group.span, doer.slot, group, all_of(tests, span))
    found, passed = Label(), Label()
    with builder.each(side, Every(side.type.group, span, doer.slot, group, side_of_doer), "listed", span, act.scope):
        asked = act.scope.about(side)
        chosen = builder.attempt(Choose(doer.slot, able, what), passed, span, asked, act.optional)
        chosen.is_foreseen = True  # the next side is asked
        builder.jump(found, span, asked)
        builder.mark(passed)
    builder.jump(act.failed, span, act.scope)
    builder.mark(found)
    builder.lead_in.append(chosen)
    act.scope, act.optional, act.is_volunteered = act.scope.about(doer), False, act.optional
