"""The language server, as an editor meets it."""

import asyncio
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

import rulewright

pytestmark = pytest.mark.asyncio(loop_scope="module")

GAME = """\
format: 1
name: 🎲 Market
players: [ann, bo]
options:
  tax: {default: off}
board: {grid: 2x2}
pieces:
  stall: {ann: A, bo: B}
cards: {file: cards.csv}
piles:
  market: {}
  bought: {per: player}
state:
  coins: {per: player, start: 6, text: What each can <b>spend</b>.}
define:
  price(card): card.cost + 1
score: coins[player] + count(bought[player] & lamp)
rules:
  constitutive:
    buying:
      text: Buy a card with your coins.
      move: buy(card in market)
      notation: buy {card}
      prompt: Spend your coins
      require: price(card) <= coins[mover]
      do: |
        say("🎲 {mover} has {coins[mover]} coins.")
        coins[mover] -= price(card)
        put(card, bought[mover])
    taxing:
      text: A tax.
      with: tax
      after: buy
      do: coins[mover] -= card.cost
    ending:
      text: When nothing can be bought, the highest score wins.
      end: not can(to_move)
      winner: highest(score)
examples:
  a lamp costs coins:
    play: buy lamp
    expect: coins[ann] == 3
    refuse: {buy fire bolt: buying}
"""
CARDS = "Name,Copies,Cost,Text\nlamp,2,2,\nFire Bolt,1,9,It would cost ann her coins.\n"


@pytest_lsp.fixture(
    scope="module",
    loop_scope="module",
    config=pytest_lsp.ClientServerConfig([sys.executable, "-m", "rulewright_cli", "lsp"]),
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.workspace.did_change_watched_files = None
    await lsp_client.initialize_session(lsp.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()
    assert await lsp_client._server.wait() == 0


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.path = client, folder, folder / "game.yaml"
        self.file, self.text, self.version = lsp.TextDocumentIdentifier(self.path.as_uri()), "", 0
        (folder / "cards.csv").write_text(CARDS, "utf-8")

    async def type(self, text):
        """Gives the faults."""
        self.text, self.version, uri = text, self.version + 1, self.file.uri
        if self.version == 1:
            opened = lsp.TextDocumentItem(uri, "yaml", 1, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(opened))
        else:
            file = lsp.VersionedTextDocumentIdentifier(self.version, uri)
            whole = [lsp.TextDocumentContentChangeWholeDocument(text)]
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(file, whole))
        await self.colours()  # which waits for the check
        return self.faults()

    def faults(self, name="game.yaml"):
        return list(self.client.diagnostics.get((self.folder / name).as_uri(), ()))

    def at(self, words):
        """The file, and the place of the `|` in some words of it."""
        before = self.text[: self.text.index(words.replace("|", "")) + words.index("|")].split("\n")
        return self.file, lsp.Position(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)

    async def colours(self):
        asked = lsp.SemanticTokensParams(self.file)
        return (await self.client.text_document_semantic_tokens_full_async(asked)).data

    async def offers(self, old, new):
        await self.type(GAME.replace(old, new.replace("|", "")))
        asked = lsp.CompletionParams(*self.at(new))
        return {x.label: x for x in await self.client.text_document_completion_async(asked)}

    async def hover(self, words):
        found = await self.client.text_document_hover_async(lsp.HoverParams(*self.at(words)))
        assert found.contents.kind == lsp.MarkupKind.PlainText
        return found.contents.value

    async def rename(self, words, name):
        asked = lsp.RenameParams(*self.at(words), name)
        changes = (await self.client.text_document_rename_async(asked)).changes
        texts = {self.file.uri: self.text, (self.folder / "cards.csv").as_uri(): CARDS}
        return [edited(text, changes.get(uri, ())) for uri, text in texts.items()]


def edited(text, edits):
    lines = [line.encode("utf-16-le") for line in text.split("\n")]
    for edit in sorted(edits, key=lambda each: -each.range.start.character):
        start, end, new = edit.range.start, edit.range.end, edit.new_text.encode("utf-16-le")
        line = lines[start.line]
        lines[start.line] = line[: 2 * start.character] + new + line[2 * end.character :]
    return "\n".join(line.decode("utf-16-le") for line in lines)


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, tmp_path)


async def test_a_fault_shows_as_it_is_typed_and_a_quick_fix_mends_it(editor):
    assert await editor.type(GAME) == []
    [fault] = await editor.type(GAME.replace("{coins[mover]}", "{conis[mover]}"))
    assert (fault.code, fault.range.start) == ("unknown-name", editor.at("{|conis")[1])
    asked = lsp.CodeActionParams(editor.file, fault.range, lsp.CodeActionContext([fault]))
    [action] = await editor.client.text_document_code_action_async(asked)
    assert edited(editor.text, action.edit.changes[editor.file.uri]) == GAME
    assert await editor.type(GAME) == []


async def test_a_spreadsheet_is_followed_when_another_program_saves_it(editor):
    await editor.type(GAME)
    sheet = editor.folder / "cards.csv"
    for text, count in (CARDS.replace("2,2", "2,#REF!"), 1), (CARDS, 0):
        sheet.write_text(text, "utf-8")
        saved = [lsp.FileEvent(sheet.as_uri(), lsp.FileChangeType.Changed)]
        editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams(saved))
        await editor.colours()
        assert [fault.range.start.line for fault in editor.faults("cards.csv")] == [1] * count
    await editor.type(GAME + "\n")  # ends the trial that the save began


async def test_other_yaml_is_left_alone(editor):
    await editor.type("format: 1\nservices: {}\nvolumes: {}\n")
    assert editor.file.uri not in editor.client.diagnostics


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("== 3", "== 4", "example"), ("start: 6,", "start: 6, type: 2..9,", "out-of-range")],
)
async def test_saving_runs_the_examples_and_a_short_search(editor, old, new, code):
    editor.path.write_text(text := GAME.replace(old, new), "utf-8")
    assert await editor.type(text) == []
    editor.client.text_document_did_save(lsp.DidSaveTextDocumentParams(editor.file))
    async with asyncio.timeout(120):
        while not editor.faults():
            await asyncio.sleep(0.1)
    assert editor.faults()[0].code.startswith(code)
    await editor.type(GAME)  # ends the trial


@pytest.mark.parametrize(
    ("old", "new", "offered", "withheld"),
    [
        ("      with: tax\n", "      with: tax\n      wh|\n", "when require", "after coins"),
        ("score: coins", "|\nscore: coins", "display flow", "players text"),
        ("market: {}", "market: {ordered: true, |}", "seen_by per", "ordered"),
        ("per: player}", "per: |}", "player card cell", "coins"),
        ("after: buy", "after: |", "buy turn_end", "coins"),
        ("<= coins[mover]", "<= max(co|", "card coins a1 lamp adjacent other=", "buying text"),
        ("-= card.cost", "-= card.|", "cost", "row coins"),
        ("-= card.cost", "-= |", "card", "player"),
        ("play: buy lamp", "play: buy |", "lamp", "adjacent coins"),
        ("text: A tax.", "text: A t|", "", "tax"),
        ("your coins\n", "your co|\n", "", "coins"),
        ("your coins\n", "your {co|\n", "coins", ""),
    ],
)
async def test_completion_fits_the_place_in_a_half_typed_file(editor, old, new, offered, withheld):
    await editor.type(GAME)
    labels = set(await editor.offers(old, new))
    assert labels >= set(offered.split()) and labels.isdisjoint(withheld.split())


async def test_a_built_in_is_offered_and_helped_with_its_inputs(editor):
    offers = await editor.offers("put(card, bought[mover])", "put(card, |")
    assert offers["ray"].insert_text == "ray(${1:region}, ${2:along}, ${3:through})"
    assert offers["Fire Bolt"].insert_text == "fire_bolt"
    asked = lsp.SignatureHelpParams(*editor.at("put(card, |"))
    helped = await editor.client.text_document_signature_help_async(asked)
    assert helped.signatures[0].parameters[helped.active_parameter].label == "where"


async def test_hover_gives_the_type_and_the_sentence_even_while_the_layout_is_broken(editor):
    assert await editor.type(GAME.replace("  market: {}", "  market: {}\n  half: {per: "))
    assert await editor.type(GAME) == []
    assert await editor.type(GAME.replace("  market: {}", "  mar"))
    spend = "coins: a number for each player\n\nWhat each can <b>spend</b>."
    assert await editor.hover("{co|ins[mover]}") == await editor.hover("  |coins: {") == spend
    assert await editor.hover("after: b|uy") == "buy: a move\n\nBuy a card with your coins."
    assert await editor.hover("put(ca|rd") == "card: a card"
    assert "highest value" in await editor.hover("high|est(score)")
    assert (
        await editor.hover("req|uire:")
        == (rulewright.schema()["$defs"]["rule"]["properties"]["require"]["description"])
    )


async def test_definitions_lie_in_the_file_its_spreadsheet_and_the_library(editor):
    await editor.type(GAME)

    async def line_of(words):
        asked = lsp.DefinitionParams(*editor.at(words))
        found = await editor.client.text_document_definition_async(asked)
        path = editor.path.__class__(found.uri.removeprefix("file://"))
        text = GAME if path == editor.path else path.read_text("utf-8")
        return text.split("\n")[found.range.start.line].strip()

    assert await line_of("-= pr|ice") == "price(card): card.cost + 1"
    assert await line_of("play: buy la|mp") == "lamp,2,2,"
    assert (await line_of("high|est(score)")).startswith("highest(")


async def test_references_reach_templates_examples_and_rules_that_are_not_in_force(editor):
    await editor.type(GAME)
    asked = lsp.ReferenceParams(lsp.ReferenceContext(False), *editor.at("|coins: {"))
    found = await editor.client.text_document_references_async(asked)
    lines = [n for n, line in enumerate(GAME.split("\n")) if "coins[" in line]
    assert [each.range.start.line for each in found] == lines


@pytest.mark.parametrize(
    ("words", "name", "pattern", "sheet"),
    [
        ("|coins: {", "purse", r"coins(?=\[|: \{)", CARDS),
        ("& la|mp", "torch", r"(?<!a )lamp", CARDS.replace("lamp", "torch")),
        ("card.co|st + 1", "outlay", r"(?<=\.)cost", CARDS.replace("Cost", "outlay")),
        ("buy(ca|rd in", "ware", r"(?<=[({])card(?! ?\):)(?=[ }),])|(?<=-= )card", CARDS),
        ("|buying:", "shopping", "buying", CARDS),
        ("after: b|uy", "get", r"(?<=move: )buy|(?<=after: )buy", CARDS),
        ("[|ann, bo]", "amy", r"\bann\b", CARDS),
        ("buy fi|re bolt", "Ice Lance", "fire bolt", CARDS.replace("Fire Bolt", "Ice Lance")),
    ],
)
async def test_a_rename_changes_each_use_and_nothing_else(editor, words, name, pattern, sheet):
    await editor.type(GAME)
    assert await editor.rename(words, name) == [re.sub(pattern, name, GAME), sheet]


@pytest.mark.parametrize(
    ("words", "name", "why"),
    [
        ("high|est(score)", "top", "not declared in a file of yours"),
        ("|coins: {", "count", "already means something else"),
        ("|coins: {", "if", "would put a fault"),
        ("card.te|xt", "words", "shown because of its name"),
    ],
)
async def test_a_rename_that_would_do_harm_is_refused(editor, words, name, why):
    await editor.type(GAME.replace('coins.")', 'coins. {card.text}")'))
    with pytest.raises(JsonRpcException, match=why):
        await editor.rename(words, name)


SUITED = """\
format: 1
players: [ann, bo]
cards: {ranks: [2..3, 9, Q], suits: [clubs, hearts], extra: [joker]}
piles:
  deck: {}
state:
  score: {per: player, start: player.number}
rules:
  constitutive:
    taking:
      text: Take.
      move: take(card in deck)
      require: card != QH and card != joker
      do: score[mover] += 9 if card in hearts else 0
examples:
  nine points:
    play: take 9H
"""


@pytest.mark.parametrize(
    ("words", "name", "changes"),
    [
        ("clubs, |hearts", "spades", {"hearts": "spades", "QH": "QS", "9H": "9S"}),
        ("9, |Q]", "10", {"Q]": "10]", "QH": '"10H"'}),
        ("3, |9", "8", {"9,": "8,", "9H": "8H"}),
        ("9, |Q]", "queen", {"Q]": "queen]", "QH": '"hearts queen"', "9H": "hearts 9"}),
        ("!= |joker", "fool", {"joker": "fool"}),
    ],
)
async def test_cards_are_renamed_with_their_rank_or_suit(editor, words, name, changes):
    await editor.type(SUITED)
    wanted = re.sub("|".join(map(re.escape, changes)), lambda old: changes[old[0]], SUITED)
    assert (await editor.rename(words, name))[0] == wanted


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("start: |player", "a name that Rulewright gives"),
        ("!= |QH", "its rank and its suit"),
        ("[|2..3", "Write that range out"),
        ("|score: {", "would play differently"),
        ("text: |Take", "no name of yours here"),
    ],
)
async def test_a_refused_rename_says_why(editor, words, why):
    await editor.type(SUITED)
    with pytest.raises(JsonRpcException, match=why):
        await editor.rename(words, "other_name")


async def test_the_outline_lists_the_rules_with_their_sentences(editor):
    await editor.type(GAME + "define: [")
    asked = lsp.DocumentSymbolParams(editor.file)
    sections = {x.name: x for x in await editor.client.text_document_document_symbol_async(asked)}
    rules = sections["rules"].children[0].children
    assert [(rule.name, rule.detail) for rule in rules][1] == ("taxing", "A tax.")


async def test_names_in_clauses_are_coloured_and_sentences_are_not(editor):
    from rulewright.lsp.colours import KINDS

    await editor.type(GAME)
    data, painted, line, column = await editor.colours(), {}, 0, 0
    for down, across, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, across + column * (not down)
        units = GAME.split("\n")[line].encode("utf-16-le")[2 * column :][: 2 * length]
        painted.setdefault(line, []).append((units.decode("utf-16-le"), KINDS[kind]))
    end = editor.at("end: |not")[1].line
    assert painted[end] == [("not", "keyword"), ("can", "function"), ("to_move", "function")]
    assert ("coins", "variable") in painted[editor.at("|say(")[1].line]
    assert end - 1 not in painted
