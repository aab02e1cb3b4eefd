"""The `rulelang` command.

A command is a module of this package with a click command called `command`, and its line in
COMMANDS. Only the module of the command that is called is imported. A command raises RulesError for
a fault in the input, and click.BadParameter for a wrong call.
"""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from rulelang.data import keeps_compiled_rules
from rulelang.frontends.cli.terminal import print_json, show_diagnostics, to_stderr
from rulelang.language.diagnostics import Diagnostic, RulesError

COMMANDS = {
    "check": "Mistakes and holes in rules text.",
    "explain": "A rule read back in plain sentences, or the rules that apply to one action.",
    "actions": "What the acting model may do, and why not the rest.",
    "play": "Play in the terminal, against people or bots.",
    "test": "Run the examples of a game and its house rules.",
    "odds": "Exact odds of an action or a step, with every choice played best.",
    "simulate": "Many games between bots: who wins, and which rules are used.",
    "fair": "Whether two forces are even, from games in both seats.",
    "diff": "What a house rule changes.",
    "matchups": "Exact odds of each weapon of one force against each profile of another.",
    "graph": "The action graph, or the legal action sequences.",
    "card": "A printable reference card, or a force's datacards.",
    "import": "A force from a BattleScribe roster or a spreadsheet.",
    "new": "Start a small game that runs, or a house rule.",
    "lsp": "The language server, for editors.",
    "serve": "The workbench and the HTTP API.",
}
_SERVERS = {"lsp", "serve"}  # they compile every draft, and few twice
FAULT, WRONG_CALL, INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    if arguments is None:  # the process is ours; its few cycles can wait, and need no search as it exits
        gc.set_threshold(50_000, 20, 20)
        atexit.register(gc.freeze)
        keeps_compiled_rules.set(_SERVERS.isdisjoint(sys.argv[1:2]))
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        print(end="", flush=True)
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"error: the output cannot be written: {error.strerror}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again as it exits
        return FAULT


def _run(arguments: list[str]) -> int:
    as_json = "--json" in arguments
    called = next((argument for argument in arguments if argument in COMMANDS), None)
    try:
        group = _group(called)
        with group.make_context("rulelang", arguments or ["--help"]) as context:
            group.invoke(context)
        return 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except RulesError as error:
        _report(error.diagnostics, as_json)
        return FAULT
    except click.ClickException as error:
        hint = f"see rulelang {called} --help" if called else "see rulelang --help"
        _report([Diagnostic("", 0, 0, error.format_message(), hint)], as_json)
        return WRONG_CALL
    except BrokenPipeError:
        raise
    except Exception as error:
        if os.environ.get("RULELANG_DEBUG"):
            raise
        _report([_unexpected(error)], as_json)
        return FAULT


def _unexpected(error: Exception) -> Diagnostic:
    if isinstance(error, OSError):
        return Diagnostic("", 0, 0, ": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    hint = "this is a bug in rulelang, not in your files; set RULELANG_DEBUG=1 to see where"
    return Diagnostic("", 0, 0, f"rulelang failed: {error!r}", hint)


def _report(diagnostics: Sequence[Diagnostic], as_json: bool) -> None:
    if as_json:
        print_json(ok=False, diagnostics=diagnostics)
    else:
        with to_stderr():
            show_diagnostics(diagnostics)


def _group(called: str | None) -> click.Group:
    about, settings = "Tabletop miniatures rules as text.", {"help_option_names": ["-h", "--help"]}
    group = click.Group(help=about, context_settings=settings)
    for name, summary in COMMANDS.items():
        command = import_module(f"{__name__}.{name}").command if name == called else click.Command(name)
        command.help = command.short_help = summary
        group.add_command(command, name)
    return click.version_option(package_name="rulelang", message="%(package)s %(version)s")(group)
