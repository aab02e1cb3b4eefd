"""State that is set but never read, or read but never set."""

from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.analysis.checker.unused import IdleText
from rulelang.engine.instructions.instruction import Changing
from rulelang.engine.world.values import default_of, shown
from rulelang.language.declarations.rulebook import Field


def holes(survey: Survey, idle: IdleText) -> Iterator[Hole]:
    read = set[object]().union(*map(_reads, survey.changing), *[expr.free for expr in survey.expressions])
    declared: dict[object, list[Field]] = {}  # one line can declare a name for several kinds of thing
    for field in survey.book.fields.values():
        if field.tracked:
            declared.setdefault(field.span, []).append(field)
    for fields in declared.values():
        field, name = fields[0], fields[0].name
        is_read, is_changed = any(f in read for f in fields), any(survey.changes.get(f) for f in fields)
        is_read |= field.kept and is_changed  # the players read it, in the force that is written
        is_given = field.starts or field.kept or any(f in survey.given for f in fields)
        if (is_read and (is_changed or is_given)) or idle.names(name):
            continue
        if is_read:
            value = shown(default_of(field.type), field.type) or "empty"
            message = f"{name} is read but never set, so it is always {value} unless a scenario gives it"
            hint = 'set it in a step or an action; if scenarios give it, make it a stat or say what it "starts" as'
            yield Hole("never-set", field.span, name, message, hint)
        elif is_changed:
            hint = "test it in a clause or a rule, or remove it"
            yield Hole("never-read", field.span, name, f"{name} is set but never read, so it changes nothing", hint)
        else:
            yield Hole("unused-state", field.span, name, f"nothing sets or reads {name}", "use it, or remove it")


def _reads(op: Changing) -> frozenset[object]:
    """State that is read only to work out its own next value does not count."""
    read = frozenset[object]().union(*[value.free for value in op.sources()]) - {op.variable.name}
    return read.union(*[owner.free for owner in op.variable.args])
