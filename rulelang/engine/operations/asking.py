"""Evaluation on a table without coordinates.

An operation that looks at the table raises Unknown there. The outermost phrase round it that reads
nothing but the table turns that into a question in the designer's words, or gives the answer that
the players already gave. `and`, `or` and `any` look past an Unknown, so nothing is asked that cannot matter.

An answer is kept under the question's words and the values that went into it, such as the group
`enemies`. It holds until one of those things moves. `learning.py` works out what else follows from it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast

from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.expression import Closures, Expr, Function
from rulelang.engine.operations.groups import Count, TotalOver
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import Constant, Local, OwnerOf
from rulelang.engine.operations.notes import Granting, Note, Term, unwrapped
from rulelang.engine.operations.printed import RowAt
from rulelang.engine.operations.unknowns import PartlyKnown
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.types import DICE, SPOTS, TRUTH
from rulelang.language.diagnostics import mistake
from rulelang.language.source import NOWHERE, Span
from rulelang.table.asked import AskedTable
from rulelang.table.table import Question, Unknown
from rulelang.table.things import Thing

Answer = Literal["yes or no", "number", "which"]


class Words(NamedTuple):
    """A question's words. Things are kept as they are, so that one can be called "the target" instead."""

    answer: Answer
    whose: object  # None if it is said of nothing
    pieces: tuple[object, ...]
    others: tuple[tuple[str, object], ...]  # what it also hangs on, each with the name that the rules give it
    in_hand: object  # `whose`, or the weapon by which the rules came to it

    def predicate(self, called: Mapping[object, str] = {}) -> str:
        words = " ".join(called.get(piece) or shown(piece) for piece in self.pieces).replace(" '", "'")
        named = [f"{name}: {shown(value)}" for name, value in self.others if name and value not in called]
        rest = [called.get(value) or shown(value) for name, value in self.others if not name or value in called]
        notes = [f"for {', '.join(rest)}", *named] if rest else named
        return f"{words} ({'; '.join(notes)})" if notes else words

    @property
    def is_said_of_it(self) -> bool:
        return self.answer == "yes or no" and bool(self.whose) and shown(self.pieces[0]).split()[0] not in ("any", "no")

    def text(self, called: Mapping[object, str] = {}) -> str:
        whose, words = self.whose and (called.get(self.whose) or shown(self.whose)), self.predicate(called)
        if self.is_said_of_it:
            return f"Is {whose} {words}?"
        words = {"which": "which count as ", "number": "what is the "}.get(self.answer, "") + words
        return f"{whose}: {words}?" if whose else f"{words[0].upper()}{words[1:]}?"

    def as_first_released(self) -> str:
        """Old saves were asked this, and programs give the odds their facts by it."""
        return self._replace(whose=self.in_hand, others=tuple(("", other) for _, other in self.others)).text()


@dataclass(frozen=True, kw_only=True)
class Posed(Question):
    """A question that some words of the rules put."""

    value: Expr
    names: Locals
    words: Words
    about: frozenset[Thing] | None  # what it is measured between; None if that could be anything
    each: tuple["Posed", ...] = ()  # for a group, the one question that settles each candidate, if there is one
    part_of: tuple["Posed", ...] = ()  # the tests round it that are never asked themselves, innermost first


class Said(Note):
    """The designer's words for a value that hangs on the table. The expressions among `pieces` are left to fill in."""

    def __init__(self, value: Expr, span: Span, subject: Expr | None, pieces: tuple[str | Expr, ...]) -> None:
        super().__init__(value.type, span, value)
        self.subject, self.pieces = subject, pieces

    @property
    def hides_a_rule(self) -> bool:
        """The players are asked what a grant or a stat's table hangs on, so that they need not know the rule."""
        return any(isinstance(expr, Granting | RowAt) and expr.reads & Aspect.TABLE for expr in self.walk())

    @property
    def always_asks(self) -> bool:
        """A scenario need not list a real table's terrain, so finding none there proves nothing."""
        is_a_rule = self.reads & Aspect.PLAY and isinstance(self.inner, Term | Modified)
        return not (self.type.many or is_a_rule or self.hides_a_rule) and names_terrain(self.inner)

    def build_asking(self, code: Closures) -> Function:
        inner, only_table = code.function(self.inner), not (self.reads & Aspect.PLAY or self.hides_a_rule)
        always_asks, posing = self.always_asks, _Posing(self, code)

        def answer(world: World, names: Locals) -> Any:
            try:
                if always_asks:
                    raise Unknown
                return inner(world, names)
            except Unknown as raised:
                unknown = raised
            is_asked = only_table or not unknown.questions
            if not is_asked and self.type != TRUTH:
                raise unknown
            question = posing.question(world, names, unknown)
            if not is_asked:
                question = replace(question, key=("only supposed", question.key))
            if fact := cast(AskedTable, world.table).facts.get(question.key):
                return fact.answer
            if is_asked:
                raise unknown.asking(question)
            raise Unknown(*(_as_part_of(question, inside) for inside in unknown.questions))

        return answer

    def is_answered(self, code: Closures, world: World, names: Locals) -> bool:
        return _Posing(self, code).question(world, names, Unknown()).key in cast(AskedTable, world.table).facts

    def words(self, value: Callable[[Expr], Any], names: Locals) -> Words:
        def filled_in(piece: Expr) -> object:
            return value(piece) if piece.type.is_thing else shown(value(piece), piece.type)

        pieces = tuple(piece if isinstance(piece, str) else filled_in(piece) for piece in self.pieces)
        in_hand = filled_in(self.subject) if self.subject else None
        whose = value(self._carrier) if self._carrier else in_hand
        said = {shown(piece) for piece in (in_hand, *pieces)}
        others = tuple((name, other) for other, name in self._unsaid(names).items() if shown(other) not in said)
        answer: Answer = "which" if self.type.many else "yes or no" if self.type == TRUTH else "number"
        return Words(answer, whose, pieces, others, in_hand)

    @cached_property
    def _carrier(self) -> Expr | None:
        """A modifier of a weapon's stat is read about the weapon, though it may only ask about whoever carries it."""
        if not (self.subject and self.subject.type.kinds == {"weapon"}):
            return None
        uses = [expr for expr in self.walk() for arg in expr.args if not arg.args and arg.free & self.subject.free]
        are_owners = uses and all(isinstance(use, OwnerOf) for use in uses)
        return OwnerOf("model", self.span, self.subject) if are_owners else None

    @cached_property
    def _given_names(self) -> dict[int, str]:
        given = (expr for expr in self.walk() if isinstance(expr, Local))
        return {local.slot: word for local in given if (word := local.span.text).isalpha() and word != "it"}

    def _unsaid(self, names: Locals) -> dict[object, str]:
        """The values of the given names that the answer hangs on, and that the words leave out."""
        filled_in = [piece.free for piece in (self.subject, *self.pieces) if isinstance(piece, Expr)]
        slots = sorted(name for name in self.free.difference(*filled_in) if isinstance(name, int) and name in names)
        return {names[slot]: self._given_names.get(slot, "") for slot in slots}


def _as_part_of(test: Posed, question: Question) -> Question:
    return replace(question, part_of=(*question.part_of, test)) if isinstance(question, Posed) else question


def names_terrain(expr: Expr) -> bool:
    """Outside any phrase that asks about it in words of its own."""
    if isinstance(expr, Said) and not expr.type.many:
        return False
    return (isinstance(expr, Things) and expr.kind == "terrain") or any(map(names_terrain, expr.args))


class _Posing:
    def __init__(self, said: Said, code: Closures) -> None:
        self.said, self.code = said, code

    def _is_closed(self, expr: Expr) -> bool:
        return all(name in self.said.free for name in expr.free if isinstance(name, int))

    @cached_property
    def _parts(self) -> list[Expr]:
        """The whole expression, but not the inside of a part that can be worked out alone and without the table."""
        parts: list[Expr] = [self.said]
        for part in parts:
            if part.reads & Aspect.TABLE or not self._is_closed(part):
                parts += [arg for arg in dict.fromkeys(part.args) if arg not in parts]
        return parts

    @cached_property
    def _inputs(self) -> list[Function]:
        plain = [part for part in self._parts if self._is_closed(part) and not part.reads & Aspect.TABLE]
        return [self.code.function(part) for part in plain if not isinstance(part, Constant) and part.type != DICE]

    @cached_property
    def _reaches_other_things(self) -> bool:
        """Whether it measures to more than its inputs hold: to a point or an area, or to each member's `enemies`."""
        of_members = [part for part in self._parts if not self._is_closed(part) and part.type.member.is_thing]
        has_spots = any(part.type.kinds & SPOTS for part in self._parts)
        return has_spots or any(part.looks_at & ~Aspect.TABLE for part in of_members)

    def question(self, world: World, names: Locals, unknown: Unknown) -> Posed:
        said = self.said
        words = said.words(lambda expr: self.code.function(expr)(world, names), names)
        inputs = tuple(value(world, names) for value in self._inputs)
        about = None if self._reaches_other_things else frozenset(_things_in(inputs))
        text = words.text()
        question = Posed(
            (text, inputs),
            text,
            words.answer,
            secret=said.is_secret,
            value=said,
            names=dict(names),
            words=words,
            about=about,
        )
        if words.answer == "which":
            return self._of_a_group(question, world, unknown)
        return self._bounded(question, world, unknown) if words.answer == "number" else question

    def _of_a_group(self, question: Posed, world: World, unknown: Unknown) -> Posed:
        group = unwrapped(self.said)
        if not (isinstance(unknown, PartlyKnown) and unknown.group is group):
            return replace(question, candidates=self.code.function(group.args[0])(world, question.names))
        each = tuple(one for one in unknown.questions if isinstance(one, Posed) and one.words.is_said_of_it)
        is_one_each = len(each) == len(unknown.questions) and [one.words.whose for one in each] == unknown.unsure
        candidates, sure = tuple(unknown.possible), tuple(unknown.sure)
        return replace(question, candidates=candidates, known=sure, each=each if is_one_each else ())

    def _bounded(self, question: Posed, world: World, unknown: Unknown) -> Posed:
        amount = unwrapped(self.said)
        if not isinstance(amount, Count | TotalOver):
            return question
        if not (isinstance(unknown, PartlyKnown) and unknown.group is unwrapped(amount.args[0])):
            return replace(question, whole=isinstance(amount, Count))
        shares = dict.fromkeys(unknown.possible, 1)
        if isinstance(amount, TotalOver):
            if amount.each.reads & Aspect.TABLE:
                return question
            share = self.code.function(amount.each)
            shares = {member: share(world, {**question.names, amount.binds: member}) for member in shares}
        if any(share < 0 or share % 1 for share in shares.values()):
            return question
        least, most = sum(shares[member] for member in unknown.sure), sum(shares.values())
        return replace(question, whole=True, possible=range(int(least), int(most) + 1))


def _things_in(values: tuple[object, ...]) -> Iterator[Thing]:
    for value in values:
        if isinstance(value, tuple):
            yield from _things_in(value)
        elif isinstance(value, Thing):
            yield value


def question_of(unknown: Unknown, needed_by: Span = NOWHERE) -> Question:
    """Every geometric operation is inside a worded phrase, but for crossings that are neither tested nor counted."""
    if not unknown.questions:
        message = "this needs to know where crossings lie, which the players of a real table cannot be asked"
        raise mistake(needed_by, message, "test or count the crossings, or give the scenario a table")
    return unknown.questions[0]
