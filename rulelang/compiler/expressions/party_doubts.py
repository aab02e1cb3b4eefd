"""Notes each place that a rule's line reaches, to tell the checker where it may be about the wrong party."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from contextlib import contextmanager
from typing import NamedTuple

from rulelang.compiler.expressions.history_doubts import HistoryDoubts
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.expressions.weapon_doubts import WeaponDoubts
from rulelang.compiler.names.identities import THE_ACTOR
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Constant
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import ANY_ACTION, Party, Remark, Standing, moment_names
from rulelang.language.declarations.types import MODEL
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span
from rulelang.language.syntax.lines import change_target, names_given, parameter_names, removes_its_subject
from rulelang.language.syntax.tree import Node

_OF_ONES_OWN = re.compile(r"\b(its?|friend\w*|enem\w*|weapons?|target|within|touching)\b")
_WHERE_IT_IS = re.compile(r"(it is |its path is )?(not )?(wholly )?(within|touching|inside|more than) ")
MODIFIERS = ("change", "limit")


class ReachesItsOwn(Constant):
    """Whether a modifier changes its party's own term, where a rule reads that."""


class _Read(NamedTuple):
    """A term that a rule reads without saying whose."""

    rule: str
    party: Party | None
    span: Span
    term: Node
    action: str
    is_of_the_actor: bool


class PartyDoubts:
    def __init__(self, resolver: Resolving) -> None:
        self.book, self.identities = resolver.book, resolver.identities
        self._about_the_party: dict[Node, tuple[Standing, bool]] = {}
        self._is_own: dict[Standing, set[tuple[str, bool]]] = defaultdict(set)  # in each action that it reaches
        self._befalls_another: set[Standing] = set()
        self._ever_meets: dict[Node, tuple[Standing, bool]] = {}
        # For a line with no role: each action that it reaches, and whether it is about the actor there.
        self._whose_in: dict[Standing, set[tuple[str, bool]]] = defaultdict(set)
        # For a term and an action: whether the game's own lines read it about the actor.
        self._read_by_the_game: dict[tuple[Node, str], set[bool]] = defaultdict(set)
        self._read_by_rules: list[_Read] = []
        self.histories, self.weapons = HistoryDoubts(self.identities), WeaponDoubts(resolver)
        self._noted: list[Remark] = []
        self.takes_notes = True

    @contextmanager
    def unnoted(self) -> Iterator[None]:
        """Round a value that is only shown, which must change no line's reach and no warning."""
        kept = self._whose_in, self._about_the_party, self._is_own, self._ever_meets, self._noted
        took_notes, histories, self.histories = self.takes_notes, self.histories, HistoryDoubts(self.identities)
        self._whose_in, self._about_the_party, self._noted = defaultdict(set), {}, []
        self._is_own, self._ever_meets, self.takes_notes = defaultdict(set), {}, False
        try:
            yield
        finally:
            self._whose_in, self._about_the_party, self._is_own, self._ever_meets, self._noted = kept
            self.takes_notes, self.histories = took_notes, histories

    def note_stat(self, standing: Standing, is_its_own: bool) -> None:
        was = self._about_the_party.get(standing.node, (standing, False))[1]
        self._about_the_party[standing.node] = standing, was or is_its_own

    def note_reach(self, standing: Standing, is_its_own: bool, scope: Scope) -> None:
        """A line under a role has reached a term, a step or an option."""
        self._is_own[standing].add((scope.within[0], is_its_own))
        if not is_its_own and self.takes_notes and self._befalls_the_subject(scope):
            self._befalls_another.add(standing)

    def _befalls_the_subject(self, scope: Scope) -> bool:
        """Whether this is inside a step such as `(victim) falls down`, which can remove whom it is about."""
        steps = filter(None, map(self.book.steps.get, scope.within))
        return any(line.span.text.endswith("remove it") for step in steps for line in step.lines())

    def note(self, standing: Standing, scope: Scope) -> None:
        """A line with no role has reached this place."""
        self._note_a_step_for_everyone(standing, scope)
        if ANY_ACTION not in scope.within:
            return
        if self.book.actor_of(scope.within[0]) == "unit":
            if not scope.subject.type.kinds <= {"unit", "model", "weapon"}:
                return
            is_the_actors = self.identities.belongs_to(scope.subject, THE_ACTOR)
        elif (
            scope.subject.type.kinds <= {"model", "weapon"}
            and (bearer := self.identities.bearer(scope.subject)).type == MODEL
        ):
            is_the_actors = self.identities.are_one(bearer, THE_ACTOR)
        else:
            return
        self._note_the_holder_by_name(standing, scope)
        self._whose_in[standing].add((scope.within[0], is_the_actors))

    def _note_the_holder_by_name(self, standing: Standing, scope: Scope) -> None:
        """`increase victim's Poison`, in a models' hook on `(victim) suffers ...`, reads as if of another model."""
        steps, hook = filter(None, map(self.book.steps.get, reversed(scope.within))), standing.node
        step = next((step for step in steps if step[1].kind == "pattern"), None)
        if hook.kind != "hook" or standing.rule.kind not in ("model", "unit") or not step:
            return
        words = {atom.text for line in hook.body for under in line.lines() for atom in under.walk()}
        first = next(iter(parameter_names(step[1])), "")
        as_two = any(re.search(rf"\b{re.escape(first)} is .* it\b", line.span.text) for line in hook.lines())
        is_like_another = as_two or (first in words and words.isdisjoint(("it", "its")))
        if is_like_another and scope.names.get(first) is scope.subject:
            message = f"this runs when the {first} has {standing.rule.name}, and not when another model does"
            hint = f'if that is meant, write "it" for {first}; or else {self._how_to_say(standing)}'
            self._noted.append(Remark("whose-rule", hook.span, standing.rule.name, message, hint))

    def _note_a_step_for_everyone(self, standing: Standing, scope: Scope) -> None:
        """A models' hook on a step that goes through all the models, and that one model's action leads to."""
        rule, step = standing.rule, self.book.steps.get(scope.block)
        if standing.node.kind != "hook" or rule.kind not in ("model", "unit") or not step:
            return
        is_for_everyone = all(line.kind == "for_each" and not _OF_ONES_OWN.search(line.span.text) for line in step.body)
        if is_for_everyone and ANY_ACTION in scope.within and scope.current(rule.kind):
            message = f"{scope.block} is about everyone, but this runs only if the acting {rule.kind} has {rule.name}"
            hint = f'for each that has it, use a rule for everyone, with "for each {rule.name} {rule.kind}:"'
            self._noted.append(Remark("whose-rule", standing.node.span, rule.name, message, hint))

    def note_term(self, term: Node, meaning: Expr, span: Span, scope: Scope) -> None:
        """Notes about whom a term is read, if it is an amount that depends on "it"."""
        is_an_amount = meaning.type.is_amount or meaning.type == types.HANDFUL
        if not (self.takes_notes and is_an_amount and ANY_ACTION in scope.within and scope.subject.free & meaning.free):
            return
        action, is_of_the_actor = scope.within[0], self.identities.belongs_to(scope.subject, THE_ACTOR)
        if not scope.rule:
            self._read_by_the_game[term, action].add(is_of_the_actor)
        elif not scope.speaker:
            party = line.party if isinstance(line := scope.expanding[-1], Standing) else None
            may_lose_a_modifier = not scope.has_a_role and any(isinstance(e, ReachesItsOwn) for e in meaning.walk())
            if party or may_lose_a_modifier:
                self._read_by_rules.append(_Read(scope.rule, party, span, term, action, is_of_the_actor))

    def _terms_of_the_other_party(self) -> Iterator[Remark]:
        for rule, party, span, term, action, is_of_the_actor in self._read_by_rules:
            if self._read_by_the_game[term, action] == {not is_of_the_actor}:
                other = next((name for name, whom in party.callings if whom == "it"), "") if party else ""
                whose = "target" if is_of_the_actor else other
                own = f"the holder's own {span.text}" if party else f'the {span.text} of "it"'
                message = f"this is {own}, but the game uses only the other party's"
                hint = f"write {whose}'s {span.text}" if whose else "say whose"
                hint += f"; or, if its own is meant, its {span.text}"
                yield Remark("whose-rule", span, rule, message, hint)

    def note_a_units_place(self, standing: Standing, scope: Scope) -> None:
        """`while within 1" of ...`, in a rule for units, round a modifier of a model's stat."""
        if standing.rule.kind == "unit" and standing.node.kind in MODIFIERS and scope.subject.type == MODEL:
            for test in (test for test in standing.conditions if _WHERE_IT_IS.match(test.span.text)):
                message = "this is tested for each model, as the line changes a model's value, and not for the unit"
                hint = 'for the whole unit, write "its unit is"'
                if test.span.text.startswith("its path"):
                    hint = (
                        'for the whole unit, make the test a term, and write "any of its unit\'s models is" before it'
                    )
                self._noted.append(Remark("whose-rule", test.span, standing.rule.name, message, hint))

    def note_the_fallen(self, standing: Standing, scope: Scope) -> None:
        """`if target is Leader`, under a role, in a hook on the step that removes whoever has fallen."""
        step, target = self.book.steps.get(scope.block), scope.names.get("target")
        if standing.node.kind != "hook" or not step or not target or self.identities.belongs_to(scope.subject, target):
            return
        if removes_its_subject(step):
            for line in (line for line in standing.node.lines() if line.kind == "if"):
                if line[0].span.text.startswith("target is") and " and " not in line[0].span.text:
                    message = f"{scope.block} is about whoever falls, which need not be the target"
                    hint = 'leave out the role, and "it" is the one that falls'
                    self._noted.append(Remark("whose-rule", line[0].span, standing.rule.name, message, hint))

    def note_own_trait(self, name: str, thing: Expr, span: Span, scope: Scope) -> None:
        """`for each Sentinel enemy`, in a hook of the rule Sentinel itself."""
        hook = scope.expanding[-1] if name == scope.rule == span.text and scope.expanding else None
        if not isinstance(hook, Standing) or hook.node.kind != "hook" or hook.party or hook.is_part_way:
            return
        if re.search(r"(target is|is not) $", span.whole_line[: span.column - 1]):
            return  # it compares the two parties
        if hook.rule.kind in ("model", "unit") and any(self.identities.are_enemies(thing, it) for it in scope.subjects):
            message = f'this looks for an enemy that has {name}, but the hook runs only if "it" has {name} too'
            hint = f'declare "trait {name} for {hook.rule.kind}s", and put the hook in a rule for everyone'
            self._noted.append(Remark("whose-rule", span, name, message, hint))

    def note_each_holder(self, standing: Standing, owner: Expr, scope: Scope) -> None:
        """A models' hook runs for each holder in a unit. If it speaks of one model, it probably means that one."""
        if standing.rule.kind not in ("model", "weapon") or owner.type != types.UNIT:
            return
        said = {atom.text for line in standing.node.body for under in line.lines() for atom in under.walk()}
        self._note_repeating(standing, said, scope)
        if "it" in said or standing.rule.kind == "weapon":
            return
        for name in (name for name, value in scope.names.items() if name in said and value.type == MODEL):
            rule = standing.rule.name
            message = f"this runs for each {rule} model that is left in the unit, whichever model the {name} is"
            hint = f'for the {name} alone, put it in a rule for everyone, under "if {name} is {rule}:"'
            self._noted.append(Remark("whose-rule", standing.node.span, rule, message, hint))

    def _note_repeating(self, standing: Standing, said: set[str], scope: Scope) -> None:
        """A hook that works on the whole unit's dice, and never speaks of its own holder."""
        own = {name.split()[0] for kind, name in self.book.fields if kind in ("model", "weapon")}
        dice = next((name for name, value in scope.names.items() if name in said and value.type == types.DICE), None)
        if dice and said.isdisjoint({"it", "its", "x", "weapon", *own}):
            rule, kind = standing.rule.name, standing.rule.kind
            message = f"this runs once for each {rule} {kind} of the unit, each time on the whole of {dice}"
            hint = f'to run it once, put it in a rule for everyone, under "while it has any {rule} {kind}:"'
            self._noted.append(Remark("whose-rule", standing.node.span, rule, message, hint))

    def note_owner(self, standing: Standing, owner: Expr, scope: Scope) -> None:
        """A modifier such as `worsen target's Save` has reached a place where that stat is read."""
        was = self._ever_meets.get(standing.node, (standing, False))[1]
        self._ever_meets[standing.node] = standing, was or not self.identities.are_enemies(owner, scope.subject)

    def remarks(self, stat_modifiers: Set[Standing]) -> Iterator[Remark]:
        yield from self._noted
        yield from self._hooks_for_the_other_party()
        yield from self._terms_of_the_other_party()
        yield from self._hooks_for_only_one_role()
        yield from self._names_that_are_the_holder_too()
        yield from self._armour_that_weakens_its_holder(stat_modifiers)
        yield from self.weapons.remarks()
        yield from self.histories.remarks()
        for standing, seen in self._whose_in.items():
            if doubt := _doubt(standing, {is_the_actors for _, is_the_actors in seen}, standing in stat_modifiers):
                yield Remark("whose-rule", standing.node.span, standing.rule.name, doubt, self._how_to_say(standing))
        for standing, is_ever_own in self._about_the_party.values():
            if standing.party and not is_ever_own:
                stat = change_target(standing.node).span.text
                message = f"{standing.party.heading}, its own {stat} is never read, so this line changes nothing"
                hint = f"say whose, as in target's {stat}"
                if standing.party.name == "target":
                    other = next((name for name, whom in standing.party.callings if whom == "it"), "weapon")
                    hint = f'"target" is the holder here; name who has {stat}, as in {other}\'s {stat}'
                yield Remark("whose-rule", standing.node.span, standing.rule.name, message, hint)
        for standing in (standing for standing, ever_meets in self._ever_meets.values() if not ever_meets):
            target = change_target(standing.node).span.text
            message = f"{target} is never read there, only that of the other party, so this line changes nothing"
            yield Remark("whose-rule", standing.node.span, standing.rule.name, message, "name the other party")
        for standing, places in self._is_own.items():
            if action := self._may_mean_the_others(standing, places):
                what = standing.node[1] if standing.node.kind == "hook" else change_target(standing.node)
                message = f"in {action} both parties have their own {what.span.text}, and this is about the holder's"
                hint = "for the other party's, write it under the role that the other party plays"
                if standing.rule.kind:
                    hint += f", in a rule for everyone, and test there for {standing.rule.name}"
                if standing.node.kind in MODIFIERS and standing.party and standing.party.name == "it":
                    hint = f"say whose, as in its {what.span.text} or target's {what.span.text}"
                yield Remark("whose-rule", standing.node.span, standing.rule.name, message, hint)

    def _armour_that_weakens_its_holder(self, stat_modifiers: Set[Standing]) -> Iterator[Remark]:
        """`reduce damage by 1`, with no role and no test, where that is only ever about the attacker."""
        attacks = {name for role in self.book.roles if role[3] for name in moment_names(role[3])}
        for line, seen in self._whose_in.items():
            is_plain = line.rule.kind in ("model", "unit") and not (line.conditions or line.rule.card)
            is_the_attackers = all(is_the_actors and name in attacks for name, is_the_actors in seen)
            if is_plain and is_the_attackers and line not in stat_modifiers and (what := _lowered_by(line.node)):
                message = (
                    f"this lowers {what} when the one that acts has {line.rule.name}, and not when its target does"
                )
                yield Remark("whose-rule", line.node.span, line.rule.name, message, self._how_to_say(line))

    def _names_that_are_the_holder_too(self) -> Iterator[Remark]:
        """`while target is Small`, under `in either role`."""
        of_itself: dict[Node, set[frozenset[str]]] = defaultdict(set)
        modifiers = [(line, line.party) for line in self.book.standing if line.party and line.node.kind in MODIFIERS]
        for line, party in modifiers:
            callings = {party.name: party.name, **dict(party.callings)}
            of_itself[line.node].add(frozenset(name for name, whom in callings.items() if whom == party.name) - {"it"})
        for line, party in modifiers:
            names = frozenset.union(*of_itself[line.node]) - frozenset.intersection(*of_itself[line.node])
            said = [atom for part in (*line.conditions, line.node) for atom in part.walk() if atom.text in names]
            if len({atom.text for atom in said}) == 1:
                message = f'in one of the roles of "{party.heading}", "{said[0].text}" is the holder itself'
                hint = "for the other party, write the lines under each role by itself"
                yield Remark("whose-rule", said[0].span, line.rule.name, message, hint)

    def _hooks_for_only_one_role(self) -> Iterator[Remark]:
        """`in either role`, round a hook on a step that is only ever the attacker's."""
        own = {line for line, seen in self._is_own.items() if any(is_own for _, is_own in seen)}
        for hook in (line for line in self._is_own if line.node.kind == "hook" and line not in own):
            party = hook.party
            if party and party.name != "it" and not party.role[3] and any(line.node is hook.node for line in own):
                step = hook.node[1].span.text
                message = f"{party.heading}, this is its own {step}, which only the one that acts ever has"
                hint = f"to run it in the other party's {step} too, write the hook under each role by itself"
                yield Remark("whose-rule", hook.node.span, hook.rule.name, message, hint)

    def _hooks_for_the_other_party(self) -> Iterator[Remark]:
        """A rule that helps its holder against an action, with a hook that runs only when the holder takes it."""
        defends = {
            (line.rule, action)
            for line, seen in self._whose_in.items()
            if line.node.kind in MODIFIERS and line.rule.kind in ("model", "unit")
            for action, _ in seen
            if (action, True) not in seen
        }
        for hook in (line for line in self._whose_in if line.node.kind == "hook"):
            for action in (name for name in moment_names(hook.node[1]) if (hook.rule, name) in defends):
                message = f"this runs when the holder takes {action}, but {hook.rule.name} changes {action} against it"
                yield Remark("whose-rule", hook.node.span, hook.rule.name, message, self._how_to_say(hook))

    def _may_mean_the_others(self, standing: Standing, seen: set[tuple[str, bool]]) -> str | None:
        """An action in which a line reaches only its party's own step, though it seems to mean the other's."""
        party, kind = standing.party, standing.node.kind
        joins_roles = party and not party.role[3]
        if not party or joins_roles or kind not in ("hook", *MODIFIERS):
            return None
        both = sorted(action for action, is_own in seen if is_own and (action, False) in seen)
        is_the_others_elsewhere = any((action, True) not in seen for action, _ in seen)
        words = {atom.text for line in standing.node.lines() for atom in line.walk()}
        callings = dict(party.callings)
        speaks_of_the_other = party.name != "it" and "target" not in callings and not words.isdisjoint(callings)
        if kind == "hook" and party.name != "it" and not standing.rule.kind and not is_the_others_elsewhere:
            return None  # a rule for everyone has no holder to mistake for the other party
        is_about_harm_done = standing in self._befalls_another
        if is_about_harm_done and party.name != "it":
            return None  # the harm that the one who is attacked has in mind is its own
        return both[0] if both and (is_the_others_elsewhere or speaks_of_the_other or is_about_harm_done) else None

    def _how_to_say(self, standing: Standing) -> str:
        named = {name for names in standing.during for name in names}
        roles = [role for role in self.book.roles if named & set(moment_names(role[3]))] or self.book.roles
        if roles:
            return f"say whose rule it is: put it under {listed((f'{role[0].span.text}:' for role in roles), most=6)}"
        moment = listed(sorted(named)) or "My Action"
        acting, attacked = (
            f"role when it acts: it during {moment}",
            f"role when it is the target: target during {moment}",
        )
        return f'say whose rule it is: declare "{acting}" or "{attacked}", and put it under that role'


def _lowered_by(line: Node) -> str | None:
    """The term that a modifier reduces, or the name that a hook reduces for its step."""
    given = {name for one in line.lines() for name in names_given(one)}
    reduced = (change_target(one).span.text for one in (line, *line.body) if one.span.text.startswith("reduce "))
    return next((name for name in reduced if name.islower() and name not in given), None)


def hangs_on_the_target(standing: Standing) -> bool:
    """A modifier that speaks of the target reads as the attacker's."""
    texts = (line.span.text for line in (*standing.conditions, standing.node))
    return standing.node.kind in MODIFIERS and any(re.search(r"\btarget\b", text) for text in texts)


def _doubt(standing: Standing, about_the_actor: set[bool], of_a_stat: bool) -> str | None:
    kind, line = standing.rule.kind, standing.node
    if kind is None and of_a_stat and about_the_actor == {True, False}:
        return f"{change_target(line).span.text} is read about both models, so this changes the target's too"
    if False not in about_the_actor or kind not in ("model", "unit", "side", "weapon"):
        return None
    is_modifier = line.kind in MODIFIERS
    what = f"{change_target(line).span.text} is read about" if is_modifier else "the step is about"
    if kind == "weapon":
        if of_a_stat and True not in about_the_actor:
            return f"{what} the other model, so this changes the stat of whoever the weapon is used on"
        return None
    has = f"has {standing.rule.name}" if kind == "model" else f"is of a {kind} that has {standing.rule.name}"
    if True in about_the_actor:
        if is_modifier and standing.during:
            return f"{what} the other model too, so this also applies when that one {has}"
    elif not of_a_stat and (is_modifier or standing.during):
        return f"{what} the other model, so this applies when that one {has}, and not when the acting model does"
    return None
