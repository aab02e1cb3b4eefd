"""Works out which lines of which rules reach a given place, and under what condition."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from rulelang.compiler.expressions.doubts import note_printed_values
from rulelang.compiler.expressions.grants import Grants
from rulelang.compiler.expressions.parties import IsTheParty, Parties
from rulelang.compiler.expressions.party_doubts import hangs_on_the_target
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names import operators
from rulelang.compiler.names.scope import Scope, as_kind
from rulelang.compiler.names.witness import Applied
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.amounts import Modified, Modifier, Modifying, rounding_slack
from rulelang.engine.operations.cards import CardNamed, HasCard, PlayerOf, SameCard
from rulelang.engine.operations.conditions import Either, all_of
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Filter, First, FirstHolder
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import ALLOWANCE, GAME, Constant, HasTrait, OwnerOf, is_slot
from rulelang.engine.operations.notes import RuleLine
from rulelang.engine.operations.phrase import Category
from rulelang.engine.operations.printed import PartOfDice
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import During
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import ANY_ACTION, HEIGHT, Remark, Rule, Standing, moment_names
from rulelang.language.declarations.types import TRUTH
from rulelang.language.diagnostics import RulesError, mistake, suggestion
from rulelang.language.source import Span
from rulelang.language.syntax.errors import AURA, OF_WEAPONS
from rulelang.language.syntax.lines import atoms_of, change_target
from rulelang.language.syntax.tree import CLAUSES, Node, wording

# The name under which a rule for each kind looks for the thing that it is about.
_IN_HAND = {"weapon": "weapon", "terrain": "piece", "marker": "marker"}


class StandingRules:
    def __init__(self, resolver: Resolving) -> None:
        self.resolver = resolver
        self.round_actions: set[str] = set()  # the blocks of the game's sequence in which actions are taken
        self.reached_in: dict[Standing, set[str]] = defaultdict(set)  # the actions that each line reaches
        self.parties = Parties(resolver)
        self.grants = Grants(resolver, self._held_by)
        self._of_stats: set[Standing] = set()
        self._reading_their_own: dict[Span, Expr] = {}  # modifiers that read the very value that they change
        self._counting_as: dict[tuple[str, str], list[Standing]] = defaultdict(list)  # by the kind and trait given
        self._modifiers: dict[object, list[tuple[Standing, Reading | None]]] = defaultdict(list)
        self._waivers: dict[Hashable, list[Standing]] = defaultdict(list)
        self._by_moment: dict[tuple[str, str], list[Standing]] = defaultdict(list)
        for standing in _in_filing_order(resolver.book.standing):
            with resolver.report.catching():
                self._file(standing)
        for name, action in resolver.book.actions.items():
            for line in action.body:
                if line.kind == "waive":
                    self._file(Standing(line, Rule(name), during=((name,),)))

    def _file(self, standing: Standing) -> None:
        node = standing.node
        if node.kind == "hook":
            for moment in moment_names(node[1]):
                self._file_hook(standing, self._by_moment[node[0].text, moment])
        elif node.kind == "allow":
            for passage in node[0]:
                self._by_moment["allow", passage.text].append(standing)
        elif node.kind == "counts_as":
            kind = "card" if standing.rule.card else standing.rule.kind or ""
            for trait in {trait for name in node[0] for trait in self.resolver.book.implied(kind, name.text)}:
                self._counting_as[kind, trait].append(standing)
        elif node.kind == "sentence":
            self.grants.file(standing)
        elif node.kind == "waive":
            self._waivers[wording(node[0])].append(standing)
        elif node.kind in CLAUSES or node.kind == "cost":
            book = self.resolver.book
            offers = {*book.actions, *book.options, ANY_ACTION}
            named = [moment for moments in standing.moments for moment in moments if moment in offers]
            if not named and all(standing.moments):  # a trait of actions may have none yet
                raise mistake(node.span, "this does not say which action it is for", 'put it under "during" the action')
            for moment in named:
                self._by_moment["offer", moment].append(standing)
        else:
            self._file_modifier(standing)

    def _file_hook(self, standing: Standing, hooks: list[Standing]) -> None:
        first = standing.node[2]
        rules = [hook.rule.name for hook in hooks]
        if first and first.text not in rules:
            raise mistake(first.span, f"no rule called {first.text} acts at that point", suggestion(first.text, rules))
        hooks.insert(rules.index(first.text) if first else len(hooks), standing)

    def _file_modifier(self, standing: Standing) -> None:
        target = self.resolver.phrases.read(atoms_of(change_target(standing.node)))
        if limit := standing.node.part("result_limit"):
            line = f"limit {target.span.text} {limit.span.text[2:]}"
            spare = f'to leave alone a {target.span.text} that starts past the limit, put both lines under a "while"'
            hint = f'"{line}" holds whatever the value was; {spare}'
            raise mistake(limit.span, "a modifier's limit is a line of its own", hint)
        whose = target.holes[0] if target.form == "possessive" else None
        if (
            whose
            and whose.form == "noun"
            and whose.data[0] in ("enemy", "friend")
            and whose.text not in self.resolver.phrases.locals
        ):
            raise mistake(whose.span, "this does not say which one's", AURA)
        if target.form in ("possessive", "its"):
            target = target.holes[-1]
        stats = {field.name for field in self.resolver.book.fields.values() if not field.tracked}
        is_dice = any(
            f.name == target.data and f.type == types.PRINTED_DICE for f in self.resolver.book.fields.values()
        )
        if is_dice and standing.node[0].text not in ("increase", "reduce", "improve", "worsen"):
            hint = f"to {standing.node.span.text.split()[0]} what is rolled, do it in a hook after the roll"
            raise mistake(
                standing.node.span, f"{target.text} is dice, so a modifier can only add dice, or add to its total", hint
            )
        if target.form == "term":
            self._modifiers[target.data[0]].append((standing, whose))
        elif target.text == HEIGHT and target.form != "name" and standing.rule.kind in ("terrain", "marker"):
            raise mistake(target.span, "only a model's height can be changed", "remove the piece, and put a new one")
        elif (target.form == "name" and target.data in stats) or target.text in (ALLOWANCE, HEIGHT):
            self._modifiers[target.data if target.form == "name" else target.text].append((standing, whose))
            self._of_stats.add(standing)
            self.resolver.changes_heights |= target.text == HEIGHT
        else:
            hint = 'to change state or a roll once, put the line under "before" or "after" a step; or change a stat'
            if any(trait.value and trait.name == target.data for trait in self.resolver.book.traits.values()):
                hint = (
                    f"{target.text} is a trait, so make a term of its value, use that in the game, and change the term"
                )
            hint = OF_WEAPONS if target.form == "possessive" else hint
            raise mistake(
                target.span, f'only a stat or a term can be changed all the time, not "{target.span.text}"', hint
            )

    def at(self, when: str, names: tuple[str, ...]) -> list[Standing]:
        """The hooks, prices ("allow") or clauses and costs ("offer") of a block, given its names."""
        found = [standing for name in names for standing in self._by_moment.get((when, name), ())]
        return list(dict.fromkeys(found))

    def reach(self, standing: Standing, scope: Scope, changes: object = None) -> Applied | None:
        applied = self._reach(standing, scope)
        return applied and self._attached(standing, applied, scope, changes)

    def _attached(self, standing: Standing, applied: Applied, place: Scope, changes: object = None) -> Applied:
        self.resolver.expanded.add(standing.node.span)
        return self.resolver.witness.rule_line(standing, applied, place, changes)

    def _reach(self, standing: Standing, scope: Scope, says_whose: bool = False) -> Applied | None:
        """`says_whose` is for a line that names the owner of the value that it changes."""
        span, guards = standing.node.span, self._during(standing, scope)
        if guards is None:
            return None
        if standing in scope.expanding:
            self._note_chain_reaction(standing)
            return None
        holder = each = part = None
        self.parties.doubts.weapons.note_backfire(standing, scope)
        if standing.party:
            if (cast := self.parties.casting(standing.party, scope)) is None:
                return None
            if standing.node.kind != "waive" and not says_whose:
                guards.append(self.parties.is_its_own(standing, cast.player, scope, standing in self._of_stats))
            self.parties.doubts.histories.note_under_a_role(standing, cast.player, scope)
            part = self._part_of_the_party(standing, cast.player, scope, says_whose)
            it = as_kind(part, "model") if part and cast.player.type == types.UNIT else None
            self.parties.doubts.note_the_fallen(standing, scope)
            if not self.resolver.identities.are_one(it or cast.player, scope.subject):
                scope = scope.about(it or cast.player)
            scope = scope.but(names=cast.names)
        elif not says_whose and (standing.rule.kind or hangs_on_the_target(standing)):
            self.parties.doubts.note(standing, scope)
        if standing.node.kind == "change" and not (standing.party or says_whose):
            self.parties.doubts.histories.note_without_a_role(standing, scope)
        scope = scope.entering(standing, span).but(rule=standing.rule.name, holder=None, owned=False)
        if standing.rule.kind:
            if (held := self._holder(standing, scope, part)) is None:
                return None
            guard, scope, holder, each = held
            guards.append(guard)
        self.parties.doubts.note_a_units_place(standing, scope)
        guards += self._conditions(standing, scope)
        self.reached_in[standing].update(scope.within[:1])
        return Applied(all_of(guards, span), scope, holder, each)

    def _part_of_the_party(self, standing: Standing, player: Expr, scope: Scope, says_whose: bool) -> Expr | None:
        """The model or the weapon whose stat is being read, where the party may have several that hold the rule."""
        kind, line = standing.rule.kind, standing.node.span.text
        if standing not in self._of_stats or (says_whose and "weapon's" not in line):
            return None
        is_one_of_several = (kind == "weapon" and "weapon" not in scope.names) or (
            kind == "model" and player.type == types.UNIT
        )
        return as_kind(scope.subject, kind) if kind and is_one_of_several else None

    def _during(self, standing: Standing, scope: Scope) -> list[Expr] | None:
        """The `during` lines that must be tested in play, or None if one of them cannot hold here."""
        tests = [self.is_inside(moments, standing.node.span, scope) for moments in standing.during]
        if any(isinstance(test, Constant) and not test.value for test in tests):
            return None
        return [test for test in tests if isinstance(test, During)]

    def is_inside(self, moments: tuple[str, ...], span: Span, scope: Scope) -> Expr:
        if any(moment in scope.within for moment in moments):
            return Constant(True, TRUTH, span)
        outer = tuple(moment for moment in moments if moment in self.round_actions)
        return During(outer, span) if outer and ANY_ACTION in scope.within else Constant(False, TRUTH, span)

    def _conditions(self, standing: Standing, scope: Scope) -> list[Expr]:
        tests = ((condition, self.resolver.typed(condition, scope, TRUTH)) for condition in standing.conditions)
        return [RuleLine(TRUTH, condition.span, test, counts_when=True) for condition, test in tests]

    def _note_chain_reaction(self, standing: Standing) -> None:
        repeats_by_itself = any(line.kind in ("repeat_while", "repeat_until") for line in standing.node.lines())
        if standing.node.kind == "hook" and standing.node[0].kind != "INSTEAD_OF" and not repeats_by_itself:
            step = "a move" if standing.is_part_way else standing.node[1].span.text
            message = f"this hook leads to {step} again, and is not set off a second time"
            hint = 'for a chain reaction, mark each one in state here, and go through them with "repeat while"'
            self.resolver.remarks.append(
                Remark("chain-reaction", standing.node.span, standing.rule.name, message, hint)
            )

    def remarks_on_parties(self) -> Iterator[Remark]:
        return self.parties.doubts.remarks(self._of_stats)

    # ---- Traits

    def has_trait(self, name: str, thing: Expr, kind: str, span: Span, scope: Scope) -> Expr:
        """The test that a thing has a trait itself, or through a `counts as` or a `gains` whose condition holds."""
        self.parties.doubts.note_own_trait(name, thing, span, scope)
        own = HasTrait(name, TRUTH, span, thing)
        lent = [self._lent(standing, thing, scope) for standing in self._counting_as.get((kind, name), ())]
        return self.grants.has_trait(Either(span, own, *filter(None, lent)) if any(lent) else own, name, thing, scope)

    def _held_by(self, standing: Standing, holder: Expr, place: Scope) -> Applied | None:
        rule, span, guards = standing.rule, standing.node.span, self._during(standing, place)
        if guards is None:
            return None
        scope = place.entering(standing, span).about(holder).but(rule=rule.name)
        if standing.party:
            if (cast := self.parties.casting(standing.party, place)) is None:
                return None
            guards.append(self.parties.takes_part(holder, cast.player, span))
            scope = scope.but(names=cast.names)
        if rule.kind:
            guards.append(self._has(rule, holder, scope))
            scope = scope.naming(self.names_of_the_holder(rule, holder, span, scope))
        applied = Applied(
            all_of([*guards, *self._conditions(standing, scope)], span), scope, holder if rule.kind else None
        )
        return self._attached(standing, applied, place)

    def _lent(self, standing: Standing, thing: Expr, scope: Scope) -> Expr | None:
        rule, span, guards = standing.rule, standing.node.span, self._during(standing, scope)
        if guards is None or standing in scope.expanding:
            return None
        if standing.party:
            if (cast := self.parties.casting(standing.party, scope)) is None:
                return None
            guards.append(self.parties.takes_part(thing, cast.player, span))
            scope = scope.but(names=cast.names)
        scope = scope.entering(standing, span).about(thing).but(rule=rule.name)
        if rule.card:
            guards.append(SameCard(TRUTH, span, thing, CardNamed(rule.name, span, PlayerOf(GAME.type, span, thing))))
        else:
            guards.append(self._has(rule, thing, scope))
        try:
            guards += self._conditions(standing, scope.naming(self.names_of_the_holder(rule, thing, span, scope)))
        except RulesError as error:  # such a `while` was once never read, so it must not stop the rules from loading
            why = error.diagnostics[0].message if error.diagnostics else "it has a mistake"
            message = f'this does not hold wherever its "while" cannot be tested: {why}'
            self.resolver.remarks.append(
                Remark("ignored-condition", span, rule.name, message, 'put it under "during" the action')
            )
            return None
        applied = self._attached(standing, Applied(all_of(guards, span), scope, thing), scope)
        return RuleLine(TRUTH, span, applied.guard, counts_when=True)

    def _has(self, rule: Rule, thing: Expr, scope: Scope) -> Expr:
        if rule.card:
            return HasCard(rule.name, thing.span, thing)
        return self.has_trait(rule.name, thing, rule.kind or "", thing.span, scope)

    def names_of_the_holder(self, rule: Rule, thing: Expr, span: Span, scope: Scope) -> dict[str, Expr]:
        kind = rule.kind or ""
        names = {_IN_HAND[kind]: thing} if kind in _IN_HAND else {}
        if not rule.card and (trait := self.resolver.book.traits[kind, rule.name]).value:
            names["x"] = self.grants.value_of(trait, thing, span, scope)
        return names

    def _holder(self, standing: Standing, scope: Scope, known: Expr | None) -> Applied | None:
        """Finds the thing whose trait or card this is: the one in hand, or else each that there is."""
        rule, span, each, spoken_of = standing.rule, standing.node.span, None, None
        kind = rule.kind or ""
        named = scope.names.get(_IN_HAND.get(kind, ""))
        if standing.party and named and not self._is_the_subjects(named, scope):
            named = None  # the weapon in hand is the other party's
        thing = known or (scope.subject if kind in scope.subject.type.kinds else None)
        thing = thing or (named if named and named.type == types.one(kind) else None) or self._current(standing, scope)
        self.parties.doubts.weapons.note_weapon(standing, thing is not None, scope)
        if thing is None:
            owner = next(filter(None, map(scope.current, types.OWNERS.get(kind, ()))), GAME)
            member = self.resolver.local(types.one(kind), span)
            every = self.grants.carried(Things(kind, span, owner), scope)
            holders = Filter(every.type, span, member.slot, every, self._has(rule, member, scope))
            if standing.node.kind == "hook":
                self.parties.doubts.note_each_holder(standing, owner, scope)
                thing, each = member, (member, holders)
                bearer = OwnerOf("model", span, member) if kind == "weapon" else member
                scope = scope if standing.is_part_way and not standing.names_the_mover else scope.about(bearer)
            elif kind == "weapon" and owner.type == types.MODEL:
                thing, spoken_of = First(member.type, span, holders), FirstHolder(member.type, span, holders)
            else:
                return None
        inside = scope.naming(self.names_of_the_holder(rule, spoken_of or thing, span, scope)).but(
            holder=thing if rule.card else None
        )
        return Applied(self._has(rule, thing, scope), inside, thing, each)

    def _current(self, standing: Standing, scope: Scope) -> Expr | None:
        kind = standing.rule.kind or ""
        return as_kind(scope.subject, kind) if standing.party and kind != "game" else scope.current(kind)

    def _is_the_subjects(self, thing: Expr, scope: Scope) -> bool:
        identities = self.resolver.identities
        return thing.type.kind != "weapon" or identities.are_one(identities.bearer(thing), scope.subject)

    def waivers(self, clause: Node, scope: Scope, only_during: str = "") -> list[Expr]:
        """`only_during` names an option, whose `not after itself` is not lifted with that of the action round it."""
        lines = self._waivers.get(wording(clause), [])
        if only_during:
            lines = [line for line in lines if any(only_during in moments for moments in line.during)]
        found = ((standing, self.reach(standing, scope)) for standing in lines)
        return [
            RuleLine(TRUTH, standing.node.span, reach.guard, counts_when=True) for standing, reach in found if reach
        ]

    def modified(self, base: Expr, target: object, scope: Scope) -> Expr:
        """`base` with the modifiers of a stat, a term or the move allowance that reach this place."""
        if target not in self._modifiers:
            return base
        if ("modifying", target) in scope.expanding:
            line = scope.expanding[scope.expanding.index(("modifying", target)) + 1 :][:1]
            self._reading_their_own.update((one.node.span, base) for one in line if isinstance(one, Standing))
            return base
        found = list(self._modifiers_at(base, target, scope.entering(("modifying", target), base.span)))
        if self._reading_their_own and len(found) > 1:
            note_printed_values(self.resolver, self._reading_their_own, [modifier for modifier, _, _ in found])
        return Modified(base, found) if found else base

    def _modifiers_at(self, base: Expr, target: object, scope: Scope) -> Iterator[Modifying]:
        is_of_printed_dice = any(isinstance(part, PartOfDice) for part in (base, *base.args))
        for standing, whose in self._modifiers[target]:
            with self.resolver.report.catching():
                reach = (
                    self._reach_through(standing, whose, scope, target)
                    if whose
                    else self.reach(standing, scope, target)
                )
                if reach:
                    line = standing.node
                    want: Category = "test" if base.type == TRUTH else "value"
                    amount = self.resolver.value(line[2], reach.scope, want)
                    if is_of_printed_dice and _adds_dice(line, amount) != (base.type == types.HANDFUL):
                        continue  # it is for the stat's other part: the dice, or the bonus
                    how, by = operators.change_of(line, base.type, amount, is_a_modifier=True)
                    yield Modifier(how, standing.rule.name, line.span), reach.guard, by
                    if way := operators.rounding_of(line, amount):
                        slack = Constant(rounding_slack(base.type), types.NUMBER)
                        yield Modifier(f"round {way}", standing.rule.name, line.span), reach.guard, slack

    def _reach_through(self, standing: Standing, whose: Reading, scope: Scope, changes: object) -> Applied | None:
        """`worsen target's Save`: the rule is the acting model's, and it counts when the stat read is the target's."""
        actor = [subject for subject in scope.subjects if is_slot(subject, ACTOR)]
        is_the_actors = actor and whose.text != "weapon" and not standing.party
        reach = self._reach(standing, scope.about(actor[0]) if is_the_actors else scope, says_whose=True)
        if reach is None or (whose.text in self.resolver.phrases.locals and whose.text not in reach.scope.names):
            return None
        owner = operators.as_thing(self.resolver.reading(whose, reach.scope))
        self.parties.doubts.note_owner(standing, owner, scope)
        same = IsTheParty(TRUTH, whose.span, as_kind(scope.subject, owner.type.kind) or scope.subject, owner)
        return self._attached(standing, reach._replace(guard=all_of([same, reach.guard], whose.span)), scope, changes)


def _adds_dice(line: Node, amount: Expr) -> bool:
    """`by 1 die` is a die of the stat's own size, which `by d6` could not be."""
    return amount.type == types.HANDFUL and all(part.kind != "DICE" for part in line[2].walk())


def _in_filing_order(lines: list[Standing]) -> list[Standing]:
    """A hook that goes ahead of another rule's is filed after that one, which may itself go ahead of a third."""
    waiting = [line for line in lines if line.node.kind == "hook" and line.node[2]]
    ordered = [line for line in lines if line.node.kind != "hook" or not line.node[2]]
    while waiting:
        unfiled = {line.rule.name for line in waiting}
        ordered.append(next((line for line in waiting if line.node[2].text not in unfiled), waiting[0]))
        waiting.remove(ordered[-1])
    return ordered
