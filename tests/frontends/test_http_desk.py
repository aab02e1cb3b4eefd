"""The server's part in a designer's own files, and in a drag."""

import base64
import io
import json
import math
import os
import zipfile
from pathlib import PureWindowsPath

import anyio
import httpx
import pytest
from http_server import OPEN_GROUND, ok, refused, shared_server
from support import ROOT

from rulelang import Game
from rulelang.files import text
from rulelang.frontends import cli, templates
from rulelang.frontends.http import archives, describing, helping, jobs, looking, posted, requests, snapping, sorting
from rulelang.frontends.http.app import create_app
from rulelang.frontends.http.folder import Folder, kept_secret
from rulelang.frontends.http.refusals import Refusal
from rulelang.frontends.http.services import Services
from rulelang.frontends.http.shelf import shipped
from rulelang.frontends.http.store import Store

MUD_RUN = templates.game("Mud Run", "mud-run")
STREET = "street-brawl/examples/positions/street.yaml"
RULE = 'house rule Mine for {}:\n    assume "Nothing yet."\n'


def shipped_text(name):
    return (ROOT / "rules" / name).read_text()


def opened(files=None, **more):
    return sorting.opened(requests.Picked(files=files or {}, **more))


def diagnostics(game, scenario):
    return jobs.check(requests.Rules(game=game.game, scenario=scenario, files=game.files)).diagnostics


# ---- What a file is


@pytest.mark.parametrize("folder", ["mud-run/", ""])
def test_a_new_game_opens_on_its_battle_from_a_folder_or_from_loose_files(folder):
    files = {folder + (name if folder else name.rpartition("/")[2]): text for name, text in MUD_RUN.items()}
    [game] = opened(files).games
    assert game == jobs.new_game("mud run")
    assert (game.title, game.scenarios, game.positions) == ("Mud Run", ["own/mud-run/battle.yaml"], [])
    assert diagnostics(game, game.battle) == []


def test_a_loose_file_is_known_by_what_it_holds():
    reply = opened(
        {
            "mine.rules": RULE.format("Kill Team"),
            "kill-team (1).rules": shipped_text("kill-team/kill-team.rules"),
            "combat (2).rules": shipped_text("kill-team/combat.rules") + "# more\n",
            "dock-rats.yaml": shipped_text("street-brawl/forces/dock-rats.yaml"),
            "battle.yaml": MUD_RUN["battle.yaml"],
            "band.yaml": "models: [{id: one}]",
            "night.yaml": "rules: kill-team\nsides: [{force: teams/band.yaml}]\nstart: {}",
            "shopping.yaml": "milk: 2",
            "cut.json": '{"format": "rulelang save", "ver',
        }
    )
    assert {placed.picked: (placed.kind, placed.name) for placed in reply.files} == {
        "mine.rules": ("house rule", "kill-team/house-rules/mine.rules"),
        "kill-team (1).rules": ("game", "kill-team/kill-team.rules"),
        "combat (2).rules": ("part", "kill-team/combat.rules"),
        "dock-rats.yaml": ("force", "street-brawl/forces/dock-rats.yaml"),
        "battle.yaml": ("scenario", "kill-team/battle-2.yaml"),
        "band.yaml": ("force", "kill-team/teams/band.yaml"),
        "night.yaml": ("position", "kill-team/night.yaml"),
    }
    assert [left.name for left in reply.left] == ["shopping.yaml", "cut.json"]
    assert "not a whole save" in reply.left[1].why


@pytest.mark.parametrize(
    "text", [shipped_text("kill-team/rosters.yaml"), "models: {columns: {M: Pace}}", "symbols: {▲: 1}", "weapons: [\n"]
)
def test_a_mapping_for_rosters_goes_where_it_is_read(text):
    [game] = opened({"mud-run.rules": MUD_RUN["mud-run.rules"], "columns (1).yaml": text}).games
    assert game.files["own/mud-run/rosters.yaml"] == text


@pytest.mark.parametrize("name", ["last-nerve", "street-brawl"])
def test_a_released_save_opens_as_a_game_that_replays_to_the_same_place(name):
    file = ROOT / "tests/released/1" / name / "save.json"
    [game] = opened({"save.json": file.read_text()}).games
    play = {key: game.save[key] for key in ("seed", "dice", "history", "corrections")}
    position = requests.Position(scenario=game.battle, house_rules=game.house_rules, files=game.files, **play)
    assert posted.opened(position).view() == Game.load(file).view()


def test_a_zip_of_a_shipped_game_is_played_under_its_own_copy_of_the_rules():
    original = shipped().games[0]
    [game] = opened(archive=base64.b64encode(archives.packed(original.game, original.files))).games
    assert [name.removeprefix("own/") for name in game.files] == sorted(original.files)
    assert diagnostics(game, f"own/{OPEN_GROUND}") == []
    game.files[f"own/{OPEN_GROUND}"] = original.files[OPEN_GROUND]
    assert "edits to kill-team.rules do not reach it" in diagnostics(game, f"own/{OPEN_GROUND}")[0]["message"]
    game.files[f"own/{OPEN_GROUND}"] = original.files[OPEN_GROUND].replace("rules: kill-team", "rules: kill-tem")
    assert diagnostics(game, f"own/{OPEN_GROUND}")[0]["hint"] == "did you mean kill-team?"


def test_a_zip_that_is_cut_short_or_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("g/g.rules", " " * 21_000_000)
    for bad, words in [(content.getvalue(), "holds more than"), (content.getvalue()[:-30], "not a whole zip")]:
        with pytest.raises(Refusal, match=words):
            archives.unpacked(bad)


def test_a_clubs_folder_of_house_rules_opens_on_the_shipped_game():
    game = describing.of_folder("disk/club", {"mine.rules": RULE.format("Last Nerve")})
    assert (game.game, game.folder, game.house_rules) == ("last-nerve", "disk/club", ["disk/club/mine.rules"])


def test_names_keep_their_slashes_on_windows(monkeypatch):
    monkeypatch.setattr(text, "Path", PureWindowsPath)
    assert text.Files({"g/g.rules": "text"}).read(PureWindowsPath("g\\g.rules")).file == "g/g.rules"


# ---- The served folder


@pytest.fixture
def home(tmp_path):
    assert cli.main(["new", str(tmp_path / "mud-run")]) == 0
    return tmp_path / "mud-run"


def test_a_file_is_replaced_only_if_it_is_as_it_was_and_keeps_its_mode_and_line_ends(home):
    folder, file = Folder(home, b"secret"), home / "battle.yaml"
    file.write_bytes(b"\xef\xbb\xbfa: 1\r\n")
    file.chmod(0o664)
    stamp = folder.stamp()
    assert folder.texts()[0]["battle.yaml"] == "a: 1\n"
    for was in ("a: 0\n", None):
        with pytest.raises(Refusal, match="has changed on the disk"):
            folder.write("battle.yaml", "a: 2\n", was)
    assert folder.stamp() == stamp
    folder.write("battle.yaml", "a: 22\n", "a: 1\n")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"a: 22\r\n", 0o664)
    assert folder.stamp() != stamp


def test_a_write_that_fails_leaves_the_folder_as_it_was(home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="no space left"):
        Folder(home, b"secret").write("battle.yaml", "new", MUD_RUN["battle.yaml"])
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_only_rules_and_yaml_inside_the_folder_are_read_or_written(home):
    (outside := home.parent / "outside").mkdir()
    (outside / "private.yaml").write_text("private")
    (home / "notes.txt").write_text("private")
    (home / "away").symlink_to(outside)
    (home / "link.yaml").symlink_to(outside / "private.yaml")
    (home / "notes.yaml").symlink_to(home / "notes.txt")
    (home / "latin.rules").write_bytes(b"caf\xe9")
    folder = Folder(home, b"secret")
    texts, left = folder.texts()
    assert (texts, [each.name for each in left]) == (MUD_RUN, ["latin.rules", "link.yaml", "notes.yaml"])
    names = ["link.yaml", "notes.yaml", "notes.txt", "away/private.yaml", "away/new.yaml", ".git/x.yaml", "a\0.yaml"]
    for name in [*names, "../outside/private.yaml", str(outside / "private.yaml")]:
        with pytest.raises(Refusal, match="not a rules or YAML file inside"):
            folder.write(name, "changed", "private")
    assert [path.read_text() for path in (*outside.iterdir(), home / "notes.txt")] == ["private", "private"]


def test_the_folder_is_only_for_the_one_who_started_the_server(home):
    other, store = "http://localhost:5173", Store(home.parent / "games.sqlite")
    folder = Folder(home, secret := kept_secret(home.parent / "key"))
    assert Folder(home, kept_secret(home.parent / "key")).key == folder.key != Folder(home.parent, secret).key
    app, key = create_app(store, None, [other], 30), {"Authorization": f"Bearer {folder.key}"}

    async def without_workers(scope, receive, send):
        await app({**scope, "state": {"services": Services(None, None, None, None, folder)}}, receive, send)

    def ask(method, headers, peer="192.0.2.1"):
        client = httpx.AsyncClient(transport=httpx.ASGITransport(without_workers, client=(peer, 1)), headers=headers)
        change = {"name": "a.yaml", "text": "a", "was": None}
        return anyio.run(lambda: client.request(method, "http://192.0.2.1/api/folder", json=change))

    for method in ("GET", "PUT"):
        refused(ask(method, {}), 401, "bad_token")
        refused(ask(method, {"Authorization": "Bearer guess"}), 401, "bad_token")
        refused(ask(method, key | {"Origin": other}), 403, "forbidden")
        refused(ask(method, key | {"Host": "club.test"}), 403, "forbidden")
        refused(ask(method, key, peer="192.0.2.7"), 403, "forbidden")
    assert not (home / "a.yaml").exists()
    assert ask("PUT", key).status_code == 204
    assert (home / "a.yaml").read_text() == "a"
    store.close()


@pytest.mark.parametrize(("name", "words"), [("nowhere", "there is no folder"), (".", "holds no game")])
def test_serve_refuses_a_folder_with_no_game(tmp_path, capsys, name, words):
    assert cli.main(["serve", str(tmp_path / name), "--port", "0", "--database", str(tmp_path / "games.sqlite")]) != 0
    assert words in capsys.readouterr().err


# ---- Play


@pytest.mark.parametrize(
    ("action", "thing", "at", "expected"),
    [
        ("Run", "bruiser", [11.2, 12], (11, 12)),
        ("Run", "bruiser", [10.8, 12], (11, 12)),
        ("Run", "bruiser", [10, 12], (10, 12)),
        ("Walk", "bruiser", [5, 16.2], (5, 16)),
        ("Walk", "bruiser", [5, 15.8], (5, 16)),
        ("Walk", "bruiser", [5, 18], (5, 18)),
        ("Walk", "runner", [12, 12.9], (12, 13)),
    ],
)
def test_a_drag_snaps_to_contact_and_to_the_end_of_the_allowance(action, thing, at, expected):
    game = posted.opened(requests.Position(scenario=STREET, steps=[{"answer": action}]))
    point = snapping.snapped(game, requests.Drag(thing=thing, at=at, within=0.3))
    assert math.dist(point[:2], expected) < 0.005


def test_a_drag_round_a_model_snaps_back_to_as_far_as_it_gets():
    game = posted.opened(
        requests.Position(scenario=STREET, steps=[{"thing": "lookout", "at": [7, 12]}, {"answer": "Walk"}])
    )
    point = snapping.snapped(game, requests.Drag(thing="bruiser", at=[8.7, 12], within=0.4))
    assert looking.route(game.prompt, point).cost == pytest.approx(4, abs=0.01)


def test_a_bot_that_plays_the_set_up_stops_when_the_first_round_begins():
    game = posted.opened(requests.Position(game="kill-team", set_up=True))
    assert (game.view()["round"], game.view()["phase"]) == (1, "Strategy Phase")
    game.undo()
    assert game.view()["round"] == 0


def test_a_downloaded_save_keeps_its_bots_at_the_terminal(tmp_path, capsys):
    game = shared_server().create(scenario=STREET, bots={"Blue": "random"})
    (save := tmp_path / "save.json").write_text(json.dumps(ok(game.get("host", "/save"))))
    assert cli.main(["play", str(save), "--replay", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["bots"], printed["view"]["side"]) == ({"Blue": "random"}, "Red")


# ---- The editor's help


def test_hover_reads_a_rule_back_and_leads_to_its_declaration():
    rules = MUD_RUN["mud-run.rules"]
    hook, step = (rules.splitlines().index(f"    {word} Attack Roll:") + 1 for word in ("after", "step"))
    found = helping.meanings(requests.Cursor(files={"g.rules": rules}, file="g.rules", line=hook, column=12))
    assert [(place.line, place.column) for place in found.declared] == [(step, 10)]
    assert [meaning.what for meaning in found.meanings] == ["step", "read back", "read back"]
