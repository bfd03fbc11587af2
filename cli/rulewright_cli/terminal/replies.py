"""What the prompt's commands say, where they change nothing."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby
from typing import TypeAlias

from rulewright import Game, IllegalMove
from rulewright.table import Table
from rulewright_cli.advice import advice
from rulewright_cli.terminal.asking import counted
from rulewright_cli.terminal.drafts import FEW, selection_of, spelt
from rulewright_cli.terminal.drawing.canvas import BOLD, DIM, PLAIN, Run, width_of
from rulewright_cli.terminal.telling import runs_of
from rulewright_cli.terminal.typed import is_akin, nearest

Reply: TypeAlias = list[list[Run]]

MOST_DESCRIBED = 40  # moves
COMMANDS = {
    "moves": ("", "list the legal moves"),
    "hint": ("", "show the computer's best moves, and their chances"),
    "why": ("MOVE", "say which rule forbids a move, or what it would do"),
    "rules": ("[NAME]", "read the rules, or one of them"),
    "read": ("[NAME]", "read a card, a pile or a place on the board, or all in sight"),
    "undo": ("", "take back the last move that a person made"),
    "log": ("", "tell the game so far"),
    "board": ("[PLACE]", "draw the table again: round a place, or `all` of it in full"),
    "flip": ("", "turn the board round"),
    "speed": ("[SPEED]", "play moves out slow, normal or fast, or turn that off"),
    "save": ("[FILE]", "write a copy of the game, or say where it is kept"),
    "help": ("", "show this list"),
    "quit": ("", "leave; the game is kept"),
}
ALIASES = {"?": "help", "exit": "quit", "card": "read", "cards": "read"}


def plain(text: str) -> Reply:
    return [[(text, PLAIN)]]


def offered(table: Table) -> list[str]:
    """The commands, less `undo` where the rules or the game's secrets forbid it."""
    game = table.game
    undoing = table.can_undo() or not (game.conduct.no_undo or game.has_secrets)
    return [name for name in COMMANDS if undoing or name != "undo"]


def help_text(table: Table, player: str) -> Reply:
    example = next(iter(spelt(table, player).values()))
    lines = plain(f"Type a move, such as `{example}`, or several on one line. Or:")
    if selection_of(table, player):
        lines = plain("Type your whole choice, or `all`; or one name at a time, then Enter. Or:")
    elif len(table.moves(player)) > FEW:
        lines[:0] = plain(
            "Type the first part of a move, or press Enter, to be asked for the rest."
        )
    lines[:0] = [[(sentence, PLAIN)] for sentence in table.game.spellings]
    for name in offered(table):
        argument, purpose = COMMANDS[name]
        lines.append([(f"  {f'{name} {argument}':14}", BOLD), (purpose, PLAIN)])
    return lines + plain("If a move has a command's name, put a colon first: `:help`.")


def moves(table: Table, player: str) -> Reply:
    if asked := selection_of(table, player):
        stop = " `done` finishes." * any(not move.arguments for move in table.moves(player))
        return plain(f"Choose from: {counted(asked.options) or 'nothing'}.{stop}")
    legal = {text: table.state.describe(m, player) for m, text in spelt(table, player).items()}
    if not any(legal.values()) or len(legal) > MOST_DESCRIBED:
        return plain(f"Legal moves: {', '.join(legal)}")
    return plain("Legal moves:") + [
        [(text, BOLD), (f" {row}", PLAIN)] for text, row in legal.items()
    ]


def hint(table: Table, player: str) -> Reply:
    heading, best = advice(table, player)
    shown = {str(move): text for move, text in spelt(table, player).items()}
    moves = (f"{shown.get(move, move)} ({figure})" for move, figure in best)
    return plain(f"{heading}: {', '.join(moves)}")


def why(table: Table, player: str, move: str) -> Reply:
    if not move:
        return plain(
            f"Say which move, as in `why {table.state.spell(table.moves(player)[0], player)}`."
        )
    try:
        return [runs_of(told) for told in table.why(move, player)]
    except IllegalMove as refusal:
        return refused(table, player, move, refusal)


def log(table: Table, player: str) -> Reply:
    return [runs_of(told) for told in table.narration(player)] or plain("Nothing has happened yet.")


def rules(game: Game, name: str) -> Reply:
    chosen = [rule for rule in game.rules if name.casefold() in ("", rule.name.casefold())]
    if not chosen:
        names = [rule.name for rule in game.rules]
        return plain(f"There is no rule `{name}`.{did_you_mean(name, names)}")
    lines: Reply = []
    for group, members in groupby(chosen, key=lambda rule: rule.group):
        lines += [] if name else [[(f"{group.capitalize()} rules", DIM)]]
        for rule in members:
            honour = [] if rule.enforced else [(" (not enforced)", DIM)]
            lines.append([(f"{rule.name}: ", BOLD), (" ".join(rule.text.split()), PLAIN), *honour])
    return lines


def refused(table: Table, player: str, text: str, refusal: IllegalMove) -> Reply:
    if asked := selection_of(table, player):
        if refusal.rule:  # whose sentence is on the screen already
            return [[(str(refusal).partition(f" Rule {refusal.rule}: ")[0], BOLD)]]
        near = did_you_mean(text, [*dict.fromkeys(asked.options), "done", *offered(table)])
        return [[(f"`{text[:60]}` is not among the things to choose from.", BOLD), (near, PLAIN)]]
    legal = list(spelt(table, player).values())
    choices = legal if refusal.rule else [*legal, *offered(table)]
    near = did_you_mean(text, [x for x in choices if is_akin(text, x, bool(refusal.rule))])
    few = width_of(", ".join(legal)) < 50
    other = f" Legal moves: {', '.join(legal)}." if few else " Type `moves` to see what is legal."
    return [[(str(refusal), BOLD), (near or other, PLAIN)]]


def unknown(command: str) -> Reply:
    return plain(f"There is no command `{command}`.{did_you_mean(command, COMMANDS)}")


def did_you_mean(text: str, choices: Collection[str]) -> str:
    *others, last = [f"`{choice}`" for choice in nearest(text, choices)] or [""]
    return f" Did you mean {', '.join(others)}{' or ' if others else ''}{last}?" if last else ""
