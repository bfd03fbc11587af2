"""Warns of formulas that have a meaning, but seldom the one that their author had in mind."""

from __future__ import annotations

from collections import Counter

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import convert, type_of
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Items, Literal, Place, Range, Value, constant_of, member
from rulewright.diagnostics.errors import Span
from rulewright.diagnostics.report import quoted

_PUTS = ("put", "put_on_top", "put_beneath")


def note_every_card(cx: Context, value: Value, at: Span, advice: str) -> None:
    """Where one place or suit stands for several cards, and may be taken for one of them. Only
    of a spreadsheet's cards, since other decks were free of this warning in release 1.0."""
    deck, kind = cx.symbols.cards, type_of(value)
    if cx.in_library or not (deck and deck.loose and isinstance(kind, t.One)):
        return
    if kind.domain is deck:
        return
    each = (member(at, kind.domain, index) for index in range(kind.domain.size))
    sets = (found for one in each if (found := convert(cx, one, t.Many(deck), at)))
    if any((constant_of(cards) or 0).bit_count() > 1 for cards in sets):
        name = quoted(at)[1:-1]
        message = (
            f"`{name}` is not a card, so here it means all the cards that have it in their row, "
            f"wherever they lie. {advice} If you do mean them all, write `cards & {name}`."
        )
        cx.symbols.notes.warn(at, "every-card", message)


def note_summed_names(cx: Context, value: Value, at: Span) -> None:
    """`copper + silver` joins two sets, though `copper` alone, or `2 copper + silver`, counts."""
    deck, names = cx.symbols.cards, [each.strip() for each in at.text.split("+")]
    if not (deck and names[1:] and isinstance(value, Literal) and deck.named.keys() >= {*names}):
        return
    if value.value.bit_count() > len(names):
        message = (
            f"{quoted(at)} means every copy of these cards. For one of each, count them. If you do "
            "mean them all, join them with `|`."
        )
        mended = at.replaced(" + ".join(f"1 {name}" for name in names))
        cx.symbols.notes.doubt(at, "every-card", message, mended)


def note_counted_keys(cx: Context, place: Place, at: Span) -> None:
    """`count(hand)` is how many hands hold anything. A count of tokens or of flags is no slip."""
    kind, name, key = place.variable.type, at.text, place.keys[0]
    if isinstance(kind, t.One | t.Truth) and not (place.variable.length or place.keys[1:]):
        return
    each = key.name if isinstance(key, t.Domain) else "number"
    total = f"count(cards & {name})" if place.variable.role == "pile" else None
    total = total or (f"sum({name})" if isinstance(kind, t.Int) else None)
    message = (
        f"{quoted(at)} is kept for each {each}, so this counts {each}s, and not what they have. "
        "Say which, in square brackets" + (f", or write `{total}` for the total." if total else ".")
    )
    cx.symbols.notes.doubt(at, "counted-keys", message)


def note_flags(cx: Context, flags: Value, at: Span) -> None:
    """Flags for each player stand for a set of players, but those for each number are only 1s and
    0s, as any numbers that are kept for each number are themselves."""
    if not (isinstance(flags, Place) and flags.variable.type == t.TRUTH and len(flags.keys) == 1):
        return
    if isinstance(key := flags.keys[0], t.Int):
        message = (
            f"{quoted(at)} has a flag for each number, and here they count as 1s and 0s. Go "
            "through the numbers to find those whose flag is set."
        )
        mended = at.replaced(f"[n for n in {key.low}..{key.high} if {at.text}[n]]")
        cx.symbols.notes.warn(at, "counted-keys", message, mended)


def note_no_test(cx: Context, asked: str, things: ast.Expr, each: Value) -> None:
    """`any(cash[p] for p in players)` takes 0 for an answer like any other. Where the `for` gives
    its own things, as in `count(n for n in dice if n > 3)`, that is what is meant."""
    kind, placed = type_of(each), cx.symbols.placed
    if isinstance(things, ast.Generator):
        node, sifted = things.element, any(clause.condition for clause in things.clauses)
        own = any(getattr(node, "name", None) == clause.name.name for clause in things.clauses)
        if isinstance(node, ast.Number) or (own and (sifted or asked == "count")):
            return
    elif isinstance(things, ast.Items) and asked == "any":
        node, sifted, own = things, False, False
    else:
        return
    text = "..." if node is things else quoted(node.span)[1:-1]
    if isinstance(kind, t.Int) and kind.low <= 0 <= kind.high:
        what, test = "a number counts even if it is 0", f"{text} != 0"
    elif placed and not own and kind == t.One(placed.pieces, True):
        what, test = "a piece counts even if it is not on the board", f"any({text})"
    else:
        return
    if not cx.in_library:
        message = f"For `{asked}`, {what}. Write a test, such as `{test}`."
        mended = None if node is things else node.span.replaced(test)
        note = cx.symbols.notes.doubt if sifted or own else cx.symbols.notes.warn
        note(node.span, "no-test", message, mended)


def note_one_copy(cx: Context, cards: ast.Expr) -> None:
    """Where a card's bare name sets out the table. Only of a spreadsheet's cards, as above."""
    deck = cx.symbols.cards
    if not (deck and deck.loose and isinstance(cards, ast.Name)):
        return
    name, at = cards.name, cards.span
    copies = deck.named.get(deck.aliases.get(name, name), 0).bit_count()
    if copies > 1 and name not in cx.symbols.declared and name not in cx.locals:
        message = (
            f"`{at.text}` has {copies} copies, and its name alone means one of them. For all, "
            f"write `cards & {at.text}`. If you do mean one, write `1 {at.text}`."
        )
        cx.symbols.notes.warn(at, "copies", message, at.replaced(f"cards & {at.text}"))


def note_single_puts(cx: Context, setup: ast.Block) -> None:
    """A step that is in a loop, stands twice or names a pile to take from is meant to move one."""
    calls = (step.action for step in setup if isinstance(step, ast.Perform))
    puts = [
        call.arguments[0][1]
        for call in calls
        if isinstance(call, ast.Call) and call.function.name in _PUTS and len(call.arguments) == 2
    ]
    written = Counter(cards.span.text for cards in puts)
    for cards in (cards for cards in puts if written[cards.span.text] == 1):
        note_one_copy(cx, cards)


def note_lost_order(cx: Context, cards: Items, at: Span) -> None:
    """Release 1.0 put a list on an ordered pile as a set, unless some card had copies."""
    assert cx.symbols.cards
    sets = (convert(cx, each, t.Many(cx.symbols.cards), at) for each in cards.items)
    known = [(each and constant_of(each)) or 0 for each in sets]
    if known[1:] and not cx.in_library and (0 in known or known != sorted(known)):
        message = (
            "These go on the pile in the order in which `cards` lists them, and not in the order "
            "written here. To keep your order, use `put_on_top`, with the top card first."
        )
        cx.symbols.notes.warn(at, "no-order", message)


def note_countdown(cx: Context, node: ast.Binary, run: Value) -> None:
    """`6..1`, or `left..1`. A range such as `1..left` is rightly empty at times."""
    if not (isinstance(run, Range) and isinstance(node.right, ast.Number)):
        return
    start = run.low.type
    assert isinstance(start, t.Int)
    end, written = node.right.value, isinstance(node.left, ast.Number)
    if start.high > end and (written or (end in (0, 1) and start.low >= 0)):
        low, high = (quoted(side.span)[1:-1] for side in (node.right, node.left))
        message = (
            "A range counts upwards, so it is empty if it starts above its end. To count down, go "
            f"through `{low}..{high}` and subtract, or write a list such as `[3, 2, 1]`."
        )
        note = cx.symbols.notes.warn if written else cx.symbols.notes.doubt
        note(node.span, "empty-range", message)


def note_one_fewer(cx: Context, node: ast.Binary, whole: Value, taken: Value) -> None:
    """`bank - gold` reads as "all but the gold", which is what it would be of a set."""
    key, names = t.bundled(type_of(whole)), getattr(node.right, "items", (node.right,))
    if not (isinstance(key, t.Domain) and isinstance(taken, Literal | Items)):
        return
    kinds = [name.name for name in names if isinstance(name, ast.Name) and name.name in key.named]
    if kinds and len(set(kinds)) == len(names) and cx.locals.keys().isdisjoint(kinds):
        counted, test = ", ".join(f"1 {kind}" for kind in kinds), f"!= {kinds[0]}"
        if kinds[1:]:
            counted, test = f"[{counted}]", f"not in [{', '.join(kinds)}]"
        message = (
            f"This takes only `{counted}` from the bundle, and leaves any more. To leave none, "
            f"write `[each for each in {quoted(node.left.span)[1:-1]} if each {test}]`. If you do "
            f"mean one, write `{counted}`."
        )
        cx.symbols.notes.warn(node.right.span, "one-fewer", message)


def note_grouping(cx: Context, node: ast.Binary) -> None:
    """`a | b - c` is `a | (b - c)`, though it is often read from left to right. Nobody so reads
    `a - b | b - a`."""
    subtracts = [getattr(side, "operator", "") == "-" for side in (node.left, node.right)]
    at = node.right.span
    bracketed = at.source[: at.column - 1].rstrip().endswith("(")
    if subtracts == [False, True] and not (bracketed or cx.in_library):
        message = (
            f"`-` is worked out before `|`, so nothing is taken from {quoted(node.left.span)}. "
            "Use round brackets to say which you mean."
        )
        cx.symbols.notes.doubt(at, "grouping", message)
