"""A file's lines, how far the reading has come, and faults in how they line up."""

import re
from dataclasses import dataclass

from rulewright.compiler.source.draft import QUOTED, Draft, Keys

KEY = re.compile(
    rf"""({QUOTED}|[^\s\[{{#](?:(?! \#|:\s|:$).)*+|\#[0-9a-fA-F]{{6}}|\S) *+:(?: +|$)"""
)
WORD_KEY = re.compile(r"(?!else:|repeat:)[a-z][\w-]*:(?: |$)")
ITEM = re.compile(r"[-?:](?: +|$)")
EXAMPLES = ("examples",)


@dataclass
class SourceLine:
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
class Level:
    """A mapping or list whose entries stand at one indent."""

    indent: int
    path: Keys
    is_list: bool


class Lines:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._lines = [
            SourceLine(line.start(2), len(line[1]), line[2].rstrip())
            for line in re.finditer(r"(?m)^( *+)(.+)", draft.text)
        ]
        self._next = 0
        self.levels: list[Level] = []
        self.awaited: tuple[int, Keys] | None = (-1, ())
        """The indent and path of a key whose value is still to come."""
        self._spaced = re.search(r"(?m)^ [ \t]*+[^\n#]", draft.file.text) is not None

    def take(self) -> SourceLine | None:
        line = self.coming
        self._next += 1
        return line

    @property
    def coming(self) -> SourceLine | None:
        return self._lines[self._next] if self._next < len(self._lines) else None

    @property
    def current(self) -> SourceLine:
        return self._lines[self._next - 1]

    def has_stray_tab(self, line: SourceLine) -> bool:
        """Tabs alone are as good as spaces. Among spaces, nobody knows how wide they are."""
        margin = self._draft.file.text[line.start - line.indent : line.start]
        if not (self._spaced and "\t" in margin):
            return False
        open_ = [level.indent for level in self.levels] or [0]
        widths = [len(margin.expandtabs(size)) for size in (8, 4, 2)]
        heads = [width for width in widths if width in open_ and line.words.endswith(":")]
        indent = heads[0] if heads else open_[-1]
        indent = self.awaited[0] + 2 if self.awaited else indent
        message = "This line is indented with a tab, and others with spaces. Use spaces only."
        self._draft.misaligned(line.start - line.indent, line.start, indent, message)
        self._next = len(self._lines)  # every indent from here on is in doubt
        return True

    def find_level(self, line: SourceLine, is_list: bool) -> bool:
        levels = self.levels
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
            self.name_indent(line)
        return False

    def name_indent(self, line: SourceLine) -> None:
        open_ = [level.indent for level in reversed(self.levels)] or [0]
        meant = min(open_, key=lambda indent: abs(indent - line.indent))
        message = "This line does not line up with those above it."
        self._draft.misaligned(line.start, line.end, meant, message)

    def name_missing_colon(self, line: SourceLine, at: int) -> None:
        words, start = line.words[at:], line.start + at
        if tight := re.match(r"[^:\s]+(?:\(.*?\))?:", words):
            end = start + tight.end()
            self._draft.fault(end - 1, end, "yaml", "Put a space after this colon.", ": ")
        elif named := re.match(r"([\w-]+(?:\(.*?\))?)(?: *[=;：] *| +|$)", words):
            titled = self.levels and self.levels[-1].path == EXAMPLES
            name, end = (words, line.end) if titled else (named[1], start + named.end())
            message = f"A colon is missing after `{name}`. Each line here is `name: value`."
            self._draft.fault(
                start, end, "yaml", message, f"{name}: " if end < line.end else f"{name}:"
            )
        else:
            message = "Each line here is `name: value`, or a comment that begins with `#`."
            self._draft.fault(start, line.end, "yaml", message)

    def skip_block(self, indent: int) -> list[SourceLine]:
        """Passes the coming lines that are indented further, and gives them."""
        lines, first = self._lines, self._next
        for index in range(first, len(lines)):
            if lines[index].indent > indent:
                self._next = index + 1
            elif not lines[index].is_comment:
                break
        return lines[first : self._next]

    def opens(self, indent: int) -> bool:
        return self._next < len(self._lines) and self._lines[self._next].indent > indent

    def reach(self, indent: int) -> int:
        """Where quotes and brackets must have closed: before the next key or item."""
        for index in range(self._next, len(self._lines)):
            line = self._lines[index]
            if line.indent <= indent and (KEY.match(line.words) or ITEM.match(line.words)):
                return line.start
        return len(self._draft.text)

    def pass_to(self, end: int) -> None:
        while self._next < len(self._lines) and self._lines[self._next].start < end:
            self._next += 1
