"""The only files that a request can reach: those it brings, and the shipped games' under names like `game/file`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from rulelang.analysis.bots import BOTS
from rulelang.data import SHIPPED
from rulelang.files.examples import FOLDER, SUFFIX
from rulelang.files.importing import MAPPING
from rulelang.files.rules import HOUSE_RULES, game_sources, load_program, shipped_games
from rulelang.files.scenario import SAMPLE_BATTLE
from rulelang.files.text import Files
from rulelang.frontends.http.responses import Shipped, ShippedGame
from rulelang.language.source import Source


@cache
def _shipped_texts() -> dict[str, str]:
    paths = sorted(path for path in SHIPPED.glob("*/**/*") if path.suffix.lower() in (".rules", ".yaml"))
    return {path.relative_to(SHIPPED).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def shelved(path: Path) -> Path:
    return path.relative_to(SHIPPED) if path.is_relative_to(SHIPPED) else path


class Shelf(Files):
    def __init__(self, posted: Mapping[str, str]) -> None:
        super().__init__({**_shipped_texts(), **posted})

    def read(self, path: Path) -> Source:
        return super().read(shelved(path))

    def has(self, path: Path) -> bool:
        return super().has(shelved(path))

    def names_in(self, folder: Path) -> list[str]:
        return super().names_in(shelved(folder))


@cache
def shipped() -> Shipped:
    return Shipped(games=list(map(_described, shipped_games())), bots=list(BOTS))


def _described(game: str) -> ShippedGame:
    files = {name: text for name, text in _shipped_texts().items() if name.startswith(f"{game}/")}
    files = {
        name: text for name, text in files.items() if Path(name).parent.name != FOLDER and not name.endswith(SUFFIX)
    }
    sources = game_sources(Path(game), Shelf({}))
    beside = [name for name in files if Path(name).parent.name == game and name.endswith(".yaml")]
    return ShippedGame(
        game=game,
        title=load_program(sources).name,
        rules=[source.file for source in sources],
        house_rules=[name for name in files if name.startswith(f"{game}/{HOUSE_RULES}/") and name.endswith(".rules")],
        battle=f"{game}/{SAMPLE_BATTLE}",
        scenarios=[name for name in beside if Path(name).name not in (SAMPLE_BATTLE, MAPPING)],
        positions=[name for name in files if name.startswith(f"{game}/{FOLDER}/") and name.endswith(".yaml")],
        files=files,
    )
