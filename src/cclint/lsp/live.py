"""Keeps the editor's diagnostics in step with its buffers and the disk."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Sequence
from contextlib import suppress

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from cclint import __version__
from cclint.engine.targets import Target
from cclint.finding import Finding
from cclint.lsp.abilities import Abilities
from cclint.lsp.actions import diagnostic
from cclint.lsp.analysis import NOTHING, Analysis, Superseded, analyse
from cclint.lsp.places import Places, real_path
from cclint.report.safe import safe

STARTUP_TOKENS = "cclint/startupTokens"
_PAUSE_SECONDS = 0.3  # in typing, before the rules across files run
_POLL_SECONDS = 2  # not every editor can watch files


class LiveServer(LanguageServer):
    def __init__(self) -> None:
        # pygls puts an incremental edit on the wrong line after a form feed or U+2028.
        super().__init__("cclint", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.user = False
        self.can = Abilities()
        self.opened_as: dict[str, str] = {}
        self._analysis = NOTHING
        self._retyped: dict[str, tuple[Target, list[Finding]]] = {}  # files typed in since that analysis
        self._published: dict[str, list[types.Diagnostic] | None] = {}  # None: send them again
        self._changes = self._analysed_changes = 0
        self._one_at_a_time = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()  # the loop keeps no hold on them

    @property
    def places(self) -> Places:
        return Places(self.workspace.position_codec, self.opened_as)

    def note_change(self) -> None:
        self._changes += 1
        self._wake_after(_PAUSE_SECONDS)

    def note_opening(self, path: str, uri: str | None) -> None:
        """No `uri` means closed. Either changes the file's URI, if a link leads to it."""
        before = self.places.uri(path)
        if uri:
            self.opened_as[path] = uri
        else:
            self.opened_as.pop(path, None)
        if self._published.get(path) and before != self.places.uri(path):
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(before, []))
        self._published[path] = None
        self._retyped.pop(path, None)
        self.note_change()

    def note_typing(self, path: str) -> None:
        if self._changes == self._analysed_changes and self._analysis.ignores(path):
            return
        self.note_change()
        if retyped := self._analysis.retyped(path, self._buffer(path)):
            self._retyped[path] = retyped
            self._publish(path, retyped[1], always=True)
            self._wake_after(_PAUSE_SECONDS)  # on a slow machine, the answer itself can outlast the pause
        asyncio.get_running_loop().call_soon(gc.collect)  # quick, since the last analysis is frozen

    def stop_analysing(self) -> None:
        self._changes += 1  # ends the one that runs
        for pending in filter(None, (self._timer, *self._tasks)):
            pending.cancel()

    async def state_of(self, path: str) -> tuple[Target, Sequence[Finding]] | None:
        """True to the file's present text, without waiting for the rules across files."""
        if path in self._retyped:
            return self._retyped[path]
        outcome = (await self.settled()).outcome_for(path)
        return (outcome.target, [f for f in outcome.findings if f.span.path == path]) if outcome else None

    async def settled(self) -> Analysis:
        """An analysis of everything as it is now. It runs in a thread, so that typing is still answered."""
        async with self._one_at_a_time:
            while self._changes != self._analysed_changes:
                await self._analyse()
            return self._analysis

    async def _analyse_once(self) -> None:
        """If typing ends it, the next pause starts another."""
        async with self._one_at_a_time:
            if self._changes != self._analysed_changes:
                await self._analyse()

    async def _analyse(self) -> None:
        changes, buffers = self._changes, {path: self._buffer(path) for path in self.opened_as}
        arguments = self._folders(), buffers, self.user, self._analysis, lambda: changes == self._changes
        with suppress(Superseded):
            analysis = await asyncio.to_thread(analyse, *arguments)
            if changes == self._changes:
                self._adopt(analysis)
                self._analysed_changes = changes
                asyncio.get_running_loop().call_soon(_free_earlier_analysis)

    def _wake_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._wake)

    def _wake(self) -> None:
        self._wake_after(_POLL_SECONDS)
        if self._changes == self._analysed_changes and self._analysis.is_outdated():
            self._changes += 1
        task = asyncio.create_task(self._analyse_once())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _adopt(self, analysis: Analysis) -> None:
        earlier, self._analysis, self._retyped = self._analysis, analysis, {}
        findings = analysis.findings_by_path()
        for path in self._published.keys() | findings.keys():
            self._publish(path, findings.get(path, []))
        for complaint in sorted({*analysis.complaints} - {*earlier.complaints}):
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"cclint: {safe(complaint)}"))
        if analysis.startup_tokens != earlier.startup_tokens:
            self.protocol.notify(STARTUP_TOKENS, {self.places.uri(r): n for r, n in analysis.startup_tokens.items()})

    def _publish(self, path: str, findings: Sequence[Finding], always: bool = False) -> None:
        places = self.places
        diagnostics = [diagnostic(finding, places, self.can) for finding in findings]
        if always or diagnostics != self._published.get(path):
            self._published[path] = diagnostics
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(places.uri(path), diagnostics))

    def _buffer(self, path: str) -> str:
        return self.workspace.get_text_document(self.opened_as[path]).source

    def _folders(self) -> list[str]:
        return list(filter(None, (real_path(folder.uri) for folder in self.workspace.folders.values())))


def _free_earlier_analysis() -> None:
    """The model is full of cycles, which only the collector frees. What is left is frozen, so that it is not rescanned.

    This takes about a tenth as long as an analysis, and comes at the end of one, when nobody has typed for a while.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
