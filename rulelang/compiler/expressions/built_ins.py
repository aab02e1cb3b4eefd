"""Fills the holes of a built-in phrase, and has the phrase make its operation."""

import re
from collections.abc import Mapping, Sequence

from rulelang.compiler.expressions.doubts import note_part_of_a_path, note_whose_measure
from rulelang.compiler.expressions.group_doubts import note_doubts
from rulelang.compiler.expressions.paths import Paths
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import as_amount, as_group, as_thing, convert, wrong_type
from rulelang.compiler.names.scope import Scope, as_kind
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.conditions import negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import WITHIN_OF_SOMETHING, AtTheirHeights, HeightOf
from rulelang.engine.operations.groups import AnyOf, Filter, Highest, Lowest, Together, widest
from rulelang.engine.operations.members import Enemies, Friends
from rulelang.engine.operations.names import OwnerOf
from rulelang.engine.operations.notes import Same
from rulelang.engine.operations.phrase import Gives, Part, Phrase, holes_in
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import MOVER, Remark
from rulelang.language.declarations.types import DICE, DISTANCE, HANDFUL, NUMBER, TARGET_ROLL, TRUTH, Type
from rulelang.language.diagnostics import RulesError, mistake

MEASURING = "a measure"
_PLAIN_HOLES = {"number": NUMBER, "distance": DISTANCE, "dice": DICE, "test": TRUTH, "card": types.one("card")}


def resolve(resolver: Resolving, reading: Reading, scope: Scope) -> Expr:
    phrase: Phrase = reading.data
    if phrase.about == "place" and scope.subject.type == types.UNIT and phrase.of_a_unit != "none":
        return _over_its_models(resolver, reading, scope)
    return _Use(resolver, reading, scope).made()


def _over_its_models(resolver: Resolving, reading: Reading, scope: Scope) -> Expr:
    """A unit is wherever its models are."""
    span, how = reading.span, reading.data.of_a_unit
    models = operators.where_it_is(scope.subject).at(span)
    model = resolver.member(models, span)
    each = _Use(resolver, reading, scope, stand_in=model).made()
    if how in ("lowest", "highest"):
        return (Lowest if how == "lowest" else Highest)(each.type, span, model.slot, models, each)
    some = AnyOf(TRUTH, span, Filter(models.type, span, model.slot, models, each if how == "any" else negation(each)))
    return some if how == "any" else Same(TRUTH, span, negation(some))


class _Use:
    """See `Use`."""

    def __init__(self, resolver: Resolving, reading: Reading, scope: Scope, stand_in: Expr | None = None) -> None:
        """`stand_in` is a model of the unit that the phrase is said of."""
        self._resolver, self._reading, self._scope, self._stand_in = resolver, reading, scope, stand_in
        self.phrase: Phrase = reading.data
        self.span, self.it, self.in_a_measure = reading.span, scope.spoken.subject, MEASURING in scope.expanding
        self.member, self.owner = 0, scope.subject if scope.owned else None
        kinds = holes_in(self.phrase.pattern)
        if "each" in kinds:
            self.args = self._group_and_each(dict(zip(kinds, reading.holes, strict=True)))
        elif "own" in kinds:
            own = resolver.reading(reading.holes[0], scope)
            self.args = [own, _measured_against(resolver, own, reading, scope)]
        else:
            self.args = self._filled(kinds)
        self.gives = _gives(self.phrase, self.args)

    def made(self) -> Expr:
        phrase, make = self.phrase, self.phrase.make
        is_of_places = phrase.about == "place" or not {"place", "spot"}.isdisjoint(holes_in(phrase.pattern))
        paths = Paths(self._resolver, self.span, is_of_places)
        # `wholly inside its path` is of some point of that path, but `more than 2" from` it is of all.
        is_of_some = phrase.pattern.startswith("wholly") and self.args[0].type != types.PATH
        if phrase.pattern.startswith("inside") and self.args[0].type == types.PATH:
            note_part_of_a_path(self._resolver, self.span, self._scope)
        self.args = [paths.point_of(arg) for arg in self.args]
        value = make(self.gives, self.span, *self.args) if isinstance(make, type) else make(self)
        note_doubts(self._resolver, value, self._scope)
        value = self._at_their_heights(value) if phrase.minds_heights else value
        return paths.along(value, "any" if is_of_some else phrase.of_a_unit)

    def _at_their_heights(self, value: Expr) -> Expr:
        if not self._resolver.changes_heights:
            return value
        model = self._resolver.local(types.MODEL, self.span)
        if (height := self._resolver.changed_height(model, self._scope)) is None:
            return value
        things = Together(types.MODEL.group, self.span, *map(as_group, value.args))
        return AtTheirHeights(model.slot, things, height, value)

    def _filled(self, kinds: Sequence[str]) -> list[Expr]:
        resolver, reading, scope, phrase = self._resolver, self._reading, self._scope, self.phrase
        holes = list(reading.holes)
        if kinds and kinds[-1] == "place" and phrase.pattern.startswith("more than") and holes[-1].part is Part.ALL:
            holes[-1] = holes[-1].holes[0]  # far from all of them, which is what a group means here anyway
        args = [fill(resolver, kind, hole, self._scope_of(kind, hole)) for kind, hole in zip(kinds, holes, strict=True)]
        if phrase.about:
            args.insert(0, self._stand_in or _subject(phrase, reading, scope))
        if phrase.about and kinds and kinds[-1] == "place":
            args[-1] = _other_end(resolver, reading, args[0], args[-1], scope)
        return args

    def _scope_of(self, kind: str, hole: Reading) -> Scope:
        scope = self._scope
        if self.phrase.part is Part.HOW_MANY and hole is self._reading.holes[0]:
            says_its = re.search(r"\bits\b", hole.span.text)  # `has more than (number of its models) weapons`
            return scope.but(speaker=None, owned=False) if says_its else scope.spoken
        is_the_owners = self.phrase.passes_owner_on and kind != "place"
        return scope if is_the_owners else self._resolver.hole_scope(self._reading, hole, scope)

    def _group_and_each(self, holes: Mapping[str, Reading]) -> list[Expr]:
        resolver, scope = self._resolver, self._scope
        group = fill(resolver, "group", holes["group"], resolver.hole_scope(self._reading, holes["group"], scope))
        member = resolver.member(group, self.span)
        self.member, each = member.slot, resolver.reading(holes["each"], scope.about(member))
        if self.phrase.gives is not Gives.GROUP_OF_EACH:
            return [group, as_amount(each)]
        if each.type.many or each.type in (DICE, HANDFUL):
            raise wrong_type(each, "a single value")
        return [group, each]

    def converted(self, value: Expr, wanted: Type) -> Expr:
        return convert(value, wanted)

    def as_group(self, value: Expr) -> Expr:
        return as_group(value)

    def as_place(self, value: Expr) -> Expr:
        return _as_place(value)

    def height_of(self, model: Expr) -> Expr:
        changed = self._resolver.changed_height(model, self._scope) if model.type == types.MODEL else None
        return changed or HeightOf(DISTANCE, self.span, model)

    def compared(self, how: str, left: Expr, right: Expr) -> Expr:
        return operators.comparison(how, left, right, self.span)

    def earlier_subject(self, example: str) -> Expr:
        return _earlier_subject(self._resolver, self._reading, self._scope, example)

    def in_hand(self, *kinds: str) -> Expr:
        if found := next(filter(None, map(self._scope.current, kinds)), None):
            return found
        raise mistake(self.span, f'"{self.span.text}" needs a {kinds[-1]} to be in hand, and there is none here')

    def one_in_hand(self, group: Expr) -> Expr:
        scope = self._scope
        if isinstance(widest(group), Enemies):
            hint = "write it like: enemies other than target"
            raise mistake(self.span, "this does not say which enemy to leave out", hint)
        for kind in sorted(group.type.kinds):
            is_the_owners = scope.owned and kind not in scope.subject.type.kinds
            if found := (scope.spoken if is_the_owners else scope).current(kind):
                return found
        raise mistake(self.span, '"other" needs one of them to be in hand', 'write "other than" and name it')


def _gives(phrase: Phrase, args: list[Expr]) -> Type:
    match phrase.gives:
        case Type():
            return phrase.gives
        case Gives.SAME | Gives.GROUP:
            return args[0].type
        case Gives.MEMBER:
            return args[0].type.member
        case Gives.EACH:
            return Type(args[1].type.kinds)
        case Gives.GROUP_OF_EACH:
            return args[1].type.group


def _reads_its_own_kind(value: Expr, scope: Scope) -> bool:
    """Whether a value is about "it", and could as well be about the one that is tested."""
    it = scope.spoken.subject
    return it.type == scope.subject.type and bool(it.free & value.free)


def _measured_against(resolver: Resolving, own: Expr, reading: Reading, scope: Scope) -> Expr:
    """In `enemies with Hurt below Wounds`, the Wounds are those of "it", unless it has none."""
    name, other = reading.holes
    is_the_members_too = other.form == "name" and (scope.subject.type.kind, other.data) in resolver.book.fields
    if not is_the_members_too or other.text == name.text:
        value = resolver.compared_with(own, other, scope.spoken)
        if other.form == "term" and not other.holes and _reads_its_own_kind(value, scope):
            note_whose_measure(resolver, name, value, scope)
        return value
    try:
        value = resolver.compared_with(own, other, scope.spoken)
    except RulesError:
        return resolver.compared_with(own, other, scope)
    note_whose_measure(resolver, name, value, scope)
    return value


def fill(resolver: Resolving, kind: str, hole: Reading, scope: Scope) -> Expr:
    if kind in ("place", "arc"):
        return _place(resolver, hole, scope)
    if kind == "spot":
        thing = as_thing(resolver.reading(hole, scope))
        if (placed := _placed(thing)) is None:
            raise wrong_type(thing, "one model, marker, piece or point")
        return placed
    if kind == "face":
        return _face(resolver, hole, scope)
    wants_group = kind in ("group", "several")
    value = resolver.reading(hole, scope, "group" if wants_group else "test" if kind == "test" else "value")
    if kind in _PLAIN_HOLES:
        return convert(value, _PLAIN_HOLES[kind])
    if wants_group:
        return value if kind == "several" and value.type == DICE else operators.members(value)
    return {"amount": as_amount, "thing": as_thing}.get(kind, lambda v: v)(value)


def _face(resolver: Resolving, hole: Reading, scope: Scope) -> Expr:
    """One face, a target roll, or a group of faces."""
    if hole.form == "brackets" and hole.data.kind == "either":
        value = resolver.latest[hole] = resolver.group(hole.data, scope)
    else:
        value = resolver.reading(hole, scope)
    if value.type.many and value.type.member not in (NUMBER, types.WORD):
        raise wrong_type(value, "a face, or several in plain numbers or names")
    return value if value.type.many or value.type in (TARGET_ROLL, types.WORD) else convert(value, NUMBER)


def _place(resolver: Resolving, hole: Reading, scope: Scope) -> Expr:
    value = resolver.any_one(hole, scope)
    if value.type == types.one("weapon"):
        value = resolver.latest[hole] = OwnerOf("model", value.span, value)
    return _as_place(value)


def _as_place(value: Expr) -> Expr:
    value = operators.where_it_is(value)
    value = OwnerOf("model", value.span, value) if value.type == types.one("weapon") else value
    if not value.type.kinds & types.ON_THE_TABLE:
        raise wrong_type(value, "something on the table")
    return as_group(value)


def far_from(resolver: Resolving, reading: Reading, mover: Expr, scope: Scope) -> Expr:
    """The place that something goes toward, or away from. Where `it` would be that thing, it means the one before."""
    if reading.is_built_in("it") and resolver.identities.are_one(scope.subject, mover):
        return _earlier_subject(resolver, reading, scope, "away from target")
    is_nearest = reading.is_built_in("nearest {group}") or reading.is_built_in("nearest of {group}")
    is_the_movers_nearest = is_nearest and mover.type != types.UNIT  # a unit's models all go by the same one
    group = fill(resolver, "group", reading.holes[0], scope) if is_the_movers_nearest else None
    place = _as_place(group) if group else _place(resolver, reading, scope)
    if "path" in place.type.kinds and place.type.member != types.NO_THING:
        raise mistake(reading.span, "this needs one place, and a path has many", 'use "where it stood"')
    return place


def _placed(thing: Expr) -> Expr | None:
    return thing if thing.type.kinds & types.ON_THE_TABLE else as_kind(thing, "model")


def _subject(phrase: Phrase, reading: Reading, scope: Scope) -> Expr:
    subject = scope.subject
    found = subject if phrase.about == "thing" else _placed(subject) if phrase.about == "place" else None
    if found := found or as_kind(subject, phrase.about):
        return found
    wanted = "something on the table" if phrase.about == "place" else f"a {phrase.about}"
    is_of_a_member = subject.type == types.UNIT and phrase.about == "model"
    word_before = reading.span.whole_line[: reading.span.column - 1].rstrip().rpartition(" ")[2].lstrip("(")
    whose = word_before if word_before.endswith("'s") else "its"
    hint = f"name one, as in (first of {whose} models)'s {reading.span.text}" if is_of_a_member else None
    if hint and reading.span.text == "path":
        hint = 'to test each model, make the test a term with "define", and put "any of its models is" before the term'
    raise mistake(reading.span, f'"{reading.span.text}" is said of {wanted}, but this is about {subject.type}', hint)


def _other_end(resolver: Resolving, reading: Reading, subject: Expr, place: Expr, scope: Scope) -> Expr:
    """The place that the subject is measured to, which must not be the subject itself.

    Where `it` would be the subject, it means the one before. A group that is sure to hold the subject is refused.
    """
    said = reading.holes[-1]
    if said.is_built_in("it") and resolver.identities.are_one(scope.spoken.subject, scope.subject):
        example = WITHIN_OF_SOMETHING if "distance" in holes_in(reading.data.pattern) else "visible to target"
        earlier = _earlier_subject(resolver, reading, scope, example)
        resolver.latest[said] = earlier.args[0]
        if re.search(r"\bit is (not )?$", reading.span.whole_line[: reading.span.column - 1]):
            message = 'the first "it" is who this line is about, and this second "it" is the one before that'
            hint = 'name one of them, as in "for each foe among enemies:"'
            resolver.remarks.append(Remark("whose-rule", said.span, scope.rule or scope.block, message, hint))
        return earlier
    if resolver.identities.is_always_in(subject, place):
        is_sided = isinstance(widest(place), Enemies | Friends)
        itself = subject.span.text if subject.span.text in scope.names else "it"
        hint = "say whose, as in target's enemies" if is_sided else f'follow the group with "other than {itself}"'
        if not is_sided and said.span.text.endswith("unit"):
            hint = "write it like: any of its unit's other models"
        raise mistake(said.span, "the model is one of these itself, so the distance is always 0", hint)
    return place


def _earlier_subject(resolver: Resolving, reading: Reading, scope: Scope, example: str) -> Expr:
    """What a bare `within 2"` or `visible` is measured from: the latest subject that is not this one."""
    for earlier in reversed(scope.subjects[:-1]):
        if earlier.type == types.SIDE:
            break
        found = operators.where_it_is(earlier) if earlier.type.kinds == {"unit"} else _placed(earlier)
        if found and not resolver.identities.are_one(earlier, scope.subject):
            resolver.witness.measured_from(earlier, reading.span, scope)
            return as_group(found)
    hint = f"write it like: {example}"
    if (mover := scope.names.get(MOVER)) and resolver.identities.are_one(mover, scope.spoken.subject):
        hint = 'in a rule for everyone "it" is the mover; give a model that watches the trait of a rule "for models"'
    raise mistake(reading.span, "this does not say from where", hint)
