"""Traits and weapons that rules give or take away for a while, as in `its weapons gain Keen 5+`.

Nothing is stored. Wherever a trait is tested, each such line adds its own test: that some holder of
the rule has the thing in its group just now.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names import operators
from rulelang.compiler.names.scope import Scope, as_kind
from rulelang.compiler.names.witness import Applied
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.instructions.membership import GAINING, LOSING
from rulelang.engine.operations.amounts import Modified, Modifier
from rulelang.engine.operations.conditions import Cases, Either, all_of, negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import AnyOf, Filter, Highest, Lowest, OneOf, widest
from rulelang.engine.operations.members import Enemies, Friends, Removed, Things
from rulelang.engine.operations.names import GAME, HasTrait, IsLent, OwnerOf, TraitValue, is_slot
from rulelang.engine.operations.notes import Granting, RuleLine
from rulelang.engine.program.program import ACTOR
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import BUILT_IN_TRAITS, Rulebook, Standing, Trait
from rulelang.language.declarations.types import TARGET_ROLL, TRUTH
from rulelang.language.diagnostics import RulesError, listed, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.lines import atoms_of

# Gives a rule's line as it is for one holder, whom it is then about; or None where it cannot apply.
Holding = Callable[[Standing, Expr, Scope], Applied | None]


class _Grant(NamedTuple):
    standing: Standing
    reading: Reading

    @property
    def gains(self) -> bool:
        return self.reading.data in GAINING


class _Granted(NamedTuple):
    grant: _Grant
    holds: Expr
    value: Expr | None

    @property
    def test(self) -> Expr:
        line = self.grant.standing
        return Granting(line.rule.name, line.node.span, self.holds)


def check_is_whole(book: Rulebook, pattern: Trait, span: Span) -> None:
    """A new thing has only the stats that its trait gives."""
    given = book.stats_given_by(pattern.kind, book.implied(pattern.kind, pattern.name)) | pattern.unit_stats
    kinds = ("model", "unit") if pattern.kind == "model" else (pattern.kind,)
    needed = [f for f in book.fields.values() if f.kind in kinds and not (f.tracked or f.optional)]
    if lacking := [field.name for field in needed if field.name not in given]:
        hint = f'give the rule {pattern.name} a line for each, that starts "its {lacking[0]} is"'
        if tables := [field.name for field in needed if field.name in lacking and field.type == types.BANDS]:
            hint = f"a rule cannot give a table, so declare {tables[0]} as optional"
        raise mistake(span, f"a new {pattern.name} would have no {listed(lacking)}", hint)


def granted(resolver: Resolving, said: Reading, scope: Scope) -> tuple[Expr, Trait, Expr | None]:
    """The group that gains or loses, the trait, and its value."""
    who, name, *value = said.holes
    group = operators.as_group(resolver.reading(who, scope))
    trait = _trait_for(resolver.book, group, name)
    if trait.value and not value and said.data in GAINING:
        raise mistake(name.span, f"{trait.name} needs a value", "write it after the name")
    if value and not trait.value:
        raise mistake(value[0].span, f"{trait.name} takes no value")
    amount = operators.convert(resolver.reading(value[0], scope), trait.value) if value and trait.value else None
    return group, trait, amount


def _trait_for(book: Rulebook, group: Expr, name: Reading) -> Trait:
    kind, known = group.type.kind, [owner for owner, trait in book.traits if trait == name.data]
    weapon = book.traits.get(("weapon", name.data))
    if kind == "model" and "model" not in known and weapon and weapon.stats:
        check_is_whole(book, weapon, name.span)
        return weapon
    if not known:
        raise mistake(name.span, f"{name.data} is not a trait", 'state changes with "becomes", "increase" or "reduce"')
    if group.type.kinds != {kind} or kind not in known:
        message = f'{name.data} is a trait of {PLURALS[known[0]]}, but "{group.span.text}" is {group.type.member}'
        raise mistake(name.span, message, f"say which {PLURALS[known[0]]}")
    trait = book.traits[kind, name.data]
    if trait.stats or any(book.has_built_in(book.implied(kind, trait.name), fixed) for fixed in BUILT_IN_TRAITS):
        raise mistake(name.span, f"{trait.name} says what a thing is made of, so it cannot come and go")
    return trait


class Grants:
    def __init__(self, resolver: Resolving, holding: Holding) -> None:
        self._resolver, self._book, self._holding = resolver, resolver.book, holding
        self._by_trait: dict[tuple[str, str], list[_Grant]] = defaultdict(list)
        self._of_weapons: dict[str, list[_Grant]] = defaultdict(list)

    @property
    def lent_weapons(self) -> list[Trait]:
        return [
            self._book.traits["weapon", name] for name, lines in self._of_weapons.items() if any(g.gains for g in lines)
        ]

    def file(self, standing: Standing) -> None:
        reading = self._resolver.phrases.read_sentence(atoms_of(standing.node))
        if reading.data not in (*GAINING, *LOSING):
            raise mistake(
                standing.node.span, "a rule must say when this happens", 'put it under "before" or "after" a step'
            )
        grant, name = _Grant(standing, reading), reading.holes[1].data
        traits = [trait for trait in self._book.traits.values() if trait.name == name]
        if not traits:
            raise mistake(reading.holes[1].span, f"{name} is not a trait", 'a stat changes with "increase" or "reduce"')
        for trait in traits:
            if trait.kind == "weapon" and trait.stats:
                self._of_weapons[name].append(grant)
            else:
                for implied in self._book.implied(trait.kind, name) if grant.gains else [name]:
                    self._by_trait[trait.kind, implied].append(grant)

    def has_trait(self, otherwise: Expr, name: str, thing: Expr, scope: Scope) -> Expr:
        """`otherwise` is the test that it has the trait in some other way. Losing wins over gaining."""
        found = list(self._granted(self._by_trait.get((thing.type.kind, name), []), thing, scope))
        return _with(otherwise, found) if found else otherwise

    def value_of(self, trait: Trait, thing: Expr, span: Span, scope: Scope) -> Expr:
        """The strongest of its own and those that it gains."""
        assert trait.value
        own, how = (
            TraitValue(trait.name, trait.value, span, thing),
            "at most" if trait.value == TARGET_ROLL else "at least",
        )
        found = self._granted(self._by_trait.get((trait.kind, trait.name), []), thing, scope)
        gained = [
            (Modifier(how, line.rule.name, line.node.span), holds, value) for (line, _), holds, value in found if value
        ]
        return Modified(own, gained) if gained else own

    def carried(self, weapons: Things, scope: Scope) -> Expr:
        if weapons.kind != "weapon" or not self._of_weapons:
            return weapons
        weapon = self._resolver.member(weapons, weapons.span)
        return Filter(weapons.type, weapons.span, weapon.slot, weapons, self.is_carried(weapon, scope))

    def is_carried(self, weapon: Expr, scope: Scope) -> Expr:
        span, bearer, found = weapon.span, OwnerOf("model", weapon.span, weapon), list[_Granted]()
        for name, grants in self._of_weapons.items():
            is_one = HasTrait(name, TRUTH, span, weapon)
            found += [
                one._replace(holds=all_of([is_one, one.holds], span)) for one in self._granted(grants, bearer, scope)
            ]
        return _with(negation(IsLent(TRUTH, span, weapon)), found)

    def _granted(self, grants: list[_Grant], thing: Expr, scope: Scope) -> Iterator[_Granted]:
        for grant in (grant for grant in grants if grant.standing not in scope.expanding):
            with self._resolver.report.catching():
                if actor := _acting_party(grant, scope):
                    found = self._by_the_actor(grant, thing, actor, scope)
                else:
                    found = self._by_its_owner(grant, thing, scope) or self._by_any_holder(grant, thing, GAME, scope)
                if found:
                    yield found

    def _by_the_actor(self, grant: _Grant, thing: Expr, actor: Expr, scope: Scope) -> _Granted | None:
        holder = as_kind(actor, grant.standing.rule.kind or actor.type.kind)
        return self._for(grant, thing, holder, scope) if holder else self._by_any_holder(grant, thing, actor, scope)

    def _by_its_owner(self, grant: _Grant, thing: Expr, scope: Scope) -> _Granted | None:
        """Where the holder can only be what the thing belongs to, no other need be looked at."""
        standing, who = grant.standing, grant.reading.holes[0]
        owner = as_kind(thing, standing.rule.kind or ("model" if thing.type.kind == "weapon" else thing.type.kind))
        # Under a role, the weapon may be the other party's.
        is_its_weapon = who.text == "weapon" and (standing.rule.kind == "weapon" or not standing.party)
        is_of_its_own = who.is_built_in("it") or is_its_weapon or _is_its_parts(who)
        return (
            self._for(grant, thing, owner, scope)
            if owner and (is_of_its_own or not (standing.rule.kind or standing.party))
            else None
        )

    def _by_any_holder(self, grant: _Grant, thing: Expr, whose: Expr, scope: Scope) -> _Granted | None:
        kind, span = grant.standing.rule.kind or "model", grant.standing.node.span
        if kind == "game":
            return self._for(grant, thing, GAME, scope)
        every = Things(kind, span, whose)
        holder = self._resolver.member(every, span)
        if (found := self._for(grant, thing, holder, scope)) is None:
            return None
        holders, value = Filter(every.type, span, holder.slot, every, found.holds), found.value
        if value:
            value = (Lowest if value.type == TARGET_ROLL else Highest)(value.type, span, holder.slot, holders, value)
        return _Granted(grant, AnyOf(TRUTH, span, holders), value)

    def _for(self, grant: _Grant, thing: Expr, holder: Expr, scope: Scope) -> _Granted | None:
        if (applied := self._holding(grant.standing, holder, scope)) is None:
            return None
        group, _, value = granted(self._resolver, grant.reading, applied.scope)
        if group.type.kinds != thing.type.kinds:  # the trait's name is one of another kind's too
            return None
        span = grant.standing.node.span
        holds = all_of([applied.guard, _is_among(thing, group)], span)
        return _Granted(grant, RuleLine(TRUTH, span, holds, counts_when=True), value)


def _acting_party(grant: _Grant, scope: Scope) -> Expr | None:
    """With no role, `target loses Armour` is the acting model's rule, as `worsen target's Save` is."""
    line, kind = grant.standing, grant.standing.rule.kind
    if line.party or not line.during or kind not in (None, "weapon", "model", "unit", "side"):
        return None
    named = (scope.names.get(name) for name in _given_names(grant.reading.holes[0]))
    if not any(thing and thing.type.member.kinds <= {"model", "unit"} for thing in named):
        return None
    weapon = scope.names.get("weapon") if kind == "weapon" else None
    return weapon or next((subject for subject in scope.subjects if is_slot(subject, ACTOR)), None)


def _given_names(reading: Reading) -> Iterator[str]:
    if reading.form == "local":
        yield reading.data
    for hole in reading.holes:
        yield from _given_names(hole)


def _is_among(thing: Expr, group: Expr) -> Expr:
    """A model that has fallen under an aura still has what that gives, as it would under a `while`."""
    span = group.span
    test = OneOf(TRUTH, span, thing, group)
    if isinstance(widest(group), Enemies | Friends):
        with suppress(RulesError):
            fallen = OneOf(TRUTH, span, thing, operators.the_removed(group, span))
            return Cases(TRUTH, span, Removed(TRUTH, span, thing), fallen, test)
    return test


def _is_its_parts(who: Reading) -> bool:
    """As `its Ranged weapons` is, and `its friends` or `its unit's models` are not."""
    if who.form == "filter":
        return _is_its_parts(who.holes[0])
    inner = who.holes[0] if who.form == "its" else None
    while inner and inner.form == "filter":
        inner = inner.holes[0]
    return inner is not None and inner.form == "noun" and inner.data[0] in types.OWNERS


def _with(otherwise: Expr, found: list[_Granted]) -> Expr:
    gained, span = [one.test for one in found if one.grant.gains], otherwise.span
    lost = [negation(one.test) for one in found if not one.grant.gains]
    return all_of([Either(span, otherwise, *gained) if gained else otherwise, *lost], span)
