"""Says what the compiler understood of a rule: whose it is, when it applies, who "it" is, and what it reaches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rulelang.analysis.explaining.finding import Topic, topics_at, topics_for
from rulelang.analysis.explaining.sentences import named, what_it_does, what_it_is, when_it_counts
from rulelang.analysis.explaining.uses import Meaning, Use, Uses
from rulelang.analysis.symbols.declared import MOMENTS
from rulelang.engine.program.program import Program
from rulelang.language.declarations.changes import changes_beside
from rulelang.language.declarations.rulebook import Standing
from rulelang.language.source import Span
from rulelang.language.syntax.lines import CONDITIONS
from rulelang.language.syntax.tree import Node
from rulelang.language.syntax.wordings import as_written


@dataclass
class ExplainedLine:
    text: str
    file: str
    line: int
    depth: int
    it: list[str]  # all that "it" can be on this line
    sentences: list[str]


@dataclass
class Explanation:
    name: str
    kind: str
    file: str
    line: int
    house_rule: str | None
    sentences: list[str]
    actions: list[str]  # that it reaches
    steps: list[str]
    lines: list[ExplainedLine]


class ReadBack:
    def __init__(self, program: Program) -> None:
        self._program, self._book, self._uses = program, program.book, Uses(program)
        self._standing: dict[Span, Standing] = {line.node.span: line for line in program.book.standing}
        self._house_rules = {top.span: top for top in program.book.written if top.kind == "house_rule"}

    def of(self, wanted: str) -> list[Explanation]:
        """`wanted` is a name, or FILE:LINE. Raises RulesError."""
        return list(map(self._explanation, topics_for(self._program, wanted)))

    def at(self, line: Span) -> list[Explanation]:
        return list(map(self._explanation, topics_at(self._book, line)))

    def _explanation(self, topic: Topic) -> Explanation:
        uses = self._uses_of(topic)
        actions = [name for name in self._book.actions if any(use.within[0] == name for use in uses)]
        steps = list(dict.fromkeys(use.within[-1] for use in uses if use.within[1:] and use.within[-1] != topic.name))
        sentences = [
            *self._whose(topic),
            *(self._wording(house_rule) if (house_rule := self._house_rules.get(topic.span)) else ()),
            *self._reach(topic, actions, steps),
            *self._inside(topic),
            *self._rules_on(topic),
        ]
        lines = list(self._lines(topic.lines, 0, []))
        place, origin = topic.span, self._book.house_rule_at(topic.span)
        return Explanation(topic.name, topic.kind, place.file, place.line, origin, sentences, actions, steps, lines)

    def _uses_of(self, topic: Topic) -> list[Use]:
        if topic.kind in ("stat", "state", "trait"):
            return list(self._uses.reads[topic.name])
        lines = [line for top in topic.lines for line in top.lines()]
        if topic.kind == "role":
            lines = [line.node for line in self._book.standing if line.party and line.party.role is lines[0]]
        tested = self._uses.reads[topic.name] if topic.kind == "rule" and topic.owners else ()
        return [*(use for line in lines for use in self._uses.of(line.span)), *tested]

    def _whose(self, topic: Topic) -> Iterator[str]:
        """A lone line is introduced by the block that it stands in."""
        if topic.kind == "line":
            top = next(top for top in self._book.tree if topic.lines[0] in top.lines())
            for outer in (outer for outer in topics_at(self._book, top.span) if outer.kind != "line"):
                yield f"This line is in {outer.name}."
                yield from what_it_is(outer, self._book) if outer.kind in ("rule", "card") else ()
        yield from what_it_is(topic, self._book)

    def _wording(self, line: Node) -> Iterator[str]:
        if line.says:
            wording = self._program.wordings.get(line.span)
            text = wording.text_without_a_game() if wording else as_written(line.says)
            yield f"Players are told: {text}{changes_beside(self._book, line)}"

    def _reach(self, topic: Topic, actions: list[str], steps: list[str]) -> Iterator[str]:
        if topic.kind == "measure":
            fitting = [name for name, action in self._program.actions.items() if topic.name in action.measures]
            yield f"It fits {named(fitting)}."
        elif topic.kind not in ("game", "action"):
            if actions:
                yield f"Actions that it reaches: {named(actions)}."
            if steps:
                yield f"Steps that it reaches: {named(steps)}."

    def _inside(self, topic: Topic) -> Iterator[str]:
        if topic.kind in MOMENTS:
            if names := self._uses.names.get(topic.span):
                yield f"Names that a hook on it can use: {named(names)}."
            if steps := [step for step in self._uses.steps_inside(topic.name) if step in self._book.steps]:
                yield f"Steps inside it: {named(steps)}."

    def _rules_on(self, topic: Topic) -> Iterator[str]:
        if topic.kind in MOMENTS:
            verb, found = "reach", self._uses.rules_inside(topic.name)
        else:
            verb, found = "change", self._uses.modifiers_of(topic.lines[0] if topic.kind == "term" else topic.name)
        if rules := [standing.rule.name for standing in found if standing.rule.name != topic.name]:
            yield f"Rules that {verb} it: {named(rules)}."

    # ---- Line by line

    def _lines(self, lines: Sequence[Node], depth: int, it_above: list[str]) -> Iterator[ExplainedLine]:
        for line in (line for line in lines if line.kind != "assume"):
            uses = self._uses.of(line.span)
            it = list(dict.fromkeys(use.it for use in uses))
            sentences = [] if line.kind in CONDITIONS else list(self._about(line, uses, it, it_above))
            sentences += self._wording(line)
            sentences += _meanings(self._uses.meanings(line.span))
            text = line.span.text + ":" * bool(line.body and not line.span.text.endswith(":"))
            yield ExplainedLine(text, line.span.file, line.span.line, depth, it, sentences)
            yield from self._lines(line.body, depth + 1, it or it_above)

    def _about(self, line: Node, uses: list[Use], it: list[str], it_above: list[str]) -> Iterator[str]:
        if standing := self._standing.get(line.span):
            yield " ".join(filter(None, (what_it_does(standing), when_it_counts(standing))))
            yield from _places(uses, self._book.name) if uses else ["It applies nowhere."]
        elif it and set(it) != set(it_above):
            yield f'"It" is {_either(it)}.'
        elif not uses and line.kind in ("step", "phase", "define"):
            yield "No action or step uses it." if line.span in self._program.expanded else "Nothing in play uses it."


def _places(uses: Iterable[Use], game: str) -> Iterator[str]:
    """One sentence for each cast of parties, with the actions and steps where that cast is so."""
    casts: dict[Use, list[tuple[str, ...]]] = defaultdict(list)
    for use in uses:
        casts[use._replace(within=())].append(use.within)
    for cast, places in casts.items():
        actions = ["the game's sequence" if within[0] == game else within[0] for within in places]
        steps = [within[-1] for within in places if within[1:]]
        facts = [f'"it" is {cast.it}']
        facts += [f"the value is read about {cast.about}"] if cast.about not in (None, cast.it) else []
        facts += [f"the rule is looked for on {'it' if cast.holder == cast.it else cast.holder}"] if cast.holder else []
        yield f"In {named(actions)}{f' (at {named(steps)})' if steps else ''}: {'; '.join(facts)}."


def _meanings(meanings: Sequence[Meaning]) -> Iterator[str]:
    for lead in dict.fromkeys(meaning.lead for meaning in meanings if not meaning.is_obvious):
        yield f"{lead} {_either(list(dict.fromkeys(one.thing for one in meanings if one.lead == lead)))}."


def _either(things: Sequence[str]) -> str:
    return things[0] if len(things) == 1 else f"{named(things, 'or')}, by where the line is reached"
