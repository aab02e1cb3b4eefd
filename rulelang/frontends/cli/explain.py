"""`rulelang explain`: a rule read back, or the rules that apply to one action."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from rulelang.analysis.bots import lead_in
from rulelang.analysis.explaining import Explanation, ReadBack, Trace, TracedRule, trace
from rulelang.engine.program.program import Program
from rulelang.engine.prompts.prompt import IllegalAnswer
from rulelang.files.finding import find
from rulelang.files.scenario import SUFFIXES
from rulelang.frontends.cli import options
from rulelang.frontends.cli.legality import show_reasons
from rulelang.frontends.cli.opening import is_save, open_game, program_of
from rulelang.frontends.cli.refusals import refusal
from rulelang.frontends.cli.terminal import place, print_json, say, title
from rulelang.game import Game
from rulelang.language.diagnostics import folded, listed

_SEED = 1
# The rules that never came near to applying are only named, unless they are a house rule's.
_ONLY_NAMED = {
    "not held": "Nobody here has",
    "not reached": "This play did not come to",
    "out of reach": "These never reach this action",
}


@click.command()
@click.argument("rules", help="A game or a house rule. Or a scenario or a save, to trace an action there.")
@click.argument("name", help="A rule, card, action, step, term, stat or house rule; or FILE:LINE.")
@options.choices
@options.seed
@options.house_rules
@options.ignore_limits
@options.as_json
def command(
    rules: str,
    name: str,
    target: str | None,
    weapon: str | None,
    choose: Sequence[str],
    seed: int | None,
    house_rules: Sequence[str],
    ignore_limits: bool,
    as_json: bool,
) -> None:
    choices, saved = options.chosen(target, weapon, choose), is_save(rules)
    program = program_of(open_game(rules, house_rules)) if saved else find(rules, house_rules).program()
    is_a_position = saved or Path(rules).suffix.lower() in SUFFIXES
    explained, traced = [], None
    if choices or seed is not None or (is_a_position and folded(name) in map(folded, program.actions)):
        seed = _SEED if seed is None else seed
        game = open_game(rules, house_rules, None if saved else seed, ignore_limits=ignore_limits)
        traced = _traced(game, name, choices, seed)
    else:
        explained = ReadBack(program).of(name)
    if as_json:
        print_json(
            game=program.name,
            house_rules=program.book.house_rules,
            explanations=list(map(asdict, explained)),
            trace=traced.as_data() if traced else None,
        )
    elif traced:
        _show_trace(program, traced)
    else:
        _show(explained[0])
        for explanation in explained[1:]:
            say()
            _show(explanation)


def _traced(game: Game, action: str, choices: dict[str, str], seed: int) -> Trace:
    lead_in(game)
    try:
        return trace(game, action, choices, seed)
    except IllegalAnswer as error:
        raise refusal(error.message) from None


def _show(explanation: Explanation) -> None:
    origin = f", house rule {explanation.house_rule}" if explanation.house_rule else ""
    say((explanation.name, "bold"), (f"  ({place(explanation.file, explanation.line)}{origin})", "dim"))
    for sentence in explanation.sentences:
        say(sentence)
    say()
    for line in explanation.lines:
        indent = "    " * line.depth
        say((f"{line.line:4}  ", "dim"), indent, (line.text, "bold"))
        for sentence in line.sentences:
            say("      ", indent, "  - ", sentence)


def _show_trace(program: Program, traced: Trace) -> None:
    choices = ", ".join(f"{name}: {value}" for name, value in traced.choices.items())
    say(f"{title(program)}: ", (f"{traced.model}, {traced.action}", "bold"), f" ({choices})" if choices else "")
    say()
    if traced.refusals:
        say(("Refused", "bold red"))
        show_reasons(traced.refusals, "  ")
    else:
        say(("One play at random", "bold"), (f"  (--seed {traced.seed + 1} gives another)", "dim"))
    for event in traced.log:
        say("  ", str(event))
    in_full = [rule for rule in traced.rules if rule.house_rule or rule.outcome not in _ONLY_NAMED]
    applied = [rule for rule in in_full if rule.applied]
    _show_rules(("Applied" if applied else "No rule applied", "bold green"), applied)
    if len(applied) < len(traced.rules):
        _show_rules(("Did not apply", "bold yellow"), [rule for rule in in_full if not rule.applied])
    for outcome, heading in _ONLY_NAMED.items():
        if names := [rule.name for rule in traced.rules if rule.outcome == outcome and rule not in in_full]:
            say("  ", (f"{heading}: ", "bold"), listed(names, "and", most=len(names)))


def _show_rules(heading: tuple[str, str], rules: Sequence[TracedRule]) -> None:
    say()
    say(heading)
    for rule in rules:
        origin = f" (house rule {rule.house_rule})" if rule.house_rule not in (None, rule.name) else ""
        say("  ", (rule.name, "bold"), origin)
        for line in (line for line in rule.lines if line.outcome != "out of reach" or rule.outcome == line.outcome):
            say("    ", line.text, (f"  ({place(line.file, line.line)})", "dim"))
            for why in line.why:
                lead = "applied " if line.outcome == "applied" else "did not apply: " if rule.applied else ""
                say("      ", (lead + why, "italic"))
