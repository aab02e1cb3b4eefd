"""Actions and refusals as people read them."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulelang.engine.judging.legality import Action
from rulelang.engine.judging.reasons import Reason
from rulelang.frontends.cli.terminal import place, say

STYLES = {"legal": "bold green", "depends": "bold yellow", "illegal": "bold red"}
_MOST_QUESTIONS = 6


def show_reasons(reasons: Iterable[Reason], indent: str = "    ") -> None:
    for reason in reasons:
        origin = f", house rule {reason.house_rule}" if reason.house_rule else ""
        say(indent, reason.text, (f"  ({place(reason.file, reason.line)}{origin})", "dim"))
        if reason.detail:
            say(indent, "  ", (reason.detail, "italic"))


def show_action(action: Action) -> None:
    say("  ", (action.name, STYLES[action.status]))
    for line in _grouped(action.options):
        say("    ", line)
    for question in action.questions[:_MOST_QUESTIONS]:
        say("    ? ", question)
    if len(action.questions) > _MOST_QUESTIONS:
        say(f"    and {len(action.questions) - _MOST_QUESTIONS} more questions")
    show_reasons(action.reasons)


def _grouped(options: Iterable[Mapping[str, Any]]) -> list[str]:
    """Options that differ only in their last parameter share a line."""
    lasts: dict[str, list[str]] = {}
    for *first, (name, value) in (option.items() for option in options if option):
        lead = "".join(f"{key}: {given}; " for key, given in first)
        lasts.setdefault(f"{lead}{name}: ", []).append(str(value))
    return [lead + ", ".join(values) for lead, values in lasts.items()]
