"""A ruleset with a slip in it, which is loaded only as far as it is needed."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import fields
from functools import cache
from itertools import starmap, zip_longest
from operator import ne

from rulewright.compiler.pipeline import (
    Document,
    compile_document,
    with_example,
    without_strategies,
)
from rulewright.core import nodes as n
from rulewright.core.walk import CHILD_FIELDS, children, walk_deep
from rulewright.diagnostics.errors import Span
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.validation import examples
from rulewright.validation.probes import probed
from rulewright.validation.settings import Setting, Settings


class Mutant:
    """With no `original`, it is the ruleset as it was written."""

    def __init__(
        self, settings: Settings, document: Document, fuel: int, original: Mutant | None = None
    ) -> None:
        self._settings, self._fuel, self._original = settings, fuel, original or self
        self._document = without_strategies(document)
        self._games, self.changes = cache(self._built), cache(self._changes)
        self.code = cache(lambda setting: list(code_of(self.game(setting))))

    def game(self, setting: Setting) -> Game:
        return self._games(setting)[1]

    def fails(self, example: str, setting: Setting) -> bool:
        game = self._games(setting)[0]
        return example in compiled(game).model.examples and bool(
            examples.Run(game, example).failures
        )

    def with_examples(self, written: str) -> Mutant:
        """In place of its own."""
        return Mutant(self._settings, with_example(self._document, written), self._fuel)

    def _changes(self, setting: Setting) -> bool:
        """Whether it compiles to other code than the original does."""
        pairs = zip_longest(code_of(self.game(setting)), self._original.code(setting))
        return any(starmap(ne, pairs))

    def _built(self, setting: Setting) -> tuple[Game, Game]:
        """The first is for examples, which take less time than optimising would."""
        model, program = compile_document(self._document, *self._settings.arguments(setting))
        program = probed(model, program)
        games = Game(model, program, "plain", None), Game(model, program, "reference", None)
        for game in games:
            compiled(game).engine.reference.fuel = self._fuel
        return games


def code_of(game: Game) -> Iterator[Hashable]:
    """All that its program does in play, as a value. Names and places are left out."""
    program, seen = compiled(game).program, compiled(game).lens.sight.observation
    secrets = [field.seen_by for field in seen.fields]
    secrets += (move.seen_by for move in compiled(game).model.moves)
    funcs = program.setup, program.plain_moves, program.apply, program.score, *filter(None, secrets)
    numbers: dict[object, int] = {}

    def plain(part: object) -> Hashable:
        if isinstance(part, n.Local | n.Var | n.Func):
            return numbers.setdefault(part, len(numbers))
        if isinstance(part, tuple):
            return tuple(each.targets if isinstance(each, n.Link) else each for each in part)
        return None if isinstance(part, n.Fault | Span) else part

    def parts(node: n.Node) -> Iterator[object]:
        if isinstance(node, n.Local):
            yield from (n.Local, plain(node), node.width)
            return
        yield type(node), len(children(node))
        for each in fields(node):
            value = getattr(node, each.name)
            if each.name not in CHILD_FIELDS[type(node)]:
                yield plain(value)
            elif isinstance(value, tuple):
                yield len(value)

    return (tuple(parts(node)) for node in walk_deep(*(s for f in funcs for s in f.body)))
