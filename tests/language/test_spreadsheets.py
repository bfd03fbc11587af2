"""Tables as designers keep them: in a file of their own, or pasted into the ruleset."""

import csv
import io
import os
import pickle
from fractions import Fraction
from textwrap import indent

import pytest

import rulewright
from language.rulesets import fault, shown, text
from rulewright import rulebook
from rulewright.table import Table
from rulewright.validation import validate

RULES = "dealing:\n  chance: deal(card in deck)\n  do: put(card, hand)\nend:\n  end: any(hand)"
HEAD = "piles: {deck: {}, hand: {}}\nscore: sum(card.sale_price for card in hand)\n"
ROWS = [
    ["card", "copies", "sale_price", "note"],
    ["Goblin", "3", "1000", 'Deal 1, then "draw"; stop'],
    ["King’s Élan", "2", "-500", "Burn twice"],
]
DECK = {
    "Goblin": (Fraction(3, 5), 1000, 'Deal 1, then "draw"; stop'),
    "King’s Élan": (Fraction(2, 5), -500, "Burn twice"),
}


def saved(rows=ROWS, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def changed(row, column, value):
    rows = [list(each) for each in ROWS]
    rows[row][column] = value
    return rows


def from_file(folder, data, name="cards.csv"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    (folder / "game.yaml").write_text(text(RULES, f"{HEAD}cards: {{file: {name}}}"), "utf-8")
    return rulewright.load(folder / "game.yaml", engine="reference")


def pasted(sheet):
    head = f"{HEAD}cards: |\n{indent(sheet.replace(chr(13), ''), '  ')}"
    return rulewright.load("game.yaml", sources={"game.yaml": text(RULES, "") + head})


def deck(game):
    start, found = game.start(), {}
    for move, odds in zip(start.moves(), start.odds().values(), strict=True):
        after = start.play(move)
        (card,) = next(pile for pile in after.scene(None).piles if pile.name == "hand").cards
        found[card.name] = odds, after.scores["a"], card.note
    return found


SHEETS = {
    "commas": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "declared": "sep=;\n" + saved(delimiter=";"),
    "a title": saved([["My deck, second draft", "", "", ""], [""] * 4, *ROWS]),
    "a bare title": "Table 1\n" + saved(),
    "a date above": saved([["Exported", "2024-05-01"], *changed(0, 0, "Name")], delimiter=";"),
    "empty rows and columns": saved([[""] * 7, *(["", *row, "", ""] for row in ROWS), [""] * 7]),
    "empty columns by tabs": saved([["", *row, ""] for row in ROWS], delimiter="\t"),
    "headings in words": saved([["Name", "COPIES", "Sale Price ($)", " Note "], *ROWS[1:]]),
    "copies first": saved([[row[1], row[0], *row[2:]] for row in ROWS]),
    "names last": saved([row[::-1] for row in ROWS]),
    "headings again": saved([*ROWS[:2], ROWS[0], ROWS[2]]),
    "a line break": saved(changed(2, 3, "Burn\ntwice")),
    "a card cut": saved([*ROWS, ["Troll", "0", "9", ""]]),
    "spaces after commas": saved().replace(",3,", ", 3, ").replace(",2,", " ,2 ,"),
    **{
        n: saved(changed(1, 2, n))
        for n in ("1,000", "1 000", "1.00E+03", "１０００", "1\u202f000", "$1,000.00", "1.000,00")
    },
    **{n: saved(changed(2, 2, n), delimiter=";") for n in ("−500", "(500)", "-500,00 €")},
}


@pytest.mark.parametrize("form", SHEETS)
def test_a_spreadsheet_reads_alike_however_it_was_saved(form, tmp_path):
    for game in (from_file(tmp_path, SHEETS[form]), pasted(SHEETS[form])):
        assert (deck(game), game.warnings) == (DECK, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"])
def test_a_file_in_any_usual_encoding(encoding, tmp_path):
    data = saved(lineterminator="\r" if encoding == "mac-roman" else "\r\n").encode(encoding)
    assert deck(from_file(tmp_path, data)) == DECK


@pytest.mark.parametrize(
    ("rows", "code", "line"),
    [
        (changed(0, 1, "Qty"), "copies", 1),
        ([*ROWS, ["Total", "5", "500", ""]], "table", 4),
        ([*ROWS[:2], ["Spells", "", "", ""], ROWS[2]], "table", 3),
        ([[*row, "check" * (row is ROWS[2])] for row in ROWS], "table", 3),
    ],
)
def test_what_had_to_be_guessed_is_said(rows, code, line, tmp_path):
    game = from_file(tmp_path, saved(rows))
    assert deck(game) == DECK
    assert [(w.code, os.path.basename(w.file), w.line) for w in game.warnings] == [
        (code, "cards.csv", line)
    ]


@pytest.mark.parametrize(
    ("sheet", "place", "cause"),
    [
        (saved(changed(1, 2, "1.000")), (2, 10), "could be a fraction"),
        (saved(changed(1, 1, "2.5")), (2, 8), "whole number"),
        (saved(changed(2, 3, "#NAME?")), (3, 20), "formula that failed"),
        (saved().replace("1000", "1,000"), (2, 17), "between quotes"),
        (saved().replace("Burn", '"Burn'), (3, 20), "not closed"),
        (saved(ROWS[1:]), (1, 8), "row of headings"),
        (saved([*ROWS, ROWS[1]]), (4, 1), "named twice"),
        (saved(ROWS[:1]), (1, 1), "at least one row"),
        ("", (1, 1), "at least one row"),
        ("PK\3\4\24\0", (1, 1), "Export it"),
    ],
)
def test_a_doubtful_cell_is_named_with_its_cause(sheet, place, cause, tmp_path):
    found = fault(from_file, tmp_path, sheet)
    assert (found.file, (found.line, found.column)) == (str(tmp_path / "cards.csv"), place)
    assert cause in found.message


def test_a_column_that_is_not_numbers_says_which_cell_is_to_blame(tmp_path):
    found = fault(from_file, tmp_path, saved(changed(2, 2, "2.5")))
    assert "`2.5` on line 3 of cards.csv" in found.message


def test_a_table_of_jobs_with_sets_and_names_of_several_words():
    sheet = "Name;Pay;Skills\nHead Chef;1 200;cooking, leading\nVet;900;leading"
    head = f"tables:\n  jobs: |\n{indent(sheet, '    ')}\nstate: {{mine: job, none_at_all: flag}}"
    assert shown('"Head Chef".pay + Vet.Pay', head) == "2,100"
    assert shown("jobs & cooking", head) == "Head Chef"
    assert shown("count(jobs & leading) * head_chef.pay", head.replace("0;l", "0;L")) == "2,400"
    barred = head.replace(";", " | ").replace("Name", "job")
    assert shown("head_chef.pay", barred) == shown('"Head Chef".pay', barred)


def test_a_spreadsheet_travels_with_its_game(tmp_path):
    game = from_file(tmp_path, saved(delimiter="\t").encode("utf-16"), "data/cards.tsv")
    assert str(tmp_path / "data/cards.tsv") in validate(game.file, static=True).files
    assert "Burn twice" in rulebook.markdown(game)
    table, kept = Table(game, seed=1), pickle.dumps(game)
    table.run()
    (tmp_path / "data/cards.tsv").unlink()
    assert deck(pickle.loads(kept)) == deck(Table.from_text(table.text()).game) == DECK


def test_a_variant_elsewhere_finds_the_file_beside_the_ruleset_that_names_it(tmp_path):
    (tmp_path / "base").mkdir()
    from_file(tmp_path / "base", saved())
    (tmp_path / "variant.yaml").write_text("format: 1\nextends: base/game.yaml\n")
    assert deck(rulewright.load(tmp_path / "variant.yaml")) == DECK


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("../outside.csv", "outside-folder"),
        ("data/../../outside.csv", "outside-folder"),
        ("..\\outside.csv", "outside-folder"),
        ("{folder}/outside.csv", "outside-folder"),
        ("C:\\outside.csv", "outside-folder"),
        ("link.csv", "outside-folder"),
        ("game.yaml", "wrong-value"),
        ("card.csv", "no-such-file"),
    ],
)
def test_only_spreadsheets_in_the_folder_can_be_named(name, code, tmp_path):
    inside = tmp_path / "inside"
    inside.mkdir()
    (tmp_path / "outside.csv").write_text(saved(), "utf-8")
    (inside / "link.csv").symlink_to(tmp_path / "outside.csv")
    head = f"{HEAD}cards:\n  file: {name.format(folder=tmp_path)}"
    (inside / "game.yaml").write_text(text(RULES, head), "utf-8")
    assert fault(rulewright.load, inside / "game.yaml").code == code


def test_given_sources_read_no_spreadsheet_from_the_disk(tmp_path):
    game = from_file(tmp_path, saved())
    alone = {game.file: game.sources[game.file]}
    assert fault(rulewright.load, game.file, sources=alone).code == "no-such-file"


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ("card,cost\n" + "x" * (1 << 20), "limit-source"),
        ("card,cost\n" + "".join(f"c{n},1\n" for n in range(5000)), "limit-members"),
        (",".join(f"c{n}" for n in range(9000)) + "\na,b\n", "limit-columns"),
    ],
    ids=["bytes", "rows", "columns"],
)
def test_a_spreadsheet_is_limited_like_any_source(sheet, code, tmp_path):
    assert fault(from_file, tmp_path, sheet).code == code
