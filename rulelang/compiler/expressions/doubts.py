"""Remarks on phrases that load, but are said of another thing than they seem to be."""

import re
from collections.abc import Mapping, Sequence

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.amounts import Modifier
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import Relates, Within
from rulelang.engine.operations.groups import Filter, widest
from rulelang.engine.operations.members import Enemies, Friends, Gone, Things
from rulelang.engine.operations.names import OwnerOf
from rulelang.engine.operations.notes import Term, unwrapped
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import MODEL, OWNERS, SPOTS, one
from rulelang.language.source import Span
from rulelang.language.syntax.errors import OR_NAME_IT
from rulelang.language.syntax.lines import HOLE, pattern_items, removes_its_subject
from rulelang.language.syntax.tree import Node

SAY_ITS = 'in the term, write "it" or "its", as in "its models"'


def note_part_of_a_path(resolver: Resolving, span: Span, scope: Scope) -> None:
    """`its path is inside Road terrain`"""
    hint = 'write "is wholly inside" for all of it, or start with "any point of"'
    note(resolver, Remark("only-one", span, "", "one point of the path is enough for this", hint), scope)


def note_whose_measure(resolver: Resolving, name: Reading, value: Expr, scope: Scope) -> None:
    """`enemies with Wounds Lost below Wounds`"""
    if value.type.is_amount and value.free and not value.free & scope.subject.free:
        stat = value.span.text
        message = f'this is the {stat} of "it", and not of the one whose {name.text} is tested'
        hint = f'for the same one\'s, write "their {stat}"; {OR_NAME_IT}'
        note(resolver, Remark("whose-rule", value.span, "", message, hint), scope)


def note_push(resolver: Resolving, place: Expr, pushed: Expr, scope: Scope) -> None:
    """`move target 4" away from the nearest enemy`"""
    group = widest(place)
    if isinstance(group, Enemies | Friends) and resolver.identities.are_one(group.whose, scope.subject):
        name = pushed.span.text
        message = f'"{place.span.text}" is said of the model that pushes, and not of {name}'
        note(resolver, Remark("whose-rule", place.span, "", message, f'say whose, with "its" or "{name}\'s"'), scope)


def note_printed_values(resolver: Resolving, reads: Mapping[Span, Expr], modifiers: Sequence[Modifier]) -> None:
    """`set Nerve to leader's Nerve`, beside another modifier of Nerve. `reads` is by the modifier's line."""
    for own in (modifier for modifier in modifiers if modifier.span in reads):
        if other := next((one for one in modifiers if one.rule != own.rule or one.span not in reads), None):
            name = reads[own.span].span.text
            message = f'this reads {name} without its modifiers, so it does not build on "{other.span.text}"'
            hint = f'"multiply" and "divide" do build on them; or else set some state to {name} in a hook, and use that'
            resolver.remarks.append(Remark("unmodified-value", own.span, own.rule, message, hint))


def note_return(resolver: Resolving, model: Expr, must: Expr, scope: Scope) -> None:
    """`must be (its unit is in coherency)`, of a removed model that is being placed."""
    step = resolver.book.steps.get(scope.block)
    has_just_fallen = step and scope.rule and removes_its_subject(step)
    if not (has_just_fallen or isinstance(resolver.identities.source_of(model), Gone)):
        return
    measured = (arg for part in must.walk() if part.looks_at & Aspect.TABLE for arg in part.args)
    is_of_its_spot = any(resolver.identities.are_one(unwrapped(arg), model) for arg in measured)
    if must.reads & Aspect.TABLE and not is_of_its_spot and any(isinstance(part, Things) for part in must.walk()):
        message = f"{model.span.text} is in no group until it is back, so this is the same for every spot"
        hint = 'say it of the model itself, as in "must be within 2" of its unit"'
        note(resolver, Remark("always-the-same", must.span, "", message, hint), scope)


def note_test_of(resolver: Resolving, thing: Expr, test: Expr, scope: Scope) -> None:
    """`target is led`, after `define led: any Hero model`."""
    _note_unit_near_its_own_model(resolver, thing, test, scope)
    is_ignored = thing.free and not thing.free & test.free
    if is_ignored and isinstance(test, Term) and lists_what_it_could_own(test, thing.type.kind):
        kind = thing.type.kind
        message = f'"{test.span.text}" never speaks of the {kind} itself, so this is the same for any {kind}'
        note(resolver, Remark("whose-rule", test.span, "", message, SAY_ITS), scope)


def _note_unit_near_its_own_model(resolver: Resolving, thing: Expr, test: Expr, scope: Scope) -> None:
    """`its unit is within 3" of any Medic friend`, which does not hold for the one medic."""
    if not (isinstance(thing, OwnerOf) and thing.kind == "unit" and thing.args[0].type == MODEL):
        return
    for place in (part.args[-1] for part in test.walk() if isinstance(part, Within | Relates)):
        friends = widest(place)
        if type(friends) is Friends and resolver.identities.are_one(friends.whose, thing.args[0]):
            message = "a model is not its own friend, so the model itself does not count for its unit here"
            hint = "to count it too, take the friends of the unit, as in: its unit's friends"
            note(resolver, Remark("only-one", place.span, "", message, hint), scope)


def note_two_names_for_one(resolver: Resolving, term: Node, use: Span, scope: Scope) -> None:
    """`target rolls 1 die + armour`, where that term tells "it" from `target`."""
    if not (doers := _doers(resolver, term, use, scope)):
        return
    words = {atom.text for line in term.lines() for atom in line.walk()}
    if "it" in words and (name := next((name for name in doers if name in words), None)):
        message = f'"it" is {name} on this line, so in "{use.text}" the two are the same'
        note(resolver, Remark("whose-rule", use, "", message, 'name the value first, with "let"'), scope)


def note_said_of_itself(resolver: Resolving, term: Node, reading: Reading, scope: Scope) -> None:
    """`target rolls 1 die + factor against it`"""
    it = next((hole for hole in reading.holes if hole.is_built_in("it")), None)
    if not it:
        return
    for doer in _doers(resolver, term, reading.span, scope):
        hint = f'name the other first, as in "let owner be it", and write "owner" or "{doer}" here'
        note(resolver, Remark("whose-rule", it.span, "", f'"it" is {doer} on this line', hint), scope)


def note_whoever_is_in_hand(resolver: Resolving, group: Expr, singular: Reading, scope: Scope) -> None:
    """`hero's Damage`, after `define heroes: Hero models`."""
    if isinstance(unwrapped(group), Filter):
        message = f'"{singular.span.text}" is the {group.type.kind} that this line is about'
        message += ", whether or not it is one of those"
        hint = 'write "it" if that is meant; or else name the one that you mean, with "let" or "choose"'
        note(resolver, Remark("whose-rule", singular.span, "", message, hint), scope)


def note_two_of_a_kind(resolver: Resolving, named: Expr, noun: Reading, scope: Scope) -> None:
    """`remove weapon`, under `for each of its weapons`, where another was chosen under that name."""
    it, identities = scope.spoken.subject, resolver.identities
    is_a_member = it.type == named.type == one(noun.data[0]) and it.span.text.startswith("for each")
    if is_a_member and not identities.are_one(it, named) and not re.search(r"\bits?\b", noun.span.whole_line):
        message = f'this is the one that was named "{noun.text}" earlier, and not each in "{it.span.text}"'
        hint = 'for each of those, write "it"; or name them with "among"'
        note(resolver, Remark("whose-rule", noun.span, "", message, hint), scope)


def note_quoted_name(resolver: Resolving, name: Reading, scope: Scope) -> None:
    """`choose colour from "Green" or "Red"`, where Green is state too."""
    book, needs_no_quotes = resolver.book, all(word[0].isupper() and word.isalpha() for word in name.text.split())
    if name.atoms[0].kind == "STRING" and needs_no_quotes and name.text not in book.words:
        field = next((field for field in book.fields.values() if field.name == name.text), None)
        if field:
            what = "state" if field.tracked else "stat"
            message = f"this is read as the {what} {name.text}, and not as a plain word"
            note(
                resolver,
                Remark("own-name", name.span, "", message, f"use another word; for the {what}, drop the quotes"),
                scope,
            )


def _doers(resolver: Resolving, term: Node, use: Span, scope: Scope) -> list[str]:
    """The name that starts the line, where a term is read about that thing only because it does the deed."""
    if scope.speaker or scope.owned or pattern_items(term[0])[0] == HOLE:
        return []  # the line says of whom it is read
    names = (name for name, thing in scope.names.items() if resolver.identities.are_one(thing, scope.subject))
    return [name for name in names if use.whole_line.lstrip().startswith(f"{name} ")]


def note_idle_owner(resolver: Resolving, owner: Expr, possessive: Reading, value: Expr, scope: Scope) -> None:
    """`target's highest Attacks of weapons`, where the weapons are those of "it"."""
    what = possessive.holes[-1]
    is_of_the_table = not what.holes and value.type.kinds <= SPOTS
    if what.form == "phrase" and (what.holes or is_of_the_table) and owner.free and not owner.free & value.free:
        whose = possessive.span.text[: what.span.column - possessive.span.column].strip()
        message = f'"{what.span.text}" takes no notice of the "{whose}" before it'
        hint = f'put "{whose}" straight before the stat or the group that it is about'
        if is_of_the_table:
            hint = 'no part of the table has an owner; name one, as in "north edge", or give each side a marker there'
        note(resolver, Remark("whose-rule", possessive.span, "", message, hint), scope)


def lists_what_it_could_own(test: Expr, kind: str) -> bool:
    return any(isinstance(part, Things) and kind in OWNERS.get(part.kind, ()) for part in test.walk())


def note(resolver: Resolving, doubt: Remark, scope: Scope) -> None:
    resolver.remarks.append(doubt._replace(about=scope.rule or scope.block))
