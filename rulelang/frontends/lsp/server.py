"""Answers an editor's requests."""

import asyncio
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from rulelang.analysis import symbols
from rulelang.analysis.explaining import read_back_at
from rulelang.frontends.lsp.project import Project
from rulelang.frontends.lsp.translation import LEGEND, Translator, hover_text

_PAUSE = 0.03  # seconds; keys that come faster than this are checked together
_UNSAVED = Path("/unsaved").absolute()  # where a buffer with no file is taken to be

Positioned = types.HoverParams | types.DefinitionParams | types.ReferenceParams


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, as pygls would split lines at a form feed, where editors do not.
        super().__init__("rulelang", version("rulelang"), types.TextDocumentSyncKind.Full)
        self.project = Project()
        self._uris: dict[Path, str] = {}
        self._marked: set[Path] = set()
        self._check: asyncio.TimerHandle | None = None

    @property
    def translator(self) -> Translator:
        return Translator(self.workspace.position_codec, self._uri_of)

    def path_of(self, uri: str) -> Path:
        file = to_fs_path(uri)
        path = Path(file) if file else _UNSAVED / quote(uri, safe="") / "unsaved"
        self._uris[path] = uri
        return path

    def mention_at(self, params: Positioned) -> tuple[Path, symbols.Mention | None]:
        path = self.path_of(params.text_document.uri)
        line, column = self.translator.place(self.project.source(path), params.position)
        return path, self.project.index(path).at(str(path), line, column)

    def check_soon(self) -> None:
        if self._check:
            self._check.cancel()
        self._check = asyncio.get_running_loop().call_later(_PAUSE, self._publish)

    def _uri_of(self, path: Path) -> str:
        return self._uris.get(path) or path.as_uri()

    def _publish(self) -> None:
        try:
            problems = self.project.problems()
        except Exception as error:  # no request is waiting, so nothing else would tell the user
            said = f"rulelang failed to check these rules: {error!r}. This is a bug in rulelang, not in your files."
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, said))
            return
        for path in sorted({*problems, *self._marked}):
            uri, found = self._uri_of(path), list(map(self.translator.diagnostic, problems.get(path, ())))
            edition = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, edition))
        self._marked = {path for path, found in problems.items() if found}


server = Server()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.project.change(server.path_of(uri), server.workspace.get_text_document(uri).source)
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.project.close(server.path_of(params.text_document.uri))
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: types.DidSaveTextDocumentParams | types.DidChangeWatchedFilesParams) -> None:
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" "]))
def completion(params: types.CompletionParams) -> types.CompletionList:
    path, translator = server.path_of(params.text_document.uri), server.translator
    source = server.project.source(path)
    line, column = translator.place(source, params.position)
    found = symbols.suggestions(server.project.index(path), source, line, column)
    snippets = get_capability(server.client_capabilities, "text_document.completion.completion_item.snippet_support")
    cursor = source.span(line, column, column)
    return types.CompletionList(
        True, [translator.completion(s, cursor, n, bool(snippets)) for n, s in enumerate(found)]
    )


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    path, mention = server.mention_at(params)
    index, line = server.project.index(path), server.project.source(path).span(params.position.line + 1)
    found = [*(symbols.describe(index, mention) if mention else ()), *read_back_at(index, line, mention)]
    return types.Hover(hover_text(found), server.translator.range(mention.span if mention else line)) if found else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location]:
    _, mention = server.mention_at(params)
    return list(map(server.translator.location, mention.declarations() if mention else []))


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(params: types.ReferenceParams) -> list[types.Location]:
    path, mention = server.mention_at(params)
    found = [m for index in server.project.indexes_with(path) for m in index.references(mention)] if mention else []
    spans = {m.span for m in found if params.context.include_declaration or not m.declares}
    return [server.translator.location(span) for span in sorted(spans, key=lambda s: (s.file, s.line, s.column))]


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    source = server.project.readable(server.path_of(params.text_document.uri))
    return list(map(server.translator.symbol, symbols.outline(source)))


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def semantic_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
    return server.translator.tokens(server.project.source(server.path_of(params.text_document.uri)))
