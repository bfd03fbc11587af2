"""Finds which pauses rest on secrets, and warns of those that give one away.

It is a static information-flow (taint) analysis of the typed tree. A value is labelled with each
secret that it was worked out from, through locals, tests and the inputs of definitions, and the
steps are gone through again until no label is added. What it finds of a pause is part of the
format: it settles whether the pause is put even when there is nothing to choose.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping

from rulewright.compiler.check.exposure import SIZES, Exposure, Label, Labels, asks
from rulewright.compiler.check.singling import secret_entries, stays_secret
from rulewright.compiler.check.symbols import LIBRARY, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.piles import WATCHING
from rulewright.diagnostics.errors import Span

_NONE: Labels = frozenset()
_PIECES = ("occupied", "owned", "cells of kind", "cells of piece", "standing on")
_FIRED = ("after", "turn_start", "turn_end")
_GUARDED = (
    "Everyone sees that this is asked, and it is asked only because of {}, which is a secret. "
    "Ask it anyway, with the secret in its `when=` or in its set; or `reveal` it first."
)
_SINGLED = (
    "Everyone sees who is asked here, and that rests on {}, which is a secret. Ask everyone, and "
    "act only on the answers that count, as in `may(..., when=player in traitors)`; or `reveal` "
    "it first."
)
_ADMITTED = (
    "Everyone sees who is to make this move, and that rests on {}, which is a secret. Let everyone "
    "make it, and test the secret under `do`, so that only some players' choices count."
)
_STORED = (
    "Everyone is told how this falls, though it goes into `{}`, which is a secret. Say who sees "
    "it, as in `seen_by=mover`; or, if it is given in the open, `seen_by=players`."
)
_UNHEARD = (
    "The others are not told this answer, since its range rests on a secret, and yet {}. If it is "
    "given aloud, as a bid is, add `seen_by=players`."
)


class Analysis:
    def __init__(
        self, symbols: Symbols, secrets: Mapping[Variable, typed.Secret], pieces: bool
    ) -> None:
        self._found: dict[tree.Ask, tree.Secrecy] = {}
        self._symbols, self._secrets, self._pieces = symbols, secrets, pieces
        self._labels: dict[object, Labels] = {}
        """Of each local, and of the result of each definition."""
        self._guards: dict[object, Labels] = {}
        self._same: dict[tree.Local, Hashable] = {}
        self._seen = Exposure(symbols.players.size, self._labels)
        self._lasting = {
            variable
            for variable, secret in secrets.items()
            if self._written(variable) in ("owner", "nobody")
            or stays_secret(secret.seen_by.value, secrets)
        }
        self._turned = set[tree.Local]()
        self._played = set[Variable | None]()
        """The secrets from which players pick what they play."""
        self._moves: tuple[typed.Move, ...] = ()
        self._begin()

    def run(self, roots: Iterable[tree.Block], rules: typed.Rules) -> None:
        self._moves = rules.moves
        for each in (each for move in rules.moves for each in move.parameters):
            self._played.update(x.variable for x in self._value(each.source, _NONE, None))
        gates = {id(x.body): x.test for x in rules.clauses if x.body and x.when in _FIRED}
        roots, size = list(roots), -1
        while size != (size := sum(map(len, (*self._labels.values(), *self._guards.values())))):
            self._begin()
            for root in roots:
                self._told.clear()
                self._seen.forget()
                gate = gates.get(id(root))
                self._block(root, self._deciding(gate) if gate else _NONE, None)
        self._told.clear()
        self._seen.forget()
        for test, labels in secret_entries(rules, self._deciding):
            self._warnings[test.span] = _ADMITTED.format(_named(labels))
        for span, message in self._warnings.items():
            if not span.file.startswith(LIBRARY) and self._symbols.players.size > 1:
                self._symbols.notes.warn(span, "leak", message)

    def pauses(self) -> dict[tree.Ask, tree.Secrecy]:
        return {ask: self._found.get(ask, tree.Secrecy()) for ask in self._symbols.pauses}

    def is_open(self, block: tree.Block) -> bool:
        """Whether no secret decides which of some steps are run."""
        for step in block:
            test = getattr(step, "test", None) or getattr(step, "source", None)
            labels = self._value(test, _NONE, None) if test else _NONE
            labels -= _glimpsed(labels)
            if any(x.how != "open answer" and not (x.how == "size" and x.variable) for x in labels):
                return False
            if not self.is_open(tuple(x for x in tree.children(step) if isinstance(x, tree.Step))):
                return False
        return True

    def _begin(self) -> None:
        self._entered, self._warnings = set[object](), dict[Span, str]()
        self._told: set[object] = set()
        """The variables and locals that the steps so far may have made known."""
        self._together = 0
        self._jumped = self._returned = _NONE
        """What has decided whether this pass of a loop, or this definition, was left early."""

    def _deciding(self, test: tree.Node) -> Labels:
        return self._telling(test, self._value(test, _NONE, None))

    def _add(self, key: object, labels: Labels) -> None:
        self._labels[key] = self._labels.get(key, _NONE) | labels

    def _block(self, block: tree.Block, guard: Labels, owner: object) -> Labels:
        """`guard` is what decides whether it runs. It gives all that its steps have read."""
        read = _NONE
        for step in block:
            match step:
                case tree.If(_, test, then, otherwise):
                    own = self._value(test, guard, owner)
                    # In a `together` block the others see that one is asked, but not what.
                    alike = self._together and any(map(asks, then)) and any(map(asks, otherwise))
                    inner = guard if alike else guard | self._telling(test, own)
                    own |= self._block(then + otherwise, inner, owner)
                    for local in _set_in(step):
                        self._add(local, self._value(test, guard, owner) - _open(own))
                case tree.For(_, local, source, body):
                    own = self._value(source, guard, owner)
                    self._add(local, own - _open(own))
                    self._seen.latest[local] = source
                    players = t.domain_of(local.type) is self._symbols.players
                    whole = isinstance(source, tree.Scalar) and _place_of(source)
                    passes = _NONE if whole and not players else self._telling(source, own)
                    own |= self._pass(body, guard | passes, owner)
                case tree.While(_, test, body):
                    own = self._value(test, guard, owner)
                    own |= self._pass(body, guard | self._telling(test, own), owner)
                case tree.Passes(bodies=bodies):
                    own = _NONE.union(*(self._pass(body, guard, owner) for body in bodies))
                case tree.Set(_, local, value):
                    self._add(local, own := self._value(value, guard, owner))
                    self._same[local] = local if local.mutable else self._who(value) or local
                    self._seen.latest[local] = value
                    if any(label.how == "answer" for label in own):
                        self._seen.face_up.discard(local)
                    if not local.mutable:
                        self._seen.values[local] = value
                        own = _NONE if _place_of(value) else own  # it is read where it is used
                case _:
                    own = self._value(step, guard, owner)
                    self._jumped |= guard if isinstance(step, tree.Jump) else _NONE
                    self._returned |= guard if isinstance(step, tree.Return) else _NONE
            read, guard = read | own, guard | self._jumped | self._returned
        return read

    def _pass(self, body: tree.Block, guard: Labels, owner: object) -> Labels:
        jumped, read = self._jumped, self._block(body, guard, owner)
        self._jumped = jumped
        return read

    def _value(self, node: tree.Node, guard: Labels, owner: object) -> Labels:
        match node:
            case tree.Use(local=local):
                return self._labels.get(local, _NONE)
            case tree.Action(body=body) | tree.Reduce(body=body):
                together = self._block(body, guard, owner)
                return together if isinstance(node, tree.Reduce) else _NONE
            case tree.Ask():
                return self._ask(node, guard, owner)
            case tree.Operation(
                name="choice" | "all" | "any", operands=[tree.Scalar() as test, *_]
            ):
                first = self._value(test, guard, owner)
                guard = guard | self._telling(test, first)
                rest = (self._value(x, guard, owner) for x in list(tree.children(node))[1:])
                return first.union(*rest)
            case tree.Effect(name="together"):
                players, steps = tree.children(node)
                self._single_out(node.span, guard | self._deciding(players))
                self._together += 1
                self._value(steps, _NONE, owner)
                self._together -= 1
                return _NONE
        parts = [self._value(child, guard, owner) for child in tree.children(node)]
        read = _NONE.union(*parts)
        match node:
            case tree.Place(variable=variable, given=given) if variable in self._secrets:
                return read | {Label("read", variable, given and self._who(given[0]))}
            case tree.Call(instance=called):
                return self._call(node, called, parts, guard)
            case tree.Operation(name="invoke", operands=[tree.Routine() as routine, *_]):
                return self._call(node, routine, parts, guard)
            case tree.Operation(name=name, operands=[tree.Node() as whole]) if name in SIZES:
                if isinstance(whole, tree.Use):
                    whole = self._seen.values.get(whole.local, whole)
                secret = (place := _place_of(whole)) and self._secrets.get(place.variable)
                if secret and secret.others_see != "nothing":
                    return frozenset(x._replace(how="size") for x in read - _open(read))
            case tree.Operation(name="can" | "repeats") if self._secrets or self._pieces:
                return read | {Label("size")}
            case tree.Operation(name=name) if name in _PIECES and self._pieces:
                return read | {Label("size")}
            case tree.Return():
                self._add(owner, _shown(read) if self._seen.is_face_up(node) else read)
            case tree.Effect(name="ask" | "next turn" | "take turn") if self._names_a_player(node):
                who = next(tree.children(node), None)
                labels = guard | (self._telling(who, parts[0]) if who else _NONE)
                if node.name != "ask":  # whoever holds a certain card may be meant to lead it
                    labels = frozenset(x for x in labels if not self._is_played(x.variable))
                self._single_out(node.span, labels)
                self._tell(node)
            case tree.Effect():
                self._effect(node, read)
        return read

    def _names_a_player(self, step: tree.Effect) -> bool:
        """It is no `again()` or `end_turn()`, nor a call for a move by luck."""
        first = step.operands[0] if step.operands else None
        if isinstance(first, int):
            return any(first >> move.index & 1 and move.kind != "chance" for move in self._moves)
        return not (isinstance(first, tree.Literal) and first.value < 0)

    def _single_out(self, span: Span, labels: Labels) -> None:
        """The labels decide which players are asked."""
        if labels := self._unheard(labels, "it decides who is asked next"):
            self._warnings[span] = _SINGLED.format(_named(labels))

    def _call(
        self,
        node: tree.Node,
        called: tree.Instance | tree.Routine,
        given: list[Labels],
        guard: Labels,
    ) -> Labels:
        acts = isinstance(called, tree.Routine) or called.acts
        if isinstance(called, tree.Routine) and called.name == WATCHING:
            # Whoever sees a pile sees what passes into or out of it, wherever that came from.
            watched = {passage.pile for passage, _ in self._symbols.triggers.watching}
            guard, *given = (
                frozenset(x for x in each if x.how == "read" and x.variable in watched)
                for each in (guard, *given)
            )
        if acts:
            self._tell(node)
            for param, labels in zip(called.params, given, strict=True):
                self._add(param, labels)
                self._told.add(param)
            guard = self._guards[called] = self._guards.get(called, _NONE) | guard
        if called not in self._entered:
            self._entered.add(called)
            left, self._jumped, self._returned = (self._jumped, self._returned), _NONE, _NONE
            read = self._block(called.body, guard if acts else _NONE, called)
            self._jumped, self._returned = left
            if not acts:
                self._add(called, read)
        own = self._labels.get(called, _NONE)
        return own if acts else own.union(*given)

    def _effect(self, node: tree.Effect, read: Labels) -> None:
        place = node.operands[0] if node.operands else None
        if node.name in ("write", "push", "write item") and isinstance(place, tree.Place):
            for label in _open(read) if place.variable in self._secrets else ():
                assert isinstance(label.owner, Span)
                self._warnings[label.owner] = _STORED.format(place.variable.name)
            if place.variable not in self._secrets:
                self._unheard(read, f"they see it go into `{place.variable.name}`")
        elif node.name == "say":
            self._say(node, read)
        if node.name == "turn over":
            self._turn_over(node)
        elif node.name in ("put cards", "put layer") and isinstance(place, tree.Place):
            cards = list(tree.children(node))[1]
            if place.variable in self._secrets:
                self._seen.bury(cards, read)
            else:
                self._seen.lay(cards)
        self._tell(node)

    def _say(self, step: tree.Effect, read: Labels) -> None:
        """What is said to a few is still a secret. The line of a `reveal` looks in every pile for
        its cards, and so is passed over."""
        heard = self._seen.is_all_but_one(next(tree.children(step)))
        if heard and not self._seen.sources(step) & self._turned:
            self._told.update(label.variable for label in read)

    def _turn_over(self, step: tree.Effect) -> None:
        """Whoever shows a card to all the others sees it too."""
        cards, to = tree.children(step)
        if isinstance(cards, tree.Use) and cards.local.mutable:
            self._turned.add(cards.local)
            cards = self._seen.latest[cards.local]
        to, read = self._seen.plain(to), self._value(cards, _NONE, None)
        if self._seen.is_all_but_one(to) or not _place_of(self._seen.plain(cards)):
            self._told.update(label.variable for label in read)
        others = isinstance(to, tree.Call) and to.instance.definition.name == "others"
        if self._symbols.players.size == 2:
            mover = any(getattr(each, "name", "") == "mover" for each in tree.children(to))
            others = not mover or any(self._is_owners(each.variable) for each in read)
        if others or self._seen.is_everyone(to):
            self._seen.lay(cards)
            self._seen.face_up |= read if _place_of(self._seen.plain(cards)) else set()

    def _tell(self, node: tree.Node) -> None:
        for local in set(_locals_in(node)) - self._told:
            self._told.add(local)
            if local in self._seen.values:
                self._tell(self._seen.values[local])

    def _unheard(self, labels: Labels, though: str) -> Labels:
        """Warns of the numbers among them that are secret only by default, and gives the rest."""
        spans = {x: x.owner for x in labels if x.how == "told answer" and isinstance(x.owner, Span)}
        for span in spans.values():
            self._warnings.setdefault(span, _UNHEARD.format(though))
        return labels.difference(spans)

    def _who(self, value: tree.Scalar) -> Hashable:
        match value:
            case tree.Operation(name="mover"):
                return "mover"
            case tree.Operation(name="checked" | "as", operands=[tree.Scalar() as inner, *_]):
                return self._who(inner)
            case tree.Use(local=local) if not local.mutable:
                return self._same.get(local, local)
        return ("seat", value.value) if isinstance(value, tree.Literal) else None

    def _telling(self, test: tree.Node, labels: Labels) -> Labels:
        """Those labels of a test that the other players certainly cannot know."""
        untold = self._seen.hides(test, self._told | self._seen.face_up)

        def tells(label: Label) -> bool:
            secret = self._secrets.get(label.variable) if label.variable else None
            if label.how == "told answer" or (label.how in ("answer", "glimpse") and secret):
                return untold or (label.how == "told answer" and not any(_locals_in(test)))
            if label.how != "read" or not secret or label.variable in self._told:
                return False
            return label.variable in self._lasting and secret.others_see != "top"

        return frozenset(filter(tells, labels))

    def _ask(self, ask: tree.Ask, guard: Labels, owner: object) -> Labels:
        def labels(*nodes: object) -> Labels:
            found = _NONE.union(
                *(self._value(x, guard, owner) for x in nodes if isinstance(x, tree.Node))
            )
            return found - _open(found) - _glimpsed(found)

        things, count, test = (
            labels(ask.things),
            labels(*ask.count),
            labels(ask.optional, *ask.where or ()),
        )
        domain, by = t.domain_of(ask.kind), self._who(ask.by)
        held = {x for x in things if x.how != "size" and _holds(x.variable, domain)}
        mine = {x for x in held if by and x.owner == by and self._is_owners(x.variable)}
        hidden = bool(held) or (
            isinstance(ask.kind, t.Int) and any(x.how != "size" for x in things)
        )
        self._found[ask] = tree.Secrecy(
            bool(things | count | test), bool(labels(*ask.count[-1:])),
            bool(labels(*ask.prompt)), hidden, bool(held - mine),
        )  # fmt: skip
        labels(ask.audience)
        who = _NONE if ask.luck else self._telling(ask.by, self._value(ask.by, guard, owner))
        self._played.update(x.variable for x in held if not ask.luck)
        if self._together:
            self._single_out(ask.span, _NONE if ask.luck else guard)
            return _NONE
        spoken = not ask.luck or ask.name == "roll"
        if who:
            self._single_out(ask.span, guard | who)
        elif spoken and (guard := self._unheard(guard, "it decides who is asked next")):
            self._warnings[ask.span] = _GUARDED.format(_named(guard))
        answer = frozenset(x._replace(how="answer") for x in held)
        if ask.luck and not spoken and ask.audience and self._seen.is_everyone(ask.audience):
            answer = _shown(answer)
            self._seen.face_up |= held if ask.name == "peek" else set()
        elif ask.name == "peek":
            self._seen.face_up -= held
        elif spoken and not ask.audience and all(self._seen.lies_open(x, ask.things) for x in held):
            answer = _shown(answer)
        if ask.audience and spoken:
            everyone = tree.constant_of(ask.audience) == (1 << self._symbols.players.size) - 1
            return _NONE if everyone else answer | {Label("told answer")}
        if ask.name == "peek":
            unseen = {x._replace(how="glimpse") for x in answer if x.how == "answer"}
            return frozenset(x._replace(how="size") for x in answer) | unseen
        if ask.luck and ask.name != "roll":
            return answer
        own = Label("told answer" if hidden else "open answer", None, ask.span)
        return answer or frozenset([own])

    def _is_played(self, variable: Variable | None) -> bool:
        return variable is not None and variable.role == "pile" and variable in self._played

    def _is_owners(self, variable: Variable | None) -> bool:
        keyed = variable is not None and variable.keys[:1] == (self._symbols.players,)
        return keyed and self._written(variable) == "owner"

    def _written(self, variable: Variable | None) -> str:
        return self._symbols.secret.get(variable, "") if variable else ""


def _open(labels: Labels) -> Labels:
    return frozenset(label for label in labels if label.how == "open answer")


def _glimpsed(labels: Labels) -> Labels:
    return frozenset(label for label in labels if label.how == "glimpse")


def _named(labels: Labels) -> str:
    read = (x.variable for x in labels if x.how in ("read", "glimpse"))
    return min((f"`{each.name}`" for each in read if each), default="an earlier answer")


def _shown(labels: Labels) -> Labels:
    return frozenset(x._replace(how="shown answer") if x.how == "answer" else x for x in labels)


def _holds(variable: Variable | None, domain: t.Domain | None) -> bool:
    """Whether a variable holds things of a kind; or numbers in a list or bundle, for no kind."""
    if variable is None:
        return False
    key = t.bundled(variable.type)
    if domain is None:
        return isinstance(key, t.Int) or (
            variable.length is not None and isinstance(variable.type, t.Int)
        )
    return domain in (key, t.domain_of(variable.type))


def _place_of(node: tree.Node) -> tree.Place | None:
    if isinstance(node, tree.Operation) and node.name in ("read", "held"):
        node = next(tree.children(node))
    return node if isinstance(node, tree.Place) else None


def _locals_in(node: tree.Node) -> Iterator[tree.Local]:
    if isinstance(node, tree.Use):
        yield node.local
    for child in tree.children(node):
        yield from _locals_in(child)


def _set_in(node: tree.Node) -> Iterator[tree.Local]:
    """The locals from outside it that a step may change."""
    if isinstance(node, tree.Set) and node.local.mutable:
        yield node.local
    for child in tree.children(node):
        yield from _set_in(child) if isinstance(child, tree.Step) else ()
