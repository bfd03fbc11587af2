"""Seeded random games in lockstep with OpenSpiel: the same moves, odds and result at each step.

Each translator gives, for the peer's state, our notation for each run of its legal actions.
"""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from loading import game, legal
from thorough import some

pytestmark = pytest.mark.slow
LETTERS = "abcdefghijklmnopqrs"
POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905


def text(peer, action):
    return peer.action_to_string(peer.current_player(), action)


def numbers(words):
    return [int(number) for number in re.findall(r"\d+", words)]


def each(name):
    return lambda peer, state: {name(peer, action): [action] for action in peer.legal_actions()}


def cell(width):
    return lambda peer, action: f"{LETTERS[action % width]}{action // width + 1}"


def ultimate(peer, state):
    """The peer makes a free choice of mini-board a move of its own."""
    if text(peer, peer.legal_actions()[0]).startswith("Choose"):
        boards = {board: ultimate(peer.child(board), state) for board in peer.legal_actions()}
        return {name: [b, *rest] for b, moves in boards.items() for name, rest in moves.items()}
    places = {action: numbers(text(peer, action)) for action in peer.legal_actions()}
    return {f"{LETTERS[b % 3 * 3 + c]}{b // 3 * 3 + r + 1}": [a] for a, (b, r, c) in places.items()}


def amazons(peer, state):
    def square(action):
        return f"{LETTERS[action % 10]}{10 - action // 10}"

    if "Shoot" in text(peer, peer.legal_actions()[0]):
        return {square(action): [action] for action in peer.legal_actions()}
    pairs = [
        (one, other) for one in peer.legal_actions() for other in peer.child(one).legal_actions()
    ]
    return {square(one) + square(other): [one, other] for one, other in pairs}


def breakthrough(peer, action):
    """The peer's first player starts at the top."""
    return re.sub(r"\d", lambda row: str(9 - int(row[0])), text(peer, action).rstrip("*"))


def draughts(peer, action):
    ends = re.findall(r"([a-h])(\d)", text(peer, action))
    one, other = (4 * (int(row) - 1) + (7 - LETTERS.index(file)) // 2 + 1 for file, row in ends)
    return f"{one}{'x' if abs(int(ends[0][1]) - int(ends[1][1])) == 2 else '-'}{other}"


def morris(peer, state):
    def name(action):
        if action >= 24:
            return "-".join(POINTS[point] for point in divmod(action - 24, 24))
        return "x" * (state.moves()[0].name == "take") + POINTS[action]

    return {name(action): [action] for action in peer.legal_actions()}


def dots(peer, action):
    _, row, column = numbers(text(peer, action))
    across = "h" in text(peer, action)
    return f"{LETTERS[column]}{row + 1}-{LETTERS[column + across]}{row + 2 - across}"


def pig(peer, action):
    return text(peer, action).replace("Roll", "rolled").replace("stop", "hold")


def go(peer, state):
    """The peer forbids only the simple ko, and ends the game when a longer cycle closes."""
    moves = each(lambda _, action: "pass" if action == 81 else cell(9)(peer, action))(peer, state)
    for name in moves.keys() - set(legal(state)):
        with pytest.raises(ValueError, match="superko"):
            state.play(name)
        assert peer.child(*moves.pop(name)).is_terminal()
    return moves


GAMES = {
    "tic-tac-toe": ("tic_tac_toe", {}, each(cell(3)), 200),
    "connect-four": ("connect_four", {}, each(lambda _, action: str(action + 1)), 100),
    "gomoku": ("gomoku", {}, each(cell(15)), 15),
    "othello": ("othello", {"blocked": "pass"}, each(text), 60),
    "ultimate-tic-tac-toe": ("ultimate_tic_tac_toe", {"tiebreak": "draw"}, ultimate, 40),
    "breakthrough": ("breakthrough", {}, each(breakthrough), 40),
    "amazons": ("amazons", {}, amazons, 10),
    "draughts": ("checkers", {}, each(draughts), 60),
    "go": ("go(board_size=9,max_game_length=9999)", {}, go, 30),
    "hex": ("hex(swap=true)", {"swap": True}, each(text), 15),
    "hex, small": ("hex(board_size=3,swap=true)", {"size": 3, "swap": True}, each(text), 100),
    "nine-mens-morris": ("nine_mens_morris", {}, morris, 40),
    "dots-and-boxes": ("dots_and_boxes(num_rows=3,num_cols=3)", {}, each(dots), 60),
    "kalah": ("mancala", {}, each(lambda _, action: str(action % 7)), 100),
    "oware": ("oware", {}, each(text), 100),
    "pig": ("pig(horizon=9999)", {}, each(pig), 20),
}
# The peer draws draughts after 40 moves in all with no capture, where the rules ask for 40 each
# with no capture or man's move, and draws morris at move 200. It knows no draw by repetition in
# either. So in these two, a game is compared until either side calls a draw.
OWN_DRAWS = ("draughts", "nine-mens-morris")


@pytest.mark.parametrize("name", GAMES)
def test_lockstep(name):
    import pyspiel

    peer_name, options, translate, games = GAMES[name]
    ours, theirs = game(name.split(",")[0], "native", **options), pyspiel.load_game(peer_name)
    dice, decided = random.Random(name), 0
    for _ in range(games):
        state, peer = ours.start(), theirs.new_initial_state()
        while not (state.over or peer.is_terminal()):
            moves = translate(peer, state)
            assert legal(state) == sorted(moves), state.history
            if peer.is_chance_node():
                odds = dict(peer.chance_outcomes())
                assert state.odds() == pytest.approx({m: odds[a] for m, (a,) in moves.items()})
            else:
                assert state.to_move == (ours.players[peer.current_player()],)
            move = dice.choice(sorted(moves))
            state = state.play(move)
            for action in moves[move]:
                peer.apply_action(action)
        drawn = (state.over and not state.winners) or (
            peer.is_terminal() and not any(peer.returns())
        )
        if not (drawn and name in OWN_DRAWS):
            assert state.over and peer.is_terminal(), state.history
            assert list(state.payoffs.values()) == peer.returns(), state.history
            decided += 1
    assert decided > games // 3


def our_men(state):
    heaps = ((site.name, piece) for site in state.scene(None).board.sites for piece in site.pieces)
    return frozenset((name, piece.owner, piece.count) for name, piece in heaps if name != "bar")


def their_men(peer):
    off = numbers(re.search("Scores.*", str(peer))[0])
    heaps = []
    for seat, owner in enumerate(("white", "black")):
        heaps += [(str(24 - point), owner, peer.board(seat, point)) for point in range(24)]
        heaps.append(("off", owner, off[seat]))
    return frozenset(heap for heap in heaps if heap[2])


def our_turns(state):
    ends, open_ = set(), {state}
    while open_:
        reached = {each.play(move) for each in open_ for move in each.moves()}
        open_ = {each for each in reached if each.to_move == state.to_move}
        ends |= reached - open_
    return {our_men(end): end for end in ends}


def their_turns(peer):
    """The peer plays two dice an action, so doubles take it two."""
    ends, open_ = {}, [peer]
    while open_:
        reached = [each.child(action) for each in open_ for action in each.legal_actions()]
        going = [each for each in reached if each.current_player() == peer.current_player()]
        ends |= {their_men(each): each for each in reached if each.current_player() < 0}
        open_ = list({their_men(each): each for each in going}.values())
    return ends


@pytest.mark.parametrize("gammons", [False, True])
def test_backgammon_turn_by_turn(gammons):
    import pyspiel

    ours, dice = game("backgammon", "native", gammons=gammons), random.Random(gammons)
    theirs = pyspiel.load_game(
        f"backgammon(scoring_type={'full' if gammons else 'winloss'}_scoring)"
    )
    for _ in some(range(4)):
        state, peer = ours.start(), theirs.new_initial_state()
        while not peer.is_terminal():
            rolls, odds = {}, Counter()
            for action, chance in peer.chance_outcomes():
                words = text(peer, action)
                low, high = sorted(words[-3:-1])
                name = f"roll {low} {high}"
                if "starts" in words:
                    name = (
                        f"opening {high} {low}" if "X starts" in words else f"opening {low} {high}"
                    )
                rolls[name] = action
                odds[name] += Fraction(chance).limit_denominator(100)
            assert state.odds() == odds
            roll = dice.choice(sorted(rolls))
            state, peer = state.play(roll), peer.child(rolls[roll])
            turns = their_turns(peer)
            skipped = state.to_move == ("chance",)
            own = {our_men(state): state} if skipped else our_turns(state)
            assert own.keys() == turns.keys(), state.history
            men = dice.choice(sorted(own, key=sorted))
            state, peer = own[men], turns[men]
        assert state.over and list(state.payoffs.values()) == peer.returns()
