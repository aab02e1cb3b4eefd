"""Every place where the compiler writes a line out, with who and what the line's words mean there."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.compiler.compiling import compile_witnessed
from rulelang.compiler.expressions.built_ins import MEASURING
from rulelang.compiler.expressions.parties import IsTheParty
from rulelang.compiler.expressions.party_doubts import ReachesItsOwn
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.names.witness import Applied, Witness
from rulelang.engine.operations.conditions import AllOf, Either
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Constant, OwnerOf
from rulelang.engine.program.program import Program
from rulelang.language.declarations.rulebook import ANY_ACTION, Standing
from rulelang.language.source import Span


class Use(NamedTuple):
    within: tuple[str, ...]  # the action or the game, and then the steps round the place
    it: str
    about: str | None = None  # for a modifier: whose value is being read
    holder: str | None = None  # for a line of a trait or a card: who must have that


class Meaning(NamedTuple):
    """Whom some words of a line stand for at one place."""

    lead: str  # such as "Score is that of"
    thing: str
    is_obvious: bool


class _Site(NamedTuple):
    standing: Standing
    use: Use
    changes: object
    needs: list[Expr]  # tests that are sure to fail, unless the line turns out to reach that party's values


def parts_of(guard: Expr) -> list[Expr]:
    return [part for test in guard.args for part in parts_of(test)] if isinstance(guard, AllOf) else [guard]


def party_test(part: Expr) -> IsTheParty | None:
    test = part.args[-1] if isinstance(part, Either) else part
    return test if isinstance(test, IsTheParty) else None


def blocks_round(scope: Scope) -> tuple[str, ...]:
    """Empty where a value is worked out only to be shown or measured."""
    return () if MEASURING in scope.expanding else tuple(block for block in scope.within if block != ANY_ACTION)


class Uses(Witness):
    def __init__(self, program: Program) -> None:
        super().__init__()
        self._uses: dict[tuple[str, int], dict[tuple[int, Use], None]] = defaultdict(dict)
        self._meanings: dict[tuple[str, int], dict[tuple[int, Meaning], None]] = defaultdict(dict)
        self._sites: list[_Site] = []
        self.reads: dict[str, dict[Use, None]] = defaultdict(dict)  # of each stat, state and trait
        self.names: dict[Span, list[str]] = {}  # those that a line can see wherever it is used
        compile_witnessed(program, self)
        self._sites = [site for site in self._sites if all(map(_is_waived, site.needs))]
        for site in self._sites:
            for span in (site.standing.node.span, *(condition.span for condition in site.standing.conditions)):
                self._uses[span.file, span.line][span.column, site.use] = None

    def of(self, line: Span) -> list[Use]:
        found = (use for column, use in self._uses[line.file, line.line] if line.column <= column < line.end)
        return list(dict.fromkeys(found))

    def meanings(self, line: Span) -> list[Meaning]:
        found = (one for column, one in self._meanings[line.file, line.line] if line.column <= column < line.end)
        return list(dict.fromkeys(found))

    def steps_inside(self, block: str) -> Iterator[str]:
        places = (use.within for uses in self._uses.values() for _, use in uses if block in use.within)
        return (step for within in places for step in within[within.index(block) + 1 :])

    def rules_inside(self, block: str) -> Iterator[Standing]:
        return (site.standing for site in self._sites if block in site.use.within)

    def modifiers_of(self, value: object) -> Iterator[Standing]:
        return (site.standing for site in self._sites if site.changes == value)

    # ---- What the compiler tells

    def line(self, span: Span, scope: Scope) -> None:
        standing = scope.expanding[-1] if scope.expanding else None
        is_told_as_a_rules = isinstance(standing, Standing) and standing.node.span == span
        if (within := blocks_round(scope)) and not is_told_as_a_rules:
            self._uses[span.file, span.line][
                span.column, Use(within, self.identities.in_words(scope.spoken.subject))
            ] = None
            self.names[span] = [name for name in self.names.get(span, scope.names) if name in scope.names]

    def name(self, name: str, value: Expr, span: Span, scope: Scope) -> None:
        if value.type.is_thing and blocks_round(scope):
            thing = self.identities.in_words(value)
            self._mean(
                span,
                Meaning(
                    f'"{name}" is',
                    thing,
                    thing in (f"the {name}", f"the {name} of the acting model", f"the {name} of the acting unit"),
                ),
            )

    def attribute(self, name: str, owner: Expr, span: Span, scope: Scope) -> None:
        if not (within := blocks_round(scope)):
            return
        whose = self.identities.in_words(owner)
        self.reads[name][Use(within, whose)] = None
        if not scope.speaker:  # or else the line says whose it is
            is_its_owner = isinstance(owner, OwnerOf) and owner.args[0] is scope.subject
            whose = f"its {owner.type.kind}" if is_its_owner else whose
            self._mean(span, Meaning(f"{name} is that of", whose, owner is scope.subject))

    def doer(self, span: Span, scope: Scope) -> None:
        if blocks_round(scope):
            doer = self.identities.in_words(scope.subject)
            self._mean(span, Meaning('In the rest of this line, "it" is', doer, span.text == "it"))

    def measured_from(self, thing: Expr, span: Span, scope: Scope) -> None:
        if blocks_round(scope):
            lead, is_it = f'"{span.text}" is measured from', self.identities.are_one(thing, scope.spoken.subject)
            self._mean(span, Meaning(lead, self.identities.in_words(thing), is_it))

    def _mean(self, span: Span, meaning: Meaning) -> None:
        self._meanings[span.file, span.line][span.column, meaning] = None

    def rule_line(self, standing: Standing, applied: Applied, place: Scope, changes: object = None) -> Applied:
        if within := blocks_round(place):
            in_words = self.identities.in_words
            about = in_words(place.subject) if changes else None
            holder = in_words(applied.holder) if applied.holder else None
            use = Use(within, in_words(applied.scope.subject), about, holder)
            tests = ((part, party_test(part)) for part in parts_of(applied.guard))
            needs = [part for part, test in tests if test and self.identities.are_enemies(*test.args)]
            needs += (part for part in parts_of(applied.guard) if isinstance(part, ReachesItsOwn))
            self._sites.append(_Site(standing, use, changes, needs))
        return applied


def _is_waived(part: Expr) -> bool:
    """Whether a line reaches the other party's values is known only once the whole game is compiled."""
    settled = part.args[0] if isinstance(part, Either) else part
    return isinstance(settled, Constant) and settled.value
