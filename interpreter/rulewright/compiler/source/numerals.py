"""Whole numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from rulewright.diagnostics.errors import Span
from rulewright.diagnostics.notes import Notes

_MONEY = "[$£€¥₹₩]"
_DRESSED = re.compile(
    rf"(?P<open>\()?{_MONEY}? ?(?P<sign>[-+−–]?) ?{_MONEY}? ?"
    rf"(?P<digits>[0-9](?:[0-9,.'’_ ]{{0,40}}[0-9])?) ?{_MONEY}?(?(open)\))"
)
_WHOLE = re.compile(
    r"(?P<whole>[0-9][0-9_]*|[1-9][0-9]{0,2}(?P<mark>[,.'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:[.,](?:00?|0{4,}))?"
)
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]+)?[eE][-+][0-9]{1,2}")
_PLAIN = re.compile(r"[-+−]?(?:[0-9]+|[1-9][0-9]{0,2}(?: [0-9]{3})+|[0-9]{1,3}(?:,[0-9]{3})+)")
_POINTED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def cell_number(word: str) -> int | None:
    """`1,000`, `1 000`, `−500`, `$20`, `(500)` for a debt, and `3.00`; but not `1.000`."""
    word = unicodedata.normalize("NFKC", word[:100])
    if _EXPONENT.fullmatch(word) and (exact := Decimal(word)) == int(exact):
        # A spreadsheet rounds a longer number when it writes it so.
        return int(exact) if abs(exact) < 10**11 else None
    dressed = _DRESSED.fullmatch(word)
    found = dressed and not is_doubtful(word) and _WHOLE.fullmatch(dressed["digits"])
    if not (dressed and found):
        return None
    size = int(re.sub("[^0-9]", "", found["whole"]))
    return -size if dressed["open"] or dressed["sign"] not in "+" else size


def is_plain_number(word: str) -> bool:
    """With nothing that would be lost if it were shown as a number."""
    return _PLAIN.fullmatch(word) is not None


def is_doubtful(word: str) -> bool:
    """`1.000` is one in London and a thousand in Berlin."""
    dressed = _DRESSED.fullmatch(word)
    return bool(dressed and _POINTED.fullmatch(dressed["digits"]))


def note_thousands(notes: Notes, items: Sequence[Span]) -> None:
    """Warns where two neighbours in a list or call, as in `[1,500]`, may be one number."""
    commas = [
        (right, right.source[right.column - 2 : right.column - 1] == ",")
        for left, right in pairwise(items)
        if left.line == right.line
    ]
    spaced = not all(tight for _, tight in commas)
    # With no spaces to go by, `[100,200]` and `[10,20,50,100]` are likelier to be lists.
    grouped = r"\d{1,3}(,\d{3})+" if spaced else r"\d\d?,\d{3}((,\d{3})*|(,\d{1,3},\d{3})*)"
    for item in (item for item, tight in commas if tight):
        at = item.column - 2
        near = item.source[max(at - 40, 0) : at], item.source[at : at + 40]
        before, after = re.search(r"(?<![\w.])\d[\d,]*$", near[0]), re.match(r"(,\d+)+\b", near[1])
        if not (before and after and re.fullmatch(grouped, typed := before[0] + after[0])):
            continue
        span = Span(item.file, item.line, at + 1 - len(before[0]), len(typed), item.source)
        one = typed.replace(",", "_")
        message = (
            f"`{typed}` is read as {typed.count(',') + 1} numbers here. Write `{one}` for one "
            "number, or put a space after each comma."
        )
        notes.warn(span, "ambiguous-number", message, span.replaced(one))
