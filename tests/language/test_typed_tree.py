"""What the checker gives to an editor: a tree and an index, even for a file with faults."""

import copy
import dataclasses

import pytest

from loading import BUNDLED
from rulewright.compiler.check.ruleset import check
from rulewright.compiler.lowering import assemble, lower
from rulewright.compiler.model import types
from rulewright.compiler.pipeline import open_document
from rulewright.compiler.translate import RULES
from rulewright.compiler.typed import nodes
from rulewright.core import nodes as core
from rulewright.core.walk import reachable
from rulewright.validation.probes import probed

GAME = """\
format: 1
players: [ann, bo]
cards: {file: cards.csv}
tables: {kinds: [spell, beast]}
piles: {deck: {}, hand: {per: player}}
state: {gold: {per: player, start: {ann: 5, bo: 6}}}
define:
  price(card, off=0): max(card.cost - off, 0)
  idle(n): gold[ann] + n
rules:
  constitutive:
    buying:
      text: Buy.
      move: buy(card in deck)
      notation: "{card} for {price(card)}"
      require: gold[mover] >= price(card, off=1)
      do: |
        let due = price(card)
        gold[mover] -= due
        put(card, hand[mover])
    cheering:
      text: Cheer.
      after: buy
      do: say("{mover} has {gold[mover]}")
    ending:
      text: Stop.
      end: not can(to_move, buy) or imp in hand[bo] & beast
      winner: highest(gold)
display: {each_player: {gold: "gold[player]"}}
examples:
  one: {set: "gold[ann] = 0", refuse: {imp for 2: buying}, expect: "gold[bo] == 6"}
"""
CARDS = "card,cost,kind\nImp,2,beast\nBolt,3,spell\n"


def mentions_at(index, *start):
    return [x for x in index.mentions if (x.span.file, x.span.line, x.span.column) == start]


def checked(text=GAME):
    return check(open_document("game.yaml", {"game.yaml": text, "cards.csv": CARDS}))


def place(word, line_with, text=GAME):
    number, line = next(each for each in enumerate(text.split("\n"), 1) if line_with in each[1])
    return "game.yaml", number, line.index(word, line.index(line_with)) + 1


def every_node(value, seen=None):
    """In a tree, and in the instances that it calls."""
    seen = set() if seen is None else seen
    if isinstance(value, nodes.Node | nodes.Instance):
        if value in seen:
            return
        seen.add(value)
        yield value
    if isinstance(value, nodes.Definition | types.Domain):
        return
    if dataclasses.is_dataclass(value) and type(value).__module__.startswith(nodes.__package__):
        value = vars(value)
    for part in (
        value.values() if isinstance(value, dict) else value if type(value) is tuple else ()
    ):
        yield from every_node(part, seen)


@pytest.mark.parametrize(
    ("use", "declaration"),
    [
        (("gold", "require"), ("gold", "state:")),
        (("price", "notation"), ("price", "price(card, off=0)")),
        (("card", "notation"), ("card", "buy(card")),
        (("off", "off=1"), ("off", "off=0")),
        (("due", "-= due"), ("due", "let due")),
        (("buy", "after: buy"), ("buy", "move: buy")),
        (("buy", "can("), ("buy", "move: buy")),
        (("ann", "start:"), ("ann", "players")),
        (("gold", '"gold[player]"'), ("gold", "state:")),
        (("bo", "expect"), ("bo", "players")),
        (("buying", "refuse"), ("buying", "    buying")),
        (("gold", "idle"), ("gold", "state:")),
        (("cost", "max("), ("cards.csv", 1, 6)),
        (("imp", "end:"), ("cards.csv", 2, 1)),
        (("cards.csv", 2, 7), ("beast", "kinds:")),
    ],
)
def test_a_use_leads_to_its_declaration_and_back(use, declaration):
    use, declaration = (place(*each) if len(each) == 2 else each for each in (use, declaration))
    index = checked().index
    (symbol,) = {mention.symbol for mention in mentions_at(index, *use)}
    assert (symbol.span.file, symbol.span.line, symbol.span.column) == declaration
    assert use in [(span.file, span.line, span.column) for span in index.uses(symbol)]


def test_a_use_has_its_type_and_may_lead_into_the_library():
    index = checked().index
    assert types.describe(mentions_at(index, *place("card", "put("))[0].type) == "a card"
    assert (
        mentions_at(index, *place("highest", "winner"))[0].symbol.span.file
        == "<library>/players.yaml"
    )


def test_a_file_with_faults_still_has_its_tree_and_index():
    text = GAME.replace(">= price", ">= prize").replace("-= due", "-= deu")
    found = checked(text)
    assert [fault.code for fault in found.faults] == ["unknown-name"] * 2
    errors = [each.span.line for each in every_node(found.ruleset) if isinstance(each, nodes.Error)]
    assert sorted(errors) == [fault.line for fault in found.faults]
    (move,) = found.ruleset.rules.moves
    assert (move.body[-1].name, len(found.ruleset.rules.endings)) == ("put cards", 1)
    assert mentions_at(found.index, *place("hand", "put(", text))[0].symbol.sort == "declared"


def test_a_fault_in_the_declarations_is_returned_too():
    found = checked(GAME.replace("[spell, beast]", "[spell, spell]"))
    assert (found.ruleset, [fault.code for fault in found.faults]) == (None, ["duplicate-name"])


@pytest.mark.parametrize("name", BUNDLED[::4])
def test_every_node_is_placed_and_typed_and_none_is_core(name):
    found = list(every_node(check(open_document(name)).ruleset))
    assert len(found) > 20
    for node in (each for each in found if isinstance(each, nodes.Node)):
        assert node.span.line >= 1
        assert not isinstance(node, nodes.Scalar) or isinstance(node.type, types.Type)
        assert not any(isinstance(each, core.Node) for each in getattr(node, "operands", ()))
        assert not isinstance(node, nodes.Operation | nodes.Effect) or node.name in RULES


def test_later_stages_change_nothing_that_they_are_given():
    own = "  near(cell): {is: adjacent(cell) & theirs, wherever: adjacent(theirs)}\n"
    rule = "rules: {operational: {near: {text: Near., restrict: place, require: any(near(cell))}}}"
    text = f"format: 1\nextends: othello\ndefine:\n{own}{rule}"
    ruleset = check(open_document("v.yaml", {"v.yaml": text})).ruleset
    model = assemble(ruleset)
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.ply_limit = 1

    def contents(funcs):
        return [copy.copy(vars(func)) for func in funcs]

    funcs = reachable(func for move in model.moves for func in (move.can, move.perform))
    before, program = contents(funcs), lower(model)
    entries = [each for each in vars(program).values() if isinstance(each, core.Func)]
    lowered = contents(entries)
    assert model.set_forms and probed(model, program).moves is not program.moves
    assert (contents(funcs), contents(entries)) == (before, lowered)
    assert assemble(ruleset).action_count == model.action_count
