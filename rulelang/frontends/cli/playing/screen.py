"""What people type, and the curtain that hides one side's secrets from others at the same screen."""

import shutil
import sys
from contextlib import suppress

from rulelang.frontends.cli.terminal import console, harmless, say


class Screen:
    def __init__(self) -> None:
        self.is_live = bool(sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty())
        self.private_to: str | None = None
        if self.is_live:
            with suppress(ImportError):
                import readline  # noqa: F401 (gives `input` editing and history)

    @property
    def columns(self) -> int:
        return shutil.get_terminal_size().columns

    def read(self, lead: str = "> ") -> str:
        """Raises EOFError at the end of the input."""
        if self.is_live:
            if readline := sys.modules.get("readline"):
                readline.set_auto_history(self.private_to is None)
            return harmless(input(lead).strip())
        line = sys.stdin.readline(100_000) if sys.stdin else ""
        if not line:
            raise EOFError
        say(lead, "(secret)" if self.private_to else line.strip())
        return harmless(line.strip())

    def confirm(self, question: str) -> bool:
        return self.read(f"{question} [y/N] ").lower() in ("y", "yes")

    def pause(self, message: str) -> None:
        if self.is_live:
            self.read(message)

    def keep_private(self, side: str | None) -> None:
        """Secrets go on the terminal's other screen, which leaves nothing to scroll back to."""
        if side == self.private_to:
            return
        if self.private_to and self.is_live:
            console().set_alt_screen(False)
        self.private_to = None
        if side:
            say()
            say((f"What follows is for {side} alone. Everyone else, look away.", "bold magenta"))
            self.pause("Press Enter when ready. ")
            self.private_to = side
            if self.is_live:
                console().set_alt_screen(True)
