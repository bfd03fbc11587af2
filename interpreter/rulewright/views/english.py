"""Just enough grammar to make sentences of the names that an author chose."""

from collections.abc import Collection, Sequence

from rulewright.diagnostics.report import listing

# A move with one of these names is told by it: "red passes", where others are "red plays e4".
_VERBS = frozenset(
    """accept add advance ask attack bank bear bet bid block borrow build buy call capture challenge
    check choose claim collect continue declare decline defend discard double doubt draw drop
    enter exchange flip fly fold give guess hit hold hop jump keep knock lead leap mark move name
    offer pass pay pick promote pull push raise redouble reject remove repay reroll resign reveal
    roll rotate sell skip slide sow spin split stand stay steal step stick stop surrender swap
    take throw trade turn twist vote wait walk""".split()  # noqa: SIM905
)
_PHRASES = {"open": "open with", "fire": "fire at", "shoot": "shoot at", "look": "look at"}
_HANDLING = ("destroy", "gain", "play", "return", "sacrifice", "show", "spend", "target", "trash")
_OBJECTS = "a an one two three four any up down it the your some cards".split()  # noqa: SIM905
NO_VERBS = ("down", "in", "off", "on", "out", "up")
# What a player does and luck decides, by each name that it goes under.
_LUCK = {
    "draw": ("draw", "drawn", "drew"),
    "roll": ("roll", "rolled", "die", "dice"),
    "spin": ("spin", "spun"),
    "throw": ("throw", "thrown", "threw"),
}
_IRREGULAR = {"men": "man", "dice": "die", "geese": "goose", "mice": "mouse"}


def verb_in(word: str, luck: bool = False) -> str | None:
    word = word.lower()
    if luck:
        return next((verb for verb, names in _LUCK.items() if word in names), None)
    return word if word in _VERBS else _PHRASES.get(word)


def verb_of(prompt: str) -> str | None:
    """The verb of an order whose object comes next: `Trash a card`, but not `Attack with one`."""
    verb, after, *_ = (*prompt.lower().split(), "", "")
    known = verb in _VERBS or verb in _HANDLING
    return verb if known and (not after or after in _OBJECTS or after[0] in "…123456789") else None


def is_plural(name: str) -> bool:
    return name.lower() in _IRREGULAR or (
        len(name) > 3 and name.endswith("s") and not name.endswith(("ss", "us", "is"))
    )


def does(subject: str, verb: str) -> str:
    """`red passes`, but `ghosts pass`."""
    word, space, rest = verb.partition(" ")
    return f"{subject} {word if is_plural(subject) else _with_s(word)}{space}{rest}"


def proper(player: str) -> str:
    return (player[:1].upper() + player[1:]).replace("_", " ")


def winning(winners: Sequence[str]) -> str:
    names = list(map(proper, winners))
    return does(names[0], "win") if len(names) == 1 else f"{listing(names, most=16)} win"


def whose(player: str) -> str:
    name = proper(player)
    return f"{name}'" if is_plural(name) and name.endswith("s") else f"{name}'s"


def noun(name: str, count: int) -> str:
    if count != 1:
        return name if is_plural(name) else "men" if name == "man" else _with_s(name)
    return _IRREGULAR.get(name) or (name.removesuffix("s") if is_plural(name) else name)


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh", "go")) else "s")


def sentence(words: str, exact: Collection[str] = ()) -> str:
    """With a capital, unless it opens with one of the `exact` names, which keep their case."""
    opening = words.partition(" ")[0].rstrip(",:")
    return words if opening in exact else words[:1].upper() + words[1:]
