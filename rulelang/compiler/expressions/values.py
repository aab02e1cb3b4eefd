"""Resolves names and checks types, turning the syntax of a value into an `Expr`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rulelang.compiler.expressions import built_ins, comparisons, filters
from rulelang.compiler.expressions.arguments import Argument, blame_the_subject
from rulelang.compiler.expressions.doubts import (
    note_idle_owner,
    note_quoted_name,
    note_said_of_itself,
    note_two_names_for_one,
    note_two_of_a_kind,
    note_whoever_is_in_hand,
)
from rulelang.compiler.expressions.paths import Paths
from rulelang.compiler.expressions.quotes import Quotes
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.expressions.standing_rules import StandingRules
from rulelang.compiler.expressions.table_questions import worded
from rulelang.compiler.expressions.whose_weapon import with_the_owners_weapon
from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import convert
from rulelang.compiler.names.scope import Scope, as_kind
from rulelang.compiler.names.witness import Witness
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.amounts import ARITHMETIC, Subtract
from rulelang.engine.operations.cards import CardNamed, CopyNamed
from rulelang.engine.operations.conditions import AllOf, Cases, Either, Not, OptionTaken, Waivable, all_of, negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import Within
from rulelang.engine.operations.graph import ActionGraph, After, Edge, EdgeKind
from rulelang.engine.operations.groups import AllTheirs, Alone, Without
from rulelang.engine.operations.members import Enemies, Friends, Things, WeaponsInHand
from rulelang.engine.operations.names import (
    GAME,
    Constant,
    Local,
    NeutralSide,
    OwnerOf,
    StateOf,
    StatOf,
    TheGame,
)
from rulelang.engine.operations.notes import RuleLine, Same, Term
from rulelang.engine.operations.phrase import Category
from rulelang.engine.operations.printed import PartOfDice, WithOtherParts
from rulelang.engine.world.aspects import Aspect
from rulelang.language import limits
from rulelang.language.declarations import literals, types
from rulelang.language.declarations.rulebook import ANY_ACTION, Field, Remark, Rulebook, Standing, moment_names
from rulelang.language.declarations.types import NUMBER, TRUTH, Type
from rulelang.language.diagnostics import Report, RulesError, listed, mistake, suggestion
from rulelang.language.source import Span
from rulelang.language.syntax.kinds import KIND_OF_WORD, PLURALS
from rulelang.language.syntax.lines import (
    HOLE,
    atoms_of,
    names_given,
    parameter_names,
    pattern_items,
    row_test,
    without_articles,
)
from rulelang.language.syntax.tree import CLAUSES, Node, requirement, says_one
from rulelang.table.things import NOBODY

# Stands for a name whose own line has a mistake, so that its uses report nothing more.
UNKNOWN = Constant(NOBODY, types.NO_THING)


class Resolver(Resolving):
    def __init__(self, book: Rulebook, phrases: Phrasebook, report: Report, witness: Witness | None = None) -> None:
        super().__init__(book, phrases, report, witness or Witness())
        self.graph = ActionGraph()
        ends = (line[0] for line in book.lines() if line.kind == "end")
        self.ended = {ANY_ACTION if name.kind == "THE_ACTION" else name.text for name in ends}
        self.callers: dict[str, Scope] = {}  # for each step, what it sees where it is first used
        self.standing = StandingRules(self)
        self.quotes = Quotes(self, self.aside)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What is read in here is only shown. It adds no edge, uses no rule, and gives rise to no warning."""
        kept = self.graph, self.report, self.expanded, self.passed, self.remarks, self.latest, self.witness
        self.graph, self.report, self.expanded, self.passed, self.remarks = ActionGraph(), Report(), set(), {}, []
        self.latest, self.witness = {}, Witness()
        try:
            with self.standing.parties.doubts.unnoted():
                yield
        finally:
            self.graph, self.report, self.expanded, self.passed, self.remarks, self.latest, self.witness = kept

    def value(self, node: Node, scope: Scope, want: Category = "value") -> Expr:
        match node.kind:
            case "phrase" | "sentence" | "target":
                return self.reading(self.phrases.read(atoms_of(node)), scope, want)
            case "all" | "either" if self._joins_groups(node, want):
                return self.group(node, scope)
            case "all" | "either":
                tests = list(self._each_test(node, scope))
                comparisons.check_subjects(self.phrases, node, tests, scope)
                return (AllOf if node.kind == "all" else Either)(node.span, *tests)
            case "negation":
                return Not(TRUTH, node.span, self.typed(node[0], scope, TRUTH))
            case "after":
                return self.after(node, scope, "affects", always=False)
            case "during":
                return self.standing.is_inside(moment_names(node[0]), node.span, scope)
            case "comparison":
                return comparisons.resolve(self, node, scope)
            case "bound":
                amount = operators.as_amount(self.value(node[0], scope))
                direction = operators.bound_direction(node[1], amount.type)
                return ARITHMETIC[direction](amount.type, node.span, amount, self.typed(node[2], scope, amount.type))
            case "negative":
                amount = operators.as_amount(self.value(node[1], scope))
                return Subtract(amount.type, node.span, Constant(0, amount.type), amount)
        left, right = self.value(node[0], scope, want), self.value(node[2], scope, want)
        return operators.arithmetic(node[1].text, left, right, node.span)

    def _joins_groups(self, joined: Node, want: Category) -> bool:
        """The words of `(followers and boss)` do not show that it is a group, but the place where it stands does."""
        has_no_test = all(self.phrases.category(part) != "test" for part in joined)
        return self.phrases.category(joined) == "group" or (want == "group" and has_no_test)

    def _each_test(self, node: Node, scope: Scope) -> Iterator[Expr]:
        faults = []
        for part in node:
            try:
                yield self.typed(part, scope, TRUTH)
            except RulesError as error:
                faults.append(error)
        if faults:
            raise RulesError(diagnostic for error in faults for diagnostic in error.diagnostics)

    def clause(self, node: Node, scope: Scope, always: bool = False, of_action: bool = False) -> Expr:
        """What an `only`, `not` or `never` line requires, with the rules that waive it."""
        self.witness.line(node.span, scope)
        is_the_options_own = scope.block in self.book.options and any(part in self.option_taken for part in node.walk())
        waivers = self.standing.waivers(node, scope, only_during=scope.block if is_the_options_own else "")
        if node.kind == "never":
            test: Expr = Constant(False, TRUTH, node.span)
        else:
            wanted, inner = requirement(node)
            if inner.kind == "after" and of_action:
                test = self.after(inner, scope, "requires" if wanted else "forbids", always and not waivers, node.span)
            else:
                test = self.typed(inner, scope, TRUTH)
            test = test if wanted else negation(test)
        if waivers:
            test = Waivable(node.span, *waivers, test)
        return RuleLine(TRUTH, node.span, test, counts_when=False)

    def after(self, node: Node, scope: Scope, kind: EdgeKind, always: bool, clause: Span | None = None) -> Expr:
        if node in self.option_taken:
            return OptionTaken(TRUTH, node.span, self.option_taken[node])
        if node[0].kind == "ITSELF" and scope.block in self.book.options:
            message = f'"itself" is the action here, and not the option {scope.block}'
            hint = 'say it in a clause of the option, in a menu that repeats; or set some state, and use "not if"'
            self.remarks.append(Remark("whose-rule", node.span, scope.rule, message, hint))
        later = scope.within[0] if scope.within else self.book.name
        is_the_action = node[0].kind in ("ITSELF", "THE_ACTION")  # the second is an old save's reading of the first
        earlier = {later: node.span} if is_the_action else {name.text: name.span for name in node[0]}
        guard = self._things_meant(node[1], scope) if node[1] else None
        key = next(self._slots)
        for name, span in earlier.items():
            if name not in self.book.actions:
                raise mistake(span, f'there is no action called "{name}"', suggestion(name, self.book.actions))
            self.graph.add(Edge(name, later, kind, clause or node.span, guard, scope.rule, always), key)
        actor = self.actor_of(list(earlier), node.span, scope)
        self.standing.parties.doubts.histories.note_in_a_term(node.span, actor, scope)
        return After(self.graph, later, key, node.span, *((actor, guard) if guard else (actor,)))

    def _things_meant(self, words: Node, scope: Scope) -> Expr:
        """`with weapon` is the one that has that name here, and `with a weapon` is any."""
        name = without_articles(words.span.text)
        given = scope.names.get(name) if name in KIND_OF_WORD else None
        is_one = given and given.type.member.is_thing and not says_one(words)
        return operators.as_group(self.named(name, words.span, scope)) if is_one else self.group(words, scope)

    def actor_of(self, actions: Sequence[str], span: Span, scope: Scope) -> Expr:
        """The model or the unit in hand, whichever takes these actions."""
        kind, *others = sorted({self.book.actor_of(action) for action in actions} or {"model"})
        if others:
            raise mistake(
                span, "some of these actions are for models, and some for units", "give each kind its own line"
            )
        if (actor := scope.current(kind)) is None:
            raise mistake(
                span,
                f"this is about the actions of a {kind}, and there is no {kind} here",
                'use "for each", or name one',
            )
        return actor

    # ---- Runs of words

    def reading(self, reading: Reading, scope: Scope, want: Category = "value") -> Expr:
        self.grow(reading.atoms[0].span)
        self.latest[reading] = expr = self._reading(reading, scope, want)
        self.aspects |= expr.reads
        return expr

    def modified(self, base: Expr, target: object, scope: Scope) -> Expr:
        return self.standing.modified(base, target, scope)

    def _reading(self, reading: Reading, scope: Scope, want: Category) -> Expr:
        match reading.form:
            case "token":
                return self.latest.get(reading) or self._token(reading.data)
            case "brackets":
                return self.value(reading.data, scope, want)
            case "local":
                # Where no line has given the name, a built-in phrase of that spelling is meant.
                if reading.data not in scope.names and (
                    hidden := self.phrases.matcher(reading.span).hidden_by(reading)
                ):
                    return self._reading(hidden, scope, want)
                return self.named(reading.data, reading.span, scope)
            case "name":
                note_quoted_name(self, reading, scope)
                return self.name(reading.data, reading.span, scope, want)
            case "noun":
                return self._noun(reading, scope, want)
            case "its":
                return self._of(scope.spoken.subject, reading, scope, want)
            case "their":
                if not scope.tested:
                    hint = 'it stands inside a test, as in "friends within their Reach of it"; elsewhere, say whose'
                    raise mistake(reading.span, '"their" has nobody to stand for here', hint)
                return self._of(scope.tested, reading, scope, want)
            case "possessive":
                return self._possession(reading, scope, want)
            case "handful":
                number = convert(self.reading(reading.holes[0], scope), NUMBER)
                faces = (
                    self.book.dice[reading.data] if isinstance(reading.data, str) else literals.dice(reading.data)[1]
                )
                return Same(Type(types.HANDFUL.kinds, faces=faces), reading.span, number)
            case "filter":
                expr = filters.resolve(self, reading, scope)
            case "term":
                expr = self._term(reading, scope, want)
            case _:
                expr = built_ins.resolve(self, reading, scope)
        if expr.work > limits.EXPRESSION_WORK:
            raise mistake(reading.span, f"working this out would take over {limits.EXPRESSION_WORK:,} steps")
        return worded(expr, reading, scope, self.latest) if expr.reads & Aspect.TABLE else expr

    def _of(self, owner: Expr, possessive: Reading, scope: Scope, want: Category) -> Expr:
        inside = with_the_owners_weapon(self, owner, possessive, scope.testing(owner, owned=True))
        value = self.reading(possessive.holes[-1], inside, want)
        note_idle_owner(self, owner, possessive, value, scope)
        return value

    def _possession(self, reading: Reading, scope: Scope, want: Category) -> Expr:
        whose, what = reading.holes
        owner = self.reading(whose, scope)
        is_singular = whose.form in ("noun", "term") and not whose.holes and whose.data[1]  # `first enemy's weapons`
        if is_singular or not (owner.type.many and owner.type.member.is_thing and what.category == "group"):
            return self._of(operators.as_thing(owner), reading, scope, want)
        member = self.member(owner, reading.span)
        each = operators.as_group(self.reading(what, scope.testing(member, owned=True), want))
        for test in (part for part in each.walk() if isinstance(part, Within) and each.type.kind == "weapon"):
            if isinstance(place := test.args[2], Alone) and place.args[0] is member:
                raise mistake(test.span, "this does not say from where", f"write: {test.span.text} of it")
        return AllTheirs(each.type, reading.span, member.slot, owner, each)

    def _token(self, token: Node) -> Expr:
        if token.kind == "STRING":
            return operators.word(token.text, token.span)
        if token.kind == "DICE":
            number, faces = literals.dice(token)
            return Constant(1 if number is None else number, Type(types.HANDFUL.kinds, faces=faces), token.span)
        return Constant(literals.amount(token), literals.LITERAL_TYPES[token.kind], token.span)

    def named(self, name: str, span: Span, scope: Scope) -> Expr:
        found = scope.names.get(name)
        if found is UNKNOWN:
            raise RulesError([])
        if found is None:
            where = f" in {scope.block}" if scope.block else " here"
            hint = f"the names there are {listed(scope.names, 'and')}" if scope.names else None
            if scope.rule:
                is_narrowed = any(isinstance(line, Standing) and line.during for line in scope.expanding)
                where_first = None if is_narrowed else f'say where {scope.rule} applies with "during"'
                in_state = "to carry a value from a hook to another hook or to a modifier, keep it in state"
                hint = "; ".join(filter(None, (where_first, hint, in_state)))
            step = self.book.steps.get(scope.block)
            if scope.rule and step and step[1].kind == "pattern":
                hint = f'that step says "{step[1].span.text}", so use those names'
            elif scope.rule and (givers := _steps_that_give(name, self.book)):
                hint = f"it is given in {listed(givers, 'and')}, so hook that step"
                if scope.block in givers:
                    hint = f'it is given inside {scope.block}, so only a hook "after" that step has it'
                elif scope.block in self.book.actions:
                    hint += f', under "during {scope.block}:"'
            roles = [role[0].span.text for role in self.book.roles if f" as {name} " in f"{role.span.text} "]
            if scope.rule and roles and not scope.has_a_role:
                hint = f"a role gives that name, so put the line under {listed((f'{role}:' for role in roles), most=4)}"
            raise mistake(span, f'nothing is called "{name}"{where}', hint)
        self.witness.name(name, found, span, scope)
        return found.at(span) if isinstance(found, Local) else found

    def name(self, name: str, span: Span, scope: Scope, want: Category = "value") -> Expr:
        """A stat, state or trait of the nearest subject that has it; or else a word or a card."""
        for subject in (*(scope.subjects[-1:] if scope.speaker else reversed(scope.subjects)), GAME):
            for kind in subject.type.kinds_and_owners:
                field, trait = self.book.fields.get((kind, name)), self.book.traits.get((kind, name))
                if not (field or trait) or (subject is not GAME and subject not in scope.outward(kind)):
                    continue
                if owner := as_kind(subject, kind):
                    self.witness.attribute(name, owner, span, scope)
                    if field:
                        return self._field(field, owner, span, scope)
                    if trait and trait.value and want != "test":
                        return self.standing.grants.value_of(trait, owner, span, scope)
                    return self.standing.has_trait(name, owner, kind, span, scope)
        if name in self.book.neutral:
            return NeutralSide(name, span)
        if name in self.book.words:
            return operators.word(name, span)
        if name in self.book.cards:
            return (CopyNamed if self.book.cards[name].copies > 1 else CardNamed)(
                name, span, scope.current("side") or GAME
            )
        owners = [PLURALS[kind] for kind, known in (*self.book.fields, *self.book.traits) if known == name]
        about = f"this is about {scope.subject.type}" if scope.subject is not GAME else "nothing is in hand here"
        whose = "piece" if owners[0] == "terrain" else KIND_OF_WORD[owners[0]]
        hint = f'say whose, as in {whose}\'s {name}, or put the line under "for each"'
        raise mistake(span, f"{name} belongs to {listed(owners, 'and')}, but {about}", hint)

    def _field(self, field: Field, owner: Expr, span: Span, scope: Scope) -> Expr:
        if field.tracked:
            return StateOf(field, span, owner)
        printed = StatOf(field, span, owner)
        if field.type != types.PRINTED_DICE:
            return self.standing.modified(printed, field.name, scope.about(owner))
        bonus = self.standing.modified(PartOfDice("bonus", printed), field.name, scope.about(owner))
        dice = Same(types.HANDFUL, span, PartOfDice("number", printed))
        number = self.standing.modified(dice, field.name, scope.about(owner))
        is_as_printed = isinstance(bonus, PartOfDice) and number is dice
        return printed if is_as_printed else WithOtherParts(field.type, span, printed, number, bonus)

    def _noun(self, reading: Reading, scope: Scope, want: Category) -> Expr:
        (kind, singular), span = reading.data, reading.span
        given = None if scope.owned else scope.names.get(reading.text)
        if given and (want != "group" or self._hides_the_group(given, reading)):
            note_two_of_a_kind(self, given, reading, scope)
            return self.named(reading.text, span, scope)
        if kind == "game":
            return TheGame(GAME.type, span)
        if singular and want != "group" and kind not in ("terrain", "enemy", "friend"):
            return self._in_hand(kind, reading, scope)
        if kind in ("enemy", "friend"):
            of = scope.current("model") if "side" not in scope.subject.type.kinds else None
            if scope.subject.type.kinds <= {"marker", "terrain"}:
                of = self._for_scenery(of or scope.current("side"), reading, scope)
            if (of := of or scope.current("side")) is None:
                hint = 'under "for each model:" or "for each side:", test it with "if" on a line of its own'
                message = f'"{reading.text}" needs a model or a side to be in hand, and there is none here'
                raise mistake(span, message, hint)
            if scope.force and kind == "friend":  # a force is judged before it is on the table
                return Without(types.MODEL.group, span, Things("model", span, scope.force), of)
            return (Enemies if kind == "enemy" else Friends)(types.MODEL.group, span, of)
        owner = scope.subject if scope.owned else GAME
        if owner is not GAME and not owner.type.kinds & {*types.OWNERS.get(kind, ()), "side"}:
            hint = "say whose, as in its unit's models or its side's models"
            hint += '; or, where the term is used, put "its unit\'s" before it'
            if owner.type.kind == kind == "weapon":
                hint = "for all that its bearer has, write: its model's weapons"
            raise mistake(span, f"{owner.type} has no {PLURALS[kind]} of its own", hint)
        if not scope.owned and kind == "weapon" and not scope.current("model") and (unit := scope.current("unit")):
            return self.standing.grants.carried(WeaponsInHand(kind, span, unit), scope)
        if not scope.owned and kind in ("weapon", "card"):
            owner = (scope.current("model") if kind == "weapon" else None) or scope.current("side") or GAME
        if not scope.owned and kind in ("model", "unit"):
            owner = scope.force or GAME
        return self.standing.grants.carried(Things(kind, span, owner), scope)

    def _for_scenery(self, in_hand: Expr | None, noun: Reading, scope: Scope) -> Expr:
        """Whose enemies or friends are meant where a marker or a piece is the subject."""
        if in_hand and scope.owned:
            message = (
                f"these are the {noun.text} of the model or the side in hand, and not of this {scope.subject.type.kind}"
            )
            hint = f"for those of its owner, write it like: marker's side's {noun.text}"
            self.remarks.append(Remark("whose-rule", noun.span, scope.rule or scope.block, message, hint))
        return in_hand or scope.subject

    def _hides_the_group(self, given: Expr, noun: Reading) -> bool:
        """After `choose weapon from weapons`, `any weapon` is still the group: the name is one of that very kind."""
        kind = "model" if noun.data[0] in ("enemy", "friend") else noun.data[0]
        is_one_of_them = not given.type.many and kind in given.type.kinds
        declared = given.span if isinstance(given, Local) else noun.span  # a term's parameter is on the term's own line
        return not is_one_of_them and self.book.prefer(declared, noun.span, noun.text)

    def _hides_the_term(self, reading: Reading, scope: Scope) -> bool:
        """Whether a term's words stand here for a name that some line has given."""
        if reading.holes or scope.owned or reading.text not in scope.names:
            return False
        lexicon = self.phrases.matcher(reading.span).lexicon
        if reading.text in lexicon.only_supplied:
            return not self.book.prefer(reading.data[0].span, reading.span, reading.text)
        return reading.text not in lexicon.given_by_the_other

    def _in_hand(self, kind: str, reading: Reading, scope: Scope) -> Expr:
        if scope.owned and kind == "side" and scope.subject.type.kinds <= {"marker", "terrain"}:
            is_its = reading.span.whole_line[: reading.span.column - 1].endswith("its ")
            if is_its and scope.current("side"):
                message = f'"its side" is the owner of the {scope.subject.type.kind} here, if it has one'
                hint = f'for the side in hand, write "side" alone; for the owner, name the {scope.subject.type.kind}'
                self.remarks.append(Remark("whose-rule", reading.span, scope.rule or scope.block, message, hint))
            return OwnerOf(kind, reading.span, scope.subject)
        if found := as_kind(scope.subject, kind) if scope.owned else scope.spoken.current(kind):
            return found.at(reading.span) if isinstance(found, OwnerOf) else found
        message, hint = f"there is no one {reading.text} in hand here", 'choose one, or use "for each"'
        if scope.rule and (action := next((name for name in scope.within if name in self.book.actions), None)):
            message += f", when {action} reaches this line"
            hint += f'; or keep the rule to actions that choose a {reading.text}, with "during"'
        raise mistake(reading.span, message, hint)

    def _term(self, reading: Reading, scope: Scope, want: Category) -> Expr:
        term, singular = reading.data
        if self._hides_the_term(reading, scope):
            return self.named(reading.text, reading.span, scope)
        if term in scope.expanding:
            circle = [t for t in scope.expanding[scope.expanding.index(term) :] if t in self.book.terms]
            names = listed((f'"{t[0].span.text}"' for t in circle if isinstance(t, Node)), "and")
            raise mistake(
                term[0].span, f"{names} {'is defined by itself' if len(circle) == 1 else 'define each other'}"
            )
        note_two_names_for_one(self, term, reading.span, scope)
        note_said_of_itself(self, term, reading, scope)
        arguments = self.arguments(term[0], reading, scope)
        paths = Paths(self, reading.span, reading.category == "test")
        arguments = {name: paths.point_of(value) for name, value in arguments.items()}
        if scope.subject.type == types.PATH and pattern_items(term[0])[0] != HOLE:
            scope = scope.but(subjects=(*scope.subjects[:-1], paths.point_of(scope.subject)))
        inside = scope.naming(arguments).but(speaker=None, owned=scope.owned and reading.category == "group")
        if pattern_items(term[0])[0] == HOLE:
            inside = inside.leading_with(next(iter(arguments.values())))
        self.expanded.add(term.span)
        self.witness.line(term.span, inside)
        try:
            meaning = self._meaning(term, inside.entering(term, reading.span), reading.category)
        except RulesError as error:
            raise blame_the_subject(self.book, error, term, reading.span) from None
        if singular and want != "group":
            note_whoever_is_in_hand(self, meaning, reading, scope)
            return self._in_hand(meaning.type.kind, reading, scope)
        named = Term(term, reading.span, meaning, self.quotes.wording(term, inside))
        value = self.standing.modified(named, term, inside.but(owned=False))
        if not arguments:
            self.standing.parties.doubts.note_term(term, value, reading.span, scope)
        return paths.somewhere(value)

    def arguments(
        self, pattern: Node, reading: Reading, scope: Scope, given: Mapping[Reading, Expr] = {}
    ) -> dict[str, Expr]:
        values = [given.get(h) or self.any_one(h, self.hole_scope(reading, h, scope)) for h in reading.holes]
        arguments = {}
        for name, hole, value in zip(parameter_names(pattern), reading.holes, values, strict=True):
            arguments[name] = value
            self.passed.setdefault(pattern, {})[Argument(name, hole.span, value.type)] = None
        return arguments

    def _meaning(self, term: Node, scope: Scope, category: Category) -> Expr:
        if term[2]:
            return self.value(term[2], scope, category)
        lines = [line for line in term.body if line.kind != "assume"]
        if [line.kind for line in lines] == ["value_table"]:
            lines = [_as_a_case(lines[0], row) for row in lines[0].body]
        if any(line.kind == "broken" for line in lines):
            raise RulesError([])
        if all(line.kind in CLAUSES for line in lines):
            return all_of([self.clause(line, scope) for line in lines], term.span)
        if lines[-1].kind != "last_case" or any(line.kind != "case" for line in lines[:-1]):
            hint = 'use only "only" and "not" lines, or cases that end with one "otherwise"'
            raise mistake(term.span, "the lines of this term do not go together", hint)
        usual = self.value(lines[-1][-1], scope, category)
        result = usual.type if usual.type.many or usual.type == types.HANDFUL else Type(usual.type.kinds)
        parts = []
        for line in lines[:-1]:
            value = self.typed(line[-1], scope, result)
            parts += [self.typed(line[0], scope, TRUTH), RuleLine(result, line.span, value)]
        return Cases(result, term.span, *parts, RuleLine(result, lines[-1].span, usual))


def _steps_that_give(name: str, book: Rulebook) -> list[str]:
    def gives(step: Node) -> bool:
        return any(name in names_given(line) for line in (step, *step.body))

    return [called for called, step in book.steps.items() if gives(step)]


def _as_a_case(table: Node, row: Node) -> Node:
    if row.kind == "broken":
        return row
    test = row_test(table, row[0])
    return replace(row, kind="case" if test else "last_case", parts=(test, row[-1]))
