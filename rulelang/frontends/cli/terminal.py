"""All that commands print goes through here, so that users' text stays text and no line is wrapped."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, redirect_stdout, suppress
from dataclasses import asdict, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from rulelang.data import shipped_name
from rulelang.language.diagnostics import Diagnostic, listed

if TYPE_CHECKING:
    from rich.console import Console

    from rulelang.engine.program.program import Program


Part = str | tuple[str, str]  # text, or text and a rich style
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(*parts: Part) -> None:
    """Prints one line, in colour only on a terminal."""
    styled = [(harmless(part), "") if isinstance(part, str) else (harmless(part[0]), part[1]) for part in parts]
    if sys.stdout and sys.stdout.isatty():
        from rich.text import Text

        console().print(Text.assemble(*styled))
    else:
        print("".join(text for text, _ in styled))


def to_stderr() -> AbstractContextManager[object]:
    print(end="", flush=True)
    return redirect_stdout(sys.stderr)


def say_notices(notices: Iterable[str]) -> None:
    with to_stderr():
        for notice in notices:
            say(("note", "bold yellow"), f": {notice}")


def print_json(ok: bool = True, diagnostics: Iterable[Diagnostic] = (), **fields: Any) -> None:
    """Every document has `ok` and `diagnostics`."""
    print(json.dumps({"ok": ok, "diagnostics": [asdict(d) for d in diagnostics], **fields}, indent=2))


def short_path(file: str | os.PathLike[str]) -> str:
    """From the current folder, where that is shorter."""
    with suppress(ValueError, OSError):
        return min(os.fspath(file), os.path.relpath(file), key=len)
    return os.fspath(file)


def _cited(file: str) -> str:
    return shipped_name(file) or short_path(file)


def place(file: str, line: int) -> str:
    return f"{_cited(file)}:{line}"


def title(program: "Program") -> str:
    return " with ".join(filter(None, [program.name, listed(program.book.house_rules, "and")]))


def show_diagnostics(diagnostics: Sequence[Diagnostic]) -> None:
    for index, diagnostic in enumerate(diagnostics):
        if index:
            say()
        severity, _, rest = str(replace(diagnostic, file=_cited(diagnostic.file))).partition(":")
        if not diagnostic.line:
            rest = f" {diagnostic.message}" + (f"\n  hint: {diagnostic.hint}" if diagnostic.hint else "")
        say((severity, "bold red" if severity == "error" else "bold yellow"), ":", rest)


def to_paste(*words: str) -> str:
    """Quoted for this system's shell. cmd.exe keeps single quotes as part of the word."""
    from subprocess import list2cmdline  # slow to import

    return list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
