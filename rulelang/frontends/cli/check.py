"""`rulelang check`: mistakes and holes in rules text."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import click

from rulelang.analysis.checker import find_holes
from rulelang.engine.program.program import Program
from rulelang.engine.world.setup import Setup
from rulelang.files.finding import FoundRules, find
from rulelang.frontends.cli import options
from rulelang.frontends.cli.outcomes import show_changed, verdicts
from rulelang.frontends.cli.terminal import place, print_json, say, show_diagnostics, title
from rulelang.language.diagnostics import Diagnostic, RulesError, counted

_MOST_CHANGED = 10  # examples to show, so that the warnings are not lost among them


@click.command()
@options.rules
@options.house_rules
@options.flag("--assumptions", "List the rules' assume lines too.")
@options.as_json
def command(rules: str, house_rules: Sequence[str], assumptions: bool, as_json: bool) -> None:
    found = find(rules, house_rules)
    program = found.program()
    setup, problems = _setup(found)
    changed = []
    try:
        changed = [v for v in verdicts(found, own_too=False) if v.status == "changed"] if found.house_rules else []
    except RulesError as error:
        problems += error.diagnostics
    holes = find_holes(program, setup)
    problems += [hole.diagnostic for hole in holes]
    assumed = _assumptions(program) if assumptions else None
    if as_json:
        print_json(
            not problems,
            problems,
            game=program.name,
            house_rules=program.book.house_rules,
            holes=[{"kind": hole.kind, "diagnostic": asdict(hole.diagnostic)} for hole in holes],
            changed=[verdict.as_data() for verdict in changed],
            assumptions=assumed,
        )
    else:
        if assumed is not None:
            _show_assumptions(assumed)
        if changed:
            show_changed(changed, _MOST_CHANGED)
        _show_problems(program, problems)
    if problems:
        raise click.exceptions.Exit(1)


def _setup(found: FoundRules) -> tuple[Setup | None, list[Diagnostic]]:
    """Holes in the rules can be found even if the battle has mistakes."""
    try:
        return found.setup(), []
    except RulesError as error:
        return None, error.diagnostics


def _assumptions(program: Program) -> list[dict[str, Any]]:
    order = [source.file for source in program.sources]
    written = sorted(program.book.assumptions, key=lambda a: (order.index(a.span.file), a.span.line))
    return [{"about": a.about, "text": a.text, "file": a.span.file, "line": a.span.line} for a in written]


def _show_assumptions(assumed: Sequence[dict[str, Any]]) -> None:
    say((counted(len(assumed), "assumption"), "bold"))
    for assumption in assumed:
        say("  ", assumption["about"], (f"  ({place(assumption['file'], assumption['line'])})", "dim"))
        say("    ", assumption["text"])
    say()


def _show_problems(program: Program, problems: Sequence[Diagnostic]) -> None:
    if not problems:
        say(f"{title(program)}: ", ("no mistakes, no warnings", "bold green"))
        return
    show_diagnostics(problems)
    errors = sum(problem.severity == "error" for problem in problems)
    tally = f"{counted(errors, 'mistake')}, {counted(len(problems) - errors, 'warning')}"
    say()
    say(f"{title(program)}: ", (tally, "bold red" if errors else "bold yellow"))
