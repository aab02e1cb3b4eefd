"""Keeps compiled rules from one command to the next, as Python keeps compiled modules.

A file is named after the rules' whole text and the state of this package, so an edit to either is never missed.
"""

import gzip
import hashlib
import os
import pickle
import sys
import zlib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import networkx as nx

from rulelang.compiler.compiling import compile_rules
from rulelang.data import DATA, PACKAGE, SHIPPED
from rulelang.engine.operations.names import GAME, YES
from rulelang.engine.program.program import Program
from rulelang.garbage import no_collecting
from rulelang.language.source import NOWHERE, Source
from rulelang.language.syntax.tree import ABSENT
from rulelang.table.things import NOBODY

MOST_KEPT = 16
KNOWN_BY_IDENTITY = (ABSENT, GAME, NOBODY, NOWHERE, YES)
_PLACES = {id(shared): place for place, shared in enumerate(KNOWN_BY_IDENTITY)}


def compiled_once(folder: Path, sources: tuple[Source, ...]) -> Program:
    """Files in `folder` are unpickled, so it must be closed to others."""
    key = repr((_state_of_the_package(), sources))
    file = folder / f"{hashlib.sha256(key.encode()).hexdigest()}.program"
    try:
        with no_collecting():
            program: Program = pickle.loads(gzip.decompress(file.read_bytes()))
        file.touch()
    except (OSError, EOFError, zlib.error, pickle.UnpicklingError):
        program = compile_rules(sources)
        with suppress(OSError, RecursionError, pickle.PicklingError):
            _keep(program, file)
    return program


def _keep(program: Program, file: Path) -> None:
    file.unlink(missing_ok=True)  # one that is damaged
    with (
        open(file, "xb", opener=partial(os.open, mode=0o600)) as stream,
        gzip.open(stream, "wb", compresslevel=0) as checksummed,
        no_collecting(),
    ):
        _Pickler(checksummed).dump(program)
    for unused in sorted(file.parent.glob("*.program"), key=os.path.getmtime)[:-MOST_KEPT]:
        unused.unlink()


@cache
def _state_of_the_package() -> object:
    files = sorted([*PACKAGE.rglob("[!.]*.py"), *(DATA / "grammar").iterdir(), *SHIPPED.glob("*.json")], key=str)
    return sys.version, nx.__version__, [(stat.st_mtime_ns, stat.st_size) for stat in map(os.stat, files)]


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        return (_known, (_PLACES[id(value)],)) if id(value) in _PLACES else NotImplemented


def _known(place: int) -> object:
    return KNOWN_BY_IDENTITY[place]
