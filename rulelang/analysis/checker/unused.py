"""Steps, terms, traits, stats and lines of rules that nothing uses, and unused terms that define each other."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import chain

import networkx as nx

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.names import Attribute, HasTrait, StatOf, TraitValue
from rulelang.engine.program.program import Program
from rulelang.language.declarations.rulebook import Rule, Rulebook, Standing, moment_names
from rulelang.language.diagnostics import Report, RulesError, listed
from rulelang.language.source import NOWHERE
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.lines import READ_IN_PIECES, atoms_of, change_target, names_given
from rulelang.language.syntax.tree import CLAUSES, Node


class IdleText:
    """The blocks that never made it into the program. What only they use is not reported as well."""

    def __init__(self, program: Program) -> None:
        self.book = book = program.book
        own_waivers = [
            Standing(line, Rule(name), during=((name,),))
            for name, offer in (*book.actions.items(), *book.options.items())
            for line in offer.body
            if line.kind == "waive"
        ]
        self.terms = [term for term in book.terms if term.span not in program.expanded]
        self.steps = [step for step in book.steps.values() if step.span not in program.expanded]
        spoken_for = program.expanded | {remark.span for remark in program.remarks}
        self.standing = [s for s in (*book.standing, *own_waivers) if s.node.span not in spoken_for]
        self.blocks = [*self.terms, *self.steps, *(standing.node for standing in self.standing)]

    def names(self, name: str) -> bool:
        return all(word in self._words for word in re.findall(r"\w+", name)) and name in self._text

    @cached_property
    def _text(self) -> str:
        lines = [line for block in self.blocks for line in block.lines() if line.kind != "assume"]
        lines += [condition for standing in self.standing for condition in standing.conditions]
        return "\n".join(dict.fromkeys(line.span.text for line in lines))

    @cached_property
    def _words(self) -> set[str]:
        return set(re.findall(r"\w+", self._text))

    @cached_property
    def uses(self) -> "nx.DiGraph[Node]":
        """Which idle block uses which."""
        graph: nx.DiGraph[Node] = nx.DiGraph()
        graph.add_nodes_from(self.blocks)
        conditions = {standing.node: standing.conditions for standing in self.standing}
        for block in self.blocks if self.terms or self.steps else ():
            own = {name for line in block.lines() for name in names_given(line)}
            used = [found for line in block.lines() for found in self._used_by_line(line, own)]
            used += [found for test in conditions.get(block, ()) for found in self._used_by(test, own)]
            used += [line for under in block.body for line in under.lines()]
            graph.add_edges_from((block, other) for other in used if other in graph)
        return graph

    @cached_property
    def _phrases(self) -> Phrasebook:
        return Phrasebook(self.book, Report())

    def _used_by_line(self, line: Node, own: set[str]) -> Iterator[Node]:
        if line.kind == "do" and line[1].text in self.book.steps:
            yield self.book.steps[line[1].text]
        if line.kind == "sentence":
            with suppress(RulesError):
                yield from _terms_in(self._phrases.read_sentence(atoms_of(line)), own)
        for part in line if line.kind not in READ_IN_PIECES else ():
            if part.kind != "target":  # to change a term is not to use it
                yield from self._used_by(part, own)

    def _used_by(self, node: Node, own: set[str]) -> Iterator[Node]:
        if node.kind in ("phrase", "sentence"):
            with suppress(RulesError):
                yield from _terms_in(self._phrases.read(atoms_of(node)), own)
        for part in node:
            yield from self._used_by(part, own)


def _terms_in(reading: Reading, own: set[str]) -> Iterator[Node]:
    if reading.form == "term" and reading.text not in own:
        yield reading.data[0]
    for hole in reading.holes:
        yield from _terms_in(hole, own)


def holes(survey: Survey, idle: IdleText) -> Iterator[Hole]:
    yield from _blocks(idle)
    yield from (_unattached(standing, idle.book) for standing in idle.standing)
    yield from _traits_and_stats(survey, idle)


def _blocks(idle: IdleText) -> Iterator[Hole]:
    uses = idle.uses
    for knot in nx.strongly_connected_components(uses):
        blocks = sorted(knot, key=lambda block: (block.span.file, block.span.line))
        first = blocks[0]
        name = (first[0].text or first[0].span.text) if first.parts else ""
        is_root = all(user in knot for block in blocks for user in uses.predecessors(block))
        if first.kind == "define" and (len(knot) > 1 or uses.has_edge(first, first)):
            names = listed((f'"{term[0].span.text}"' for term in blocks), "and")
            message = f"{names} {'define each other' if len(knot) > 1 else 'is defined by itself'}"
            yield Hole(
                "circular-terms", first[0].span, name, message, "a term has to rest on stats, state or the table"
            )
        elif first.kind == "define" and is_root:
            yield Hole("unused-term", first[0].span, name, f'nothing uses the term "{name}"', "use it, or remove it")
        elif first.kind in ("step", "phase") and is_root:
            call = first[1].span.text if first[1].kind == "pattern" else f"do {name}"
            hint = f'write "{call}" where it should happen, or remove it'
            yield Hole("unused-step", first[0].span, name, f"the {first.kind} {name} never happens", hint)


def _unattached(standing: Standing, book: Rulebook) -> Hole:
    node, rule = standing.node, standing.rule
    where = f" during {' and '.join(map(listed, standing.during))}" if standing.during else ""
    where += f" {standing.party.heading}" if standing.party else ""
    whose = f" about one {rule.kind}" if rule.kind and node.kind != "hook" else ""
    hint = 'check its "during", or remove it' if where else "remove it, or add what it is meant to change"
    if whose and (not where or rule.kind in ("terrain", "marker")):
        trait = f"trait {rule.name} for {PLURALS[rule.kind or '']}"
        hint = f'if it is about the models near it, declare "{trait}" and put the line in a plain rule'
    elif whose and node.kind in ("change", "limit"):
        hint = f"a rule for {PLURALS[rule.kind or '']} reaches only what is read about one; try it in a rule for units"
    if standing.during and node.kind in ("change", "limit", "hook") and rule.kind not in ("terrain", "marker"):
        hint = 'check its "during", which does not reach into an action that this one performs; name that one'
        hint += ', or follow the recipe "A charge with a bonus"'
    if whose and (own_hint := _for_a_units_action(standing, book)):
        hint = own_hint
    if node.kind == "hook":
        why = f"{listed(moment_names(node[1]))} never happens{where}"
    elif node.kind == "waive":
        why = f'there is no clause "{node[0].span.text}"{where}'
        hint = "a waiver repeats the whole clause that it lifts, in the same words"
        clauses = {line.span.text for line in book.lines() if line.kind in CLAUSES}
        said = node[0].span.text
        for name in chain(*standing.during):
            said = said.replace(f"after {name}", "after itself")
        if alike := get_close_matches(said, sorted(clauses - {node[0].span.text}), n=1):
            hint += f', such as "{alike[0]}"'
    elif node.kind == "counts_as":
        why = f"nothing tests for {node[0].span.text}{where}"
    elif node.kind == "sentence":
        why = f"nothing looks for that trait or weapon{where}"
    elif node.kind == "allow":
        why = f"no model moves{where}{whose}"
    elif node.kind in ("change", "limit"):
        why = f"nothing reads {change_target(node).span.text}{whose}{where}"
    else:
        why = f"nothing is offered{where}{whose}"
    return Hole("unattached", node.span, rule.name, f"this line of {rule.name} never applies: {why}", hint)


def _for_a_units_action(standing: Standing, book: Rulebook) -> str | None:
    """The hint for a model's or a weapon's line that would have to speak for the whole unit."""
    name, kind, node = standing.rule.name, standing.rule.kind, standing.node
    moments = [*chain(*standing.during), *(standing.party.moments if standing.party else ())]
    actions = [book.actions[moment] for moment in moments if moment in book.actions and book.actor_of(moment) == "unit"]
    is_of_a_stat = node.kind in ("change", "limit") and (kind, change_target(node).span.text) in book.fields
    if kind not in ("model", "weapon") or not actions or is_of_a_stat:
        return None
    test, value = f"it has any {name} {kind}", f"highest {name} of its {PLURALS[kind]}"
    if kind == "model" and (pick := _choice_of_a_model(actions[0])):
        test, value = f"{pick[1].text} is {name}", f"{pick[1].text}'s {name}"
    has_a_value = (trait := book.traits.get((kind, name))) and trait.value
    hint = f'a unit acts as one: move this line to a rule for everyone, under "while {test}:"'
    return f'{hint}; for x, write "{value}"' if has_a_value else hint


def _choice_of_a_model(action: Node) -> Node | None:
    picks = (line for line in action.body if line.kind == "choose")
    return next((line for line in picks if re.search(r"\b(friends|enemies|models)\b", line[2].span.text)), None)


def _traits_and_stats(survey: Survey, idle: IdleText) -> Iterator[Hole]:
    """By name, as one line can declare the same for several kinds of thing."""
    book = survey.book
    nodes = [expr for expr in survey.every_operation if isinstance(expr, Attribute)]
    tested = {expr.label for expr in nodes if isinstance(expr, HasTrait | TraitValue)}
    tested |= {standing.rule.name for standing in book.standing}
    for trait in book.traits.values():
        has_meaning = trait.span is NOWHERE or trait.name in tested or trait.implies or trait.size or trait.stats
        if not has_meaning and not idle.names(trait.name):
            hint = "test for it, give it a rule, or remove it"
            yield Hole("unused-trait", trait.span, trait.name, f"nothing uses the trait {trait.name}", hint)
    read = {expr.label for expr in nodes if isinstance(expr, StatOf)}
    for stat in book.fields.values():
        if not stat.tracked and stat.name not in read and not idle.names(stat.name):
            yield Hole(
                "unused-stat", stat.span, stat.name, f"nothing reads the stat {stat.name}", "use it, or remove it"
            )
