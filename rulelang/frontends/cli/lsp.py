"""`rulelang lsp`: the language server, on standard input and output."""

import sys
from importlib.util import find_spec

import click

from rulelang.frontends.cli.refusals import refusal


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors always pass it.")
def command() -> None:
    if not find_spec("pygls"):
        hint = 'in the rulelang folder, run: pip install ".[lsp]"'
        raise refusal("the language server needs the package pygls", hint)
    from rulelang.frontends.lsp.server import server

    with open(sys.stdout.fileno(), "wb", closefd=False) as replies:  # pygls closes what it is given
        server.start_io(stdout=replies)
