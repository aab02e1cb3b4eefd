"""Remarks on groups, and on tests of their members, that load and seldom mean what they do."""

import re
from typing import TypeGuard

from rulelang.compiler.expressions.doubts import SAY_ITS, lists_what_it_could_own, note
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.identities import Identities
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.conditions import Either
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import DistanceTo, Relates, Within
from rulelang.engine.operations.groups import Alone, AnyOf, Count, Filter, First, OverMembers, Without, widest
from rulelang.engine.operations.members import Enemies, FriendlyUnits, Friends, Population, Removed, Things, Whereabouts
from rulelang.engine.operations.names import GAME, Local, StateOf, StatOf, is_slot
from rulelang.engine.operations.notes import Term, unwrapped
from rulelang.engine.operations.places import Nearest
from rulelang.engine.operations.templates import LineBetween, Pointing
from rulelang.language.declarations.rulebook import Remark, Standing
from rulelang.language.declarations.types import MODEL, SIDE, UNIT
from rulelang.language.syntax.errors import OR_NAME_IT


def note_doubts(resolver: Resolving, value: Expr, scope: Scope) -> None:
    identities, doubt = resolver.identities, None
    if isinstance(value, Without):
        doubt = _holds_the_place_itself(identities, value)
    elif isinstance(value, Within | Relates):
        doubt = _is_scenery_at_itself(identities, value) or _is_among_the_others(identities, value)
        doubt = doubt or _touches_its_own_end(identities, value.args[0], value.args[-1])
        if isinstance(value, Within):
            doubt = doubt or _is_within_its_own_distance(identities, value) or _is_within_anyones_stat(value, scope)
    elif isinstance(value, First):
        doubt = _is_first_in_the_list_and_not_in_line(value) or _is_nearest_to_another(identities, value)
        doubt = doubt or _passes_over_its_own(value)
    elif isinstance(value, Filter):
        doubt = _says_nothing_of_its_members(value) or _are_only_its_own_weapons(value, scope)
        doubt = doubt or _are_near_any_of_theirs(value) or _is_it_the_owner(identities, value, scope)
        doubt = doubt or _touches_itself(identities, value) or _are_everyones(value, scope)
        doubt = doubt or _touches_its_own_end(identities, value.each, value)
        doubt = doubt or _asks_in_vain_for_the_removed(value)
        doubt = doubt or _are_measured_by_anothers_stat(identities, value, scope)
        doubt = doubt or _says_its_of_another(identities, value, scope)
    elif isinstance(value, OverMembers):
        doubt = _is_the_same_for_each(value)
    elif isinstance(value, Count):
        doubt = _counts_all_for_a_unit(value, scope)
    elif isinstance(value, FriendlyUnits) and scope.subject.type == MODEL:
        hint = 'with it, write "its side\'s units"; without it, "its unit\'s friendly units"'
        doubt = Remark("only-one", value.span, "", "this leaves out the model's own unit", hint)
    if doubt:
        note(resolver, doubt, scope)


def note_loop(resolver: Resolving, group: Expr, scope: Scope) -> None:
    if doubt := _is_not_the_sides_own(group, scope) or _leaves_out_fallen_veterans(group, scope):
        note(resolver, doubt, scope)


def _says_nothing_of_its_members(some: Filter) -> Remark | None:
    """`units with number of its models below 3`"""
    if some.binds in some.each.free or not (some.each.free or lists_what_it_could_own(some.each, some.type.kind)):
        return None
    message = f"this test is the same for each of {some.group.span.text}, so it keeps all of them or none"
    hint = 'name each one, as in "for each squad among units:", or say the test as a term with "define"'
    if isinstance(some.each, Term):
        hint = SAY_ITS
    return Remark("whose-rule", some.each.span, "", message, hint)


def _are_only_its_own_weapons(some: Filter, scope: Scope) -> Remark | None:
    """`weapons within 6" of it`"""
    group, test = widest(some), unwrapped(some.each)
    is_bare = isinstance(group, Things) and group.kind == "weapon" and group.span.text in ("weapon", "weapons")
    if is_bare and not scope.owned and isinstance(test, Within | Relates) and some.binds in test.args[0].free:
        message = '"weapons" are only those of the model in hand, so this leaves out those of other models'
        hint = 'in a rule for everyone, test where the model is with "while", and under that speak of "its weapons"'
        return Remark("whose-rule", some.span, "", message, hint)
    return None


def _are_near_any_of_theirs(some: Filter) -> Remark | None:
    """`enemies within engagement range`, where that term is about any enemy."""
    words = some.each.span.text
    is_a_term = any(isinstance(part, Term) and part.span.text == words for part in some.each.walk())
    if not (is_a_term and words.startswith("within ") and isinstance(widest(some), Enemies)):
        return None
    things = (part.slot for part in some.each.walk() if isinstance(part, Local) and part.type.is_thing)
    if set(things) & some.each.free == {some.binds} and any(isinstance(part, Enemies) for part in some.each.walk()):
        message = f'"{words}" tests each enemy against any of its own enemies, not just against this model'
        return Remark("whose-rule", some.each.span, "", message, 'use a distance, or a test that names "it"')
    return None


def _touches_itself(identities: Identities, some: Filter) -> Remark | None:
    """`Walker models touching target`"""
    test = unwrapped(some.each)
    if not (isinstance(test, Within) and isinstance(test.args[2], Alone) and "touching " in some.each.span.text):
        return None
    place = test.args[2].args[0]
    if re.search(r"\bother\b", some.span.whole_line) or not identities.is_always_in(place, widest(some)):
        return None
    message = f"a model is touching itself, so {place.span.text} can be one of these"
    return Remark("whose-rule", some.span, "", message, f'add "other than {place.span.text}"')


def _are_measured_by_anothers_stat(identities: Identities, some: Filter, scope: Scope) -> Remark | None:
    """`friends within Range of target`"""
    test, it = unwrapped(some.each), scope.spoken.subject
    if not (isinstance(test, Within) and type(widest(some)) is Friends and it.type == MODEL):
        return None
    limit, place = test.args[1], unwrapped(test.args[2])
    other = place.args[0] if isinstance(place, Alone) else it
    is_of_a_third = other.type == MODEL and not identities.are_one(other, it)
    stat = limit.span.text
    said = re.search(rf"(?:within|that (?:is|are) within its) {re.escape(stat)} of", some.span.text)
    if not (is_of_a_third and said and it.free & limit.free) or re.search(r"\bits\b|'s", stat):
        return None
    message = f'this is the {stat} of "it", and not each friend\'s own'
    hint = f'for each one\'s own, write "their {stat}"; for that of "it", write "friends within its {stat}"'
    return Remark("whose-rule", limit.span, "", message, hint)


def _says_its_of_another(identities: Identities, some: Filter, scope: Scope) -> Remark | None:
    """`each unit with Pins at least number of its models`. After a plural, "its" cannot be taken for the members'."""
    it, said = scope.spoken.subject, re.search(r"(\w*[^s\W]) (?:with|that) .*?\bits (?!side)(\w+)", some.span.text)
    if not (said and it.type == some.type.member and it.free & some.each.free):
        return None
    message = f'"its" means {identities.in_words(it)} here, and not the {said[1]} that is tested'
    hint = f'for each one\'s own, write "their {said[2]}"; {OR_NAME_IT}'
    return Remark("whose-rule", some.span, "", message, hint)


def _is_it_the_owner(identities: Identities, some: Filter, scope: Scope) -> Remark | None:
    """`target's enemies touching it`"""
    group, owner = widest(some), scope.subject
    is_of_another = scope.owned and not identities.belongs_to(owner, scope.spoken.subject)
    if is_of_another and isinstance(group, Enemies | Friends) and "it" in some.each.span.text.split():
        message = f'"it" is not {owner.span.text} here, but {identities.in_words(scope.spoken.subject)}'
        return Remark("whose-rule", some.each.span, "", message, f'if that is not meant, write "{owner.span.text}"')
    return None


def _counts_all_for_a_unit(count: Count, scope: Scope) -> Remark | None:
    """`number of models`, in a rule for units."""
    group = unwrapped(count.args[0])
    is_about_a_unit = any(subject.type == UNIT for subject in scope.subjects)
    if is_about_a_unit and isinstance(group, Things) and group.kind == "model" and group.whose is GAME:
        message = "this counts every model on the table, of every side"
        own = "its models" if scope.subject.type == UNIT else "its unit's models"
        return Remark("whose-rule", count.span, "", message, f'for the unit\'s own, write "{own}"')
    return None


def _are_everyones(some: Filter, scope: Scope) -> Remark | None:
    """`no Transport model`, where "it" is a unit or a side."""
    group, words = widest(some), re.escape(some.span.text)
    is_of_all = isinstance(group, Things) and group.kind == "model" and group.whose is GAME
    is_the_whole_test = re.search(rf"\b(if|while|and|or) (no|any) {words}($|:| and | or )", some.span.whole_line)
    has_its_own = scope.subject.type == UNIT or (scope.subject.type == SIDE and scope.rule)
    if has_its_own and is_of_all and is_the_whole_test and some.span.text.endswith(" model"):
        message = "this looks at every model on the table, of every side"
        return Remark(
            "whose-rule", some.span, "", message, f'for the {scope.subject.type.kind}\'s own, start with "it has"'
        )
    return None


def _is_of_a_unit(test: Expr | None) -> TypeGuard[Expr]:
    """A unit is near a place if any of its models is."""
    return isinstance(test, AnyOf) and isinstance(widest(test.args[0]), Whereabouts)


def _holds_the_place_itself(identities: Identities, others: Without) -> Remark | None:
    """`other models touching target`"""
    near, left_out = unwrapped(others.args[0]), others.args[1]
    test = unwrapped(near.each) if isinstance(near, Filter) else None
    test = next((part for part in test.walk() if isinstance(part, Within)), None) if _is_of_a_unit(test) else test
    if not isinstance(test, Within) or not isinstance(test.args[2], Alone | Whereabouts):
        return None
    place, group = test.args[2].args[0], widest(near)
    is_of_all = isinstance(group, Things) and group.whose is GAME and group.type.member == place.type
    is_mended = f"other than {place.span.text}" in others.span.whole_line
    if not is_of_all or is_mended or identities.are_one(place, left_out):
        return None
    message = f'"other" leaves out only "it", so {place.span.text} is one of these, as it is at no distance from itself'
    return Remark("whose-rule", others.span, "", message, f'write "other than {place.span.text}"')


def _is_among_the_others(identities: Identities, test: Within | Relates) -> Remark | None:
    """`target is touching any other model`"""
    thing, others = test.args[0], unwrapped(test.args[-1])
    while isinstance(others, Filter | AnyOf):
        others = unwrapped(others.args[0])
    if not isinstance(others, Without) or identities.are_one(thing, others.args[1]) or thing.span.text in ("", "it"):
        return None
    group, name = widest(others.args[0]), thing.span.text
    if isinstance(group, Things) and group.whose is GAME and group.type.member == thing.type and name.isalpha():
        message = f'"other" leaves out only "it", so {name} is one of these, and is at no distance from itself'
        return Remark("whose-rule", others.span, "", message, f'write "other than {name}"')
    return None


def _is_within_its_own_distance(identities: Identities, test: Within) -> Remark | None:
    """`must not end within (distance to target) of target`"""
    thing, limit, place = test.args
    limit = unwrapped(limit)
    if not isinstance(limit, DistanceTo) or not identities.are_one(limit.args[0], thing):
        return None
    message = "both distances are measured at the same moment, so this always holds"
    remark = Remark("always-the-same", test.span, "", message, 'name the distance before the move, with "let"')
    return remark if limit.args[1].span.text == place.span.text else None


def _touches_its_own_end(identities: Identities, area: Expr, models: Expr) -> Remark | None:
    """`line from it to target is touching any other model`"""
    if not isinstance(widest(models), Population) or models.type != MODEL.group:
        return None
    said = models.span.whole_line
    for line in (part for part in area.walk() if isinstance(part, LineBetween)):
        for end in map(unwrapped, line.args[1:] if "under " in said else line.args):  # its start is never under it
            is_the_other = end.span.text == "it" and re.search(r"\bother (?!than)", said)
            is_left_out = is_the_other or f"other than {end.span.text}" in said
            if not is_left_out and identities.is_always_in(end, widest(models)):
                message = f"the line ends in {end.span.text}, which can be one of these, and is then always in the way"
                return Remark("whose-rule", line.span, "", message, f'add "other than {end.span.text}" to the group')
    return None


def _is_within_anyones_stat(test: Within, scope: Scope) -> Remark | None:
    """`within Reach of any enemy`"""
    thing, limit, place = test.args
    stat, group = limit.base if isinstance(limit, Modified) else limit, widest(place)
    if not (isinstance(stat, StatOf) and stat.args[0].type == MODEL and isinstance(group, Enemies | Friends)):
        return None
    name, others = stat.field.name, place.span.text.removeprefix("any ")
    if thing.free != stat.free or not re.search(rf"within {re.escape(name)} of (any|an?) ", test.span.whole_line):
        return None
    message = f'this is the {name} of "it", and not of the {others}'
    hint = f'for theirs, write "any {others} within their {name}"; for its own, write "its {name}"'
    return Remark("whose-rule", limit.span, "", message, hint)


def _asks_in_vain_for_the_removed(some: Filter) -> Remark | None:
    """`broken units`, after `define broken: removed or Shaken`."""
    test = unwrapped(some.each)
    parts = map(unwrapped, test.args if isinstance(test, Either) else (test,))
    asks = any(isinstance(part, Removed) and is_slot(part.args[0], some.binds) for part in parts)
    if asks and isinstance(widest(some), Population):
        message = f'"{some.group.span.text}" leaves out the removed, so "{some.each.span.text}" never finds one'
        hint = 'to count them, say it in the group itself, as in "that are (removed or ...)"'
        return Remark("only-one", some.span, "", message, hint)
    return None


def _is_scenery_at_itself(identities: Identities, test: Within | Relates) -> Remark | None:
    """`it is inside piece`, in the hook of a rule for terrain."""
    thing, place = test.args[0], unwrapped(test.args[-1])
    if (
        thing.type.kinds <= {"terrain", "marker"}
        and isinstance(place, Alone)
        and identities.are_one(thing, place.args[0])
    ):
        message = f'"it" is the {"piece" if thing.type.kind == "terrain" else "marker"} here, so this is said of itself'
        hint = 'put the hook in a rule for everyone, and name the trait, as in "if it is inside Ice terrain:"'
        return Remark("whose-rule", test.span, "", message, hint)
    return None


def _is_first_in_the_list_and_not_in_line(first: First) -> Remark | None:
    """`the first model under a 12" line from it`"""
    group = unwrapped(first.args[0])
    if isinstance(group, Filter) and any(isinstance(part, Pointing | LineBetween) for part in group.each.walk()):
        message = "this is the one that the scenario lists first, and not the first that the line meets"
        return Remark("only-one", first.span, "", message, 'write "nearest"')
    return None


def _is_nearest_to_another(identities: Identities, first: First) -> Remark | None:
    """`nearest model within 4" of target`"""
    said = first.args[0]
    if not (isinstance(said, Said) and said.subject and isinstance(said.inner, Nearest)):
        return None
    for test in (part for part in said.inner.args[0].walk() if isinstance(part, Within)):
        place, name = unwrapped(test.args[2]), test.args[2].span.text
        is_named_here = name.isalpha() and name != "it" and f"of {name}" in first.span.text
        if (
            is_named_here
            and isinstance(place, Alone | Whereabouts)
            and not identities.are_one(place.args[0], said.subject)
        ):
            message = f'this is the nearest to "it", and not to {name}'
            hint = f'say which: put the group in brackets, and then "to {name}" or "to it"'
            return Remark("whose-rule", first.span, "", message, hint)
    return None


def _passes_over_its_own(first: First) -> Remark | None:
    """`nearest Hero friend`, said of the Hero's own unit."""
    tied = unwrapped(first.args[0])
    if not (isinstance(tied, Nearest) and isinstance(unwrapped(tied.args[1]), Whereabouts)):
        return None
    group, whole = unwrapped(tied.args[0]), widest(tied.args[0])
    may_hold_its_own = type(whole) is Friends or (
        isinstance(whole, Things) and whole.kind == "model" and not whole.free
    )
    if not (may_hold_its_own and isinstance(group, Filter)):
        return None
    message = '"nearest" leaves out the unit\'s own models'
    return Remark("only-one", first.span, "", message, 'to count them too, measure to the group, without "nearest"')


def _is_the_same_for_each(summary: OverMembers) -> Remark | None:
    """`highest (number of Hero models) of units`"""
    counts_models = any(isinstance(part, Things) and part.kind in ("model", "unit") for part in summary.each.walk())
    if counts_models and summary.binds not in summary.each.free:
        message = f"this is the same for each of {summary.group.span.text}, as it does not count their own"
        return Remark("whose-rule", summary.each.span, "", message, 'write "its", as in "its models"')
    return None


def _is_not_the_sides_own(group: Expr, scope: Scope) -> Remark | None:
    """`for each Leader model`, under `for each side`."""
    whole = widest(group)
    is_everyones = isinstance(whole, Things) and whole.kind in ("model", "unit") and whole.whose is GAME
    if is_everyones and scope.subject.type == SIDE and not group.free:
        hint = 'for the side\'s own, write "its", as in "for each of its models"'
        return Remark(
            "whose-rule",
            group.span,
            "",
            "this goes through those of every side, each time that one side reaches it",
            hint,
        )
    return None


def _leaves_out_fallen_veterans(group: Expr, scope: Scope) -> Remark | None:
    """`for each unit with XP at least 2`, where XP is kept between games."""
    whole, hooks = widest(group), [line for line in scope.expanding if isinstance(line, Standing)]
    kept = next((part.field for part in group.walk() if isinstance(part, StateOf) and part.field.kept), None)
    if not kept or not isinstance(whole, Things) or kept.kind != whole.kind or "removed" in group.span.text:
        return None
    if hooks and any("removed" in line.span.text for line in hooks[-1].node.lines()):
        return None
    message = f"this leaves out each {whole.kind} that has been removed, though its {kept.name} is kept between games"
    return Remark("only-one", group.span, "", message, f'add the same lines "for each removed {whole.kind}"')
