"""Rebuilds the record of a saved game, by loading its ruleset and playing its moves again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import PurePath

from rulewright.diagnostics.errors import IllegalMove, RulesetError, UsageError
from rulewright.diagnostics.report import listing
from rulewright.game import Game, State, internal, load, selections
from rulewright.game.internal import compiled
from rulewright.table.record import Record
from rulewright.table.saved import CORRECTED, DamagedSave, Entry, Reader, Setting, write_move
from rulewright.table.seats import HUMAN, OWN, Seats


def game_of(reader: Reader, setting: Setting, engine: str) -> Game:
    try:
        game = _loaded(reader, setting, engine)
        game.start()
    except UsageError as wrong:
        about = next((key for key in ("option", "example") if key in wrong.diagnostics[0].code), "")
        raise DamagedSave(reader.places.get(about, reader.places["seat"]), str(wrong)) from None
    except RulesetError as fault:
        found = fault.diagnostics[0]
        message = f"The ruleset in this saved game does not load. {found.message}"
        raise DamagedSave(reader.relocated(found), message) from None
    if missing := next((name for name in game.sources if name not in setting.sources), None):
        raise DamagedSave(reader.places["game"], f"This game's `ruleset: {missing}` is missing.")
    return game


def _loaded(reader: Reader, setting: Setting, engine: str) -> Game:
    def with_players(count: int | None) -> Game:
        return load(setting.file, setting.options, count, engine, setting.example, setting.sources)

    try:
        return with_players(len(setting.seats))
    except UsageError:
        if not _corrections(reader, game := with_players(None)):  # one may change who plays
            raise
        return game


def _corrections(reader: Reader, game: Game) -> str:
    """What the release that wrote this file read otherwise in its ruleset, if anything."""
    found = () if "reading" in reader.places else compiled(game).model.corrections
    return listing(
        f"{each.message} ({PurePath(each.file).name}, line {each.line})" for each in found
    )


def seats_of(reader: Reader, setting: Setting, game: Game) -> dict[str, str]:
    seats = {player: HUMAN if seat == OWN else seat for player, seat in setting.seats.items()}
    if _corrections(reader, game):
        seats = {player: seats.get(player, HUMAN) for player in game.players}
    for player, seat in seats.items():
        try:
            Seats(game, {player: seat}, setting.seed)
        except UsageError as wrong:
            raise DamagedSave(reader.places[f"seat {player}"], str(wrong)) from None
    return seats


def steps(states: Sequence[State]) -> Iterator[tuple[str, list[str], list[str] | None]]:
    """Each step's player and moves, and its picks if it is a whole selection."""
    made = [(before, after, *after.last) for before, after in pairwise(states) if after.last]
    moves: list[str] = []
    picks: list[str] | None = None
    for place, (before, after, player, move) in enumerate(made, 1):
        if not moves:
            asked = selections.open_to(before, player)
            picks = [] if asked and not asked.picked else None
        moves.append(str(move))
        if picks is not None and internal.values(move):
            picks.append(str(move))
        still_open = selections.goes_on(after, player)
        if not (still_open and place < len(made) and made[place][2] == player):
            yield player, moves, None if still_open else picks
            moves = []


class RestorableRecord(Record):
    def _remake(self, player: str, moves: list[str], picks: list[str] | None) -> None:
        """Under an edited ruleset, the same selection may be made in another order."""
        if picks is not None and selections.open_to(self.state, player):
            self._run(selections.whole(self.state, picks, player), player)()
        else:
            for move in moves:
                self._restore(player, move)

    def _replay(
        self, reader: Reader, states: Sequence[State] = (), lines: Sequence[str] = ()
    ) -> None:
        """Makes the saved moves. Those that are among `lines` take their result from `states`."""
        guesses: list[tuple[int, DamagedSave]] = []
        try:
            for entry in reader.entries():
                ply, line = self.ply, write_move(self.ply + 1, entry.key, entry.value)
                alike = ply < len(lines) and lines[ply] == line and not entry.closing
                if alike and states[ply] is self.state:
                    self._append(states[ply + 1], line)
                elif doubt := self._enter_or_explain(reader, entry):
                    guesses.append((ply, doubt))
        except DamagedSave:
            for ply, doubt in guesses[:1]:
                self._rewind(ply)
                self.forfeited = None
                raise doubt from None
            raise

    def _enter_or_explain(self, reader: Reader, entry: Entry) -> DamagedSave | None:
        try:
            return self._enter(entry)
        except DamagedSave:
            if not (corrections := _corrections(reader, self.game)):
                raise
        outcome = (
            "Its moves now lead to another position" if entry.closing else "This move rests on that"
        )
        message = (
            f"An earlier version saved this game, and misread its rules: {corrections}. {outcome}."
        )
        raise DamagedSave(entry.span, message, code=CORRECTED)

    def _enter(self, entry: Entry) -> DamagedSave | None:
        """Release 1.0 saved a move that had a namesake, and read it as the first of them. So that
        is tried, and the result is the error to raise if the digest does not bear it out."""
        if not entry.closing:
            try:
                self._restore(entry.key, entry.value)
            except IllegalMove as refusal:
                raise DamagedSave(entry.span, f"This move cannot be made. {refusal}") from None
            except RulesetError as fault:
                if (found := fault.diagnostics[0]).code == "same-notation":
                    with suppress(RulesetError):
                        first = internal.first_meant(self.state, entry.value, entry.key)
                        line = write_move(self.ply + 1, entry.key, entry.value)
                        self._append(internal.after(self.state, first, entry.key), line)
                        message = (
                            f"The saved game does not say which move this was. {found.message}"
                        )
                        return DamagedSave(entry.span, message, code=CORRECTED)
                message = f"The ruleset goes wrong on this move: {fault}"
                raise DamagedSave(entry.span, message) from None
        elif entry.key == "forfeit":
            if entry.value not in self.to_move or entry.value not in self.game.players:
                raise DamagedSave(entry.span, f"`{entry.value}` is not to move, so cannot forfeit.")
            self.forfeited = entry.value
        elif entry.value != self.state.digest():
            message = (
                "These moves do not lead to the position that was saved: something was changed."
            )
            raise DamagedSave(entry.span, message)
        return None
