"""Runs the command line in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from rulelang.files.schemas import _validator
from rulelang.frontends.cli import main

POSITIONS = Path(__file__).parents[2] / "examples" / "positions"


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, typed=()):
    out, err, keys = io.StringIO(), io.StringIO(), io.StringIO("".join(f"{line}\n" for line in typed))
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", keys), patch.dict("os.environ", COLUMNS="100"):
        status = main([str(argument) for argument in arguments])
    assert "rulelang failed" not in out.getvalue() + err.getvalue()
    return Run(status, out.getvalue(), err.getvalue())


def run_json(command, *arguments, typed=()):
    """The one document that was printed, checked against the command's schema."""
    result = run(command, *arguments, "--json", typed=typed)
    document = json.loads(result.out)
    _validator(command).validate(document)
    assert document["ok"] == (result.status == 0)
    return document


def edit(file, old, new):
    text = Path(file).read_text()
    assert old in text
    Path(file).write_text(text.replace(old, new))
