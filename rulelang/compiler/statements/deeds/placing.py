"""Setting things down, and choosing a point."""

from rulelang.compiler.expressions.doubts import note_return
from rulelang.compiler.names import operators
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.compiler.statements.sentences import sized_trait
from rulelang.engine.instructions.placing import Place
from rulelang.engine.instructions.points import ChoosePoint
from rulelang.engine.instructions.units import PlaceUnit
from rulelang.engine.operations.names import Local
from rulelang.engine.operations.notes import RuleLine
from rulelang.engine.program.offer import Clause
from rulelang.language.declarations import types
from rulelang.language.declarations.types import POINT, TRUTH, UNIT
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.language.syntax.lines import atoms_of, names_given
from rulelang.language.syntax.tree import text_of


def place(act: Deed) -> dict[str, Local]:
    resolver, atoms, span = act.builder.resolver, atoms_of(act.line[1]), act.line[1].span
    if atoms[0].text == "new" and len(atoms) > 1:
        return _place_new(act, text_of(atoms[1:]), span)
    if act.line[2]:
        raise mistake(act.line[2].span, "only a new thing is given a name here")
    thing = operators.as_thing(resolver.value(act.line[1], act.scope))
    if thing.type != UNIT and not thing.type.kinds <= {"model", "marker"}:
        raise operators.wrong_type(thing, "a model, a unit or a marker")
    must = act.must(act.scope.testing(thing))
    for clause in must if thing.type == types.MODEL else ():
        note_return(resolver, thing, clause.test, act.scope)
    act.attempt(PlaceUnit(thing, must) if thing.type == UNIT else Place(thing, must, None))
    return {}


def _place_new(act: Deed, pattern: str, span: Span) -> dict[str, Local]:
    builder, trait = act.builder, sized_trait(act.builder, pattern, span, act.scope)
    name, type = next(names_given(act.line), None), types.one(trait.kind)
    thing = builder.named(name, type, span, act.scope) if name else builder.resolver.local(type, span)
    names = {name: thing} if name else {}
    act.attempt(Place(thing, act.must(act.scope.naming(names).testing(thing)), trait))
    return names


def choose_point(act: Deed) -> dict[str, Local]:
    builder, test, name = act.builder, act.line[1], next(names_given(act.line))
    point = builder.named(name, POINT, (act.line[2] or act.line).span, act.scope)
    judged = act.scope.naming({name: point}).testing(point)
    must = act.must(judged)
    if test:
        holds = RuleLine(TRUTH, test.span, builder.resolver.typed(test, judged, TRUTH))
        must = (Clause(holds, test.span, act.scope.rule), *must)
    act.attempt(ChoosePoint(point.slot, name, must))
    return {name: point}
