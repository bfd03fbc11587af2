"""Collects every fault of one run, and words the common ones."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches

from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span, UsageError, error

_MOST_FAULTS = 100  # nobody reads further, and a file of nothing but faults is refused quickly
_LONGEST_WORD = 60


class Reported(Exception):
    """Stops work that depends on something whose fault has been reported already."""


class Reporter:
    def __init__(self, known: Iterable[Diagnostic] = ()) -> None:
        self._found = {(found.file, found.line, found.column): found for found in known}
        self._closed = False
        self.interrupted = False
        """Whether some work stopped quietly."""

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[Diagnostic]:
        return (found for _, found in sorted(self._found.items()))

    @contextmanager
    def attempt(self, rule: str | None = None) -> Iterator[None]:
        """Records a fault raised inside the block, and carries on after it."""
        known = len(self._found)
        try:
            yield
        except Reported:
            self.interrupted = True
        except UsageError:
            self.stop_if_faulty()  # the call may only seem wrong, for a fault in the file
            raise
        except RulesetError as fault:
            self.add(fault, rule)
        finally:
            if rule and len(self._found) > known:
                for place, found in list(self._found.items())[known:]:
                    self._found[place] = replace(found, rule=found.rule or rule)

    @contextmanager
    def until_closed(self) -> Iterator[None]:
        """Leaves the block quietly if the report stops it; the faults are here to be read."""
        try:
            yield
        except UsageError:
            raise
        except RulesetError:
            if not self._found:
                raise

    def add(self, fault: RulesetError, rule: str | None = None) -> None:
        """Raises all that was found once a limit is passed, since going on could take long."""
        for found in () if self._closed else fault.diagnostics:
            place = (found.file, found.line, found.column)
            self._found.setdefault(place, replace(found, rule=found.rule or rule))
            self._closed |= found.code.startswith("limit-") or len(self._found) >= _MOST_FAULTS
        if self._closed:
            self.stop_if_faulty()

    def stop_if_faulty(self) -> None:
        if self._found:
            raise RulesetError(self)


def folded(text: str) -> str:
    """Case and spacing do not matter in a typed move."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def unjoined(text: str) -> str:
    """Nor, at a pinch, do underscores, which the log writes as spaces."""
    return folded(text).replace("_", "")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The likeliest thing that a misspelt word was meant to be."""
    by_folded = {name.casefold(): name for name in known if name != word}
    typed = unicodedata.normalize("NFKC", word[: _LONGEST_WORD + 1]).casefold()
    if len(typed) > _LONGEST_WORD:
        return None
    swaps = (typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :] for i in range(len(typed) - 1))
    close = [each for each in (typed, *swaps) if each in by_folded]
    close = close or get_close_matches(typed, by_folded, n=1, cutoff=0.66)
    return by_folded[close[0]] if close else None


def shown(words: str) -> str:
    """An author's words as a message quotes them: on one line, and not too long."""
    words = " ".join(words.split())
    if len(words) > _LONGEST_WORD:
        words = words[: _LONGEST_WORD - 1] + "…"
    return f"`{words}`" if words else "blank"


def quoted(span: Span) -> str:
    text = span.text
    return f"`{text if len(text) <= 40 else text[:39] + '…'}`"


def listing(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        return ", ".join(items[:most]) + ", …"
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def unknown(
    span: Span,
    code: str,
    what: str,
    word: str,
    known: Iterable[str],
    spelt: Callable[[str], str] = str,
) -> RulesetError:
    """The fault for a name that is not among `known`, with the likeliest spelling."""
    names = list(dict.fromkeys(known))
    message = f"There is no {what} called {shown(word)}." if word else f"This {what} has no name."
    if guess := nearest(word, names):
        return error(span, code, f"{message} Did you mean `{guess}`?", span.replaced(spelt(guess)))
    if 0 < len(names) <= 12:
        message += f" Choose from {listing(map(shown, names))}."
    return error(span, code, message)
