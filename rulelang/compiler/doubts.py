"""Remarks on rules' lines that can be made only once the whole game is compiled."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import dropwhile, pairwise, product

from rulelang.engine.instructions.acting import Perform
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.graph import ActionGraph
from rulelang.engine.program.program import Routine
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import ANY_ACTION, Remark, Rulebook, Standing, moment_names
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span
from rulelang.language.syntax.lines import DECLARING, HOLE, pattern_items
from rulelang.language.syntax.tree import CLAUSES, Node

HooksAt = Callable[[str, tuple[str, ...]], list[Standing]]
_KEEP_FROM_STARTING = "to keep {} from starting, hook the step that leads to it"


def on_reactions(routines: Sequence[Routine], reached_in: Mapping[Standing, Set[str]]) -> Iterator[Remark]:
    """`while not after Dash`, round a line that reaches an action which can be a reaction."""
    performs = (op for routine in routines for op in routine.ops if isinstance(op, Perform))
    reactions = {action for op in performs if not op.is_by_the_actor for action in op.performance.actions}
    for standing, actions in reached_in.items():
        if not (reached := sorted(actions & reactions)) or any("reaction" in c.span.text for c in standing.conditions):
            continue
        for denial in (part for test in standing.conditions for part in test.walk() if part.kind == "negation"):
            if denial[0].kind == "after":
                message = f"a reaction sees no earlier action, so this always holds when {listed(reached)} is one"
                hint = 'put it under "while not as a reaction:"; or set some state after those actions, and test that'
                yield Remark("always-the-same", denial.span, standing.rule.name, message, hint)


def on_commands(commanded: Mapping[Span, Sequence[str]], graph: ActionGraph) -> Iterator[Remark]:
    """`ally performs March`, where some rule asks `if after March`."""
    tests = [edge for edge in graph.edges() if edge.kind == "affects"] if commanded else []
    for span, actions in commanded.items():
        if test := next((edge for edge in tests if edge.start in actions), None):
            message = (
                f'this is outside its own activation, so "{test.span.text}" at {test.span!r} takes no notice of it'
            )
            hint = f'to count this one too, set some state in "after {test.start}:", and test that'
            yield Remark("not-yet-done", span, test.start, message, hint)


def on_actions_within_actions(
    book: Rulebook, routines: Sequence[Routine], reached_in: Mapping[Standing, Set[str]]
) -> Iterator[Remark]:
    """Rules' lines about an action whose own lines perform another, as a charge may end in a brawl."""
    pairs = {
        (routine.name, inner)
        for routine in routines
        for op in routine.ops
        if routine.offer and isinstance(op, Perform) and op.is_by_the_actor and not op.rule
        for inner in op.performance.actions
        if inner != routine.name
    }
    for outer, inner in sorted(pairs):
        for line in (line for line, actions in reached_in.items() if inner in actions):
            if line.node.kind == "hook" and {outer, inner} <= set(moment_names(line.node[1])):
                message = f"{outer} performs {inner}, so this runs twice for one {outer}"
                yield Remark(
                    "chain-reaction", line.node.span, line.rule.name, message, f"leave out {outer}, or {inner}"
                )
            for span in _tests_for(outer, line, book):
                message = f"{outer} is not over in the {inner} that it performs, so this takes no notice of it there"
                hint = f'set some state in "before {outer}:", and test that'
                yield Remark("not-yet-done", span, line.rule.name, message, hint)


def _tests_for(action: str, standing: Standing, book: Rulebook) -> Iterator[Span]:
    """Where the line says `after ACTION`, by itself or through a term."""

    def tests_in(lines: Iterable[Node]) -> list[Span]:
        tests = (part for line in lines for part in line.walk() if part.kind == "after")
        return [test.span for test in tests if action in moment_names(test[0])]

    lines = (*standing.conditions, *(standing.node.lines() if standing.node.kind == "hook" else ()))
    yield from tests_in(lines)
    for term in (term for term in book.terms if tests_in(term.lines())):
        words = re.compile(rf"\b{re.escape(term[0].span.text)}\b")
        yield from (line.span for line in lines if words.search(line.span.text))


def on_lines_after_an_end(book: Rulebook) -> Iterator[Remark]:
    for block in book.lines():
        for line, following in pairwise(block.body):
            if line.kind == "end" and following.kind not in ("assume", *DECLARING):
                message = f'this never runs, as "{line.span.text}" above it leaves at once'
                yield Remark("no-effect", following.span, "", message, "put it before that line")


def on_tidying_that_an_end_skips(book: Rulebook) -> Iterator[Remark]:
    """`end Activation`, where that step changes state after its `take actions`, or has not begun."""
    lines, befores = book.lines(), [hook.node for hook in book.hooks() if hook.node[0].text == "before"]
    for end in (line for line in lines if line.kind == "end" and line[0].text in book.steps):
        step = book.steps[end[0].text]
        rest = list(dropwhile(lambda line: line.kind != "take_actions", step.body))
        hook = next((one for one in befores if end[0].text in moment_names(one[1]) and end in one.lines()), None)
        if rest and hook:  # the step has not begun, so all of it is skipped
            said = {line.span.text for line in hook.lines()}
            rest = [line for line in step.body if line.span.text not in said]
        tidying = next((line for line in rest if line.kind in ("change", "sentence")), None)
        if tidying and end not in step.lines():
            message = f'this skips the rest of {end[0].text}, and so "{tidying.span.text}"'
            hint = f'move that line to a hook "after {end[0].text}:", which still runs'
            yield Remark("no-effect", end.span, end[0].text, message, hint)


def on_hooks_after_a_victory(book: Rulebook, hooks_at: HooksAt) -> Iterator[Remark]:
    """`after My Game`, which `victory goes to` never comes back to."""
    victory = next((line for line in book.lines() if line.kind == "victory"), None)
    steps = [line[1 if line.kind == "do" else 0] for line in book.game.body if line.kind in ("do", "step", "phase")]
    for hook in hooks_at("after", (book.name,)) if victory else ():
        message = '"victory goes to" ends the game at once, so this does not run after it'
        hint = f'write "after {steps[-1].text}:"' if steps else "hook a step that comes before that line"
        yield Remark("no-effect", hook.node.span, hook.rule.name, message, hint)


def on_hooks_of_one_moment(book: Rulebook, hooks_at: HooksAt) -> Iterator[Remark]:
    hooks = (line.node for line in book.hooks())
    for moment in dict.fromkeys(name for hook in hooks for name in moment_names(hook[1])):
        names = (moment, ANY_ACTION) if moment in book.actions else (moment,)
        yield from _skipped_by_an_end(moment, hooks_at("after", names))
        befores, insteads, afters = (hooks_at(when, (moment,)) for when in ("before", "instead of", "after"))
        yield from _not_all_replaced(moment, befores, insteads)
        yield from _hiding_an_earlier(moment, insteads)
        if step := book.steps.get(moment):
            yield from _still_followed(step, insteads, afters)
        if block := book.steps.get(moment) or book.actions.get(moment):
            yield from _dropping_inner_hooks(block, insteads, hooks_at)
        yield from _not_all_called_off(moment, moment in book.actions, befores, afters)


def _skipped_by_an_end(moment: str, afters: Sequence[Standing]) -> Iterator[Remark]:
    """A hook's `end Turn` leaves before the later hooks have run. One that is put first is meant to."""
    for place, earlier in enumerate(afters):
        if (end := _end_that_leaves(earlier.node)) is None or earlier.node[2]:
            continue
        rule = earlier.rule.name
        for later in (hook for hook in afters[place + 1 :] if hook.rule.name != rule):
            message = f'this is skipped whenever "{end.span.text}" runs first, in {rule or "an earlier hook"}'
            can_go_first = rule and all(moment in moment_names(hook.node[1]) for hook in (earlier, later))
            can_go_first = can_go_first and not later.is_part_way
            ahead = f'to go ahead of it, write "after {moment}, before {rule}:"'
            hint = ahead if can_go_first else "set some state there, and end in a later hook"
            yield Remark("chain-reaction", later.node.span, later.rule.name, message, hint)


def _not_all_replaced(moment: str, befores: Sequence[Standing], insteads: Sequence[Standing]) -> Iterator[Remark]:
    """`instead of Incapacitation`, where other rules have by then counted the loss."""
    for hook in insteads:
        if rules := _other_rules([first for first in befores if not first.rule.kind], hook):
            message = f'the "before {moment}" hook of {rules} still runs'
            yield Remark("not-yet-done", hook.node.span, hook.rule.name, message, _KEEP_FROM_STARTING.format(moment))


def _hiding_an_earlier(moment: str, insteads: Sequence[Standing]) -> Iterator[Remark]:
    """Two saves that are each `instead of Falling`, of which only the later is tried."""
    for place, hook in enumerate(insteads):
        passes_it_on = any(line.kind == "do" and line[1].text == moment for line in hook.node.lines())
        rivals = [earlier for earlier in insteads[:place] if _may_both_apply(earlier, hook)]
        if not (passes_it_on or _is_empty(hook.node)) and (rules := _other_rules(rivals, hook)):
            message = f'only the last "instead of {moment}" runs, so where this applies, that of {rules} does not'
            hint = f'to go on to it, write "do {moment}" in this hook; or put the two in one hook, with "if"'
            yield Remark("chain-reaction", hook.node.span, hook.rule.name, message, hint)


def _dropping_inner_hooks(block: Node, insteads: Sequence[Standing], hooks_at: HooksAt) -> Iterator[Remark]:
    """`instead of Attack`, with a roll of its own, where another rule hooks the Attack Roll inside Attack."""
    inner = [step[0].text for line in block.body for step in line.lines() if step.kind == "step"]
    for hook in (hook for hook in insteads if any(line.kind == "roll" for line in hook.node.lines())):
        for name in () if _may_call_a_step(hook.node, block) else inner:
            if rules := _other_rules([*hooks_at("before", (name,)), *hooks_at("after", (name,))], hook):
                message = f"{name} is inside {block[0].text}, so the hook of {rules} on it does not run here"
                hint = f'to keep that step, "amend" {block[0].text}, and "replace" only the lines that differ'
                yield Remark("chain-reaction", hook.node.span, hook.rule.name, message, hint)


def _may_call_a_step(hook: Node, block: Node) -> bool:
    """By any `do`, or by the block's own sentence."""
    words = {item for item in pattern_items(block.part("pattern")) if item != HOLE} if block.part("pattern") else None
    sentences = (line.span.text.split() for line in hook.lines() if line.kind == "sentence")
    return any(line.kind == "do" for line in hook.lines()) or any(words and words <= set(said) for said in sentences)


def _may_both_apply(one: Standing, other: Standing) -> bool:
    """Not if a `while` line of one denies one of the other's."""
    pairs = ((first.span.text, second.span.text) for first, second in product(one.conditions, other.conditions))
    return not any(a != b and a.replace("not ", "", 1) == b.replace("not ", "", 1) for a, b in pairs)


def _still_followed(step: Node, insteads: Sequence[Standing], afters: Sequence[Standing]) -> Iterator[Remark]:
    """`instead of Falling`, where other rules go on to deal with the fall."""
    for hook in insteads:
        moment, lines = step[0].text, hook.node.lines()
        rules = _other_rules(afters, hook)
        again = next((line for line in lines if line.kind == "do" and line[1].text == moment), None)
        if again and afters:
            whose = f" of {rules}" if rules else ""
            message = f'the "after {moment}" hook{whose} runs for this line, and again when this hook is over'
            yield Remark("chain-reaction", again.span, hook.rule.name, message, _KEEP_FROM_STARTING.format(moment))
        elif not rules:
            continue
        elif any(line.kind == "remove" for line in step.lines()):
            if all(map(_asks_if_removed, afters)):
                continue
            message = f'the "after {moment}" hook of {rules} still runs, even if nothing is removed'
            yield Remark("not-yet-done", hook.node.span, hook.rule.name, message, _KEEP_FROM_STARTING.format(moment))
        elif _is_empty(step):
            message = f'{moment} has no lines to replace, and the "after {moment}" hook of {rules} still runs'
            hint = f'to stop that, put "step {moment}" under an "if", or take the trait away with "loses"'
            yield Remark("not-yet-done", hook.node.span, hook.rule.name, message, hint)
        elif _is_empty(hook.node):
            message = f'the "after {moment}" hook of {rules} still runs'
            yield Remark("not-yet-done", hook.node.span, hook.rule.name, message, _KEEP_FROM_STARTING.format(moment))


def _is_empty(block: Node) -> bool:
    return all(line.kind in ("nothing", "says") for line in block.body)


def _not_all_called_off(
    moment: str, is_an_action: bool, befores: Sequence[Standing], afters: Sequence[Standing]
) -> Iterator[Remark]:
    """`end Falling`, in `before Falling`, where other rules go on to deal with the fall."""
    for hook in befores:
        ends = (line for line in hook.node.lines() if line.kind == "end")
        end = (
            _end_that_leaves(hook.node) if is_an_action else next((end for end in ends if end[0].text == moment), None)
        )
        if end and (rules := _other_rules([after for after in afters if not _only_resets(after)], hook)):
            message = f'the "after {moment}" hook of {rules} still runs'
            yield Remark("not-yet-done", end.span, hook.rule.name, message, _KEEP_FROM_STARTING.format(moment))


def _asks_if_removed(hook: Standing) -> bool:
    return all(line.kind == "if" and re.search(r"\bremoved($| and )", line[0].span.text) for line in hook.node.body)


def _only_resets(hook: Standing) -> bool:
    return all(re.fullmatch(r"set .+ to 0", line.span.text) for line in hook.node.body)


def _other_rules(hooks: Sequence[Standing], own: Standing) -> str:
    names = [hook.rule.name for hook in hooks if hook.rule.name not in ("", own.rule.name)]
    return listed((f'"{name}"' if names[1:] else name for name in dict.fromkeys(names)), "and") if names else ""


def _end_that_leaves(hook: Node) -> Node | None:
    own = {line[0].text for line in hook.lines() if line.kind in ("step", "phase", "option")}
    return next((line for line in hook.lines() if line.kind == "end" and line[0].text not in own), None)


def on_auras(book: Rulebook) -> Iterator[Remark]:
    """`friendly units within 6" gain Fearless`, in a model's rule."""
    of_models = [line for line in book.standing if line.rule.kind == "model" and line.node.kind == "sentence"]
    minds_its_own = {line.rule for line in of_models if "its unit" in line.node.span.text}
    for line in of_models:
        if "friendly unit" in line.node.span.text and line.rule not in minds_its_own:
            message = "\"friendly units\" are the side's other units, so this leaves out the model's own"
            yield Remark("whose-rule", line.node.span, line.rule.name, message, 'add a line that starts "its unit"')


def on_reserves(book: Rulebook) -> Iterator[Remark]:
    """`not on the table`, as a clause of a model's action."""
    for name, action in book.actions.items():
        clauses = (line for line in action.body if line.kind in CLAUSES and book.actor_of(name) == "model")
        for line in clauses:
            if re.fullmatch(r"(only (if )?(it is )?not|not( if)?( it is)?) on (the )?table", line.span.text):
                message = f"a model that is off the table takes no actions, so {name} is never offered"
                hint = 'set it down in a hook before its activation, or make this an action "for units"'
                yield Remark("contradiction", line.span, name, message, hint)


def on_putting_the_removed(book: Rulebook) -> Iterator[Remark]:
    """`put target at target`, or a `put` of a model that the lines round it or before it know to be removed."""
    for top in book.tree:
        yield from _puts_of_the_removed(top, set())


def _puts_of_the_removed(block: Node, removed: Set[str]) -> Iterator[Remark]:
    is_about_another = block.kind == "for_each" and " among " not in block.span.text
    removed = {*(removed - {"it"} if is_about_another else removed), *_known_to_be_removed(block)}
    for line in block.body:
        text = line.span.text
        if (put := re.fullmatch(r"put (.+?) at (.+)", text)) and (put[1] in removed or put[1] == put[2]):
            message = f'"put" does not bring back a removed model, so {put[1]} stays removed'
            yield Remark("no-effect", line.span, "", message, f'write "place {put[1]}"')
        removed -= {who for who in removed for under in line.lines() if f"place {who}" in under.span.text}
        if line.kind == "remove":
            removed.add(text.removeprefix("remove "))
        yield from _puts_of_the_removed(line, removed)


def _known_to_be_removed(block: Node) -> Iterator[str]:
    heading = block.span.text
    loop = re.match(
        r"(?:choose (?P<name>.+?) from|for each(?: (?P<each>.+?) among| of)?) (?:its |\w+'s )?removed \w", heading
    )
    if loop and " not " not in heading:
        yield loop["name"] or loop["each"] or "it"
    elif block.kind in ("if", "while") and " or " not in heading:
        tests = (re.fullmatch(r"(?:(.+) is )?removed", test) for test in block[0].span.text.split(" and "))
        yield from (test[1] or "it" for test in tests if test)


def on_force_limits(limits: Mapping[str, Expr]) -> Iterator[Remark]:
    for name, test in limits.items():
        if part := next((part for part in test.walk() if part.looks_at & Aspect.PLACES), None):
            message = f"this looks at the table, and {name} is tested before any model is deployed"
            yield Remark("always-the-same", part.span, name, message, 'speak of the side\'s "models" or "units"')
