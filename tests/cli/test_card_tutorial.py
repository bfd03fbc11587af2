"""Follows the card tutorial as a reader would: in the ruleset, the spreadsheet and the terminal."""

import csv
import re
from pathlib import Path

import pytest

from cli import test_tutorial
from cli.test_tutorial import DOCS, edit, type_in

RULES, SHEET = Path("loot.yaml"), Path("loot.csv")


def fill_in(table):
    """Types a table's cells into the spreadsheet, adding any rows and columns that are new."""
    headings, _, *lines = (
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()
    )
    sheet = csv.DictReader(SHEET.read_text("utf-8").splitlines())
    rows = {row["Name"]: row for row in sheet}
    for cells in lines:
        rows.setdefault(cells[0], {}).update(zip(headings, cells, strict=True))
    with SHEET.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(dict.fromkeys([*sheet.fieldnames, *headings])))
        writer.writeheader()
        writer.writerows(rows.values())


@pytest.mark.slow
def test_every_step_does_what_the_page_says(run, monkeypatch):
    monkeypatch.setattr(test_tutorial, "FILE", RULES)
    page = (DOCS / "card-tutorial.md").read_text("utf-8")
    steps = re.findall(r"(?ms)^```(\w*)\n(.*?)^```|^(\| Name .*?\n)\n", page)
    shown = next(table for *_, table in steps if table)
    # Cards are only added, so the last clean run plays all that the earlier ones would.
    *earlier, _ = (at for at, (_, block, _) in enumerate(steps) if "no faults found." in block)
    for at, (kind, block, table) in enumerate(steps):
        if at in earlier:
            block = block.replace("validate loot.yaml", "validate loot.yaml --effort 0")
            block = block.replace("no faults found.", "no faults found…")
        if table:
            before = SHEET.read_text("utf-8")
            fill_in(table)
            assert (SHEET.read_text("utf-8") == before) == (table == shown)
        elif kind == "diff":
            edit(block)
        elif kind == "console":
            type_in(run, block)
        else:
            assert kind == "yaml" and block in RULES.read_text("utf-8")
    assert "Magpie" in SHEET.read_text("utf-8")
