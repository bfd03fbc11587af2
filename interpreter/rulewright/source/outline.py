"""Goes down a file line by line, to set aside what YAML would misread and name faults of layout."""

import re
from dataclasses import dataclass, replace
from textwrap import dedent

from rulewright.diagnostics import limits
from rulewright.source.brackets import Brackets
from rulewright.source.draft import ALIAS, QUOTED, Draft, Keys, Kind, kind_at
from rulewright.source.tree import Text

_KEY = re.compile(
    rf"""({QUOTED}|[^\s\[{{#](?:(?! \#|:\s|:$).)*+|\#[0-9a-fA-F]{{6}}|\S) *+:(?: +|$)"""
)
_WORD_KEY = re.compile(r"(?!else:|repeat:)[a-z][\w-]*:(?: |$)")
_ITEM = re.compile(r"[-?:](?: +|$)")
_PROPERTIES = re.compile(r"(?:(?:&[\w-]+|!!\S+)(?: +|$))*")
_BLOCK = re.compile(r"[|>][-+1-9]{0,2}(?= +#| *$)")
_ENDS = re.compile(r" *+(?:(?<= )#.*)?$", re.MULTILINE)
_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|((?<=\s)#.*)""")
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}\b")
_TROUBLE = re.compile(r"^[^\w(]|:(?:\s|$)|\s#")
_EXAMPLES = ("examples",)
_MARKERS = re.compile(r"(?:---|\.\.\.)(?: |$)|%(?:YAML|TAG) ")


@dataclass
class _Line:
    start: int
    """Of its first character that is not a space."""
    indent: int
    words: str

    @property
    def end(self) -> int:
        return self.start + len(self.words)

    @property
    def is_comment(self) -> bool:
        return self.words[0] == "#"


@dataclass
class _Level:
    """A mapping or list whose entries stand at one indent."""

    indent: int
    path: Keys
    is_list: bool


class Outline:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._lines = [
            _Line(line.start(2), len(line[1]), line[2].rstrip())
            for line in re.finditer(r"(?m)^( *+)(.+)", draft.text)
        ]
        self._next = 0
        self._levels: list[_Level] = []
        self._awaited: tuple[int, Keys] | None = (-1, ())
        """The indent and path of a key whose value is still to come."""
        self._spaced = re.search(r"(?m)^ [ \t]*+[^\n#]", draft.file.text) is not None

    def read(self) -> None:
        while self._next < len(self._lines):
            line = self._lines[self._next]
            self._next += 1
            if line.is_comment and not self._is_hash_key(line):
                continue
            if (line.indent or not _MARKERS.match(line.words)) and not self._has_stray_tab(line):
                self._entry(line, 0)

    def _is_hash_key(self, line: _Line) -> bool:
        """`#: wall` in a legend, and `#ff0000: region` among tints."""
        path = self._awaited[1] if self._awaited else self._levels[-1].path if self._levels else ()
        if path == ("board", "legend"):
            return re.match(r"#: +\S", line.words) is not None
        return path == ("display", "tints") and bool(re.match(r"#[0-9a-fA-F]{6}: ", line.words))

    def _has_stray_tab(self, line: _Line) -> bool:
        """Tabs alone are as good as spaces. Among spaces, nobody knows how wide they are."""
        margin = self._draft.file.text[line.start - line.indent : line.start]
        if not (self._spaced and "\t" in margin):
            return False
        open_ = [level.indent for level in self._levels] or [0]
        widths = [len(margin.expandtabs(size)) for size in (8, 4, 2)]
        heads = [width for width in widths if width in open_ and line.words.endswith(":")]
        indent = heads[0] if heads else open_[-1]
        indent = self._awaited[0] + 2 if self._awaited else indent
        message = "This line is indented with a tab, and others with spaces. Use spaces only."
        self._draft.misaligned(line.start - line.indent, line.start, indent, message)
        self._next = len(self._lines)  # every indent from here on is in doubt
        return True

    def _entry(self, line: _Line, at: int) -> None:
        """Reads a line from `at` on: a list's item, a key, or a value on a line of its own."""
        words, indent = line.words[at:], line.indent + at
        if len(self._levels) > limits.NESTING:
            raise limits.too_deep(self._draft.file.span(line.start + at, line.end))
        awaited, self._awaited = self._awaited, None
        if awaited and indent <= awaited[0]:
            awaited = awaited if indent == awaited[0] and words.startswith("- ") else None
        item = _ITEM.match(words)
        key = None if item else _KEY.match(words)
        titled = not item and words.endswith(":") and not (key and key.end() == len(words))
        opens = awaited and (
            self._opens_mapping(awaited[1], words) if key else titled and awaited[1] == _EXAMPLES
        )
        if awaited and not item and not opens:
            self._value(line, at, *awaited)
            return
        is_list = bool(item) and words[0] == "-"
        if awaited:
            self._levels.append(_Level(indent, awaited[1], is_list))
        elif not self._find_level(line, is_list):
            self._skip_block(indent)
            return
        path = self._levels[-1].path
        if item:
            self._awaited = indent, path if kind_at(path) is Kind.STEPS else (*path, "-")
            if words[item.end() :][:1] not in ("", "#"):
                self._entry(line, at + item.end())
        elif titled and path == _EXAMPLES:
            self._title(line, at)
        elif key:
            self._keyed(line, at, key, path)
        else:
            self._name_missing_colon(line, at)
            self._skip_block(indent)

    @staticmethod
    def _opens_mapping(path: Keys, words: str) -> bool:
        kind = kind_at(path)
        if kind is Kind.DEFINITION:
            return not re.match(r"(?:if|for|while|let|return) |repeat:|\w+\(|\S+ \S?= ", words)
        if kind in (Kind.SENTENCE, Kind.STEPS):
            return bool(_WORD_KEY.match(words))
        return kind is not Kind.PICTURE or "|" not in words

    def _find_level(self, line: _Line, is_list: bool) -> bool:
        levels = self._levels
        for depth in reversed(range(len(levels))):
            if (levels[depth].indent, levels[depth].is_list) == (line.indent, is_list):
                del levels[depth + 1 :]
                return True
        if any(level.indent == line.indent for level in levels):
            if is_list:
                message = "The lines above this one are not a list, so it takes no `-`."
                self._draft.fault(line.start, line.start + 2, "yaml", message, "")
            else:
                message = "The lines above this one are a list, so it needs a `-` too."
                self._draft.fault(line.start, line.end, "yaml", message, f"- {line.words}")
        else:
            self._name_indent(line)
        return False

    def _name_indent(self, line: _Line) -> None:
        open_ = [level.indent for level in reversed(self._levels)] or [0]
        meant = min(open_, key=lambda indent: abs(indent - line.indent))
        message = "This line does not line up with those above it."
        self._draft.misaligned(line.start, line.end, meant, message)

    def _name_missing_colon(self, line: _Line, at: int) -> None:
        words, start = line.words[at:], line.start + at
        if tight := re.match(r"[^:\s]+(?:\(.*?\))?:", words):
            end = start + tight.end()
            self._draft.fault(end - 1, end, "yaml", "Put a space after this colon.", ": ")
        elif named := re.match(r"([\w-]+(?:\(.*?\))?)(?: *[=;：] *| +|$)", words):
            titled = self._levels and self._levels[-1].path == _EXAMPLES
            name, end = (words, line.end) if titled else (named[1], start + named.end())
            message = f"A colon is missing after `{name}`. Each line here is `name: value`."
            self._draft.fault(
                start, end, "yaml", message, f"{name}: " if end < line.end else f"{name}:"
            )
        else:
            message = "Each line here is `name: value`, or a comment that begins with `#`."
            self._draft.fault(start, line.end, "yaml", message)

    def _skip_block(self, indent: int) -> list[_Line]:
        """Passes the coming lines that are indented further, and gives them."""
        lines, first = self._lines, self._next
        for index in range(first, len(lines)):
            if lines[index].indent > indent:
                self._next = index + 1
            elif not lines[index].is_comment:
                break
        return lines[first : self._next]

    def _title(self, line: _Line, at: int) -> None:
        """An example's title is a sentence, which may hold `: ` or ` #`."""
        self._draft.keep(line.start + at, line.end - 1)
        self._awaited = line.indent + at, ("examples", line.words[at:-1])

    def _keyed(self, line: _Line, at: int, key: re.Match[str], parent: Keys) -> None:
        name, start, indent = key[1].rstrip(), line.start + at, line.indent + at
        if _TROUBLE.match(name) and not re.fullmatch(rf"{QUOTED}|<<|&[\w-]+ .*|\*\w+", name):
            self._draft.keep(start, start + len(name))
        path = parent if name == "<<" else (*parent, name.strip("\"'"))
        self._value(line, at + key.end(), indent, path)

    def _value(self, line: _Line, at: int, indent: int, path: Keys) -> None:
        """Reads a value that begins at `at`, under a key or dash at `indent`."""
        kind = kind_at(path)
        properties = _PROPERTIES.match(line.words, at)
        at = properties.end() if properties else at
        words, start = line.words[at:], line.start + at
        if not words or (words[0] == "#" and not self._is_hash_value(words, indent, path)):
            self._awaited = indent, path
            if path[-1:] in (("map",), ("position",)) and kind is Kind.PICTURE:
                self._walled_picture(indent)
        elif (header := _BLOCK.match(words)) and (path[:1] != ("pieces",) or self._opens(indent)):
            self._block(start, header[0], self._skip_block(indent), kind)
        elif not self._is_enclosed(start, indent, path):
            self._plain(_Line(start, line.indent + at, words), at == 0, indent, kind)

    def _is_enclosed(self, start: int, indent: int, path: Keys) -> bool:
        """Reads a value that is wholly in quotes or brackets, or is an alias."""
        text = self._draft.text
        if text[start] in "\"'":
            return self._quoted(start, indent, kind_at(path))
        if text[start] in "[{":
            return self._bracketed(start, indent, path)
        alias = ALIAS.match(text, start)
        return alias is not None and self._ends_at(alias.end())

    def _opens(self, indent: int) -> bool:
        return self._next < len(self._lines) and self._lines[self._next].indent > indent

    def _is_hash_value(self, words: str, indent: int, path: Keys) -> bool:
        """A colour such as `#ff0000`, the look `#`, or a sentence that begins `#1`."""
        if self._opens(indent):
            return False
        if kind_at(path) in (Kind.SENTENCE, Kind.NOTATION):
            return bool(re.match(r"#[\d{]", words))
        if words == "#":
            return path[:1] == ("pieces",)
        return path[:1] in (("pieces",), ("display",)) and bool(_COLOUR.fullmatch(words.split()[0]))

    def _walled_picture(self, indent: int) -> None:
        """A map's first rows may look like comments."""
        first = self._lines[self._next] if self._next < len(self._lines) else None
        if (
            first
            and first.indent > indent
            and first.is_comment
            and not re.match(r"# +\w\w", first.words)
        ):
            self._keep_lines(first.start, self._skip_block(indent), Kind.PICTURE)
            self._awaited = None

    def _block(self, start: int, header: str, lines: list[_Line], kind: Kind) -> None:
        """After `|` or `>`."""
        lines = [line for line in lines if not line.is_comment or kind is Kind.PICTURE]
        if not lines or header.strip("|>-+"):
            return
        ragged = [line for line in lines if line.indent < lines[0].indent and not line.is_comment]
        if kind is Kind.PICTURE and ragged and not any(_WORD_KEY.match(x.words) for x in ragged):
            self._keep_lines(start, lines, kind)
        elif ragged and not _WORD_KEY.match(ragged[0].words):
            line, message = ragged[0], "This line is indented less than the first of its block."
            self._draft.misaligned(line.start, line.end, lines[0].indent, message)
        elif ragged:
            self._name_indent(ragged[0])
        elif header[0] == ">" and kind in (Kind.STEPS, Kind.DEFINITION, Kind.PICTURE):
            self._keep_lines(start, lines, kind)

    def _quoted(self, start: int, indent: int, kind: Kind) -> bool:
        """Whether the whole value is in quotes. Otherwise they are part of it."""
        draft = self._draft
        limit = self._reach(indent)
        if quoted := re.compile(QUOTED).match(draft.text, start, limit):
            return self._ends_at(quoted.end())
        if draft.text[start] == "'" and kind is Kind.SENTENCE:
            return False
        line, quote = self._lines[self._next - 1], draft.text[start]
        words = draft.text[start : line.end]
        message = f"This quote is never closed. End it with `{quote}`."
        draft.fault(start, line.end, "yaml", message, words.removesuffix("”") + quote)
        self._skip_block(indent)
        return True

    def _bracketed(self, start: int, indent: int, path: Keys) -> bool:
        """Whether the whole value is between brackets. Otherwise they are part of it."""
        if kind_at(path) in (Kind.SENTENCE, Kind.NOTATION):
            return False
        limit = self._reach(indent)
        brackets = Brackets(self._draft, start, limit)
        if brackets.end is None:
            brackets.name_unclosed()
            self._pass_to(limit)
        elif self._ends_at(brackets.end):
            brackets.read(path)
        else:
            return False
        return True

    def _reach(self, indent: int) -> int:
        """Where quotes and brackets must have closed: before the next key or item."""
        for index in range(self._next, len(self._lines)):
            line = self._lines[index]
            if line.indent <= indent and (_KEY.match(line.words) or _ITEM.match(line.words)):
                return line.start
        return len(self._draft.text)

    def _ends_at(self, end: int) -> bool:
        if ended := bool(_ENDS.match(self._draft.text, end)):
            self._pass_to(end)
        return ended

    def _pass_to(self, end: int) -> None:
        while self._next < len(self._lines) and self._lines[self._next].start < end:
            self._next += 1

    def _plain(self, first: _Line, alone: bool, indent: int, kind: Kind) -> None:
        """A value with no quotes or brackets round it. `alone` if it begins its line."""
        draft, rest = self._draft, self._skip_block(indent)
        rest = [line for line in rest if not line.is_comment or (kind is Kind.PICTURE and alone)]
        stray = next((line for line in rest if self._is_stray_key(line.words, kind)), None)
        if stray and alone and kind is Kind.OTHER:
            self._name_missing_colon(first, 0)
        elif stray:
            self._name_indent(stray)
        elif rest and kind in (Kind.STEPS, Kind.DEFINITION, Kind.PICTURE):
            self._keep_lines(first.start, [first, *rest], kind)
        elif _TROUBLE.search(typed := draft.text[first.start : (rest or [first])[-1].end]):
            cut = _without_remarks(typed) if kind is Kind.SENTENCE else _without_comments(typed)
            if _TROUBLE.search(cut) or rest:
                whole = draft.joined(first.start, cut)
                draft.keep(first.start, whole.end, whole if rest else None)

    @staticmethod
    def _is_stray_key(words: str, kind: Kind) -> bool:
        if kind is Kind.OTHER:
            return bool(re.match(r"[\w(), =-]+:(?: |$)", words))
        return bool(_WORD_KEY.match(words))

    def _keep_lines(self, start: int, lines: list[_Line], kind: Kind) -> None:
        """Lines that should have had a `|` before them."""
        draft, (first, *rest) = self._draft, lines
        margin = first.indent
        if rest and draft.text[first.start - first.indent : first.start].strip():
            # The first line shares its key's, so it is taken to line up with those that follow.
            margin = min(line.indent for line in rest)
            margin -= first.words.endswith(":") and rest[0].indent == margin
        typed = " " * margin + draft.text[first.start : lines[-1].end]
        if kind is not Kind.PICTURE:
            # A comment may stand further left than the steps.
            typed = re.sub(r"(?m)^ *(?=#)", " " * margin, typed)
        text = Text(dedent(typed), draft.file, first.start, lines[-1].end)
        if kind is not Kind.PICTURE:
            whole = draft.joined(first.start, _without_comments(draft.text[text.start : text.end]))
            text = replace(whole, unfolded=text)
        draft.keep(start, lines[-1].end, text)


def _without_comments(typed: str) -> str:
    return _COMMENT.sub(lambda found: " " * len(found[0]) if found[1] else found[0], typed).rstrip()


def _without_remarks(typed: str) -> str:
    """A `#` in the middle of a sentence is part of it, as in `Rule #1` or `A # is a wall.`"""
    lines = typed.split("\n")
    for index, line in enumerate(lines):
        stop = max((end.start() for end in re.finditer(r"[.!?] *+(?:#|$)", line)), default=0)
        for found in re.finditer("(?<= )#", line):
            before, after = line[max(found.start() - 2, 0)], line[found.end() : found.end() + 1]
            midway = before not in " .!?" and (after.strip() or found.start() < stop)
            if not (after.isdigit() or midway):
                lines[index] = line[: found.start()].ljust(len(line))
                break
    return "\n".join(lines).rstrip()
