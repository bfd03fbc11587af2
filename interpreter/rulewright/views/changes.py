"""Says what differs between two positions, in the terms in which a viewer is shown them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.core.program import Position
from rulewright.diagnostics.report import listing
from rulewright.scene.model import Piece, Pile
from rulewright.views import contents, stacks, tiles, units
from rulewright.views.english import does, is_plural, noun, proper, whose
from rulewright.views.lens import Lens

_MOST = 6  # places or cards named in one phrase
_A_SUM = 100  # from here a number is taken for an amount, and told by how much it changed
_NUMBER = re.compile(r"-?[0-9][0-9,]{0,25}")


class Sort(NamedTuple):
    """Pieces that look alike."""

    owner: str | None
    name: str

    def called(self, count: int, mover: str | None = None) -> str:
        owner = whose(self.owner) if self.owner and self.owner != mover else "the"
        return f"{owner} {noun(self.name, count)}"


@dataclass
class Snapshot:
    piles: tuple[Pile, ...]
    refills: dict[str, set[str]] = field(default_factory=dict)
    """By name, the piles that are shuffled into a deck when it runs out."""
    standing: dict[str, Sort] = field(default_factory=dict)
    stacks: dict[str, list[Piece]] = field(default_factory=dict)
    """All that stands on each site, lowest first."""
    sighted: list[units.Seen] = field(default_factory=list)
    heaps: dict[Sort, Counter[str]] = field(default_factory=dict)
    tokens: dict[str, str] = field(default_factory=dict)
    """A player's only token goes by the player's name."""
    laid: tiles.Laid = field(default_factory=tiles.Laid)
    facts: dict[str | None, dict[str, str]] = field(default_factory=dict)
    """By player; the game's own are under None."""
    pauses: bool = False
    bundles: Collection[str] = ()
    """The headings of the facts that are bundles of things."""
    scores: dict[str, int | None] = field(default_factory=dict)
    """Only where no piece shows them: with heaps, or with no board."""

    @classmethod
    def of(cls, lens: Lens, position: Position, viewer: int) -> "Snapshot":
        shot = cls(contents.piles(lens, position, viewer, turned=False))
        for deck in (each for each in lens.model.variables if each.refills):
            names = [pile.name.replace("_", " ") for pile in (deck, *deck.refills)]
            shot.refills[names[0]] = set(names[1:])
        shot.sighted = units.seen(lens, position, viewer)
        apart = {unit.piece for unit in shot.sighted}
        for cell, pieces in contents.pieces(lens, position, viewer).items():
            assert lens.model.board
            for piece in (piece for piece in pieces if piece not in apart):
                alone = piece.key and piece.owner in lens.with_one_token
                site = lens.model.board.cells.members[cell]
                shot._add(replace(piece, key=piece.owner) if alone else piece, site)
        shot.laid = tiles.Laid.of(lens, position, viewer)
        asking, score = lens.asking(position, viewer), lens.model.score
        display = lens.model.display
        counted = not lens.model.board or any(v.role == "heap" for v in lens.model.variables)
        shot.bundles, shot.pauses = lens.bundle_facts, bool(lens.model.machine)
        shot.facts[None] = dict(asking.facts(display.panel))
        for index, player in enumerate(lens.players):
            shot.facts[player] = dict(asking.facts(display.each_player, index))
            shot.scores[player] = asking.number(score, index) if score and counted else None
        return shot

    def _add(self, piece: Piece, site: str) -> None:
        sort = Sort(piece.owner, piece.name.replace("_", " "))
        if piece.key:
            self.tokens[piece.key] = site
        elif piece.count:
            self.heaps.setdefault(sort, Counter())[site] = piece.count
        else:
            self.standing[site] = sort
            self.stacks.setdefault(site, []).append(piece)


@dataclass(frozen=True)
class Change:
    """Where a move's own line tells it, some things go without saying: its `mover`, the sites and
    cards that it `named`, and facts that are `quiet` or that repeat its `words`."""

    then: Snapshot
    now: Snapshot
    named: Collection[str] = ()
    mover: str | None = None
    words: Collection[str] = ()
    quiet: Collection[str] = ()

    def phrases(self) -> list[str]:
        laid = self.now.laid.since(self.then.laid, self.named, self.mover)
        standing = list(stacks.restacked(self.then.stacks, self.now.stacks)) or self._standing()
        board = [*laid, *standing, *self._heaps(), *self.tokens()]
        board += units.changes(self.then.sighted, self.now.sighted, self.named)
        scores = () if self.then.heaps or self.now.heaps else self._scores()
        return [*board, *self._piles(), *self._facts(), *scores]

    def receiver(self) -> str | None:
        """The one player whose piles have grown, if they are all that has changed."""
        pairs = zip(self.then.piles, self.now.piles, strict=True)
        grown = [after.owner for before, after in pairs if _size(after) > _size(before)]
        return grown[0] if len(grown) == 1 == len(self.phrases()) else None

    def drawer(self) -> tuple[str, "Change"] | None:
        """The one player whose hand has grown by a card, and what has changed besides."""
        pairs = list(zip(self.then.piles, self.now.piles, strict=True))
        grown = [now for was, now in pairs if now.held and _size(now) == _size(was) + 1]
        if len(grown) != 1 or grown[0].owner is None:
            return None
        piles = tuple(now if now is grown[0] else was for was, now in pairs)
        return grown[0].owner, replace(self, then=replace(self.then, piles=piles))

    def _standing(self) -> Iterator[str]:
        then, now, named = self.then.standing, self.now.standing, self.named
        went = [site for site in then if then[site] != now.get(site)]
        came = [site for site in now if then.get(site) != now[site]]
        for sort, sites in _by_sort(came, now).items():
            origins = [site for site in went if then[site].owner == sort.owner and site not in now]
            origins = [site for site in origins if site in named] or [
                site for site in origins if then[site] == sort
            ]
            if len(sites) == 1 == len(origins):
                went.remove(origins[0])
                was = then[origins[0]].called(1, self.mover)
                if not (sites[0] in named and origins[0] in named):
                    yield f"{was} goes from {origins[0]} to {sites[0]}"
                if then[origins[0]] != sort:
                    yield f"{was} becomes {_a(sort.name)}"
                continue
            turned = [site for site in sites if site in then]
            went = [site for site in went if site not in turned]
            for old, alike in _by_sort(turned, then).items():
                one, place = len(alike) == 1, f"on {_sites(alike)}"
                if old.name == sort.name and sort.owner:
                    which = f"the {noun(old.name, len(alike))} {place}"
                    yield f"{which} turn{'s' * one} to {proper(sort.owner)}"
                else:
                    new = _a(sort.name) if one else noun(sort.name, 2)
                    yield f"{old.called(len(alike), self.mover)} {place} become{'s' * one} {new}"
            added = [site for site in sites if site not in then]
            if any(site not in named for site in added):
                alone = len(added) == 1 and sort.owner in (None, self.mover)
                which = _a(sort.name) if alone else sort.called(len(added), self.mover)
                yield f"{which} {_are(added)} put on {_sites(added)}"
        for sort, sites in _by_sort(went, then).items():
            fate = "taken off" if sort.owner == self.mover and sites[0] in named else "taken"
            yield f"{sort.called(len(sites), self.mover)} on {_sites(sites)} {_are(sites)} {fate}"

    def _heaps(self) -> Iterator[str]:
        for sort in dict.fromkeys([*self.then.heaps, *self.now.heaps]):
            then, now = (shot.heaps.get(sort, Counter()) for shot in (self.then, self.now))
            lost, gained = then - now, now - then
            if all(site in self.named for site in lost + gained):
                continue
            count = max(lost.total(), gained.total())
            owner = f"{sort.owner} " if sort.owner and sort.owner != self.mover else ""
            some, one = f"{count:,} {owner}{noun(sort.name, count)}", count == 1
            source, target = _sites(list(lost)), _sites(list(gained))
            if not gained:
                yield f"{some} leave{'s' * one} {source}"
                yield from self._scores()
            elif not lost:
                yield f"{some} go{'es' * one} on {target}"
            elif lost.total() == gained.total() and len(gained) == 1:
                yield f"{some} go{'es' * one} from {source} to {target}"
            else:
                spread = len(lost) == 1 and lost.total() == gained.total()
                yield (
                    f"{some} spread from {source}"
                    if spread
                    else f"{noun(sort.name, 2)} move among {len(lost + gained)} places"
                )
                yield from self._scores()

    def _scores(self) -> Iterator[str]:
        for player, score in self.now.scores.items():
            if score and (was := self.then.scores[player]) is not None and score > was:
                gain = does(proper(player), f"score {score - was:,}")
                yield gain.removeprefix(f"{proper(player)} " * (player == self.mover))

    def tokens(self) -> Iterator[str]:
        then, now = self.then.tokens, self.now.tokens
        for token in dict.fromkeys([*then, *now]):
            if (site := now.get(token)) != then.get(token) and site not in self.named:
                if site and token == self.mover:
                    yield f"now on {site}"
                else:
                    name = proper(token) if token in self.now.facts else token
                    yield does(name, f"go to {site}" if site else "leave the board")

    def _piles(self) -> Iterator[str]:
        for before, after in zip(self.then.piles, self.now.piles, strict=True):
            where, new = _where(after), _cards(after) - _cards(before)
            names, gained = list(new.elements()), _size(after) - _size(before)
            if source := self._reshuffled(before, after):
                verb = "are" if is_plural(source.name) else "is"
                yield f"{_where(source)} {verb} shuffled into {where}"
            elif names and gained == 0 and before.hidden:
                yield f"{where} shows {listing(names, most=2 * _MOST)}"
            elif names and len(names) <= _MOST and gained >= 0:
                if not all(name in self.named for name in names):
                    yield f"{listing(_counted(new))} go{'es' * (len(names) == 1)} to {where}"
            elif gained > 0 and not (gained == 1 and self.named):
                yield f"{'a card goes' if gained == 1 else f'{gained} cards go'} to {where}"

    def _reshuffled(self, before: Pile, after: Pile) -> Pile | None:
        """The pile that has just been emptied into a deck which ran out, if there is one."""
        if after.name not in self.then.refills or not _size(before) <= 1 < _size(after):
            return None
        for was, now in zip(self.then.piles, self.now.piles, strict=True):
            own = was.name in self.then.refills[after.name] and was.owner in (None, after.owner)
            if own and _size(was) and not _size(now):
                return was
        return None

    def _facts(self) -> Iterator[str]:
        alike: dict[str, list[str]] = {}
        for player, now in self.now.facts.items():
            then = self.then.facts[player]
            each = [
                _fact(name, then.get(name, ""), text)
                for name, text in now.items()
                if then.get(name) != text
                and self._is_news(player, name, text)
                and name not in self.now.bundles
            ]
            for name in self.now.bundles:
                was, held = (_amounts(facts.get(name, "")) for facts in (then, now))
                changes = [
                    *(f"+{n} {k}" for k, n in (held - was).items()),
                    *(f"-{n} {k}" for k, n in (was - held).items()),
                ]
                each += [f"{name} {', '.join(changes)}"] * bool(changes)
            if each and player in (None, self.mover):
                yield ", ".join(each)
            elif each and player:
                alike.setdefault(", ".join(each), []).append(whose(player))
        yield from (f"{listing(owners, most=16)} {text}" for text, owners in alike.items())

    def _is_news(self, player: str | None, name: str, text: str) -> bool:
        """A move's own line is kept to numbers, and to what a player has newly come by."""
        if name in self.quiet or (player is None and list(self.words)[1:] == [text]):
            return False
        if self.now.pauses and name not in self.then.facts[player] and _NUMBER.fullmatch(text):
            return False  # it has only come into sight
        new = player and name not in self.then.facts[player] and text not in self.words
        return bool(_NUMBER.fullmatch(text) or new or not self.words)


def _amounts(text: str) -> Counter[str]:
    return Counter({kind: int(count) for count, kind in re.findall(r"(?:^|, )(\d+) ([^,]+)", text)})


def _fact(name: str, was: str, text: str) -> str:
    if not (_NUMBER.fullmatch(was) and _NUMBER.fullmatch(text)):
        return f"{name}: {text}"
    then, now = (int(number.replace(",", "")) for number in (was, text))
    return f"{name} {now - then:+,}" if max(abs(then), abs(now)) >= _A_SUM else f"{name} now {text}"


def _by_sort(sites: list[str], standing: dict[str, Sort]) -> dict[Sort, list[str]]:
    found: dict[Sort, list[str]] = {}
    for site in sites:
        found.setdefault(standing[site], []).append(site)
    return found


def _sites(sites: list[str]) -> str:
    return listing(sites) if len(sites) <= _MOST else f"{len(sites)} places"


def _are(sites: list[str]) -> str:
    return "is" if len(sites) == 1 else "are"


def _a(name: str) -> str:
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _where(pile: Pile) -> str:
    return f"{whose(pile.owner) if pile.owner else 'the'} {pile.name}"


def _counted(cards: Counter[str]) -> list[str]:
    return [f"{count} {noun(name, count)}" if count > 1 else name for name, count in cards.items()]


def _cards(pile: Pile) -> Counter[str]:
    return Counter(card.name for card in pile.cards)


def _size(pile: Pile) -> int:
    return len(pile.cards) + (pile.hidden or 0)
