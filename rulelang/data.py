"""Where the grammar, the shipped games and the schemas are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
SHIPPED = DATA / "rules"
_HERE = SHIPPED.as_posix() + "/"
_IN_ANY_INSTALL = "/rulelang/_data/rules/"  # a save can name the files of another machine


def shipped_name(file: str) -> str | None:
    """A shipped file's path from the folder of games, which is the same wherever the package is."""
    path = file.replace("\\", "/")
    if path.startswith(_HERE):
        return path.removeprefix(_HERE)
    return path.partition(_IN_ANY_INSTALL)[2] or None
