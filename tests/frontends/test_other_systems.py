"""What differs on Windows, and in other people's tools, as far as it can be tried anywhere."""

import os
import stat
import subprocess
import sys

import pytest
import yaml
from support import ROOT, yard

from rulelang.data import cache_folder
from rulelang.files.schemas import _validator
from rulelang.frontends.cli.tables import write_csv
from rulelang.frontends.cli.terminal import to_paste

AS_THE_MANUAL_SAYS = {
    "scenario": ["battle.yaml", "positions/*.yaml"],
    "force": ["forces/*.yaml"],
    "examples": ["examples/*.yaml", "*examples.yaml"],
}


class EditorsYaml(yaml.SafeLoader):
    """YAML 1.2, in which `yes` and `off` are words."""

    yaml_implicit_resolvers = {
        first: [one for one in resolvers if first in "tTfF" or not one[0].endswith(":bool")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


@pytest.mark.parametrize("schema", AS_THE_MANUAL_SAYS)
def test_an_editor_marks_no_shipped_file_as_wrong(schema):
    files = [path for folder in ("rules", "examples") for path in (ROOT / folder).rglob("*.yaml")]
    matched = [path for path in files if any(map(path.match, AS_THE_MANUAL_SAYS[schema]))]
    wrong = [
        path for path in matched if not _validator(schema).is_valid(yaml.load(path.read_text("utf-8"), EditorsYaml))
    ]
    assert matched and wrong == []


def test_redirected_output_is_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "rulelang", "card", "kill-team", "--format", "markdown"]
    printed = subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"}).stdout
    assert "—" in printed.decode("utf-8")


@pytest.mark.parametrize(("name", "start"), [("Zoë", b"\xef\xbb\xbfZo"), ("Zoe", b"Zoe")])
def test_a_csv_has_a_byte_order_mark_where_excel_needs_it(name, start, tmp_path):
    write_csv(str(tmp_path / "a.csv"), [[name]])
    assert (tmp_path / "a.csv").read_bytes().startswith(start)


@pytest.mark.parametrize(("system", "line"), [("win32", 'play "my game"'), ("linux", "play 'my game'")])
def test_a_command_to_paste_is_quoted_for_the_systems_shell(system, line, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert to_paste("play", "my game") == line


def test_what_is_unpickled_is_in_no_shared_folder():
    assert cache_folder().parent == ROOT / "rulelang"


def test_a_pasted_name_is_chosen_by_typing_it():
    weapons = [{"name": "Hunter’s Riﬂe"}, {"name": "Knife"}]
    game = yard("action Draw:\n    choose weapon from weapons\n", red={"weapons": weapons})
    assert "Hunter’s" in game.answer({"action": "Draw", "weapon": "hunter's rifle"})[0].text


def test_saving_keeps_the_files_mode_and_leaves_nothing_if_it_is_interrupted(tmp_path, monkeypatch):
    game, path = yard(), tmp_path / "game.json"
    game.save(path)
    path.chmod(0o664)
    game.save(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o664

    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupted)
    with pytest.raises(KeyboardInterrupt):
        game.save(path)
    assert list(tmp_path.iterdir()) == [path]
