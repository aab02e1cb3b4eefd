"""What is said whenever rules are played, because they are not read as their players may expect."""

from rulelang.compiler.old_readings import CORRECTIONS
from rulelang.engine.program.program import Program
from rulelang.language.diagnostics import is_marked_as_intended
from rulelang.language.source import Span


def notices_about(program: Program) -> list[str]:
    old = [correction for name, correction in CORRECTIONS.items() if name in program.uncorrected]
    notices = [
        f"This game goes on as it was saved, without a correction that would have changed it: {correction.says}."
        for correction in old
    ]
    for own, games in program.book.apart.clashes:
        if not is_marked_as_intended(own.whole_line):
            notices.append(f"{clash(own, games)} ({own!r}); {CLASH_HINT}.")
    return list(dict.fromkeys(notices))


CLASH_HINT = 'to change the game\'s, write "replace" or "amend"; to keep both, give yours another name'


def clash(own: Span, games: Span) -> str:
    return f"\"{own.text}\" is the house rule's own, and the game's lines go on with the one at {games!r}"
