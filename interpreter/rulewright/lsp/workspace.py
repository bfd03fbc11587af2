"""Keeps a study of each open ruleset up to date, and tells the editor of its faults."""

from __future__ import annotations

import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from rulewright.compiler.pipeline import decode, folder
from rulewright.diagnostics.errors import Diagnostic, Span
from rulewright.lsp.outline import is_ruleset
from rulewright.lsp.study import Study, lines_of

_PAUSE = 0.005  # seconds, so that a burst of changes is checked once
_PACKAGED = {"<library>": "lib", "<bundled>": ""}


class Workspace:
    def __init__(self, server: LanguageServer) -> None:
        self._server, self.worker = server, ThreadPoolExecutor(1)
        self.texts: dict[str, str] = {}
        """Each open file, by its path."""
        self._uris: dict[str, str] = {}
        self._studies: dict[str, Study] = {}
        self._checks: dict[str, asyncio.Task[None]] = {}
        self._trials: dict[str, asyncio.Task[None]] = {}
        self._faults: dict[str, list[Diagnostic]] = {}

    # Places

    def path(self, uri: str) -> str:
        """A file that was never saved has only its address."""
        return os.path.normpath((uri.startswith("file:") and uris.to_fs_path(uri)) or uri)

    def uri(self, file: str) -> str:
        home, _, name = file.replace("\\", "/").partition("/")
        path = str(folder("rulesets") / _PACKAGED[home] / name) if home in _PACKAGED else file
        return self._uris.get(os.path.normpath(path)) or Path(os.path.abspath(path)).as_uri()

    def units(self, text: str) -> int:
        """Editors count columns in ways of their own."""
        return int(self._server.workspace.position_codec.client_num_units(text))

    def range(self, span: Span) -> lsp.Range:
        ends = (self.units(span.source[: span.column - 1 + more]) for more in (0, span.length))
        return lsp.Range(*(lsp.Position(span.line - 1, column) for column in ends))

    def line(self, file: str, number: int) -> str:
        """Counted from 1; empty past the end."""
        return "".join(lines_of(self.texts.get(file, ""))[number - 1 : number])

    def cursor(self, params: lsp.TextDocumentPositionParams) -> tuple[str, int, int]:
        """The file, and the line and column from 1."""
        file, at = self.path(params.text_document.uri), params.position
        widths = accumulate(map(self.units, self.line(file, at.line + 1)))
        return file, at.line + 1, 1 + sum(width <= at.character for width in widths)

    # Studies

    def studies(self, file: str) -> list[Study]:
        """Of the rulesets that a file is part of, as they were last checked. Its own is first."""
        found = (study for study in self._studies.values() if file in study.files)
        return sorted(found, key=lambda study: study.file != file)

    async def settled(self, file: str) -> list[Study]:
        """The same, once every edit has been checked."""
        while waiting := [task for task in self._checks.values() if not task.done()]:
            await asyncio.wait(waiting)
        return self.studies(file)

    def changed(self, uri: str) -> None:
        """In the editor, or on the disk."""
        file, opened = self.path(uri), self._server.workspace.text_documents
        if document := next((each for each in opened.values() if each.uri == uri), None):
            self.texts[file], self._uris[file] = document.source, uri
        else:
            self.texts.pop(file, None)
            self._stop(file)
            if self._studies.pop(file, None):
                self._publish(file, [])
        roots = {study.file for study in self.studies(file)}
        if not document:  # a ruleset that does not load may have been waiting for this file
            roots |= {study.file for study in self._studies.values() if not study.sound}
        for root in roots | ({file} if is_ruleset(self.texts.get(file, "")) else set()):
            self._stop(root)
            self._checks[root] = asyncio.create_task(self._check(root))

    def _stop(self, root: str) -> None:
        for task in filter(None, (self._checks.pop(root, None), self._trials.pop(root, None))):
            task.cancel()

    async def _check(self, root: str) -> None:
        await asyncio.sleep(_PAUSE)
        given = root, dict(self.texts), self._studies.get(root)
        study = await asyncio.wrap_future(self.worker.submit(Study, *given))
        self._studies[root] = study
        self._publish(root, study.faults)

    async def saved(self, uri: str) -> None:
        for study in await self.settled(self.path(uri)):
            self._stop(study.file)
            if study.sound and all(map(self._is_saved, study.files & {*self.texts})):
                self._trials[study.file] = asyncio.create_task(self._try(study.file))

    def _is_saved(self, file: str) -> bool:
        with suppress(OSError):
            kept, typed = decode(Path(file).read_bytes()), self.texts[file]
            return kept.removeprefix("\ufeff").split() == typed.removeprefix("\ufeff").split()
        return False

    async def _try(self, root: str) -> None:
        command, pipes = ("-P", "-m", "rulewright.lsp.trial", root), asyncio.subprocess
        child = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdin=pipes.DEVNULL, stdout=pipes.PIPE, limit=1 << 26
        )
        assert child.stdout
        try:
            async for line in child.stdout:
                self._publish(root, [Diagnostic(**each) for each in json.loads(line)])
        finally:
            with suppress(ProcessLookupError):
                child.kill()

    # Faults

    def faults(self, file: str) -> list[Diagnostic]:
        found = {
            (each.line, each.column, each.message): each
            for faults in self._faults.values()
            for each in faults
            if os.path.normpath(each.file) == file
        }
        return list(found.values())

    def _publish(self, root: str, faults: list[Diagnostic]) -> None:
        old, self._faults[root] = self._faults.get(root, []), [_at_home(root, x) for x in faults]
        touched = [*(each.file for each in (*old, *self._faults[root])), root]
        for file in dict.fromkeys(map(os.path.normpath, touched)):
            shown = [*map(self.shown, self.faults(file))]
            told = lsp.PublishDiagnosticsParams(self.uri(file), shown)
            self._server.text_document_publish_diagnostics(told)

    def shown(self, fault: Diagnostic) -> lsp.Diagnostic:
        span = Span(fault.file, fault.line, fault.column, fault.length, fault.source)
        levels, moves = lsp.DiagnosticSeverity, ", ".join(fault.moves or ())
        level = levels.Error if fault.severity == "error" else levels.Warning
        message = fault.message + f"\nIt shows after these moves: {moves}" * bool(moves)
        return lsp.Diagnostic(self.range(span), message, level, fault.code, source="rulewright")


def _at_home(root: str, fault: Diagnostic) -> Diagnostic:
    """A fault in a bundled game is shown at the head of the variant that caused it."""
    if not fault.file.startswith("<"):
        return fault
    message = f"On line {fault.line} of {fault.file.partition('/')[2]}: {fault.message}"
    return Diagnostic(fault.code, message, root, 1, 1, fault.severity, moves=fault.moves)
