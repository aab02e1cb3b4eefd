"""What a scenario gives that the rules can make no use of, and what the rules look for that it never gives."""

from collections.abc import Collection, Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.options import Pay
from rulelang.engine.operations.conditions import SameWord
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.groups import Filter, Together
from rulelang.engine.operations.names import Constant, FieldOf, HasTrait, Profile, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.world.setup import Setup
from rulelang.language.diagnostics import listed, suggestion


def holes(survey: Survey) -> Iterator[Hole]:
    if setup := survey.setup:
        yield from setup.remarks
        yield from _unusable_weapons(survey, setup)
        yield from _unknown_words(survey, setup)


def _unusable_weapons(survey: Survey, setup: Setup) -> Iterator[Hole]:
    groups = [parameter.choices for site in survey.sites(Pay) for parameter in site.op.offer.parameters]
    groups += [site.op.group for site in survey.sites(Choose)]
    choices = list({group.span: group for group in groups if group.type.kinds == {"weapon"}}.values())
    for weapon in setup.roster.every("weapon") if choices else ():
        traits = setup.roster[weapon].traits
        if not any(_may_hold(group, traits) for group in choices):
            wanted = listed(dict.fromkeys(group.span.text for group in choices), most=4)
            message = f"no action can choose {weapon.id}, as it is not among {wanted}"
            yield Hole("unusable-weapon", setup.spans[weapon], weapon.id, message, 'add the trait to its "traits"')


def _may_hold(group: Expr, traits: Collection[str]) -> bool:
    group = unwrapped(group)
    if not isinstance(group, Filter):
        return not isinstance(group, Together) or any(_may_hold(part, traits) for part in group.args)
    test = unwrapped(group.each)
    lacks_it = isinstance(test, HasTrait) and is_slot(test.owner, group.binds) and test.label not in traits
    return not lacks_it and _may_hold(group.group, traits)


def _unknown_words(survey: Survey, setup: Setup) -> Iterator[Hole]:
    for expr in walk([*survey.expressions, *(expr for op in survey.changing for expr in op.reads())]):
        if isinstance(expr, SameWord) and isinstance(word := expr.args[1], Constant):
            asked = unwrapped(expr.args[0])
            given = _words_given(asked, survey, setup)
            if given is not None and word.value.casefold() not in map(str.casefold, given):
                message = (
                    f'nothing in this scenario or these rules has {asked.span.text} "{word.value}", so this never holds'
                )
                hint = suggestion(word.value, sorted(given)) or "give it in the scenario"
                yield Hole("unknown-word", word.span, word.value, message, hint)


def _words_given(asked: Expr, survey: Survey, setup: Setup) -> set[str] | None:
    """None where they cannot all be known, or the rules list them."""
    roster = setup.roster
    if isinstance(asked, Profile):
        return {roster[model].profile for model in roster.every("model")}
    if not isinstance(asked, FieldOf) or asked.type.words:
        return None
    if not asked.field.tracked:
        return {str(roster[thing].stats.get(asked.label, "")) for thing in roster.every(asked.field.kind)}
    values = [site.op.value for site in survey.changes[asked.field] if isinstance(site.op, Assign)]
    values += [start[1]] if (start := survey.program.starts.get(asked.field)) else []
    if not all(isinstance(value, Constant) for value in values):
        return None
    return {str(value.value) for value in values if isinstance(value, Constant)} | set(
        map(str, survey.given[asked.field])
    )
