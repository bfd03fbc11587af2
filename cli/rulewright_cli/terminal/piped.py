"""Reads lines from a standard input that is no terminal, however its text was saved."""

import codecs
import io
import sys
from collections.abc import Iterator

from rulewright_cli.terminal.typed import LONGEST_LINE


def piped_lines() -> Iterator[str]:
    """Blank lines are passed over."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        peek = getattr(stream.buffer, "peek", None)
        wide = peek and peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        stream.reconfigure(encoding="utf-16" if wide else "utf-8", errors="replace", newline=None)
    while line := stream.readline(LONGEST_LINE):
        overflow = line
        while len(overflow) == LONGEST_LINE and not overflow.endswith("\n"):
            overflow = stream.readline(LONGEST_LINE)
        if words := line.replace("\ufeff", "").strip():
            yield words
