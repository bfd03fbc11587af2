"""Follows the tutorial and the guide to validating, block by block, as a reader would."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
FILE = Path("cuckoo.yaml")


def edit(diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
    text = FILE.read_text("utf-8")
    assert text.count(old) == 1, old
    FILE.write_text(text.replace(old, new), "utf-8")


def type_in(run, transcript):
    """`…` stands for any text. A shrunk game may be any that is as short."""
    for command, shown in re.findall(r"\$ rulewright (.*)\n([^$]*)", transcript):
        status, out, _ = run("", *shlex.split(command), piped="a1\n")
        assert status == int(": error: " in shown or "…error: " in shown), out
        shown = re.sub(r"(?m)^(After \d+ moves:).*", r"\1…", shown)
        pattern = ".*".join(map(re.escape, re.sub("\n?…\n?", "…", shown).split("…")))
        assert re.match(pattern, out, re.DOTALL), out


@pytest.mark.parametrize("page", ["tutorial.md", "validating.md"])
@pytest.mark.slow
def test_every_block_does_what_the_page_says(run, page):
    blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", (DOCS / page).read_text("utf-8"))
    assert blocks
    for kind, block in blocks:
        if kind == "diff":
            edit(block)
        elif kind == "console":
            type_in(run, block)
        elif kind == "yaml":
            assert block in FILE.read_text("utf-8")
        else:
            exec(block, {})
