from pathlib import Path

import pytest
from files.reading import assert_one, mistakes

from rulelang.files.text import Files, read_source
from rulelang.language.source import Source


def test_a_byte_order_mark_is_dropped(tmp_path):
    (tmp_path / "a").write_text("id: Zoë\r\n", encoding="utf-8-sig", newline="")
    assert read_source(tmp_path / "a").lines[0] == "id: Zoë"


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        (b" \n", 1, "is empty"),
        (b"x" * 101, 1, "limit of 100 bytes"),
        ("a: 1\nid: Zoë".encode("cp1252"), 2, "not UTF-8"),
        ("a: 1".encode("utf-16"), 1, "not UTF-8"),
    ],
)
def test_a_file_that_gives_no_text_names_the_cause(tmp_path, content, line, words):
    (tmp_path / "a").write_bytes(content)
    assert_one(mistakes(read_source, tmp_path / "a", 100), line, words)


def test_a_path_that_is_no_file_names_the_cause(tmp_path):
    (tmp_path / "duel.yaml").write_text("a")
    assert_one(mistakes(read_source, tmp_path / "deul.yaml"), 1, "does not exist", "did you mean duel.yaml?")
    assert_one(mistakes(read_source, tmp_path), 1, "a folder")
    assert_one(mistakes(read_source, tmp_path / ("x" * 500)), 1, "cannot be read")


def test_what_was_served_can_stand_in_for_the_disk(tmp_path):
    (tmp_path / "forces").mkdir()
    (tmp_path / "forces/red.yaml").write_text("red")
    disk, source = Files(), Source(str(tmp_path / "s.yaml"), "force: x")
    served = disk.beside(source, "forces\\red.yaml", source.span())
    (tmp_path / "forces/red.yaml").write_text("changed")
    assert Files(disk.served).beside(source, "./forces/red.yaml", source.span()) == served


def test_a_store_never_reads_the_disk(tmp_path):
    (tmp_path / "a.yaml").write_text("a")
    assert_one(mistakes(Files({}).read, tmp_path / "a.yaml"), 1, "does not exist")
    assert not Files({}).has(tmp_path / "a.yaml")
    assert not Files({}).names_in(tmp_path)


def test_a_store_from_windows_is_read_anywhere():
    files = Files({"C:\\games\\s.yaml": "s", "C:\\games\\red.yaml": "red"})
    source = files.read(Path("C:\\games\\s.yaml"))
    assert files.beside(source, "red.yaml", source.span()).text == "red"


def test_a_missing_file_is_reported_where_it_was_named():
    source = Source("s.yaml", "one\nforce: red.yaml")
    found = mistakes(Files({}).beside, source, "red.yaml", source.span(2, 8))
    assert (found[0].file, found[0].line, found[0].column) == ("s.yaml", 2, 8)
