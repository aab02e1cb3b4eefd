"""From the text of a game and its house rules to a checked Program."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rulelang.compiler import doubts, rolls_against
from rulelang.compiler.expressions.arguments import blame_callers
from rulelang.compiler.expressions.built_ins import MEASURING
from rulelang.compiler.expressions.holders_wording import all_wordings
from rulelang.compiler.expressions.resolving import TooLarge
from rulelang.compiler.expressions.values import UNKNOWN, Resolver
from rulelang.compiler.mending import with_mends
from rulelang.compiler.names import operators
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.names.witness import Witness
from rulelang.compiler.old_readings import OWN_NAMES_WIN, as_it_was_read, with_old_readings
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.phrases.proofreading import proofread
from rulelang.compiler.phrases.text import LineAt, ReadText, lines_that_give_a_keyword, read_text
from rulelang.compiler.statements.blocks import Builder
from rulelang.compiler.statements.offers import compile_offer
from rulelang.engine.instructions.acting import Perform
from rulelang.engine.instructions.control import Finish, Return
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.graph import ActionGraph
from rulelang.engine.operations.names import YES, Local
from rulelang.engine.operations.notes import RuleLine
from rulelang.engine.program.program import ACTOR, Program, Routine
from rulelang.garbage import no_collecting
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Field, Precedence, Rulebook
from rulelang.language.diagnostics import Diagnostic, Report, RulesError, listed, mistake
from rulelang.language.source import Source
from rulelang.language.syntax.lines import parameter_names
from rulelang.language.syntax.parser import parse_file
from rulelang.language.syntax.tree import Node

_WORD = re.compile(r"[^\W\d][\w-]*")
# A broken line of this shape cannot have declared a name, so it holds back no other mistake.
_NAMES_NOTHING = re.compile(
    r"(if|only|not|costs|set|increase|reduce|improve|worsen|multiply|divide|move|must)\b"
    r"(?!.*\b(let|chooses?|draws?|rolls?|among|step|phase|option|define|trait|stats|state|measure)\b)"
)


_MOST_ATTEMPTS = 6


@no_collecting()
def compile_rules(sources: Sequence[Source], uncorrected: frozenset[str] = frozenset()) -> Program:
    """Raises a RulesError with every mistake that it can find. `uncorrected` is for old saves: see old_readings.py."""
    try:
        return _compile_any_reading(sources, uncorrected)
    except RulesError as error:
        raise with_mends(error, sources, lambda mended: _compile_any_reading(mended, uncorrected)) from None


def _compile_any_reading(sources: Sequence[Source], uncorrected: frozenset[str]) -> Program:
    """A designer's name wins over a built-in word. If that gives mistakes, other readings are tried."""
    precedence, naming, failures = Precedence(OWN_NAMES_WIN not in uncorrected), frozenset[LineAt](), []
    while True:
        text = read_text(sources, precedence, naming, partial(as_it_was_read, uncorrected))
        try:
            return with_old_readings(_compile_text(text, tuple(sources)), uncorrected)
        except RulesError as error:
            failures.append(error)
        faulty = {(fault.file, fault.line) for fault in failures[-1].diagnostics} - naming
        has_tries_left = len(failures) < _MOST_ATTEMPTS
        may_yield = has_tries_left and precedence.own_names_win
        if has_tries_left and (more := lines_that_give_a_keyword(text, sources, faulty)):
            # A faulty line may give a name that is spelt like a keyword.
            precedence, naming = replace(precedence, contested={}), naming | more
        elif may_yield and (lost := faulty & {*precedence.contested, *precedence.rivalled} - precedence.yielding):
            # A faulty line may mean the built-in word.
            precedence = replace(precedence, yielding=precedence.yielding | lost, contested={})
        elif may_yield and (hidden := _hidden_singulars(failures[-1], text) - precedence.singular):
            precedence = replace(precedence, singular=precedence.singular | hidden, contested={})
        elif precedence.own_names_win and (precedence.contested or precedence.yielding or text.book.apart):
            # Last, read it all as the first release did.
            precedence, naming = Precedence(own_names_win=False), frozenset()
        else:
            raise min(failures, key=lambda failure: len({(fault.file, fault.line) for fault in failure.diagnostics}))


def _hidden_singulars(failure: RulesError, text: ReadText) -> set[LineAt]:
    """`choose fighter from ...` in one action must not stop `any fighter` from working in another."""
    return {
        (fault.file, fault.line) for fault in failure.diagnostics if text.phrases.hides_a_singular(fault.source_line)
    }


def _compile_text(text: ReadText, sources: tuple[Source, ...]) -> Program:
    unread, report, book = Report(), text.report, text.book
    unread.extend(text.unparsed)
    for source in sources:
        if not parse_file(source).tree:
            unread.add(source.span(), "this file has no rules in it")
    program = None
    with report.catching():
        if book.game:
            program = _compile_within_limits(text.phrases, sources, report)
        elif not unread.found and not report.found:
            raise _no_game(book, sources[0])
    lost = _words_of_broken_lines(text.tree)
    unnamed: set[str] = set()  # names that a faulty line failed to give, such as `risen` in `... as risen`
    for fault in report.found:
        if not _may_follow_from(lost, fault) and not _may_follow_from(unnamed - _names_at_the_end(fault), fault):
            unread.extend([_blamed(fault, book)])
        unnamed |= _names_at_the_end(fault)
    unread.raise_if_any()
    assert program
    return program


def _no_game(book: Rulebook, source: Source) -> RulesError:
    hint = "a game starts with a line like: game My Game:"
    if book.house_rules:
        hint = "this is a house rule; name its game first, and add it with --with"
    return mistake(source.span(), "these rules have no game", hint)


def _compile_within_limits(phrases: Phrasebook, sources: tuple[Source, ...], report: Report) -> Program:
    book = phrases.book
    try:
        return _compile(Resolver(book, phrases, report), sources)
    except TooLarge as error:
        message = f"with their steps and terms written out, these rules have over {error.limit:,} parts"
        raise mistake(error.span, message) from None
    except RecursionError:
        raise mistake(book.game.span, f"these rules are nested more than {limits.NESTING} deep") from None


def _words_of_broken_lines(tree: list[Node]) -> set[str]:
    broken = (line.text for top in tree for line in top.lines() if line.kind == "broken")
    return {word for text in broken if not _NAMES_NOTHING.match(text) for word in _WORD.findall(text)}


def _names_at_the_end(fault: Diagnostic) -> set[str]:
    return set(re.findall(r" as ([a-z]+):?$", fault.source_line.rstrip()))


def _may_follow_from(lost: set[str], fault: Diagnostic) -> bool:
    """A line that does not parse may have declared a name, so a mistake about one of its words is held back."""
    marked = fault.source_line[fault.column - 1 :][: fault.length]
    unknown = ("there is no", "nothing is called", "no terrain or marker")
    is_about_a_name = fault.message.startswith(unknown) or " belongs to " in fault.message
    return is_about_a_name and any({word, f"{word}s"} & lost for word in _WORD.findall(marked))


def _blamed(fault: Diagnostic, book: Rulebook) -> Diagnostic:
    """A mistake in the game's own lines may be a house rule's doing."""
    if not book.house_rules or (fault.file, fault.line) in book.origins:
        return fault
    note = f"this is with the house rule {listed(book.house_rules, 'and')}, which may have changed what it needs"
    return replace(fault, hint=f"{fault.hint}\n  note: {note}" if fault.hint else note)


def compile_witnessed(program: Program, witness: Witness) -> Program:
    """The same program again. It shares the rulebook, so it can run on the states of the first."""
    resolver = Resolver(program.book, Phrasebook(program.book, Report()), Report(), witness)
    return with_old_readings(_compile(resolver, program.sources), program.uncorrected)


def compile_step(program: Program, name: str) -> tuple[Program, Routine]:
    """The same program again, with a routine for one step on its own. Its subject is the input called "it"."""
    report = Report()
    resolver, step = Resolver(program.book, Phrasebook(program.book, report), report), program.book.steps[name]
    uncorrected, program = program.uncorrected, _compile(resolver, program.sources)
    caller = resolver.callers[name]
    inputs = {given: resolver.local(value.type, step.span) for given, value in caller.names.items()}
    subject = Local(ACTOR, caller.subject.type, step.span)
    known = [(caller.subject, subject), *((caller.names[given], local) for given, local in inputs.items())]
    starts = {block: _as_known(start, known, resolver) for block, start in caller.starts.items()}
    builder, scope = Builder(resolver), Scope(inputs, within=caller.within, starts=starts).about(subject)
    builder.call(step, {given: inputs[given] for given in parameter_names(step.part("pattern"))}, step.span, scope)
    builder.emit(Return(), step.span, scope)
    routine = Routine(name, builder.ops, inputs={**inputs, "it": subject})
    report.raise_if_any()
    for measure in program.book.measures.values():
        _measure(resolver, measure, {name: routine}, {name: scope})
    return with_old_readings(program, uncorrected, routine), routine


def _as_known(start: Scope, known: Sequence[tuple[Expr, Expr]], resolver: Resolver) -> Scope:
    """The start of a block round a step, in the step's own inputs, so that roles can find their parties."""

    def stand_in(value: Expr) -> Expr:
        return next((local for outer, local in known if resolver.identities.are_one(outer, value)), UNKNOWN)

    return Scope({name: stand_in(value) for name, value in start.names.items()}).about(stand_in(start.subject))


def _compile(resolver: Resolver, sources: tuple[Source, ...]) -> Program:
    book, report = resolver.book, resolver.report
    proofread(book, resolver.phrases, report)
    resolver.graph.add_node(book.name, "phase")
    for name in book.actions:
        resolver.graph.add_node(name, "action")
    sequence = _sequence(resolver)
    actions, scopes = {}, {}
    for name, node in book.actions.items():
        actions[name], scopes[name] = _action(resolver, node)
    for routine in (sequence, *actions.values()):
        for op in routine.ops:
            if isinstance(op, Perform):
                _check_arguments(op, scopes, report)
    for measure in book.measures.values():
        _measure(resolver, measure, actions, scopes)
    starts = {}
    for field in book.fields.values():
        if field.starts:
            with report.catching():
                starts[field] = _start(resolver, field)
    force_limits = {}
    for name, line in book.force_limits.items():
        with report.catching():
            force_limits[name] = _force_limit(resolver, line)
    wordings = all_wordings(resolver)
    blame_callers(book, resolver.passed, report)
    remarks = [*book.remarks, *resolver.remarks, *resolver.standing.remarks_on_parties(), *doubts.on_auras(book)]
    remarks += [*doubts.on_reserves(book), *doubts.on_lines_after_an_end(book), *doubts.on_force_limits(force_limits)]
    remarks += [*doubts.on_hooks_of_one_moment(book, resolver.standing.at), *doubts.on_putting_the_removed(book)]
    remarks += doubts.on_actions_within_actions(book, list(actions.values()), resolver.standing.reached_in)
    remarks += [
        *doubts.on_tidying_that_an_end_skips(book),
        *doubts.on_hooks_after_a_victory(book, resolver.standing.at),
    ]
    remarks += rolls_against.remarks((sequence, *actions.values()), resolver.identities)
    remarks += doubts.on_commands(resolver.commanded, resolver.graph)
    remarks += filter(None, resolver.always.values())
    remarks += doubts.on_reactions((sequence, *actions.values()), resolver.standing.reached_in)
    graph, expanded = resolver.graph, set(resolver.expanded)
    # What follows is worked out only to be shown, so it adds no edges, and its mistakes are not the designer's.
    resolver.report, resolver.graph = Report(), ActionGraph()
    shown = _modified_stats(resolver), resolver.standing.grants.lent_weapons, _is_carried(resolver)
    height = resolver.changed_height(model := Local(ACTOR, types.MODEL, book.game.span), Scope().about(model))
    resolver.report = report
    compiled = sequence, actions, starts, force_limits, graph, expanded
    return Program(book, sources, *compiled, *shown, height, resolver.aspects, remarks, wordings)


def _force_limit(resolver: Resolver, line: Node) -> Expr:
    side = Local(ACTOR, types.SIDE, line.span)
    try:
        return resolver.typed(line[2], Scope(force=side).about(side), types.TRUTH)
    except RulesError as error:
        hint = 'in a force limit "it" is the side; for each model or unit, say the test as a term with "define"'
        raise RulesError(
            replace(fault, hint=hint) if fault.message.endswith("about a side") else fault
            for fault in error.diagnostics
        ) from None


def _is_carried(resolver: Resolver) -> Expr:
    weapon = Local(ACTOR, types.one("weapon"), resolver.book.game.span)
    with resolver.report.catching():
        return resolver.standing.grants.is_carried(weapon, Scope())
    return YES


def _modified_stats(resolver: Resolver) -> dict[Field, Expr]:
    """Each stat with the modifiers that reach it outside any action. One that needs an action is left out."""
    stats = {}
    for field in resolver.book.fields.values():
        if not field.tracked:
            owner = Local(ACTOR, types.one(field.kind), field.span)
            stats[field] = resolver.name(field.name, field.span, Scope().about(owner))
    return {field: stat for field, stat in stats.items() if isinstance(stat, Modified) and not stat.is_secret}


def _check_arguments(perform: Perform, scopes: dict[str, Scope], report: Report) -> None:
    for action in perform.performance.actions:
        for name, value in zip(perform.performance.parameters, perform.values, strict=True):
            wanted = scopes[action].names[name].type
            if value.type.many or not value.type.kinds & wanted.kinds:
                report.extend(operators.wrong_type(value, wanted).diagnostics)


def _sequence(resolver: Resolver) -> Routine:
    builder, game = Builder(resolver), resolver.book.game
    scope = builder.moment("game", game[0].text, game.span, Scope(), lambda inside: builder.block(game.body, inside))
    builder.emit(Finish(), game.span, scope)
    return Routine(game[0].text, builder.ops)


def _action(resolver: Resolver, node: Node) -> tuple[Routine, Scope]:
    builder = Builder(resolver)
    actor = Local(ACTOR, types.one(resolver.book.actor_of(node[0].text)), node.span)
    offer, scope = compile_offer(builder, node, Scope().about(actor))
    builder.emit(Return(), node.span, scope)
    return Routine(offer.name, builder.ops, offer), scope


def _measure(resolver: Resolver, node: Node, actions: dict[str, Routine], scopes: dict[str, Scope]) -> None:
    """A measure belongs to each action that has the names it uses. One that fits no action is a mistake."""
    faults = []
    for name in sorted(actions, key=lambda action: -len(scopes[action].names)):
        try:
            value = resolver.value(node[2], scopes[name].entering(MEASURING, node.span))
            if value.type != types.TRUTH:
                value = operators.as_amount(value)
            actions[name].measures[node[0].text] = RuleLine(value.type, node.span, value)
        except RulesError as error:
            faults.append(error)
    if faults and len(faults) == len(actions):
        resolver.report.extend(faults[0].diagnostics)


def _start(resolver: Resolver, field: Field) -> tuple[int, Expr]:
    owner = resolver.local(types.one(field.kind), field.span)
    return owner.slot, resolver.typed(field.starts, Scope().about(owner), field.type)
