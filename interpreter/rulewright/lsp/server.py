"""The Language Server Protocol, on standard input and output."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulewright.compiler.pipeline import Symbol
from rulewright.diagnostics.errors import Span
from rulewright.lsp import colours, completion, renaming
from rulewright.lsp.hover import hover
from rulewright.lsp.outline import Entry, outline
from rulewright.lsp.references import symbol_at, uses
from rulewright.lsp.study import Study, lines_of
from rulewright.lsp.workspace import Workspace

_ITEMS = {
    "key": lsp.CompletionItemKind.Property,
    "column": lsp.CompletionItemKind.Field,
    "local": lsp.CompletionItemKind.Variable,
    "declared": lsp.CompletionItemKind.Variable,
    "built-in": lsp.CompletionItemKind.Function,
    "keyword": lsp.CompletionItemKind.Keyword,
}
_SYMBOLS = {
    "rules": lsp.SymbolKind.Event,
    "define": lsp.SymbolKind.Function,
    "examples": lsp.SymbolKind.Method,
}
_DEPTHS = {"rules": 3, "cards": 3, "tiles": 3, "units": 3}
_FAILED = -32803  # the protocol's RequestFailed, whose message an editor shows
_LEGEND = lsp.SemanticTokensLegend([*colours.KINDS], [])

server = LanguageServer("rulewright", "1")
space = Workspace(server)


def serve() -> None:
    """Serves one editor, until it says to stop."""
    # The library closes the streams that it is given, and the program still needs its own.
    with open(0, "rb", closefd=False) as reader, open(1, "wb", closefd=False) as writer:
        server.start_io(reader, writer)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _changed(params: Any) -> None:
    space.changed(params.text_document.uri)


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
async def _changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    for uri in (each.uri for each in params.changes if space.path(each.uri) not in space.texts):
        space.changed(uri)
        await space.saved(uri)


@server.feature(lsp.INITIALIZED)
def _watch(params: lsp.InitializedParams) -> None:
    """A spreadsheet is usually saved by another program."""
    offered = server.client_capabilities.workspace
    if offered and (files := offered.did_change_watched_files) and files.dynamic_registration:
        watchers = [lsp.FileSystemWatcher("**/*.{yaml,yml,csv,tsv}")]
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        wanted = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(lsp.RegistrationParams([wanted]))


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
async def _saved(params: lsp.DidSaveTextDocumentParams) -> None:
    await space.saved(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
async def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri, asked, found = params.text_document.uri, params.range, []
    await space.settled(file := space.path(uri))
    for fault in space.faults(file):
        if fault.mended is not None and asked.start.line <= fault.line - 1 <= asked.end.line:
            line = space.line(file, fault.line)
            whole = space.range(Span(file, fault.line, 1, len(line), line))
            edit = lsp.WorkspaceEdit({uri: [lsp.TextEdit(whole, fault.mended)]})
            title, kind = f"Change to: {fault.mended.strip()}", lsp.CodeActionKind.QuickFix
            found.append(lsp.CodeAction(title, kind, [space.shown(fault)], True, edit=edit))
    return found


async def _latest(file: str) -> Study | None:
    """The ruleset's own, without waiting for a check unless there has been none."""
    studies = space.studies(file) or await space.settled(file)
    return next((study for study in studies if study.file == file), None)


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
async def _complete(params: Any) -> list[lsp.CompletionItem]:
    file, line, column = space.cursor(params)
    if not (study := await _latest(file)):
        return []
    offered = server.client_capabilities.text_document
    wishes = offered and offered.completion and offered.completion.completion_item
    snippets, lines = bool(wishes and wishes.snippet_support), lines_of(space.texts[file])
    offers = completion.offers(study, [*lines, ""], min(line - 1, len(lines)), column - 1)
    return [_item(offer, rank, snippets) for rank, offer in enumerate(offers)]


def _item(offer: completion.Offer, rank: int, snippets: bool) -> lsp.CompletionItem:
    term, gaps = offer.term, "${" in offer.text
    return lsp.CompletionItem(
        term.symbol.name,
        kind=_ITEMS.get(term.symbol.sort, lsp.CompletionItemKind.EnumMember),
        detail=term.signature or term.meaning or None,
        documentation=term.text or None,
        sort_text=f"{rank:05}",
        insert_text=offer.text if snippets or not gaps else re.sub(r"\$.*", "", offer.text),
        insert_text_format=lsp.InsertTextFormat.Snippet if snippets and gaps else None,
    )


@server.feature(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(["(", ","]))
async def _inputs(params: Any) -> lsp.SignatureHelp | None:
    file, line, column = space.cursor(params)
    before = space.line(file, line)[: column - 1]
    if not ((study := await _latest(file)) and (call := completion.call_at(study, before))):
        return None
    inputs = [lsp.ParameterInformation(each) for each in call.inputs]
    shown = lsp.SignatureInformation(call.term.signature, call.term.text or None, inputs)
    return lsp.SignatureHelp([shown], 0, call.at)


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
async def _hover(params: Any) -> lsp.Hover | None:
    at = space.cursor(params)
    studies = await space.settled(at[0])
    for text, span in filter(None, (hover(study, *at) for study in studies)):
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text), space.range(span))
    return None


async def _named(params: Any) -> list[tuple[Study, Symbol, Span]]:
    """What is under the cursor, in each ruleset that the file is part of."""
    at = space.cursor(params)
    found = [(study, symbol_at(study, *at)) for study in await space.settled(at[0])]
    return [(study, *named) for study, named in found if named]


def _location(span: Span) -> lsp.Location:
    return lsp.Location(space.uri(span.file), space.range(span))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
async def _definition(params: Any) -> lsp.Location | None:
    found = [symbol.span for _, symbol, _ in await _named(params) if symbol.span]
    return _location(found[0]) if found else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
async def _references(params: Any) -> list[lsp.Location]:
    every = [use for study, symbol, _ in await _named(params) for use in uses(study, symbol)]
    wanted = (use for use in every if params.context.include_declaration or use.how != "declared")
    own = {use.span for use in wanted if not use.span.file.startswith("<library>")}
    return [_location(x) for x in sorted(own, key=lambda span: (span.file, span.line, span.column))]


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except renaming.Refused as refusal:
        raise JsonRpcException(str(refusal), _FAILED) from None


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
async def _may_rename(params: Any) -> lsp.Range | None:
    for study, symbol, span in await _named(params):
        with _refusing():
            renaming.renamable(study, symbol)
        return space.range(span)
    return None


@server.feature(lsp.TEXT_DOCUMENT_RENAME, lsp.RenameOptions(prepare_provider=True))
async def _rename(params: Any) -> lsp.WorkspaceEdit:
    edits, changes = dict[Span, str](), dict[str, list[lsp.TextEdit]]()
    for study, symbol, _ in await _named(params):
        with _refusing():
            work = space.worker.submit(renaming.renamed, study, symbol, params.new_name)
            edits |= await asyncio.wrap_future(work)
    for span, text in edits.items():
        changes.setdefault(space.uri(span.file), []).append(lsp.TextEdit(space.range(span), text))
    if not changes:
        raise JsonRpcException("There is no name of yours here to rename.", _FAILED)
    return lsp.WorkspaceEdit(changes)


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    if not await _latest(file := space.path(params.text_document.uri)):
        return []
    lines = lines_of(space.texts[file])

    def symbol(entry: Entry, section: str, depth: int) -> lsp.DocumentSymbol:
        start, end = lsp.Position(entry.line, entry.indent), space.units(lines[entry.last])
        leaf, text = depth == _DEPTHS.get(section, 2), entry.child("text")
        words = " ".join(lines[text.line : text.last + 1]).split()[1:] if text else []
        return lsp.DocumentSymbol(
            entry.key.strip() or "?",
            _SYMBOLS.get(section, lsp.SymbolKind.Variable) if leaf else lsp.SymbolKind.Namespace,
            lsp.Range(start, lsp.Position(entry.last, end)),
            lsp.Range(start, lsp.Position(entry.line, entry.indent + space.units(entry.key))),
            " ".join(words).lstrip("|>- ") or None,
            children=[symbol(each, section, depth + 1) for each in entry.children if not leaf],
        )

    return [symbol(each, each.key, 1) for each in outline(lines).children]


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _LEGEND)
async def _colours(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    file, data, last = space.path(params.text_document.uri), list[int](), (0, 0)
    studies, lines = await space.settled(file), lines_of(space.texts.get(file, ""))
    for line, first, after, kind in colours.tokens(studies[0], file) if studies else ():
        start, end = (space.units("".join(lines[line : line + 1])[:at]) for at in (first, after))
        across = start - last[1] * (line == last[0])
        data += line - last[0], across, end - start, colours.KINDS.index(kind), 0
        last = line, start
    return lsp.SemanticTokens(data)
