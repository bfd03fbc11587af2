"""`format`, `players` and `options`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from rulewright.compiler.check.language.clauses import constant_range
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import Option, OptionValue, choice_of
from rulewright.compiler.source.tree import TRUTHS, Map, Text, Tree, as_names, number_in
from rulewright.compiler.typed.nodes import Scalar, member, number, truth
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error, usage
from rulewright.diagnostics.report import listing, nearest

FORMAT = 1


def check_format(sections: Map) -> None:
    if "format" not in sections:
        message = f"A ruleset begins with `format: {FORMAT}`, which says how to read the rest."
        mended = f"format: {FORMAT}\n{sections.span.source}"
        raise error(sections.span, "missing-key", message, mended)
    given = sections.text("format")
    if number_in(given.value) != FORMAT:
        message = f"This version of Rulewright reads format {FORMAT} only."
        raise error(given.span, "format", message, given.span.replaced(str(FORMAT)))
    for key in ("players", "rules"):
        if key not in sections:
            raise error(sections.span, "missing-key", f"A ruleset needs `{key}`.")


def distinct(words: Sequence[Text], what: str, place: Tree) -> Sequence[Text]:
    """Names that a person could tell apart when typing them."""
    if not words:
        raise error(place.span, "wrong-value", f"At least one {what} is needed here.")
    if len(words) > limits.MEMBERS:
        raise limits.exceeded(place.span, "members", f"{what}s", limits.MEMBERS)
    seen: set[str] = set()
    for word in words:
        if not word.value.strip():
            raise error(word.span, "bad-name", f"This {what} has no name.")
        if word.value.casefold() in seen:
            raise error(word.span, "duplicate-name", f"The {what} `{word.value}` is named twice.")
        seen.add(word.value.casefold())
    return words


def counts_in(text: Text) -> range:
    """`2`, `2..6`, or `2 or 4`."""
    if pair := re.fullmatch(r"\s*([1-9][0-9]?) or ([1-9][0-9]?)\s*", text.value):
        few, many = sorted(map(int, pair.groups()))
        return range(few, many + 1, max(many - few, 1))
    match = re.fullmatch(r"\s*([0-9]{1,6})\s*(?:\.\.\s*([0-9]{1,6})\s*)?", text.value)
    counts = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not counts or counts[0] < 1:
        raise error(text.span, "wrong-value", "This should be a number such as `2`, or `2..6`.")
    return counts


def read_players(sections: Map) -> tuple[Sequence[Text], range, int]:
    """Every name, the numbers of them that may play, and the usual number."""
    entry = sections["players"]
    listed = entry["names"] if isinstance(entry, Map) else entry
    words = as_names(listed)
    if len(words) > limits.PLAYERS:
        raise limits.exceeded(words[limits.PLAYERS].span, "players", "players", limits.PLAYERS)
    if isinstance(listed, Text) and number_in(listed.value) is not None:
        message = "Name the players, in the order in which they move."
        raise error(listed.span, "wrong-value", message, listed.span.replaced("[first, second]"))
    names = distinct(words, "player", listed)
    for word in words:
        if word.value.casefold() == "chance" or not re.fullmatch(
            r"[^:=\s]+( [^:=\s]+)*", word.value
        ):
            message = "A player's name cannot be `chance`, or hold `:`, `=` or a line break."
            raise error(word.span, "bad-name", message)
    parts = names[0].value.lower().split()
    if parts[1:] and not (names[1:] or names[0].quote) and all(map(_is_usual_name, parts)):
        message = f"`{names[0].value}` is read as one player. Put a comma between two."
        mended = names[0].span.replaced(", ".join(names[0].value.split()))
        names[0].file.notes.warn(names[0].span, "ambiguous-name", message, mended)
    if not isinstance(entry, Map):
        return names, range(len(names), len(names) + 1), len(names)
    counts = counts_in(entry.text("count"))
    if counts[-1] > len(names):
        message = f"There are names for only {len(names)} players."
        raise error(entry["count"].span, "wrong-value", message)
    default = entry.text("default").number() if "default" in entry else counts[0]
    if default not in counts:
        raise error(entry["default"].span, "wrong-value", "This is outside the `count` of players.")
    return names, counts, default


def _is_usual_name(word: str) -> bool:
    seats = r".|p\d|north|east|south|west|first|second|third"
    return word in colours.NAMED or re.fullmatch(seats, word) is not None


def read_options(cx: Context, given: Mapping[str, object]) -> dict[Option, OptionValue]:
    """Those on offer, each with the value chosen."""
    symbols, section = cx.symbols, cx.symbols.document.sections.section("options")
    file, names = cx.symbols.document.file, {name.casefold(): name for name in section.entries}
    chosen, settings = {}, {}
    for name, value in given.items():
        known = name if name in section else names.get(str(name).casefold())
        if known is None:
            offered = f"Its options are {listing(names.values())}." if names else "It has none."
            guess = nearest(str(name), names.values())
            advice = f"Did you mean `{guess}`?" if guess else offered
            raise usage(file, "no-such-option", f"This game has no option `{name}`. {advice}")
        chosen[known] = value
    for key, entry in section:
        assert isinstance(entry, Map)
        option = None
        with symbols.declaring(key):
            option = _option(cx, key, entry.whole())
        if option:
            value = choice_of(option.choices, chosen.get(key.value, option.default))
            if value is None:
                wrong = f"`{key.value}` can be {offer(option.choices)}, not `{chosen[key.value]}`."
                raise usage(file, "option-value", wrong)
            settings[option] = value
            with symbols.declaring(key):
                symbols.declare(key, _constant(cx, key.span, option, value))
    return settings


def _option(cx: Context, key: Text, entry: Map) -> Option:
    choices: Sequence[OptionValue] = (False, True)
    if "range" in entry:
        if "choices" in entry:
            raise error(
                entry.key("range").span, "misplaced", "Give `choices` or `range`, not both."
            )
        span = constant_range(cx, entry["range"])
        if span.size > limits.MOVE_IDS:
            raise limits.exceeded(entry["range"].span, "choices", "choices", limits.MOVE_IDS)
        choices = range(span.low, span.high + 1)
    elif "choices" in entry:
        words = distinct(as_names(entry["choices"]), "choice", entry["choices"])
        names = [word.value for word in words]
        numbers = [found for name in names if (found := number_in(name)) is not None]
        if len(numbers) == len(names):
            choices = tuple(word.number() for word in words)
        elif {TRUTHS.get(name.lower()) for name in names} != {True, False}:
            choices = tuple(names)
    if "default" not in entry:
        return Option(key.value, entry.word("text"), choices, choices[0])
    given = entry.text("default")
    default = choice_of(choices, given.value)
    if default is None:
        guess = nearest(given.value, map(str, choices[:50]))
        advice = (
            "" if "choices" in entry or "range" in entry else " Or give `choices` or a `range`."
        )
        advice = f" Did you mean `{guess}`?" if guess and not advice else advice
        message = f"The default should be {offer(choices)}.{advice}"
        raise error(given.span, "wrong-value", message, guess and given.span.replaced(guess))
    return Option(key.value, entry.word("text"), choices, default)


def offer(choices: Sequence[OptionValue]) -> str:
    if isinstance(choices, range):
        return f"from {choices[0]} to {choices[-1]}"
    return listing((f"`{str(c).lower() if isinstance(c, bool) else c}`" for c in choices), "or")


def _constant(cx: Context, span: Span, option: Option, value: OptionValue) -> Scalar:
    if isinstance(value, bool):
        return truth(span, value)
    if isinstance(value, int):
        return number(span, value)
    words = as_names(
        cx.symbols.document.sections.section("options").section(option.name)["choices"]
    )
    places = {word.value: word.span for word in words}
    domain = t.Domain(f"choice of {option.name}", tuple(places), places=places)
    cx.symbols.choices.append(domain)
    return member(span, domain, domain.members.index(value))
