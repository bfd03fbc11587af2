"""How pieces look, and how the last move and the legal targets are marked, on any board."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from rulewright.scene.colour import distance, mix
from rulewright_cli.terminal.drawing.canvas import DIM, Canvas, Ink, Palette, Run, clip, span_of
from rulewright_cli.terminal.drawing.colours import (
    BLACK,
    LAST_MOVE,
    ON_YELLOW,
    TARGET,
    WHITE,
    WINNING,
    against,
    legible,
)

if TYPE_CHECKING:
    from rulewright.scene import Piece, Scene, Seat, Site

FOG = "≈"
FEW_TARGETS = 12
MANY_TARGETS = 40


class Marks:
    def __init__(self, scene: Scene, palette: Palette, targets: Mapping[str, str]) -> None:
        """`targets` gives, by site, what to type for it, where that is not its name."""
        self.colour = palette.colour
        self.ascii = palette.ascii
        self._recolours = palette.recolours
        self.base = scene.board.colour if scene.board else "#808080"
        if scene.board and scene.board.style == "maze":
            self.base = mix(self.base, BLACK, 0.85)
        # On squares of many colours, a small figure in its owner's colour would be lost.
        self._chips = bool(scene.board and scene.board.style == "track")
        self._wandering = bool(scene.board and scene.board.cropped and scene.board.style == "hexes")
        sites = scene.board.sites if scene.board else ()
        spare = [*scene.reserve, *(piece for seat in scene.seats for piece in seat.reserve)]
        self._pieces = [piece for site in sites for piece in site.pieces] + spare
        self._winning = (
            {name for line in scene.board.winning for name in line} if scene.board else ()
        )
        played = [site for site in sites if site.played]
        self._played = {n for s in played for p in s.pieces for n in p.joined}
        self._played |= {site.name for site in played}
        self._turning = any(site.changed and self._is_turned(site) for site in sites)
        self.fog = any(site.fogged for site in sites)
        self.stacking = any(site.stacked for site in sites)
        self.wordy = self.stacking or any(piece.badges for site in sites for piece in site.pieces)
        looks = [seat.piece.look for seat in scene.seats if seat.piece]
        kinds = {(p.look + mark, p.letter) for p in self._pieces for mark in (p.caption, "")}
        self._alike = _repeated(looks) | _repeated([look for look, _ in kinds])
        ways = (
            [self.seat_look(seat) for seat in scene.seats],
            [seat.name[0] for seat in scene.seats],
            [str(number) for number in range(1, len(scene.seats) + 1)],
        )
        signs = next(way for way in ways if all(way) and not _repeated(way))
        self._initials = {seat.name: sign for seat, sign in zip(scene.seats, signs, strict=True)}
        # Where nearly any free place will do, marking them all says nothing.
        free = [site.name for site in sites if site.kind == "cell" and not site.pieces]
        anywhere = len(set(free) & set(targets)) > min(
            MANY_TARGETS, max(FEW_TARGETS, 0.75 * len(free))
        )
        self.targets = {} if anywhere else targets
        self.offered = targets.keys()
        """Every site and segment that a move names, marked or not."""

    def look(self, piece: Piece) -> str:
        if self._is_chip(piece) or (piece.badges and piece.owner and not self.colour):
            return piece.letter
        return self._look(piece.look, piece.letter)

    def ink(self, piece: Piece, ground: str) -> Ink:
        if self._is_chip(piece) or (piece.owner and (piece.badges or self._wandering)):
            return Ink(against(piece.colour, 1), piece.colour, bold=True)
        return Ink(legible(piece.colour, ground), bold=True)

    def chip(self, piece: Piece) -> Run:
        """On a ground of its own colour, to be seen on any other."""
        number = piece.caption if piece.count is None else str(piece.count)
        return self._owned(piece) + number, Ink(against(piece.colour, 1), piece.colour, bold=True)

    def badge(self, seat: Seat) -> Run:
        """A sign for a player, which is no other's."""
        return self._initials[seat.name], Ink(against(seat.colour, 1), seat.colour, bold=True)

    def _owned(self, piece: Piece) -> str:
        """Its look, after its owner's sign if only colour would tell it from a rival's."""
        look = self.look(piece)
        rivals = (other for other in self._pieces if other.owner not in (None, piece.owner))
        if piece.owner and not self.colour and any(self.look(other) == look for other in rivals):
            return self._initials[piece.owner] + look
        return look

    def sample(self, piece: Piece) -> Run:
        """As it is on the board, to be shown beside it."""
        ink = self.ink(piece, self.base)
        return self._owned(piece), ink._replace(ground=ink.ground or self.base)

    def _is_chip(self, piece: Piece) -> bool:
        return self._chips and bool(piece.key and piece.owner)

    def seat_look(self, seat: Seat) -> str:
        return self.look(seat.piece) if seat.piece else ""

    def seat_ink(self, seat: Seat) -> Ink:
        ink = self.ink(seat.piece, self.base) if seat.piece else Ink()
        return ink._replace(ground=ink.ground or self.base)

    def ground(self, site: Site, base: str | None = None, quiet: bool = False) -> str:
        """The site's background. With `quiet`, being a target or just changed does not show."""
        ground = site.colour or base or self.base
        for piece in site.pieces:
            if piece.shape == "block":
                ground = mix(ground, piece.colour, 0.55)
        if site.fogged:
            ground = mix(ground, BLACK, 0.3)
        if site.highlighted:
            ground = mix(ground, WHITE, 0.3)
        if site.name in self._winning:
            return mix(ground, WINNING if distance(ground, WINNING) > 120 else WHITE, 0.5)
        if site.halo and site.pieces:
            return mix(ground, site.halo, 0.55)
        if site.name in self.targets and site.pieces and not quiet:
            return mix(ground, TARGET, 0.4)
        if site.changed and not quiet:
            tint = LAST_MOVE if distance(site.colour or self.base, LAST_MOVE) > 60 else ON_YELLOW
            return mix(
                ground, tint, 0.22 if self._is_turned(site) else 0.6 if self._turning else 0.4
            )
        return ground

    def pieces(self, pieces: Sequence[Piece], room: int, ground: str) -> list[Run]:
        """As much as fits of what stands on a site. Tokens come first, since they move."""
        ordered = sorted(pieces, key=lambda piece: piece.key is None)
        inks = [self.ink(piece, ground) for piece in ordered]
        full = [self.look(p) + (p.caption if p.count is None else str(p.count)) for p in ordered]
        short = [p.caption or self.look(p) if p.count is None else str(p.count) for p in ordered]
        badges = [f":{p.badges[0][1]}" if p.badges else "" for p in ordered]
        badged = [
            [text + badge for text, badge in zip(texts, badges, strict=True)]
            for texts in ((full, map(self.look, ordered)) if any(badges) else ())
        ]
        for texts in (*badged, full, short, full[:1], short[:1]):
            runs = list(zip(texts, inks, strict=False))
            if len(texts) < len(ordered) and span_of(runs) < room:
                runs.append(("+", Ink(against(ground))))
            if span_of(runs) <= room:
                return runs
        return [(clip(ordered[0].letter, room, ""), inks[0])]

    def chips(self, canvas: Canvas, site: Site, room: int) -> list[Run]:
        """What stands on a site. If only the top of it fits, it is told beside the board."""
        runs = [self.chip(piece) for piece in site.pieces]
        if span_of(runs) > room:
            self.tell(canvas, site)
            return [("…", Ink()), runs[-1]] if span_of(runs[-1:]) < room else [("…", Ink())]
        return runs

    def tell(self, canvas: Canvas, site: Site) -> None:
        runs = map(self.sample if site.stacked else self.chip, site.pieces)
        canvas.remarks.append([(f"{site.name} ", DIM), *runs])

    def contents(self, canvas: Canvas, site: Site, room: int, ground: str) -> list[Run]:
        """A stack is written lowest first. If too tall it loses its foot, and is told in full
        beside the board."""
        if not site.stacked:
            return self.pieces(site.pieces, room, ground) if site.pieces else []
        runs = [(self.look(piece), self.ink(piece, ground)) for piece in site.pieces]
        if span_of(runs) <= room:
            return runs
        self.tell(canvas, site)
        while len(runs) > 1 and span_of(runs) >= room:
            del runs[0]
        return [("…", Ink(against(ground)))] * (span_of(runs) < room) + runs

    def put(
        self, canvas: Canvas, x: int, y: int, site: Site, room: int, ground: str, empty: str = ""
    ) -> None:
        """Draws a site's contents around column `x`, or `empty` if it has none."""
        target = site.name in self.targets
        if site.pieces:
            runs = self.contents(canvas, site, room, ground)
        elif target:
            mark = self.targets[site.name] or ("•" if self.colour else "*")
            runs = [(clip(mark, room, ""), Ink(legible(TARGET, ground), bold=True))]
        else:
            empty = "░" if site.colour and not self.colour else empty
            runs = self.haze(site) or [(empty, Ink(against(ground, 0.45), dim=not self.colour))]
        runs = [(text, ink._replace(ground=ink.ground or ground)) for text, ink in runs]
        brackets = self.brackets(site)
        if brackets and room > 1 and span_of(runs) <= max(1, room - 2):
            runs = [(brackets[0], Ink()), *(runs if span_of(runs) else [(" ", Ink())])]
            runs.append((brackets[1], Ink()))
        canvas.centre(x, y, runs)

    def haze(self, site: Site) -> list[Run]:
        """What shows that an empty site is out of sight, where it cannot be darkened."""
        return [(FOG, DIM)] * (site.fogged and not self.colour)

    def brackets(self, site: Site) -> str:
        """What stands in for a tinted background where there is no colour."""
        if self.colour:
            return ""
        if site.name in self._winning:
            return "=="
        if site.halo and site.pieces:
            return "{}"
        if site.changed:
            return "~~" if self._is_turned(site) else "[]"
        if site.name in self.targets and site.pieces:
            return "()"
        return "<>" if site.highlighted and site.kind == "cell" else ""

    def _is_turned(self, site: Site) -> bool:
        """The last move changed it by naming some other site."""
        return bool(self._played) and site.name not in self._played

    def _look(self, look: str, letter: str) -> str:
        if self.ascii and not look.isascii():
            return letter
        if self.colour:
            return look if self._recolours else _solid(look)
        return letter if look in self._alike else look


def _repeated(looks: Iterable[str]) -> set[str]:
    ordered = sorted(looks)
    return {look for index, look in enumerate(ordered[1:]) if look == ordered[index]}


def _solid(look: str) -> str:
    """An outline stands for white on paper. In colour, the filled shape in white reads better."""
    try:
        return unicodedata.lookup(unicodedata.name(look).replace("WHITE ", "BLACK "))
    except (KeyError, TypeError, ValueError):
        return look
