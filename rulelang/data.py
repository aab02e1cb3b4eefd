"""Where the grammar, the shipped games and the schemas are, and where what is made from them is kept."""

import os
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent
SHIPPED = DATA / "rules"
_HERE = SHIPPED.as_posix() + "/"
_IN_ANY_INSTALL = "/rulelang/_data/rules/"  # a save can name the files of another machine

keeps_compiled_rules = ContextVar("keeps_compiled_rules", default=False)


def cache_folder() -> Path | None:
    """Its files are unpickled, so they go with the compiled modules: whoever can write there can run code already."""
    folder = PACKAGE / "__pycache__"
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def shipped_name(file: str) -> str | None:
    """A shipped file's path from the folder of games, which is the same wherever the package is."""
    path = file.replace("\\", "/")
    if path.startswith(_HERE):
        return path.removeprefix(_HERE)
    return path.partition(_IN_ANY_INSTALL)[2] or None
