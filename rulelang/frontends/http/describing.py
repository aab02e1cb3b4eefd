"""A game as the workbench lists it: which of its files are rules, house rules and scenarios."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from rulelang.files import saves
from rulelang.files.documents import read_document
from rulelang.files.kinds import SCENARIOS, Kind, kind_of
from rulelang.files.membership import game_named_in, heading_of
from rulelang.files.rules import game_paths, shipped_games
from rulelang.files.scenario import SAMPLE_BATTLE, game_of
from rulelang.files.text import Files, joined
from rulelang.frontends.http.refusals import refusal
from rulelang.frontends.http.responses import OwnGame
from rulelang.frontends.http.shelf import Shelf, shelved, shipped
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source


def of_folder(folder: str, texts: Mapping[str, str]) -> OwnGame:
    """`texts` are by their names within the folder. It holds a game, or house rules and scenarios for a shipped one."""
    files = {f"{folder}/{name}": text for name, text in sorted(texts.items())}
    kinds = {name: kind_of(Source(name, text)) for name, text in files.items()}
    meant = _games_meant(folder, files, kinds)
    game = next((each for each in meant if each in shipped_games() or _rules_of(each, files)), None)
    if game is None:
        message = f'"{Path(folder).name}" holds no game: no .rules file in it has a line like "game Its Name:"'
        raise refusal("bad_request", message)
    base = next(each for each in shipped().games if each.game == game) if game in shipped_games() else None
    rules = base.rules if base else _rules_of(game, files)
    added = [name for name in files if name not in rules and kinds[name] in ("house rule", "part")]
    scenarios = [name for name in files if kinds[name] in SCENARIOS]
    battle = f"{folder}/{SAMPLE_BATTLE}"
    return OwnGame(
        game=game,
        title=base.title if base else _title(rules, files),
        folder=folder,
        rules=rules,
        house_rules=[*(base.house_rules if base else ()), *added],
        battle=battle,
        positions=[name for name in scenarios if kinds[name] == "position" and name != battle],
        scenarios=[*scenarios, *([*base.positions, base.battle, *base.scenarios] if base else ())],
        files={**(base.files if base else {}), **{n: text for n, text in files.items() if kinds[n] != "save"}},
    )


def _games_meant(folder: str, files: Mapping[str, str], kinds: Mapping[str, Kind]) -> Iterator[str]:
    """The likeliest first."""
    beside = [name for name in files if Path(name).parent == Path(folder)]
    if named := _named_by(f"{folder}/{SAMPLE_BATTLE}", files):
        yield named
    if any(kinds[name] == "game" for name in beside):
        yield folder
    yield from filter(None, (_named_by(name, files) for name in files if kinds[name] in SCENARIOS))
    titles = {game_named_in(files[name]) for name in files if kinds[name] == "house rule"}
    yield from (game.game for game in shipped().games if game.title in titles)
    if any(kinds[name] == "part" for name in beside):  # its heading may be mistyped
        yield folder


def _named_by(scenario: str, files: Mapping[str, str]) -> str | None:
    with suppress(RulesError):
        return _game_of(scenario, files)
    return None


def _game_of(scenario: str, files: Mapping[str, str]) -> str:
    shelf = Shelf(files)
    return shelved(game_of(read_document(shelf.read(Path(scenario))), shelf)).as_posix()


def _rules_of(game: str, files: Mapping[str, str]) -> list[str]:
    return [name for path in game_paths(Path(game), Files(files)) if (name := path.as_posix()) in files]


def _title(rules: list[str], files: Mapping[str, str]) -> str:
    headings = (heading_of(files.get(name, "")) for name in rules)
    return next((each.game for each in headings if each and not each.is_house_rule), Path(rules[0]).stem)


def of_save(source: Source) -> OwnGame:
    """The rules that a save carries, as a game of their own, so that opening it changes no other."""
    origin, history = saves.parse_save(source)
    origin = _renamed(origin, lambda path: path)
    game = _game_of(origin.scenario, origin.files)
    if game in shipped_games():  # a terminal names its files by where that rulelang was installed
        home = Path(origin.rules[0]).parent
        origin = _renamed(origin, lambda path: game / path.relative_to(home) if path.is_relative_to(home) else path)
    its_own = set(_rules_of(game, origin.files))
    rules = [name for name in origin.rules if name in its_own] or list(origin.rules[:1])
    return OwnGame(
        game=game,
        title=_title(rules, origin.files),
        folder=Path(rules[0]).parent.as_posix(),
        rules=rules,
        house_rules=[name for name in origin.rules if name not in rules],
        battle=origin.scenario,
        positions=[],
        scenarios=[origin.scenario],
        files=origin.files,
        save=saves.as_document(origin, history, saves.bots_in(source)),
    )


def _renamed(origin: saves.Origin, moved: Callable[[Path], Path]) -> saves.Origin:
    """With names as the shelf has them."""
    given = (*origin.files, *origin.rules, origin.scenario)
    names = {name: moved(shelved(joined(None, name))).as_posix() for name in given}
    return origin._replace(
        scenario=names[origin.scenario],
        rules=tuple(names[name] for name in origin.rules),
        files={names[name]: text for name, text in origin.files.items()},
    )
