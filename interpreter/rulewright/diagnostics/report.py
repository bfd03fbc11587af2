"""Collects every fault of one run, and words the common ones."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches

from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span, error


class Reported(Exception):
    """Stops work that depends on something whose fault has been reported already."""


class Report:
    def __init__(self) -> None:
        self._found: dict[tuple[str, int, int], Diagnostic] = {}

    @contextmanager
    def attempt(self, rule: str | None = None) -> Iterator[None]:
        """Records a fault raised inside the block, and carries on after it."""
        try:
            yield
        except Reported:
            pass
        except RulesetError as fault:
            self.add(fault, rule)
            if any(found.code.startswith("limit-") for found in fault.diagnostics):
                self.stop_if_faulty()

    def add(self, fault: RulesetError, rule: str | None = None) -> None:
        for found in fault.diagnostics:
            place = (found.file, found.line, found.column)
            self._found.setdefault(place, replace(found, rule=found.rule or rule))

    def stop_if_faulty(self) -> None:
        if self._found:
            raise RulesetError(found for _, found in sorted(self._found.items()))


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_folded = {name.casefold(): name for name in known if name != word}
    close = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.66)
    return by_folded[close[0]] if close else None


def listing(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        return ", ".join(items[:most]) + ", …"
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def unknown(span: Span, code: str, what: str, word: str, known: Iterable[str]) -> RulesetError:
    """The fault for a name that is not among `known`, with the likeliest spelling."""
    names = list(known)
    message = f"There is no {what} called `{word}`."
    if guess := nearest(word, names):
        return error(span, code, f"{message} Did you mean `{guess}`?", span.replaced(guess))
    if 0 < len(names) <= 12:
        message += f" Choose from {listing(f'`{name}`' for name in names)}."
    return error(span, code, message)
