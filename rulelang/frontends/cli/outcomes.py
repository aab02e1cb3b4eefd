"""Runs a game's examples, telling those that a house rule changes from those that fail anyway."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Literal, NamedTuple

from rulelang.analysis.examples import Example, Outcome, find_examples, run_examples
from rulelang.files.finding import FoundRules
from rulelang.files.rules import load_program
from rulelang.frontends.cli.terminal import place, say
from rulelang.language.diagnostics import Diagnostic, counted
from rulelang.language.source import Span

Status = Literal["passed", "changed", "known to fail", "failed"]


class Verdict(NamedTuple):
    example: Example
    status: Status
    diagnostics: Sequence[Diagnostic]

    def as_data(self) -> dict[str, Any]:
        example, diagnostics = self.example, [asdict(diagnostic) for diagnostic in self.diagnostics]
        heading = {"name": example.name, "file": example.file, "line": example.line}
        mark = {"known_to_fail": example.known_to_fail.reason} if example.known_to_fail else {}
        return {**heading, "status": self.status, **mark, "diagnostics": diagnostics}


def verdicts(found: FoundRules, own_too: bool = True, reached: Counter[Span] | None = None) -> list[Verdict]:
    """`own_too` includes the examples that come with the house rules."""
    examples = find_examples(found.game, found.house_rule_paths if own_too else ())
    outcomes = run_examples(found.program(), examples, reached)
    suspects = [outcome.example for outcome in outcomes if outcome.diagnostics and not outcome.example.house_rule]
    without = run_examples(load_program(found.base), suspects) if found.house_rules and suspects else []
    changed = {outcome.example for outcome in without if not outcome.diagnostics}
    return [_verdict(outcome, outcome.example in changed) for outcome in outcomes]


def _verdict(outcome: Outcome, is_changed: bool) -> Verdict:
    if outcome.known_faults:
        return Verdict(outcome.example, "known to fail", outcome.known_faults)
    status: Status = "passed" if outcome.passed else "changed" if is_changed else "failed"
    return Verdict(outcome.example, status, outcome.diagnostics)


def show_changed(changed: Sequence[Verdict], most: int | None = None) -> None:
    say((f"The house rules change the outcome of {counted(len(changed), 'example')} of the game:", "bold"))
    for example, _, diagnostics in changed[:most]:
        say("  ", example.name, (f"  ({place(example.file, example.line)})", "dim"))
        fault = diagnostics[0]
        elsewhere = f"  ({place(fault.file, fault.line)})" if fault.file.endswith(".rules") else ""
        say("    ", (fault.message.removeprefix(f'example "{example.name}": '), "italic"), (elsewhere, "dim"))
    if rest := len(changed) - len(changed[:most]):
        say(f'  and {rest} more, which "rulelang test" lists')
    say()
