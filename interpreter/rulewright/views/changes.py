"""Says what differs between two positions, in the terms in which a viewer is shown them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from rulewright.core.program import Position
from rulewright.diagnostics.report import listing
from rulewright.scene.model import Dice, Piece, Pile
from rulewright.views import contents, stacks, tiles, units
from rulewright.views.deeds import Deed, Kind
from rulewright.views.english import a, does, is_plural, noun, pile, proper, so_many, whose
from rulewright.views.lens import Lens

_MOST = 6  # places or cards named in one phrase
_LONGEST_FACT = 30  # letters; a longer one is for the panel alone
_A_SUM = 100  # from here a number is taken for an amount, and told by how much it changed
_NUMBER = re.compile(r"-?[0-9][0-9,]{0,25}")


class Sort(NamedTuple):
    """Pieces that look alike."""

    owner: str | None
    name: str

    def called(self, count: int, mover: str | None = None) -> str:
        owner = whose(self.owner) if self.owner and self.owner != mover else "the"
        return f"{owner} {noun(self.name, count)}"

    def on(self, kind: Kind, sites: list[str], phrase: str) -> Deed:
        return Deed(kind, phrase, (), tuple(sites), (self.name,), len(sites))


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
    dice: tuple[Dice, ...] = ()
    pauses: bool = False
    plural: Collection[str] = ()
    titles: Mapping[str, str] = field(default_factory=dict)
    """What to call the sites whose names would mislead."""
    bundles: Collection[str] = ()
    """The headings of the facts that are bundles of things."""
    lists: Collection[str] = ()
    """The same, for lists."""
    scores: dict[str, int | None] = field(default_factory=dict)
    """Only where no piece shows them: with heaps, with no board, or in a variable."""
    tallied: bool = False
    """The score is a variable that no fact shows, so every change to it is told."""

    @classmethod
    @lru_cache(maxsize=8)  # a move begins where the last ended, and is both told and played out
    def of(cls, lens: Lens, position: Position, viewer: int) -> "Snapshot":
        shot = cls(contents.piles(lens, position, viewer, turned=False))
        for deck in (each for each in lens.model.variables if each.refills):
            names = [each.name.replace("_", " ") for each in (deck, *deck.refills)]
            shot.refills[names[0]] = set(names[1:])
        shot.sighted = units.seen(lens, position, viewer)
        apart = {unit.piece for unit in shot.sighted}
        for cell, pieces in contents.pieces(lens, position, viewer).items():
            assert lens.model.board
            for piece in (piece for piece in pieces if piece not in apart):
                alone = piece.key and piece.owner in lens.with_one_token
                site = lens.model.board.cells.members[cell]
                shot._add(replace(piece, key=piece.owner) if alone else piece, site)
        shot.plural, shot.titles = lens.plural, lens.titles
        shot.dice = contents.dice(lens, position, viewer)
        shot.laid = tiles.Laid.of(lens, position, viewer)
        asking, score = lens.asking(position, viewer), lens.model.score
        display = lens.model.display
        stored = any(v.name == "score" for v in lens.model.variables)
        shot.tallied = stored and all(name != "score" for name, _ in display.each_player)
        heaps = any(v.role == "heap" for v in lens.model.variables)
        counted = shot.tallied or heaps or not lens.model.board
        shot.bundles, shot.pauses = lens.bundle_facts, bool(lens.model.machine)
        shot.lists = lens.list_facts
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

    def deeds(self) -> list[Deed]:
        board = [*self._laid(), *(self._restacked() or self._standing()), *self._heaps()]
        board += [*self.tokens(), *units.changes(self.then.sighted, self.now.sighted, self.named)]
        heaps = (self.then.heaps or self.now.heaps) and not self.now.tallied
        scores = () if heaps else self._scores()
        return [*self._dice(), *board, *self._piles(), *self._facts(), *scores]

    def phrases(self) -> list[str]:
        return [deed.phrase for deed in self.deeds() if deed.phrase]

    def receiver(self) -> str | None:
        """The one player whose piles have grown, if they are all that has changed."""
        pairs = zip(self.then.piles, self.now.piles, strict=True)
        grown = [after.owner for before, after in pairs if _size(after) > _size(before)]
        return grown[0] if len(grown) == 1 == len(self.phrases()) else None

    def dealt(self) -> tuple[Pile, "Change"] | None:
        """The one pile that has grown by a card, or the one hand; and what has changed besides."""
        pairs = list(zip(self.then.piles, self.now.piles, strict=True))
        grown = [now for was, now in pairs if _size(now) == _size(was) + 1]
        grown = [each for each in grown if each.held] or grown
        if len(grown) != 1:
            return None
        piles = tuple(now if now is grown[0] else was for was, now in pairs)
        return grown[0], replace(self, then=replace(self.then, piles=piles))

    def heaped(self) -> set[str]:
        """The sites on which a heap has grown or shrunk."""
        then, now = (
            {(sort, *each) for sort, heaps in shot.heaps.items() for each in heaps.items()}
            for shot in (self.then, self.now)
        )
        return {site for _, site, _ in then ^ now}

    def _dice(self) -> Iterator[Deed]:
        for dice in self.now.dice:
            if dice.faces and dice not in self.then.dice:
                yield Deed("rolled", things=(dice.name,), count=len(dice.faces))

    def _laid(self) -> Iterator[Deed]:
        then, now = self.then.laid, self.now.laid
        if then != now:
            sites = tuple(site for site in now.tiles if now.tiles[site] != then.tiles.get(site))
            phrase = "; ".join(now.since(then, self.named, self.mover))
            things = tuple(now.tiles[site][0] for site in sites)
            yield Deed("placed" if sites else "changed", phrase, (), sites, things, len(sites))

    def _restacked(self) -> list[Deed]:
        then, now = self.then.stacks, self.now.stacks
        if not (phrase := "; ".join(stacks.restacked(then, now))):
            return []
        rise = {site: len(now.get(site, ())) - len(then.get(site, ())) for site in then | now}
        sources = tuple(site for site in rise if rise[site] < 0)
        targets = tuple(site for site in rise if rise[site] > 0)
        things = tuple(now[site][-1].name for site in targets)
        count = sum(rise[site] for site in targets)
        return [Deed("moved" if sources else "placed", phrase, sources, targets, things, count)]

    def _standing(self) -> Iterator[Deed]:
        then, now, named = self.then.standing, self.now.standing, self.named
        went = [site for site in then if then[site] != now.get(site)]
        came = [site for site in now if then.get(site) != now[site]]
        for sort, sites in _by_sort(came, now).items():
            origins = [site for site in went if then[site].owner == sort.owner and site not in now]
            origins = [site for site in origins if site in named] or [
                site for site in origins if then[site] == sort
            ]
            if len(sites) == 1 == len(origins):
                (origin,), (site,) = origins, sites
                went.remove(origin)
                was = then[origin].called(1, self.mover)
                plain = site in named and origin in named
                phrase = "" if plain else f"{was} goes from {origin} to {site}"
                yield Deed("moved", phrase, (origin,), (site,), (then[origin].name,))
                if then[origin] != sort:
                    yield sort.on("turned", sites, f"{was} becomes {a(sort.name)}")
                continue
            turned = [site for site in sites if site in then]
            went = [site for site in went if site not in turned]
            for old, alike in _by_sort(turned, then).items():
                one, place = len(alike) == 1, f"on {_sites(alike)}"
                if old.name == sort.name and sort.owner:
                    which, fate = f"the {noun(old.name, len(alike))}", f"to {proper(sort.owner)}"
                    yield sort.on("turned", alike, f"{which} {place} turn{'s' * one} {fate}")
                else:
                    which = old.called(len(alike), self.mover)
                    new = a(sort.name) if one else noun(sort.name, 2)
                    yield sort.on("turned", alike, f"{which} {place} become{'s' * one} {new}")
            if added := [site for site in sites if site not in then]:
                alone = len(added) == 1 and sort.owner in (None, self.mover)
                which = a(sort.name) if alone else sort.called(len(added), self.mover)
                which = re.sub("^the", str(len(added)), which)
                where = _sites([self.now.titles.get(site, site) for site in added])
                phrase = f"{which} {_are(added)} put on {where}"
                yield sort.on("placed", added, "" if {*added} <= {*named} else phrase)
        for sort, sites in _by_sort(went, then).items():
            fate = "taken off" if sort.owner == self.mover and sites[0] in named else "taken"
            which = f"{sort.called(len(sites), self.mover)} on {_sites(sites)}"
            phrase = f"{which} {_are(sites)} {fate}"
            yield Deed("captured", phrase, tuple(sites), (), (sort.name,), len(sites))

    def _heaps(self) -> Iterator[Deed]:
        for sort in dict.fromkeys([*self.then.heaps, *self.now.heaps]):
            then, now = (shot.heaps.get(sort, Counter()) for shot in (self.then, self.now))
            lost, gained = then - now, now - then
            if not (count := max(lost.total(), gained.total())):
                continue
            owner = f"{sort.owner} " if sort.owner and sort.owner != self.mover else ""
            some, one = f"{count:,} {owner}{noun(sort.name, count)}", count == 1
            source, target = _sites(list(lost)), _sites(list(gained))
            even = lost.total() == gained.total()
            if not gained:
                phrase = f"{some} leave{'s' * one} {source}"
            elif not lost:
                phrase = f"{some} go{'es' * one} on {target}"
            elif even and len(gained) == 1:
                phrase = f"{some} go{'es' * one} from {source} to {target}"
            elif even and len(lost) == 1:
                phrase = f"{some} spread from {source}"
            else:
                phrase = f"{noun(sort.name, 2)} move among {len(lost + gained)} places"
            plain = all(site in self.named for site in lost + gained)
            kind: Kind = "moved" if lost and gained else "lifted" if lost else "dropped"
            yield Deed(kind, "" if plain else phrase, (*lost,), (*gained,), (sort.name,), count)
            if lost and not (plain or self.now.tallied or (even and len(gained) == 1)):
                yield from self._scores()

    def _scores(self) -> Iterator[Deed]:
        subject = self.mover  # until another player is named
        for player, score in self.now.scores.items():
            was = self.then.scores[player]
            rise = 0 if score is None or was is None else score - was
            if rise > 0 or (rise and self.now.tallied):
                lost = f"lose {-rise:,} {noun('point', -rise)}"
                words = f"score {rise:,}" if rise > 0 else lost
                gain = does(proper(player), words, player in self.now.plural)
                phrase = gain.removeprefix(f"{proper(player)} " * (player == subject))
                subject = None
                yield Deed("changed", phrase, things=("score",), count=abs(rise))

    def tokens(self) -> Iterator[Deed]:
        then, now = self.then.tokens, self.now.tokens
        for token in dict.fromkeys([*then, *now]):
            if (site := now.get(token)) == (was := then.get(token)):
                continue
            name = proper(token) if token in self.now.facts else token
            many = token in self.now.plural if token in self.now.facts else None
            phrase = does(name, f"go to {site}" if site else "leave the board", many)
            if site and (token == self.mover or site in self.named):
                phrase = "" if site in self.named else f"now on {site}"
            kind: Kind = "moved" if was and site else "placed" if site else "captured"
            yield Deed(kind, phrase, (was,) if was else (), (site,) if site else (), (token,))

    def _piles(self) -> Iterator[Deed]:
        pairs = list(enumerate(zip(self.then.piles, self.now.piles, strict=True)))
        pairs = [(at, pair) for at, pair in pairs if pair[0] != pair[1]]
        gone = {at: _cards(before) - _cards(after) for at, (before, after) in pairs}
        shrunk = [at for at, (before, after) in pairs if _size(after) < _size(before)]
        came = sum((_cards(now) - _cards(was) for _, (was, now) in pairs), Counter[str]())
        # A move's line does not repeat the cards that it names, unless more went than it named.
        said = {name for name, times in Counter(self.named).items() if came[name] <= times}
        for at, (before, after) in pairs:
            where, new = _where(after), _cards(after) - _cards(before)
            names, gained = tuple(new.elements()), _size(after) - _size(before)
            kind: Kind = "moved"
            phrase = ""
            if source := self._reshuffled(before, after):
                verb = "are" if is_plural(source.name) else "is"
                phrase = f"{_where(source)} {verb} shuffled into {where}"
            elif names and gained == 0 and before.hidden:
                kind, phrase = "turned", f"{where} shows {listing(names, most=2 * _MOST)}"
            elif names and len(names) <= _MOST and gained >= 0:
                if not said.issuperset(names):
                    one = len(names) == 1 and not is_plural(names[0])
                    some = listing([so_many(*each, after.tiles) for each in new.items()])
                    phrase = f"{some} go{'es' * one} to {where}"
            elif gained > 0 and not (gained == 1 and self.named):
                thing = "tile" if after.tiles else "card"
                some = f"a {thing} goes" if gained == 1 else f"{gained} {thing}s go"
                phrase = f"{some} to {where}"
            elif gained <= 0:
                continue
            sources = [each for each in gone if gone[each] & new] or shrunk
            if all(self.then.piles[each].stacked for each in sources) and kind == "moved":
                kind = "dealt"
            sources *= kind != "turned"
            yield Deed(kind, phrase, tuple(sources), (at,), names, max(gained, len(names)))

    def _reshuffled(self, before: Pile, after: Pile) -> Pile | None:
        """The pile that has just been emptied into a deck which ran out, if there is one."""
        if after.name not in self.then.refills or not _size(before) <= 1 < _size(after):
            return None
        for was, now in zip(self.then.piles, self.now.piles, strict=True):
            own = was.name in self.then.refills[after.name] and was.owner in (None, after.owner)
            if own and _size(was) and not _size(now):
                return was
        return None

    def _facts(self) -> Iterator[Deed]:
        alike: dict[Deed, list[str]] = {}
        for player, now in self.now.facts.items():
            if (then := self.then.facts[player]) == now:
                continue
            names = tuple(name for name in then | now if then.get(name) != now.get(name))
            spent = player and any(_is_less(now.get(x, ""), then.get(x, "")) for x in names)
            deed = Deed("paid" if spent else "changed", things=names)
            each = []
            for name, text in now.items():
                if then.get(name) == text or name in self.now.bundles:
                    continue
                if name in self.now.lists and (added := _added(then.get(name, ""), text)):
                    if name not in self.quiet and not {*added} <= {*self.words}:
                        each.append(f"“{name}” now includes {listing(added, most=_MOST)}")
                elif self._is_news(player, name, text):
                    each.append(_fact(name, then.get(name, ""), text))
            for name in self.now.bundles:
                was, held = (_amounts(facts.get(name, "")) for facts in (then, now))
                changes = [
                    *(f"+{n} {k}" for k, n in (held - was).items()),
                    *(f"-{n} {k}" for k, n in (was - held).items()),
                ]
                each += [f"{name} {', '.join(changes)}"] * bool(changes)
            if each and player in (None, self.mover):
                yield deed._replace(phrase=", ".join(each))
            elif each and player:
                alike.setdefault(deed._replace(phrase=", ".join(each)), []).append(whose(player))
            else:
                yield deed
        for deed, owners in alike.items():
            yield deed._replace(phrase=f"{listing(owners, most=16)} {deed.phrase}")

    def _is_news(self, player: str | None, name: str, text: str) -> bool:
        """A move's own line is kept to numbers, and to what a player has newly come by."""
        if (
            len(text) > _LONGEST_FACT
            or name in self.quiet
            or (player is None and list(self.words)[1:] == [text])
        ):
            return False
        if self.now.pauses and name not in self.then.facts[player] and _NUMBER.fullmatch(text):
            return False  # it has only come into sight
        new = player and name not in self.then.facts[player] and text not in self.words
        return bool(_NUMBER.fullmatch(text) or new or not self.words)


def _amounts(text: str) -> Counter[str]:
    return Counter({kind: int(count) for count, kind in re.findall(r"(?:^|, )(\d+) ([^,]+)", text)})


def _added(was: str, text: str) -> list[str]:
    """What a list has gained, if it has lost nothing and is shown whole."""
    then, now = (Counter(filter(None, each.split(", "))) for each in (was, text))
    return [*(now - then).elements()] if then <= now and "…" not in now else []


def _is_less(text: str, was: str) -> bool:
    if _NUMBER.fullmatch(was) and _NUMBER.fullmatch(text):
        return int(text.replace(",", "")) < int(was.replace(",", ""))
    return _amounts(text) < _amounts(was)


def _fact(name: str, was: str, text: str) -> str:
    if {was, text} == {"yes", "no"}:  # its name may be any part of speech
        return f"“{name}” is {'now' if text == 'yes' else 'no longer'} true"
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


def _where(each: Pile) -> str:
    return pile(each.name, each.owner)


def _cards(each: Pile) -> Counter[str]:
    return Counter(card.name for card in each.cards)


def _size(each: Pile) -> int:
    return len(each.cards) + (each.hidden or 0)
