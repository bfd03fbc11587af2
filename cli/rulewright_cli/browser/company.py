"""What the people at a table ask of each other: an undo, and a rematch."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from rulewright.table import Refused, Table
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.proposals import Proposal
from rulewright_cli.browser.records import Link
from rulewright_cli.browser.room import Room, check_stamp


def shown(room: Room, link: Link, viewer: str | None) -> dict[str, Any]:
    """Its part of a frame. Call under the room's lock."""
    seated, asked = room.seated(link), room.proposal
    return {
        "undo": _undo_button(room, link, viewer),
        "proposal": asked and {**asdict(asked), "yours": asked.is_put_to(seated, link.host)},
        "rematch": room.table.over and bool(link.host or seated),
        "rematches": room.record.rematches,
        "notice_seconds": room.notice_seconds,
    }


def _undo_button(room: Room, link: Link, viewer: str | None) -> dict[str, Any] | None:
    """None where it is never on offer."""
    if room.table.game.conduct.no_undo or not room.seated(link):
        return None
    if viewer is None:
        return {"refusal": "Take the screen first.", "needs": []}
    try:
        return {"refusal": None, "needs": undo_needs(room, link, viewer)}
    except Refused as refusal:
        return {"refusal": str(refusal), "needs": []}


def undo_needs(room: Room, link: Link, player: str) -> tuple[str, ...]:
    """The people elsewhere who would lose a move. Raises `Refused`."""
    affected = room.table.undo_affects(_undoer(room, link, player))
    return tuple(other for other in affected if other not in room.seated(link))


def undo(room: Room, link: Link, player: str, revision: str) -> None:
    with room.acting(link, player):
        check_stamp(revision, room.revision)
        if needed := undo_needs(room, link, player):
            room.proposal = Proposal("undo", player, needed)
            room.stir()
        else:
            room.table.undo(_undoer(room, link, player))
            room.moved_on()


def answer(room: Room, link: Link, stamp: str, agreed: bool) -> None:
    """Whoever made the proposal may withdraw it, by not agreeing."""
    with room.lock:
        room.visit()
        asked, seated = room.proposal, room.seated(link)
        if not asked or asked.stamp != stamp:
            raise Declined(409, "That is no longer being asked.", stale=True)
        put = asked.is_put_to(seated, link.host)
        if not (put or (asked.by in seated and not agreed)):
            raise Declined(403, "That is for someone else to answer.")
        if agreed and asked.kind == "rematch":
            raise Declined(400, "To agree to a rematch, start it.")
        asked.waiting = tuple(player for player in asked.waiting if player not in seated)
        if not (agreed and asked.waiting):
            room.proposal = None
        if not agreed:
            room.say(f"The {asked.kind} was {'declined' if put else 'withdrawn'}.")
        room.stir()
        if agreed and not asked.waiting:
            room.table.undo(asked.by)
            room.moved_on("The undo was agreed.")
            room.drive()


def ask_for_rematch(room: Room, link: Link) -> None:
    with room.lock:
        if not (seated := room.seated(link)):
            raise Declined(403, "This link plays no seat.")
        check_over(room)
        room.proposal = Proposal("rematch", seated[0])
        room.stir()


def rematch(room: Room, file: Path, seed: int | None) -> None:
    """The links lead to a new game. The old one stays in its file."""
    with room.lock:
        check_over(room)
        old, table = room.table, Table(room.table.game, room.table.seats, seed, room.table.late)
        table.save(file)
        room.table, room.record.cut = table, None
        room.record.rematches += 1
        room.moved_on(f"A rematch has begun. The last game: {old.scene(None).status}")
        room.drive()


def check_over(room: Room) -> None:
    if not room.table.over:
        raise Declined(409, "A rematch must wait until the game is over.", stale=True)


def _undoer(room: Room, link: Link, player: str) -> str | None:
    """Where everyone is at one screen, it is the last move of any of them that goes."""
    return None if room.seated(link) == room.table.humans else player
