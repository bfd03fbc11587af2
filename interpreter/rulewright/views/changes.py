"""Says what differs between two positions, in the terms in which a viewer is shown them."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rulewright.core.program import Position
from rulewright.diagnostics.report import listing
from rulewright.scene.model import Piece, Pile
from rulewright.views import contents
from rulewright.views.lens import Lens

_MOST = 6  # places named in one phrase


@dataclass(frozen=True)
class Snapshot:
    standing: dict[str, str]
    """By site, the name of the piece there."""
    heaps: dict[tuple[str, str], int]
    tokens: dict[str, str]
    piles: tuple[Pile, ...]
    facts: dict[str, str]

    @classmethod
    def of(cls, lens: Lens, position: Position, viewer: int) -> "Snapshot":
        shot = cls({}, {}, {}, contents.piles(lens, position, viewer), {})
        for cell, pieces in contents.pieces(lens, position, viewer).items():
            assert lens.world.board
            site = lens.world.board.cells.members[cell]
            for piece in pieces:
                if piece.key:
                    shot.tokens[piece.key] = site
                elif piece.count:
                    shot.heaps[_name(piece), site] = piece.count
                else:
                    shot.standing[site] = _name(piece)
        ruleset, asking = lens.ruleset, lens.asking(position, viewer)
        shot.facts.update(asking.facts(ruleset.display.panel))
        for index, player in enumerate(lens.players):
            facts = asking.facts(ruleset.display.each_player, index)
            shot.facts.update((f"{player}'s {name}", text) for name, text in facts)
        return shot


def _name(piece: Piece) -> str:
    return " ".join(filter(None, (piece.owner, piece.name.replace("_", " "))))


def describe(then: Snapshot, now: Snapshot, named: Collection[str] = ()) -> list[str]:
    """`named` are the sites and cards of the move itself, whose own effect goes without saying."""
    phrases = [*_standing(then, now, named), *_heaps(then, now), *_piles(then, now, named)]
    for token in dict.fromkeys([*then.tokens, *now.tokens]):
        if (site := now.tokens.get(token)) != then.tokens.get(token) and site not in named:
            phrases.append(f"{token} to {site}" if site else f"{token} leaves the board")
    for name, text in now.facts.items():
        if (was := then.facts.get(name)) != text:
            phrases.append(f"{name}: {text}" if was is None else f"{name}: {was} → {text}")
    return phrases


def _sites(sites: list[str]) -> str:
    return listing(sites) if len(sites) <= _MOST else f"{len(sites)} places"


def _standing(then: Snapshot, now: Snapshot, named: Collection[str]) -> Iterator[str]:
    came: dict[str, list[str]] = {}
    went: dict[str, list[str]] = {}
    for before, after, changed in ((then, now, came), (now, then, went)):
        for site, name in after.standing.items():
            if before.standing.get(site) != name:
                changed.setdefault(name, []).append(site)
    emptied = any(site not in now.standing for site in then.standing)
    for name, sites in came.items():
        origins = [site for site in went.get(name, ()) if site not in now.standing]
        if len(sites) == 1 == len(origins):
            went[name].remove(origins[0])
            if not (sites[0] in named and origins[0] in named):
                yield f"{name} from {origins[0]} to {sites[0]}"
        elif emptied or not all(site in named for site in sites):
            yield f"{name} on {_sites(sites)}"
    for name, sites in went.items():
        # Where pieces only turn over, what they have become says it all.
        if sites and emptied:
            yield f"{name} off {_sites(sites)}"


def _heaps(then: Snapshot, now: Snapshot) -> Iterator[str]:
    changes: dict[str, list[tuple[int, str]]] = {}
    for name, site in dict.fromkeys([*then.heaps, *now.heaps]):
        was, count = (shot.heaps.get((name, site), 0) for shot in (then, now))
        if was != count:
            changes.setdefault(name, []).append((abs(count - was), f"{site} {was} → {count}"))
    for name, each in changes.items():
        largest = sorted(each, key=lambda change: -change[0])[
            : _MOST // 2 if len(each) > _MOST else None
        ]
        more = f" and {len(each) - len(largest)} more" if len(each) > len(largest) else ""
        yield f"{name}: {', '.join(change[1] for change in each if change in largest)}{more}"


def _piles(then: Snapshot, now: Snapshot, named: Collection[str]) -> Iterator[str]:
    for before, after in zip(then.piles, now.piles, strict=True):
        where = f"{after.owner}'s {after.name}" if after.owner else after.name
        seen = Counter(card.name for card in after.cards) - Counter(
            card.name for card in before.cards
        )
        gained = len(after.cards) + (after.hidden or 0) - len(before.cards) - (before.hidden or 0)
        names = list(seen.elements())
        if names and gained == 0 and before.hidden:
            yield f"{where} shows {', '.join(names)}"
        elif names and len(names) <= _MOST and gained >= 0:
            if not all(name in named for name in names):
                yield f"{', '.join(names)} to {where}"
        elif gained > 0 and not (gained == 1 and named):
            yield f"{gained} card{'s' * (gained > 1)} to {where}"
