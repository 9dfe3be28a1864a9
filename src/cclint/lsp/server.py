"""The protocol's requests and notifications."""

from __future__ import annotations

from typing import Any

from lsprotocol import types

from cclint.engine.reach import may_write
from cclint.files.changes import contents_after
from cclint.files.view import Files
from cclint.files.writing import write_all
from cclint.finding import MakeExecutable
from cclint.lsp.abilities import Abilities
from cclint.lsp.actions import FIX_ALL, MAKE_EXECUTABLE, fix_all, quick_fixes
from cclint.lsp.completion import completions
from cclint.lsp.live import LiveServer
from cclint.lsp.lookup import destination, hover_text
from cclint.lsp.places import real_path
from cclint.source import Source

server = LiveServer()


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    _configure(params.initialization_options)
    server.can = Abilities.of(params.capabilities)
    if server.can.code_actions:
        kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL])
        server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(code_action)
    if not params.workspace_folders and (root := server.workspace.root_uri):
        server.workspace.add_folder(types.WorkspaceFolder(root, "root"))


@server.feature(types.SHUTDOWN)
def shutdown(_params: None) -> None:
    server.stop_analysing()


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def change_configuration(params: types.DidChangeConfigurationParams) -> None:
    _configure(params.settings.get("cclint") if isinstance(params.settings, dict) else None)
    server.note_change()


def _configure(settings: Any) -> None:
    if isinstance(settings, dict):
        server.user = settings.get("user") is True


for method in (
    types.INITIALIZED,
    types.TEXT_DOCUMENT_DID_SAVE,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
):
    server.feature(method)(lambda _params: server.note_change())


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    if path := real_path(params.text_document.uri):
        server.note_opening(path, params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    for path, uri in list(server.opened_as.items()):
        if uri == params.text_document.uri:
            server.note_opening(path, None)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    if path := real_path(params.text_document.uri):
        server.opened_as[path] = params.text_document.uri
        server.note_typing(path)


async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
    path = real_path(params.text_document.uri)
    outcome = (await server.settled()).outcome_for(path) if path else None
    source = outcome.target.workspace.files.read(path) if outcome and path else None
    if outcome is None or source is None:
        return []
    places, only = server.places, params.context.only
    # Editors ask whenever the cursor moves, and fix-all has to lint again.
    is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    actions: list[types.CodeAction] = []
    if not only or types.CodeActionKind.QuickFix in only:
        selection = source.span(places.offset(source, params.range.start), places.offset(source, params.range.end))
        actions += quick_fixes(outcome, selection, places, server.can)
    if any(kind in ("source", "source.fixAll", FIX_ALL) for kind in only) if only else not is_automatic:
        actions += fix_all(outcome, source, places, server.can)
    return actions


@server.command(MAKE_EXECUTABLE)
async def make_executable(*paths: str) -> None:
    analysis, files = await server.settled(), Files()
    allowed = [p for p in paths if (one := analysis.outcome_for(p)) and may_write(one.target.project, files.real(p))]
    write_all(files, contents_after(files, [MakeExecutable(path) for path in allowed]))
    server.note_change()


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    path = real_path(params.text_document.uri)
    state = await server.state_of(path) if path else None
    if path and state and (source := state[0].workspace.files.read(path)):
        text = hover_text(state[0].project, state[1], source, server.places.offset(source, params.position))
        kind = types.MarkupKind.Markdown if server.can.markdown_hover else types.MarkupKind.PlainText
        return types.Hover(types.MarkupContent(kind, text)) if text else None
    return None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(params: types.DefinitionParams) -> types.Location | None:
    path = real_path(params.text_document.uri)
    state = await server.state_of(path) if path else None
    if path and state and (source := state[0].workspace.files.read(path)):
        found = destination(state[0].project, source, server.places.offset(source, params.position))
        return server.places.location(Source(found).whole) if found else None
    return None


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "|"]))
def completion(params: types.CompletionParams) -> list[types.CompletionItem]:
    uri = params.text_document.uri
    source = Source(real_path(uri) or "", server.workspace.get_text_document(uri).source)
    offered = completions(source, server.places.offset(source, params.position))
    return [
        types.CompletionItem(label, insert_text=text, documentation=meaning or None)
        for label, (text, meaning) in offered.items()
    ]
