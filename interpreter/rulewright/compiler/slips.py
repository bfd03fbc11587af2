"""Small slips that an author might make in a clause: the operators of mutation testing."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from rulewright.compiler.check.ruleset import check
from rulewright.compiler.source.document import Document, parts_of
from rulewright.compiler.source.tree import File, Map, Text, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.syntax.mistakes import STRING
from rulewright.diagnostics.errors import RulesetError, Span

_STEPS = {"setup", "do", "effect", "flow"}
_CLAUSES = _STEPS | {"move", "chance", "weight", "when", "require", "prefer", "to", "skip"}
_CLAUSES |= {"end", "winner", "loser", "payoff"}
_OUT_OF_PLAY = {"define", "display", "evaluation", "strategies", "spellings", "examples"}
_OPPOSITES = (
    *((">", ">="), ("<", "<="), ("==", "!="), ("+", "-"), ("+=", "-="), ("and", "or"), ("|", "&")),
    *(("highest", "lowest"), ("joint_highest", "joint_lowest"), ("min", "max"), ("any", "all")),
    *(("true", "false"), ("mine", "theirs"), ("mover", "opponent"), ("others", "players")),
)
_SWAPS = {old: new for pair in _OPPOSITES for old, new in (pair, pair[::-1])}
_SWAPS |= {"*": "+", "//": "*", "%": "//", "*=": "+=", "|=": "&=", "to_move": "mover", "not": ""}
_TOKEN = re.compile(rf"{STRING}|#.*|\bsay\(.*|[-+*|<>=!]=|//|\w+|\S")
_PLAYERS = ("mover", "opponent")


class Slip(NamedTuple):
    span: Span
    change: str
    """In words."""
    mutated: str
    """The whole text of the file, with the slip in it."""


def slips(
    document: Document, options: Mapping[str, object], players: int | None, seats: tuple[str, ...]
) -> list[Slip]:
    """In the order of the files. Some will not load, and some will change nothing."""
    swaps = _SWAPS | dict(zip(seats, (*seats[1:], seats[0]), strict=True))
    found: dict[tuple[Span, str], Slip] = {}
    for key, tree in _clauses(document, options, players):
        for text in (part for _, part in parts_of(tree) if isinstance(part, Text)):
            # A variant does not inherit examples, so it does not answer for what it inherits.
            if text.file.name == document.file or not text.file.name.endswith((".yaml", ".yml")):
                made = *_swapped(text, swaps), *(_dropped(text) if key in _STEPS else ())
                found |= {(slip.span, slip.change): slip for slip in made}
    return sorted(found.values(), key=lambda s: (s.span.file, s.span.line, s.span.column))


def _clauses(
    document: Document, options: Mapping[str, object], players: int | None
) -> Iterator[tuple[str, Tree]]:
    """Those that bear on play. Invariants and examples are what is being tested."""
    for rule in check(document, options, players).rules:
        yield from ((k.value, tree) for k, tree in rule.clauses if k.value in _CLAUSES)
    sections = document.sections
    for tree in _definitions_in_play(document):
        yield "do", tree["is"] if isinstance(tree, Map) and "is" in tree else tree
    if flow := sections.get("flow"):
        yield "flow", flow["do"] if isinstance(flow, Map) else flow
    if score := sections.get("score"):
        yield "score", score


def _definitions_in_play(document: Document) -> list[Tree]:
    """Less those that only the display or the computer could use. To learn that a slip in one of
    those changes nothing would take a load under every setting."""
    waiting = [tree for key, tree in document.sections if key.value not in _OUT_OF_PLAY]
    waiting += [*(rule.clauses for rule in document.rules), *(x.cells for x in document.changes)]
    written = document.sections.section("define")
    left = {key.value.partition("(")[0].strip(): tree for key, tree in written}
    found = list[Tree]()
    while waiting:
        for path, part in parts_of(waiting.pop()):
            words = part.value if isinstance(part, Text) and path[-1:] != ("text",) else ""
            for name in left.keys() & re.findall(r"\w+", " ".join((*path, words))):
                found.append(left.pop(name))
                waiting.append(found[-1])
    return found


def _swapped(text: Text, swaps: Mapping[str, str]) -> Iterator[Slip]:
    lines = set[int]()
    for token in _TOKEN.finditer(text.value):
        old, start, end = token[0], text.spread[token.start()], text.spread[token.end() - 1] + 1
        new, span = swaps.get(old, old), text.file.span(start, end)
        if re.fullmatch("[0-9][0-9_]*", old):
            new = format(int(old.replace("_", "")) + 1, "_" if "_" in old else "")
        if old in _PLAYERS:  # a line may name the mover many times, and once is enough
            new = old if span.line in lines else new
            lines.add(span.line)
        if new != old and text.file.text[start:end] == old:
            change = f"`{new}` for `{old}`" if new else f"`{old}` left out"
            yield Slip(span, change, _edited(text.file, start, end + (not new), new))


def _dropped(text: Text) -> Iterator[Slip]:
    with suppress(RulesetError):  # then it is a clause of a rule that is not in force
        for step in ast.statements_in(parser.script(text)):
            call = step.action if isinstance(step, ast.Perform) else None
            acts = isinstance(call, ast.Method) or getattr(call, "function", None)
            if isinstance(step, ast.Assign | ast.Jump) or (acts and not _is_saying(call)):
                span = step.span
                start = text.file.offset(span.line - 1, span.column - 1)
                change = f"the step `{span.text}` left out"
                yield Slip(span, change, _edited(text.file, start, start, "if false: "))


def _is_saying(call: ast.Expr | None) -> bool:
    return isinstance(call, ast.Call) and call.function.name == "say"


def _edited(file: File, start: int, end: int, new: str) -> str:
    return file.text[:start] + new + file.text[end:]
