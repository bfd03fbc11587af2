"""Just enough grammar to make sentences of the names that an author chose."""

import re
from collections.abc import Collection, Sequence

from rulewright.diagnostics.report import listing

# A move with one of these names is told by it: "red passes", where others are "red plays e4".
VERBS = frozenset(
    """accept add advance agree ask attack bake bank bear bet bid block borrow build buy call
    capture cast challenge check choose claim collect continue counter declare decline defend
    destroy discard double doubt draw drop enter exchange explore fill finish flip fly fold forage
    gain gather give guess harvest heal hire hit hold hop invest jump keep knock lay lead leap
    lift march mark meld move muster name offer pass pay pick plant promote pull push raid raise
    recruit redouble refuse reject remove repair repay reroll resign rest retreat return reveal
    ride roll rotate sacrifice sail sell settle ship show skip slide sow spend spin split stand
    stay steal step stick stop summon surrender swap take target tell throw trade trash travel
    turn twist upgrade use vote wait walk withdraw""".split()  # noqa: SIM905
)
_PHRASES = {"open": "open with", "fire": "fire at", "shoot": "shoot at", "look": "look at"}
_OBJECTS = """a an one two three four five any up down it the your some cards all each another
    what which whom more less fewer exactly""".split()  # noqa: SIM905
_NO_VERBS = ("down", "in", "off", "on", "out", "up", "at", "under", "a", "the", "no", "done")
# What a player does and luck decides, by each name that it goes under.
_LUCK = {
    "draw": ("draw", "drawn", "drew"),
    "roll": ("roll", "rolled", "die", "dice"),
    "spin": ("spin", "spun"),
    "throw": ("throw", "thrown", "threw"),
}
_SINGULARS = {
    "men": "man", "dice": "die", "geese": "goose", "mice": "mouse", "people": "person",
    "children": "child", "oxen": "ox", "wolves": "wolf", "elves": "elf", "dwarves": "dwarf",
    "thieves": "thief", "knives": "knife", "loaves": "loaf", "leaves": "leaf", "lives": "life",
}  # fmt: skip
_PLURALS = {one: many for many, one in _SINGULARS.items()}
_UNCOUNTED = ("sheep", "fish", "deer", "gold", "silver", "wood", "wheat", "grain", "food", "money")
_NAMES_IN_S = frozenset(
    """achilles agnes amos anders andreas ares athens atlas carlos chaos charles dolores douglas
    elias frances georges giles gladys hades hans hercules hermes holmes ines jacques james jens
    jonas jones jules lars lucas lukas marcos mars mathias mats matthias mercedes midas miles moses
    nicholas nicolas niels nils piers rhys silas socrates thebes thomas tobias tomas ulysses wales
    xerxes yves""".split()  # noqa: SIM905
)
_PARTICIPLES = """aside bought built burnt caught chosen dealt drawn found held hidden kept laid
    lost seen slain sold spent stolen struck taken thrown unsold won""".split()  # noqa: SIM905
_NAMING = ("choose", "enter", "give", "make", "name", "pick", "place", "select", "set", "state")


def verb_in(word: str, luck: bool = False) -> str | None:
    word = word.lower()
    if luck:
        return next((verb for verb, names in _LUCK.items() if word in names), None)
    return word if word in VERBS else _PHRASES.get(word)


def is_used_as_verb(word: str, prose: str) -> bool:
    """Whether some sentence gives it as an order, or says that one may do it."""
    before = r"(?:^|[.,:;] |\b(?:may|must|can|cannot|you|to|then) )"
    after = r"\b(?! (?:is|are|has|have)\b)(?![’'])"
    found = re.search(before + re.escape(word) + after, prose, re.IGNORECASE)
    return bool(found) and word not in _NO_VERBS and not is_plural(word)


def order_in(prompt: str) -> tuple[str | None, str]:
    """The verb of an order whose object comes next, and what the object is for. `Choose a corner
    for a village` has both, and `Attack with one` neither."""
    verb, after, *_ = (*prompt.lower().split(), "", "")
    known = verb in VERBS or verb == "play"
    if not known or (after and after not in _OBJECTS and after[0] not in "…123456789"):
        return None, ""
    purpose = re.fullmatch(r"[^,.:;?…]+?(?<!up)(?<!down) ((?:for|to) [^,.:;?…]+)\.?", prompt)
    personal = purpose and re.search(r"\b(you|your|yours|yourself|or|it|them)\b", purpose[1])
    return verb, purpose[1] if purpose and not personal else ""


def left_open(prompt: str, cards: bool) -> str | None:
    """An order that its answer completes, such as `Move a cube from`. Where the answer is one of
    the `cards`, `Trade a card in` is whole already."""
    ends = "at|for|from|into|onto|to|towards|with" + "|in|on" * (not cards)
    found = re.fullmatch(rf"(\w+)((?: [^,.:;?]+)? (?:{ends}))[.:?…]*", prompt)
    if not found or re.search(r"\b(you|yours|yourself|to .+ \w+$)", found[2].replace("your ", "")):
        return None
    verb = found[1].lower()
    known = verb in VERBS or verb in ("place", "play", "put", "send")
    rest = re.sub(r"\byour\b", "their", found[2])
    return verb + rest if known and verb not in ("choose", "name", "pick") else None


def number_asked(prompt: str) -> str | None:
    """An order such as `Make a sealed bid`, whose verb alone would not say what the number is."""
    found = re.fullmatch(r"(\w+) ((?:an?|the) [\w -]+)\.?", prompt)
    if not found or found[1].lower() not in _NAMING:
        return None
    vague = re.search(r"\b(number|amount|you|your|or|to|for|from|between)\b", found[2])
    return None if vague else f"{found[1].lower()} {found[2]}"


def is_plural(name: str) -> bool:
    last = re.split(r"[ _]", name.lower())[-1]
    ends = len(last) > 3 and last.endswith("s") and not last.endswith(("ss", "us", "is"))
    return last in _SINGULARS or (ends and last not in _NAMES_IN_S)


def is_many(player: str, prose: str) -> bool:
    """Whether a player's name is a plural. The ruleset's own sentences have the last word."""
    name = re.escape(player).replace("_", "[ _]")
    many = is_plural(player)
    otherwise = "is|has|wins|loses|begins" if many else "are|have|win|lose|begin"
    opening = r"(?:^ ?|[.,:;] |\b(?:when|if|then) )(?:the )?"
    return many != bool(re.search(rf"{opening}{name} (?:{otherwise})\b", prose, re.IGNORECASE))


def does(subject: str, verb: str, many: bool | None = None) -> str:
    """`red passes`, but `ghosts pass`."""
    word, space, rest = verb.partition(" ")
    if not (is_plural(subject) if many is None else many):
        word = {"have": "has", "are": "is", "do": "does"}.get(word) or _with_s(word)
    return f"{subject} {word}{space}{rest}"


def proper(player: str) -> str:
    return (player[:1].upper() + player[1:]).replace("_", " ")


def whose(player: str) -> str:
    name = proper(player)
    return f"{name}'" if is_plural(name) and name.endswith("s") else f"{name}'s"


def noun(name: str, count: int) -> str:
    if count != 1:
        return name if is_plural(name) or name in _UNCOUNTED else _PLURALS.get(name, _with_s(name))
    if not is_plural(name):
        return name
    stem = re.sub(r"(?<=x)es$|(?<=[cs]h)es$|s$", "", re.sub(r"(?<=[^aeiou]{2})ies$", "y", name))
    return _SINGULARS.get(name, stem)


def a(name: str) -> str:
    return f"{'an' if re.match(r'[aeio]|u(?!ni|se)', name) else 'a'} {name}"


def so_many(name: str, count: int, article: bool) -> str:
    """`2 ferns`, and `fern` or `a fern`."""
    name = name.replace("_", " ")
    if count > 1:
        return f"{count} {noun(name, count)}"
    return a(name) if article and not is_plural(name) else name


def pile(name: str, owner: str | None) -> str:
    """`the deck`, but `Red's cards in play`, `the set aside pile` and `tray 3`."""
    if not owner and name.rpartition(" ")[2].isdigit():
        return name
    if name.partition(" ")[0] in ("in", "on", "at", "under", "out", "for"):
        name = f"cards {name}"
    elif name.rpartition(" ")[2] in _PARTICIPLES or re.search(r"\w\w[^e]ed$", name):
        name = f"{name} pile"
    return f"{whose(owner) if owner else 'the'} {name}"


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "go")) else "s")


def counted(text: str) -> str:
    """Settles each `seed(s)` or `box(es)` by the last number before it."""

    def settled(found: re.Match[str]) -> str:
        return found[1] + found[2] + (found[3] if found[1] == "1" else noun(found[3], 2))

    return re.sub(r"(\d[\d,]*)( [^\d()]*?)\b([^\W\d]+)\(e?s\)", settled, text)


def sentence(words: str, exact: Collection[str] = ()) -> str:
    """With a capital, unless it opens with one of the `exact` names that is no word, as `e4`."""
    opening = words.partition(" ")[0].rstrip(",:")
    code = opening in exact and not (opening.isalpha() and len(opening) > 2)
    return words if code else words[:1].upper() + words[1:]


def stopped(words: str) -> str:
    """With a full stop, unless it has its own end."""
    return words if not words or words.rstrip("”\"')")[-1:] in ".?!…" else f"{words}."


def either(orders: Sequence[str]) -> str:
    """`Roll`, `Hold` as one sentence."""
    if len(orders) == 1:
        return sentence(orders[0])
    first, *others = (each.rstrip(".") for each in orders)
    others = [each[:1].lower() + each[1:] if each[1:2].islower() else each for each in others]
    if any(" or " in each or "," in each for each in orders):
        return sentence("; or ".join([first, *others]))
    return sentence(listing([first, *others], "or", most=8))
