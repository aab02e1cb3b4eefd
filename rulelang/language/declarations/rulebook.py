"""What a game declares, by name, with house rules already applied."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulelang.language.declarations.dice import NamedDie
from rulelang.language.declarations.types import TARGET_ROLL, Type
from rulelang.language.house_rules.growth import KeptApart
from rulelang.language.source import NOWHERE, Span
from rulelang.language.syntax.first_words import FIRST_WORDS
from rulelang.language.syntax.kinds import KIND_OF_WORD
from rulelang.language.syntax.tree import ABSENT, Node

ANY_ACTION = "any action"
PLAYED = "being played"  # the moment that a card's `when played` hooks
PART_WAY = "part of the way"  # and the one that `as soon as` does
MOVER = "mover"
HEIGHT = "height"
MOVING = "Moving"
PASSABLE = "Passable"
TRANSPARENT = "Transparent"
OPAQUE = "Opaque"
BUILT_IN_TRAITS = (PASSABLE, TRANSPARENT, OPAQUE)  # of terrain
# The legs of a move that rules price and hook, by the table's name for each.
PASSAGES = {"across": "Crossing", "through": "Passing", "up": "Climbing", "down": "Dropping", "gap": "Jumping"}


class Reset(NamedTuple):
    when: str
    moments: tuple[str, ...]
    own: bool  # only for the thing that the step is about


@dataclass(frozen=True, eq=False)
class Field:
    """A stat, which a scenario gives, or a piece of state, which play changes."""

    kind: str
    name: str
    type: Type
    span: Span
    tracked: bool
    starts: Node = ABSENT
    resets: tuple[Reset, ...] = ()
    secret: bool = False
    optional: bool = False
    kept: bool = False  # from one game to the next
    bookkeeping: bool = False  # players need not see it, so the log and the card leave it out


@dataclass(eq=False)
class Trait:
    kind: str
    name: str
    span: Span
    value: Type | None = None
    implies: list[str] = field(default_factory=list)
    size: tuple[float, ...] = ()  # length, width and height; or the width and height of what is round
    stats: dict[str, object] = field(default_factory=dict)  # of what has it, so that rules can make such things
    unit_stats: dict[str, object] = field(default_factory=dict)  # of the unit of one that a new model is

    def stronger(self, value: Any, other: Any) -> object:
        """Of two values for it, of which the second may be None. A low target roll is the stronger."""
        return value if other is None else (min if self.value == TARGET_ROLL else max)(value, other)


@dataclass(eq=False)
class Card:
    name: str
    span: Span
    holder: str
    traits: list[str] = field(default_factory=list)
    stats: dict[str, object] = field(default_factory=dict)
    copies: int = 1
    block: Node = ABSENT


class Rule(NamedTuple):
    name: str
    kind: str | None = None  # it applies only to things of this kind that have its trait or card
    card: bool = False


class Party(NamedTuple):
    """One who plays a role: "it" or a given name, at the innermost of some steps or actions."""

    role: Node  # the line that declares it
    name: str
    moments: tuple[str, ...]
    callings: tuple[tuple[str, str], ...]  # each name that the role gives, and who has it there

    @property
    def heading(self) -> str:
        return self.role[0].span.text


class Remark(NamedTuple):
    """Something that loads, and may not do what it says. The checker passes it on as a warning of its kind."""

    kind: str
    span: Span
    about: str  # the name by which a house rule can mark it, as it cannot edit the game's line
    message: str
    hint: str


@dataclass(frozen=True, eq=False)
class Standing:
    """One line of a rule that holds all the time: a hook, modifier, clause, cost, waiver or price."""

    node: Node
    rule: Rule
    conditions: tuple[Node, ...] = ()  # the `while` lines round it
    during: tuple[tuple[str, ...], ...] = ()  # the `during` lines round it
    party: Party | None = None  # under a role: whose rule it is, and who "it" is

    @property
    def is_conditional(self) -> bool:
        return bool(self.conditions or self.during or self.party)

    @property
    def is_part_way(self) -> bool:
        """Whether it is an `as soon as`, whose test is the last of its conditions."""
        return self.node.kind == "hook" and moment_names(self.node[1]) == (PART_WAY,)

    @property
    def names_the_mover(self) -> bool:
        """Then "it" is each holder of the rule in turn, and not the model that moves."""
        return any(atom.text == MOVER for condition in self.conditions for atom in condition.walk())

    @property
    def moments(self) -> tuple[tuple[str, ...], ...]:
        """It counts only inside one step or action of each of these lists."""
        return (*self.during, self.party.moments) if self.party else self.during


class Assumption(NamedTuple):
    about: str
    text: str
    span: Span


@dataclass
class Precedence:
    """Whether a designer's name or a built-in word is meant, where a line can be read with either."""

    own_names_win: bool = True
    yielding: frozenset[tuple[str, int]] = frozenset()  # the lines that make sense only with the built-in word
    singular: frozenset[tuple[str, int]] = frozenset()  # the lines where a given name must be a term's singular
    contested: dict[tuple[str, int], Span] = field(default_factory=dict)  # where a designer's name has won
    rivalled: set[tuple[str, int]] = field(default_factory=set)  # where one competes, and may spoil the reading

    def may_displace(self, words: str) -> bool:
        """Built-in words that came after the first release always give way, or its text would change."""
        return self.own_names_win or not FIRST_WORDS.issuperset(words.split())


@dataclass
class Rulebook:
    name: str = ""
    game: Node = ABSENT
    written: tuple[Node, ...] = ()  # before house rules are applied
    tree: tuple[Node, ...] = ()
    house_rules: list[str] = field(default_factory=list)
    origins: dict[tuple[str, int], str] = field(default_factory=dict)  # file and line to the house rule there
    apart: KeptApart = field(default_factory=KeptApart)  # the names that both the game and a house rule have
    precedence: Precedence = field(default_factory=Precedence)
    fields: dict[tuple[str, str], Field] = field(default_factory=dict)
    traits: dict[tuple[str, str], Trait] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    dice: dict[str, NamedDie] = field(default_factory=dict)
    neutral: dict[str, Node] = field(default_factory=dict)  # the sides that are no player's
    words: set[str] = field(default_factory=set)
    terms: list[Node] = field(default_factory=list)
    steps: dict[str, Node] = field(default_factory=dict)
    options: dict[str, Node] = field(default_factory=dict)
    actions: dict[str, Node] = field(default_factory=dict)
    rules: dict[tuple[str, str | None], Node] = field(default_factory=dict)
    measures: dict[str, Node] = field(default_factory=dict)
    force_limits: dict[str, Node] = field(default_factory=dict)
    former_names: dict[str, str] = field(default_factory=dict)  # each that a house rule has changed, and what it is now
    standing: list[Standing] = field(default_factory=list)
    roles: list[Node] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)

    @property
    def moments(self) -> list[str]:
        """All that can be hooked."""
        return [*self.actions, *self.steps, *self.options, MOVING, *PASSAGES.values()]

    def lines(self) -> list[Node]:
        """Every line of the rules, however deep."""
        return [line for top in self.tree for line in top.lines()]

    def hooks(self) -> list[Standing]:
        return [line for line in self.standing if line.node.kind == "hook"]

    def actor_of(self, action: str) -> str:
        """The kind of thing that takes it."""
        return "unit" if any(KIND_OF_WORD.get(word.text) == "unit" for word in self.actions[action][1]) else "model"

    def block_of(self, rule: Rule) -> Node:
        return self.cards[rule.name].block if rule.card else self.rules.get((rule.name, rule.kind), ABSENT)

    def implied(self, kind: str, name: str) -> list[str]:
        """A trait and all that it counts as."""
        found = [name]
        for trait in found:
            found += [other for other in self.traits[kind, trait].implies if other not in found]
        return found

    def stats_given_by(self, kind: str, traits: Collection[str]) -> dict[str, object]:
        """Where two of these traits give one stat, the earlier wins."""
        return {
            name: value for trait in reversed(list(traits)) for name, value in self.traits[kind, trait].stats.items()
        }

    def has_built_in(self, traits: Collection[str], name: str) -> bool:
        """Whether terrain with these traits is Passable, or Transparent, in the language's sense of the word."""
        declared = self.traits.get(("terrain", name))
        return name in traits and declared is not None and declared.span is NOWHERE

    def may_prefer(self, declared: Span, used: Span, words: str = "") -> bool:
        """Whether a name can win over a built-in word on a line. A house rule's never does on the game's lines."""
        if not self.precedence.may_displace(words) or (used.file, used.line) in self.precedence.yielding:
            return False
        return bool(self.house_rule_at(used) or not self.house_rule_at(declared))

    def prefer(self, declared: Span, used: Span, words: str = "") -> bool:
        """As `may_prefer`, and notes that it has won."""
        if wins := self.may_prefer(declared, used, words):
            self.precedence.contested.setdefault((used.file, used.line), used)
        return wins

    def part_of_a_move(self, name: str) -> str:
        """The name that hooks know it by, which no line can say if the rules have a block of its usual name."""
        own = self.actions.get(name) or self.steps.get(name) or self.options.get(name)
        if own is None or (self.house_rule_at(own.span) and self._is_hooked_by_the_game(name)):
            return name
        return f"{name} (built in)" if self.prefer(own.span, own[0].span) else name

    def _is_hooked_by_the_game(self, name: str) -> bool:
        for line in (line for line in self.standing if not self.house_rule_at(line.node.span)):
            hooked = moment_names(line.node[1]) if line.node.kind == "hook" else ()
            if any(name in moments for moments in (hooked, *line.during)):
                return True
        return False

    def house_rule_at(self, span: Span) -> str | None:
        return self.origins.get((span.file, span.line))


def moment_names(node: Node) -> tuple[str, ...]:
    return (ANY_ACTION,) if node.kind == "ANY_ACTION" else tuple(name.text for name in node)
