"""pygls's own client, talking to `rulelang lsp` in another process."""

import asyncio
import shutil
import sys
from unittest.mock import patch

import pytest
from command_line import run
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from rulelang.data import SHIPPED

GAME = """game Tag:
    for each model:
        step Turn: take actions
    victory goes to first side
action Walk:
    not after Walk
    not crowded
    move up to Pace
"""
TERMS = """stats of models:
    Pace: a distance
define crowded:
    assume "A crowd is <b>one</b> [enemy](x)."
    only if any enemy within 2"
"""
CLUB = "house rule Club for Tag:\n    amend action Walk:\n        remove not crowded\n"


class Editor:
    def __init__(self):
        self.loop, self.client = asyncio.new_event_loop(), LanguageClient("test", "1")
        self.texts, self.published, self.edition = {}, {}, 0
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self.published.update({p.uri: p}))
        self.wait(self.client.start_io(sys.executable, "-m", "rulelang", "lsp", "--stdio"))
        snippets = types.CompletionClientCapabilities(completion_item=types.ClientCompletionItemOptions(True))
        wishes = types.ClientCapabilities(text_document=types.TextDocumentClientCapabilities(completion=snippets))
        self.abilities = self.ask("initialize", types.InitializeParams(wishes)).capabilities

    def wait(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, 60))

    def ask(self, request, params):
        return self.wait(getattr(self.client, f"{request}_async")(params))

    def type(self, file, text=None):
        """Opens or changes a buffer, and returns its diagnostics."""
        uri, text = uri_of(file), file.read_text() if text is None else text
        self.edition += 1
        if uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.edition, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(uri, "rulelang", self.edition, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        self.wait(self._checked(uri))
        self.outline(file)  # its answer comes after the other files' diagnostics
        return self.marks(file)

    async def _checked(self, uri):
        while uri not in self.published or self.published[uri].version != self.edition:
            await asyncio.sleep(0.005)

    def close(self, uri):
        del self.texts[uri]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def marks(self, file):
        return list(self.published[uri_of(file)].diagnostics)

    def after(self, file, words):
        before = self.texts[uri_of(file)].partition(words)[0] + words
        position = types.Position(before.count("\n"), units(before.rpartition("\n")[2]))
        return {"text_document": types.TextDocumentIdentifier(uri_of(file)), "position": position}

    def definition(self, file, words):
        return places(self.ask("text_document_definition", types.DefinitionParams(**self.after(file, words))))

    def hover(self, file, words):
        return self.ask("text_document_hover", types.HoverParams(**self.after(file, words)))

    def completion(self, file, words):
        found = self.ask("text_document_completion", types.CompletionParams(**self.after(file, words)))
        return {item.label: item.text_edit for item in found.items}

    def outline(self, file):
        document = types.TextDocumentIdentifier(uri_of(file))
        return self.ask("text_document_document_symbol", types.DocumentSymbolParams(document))


def uri_of(file):
    return file if isinstance(file, str) else file.as_uri()


def units(text):
    return len(text.encode("utf-16-le")) // 2


def places(locations):
    return [(place.uri.rpartition("/")[2], place.range.start.line + 1) for place in locations]


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.ask("shutdown", None)
    editor.client.exit(None)
    editor.wait(editor.client.stop())
    editor.loop.close()
    assert editor.client._server.returncode == 0


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.texts):
        running.close(uri)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my" / "own" / "games é" / "tag"
    (folder / "house-rules").mkdir(parents=True)
    (folder / "tag.rules").write_text(GAME)
    (folder / "terms.rules").write_text(TERMS)
    return folder


def test_a_mistake_is_marked_as_it_is_typed_and_cleared(editor, folder):
    assert editor.type(folder / "tag.rules") == []
    [mark] = editor.type(folder / "tag.rules", GAME.replace("after Walk", "after Wlak"))
    assert mark.message == 'there is no action called "Wlak"\nhint: did you mean Walk?'
    assert (str(mark.range), mark.severity) == ("5:14-5:18", types.DiagnosticSeverity.Error)
    assert editor.type(folder / "tag.rules", GAME) == []


def test_an_unsaved_buffer_marks_a_file_that_is_not_open(editor, folder):
    editor.type(folder / "terms.rules", TERMS.replace("Pace", "Speed"))
    assert "Pace" in editor.marks(folder / "tag.rules")[0].message
    editor.type(folder / "terms.rules", TERMS)
    assert editor.marks(folder / "tag.rules") == []


def test_holes_are_warnings_even_in_a_file_that_was_never_saved(editor, folder):
    [mark] = editor.type(folder / "new.rules", "define idle: yes\n")
    assert (mark.code, mark.severity) == ("unused-term", types.DiagnosticSeverity.Warning)


@pytest.mark.parametrize("where", ["club.rules", "house-rules/club.rules", "../club.rules", "../club/a.rules"])
@pytest.mark.parametrize("text", [CLUB, CLUB.replace(" for Tag", "")], ids=["named", "unnamed"])
def test_a_house_rule_finds_its_game(editor, folder, where, text):
    file = (folder / where).resolve()
    assert editor.type(file, text) == []
    assert editor.definition(file, "not crow") == [("terms.rules", 3)]


def test_an_extension_finds_the_game_above(editor, folder):
    assert editor.type(folder / "house-rules" / "more.rules", 'rule Fast:\n    increase Pace by 1"\n') == []


def test_a_buffer_with_no_file_finds_a_shipped_game(editor):
    assert editor.type("untitled:1", "house rule A for Kill Team:\n    amend action Dash:\n        costs 2 AP\n") == []
    assert editor.definition("untitled:1", "Da")[0][0] == "kill-team.rules"


def test_a_missing_game_is_said_and_the_grammar_still_checked(editor, folder):
    marks = editor.type(folder / "club.rules", CLUB.replace("Tag", "Tig") + "    action\n")
    assert 'no game called "Tig"' in marks[0].message and marks[1].range.start.line == 3


def test_what_a_house_rule_breaks_in_its_game_is_marked_on_the_house_rule(editor, folder):
    editor.type(folder / "tag.rules")
    [mark] = editor.type(folder / "club.rules", "house rule Club for Tag:\n    remove define crowded\n")
    assert places([mark.related_information[0].location]) == [("tag.rules", 7)]
    assert editor.marks(folder / "tag.rules") == []


BELOW = {
    "house-rules/run.rules": 'house rule Run for Tag:\n    define near (place): within 3" of place\n    action Run:\n'
    "        move up to Pace\n",
    "club/a-rival.rules": "house rule Rival for Tag:\n    replace action Run:\n        never\n",
    "club/tired.rules": "house rule Tired for Tag:\n    amend action Run:\n        add not after Walk\n",
}


@pytest.mark.parametrize(
    "patch",
    [
        "amend action Walk:\n        add not after Run",
        "amend action Walk:\n        add not if any enemy near it",
        "amend action Run:\n        remove not after Walk\n        add only if round is 1",
        "replace action Run:\n        move up to twice Pace",
    ],
    ids=["a name", "a term", "a line from a third", "a whole block"],
)
def test_a_house_rule_is_checked_on_top_of_those_that_it_builds_on(editor, folder, patch):
    (folder / "club").mkdir()
    for name, text in BELOW.items():
        (folder / name).write_text(text)
    marks = editor.type(folder / "club/mine.rules", f"house rule Mine for Tag:\n    {patch}\n")
    assert [mark.message for mark in marks if mark.severity == types.DiagnosticSeverity.Error] == []


def test_a_house_rule_on_top_of_another_leads_into_it_and_keeps_its_own_mistakes(editor, folder):
    (folder / "house-rules/run.rules").write_text(BELOW["house-rules/run.rules"])
    file = folder / "house-rules/mine.rules"
    [mark] = editor.type(file, "house rule Mine for Tag:\n    amend action Run:\n        add not after Wlak\n")
    assert "did you mean Walk?" in mark.message
    assert editor.definition(file, "action Ru") == [("run.rules", 3)]


def test_hover_has_the_definition_and_its_assumptions_as_text(editor, folder):
    editor.type(folder / "tag.rules")
    said = editor.hover(folder / "tag.rules", "not crow").contents.value
    assert 'only if any enemy within 2"' in said and r"A crowd is \<b\>one\</b\> \[enemy\](x)." in said
    assert "This is a term" in said and "Actions that it reaches: Walk" in said


def test_hover_reads_a_line_back_unless_the_rules_have_a_mistake(editor, folder):
    file = folder / "club.rules"
    editor.type(file, "house rule Club for Tag:\n    after Walk:\n        nothing\n")
    assert 'In Walk: "it" is the acting model.' in editor.hover(file, "    aft").contents.value
    editor.type(file, "house rule Club for Tag:\n    after Wlak:\n        nothing\n")
    assert editor.hover(file, "    aft") is None


def test_completion(editor, folder):
    file = folder / "club.rules"
    editor.type(file, CLUB + "        add not after \n        add only if wholly in")
    assert set(editor.completion(file, "not after ")) == {"Walk", "itself"}
    edit = editor.completion(file, "wholly in")["wholly inside (place)"]
    assert (edit.new_text, str(edit.range)) == ("wholly inside ${1:place}", "4:20-4:29")


def test_references_reach_open_house_rules(editor, folder):
    editor.type(folder / "house-rules" / "club.rules", CLUB)
    editor.type(folder / "terms.rules")
    params = types.ReferenceParams(
        context=types.ReferenceContext(False), **editor.after(folder / "terms.rules", "ne cro")
    )
    assert places(editor.ask("text_document_references", params)) == [("club.rules", 3), ("tag.rules", 7)]


def test_the_last_good_parse_answers_while_there_is_a_mistake(editor, folder):
    file = folder / "tag.rules"
    editor.type(file)
    assert len(editor.type(file, "\n" + GAME.replace("action Walk:", "action Walk").replace("game T", "gme T"))) == 2
    assert editor.definition(file, "after Wa") == [("tag.rules", 6)]
    assert [(s.name, [c.name for c in s.children]) for s in editor.outline(file)] == [("Tag", ["Turn"]), ("Walk", [])]


def test_positions_are_utf_16(editor, folder):
    file, line = folder / "tag.rules", '    not after "😀😀", Walk or Wlak'
    [mark] = editor.type(file, GAME + f'action "😀😀":\n{line}\n')
    assert editor.abilities.position_encoding == "utf-16"
    assert (mark.range.start.character, mark.range.end.character) == (units(line) - 4, units(line))
    assert str(editor.hover(file, '😀", Walk').range) == "9:22-9:26"
    document = types.TextDocumentIdentifier(file.as_uri())
    data = editor.ask("text_document_semantic_tokens_full", types.SemanticTokensParams(document)).data
    kinds = editor.abilities.semantic_tokens_provider.legend.token_types
    last_line = [(*data[n : n + 3], kinds[data[n + 3]]) for n in range(len(data) - 25, len(data), 5)]
    assert last_line[:3] == [(1, 4, 9, "keyword"), (0, 10, 6, "type"), (0, 8, 4, "type")]


@pytest.mark.parametrize(
    ("text", "said"),
    [("", "no rules"), ("#" * 1_000_001, "larger")],
    ids=["empty", "huge"],
)
def test_a_buffer_that_is_not_rules_gets_one_mark(editor, folder, text, said):
    [mark] = editor.type(folder / "odd.rules", text)
    assert said in mark.message


def test_a_copy_of_a_shipped_game_is_clean(editor, folder):
    copy = shutil.copytree(SHIPPED / "kill-team", folder.parent / "kill-team")
    assert editor.type(copy / "combat.rules") == editor.type(copy / "house-rules" / "published.rules") == []


def test_without_pygls_it_says_what_to_install():
    with patch.dict(sys.modules, pygls=None):
        result = run("lsp")
    assert result.status == 1 and 'pip install ".[lsp]"' in result.err


@pytest.mark.parametrize("news", ["saved", "watched"])
def test_a_change_on_the_disk_is_seen(editor, folder, news):
    uri = (folder / "tag.rules").as_uri()
    editor.type(folder / "tag.rules")
    (folder / "terms.rules").write_text(TERMS.replace("Pace", "Speed"))
    del editor.published[uri]
    if news == "saved":
        editor.client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))
    else:
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
    editor.wait(editor._checked(uri))
    assert "Pace" in editor.marks(folder / "tag.rules")[0].message
