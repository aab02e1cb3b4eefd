"""Events as lines of the log."""

from collections.abc import Iterable

from rulelang.engine.program.events import Event
from rulelang.frontends.cli.terminal import say

_HEADINGS = {"round": ("== ", " ==", "bold"), "phase": ("-- ", " --", "bold"), "activation": ("", "", "bold")}
_STYLES = {"roll": "cyan", "contest": "cyan", "removal": "red", "announcement": "yellow"}


def show_events(events: Iterable[Event]) -> None:
    for event in events:
        secret = (f"  (secret: {event.only_for})" if event.only_for else "", "magenta")
        if event.kind in ("round", "result"):
            say()
        if event.kind == "result":
            say((f"Result: {event}", "bold green"))
        elif event.kind in _HEADINGS:
            before, after, style = _HEADINGS[event.kind]
            say((f"{before}{event}{after}", style), secret)
        else:
            say("  ", (str(event), _STYLES.get(event.kind, "")), secret)
