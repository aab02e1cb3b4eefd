"""Files that someone has picked from their disk: what each is, and which game it belongs to."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path

from rulelang.files.documents import Document, read_document
from rulelang.files.examples import FOLDER, SUFFIX
from rulelang.files.importing import MAPPING
from rulelang.files.kinds import SCENARIOS, Kind, kind_of
from rulelang.files.membership import game_named_in
from rulelang.files.rules import HOUSE_RULES
from rulelang.files.text import joined
from rulelang.frontends.http import archives, describing
from rulelang.frontends.http.requests import OpenGame, Picked
from rulelang.frontends.http.responses import Left, Opened, OwnGame, Placed, ShippedGame
from rulelang.frontends.http.shelf import shipped
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source

OWN = "own"  # the folder of the games that a browser keeps, so that none hides a shipped one
_COPY = re.compile(r" ?\(\d+\)$")  # what a browser adds to the name of a second download
_UNKNOWN = 'It is not a scenario, a force, examples or a save: it has no "sides", "models" or "examples".'


def opened(picked: Picked) -> Opened:
    texts, left = archives.unpacked(picked.archive) if picked.archive else (picked.files, [])
    tops = {name.partition("/")[0] for name in texts}
    if len(tops) == 1 and all("/" in name for name in texts):
        within = {name.partition("/")[2]: text for name, text in texts.items()}
        return Opened(games=[describing.of_folder(f"{OWN}/{tops.pop()}", within)], left=left)
    if picked.archive:
        main = next((name for name, text in texts.items() if kind_of(Source(name, text)) == "game"), "archive")
        return Opened(games=[describing.of_folder(f"{OWN}/{Path(main).stem}", texts)], left=left)
    return _loose([Source(name, text) for name, text in texts.items()], picked.beside)


def _loose(sources: Sequence[Source], beside: Sequence[OpenGame]) -> Opened:
    found, wanted = Opened(), dict[Source, Kind]()
    for source in sources:
        try:
            if (kind := kind_of(source)) == "save":
                found.games.append(describing.of_save(source))
            elif kind == "unknown":
                read_document(source)
                found.left.append(Left(name=source.file, why=_UNKNOWN))
            else:
                wanted[source] = kind
        except RulesError as error:
            fault = error.diagnostics[0]
            found.left.append(Left(name=source.file, why=f"Line {fault.line}: {fault.message}."))
    known = [*beside, *map(_as_open, shipped().games)]
    titles = {game.title for game in known}
    if main := next((s for s in wanted if wanted[s] == "game" and game_named_in(s.text) not in titles), None):
        found.games.append(_new_game(main, wanted))
        return found
    usual = next(filter(None, (_game_meant(source, kind, known) for source, kind in wanted.items())), known[0])
    homes = {source: _game_meant(source, kind, known) or usual for source, kind in wanted.items()}
    for game in known:
        for source, name in _places({s: kind for s, kind in wanted.items() if homes[s] is game}, game).items():
            found.files.append(Placed(picked=source.file, kind=wanted[source], game=game.id, name=name))
    return found


def _as_open(game: ShippedGame) -> OpenGame:
    return OpenGame(id=game.game, title=game.title, folder=game.game, rules=game.rules, files=game.files)


def _new_game(main: Source, kinds: Mapping[Source, Kind]) -> OwnGame:
    folder = f"{OWN}/{Path(_plain_name(main)).stem}"
    places = _places(kinds, OpenGame.model_construct(id=folder, title="", folder=folder, rules=[], files={}))
    return describing.of_folder(folder, {name.removeprefix(f"{folder}/"): s.text for s, name in places.items()})


def _game_meant(source: Source, kind: Kind, known: Sequence[OpenGame]) -> OpenGame | None:
    """The one that it names, or else the one with a file that it is a copy of."""
    title, rules = game_named_in(source.text), _document(source).get("rules").text if kind in SCENARIOS else None
    title = next((game.title for game in shipped().games if game.game == rules), title)
    named = (game for game in known if title and game.title == title)
    return next(named, None) or next((game for game in known if _original_of(source, game)), None)


def _places(kinds: Mapping[Source, Kind], game: OpenGame) -> dict[Source, str]:
    """Forces come last, as each goes where a scenario looks for it."""
    places, files = dict[Source, str](), dict(game.files)
    for source in sorted(kinds, key=lambda source: kinds[source] == "force"):
        kind = kinds[source]
        same = game.rules[0] if kind == "game" and game.rules else _original_of(source, game)
        same = f"{game.folder}/{MAPPING}" if kind == "mapping" else same  # it is read nowhere else
        name = same or (kind == "force" and _where_wanted(source, files)) or _unused(_usual(source, kind, game), files)
        places[source], files[name] = name, source.text
    return places


def _plain_name(source: Source) -> str:
    path = joined(None, source.file)
    return (_COPY.sub("", path.stem) or path.stem) + path.suffix


def _original_of(source: Source, game: OpenGame) -> str | None:
    """A name is not enough: every game has a battle.yaml."""
    for name, text in game.files.items():
        if Path(name).name == _plain_name(source):
            ours, theirs = ([line for line in each.splitlines() if line.strip()] for each in (source.text, text))
            if SequenceMatcher(None, ours, theirs).quick_ratio() >= 0.5:
                return name
    return None


def _usual(source: Source, kind: Kind, game: OpenGame) -> Path:
    name, folder = _plain_name(source), Path(game.folder)
    if kind in SCENARIOS:  # as deep as its "rules: ../.." expects
        depth = joined(None, _document(source).get("rules").text).parts.count("..")
        return folder.joinpath(*{1: ["scenarios"], 2: [FOLDER, "positions"]}.get(depth, []), name)
    if kind == "examples":
        return folder / (HOUSE_RULES if name.endswith(SUFFIX) else FOLDER) / name
    if kind == "force":
        return folder / "forces" / name
    return folder / name if kind != "house rule" and not game.rules else folder / HOUSE_RULES / name


def _where_wanted(force: Source, files: Mapping[str, str]) -> str | None:
    for name, text in files.items():
        for side in _document(Source(name, text)).get("sides").entries() if "force" in text else ():
            path = joined(Path(name).parent, side.get("force").text)
            if path.name == _plain_name(force) and ".." not in path.parts and not path.is_absolute():
                return path.as_posix()
    return None


def _unused(path: Path, files: Mapping[str, str]) -> str:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name.as_posix() for name in names if name.as_posix() not in files)


def _document(source: Source) -> Document:
    with suppress(RulesError):
        return read_document(source)
    return Document(source, (1, 1, None))
