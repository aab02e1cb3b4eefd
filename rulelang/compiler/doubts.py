"""Remarks on rules' lines that can be made only once the whole game is compiled."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise

from rulelang.engine.instructions.acting import Perform
from rulelang.engine.program.program import Routine
from rulelang.language.declarations.rulebook import Remark, Rulebook, Standing, moment_names
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.lines import DECLARING
from rulelang.language.syntax.tree import CLAUSES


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
                hint = 'add "and not as a reaction"; or set some state after those actions, and test that'
                yield Remark("always-the-same", denial.span, standing.rule.name, message, hint)


def on_actions_within_actions(routines: Sequence[Routine], reached_in: Mapping[Standing, Set[str]]) -> Iterator[Remark]:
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
            for test in (part for condition in line.conditions for part in condition.walk() if part.kind == "after"):
                if outer in moment_names(test[0]):
                    message = (
                        f"{outer} is not over in the {inner} that it performs, so this takes no notice of it there"
                    )
                    hint = f'set some state in "before {outer}:", and test that'
                    yield Remark("not-yet-done", test.span, line.rule.name, message, hint)


def on_lines_after_an_end(book: Rulebook) -> Iterator[Remark]:
    for block in (block for top in book.tree for block in top.lines()):
        for line, following in pairwise(block.body):
            if line.kind == "end" and following.kind not in ("assume", *DECLARING):
                message = f'this never runs, as "{line.span.text}" above it leaves at once'
                yield Remark("no-effect", following.span, "", message, "put it before that line")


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
