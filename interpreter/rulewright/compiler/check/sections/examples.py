"""`examples`: their positions and expectations. Their moves are text until they are played."""

from collections.abc import Mapping

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.flow import counter
from rulewright.compiler.check.language.clauses import constant, function, shown, steps
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.model import Example, Expectation, Ruleset
from rulewright.compiler.check.sections import diagrams
from rulewright.compiler.check.sections.setting import choice_of, offer
from rulewright.compiler.source.document import Document
from rulewright.compiler.source.tree import Map, as_text
from rulewright.compiler.syntax import ast, parser
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import error, usage
from rulewright.diagnostics.report import listing, nearest, unknown

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")


def setting_of(
    document: Document, name: str | None, options: Mapping[str, object], players: int | None
) -> tuple[dict[str, object], int | None]:
    """The options and number of players of an example, under those that were asked for."""
    section = document.sections.section("examples")
    if name is None:
        return dict(options), players
    if name not in section:
        guess, names = nearest(name, section.entries), [f"`{each}`" for each in section.entries]
        advice = f"Its examples are {listing(names)}." if names else "It has none."
        advice = f"Did you mean `{guess}`?" if guess else advice
        raise usage(
            document.file, "no-such-example", f"This game has no example `{name}`. {advice}"
        )
    entry = section.section(name)
    own = {key.value: as_text(value).value for key, value in entry.section("options")}
    if players is None and "players" in entry:
        players = entry.text("players").number()
    return {**own, **options}, players


def read(cx: Context, ruleset: Ruleset, wanted: str | None) -> None:
    for name, entry in ruleset.document.sections.section("examples"):
        assert isinstance(entry, Map)
        with cx.world.report.attempt():
            _check_rules(ruleset, entry)
            if _suits(ruleset, entry) or name.value == wanted:
                ruleset.examples[name.value] = example = Example(entry)
                _read_position(cx, ruleset, example)
                _read_expectations(cx, example)


def _suits(ruleset: Ruleset, entry: Map) -> bool:
    settings = {option.name: option for option in ruleset.settings}
    values = {name: option.default for name, option in settings.items()}
    for key, tree in entry.section("options"):
        if key.value not in ruleset.document.sections.section("options"):
            raise unknown(key.span, "unknown-name", "option", key.value, settings)
        if option := settings.get(key.value):
            value = choice_of(option.choices, as_text(tree).value)
            if value is None:
                raise error(tree.span, "wrong-value", f"This should be {offer(option.choices)}.")
            values[key.value] = value
    count = entry.text("players").number() if "players" in entry else ruleset.default_count
    if count not in ruleset.player_counts:
        raise error(entry["players"].span, "wrong-value", "The game is not for this many players.")
    return values == ruleset.options and count == ruleset.world.players.size


def _check_rules(ruleset: Ruleset, entry: Map) -> None:
    names = [rule.name.value for rule in ruleset.document.rules]
    for word in [*(as_text(rule) for _, rule in entry.section("refuse")), *entry.words("ending")]:
        with ruleset.world.report.attempt():
            if word.value not in names and not ruleset.document.partial:
                raise unknown(word.span, "unknown-rule", "rule", word.value, names)
    for word in entry.words("winner"):
        if word.value not in (known := [*ruleset.world.seats, "nobody"]):
            raise unknown(word.span, "unknown-name", "player", word.value, known)


def _read_position(cx: Context, ruleset: Ruleset, example: Example) -> None:
    world, entry, body = cx.world, example.source, list[n.Stmt]()
    if not any(key in entry for key in ("position", "set", "to_move", "times")):
        return
    if "to_move" in entry:
        player = constant(cx, entry["to_move"], t.One(world.players))
        if player < 0:
            raise error(entry["to_move"].span, "wrong-value", "Somebody must be to move.")
        body += world.turn.handed_to(n.Const(player))
    if "position" in entry:
        body += diagrams.read(cx, ruleset, entry.text("position"))
    for name, count in entry.section("times"):
        if name.value not in world.moves.named:
            raise unknown(name.span, "unknown-move", "move", name.value, world.moves.named)
        var = counter(world, world.heads[world.moves.members.index(name.value)])
        body.append(b.store(var, n.Const(min(max(as_text(count).number(), 0), var.high // 2))))
    if "set" in entry:
        body += steps(cx, entry["set"])
    example.staging, example.counted = tuple(body), "times" in entry


def _read_expectations(cx: Context, example: Example) -> None:
    source = example.source.get("expect")
    for tree in parser.formulas(source) if source else ():
        with cx.world.report.attempt():
            holds, node = function(cx, tree, t.TRUTH, {}), parser.formula(tree)
            sides = tuple((side.span, shown(cx, side, ())) for side in _telling_parts(cx, node))
            example.expectations.append(Expectation(tree.span, holds, sides))


def _telling_parts(cx: Context, node: ast.Expr) -> list[ast.Expr]:
    """The sides of its comparisons that are worked out, not written out."""
    if isinstance(node, ast.Unary):
        return _telling_parts(cx, node.operand)
    if isinstance(node, ast.Binary) and node.operator in ("and", "or"):
        return [*_telling_parts(cx, node.left), *_telling_parts(cx, node.right)]
    if not (isinstance(node, ast.Binary) and node.operator in _COMPARISONS):
        return []
    return [
        side
        for side in (node.left, node.right)
        if isinstance(side, ast.Call | ast.Index | ast.Attribute)
        or (isinstance(side, ast.Binary) and side.operator != "..")
        or (
            isinstance(side, ast.Name)
            and side.name in (*cx.world.declared, *cx.world.library, "to_move")
        )
    ]
