"""`display`: colours, labels and panels."""

from collections.abc import Iterable
from itertools import product

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.clauses import function, shown, telling
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.model import Ruleset
from rulewright.compiler.check.sections import colours
from rulewright.compiler.check.values import Place, Scalar, Variable
from rulewright.compiler.source.tree import Map, Text, Tree, as_text
from rulewright.compiler.syntax import ast, parser
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown

_MOST_ENTRIES = 16  # of a variable that is shown unasked
_BOARDS = {"maze": "navy", "holes": "blue", "track": "cream", "dots": "cream"}


def read_colours(ruleset: Ruleset) -> None:
    world = ruleset.world
    chosen = dict(zip(world.seats, colours.for_players(world.seats), strict=True))
    for name, colour in ruleset.document.sections.section("display").section("players"):
        with world.report.attempt():
            if name.value not in chosen:
                raise unknown(name.span, "unknown-name", "player", name.value, chosen)
            chosen[name.value] = colours.colour(as_text(colour))
    ruleset.display.colours = [chosen[name] for name in world.players.members]


def _words(source: Tree) -> ast.Expr:
    """A formula; or, if it has braces and is not in quotes of its own, words around formulas."""
    if isinstance(source, Text) and "{" in source.value and not {'"', "'"} & set(source.value):
        return parser.template(source)
    return parser.formula(source)


def read(cx: Context, ruleset: Ruleset) -> None:
    world, display = cx.world, ruleset.display
    source = ruleset.document.sections.section("display")
    if world.board:
        heaps = any(look.variable.role == "heap" for look in display.loose)
        usual = world.board.geometry.style
        display.style = source.word("style", "pits" if heaps and usual == "track" else usual)
        display.colour = colours.NAMED[_BOARDS.get(display.style, "wood")]
    for key, tree in source:
        with world.report.attempt():
            _read_entry(cx, ruleset, key, tree)
    if "panel" not in source and "each_player" not in source:
        _show_variables(cx, ruleset)


def _read_entry(cx: Context, ruleset: Ruleset, key: Text, tree: Tree) -> None:
    world, display, local = cx.world, ruleset.display, n.Local("each")
    entries = list(tree) if isinstance(tree, Map) else []
    match key.value:
        case "colour":
            display.colour = colours.colour(as_text(tree))
        case "label" | "note":
            cell = Scalar(t.One(world.need_board(key.span).cells, True), local)
            setattr(display, key.value, shown(cx.binding(cell=cell), _words(tree), (local,)))
        case "highlight":
            display.highlight = function(cx, tree, world.region_type(key.span), {})
        case "tints":
            for name, region in entries:
                where = function(cx, region, world.region_type(key.span), {})
                display.tints.append((colours.colour(name), where))
        case "panel" | "each_player":
            player = Scalar(t.One(world.players, True), local)
            inner, params = (
                (cx, ()) if key.value == "panel" else (cx.binding(player=player), (local,))
            )
            for name, fact in entries:
                with world.report.attempt():
                    getattr(display, key.value).append(
                        (name.value, shown(inner, _words(fact), params))
                    )
        case "dice":
            display.dice = [
                _dice(cx, word)
                for word in ruleset.document.sections.section("display").words("dice")
            ]


def _dice(cx: Context, word: Text) -> Variable:
    place = cx.value(parser.formula(word))
    if not (
        isinstance(place, Place) and not place.depth and isinstance(place.variable.type, t.Int)
    ):
        raise error(
            word.span, "type", "Dice are shown from a variable, or list, that holds numbers."
        )
    return place.variable


def _show_variables(cx: Context, ruleset: Ruleset) -> None:
    """With no panel of its own, a game shows each variable that has few enough entries."""
    world, display, player = cx.world, ruleset.display, n.Local("player")
    for variable in world.variables:
        own = variable.keys[:1] == (world.players,)
        keys, entries = variable.keys[own:], variable.count // (world.players.size if own else 1)
        plain = variable.role == "state" and variable.lasts != "move" and entries <= _MOST_ENTRIES
        if not plain or variable in display.dice or variable.name == "score":
            continue
        first = b.op("mul", player, n.Const(entries)) if own else b.ZERO
        for index, members in enumerate(product(*map(_members, keys))):
            place = Place(variable, b.op("add", first, n.Const(index)), len(variable.keys))
            fact = telling(cx, place, variable.span, (player,) if own else ())
            name = " ".join([variable.name.replace("_", " "), *members])
            (display.each_player if own else display.panel).append((name, fact))


def _members(key: t.Key) -> Iterable[str]:
    return map(str, range(key.low, key.high + 1)) if isinstance(key, t.Int) else key.members
