"""Runs the grammar."""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedInput, UnexpectedToken
from lark.indenter import Indenter

KEYWORDS = (
    "if", "elif", "else", "for", "in", "while", "repeat", "let", "return", "break", "continue",
    "and", "or", "not",
)  # fmt: skip


class _Indenter(Indenter):
    NL_type = "_NEWLINE"
    OPEN_PAREN_types = ("LPAR", "LSQB", "LBRACE")  # type: ignore[assignment]
    CLOSE_PAREN_types = ("RPAR", "RSQB", "RBRACE")  # type: ignore[assignment]
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = 8


class _Blocks:
    """Marks where blocks begin and end. Each parse has its own indenter, as threads may share."""

    always_accept = ("_NEWLINE",)

    def process(self, stream: Any) -> Any:
        return _Indenter().process(stream)  # type: ignore[no-untyped-call]


@cache
def lark() -> Lark:
    """Building the tables takes a third of starting up, so they are kept where bytecode is."""
    kept = Path(__file__).with_name("__pycache__")
    with suppress(OSError):
        kept.mkdir(exist_ok=True)
    return Lark.open_from_package(
        __package__,
        "grammar.lark",
        parser="lalr",
        lexer="basic",
        start=["formula", "script", "signature"],
        postlex=_Blocks(),
        propagate_positions=True,
        cache=str(kept / f"grammar.{sys.implementation.cache_tag}.tables"),
    )


def stumble(line: str, start: str) -> int | None:
    """Where one line stops making sense; None if it is sound."""
    try:
        lark().parse(line + "\n", start=start)
    except UnexpectedInput as fault:
        ended = isinstance(fault, UnexpectedToken) and fault.token.type in ("$END", "_NEWLINE")
        return len(line) if ended else fault.pos_in_stream or 0
    return None
