"""What a scenario gives that the rules can make no use of, and what the rules look for that it never gives."""

from collections.abc import Collection, Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.force_limits import broken_limits
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.options import Pay
from rulelang.engine.operations.conditions import SameWord
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Filter, Together
from rulelang.engine.operations.names import Called, Constant, FieldOf, HasTrait, Profile, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.code import Code
from rulelang.engine.world.setup import Setup
from rulelang.language.declarations.rulebook import PASSABLE
from rulelang.language.diagnostics import folded, listed, suggestion


def holes(survey: Survey) -> Iterator[Hole]:
    if setup := survey.setup:
        yield from setup.remarks
        yield from _unusable_weapons(survey, setup)
        yield from _unknown_words(survey, setup)
        yield from _open_to_all(survey, setup)
        yield from broken_limits(Code(survey.program, setup.size is None), setup)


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


def _open_to_all(survey: Survey, setup: Setup) -> Iterator[Hole]:
    """`while not Cavalry: allow Crossing for 0"`, in the rule of a piece that is passable anyway."""
    allows = [line for line in survey.book.standing if line.node.kind == "allow" and "Crossing" in line.node.span.text]
    if not (len(allows) == 1 and (line := allows[0]).conditions and line.node[1].span.text == '0"'):
        return
    for piece in setup.roster.every("terrain"):
        if {line.rule.name, PASSABLE} <= set(setup.roster[piece].traits):
            message = f"{piece.id} is {PASSABLE}, so every model can cross it, whether or not this applies"
            hint = 'to keep some out, follow the recipe "Ground that cannot be crossed"'
            yield Hole("no-effect", line.node.span, line.rule.name, message, hint)


def _may_hold(group: Expr, traits: Collection[str]) -> bool:
    group = unwrapped(group)
    if not isinstance(group, Filter):
        return not isinstance(group, Together) or any(_may_hold(part, traits) for part in group.args)
    test = unwrapped(group.each)
    lacks_it = isinstance(test, HasTrait) and is_slot(test.owner, group.binds) and test.label not in traits
    return not lacks_it and _may_hold(group.group, traits)


def _unknown_words(survey: Survey, setup: Setup) -> Iterator[Hole]:
    for expr in survey.every_operation:
        if isinstance(expr, SameWord) and isinstance(word := expr.args[1], Constant):
            asked = unwrapped(expr.args[0])
            given = _words_given(asked, survey, setup)
            if given is not None and word.value.casefold() not in map(str.casefold, given):
                message = (
                    f'nothing in this scenario or these rules has {asked.span.text} "{word.value}", so this never holds'
                )
                hint = suggestion(word.value, sorted(given)) or "give it in the scenario"
                yield Hole("unknown-word", word.span, word.value, message, hint)
        if isinstance(expr, Called) and isinstance(word := expr.args[1], Constant):
            names = _names_of(expr.args[0].type.kinds, survey, setup)
            if folded(word.value) not in map(folded, names):
                message = f'nothing in this scenario or these rules is called "{word.value}", so this never holds'
                yield Hole(
                    "unknown-word", word.span, word.value, message, suggestion(word.value, names) or "name one so"
                )


def _names_of(kinds: Collection[str], survey: Survey, setup: Setup) -> list[str]:
    """With those of the things that rules can make."""
    there = [name for thing, sheet in setup.roster.items() if thing.kind in kinds for name in (thing.id, sheet.profile)]
    return [
        *there,
        *(trait.name for trait in survey.book.traits.values() if trait.kind in kinds and (trait.size or trait.stats)),
    ]


def _words_given(asked: Expr, survey: Survey, setup: Setup) -> set[str] | None:
    """None where they cannot all be known, or the rules list them."""
    roster = setup.roster
    if isinstance(asked, Profile):
        made = {trait.name for trait in survey.book.traits.values() if trait.kind == "model" and trait.size}
        return {roster[model].profile for model in roster.every("model")} | made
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
