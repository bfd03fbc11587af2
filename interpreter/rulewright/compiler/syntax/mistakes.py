"""Explains why a clause cannot be read.

Each line is looked at alone, so that every faulty one is named. A habit from another language is
recognised by mending it: the explanation is given only if the mended line then reads.
"""

import re
from collections.abc import Iterator

from rulewright.compiler.source.tree import Text
from rulewright.compiler.syntax.grammar import KEYWORDS, stumble
from rulewright.compiler.syntax.habits import HABITS
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import nearest, shown

STRING = r"""(?:"[^"\n]*"|'[^'\n]*'|“[^“”\n]*”|‘[^‘’\n]*’)"""
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_HEADS = ("if", "elif", "else", "for", "while", "repeat")
_TOKEN = re.compile(rf"{STRING}|\w+|[-+*|&=!<>]=|//|\.\.|\S")
_LONGEST_MENDED = 400  # characters; each try at mending reads the whole line again
_MOST_LINES = 10


def masked(source: str) -> str:
    """With nothing between quotes that could be taken for part of a formula."""
    return re.sub(STRING, lambda found: '"' + "_" * (len(found[0]) - 2) + '"', source)


def bracket_fault(text: Text, source: str) -> RulesetError | None:
    opened: list[re.Match[str]] = []
    for mark in re.finditer(r"""[][(){}]|"_*"|["'“”‘’]""", source := masked(source)):
        if mark[0] in _CLOSERS:
            opened.append(mark)
            if len(opened) > limits.NESTING:
                return limits.too_deep(text.span_of(*mark.span()), "brackets, one within another")
        elif mark[0] in "'’" and source[: mark.start()][-1:].isalpha():
            return _fault(text, *mark.span(), "A name with an apostrophe goes between quotes.")
        elif mark[0] in "\"'“”‘’":
            return _fault(text, *mark.span(), "This quote has no partner. Text goes between two.")
        elif mark[0] in ")]}" and not opened:
            return _fault(text, *mark.span(), f"This `{mark[0]}` closes nothing.", "")
        elif mark[0] in ")]}":
            if (closer := _CLOSERS[opened[-1][0]]) != mark[0]:
                if len(opened) > 1 and _CLOSERS[opened[-2][0]] == mark[0]:
                    missing = f"A `{closer}` is missing before this `{mark[0]}`."
                    return _fault(text, *mark.span(), missing, closer + mark[0])
                wrong = f"`{opened[-1][0]}` is closed by `{closer}`, not by `{mark[0]}`."
                return _fault(text, *mark.span(), wrong, closer)
            opened.pop()
    if not opened:
        return None
    first = opened[0]
    end = first.start() + len(source[first.start() :].partition("\n")[0].rstrip(": "))
    closers = "".join(_CLOSERS[mark[0]] for mark in reversed(opened) if mark.start() < end)
    span, last = text.span_of(*first.span()), text.value[end - 1]
    message = f"This `{first[0]}` is never closed. End it with `{_CLOSERS[first[0]]}`."
    return error(span, "syntax", message, _mended(text, end - 1, last, last + closers))


def explain(text: Text, source: str, start: str) -> RulesetError:
    """`source` is the text with its comments blanked, and its brackets are known to match."""
    lines = list(_lines(source))
    if start == "script" and (fault := _menu_fault(text, source, lines)):
        return fault
    faults: list[RulesetError] = []
    for at, line in lines:
        if len(faults) < _MOST_LINES and (found := _line_fault(text, at, line, start)):
            faults.append(found)
    faults = faults or [_block_fault(text, source, lines)]
    return RulesetError(found for fault in faults for found in fault.diagnostics)


def _menu_fault(text: Text, source: str, lines: list[tuple[int, str]]) -> RulesetError | None:
    heads: list[tuple[int, str]] = []
    for place, (at, line) in enumerate(lines):
        indent = _indent(source, at)
        heads = [each for each in heads if each[0] < indent]
        in_menu = bool(heads) and re.fullmatch(r"menu\(.*\):", heads[-1][1]) is not None
        labelled, end = re.match(rf"{STRING} *(?::|if\b.*:)", line), at + len(line)
        if line == "menu:":
            return _fault(text, at, end, "A menu has a prompt.", 'menu("Choose"):')
        if in_menu and re.match(r"else\b", line):
            beneath = (_indent(source, start) for start, _ in lines[place + 1 :])
            if next((each for each in beneath if each <= indent), -1) == indent:
                return _fault(text, at, at + 4, "In a menu, `else` comes last.")
        elif in_menu and not labelled:
            if (bare := re.match(r"([\w ]+?)( if\b.*)?:", line)) and line.split()[0] not in _HEADS:
                return _fault(
                    text, at, at + bare.end(1), "A label goes between quotes.", f'"{bare[1]}"'
                )
            return _fault(text, at, end, 'Each line of a menu has a label, as in `"rest": steps`.')
        elif labelled and not in_menu:
            return _fault(text, at, end, 'A label belongs under a menu, as in `menu("Choose"):`.')
        heads.append((indent, line))
    return None


def _indent(source: str, at: int) -> int:
    return len(source[source.rfind("\n", 0, at) + 1 : at].expandtabs())


def _lines(source: str) -> Iterator[tuple[int, str]]:
    """Each with its place. A line runs on while a bracket is open."""
    depth = start = 0
    for mark in re.finditer(r"[][(){}\n]|\Z", masked(source)):
        depth += (mark[0] in ("(", "[", "{")) - (mark[0] in (")", "]", "}"))
        if not depth and not mark[0].strip():
            line = source[start : mark.start()].replace("\n", " ")
            if line.strip():
                yield start + len(line) - len(line.lstrip()), line.strip()
            start = mark.end()


def _stumble(line: str, start: str) -> int | None:
    """As if the line had the neighbours that it needs."""
    if start != "script":
        return stumble(line, start)
    before = "if _: _\n" if re.match(r"(elif|else)\b", line) else ""
    is_head = line.endswith(":") and re.split(r"\W", line)[0] in _HEADS
    after = " _" * is_head
    if re.fullmatch(r"menu\(.*\):", line):
        after = '\n "_": _'
    elif re.match(rf"(?:{STRING}) *(?::|if\b.*:)", line):
        before, after = "menu():\n ", " _" * line.endswith(":")
    at = stumble(before + line + after, start)
    return None if at is None else min(at - len(before), len(line))


def _line_fault(text: Text, offset: int, line: str, start: str) -> RulesetError | None:
    at = _stumble(line, start)
    if at is None:
        return None
    if len(line) <= _LONGEST_MENDED and (found := _mend(line, at, start, 4)):
        first, end, message, mended = found
        first += len(line[first:end]) - len(line[first:end].lstrip())
        span = text.span_of(offset + first, offset + len(line[:end].rstrip()))
        return error(span, "syntax", message, _mended(text, offset, line, mended))
    first, end, message = _describe(line, at, start)
    return _fault(text, offset + first, offset + end, message)


def _mend(line: str, at: int, start: str, most: int) -> tuple[int, int, str, str] | None:
    """The first mistake's stretch and explanation, and the line with up to `most` mended."""
    for first, end, mend, message in _guesses(line, at):
        mended = line[:first] + mend + line[end:]
        further = _stumble(mended, start)
        if further is None:
            return first, end, message, mended
        if most > 1 and len(mended) - further < len(line) - max(at, end - 1):
            rest = _mend(mended, further, start, most - 1)
            return rest and (first, end, message, rest[3])
    return None


def _guesses(line: str, at: int) -> Iterator[tuple[int, int, str, str]]:
    hidden = masked(line)
    for pattern, mend, message in HABITS:
        for found in re.finditer(pattern, hidden):
            # The reading may get a word past a mistake before it stumbles.
            if found.start() <= at and len(_TOKEN.findall(hidden, found.end(), at)) <= 1:
                typed = re.compile(pattern).match(line, found.start())
                if typed and typed.end() == found.end():
                    yield *found.span(), typed.expand(mend), message
    for word in reversed(
        [found for found in re.finditer(r"\w+", hidden) if found.start() <= at][-2:]
    ):
        if word[0] not in KEYWORDS and (meant := nearest(word[0], KEYWORDS)):
            yield *word.span(), meant, f"`{word[0]}` cannot stand here. Did you mean `{meant}`?"


def _describe(line: str, at: int, start: str) -> tuple[int, int, str]:
    earlier = list(_TOKEN.finditer(line, 0, at))
    before, here = earlier[-1] if earlier else None, _TOKEN.search(line, at)
    last = before[0] if before else ""
    if start == "signature" and "(" not in line[:at]:
        message = "A name is one word, which inputs may follow, as in `place(cell in empty)`."
        return 0, len(line), message
    if here is None:
        assert before
        if re.search(r"\S\s+if\b(?!.*\belse\b)", masked(line)[-_LONGEST_MENDED:]):
            return *before.span(), "A choice needs both sides, as in `a if test else b`."
        if line.startswith(("let ", "for ")) and len(earlier) <= 2:
            return 0, len(line), "This is unfinished. Write `let n = 1`, or `for x in things:`."
        return *before.span(), f"This stops short: something must follow {shown(last)}."
    word = here[0]
    if word in ("=", "+=", "-=", "*=") and start == "formula":
        message = "This sets a value, so it belongs under `do` or `setup`, not in a question."
    elif word in _HEADS and not earlier and start == "formula":
        message = "A formula is needed here, not steps. To choose, write `a if test else b`."
    elif word == ";":
        message = "Each step has a line of its own, under `do: |`."
    elif not re.match(r"""[\w"'“‘()[\]{},:.=<>|&*%+-]|//|!=""", word):
        message = f"{shown(word)} has no meaning in a formula. Text goes between double quotes."
    elif not before:
        message = f"Nothing can begin with {shown(word)}."
    elif word in KEYWORDS and (last in (".", "let", "for") or start == "signature"):
        message = f"`{word}` is a word of the language, so it cannot be a name."
    elif (
        re.match(r"""[\w"'“‘]""", word)
        and re.match(r"""[\w"'“‘)\]]""", last)
        and last not in KEYWORDS
        and word not in KEYWORDS
    ):
        message = (
            f"Something is missing between {shown(last)} and {shown(word)}, such as a comma, "
            "`and` or `==`. A name is one word, and text goes between double quotes."
        )
    else:
        message = f"{shown(word)} cannot come after {shown(last)} here."
    return *here.span(), message


def _block_fault(text: Text, source: str, lines: list[tuple[int, str]]) -> RulesetError:
    """Every line is sound, so they do not fit together."""
    levels, opener = [(0, "")], None
    for at, line in lines:
        word = re.split(r"\W", line)[0]
        indent = _indent(source, at)
        span = text.span_of(at, at + len(line))
        if opener and indent > levels[-1][0]:
            levels.append((indent, ""))
        elif opener:
            message = f"The steps that belong to `{levels[-1][1]}` should be indented under it."
            return error(span, "indent", message, "  " + span.source)
        elif all(indent != each for each, _ in levels):
            meant = min((each for each, _ in reversed(levels)), key=lambda each: abs(each - indent))
            mended = " " * (span.column - 1 + meant - indent) + span.source.lstrip()
            return error(span, "indent", "This step does not line up with those above it.", mended)
        while levels[-1][0] > indent:
            levels.pop()
        in_menu = len(levels) > 1 and levels[-2][1] == "menu"
        if word in ("elif", "else") and levels[-1][1] not in ("if", "elif") and not in_menu:
            return _fault(text, at, at + len(word), f"This `{word}` lines up with no `if`.")
        levels[-1], opener = (indent, word), (at, line) if line.endswith(":") else None
    if opener:
        at, line = opener
        return _fault(text, at, at + len(line), "No steps follow this. Indent them under it.")
    return error(text.span, "syntax", "Something is needed here, and this is blank.")


def _fault(text: Text, start: int, end: int, message: str, mend: str | None = None) -> RulesetError:
    mended = None if mend is None else _mended(text, start, text.value[start:end], mend)
    return error(text.span_of(start, end), "syntax", message, mended)


def _shared(one: str, other: str) -> int:
    """How many characters they begin with alike."""
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _mended(text: Text, start: int, old: str, new: str) -> str | None:
    """The author's line with `new` for `old`, if the change lies on one line."""
    head = min(_shared(old, new), len(old) - 1)
    tail = _shared(old[head + 1 :][::-1], new[head:][::-1])
    head -= bool(head and old[head].isspace())
    span = text.span_of(start + head, start + len(old) - tail)
    before, rest = span.source[: span.column - 1], span.source[span.column - 1 :]
    typed = old[head : len(old) - tail]
    if not rest.startswith(typed):
        return None
    return (before + new[head : len(new) - tail] + rest[len(typed) :]).rstrip()
