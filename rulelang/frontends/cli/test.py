"""`rulelang test`: run the examples of a game and its house rules."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

import click

from rulelang.analysis.coverage import coverable_lines, unreached
from rulelang.engine.program.program import Program
from rulelang.files.examples import FOLDER, SUFFIX, Example
from rulelang.files.finding import FoundRules, find
from rulelang.files.text import start_of
from rulelang.frontends.cli import options
from rulelang.frontends.cli.outcomes import Status, Verdict, show_changed, verdicts
from rulelang.frontends.cli.terminal import place, print_json, say, show_diagnostics, title
from rulelang.language.diagnostics import RulesError, counted, mistake
from rulelang.language.source import Span


@click.command()
@options.rules
@options.house_rules
@options.flag("--coverage", "List the lines that no example reaches.")
@options.as_json
def command(rules: str, house_rules: Sequence[str], coverage: bool, as_json: bool) -> None:
    found, reached = find(rules, house_rules), Counter[Span]() if coverage else None
    program, results = found.program(), verdicts(found, reached=reached)
    if not results:
        raise _no_examples(found)
    faults = [fault for result in results if result.status == "failed" for fault in result.diagnostics]
    covered = None if reached is None else _coverage(program, reached)
    if as_json:
        heading = {"game": program.name, "house_rules": program.book.house_rules}
        print_json(not faults, faults, **heading, examples=[result.as_data() for result in results], coverage=covered)
    else:
        if faults:
            show_diagnostics(faults)
            say()
        _show(program, results, covered)
    if faults:
        raise click.exceptions.Exit(1)


def _no_examples(found: FoundRules) -> RulesError:
    where = found.game / FOLDER if found.game.is_dir() else found.game.with_suffix(SUFFIX)
    return mistake(start_of(found.game), "these rules have no examples", f"write some as YAML in {where}")


def _coverage(program: Program, reached: Counter[Span]) -> dict[str, Any]:
    missed = [{"file": s.file, "line": s.line, "text": s.whole_line.strip()} for s in unreached(program, reached)]
    return {"lines": len(coverable_lines(program)), "unreached": missed}


def _show_known_failures(examples: Sequence[Example]) -> None:
    say((f"{counted(len(examples), 'example')} {'is' if len(examples) == 1 else 'are'} known to fail:", "bold"))
    for example in examples:
        assert example.known_to_fail
        say("  ", example.name, (f"  ({place(example.file, example.line)})", "dim"))
        say("    ", (example.known_to_fail.reason, "italic"))
    say()


def _show(program: Program, results: Sequence[Verdict], covered: dict[str, Any] | None) -> None:
    if changed := [result for result in results if result.status == "changed"]:
        show_changed(changed)
    if known := [result.example for result in results if result.status == "known to fail"]:
        _show_known_failures(known)
    if covered:
        lines, missed = covered["lines"], covered["unreached"]
        say((f"The examples reach {lines - len(missed):,} of {lines:,} lines{', but not:' if missed else '.'}", "bold"))
        for line in missed:
            say((f"  {place(line['file'], line['line'])}  ", "dim"), line["text"])
        say()
    tally = Counter(result.status for result in results)
    summary = ", ".join(f"{tally[status]:,} {status}" for status in get_args(Status) if tally[status])
    say(f"{title(program)}: ", (summary, "bold red" if tally["failed"] else "bold green"))
