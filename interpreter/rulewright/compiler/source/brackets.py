"""Finds the values in a list or mapping that is written between brackets."""

import re
from itertools import pairwise

from rulewright.compiler.source.draft import ALIAS, QUOTED, Draft, Keys, Kind, kind_at
from rulewright.compiler.source.tree import Text
from rulewright.diagnostics import limits

_TOKEN = re.compile(
    rf"""(?<=\s)(?P<comment>\#(?!:\s|\ *[,}}]|\S[^}}\n]{{0,200}}+\}}).*)
    | (?<=[\ {{,])[()](?=:\ )|(?<=:\ )[()](?=\ *[,}}])  # a bracket as a look, or a map's mark
    | (?P<quoted>{QUOTED}(?!\w))
    | (?P<open>[\[{{(]) | (?P<close>[\]}})]) | (?P<comma>,)
    | (?P<colon>:(?=[\s,\[\]{{}}"]|$)|(?<=["']):)
    | (?P<word>(?:[^\s\[\]{{}}(),:]|:(?![\s,\[\]{{}}"]|$))++)""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"[\w.+][^:?#\n]*")
_PROPERTY = re.compile(r"&[\w-]+|!!\S+")
_SEVERAL_WORDS = ("text", "per", "heap")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_AMOUNTS = re.compile(r"(?:[0-9]+ +)?[^\W\d]\w*(?: *, *(?:[0-9]+ +)?[^\W\d]\w*)+")


def as_sum(draft: Draft, start: int, typed: str, path: Keys) -> Text | None:
    """A `start` or a definition such as `2 timber, 1 clay`, as the formula that it stands for."""
    formula = path[:1] == ("define",) or (path[:1], path[2:3]) == (("state",), ("start",))
    if not formula or kind_at(path) is Kind.SENTENCE or path[-1] == "?":
        return None
    if not (_AMOUNTS.fullmatch(typed) and re.search(r"\b[0-9]+ ", typed)):
        return None
    return draft.joined(start, typed.replace(",", "+"))


class Brackets:
    """The tokens from an opening bracket to its partner, if that comes before `limit`."""

    def __init__(self, draft: Draft, start: int, limit: int) -> None:
        self._draft = draft
        self._tokens: list[re.Match[str]] = []
        self._partners: dict[int, int] = {}
        self._open: list[int] = []
        self.end: int | None = None
        for token in _TOKEN.finditer(draft.text, start, limit):
            if token.lastgroup == "comment":
                continue
            self._tokens.append(token)
            if len(self._tokens) > limits.CORE_NODES:
                raise limits.too_large(draft.file.span(start, start + 1))
            if token.lastgroup == "open":
                self._open.append(len(self._tokens) - 1)
                if len(self._open) > limits.NESTING:
                    raise limits.too_deep(draft.file.span(*token.span()))
            elif token.lastgroup == "close" and not self._close(token[0]):
                break
            if not self._open:
                self.end = token.end()
                break

    def _close(self, closer: str) -> bool:
        """Round brackets need no partner here: a sentence or a faulty formula may lack one."""
        while closer != ")" and self._tokens[self._open[-1]][0] == "(":
            self._open.pop()
        if _CLOSERS[self._tokens[self._open[-1]][0]] != closer:
            return closer == ")"
        self._partners[self._open.pop()] = len(self._tokens) - 1
        return True

    def name_unclosed(self) -> None:
        draft, opener, last = self._draft, self._tokens[self._open[-1]], self._tokens[-1]
        closer, line = _CLOSERS[opener[0]], draft.file.span(*opener.span()).line
        if last.lastgroup == "close" and len(self._tokens) - 1 not in self._partners.values():
            message = f"The `{opener[0]}` on line {line} should be closed by `{closer}`."
            draft.fault(*last.span(), "yaml", message, closer)
            return
        rest = draft.text[opener.start() : last.end()]
        closers = "".join(_CLOSERS[self._tokens[index][0]] for index in reversed(self._open))
        message = f"This `{opener[0]}` is never closed. End it with `{closer}`."
        mend = None if "\n" in rest else rest + closers
        draft.fault(opener.start(), last.end(), "yaml", message, mend)

    def read(self, path: Keys) -> None:
        self._value(0, len(self._tokens), path)

    def _outermost(self, first: int, stop: int) -> list[int]:
        found = []
        while first < stop:
            found.append(first)
            first = self._partners.get(first, first) + 1
        return found

    def _value(self, first: int, stop: int, path: Keys) -> None:
        tokens = self._tokens
        while first < stop - 1 and _PROPERTY.fullmatch(tokens[first][0]):
            first += 1
        if first >= stop:
            return
        head = tokens[first]
        if stop - first == 1:
            if head.lastgroup == "quoted" or _PLAIN.fullmatch(head[0]) or ALIAS.fullmatch(head[0]):
                return
        elif self._partners.get(first) == stop - 1 and self._collection(first, stop - 1, path):
            return
        start, end = head.start(), tokens[stop - 1].end()
        self._draft.keep(start, end, as_sum(self._draft, start, self._draft.text[start:end], path))

    def _collection(self, first: int, last: int, path: Keys) -> bool:
        """Reads a list or mapping. False if these brackets are part of a sentence or formula."""
        tokens, inside = self._tokens, self._outermost(first + 1, last)
        words = {tokens[index][0] for index in inside}
        if tokens[first][0] == "(" or kind_at(path) in (Kind.SENTENCE, Kind.NOTATION):
            return False
        commas = [index for index in inside if tokens[index].lastgroup == "comma"]
        if tokens[first][0] == "{":
            if ":" in words or not inside:
                self._mapping(inside, last, path)
                return True
            if self._name_tight_colons(inside):
                return True
        if {"for", "in"} <= words or (tokens[first][0] == "{" and not commas):
            return False
        self._draft.overwrite(tokens[first].start(), "[")  # `{d5, e4}` is a list too
        self._draft.overwrite(tokens[last].start(), "]")
        for before, after in pairwise([first, *self._between_items(commas), last]):
            if after == before + 1 and after != last:
                message = "There is nothing before this comma."
                self._draft.fault(*tokens[after].span(), "yaml", message, "")
            self._value(before + 1, after, (*path, "-"))
        return True

    def _between_items(self, commas: list[int]) -> list[int]:
        """Not those inside a number. `10,000` is one number, and `[100,200]` is two."""
        tokens, text = self._tokens, self._draft.text
        spaced = any(text[tokens[index].end()].isspace() for index in commas)
        found = []
        for index in commas:
            before, after = tokens[index - 1], tokens[index + 1]
            tight = before.end() + 1 == after.start() and before[0].lstrip("-").isdigit()
            if tight and re.fullmatch("[0-9]{3}", after[0]):
                if after[0].startswith("0"):
                    continue
                if spaced:
                    message = (
                        f"Is this one number or two? Write `{before[0]}_{after[0]}` for one, "
                        "or put a space after the comma."
                    )
                    self._draft.fault(*tokens[index].span(), "yaml", message, "_")
            found.append(index)
        return found

    def _name_tight_colons(self, inside: list[int]) -> bool:
        """Reports each `key:value` that begins an entry."""
        found = False
        for index in inside:
            token = self._tokens[index]
            tight = re.match(r"[^\W\d]\w*:(?=.)", token[0])
            if tight and self._tokens[index - 1][0] in ("{", ","):
                at, found = token.start() + tight.end(), True
                self._draft.fault(at - 1, at, "yaml", "Put a space after this colon.", ": ")
        return found

    def _mapping(self, inside: list[int], last: int, path: Keys) -> None:
        """A value runs to the comma before the next key, so it may hold commas of its own."""
        tokens = self._tokens
        starts, colons = list[int](), list[int]()
        start: int | None = inside[0] if inside else None
        for index in inside:
            if tokens[index].lastgroup == "comma":
                start = index + 1
            elif tokens[index].lastgroup == "colon" and start is not None:
                starts.append(start)
                colons.append(index)
                start = None
            elif tokens[index].lastgroup == "colon":
                self._second_colon(colons[-1], index, (*path, tokens[starts[-1]][0]))
        after_key = {colon - 1 for colon in colons}
        if path[-1:] != ("refuse",):  # a move may be called `north:a1`
            self._name_tight_colons([index for index in inside if index not in after_key])
        stops = [*(start - 1 for start in starts[1:]), last - (tokens[last - 1][0] == ",")]
        for start, colon, stop in zip(starts, colons, stops, strict=False):
            if tokens[start][0] != "<<":
                self._value(start, colon, (*path, "?"))
            key = tokens[start][0].strip("\"'")
            self._value(colon + 1, stop, (*path, key))
            if path[:1] == ("pieces",) and key not in _SEVERAL_WORDS:
                self._name_loose_word(colon, stop)

    def _name_loose_word(self, colon: int, stop: int) -> None:
        """A look can be anything, so nothing later would notice that it had swallowed a key."""
        for index in self._outermost(colon + 1, stop - 1):
            if self._tokens[index].lastgroup == "comma":
                word = self._tokens[index + 1]
                message = f"A colon and a value are missing after `{word[0]}`."
                self._draft.fault(*word.span(), "yaml", message)

    def _second_colon(self, first: int, second: int, path: Keys) -> None:
        if kind_at(path) is Kind.OTHER and second - first > 2:
            before, key = self._tokens[second - 2 : second]
            message = f"A comma is missing before `{key[0]}`."
            self._draft.fault(*before.span(), "yaml", message, before[0].removesuffix(";") + ",")
