"""What could be typed next. It rests on the last check and the lines as they are now, so it never
waits for the checker."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulewright.compiler.model import types as t
from rulewright.compiler.pipeline import KEYWORDS, Symbol, Term, identifier, rulesets
from rulewright.lsp.outline import PROSE, Entry, depth_of, enclosing, is_worded, outline, shape_at
from rulewright.lsp.study import Study

_NO_VALUES = ("rule", "type", "column", "move")
_ABOUT_MOVES = ("after", "restrict", "ahead", "adjust")
_WORDS = {
    "after": ("moves", "turn_start", "turn_end"),
    "restrict": ("moves",),
    "type": ("number", "flag", "text", "region", "set of", "bundle of"),
}
_SORTS = {
    **dict.fromkeys(("see", "before", "overrides", "ending", "drop"), "rule"),
    **dict.fromkeys(("per", "type"), "type"),
    **dict.fromkeys(_ABOUT_MOVES, "move"),
    "phase": "phase",
}
_BINDS = re.compile(r"\blet\s+(\w+)|(?:\bfor\s+|(?:move|chance): *\w+\(|,\s*)(\w+)\s+in\b")


class Offer(NamedTuple):
    term: Term
    text: str
    """What is put in, with `${1:name}` for each input that must be given."""


class Call(NamedTuple):
    term: Term
    inputs: list[str]
    at: int
    """The input that is being typed."""


def _plain(words: Iterable[str], sort: str, meaning: str = "") -> Iterator[Offer]:
    return (Offer(Term(Symbol(word, sort, None), meaning), word) for word in words)


def offers(study: Study, lines: list[str], line: int, column: int) -> list[Offer]:
    """Lines and columns count from 0."""
    before, root = lines[line][:column], outline(lines)
    above = enclosing(root, line, depth_of(before))
    if above and above[-1].line == line and column <= above[-1].indent + len(above[-1].key):
        above.pop()
    keys, value = tuple(each.key for each in above), above[-1].value if above else ""
    if re.search(r"(^|\s)# ", before):
        return []
    if value.startswith("{") and "properties" in shape_at(keys):
        inner = re.findall(r"[{,]\s*(\w+):", before)
        if re.search(r"[{,]\s*\w*$", before) and before.count("(") == before.count(")"):
            return list(_keys(study, keys, inner))
        keys += tuple(inner[-1:])
    elif (
        re.fullmatch(r"\s*\w*", before) and not value and "object" in shape_at(keys).get("type", "")
    ):
        given = [x.key for x in (above[-1] if above else root).children if x.line != line]
        return list(_keys(study, keys, given))
    found: dict[str, Offer] = {}
    for offer in _values(study, keys, before, _bound(above, lines, line)) if keys else ():
        found.setdefault(offer.term.symbol.name, offer)
    return list(found.values())


def _keys(study: Study, keys: tuple[str, ...], given: list[str]) -> Iterator[Offer]:
    for key in (key for key in shape_at(keys).get("properties", ()) if key not in given):
        text = shape_at((*keys, key)).get("description", "")
        yield Offer(Term(Symbol(key, "key", None), "", text), f"{key}: ")
    sort = "player" if keys[:1] == ("pieces",) and keys[1:] else "rule" * (keys == ("replace",))
    for term in (each for each in study.terms if each.symbol.sort == sort):
        yield from [Offer(term, f"{term.symbol.name}: ")] * (term.symbol.name not in given)


def _values(study: Study, keys: tuple[str, ...], before: str, bound: list[str]) -> Iterator[Offer]:
    key, terms = keys[-1], study.terms
    sort = "rule" if keys[-2:-1] == ("refuse",) else _SORTS.get(key)
    if choices := shape_at(keys).get("enum"):
        yield from _plain(map(str, choices), "key")
    elif key == "extends":
        yield from _plain(rulesets(), "key", "a bundled game")
    elif sort and keys[0] != "define":
        yield from (Offer(each, each.symbol.name) for each in terms if each.symbol.sort == sort)
        hooks = (each for each in terms if each.meaning == "a definition" and key in _ABOUT_MOVES)
        yield from (Offer(each, each.symbol.name) for each in hooks if key != "restrict")
        yield from _plain(_WORDS.get(key, ()), "key")
    elif keys[0] == "examples" and key in ("play", "legal", "allow"):
        things = (each for each in terms if each.type and each.symbol.sort != "declared")
        yield from (Offer(each, each.symbol.name) for each in things if not each.part_of)
    elif key not in PROSE and not _is_in_a_sentence(before, is_worded(keys)):
        yield from _in_formula(study, before, bound, keys[0] == "strategies")


def _is_in_a_sentence(before: str, worded: bool) -> bool:
    value = re.sub(r"""^[^:]*: *["']""", "", before)
    in_braces = value.rfind("{") > max(value.rfind("}"), value.rfind('"'))
    return (worded or bool(value.count('"') % 2)) and not in_braces


def _in_formula(study: Study, before: str, bound: list[str], moves: bool) -> Iterator[Offer]:
    if dotted := re.search(r"(\w*)(\[[^][]*\]|\))?(?<!\.)\.\w*$", before):
        kind = _kind_of(study, dotted[1]) if dotted[2] != ")" else None
        parts = [each for each in study.terms if each.part_of]
        yield from map(_offer, [each for each in parts if each.part_of == kind] or parts)
        return
    if call := call_at(study, before):
        labels = (each.partition("=")[0] for each in call.inputs if "=" in each)
        yield from _plain((f"{each}=" for each in labels), "local", f"of {call.term.symbol.name}")
    yield from _plain(bound, "local")
    asking = moves or (call and call.term.symbol.name in ("can", "ask", "times", "played"))
    for term in study.terms:
        if term.symbol.sort not in _NO_VALUES or (asking and term.symbol.sort == "move"):
            yield _offer(term)
    yield from _plain(KEYWORDS, "keyword")


def _offer(term: Term) -> Offer:
    name = term.symbol.name
    if not term.signature:
        word = identifier(name) if " " in name else name
        return Offer(term, word if word.isidentifier() or word.isdigit() else f'"{name}"')
    needed = (each for each in _inputs(term) if "=" not in each)
    return Offer(term, f"{name}({', '.join(f'${{{n}:{x}}}' for n, x in enumerate(needed, 1))})")


def _inputs(term: Term) -> list[str]:
    return [each for each in term.signature.partition("(")[2][:-1].split(", ") if each]


def _kind_of(study: Study, name: str) -> str | None:
    """What the name gave when it was last checked; or else the kind that it is called after."""
    own = (x for x in study.index.mentions if not x.span.file.startswith("<library>"))
    known = [each.type for each in own if each.symbol.name == name]
    for kind in (*known, *(each.type for each in study.terms_called(name))):
        if isinstance(kind, t.One | t.Many):
            return kind.domain.name
    return {"mover": "player", "owner": "player"}.get(name, name)


def _bound(above: list[Entry], lines: list[str], line: int) -> list[str]:
    """The locals of this rule or definition, and the inputs of the moves that it follows."""
    depth = {"rules": 2, "define": 1, "replace": 1}.get(above[0].key, len(above) - 2)
    entry = above[max(min(depth, len(above) - 1), 0)]
    text, names = "\n".join(lines[entry.line : line + 1]), re.findall(r"[(,]\s*(\w+)", entry.key)
    followed = (each.value for each in entry.children if each.key in _ABOUT_MOVES)
    for move in re.findall(r"\w+", " ".join(followed)):
        text += " " + " ".join(re.findall(rf"(?:move|chance): *{move}\(.*", "\n".join(lines)))
    names += ["player"] * (above[0].key in ("score", "evaluation") or "each_player" in text)
    return [*names, *(one or other for one, other in _BINDS.findall(text))]


def call_at(study: Study, before: str) -> Call | None:
    """The innermost call whose bracket is still open."""
    opened: list[tuple[str, list[str]]] = []
    for part in re.finditer(r'"[^"]*"|(\w*)[(\[]|[])]|,|(\w+)=(?!=)|\w+', before):
        if part[1] is not None:
            opened.append((part[1], [""]))
        elif opened and part[0] in "])":
            opened.pop()
        elif opened and part[0] == ",":
            opened[-1][1].append("")
        elif opened and part[2]:
            opened[-1][1][-1] = part[2]
    for name, labels in reversed(opened):
        for term in (each for each in study.terms_called(name) if each.signature):
            names = [each.partition("=")[0] for each in _inputs(term)]
            at = names.index(labels[-1]) if labels[-1] in names else len(labels) - 1
            return Call(term, _inputs(term), at)
    return None
