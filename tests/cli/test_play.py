"""`play`, `resume` and `replay`, with moves piped in."""

import re
from pathlib import Path

import pytest

from rulewright.table import Table
from table.rulesets import FILL, moves_in, with_clock, written

OTHELLO = "play othello --engine reference --seat white=human"
MARKUP = "[bold]x[/bold] :smile:"
ESCAPES = "\x1b]0;owned\a\x9b2J"


def test_a_piped_game_is_played_to_its_end_in_plain_text(run):
    status, out, err = run(OTHELLO, piped="d3\nC3\n\n b3 \nd2, e1 d6\nd7\ne3\nf4\nunread\n")
    assert (status, err) == (0, "")
    assert "Black wins, 13 to 0. [ending]" in out and re.search(r"black +13", out)
    assert "\x1b" not in out and "unread" not in out


def test_the_computers_reply_to_the_last_move_is_shown_before_stopping(run):
    status, out, _ = run("play othello --seat white=computer:5 --save a.game", piped="d3")
    _, reply = moves_in("a.game")
    assert status == 0 and f"White plays {reply}." in out
    assert out.endswith("rulewright resume a.game\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_moves_may_come_from_a_file_saved_on_windows(run, encoding):
    run(OTHELLO, "--save", "a.game", piped="d3\r\nc3\r\n".encode(encoding))
    assert moves_in("a.game") == ["d3", "c3"]


def test_the_same_seed_gives_the_same_transcript(run):
    line = "play life --players 2 --seat blue=random --save a.game --overwrite --seed"
    first, again, other = (run(line, n, piped="college\n" + "spin\n" * 3) for n in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("a1", "Rule must-capture: A disc may only go where it turns"),
        ("d33", "Did you mean `d3`?"),
        ("hlep", "Did you mean `help`?"),
        ("help", "why MOVE"),
        ("moves", "Legal moves: d3, c4, f5, e6"),
        ("rules", "no-stalling: Move within a minute."),
        ("rules captur", "Did you mean `capture`?"),
        ("why d3", "The disc on d4 turns to Black. [capture]"),
        ("why d4", "Rule placing:"),
        ("undo", "Rule no-takebacks: A move once made stands."),
        ("hint", "%)"),
        (":d3", "There is no command `d3`."),
        ("x" * 100_000, "is not a move in this game"),
    ],
    ids=lambda words: words[:12],
)
def test_the_prompt_answers_and_asks_again(run, typed, answer):
    status, out, _ = run(OTHELLO, "--save", "a.game", piped=f"{typed}\nf5\n")
    assert status == 0 and answer in out
    assert moves_in("a.game") == ["f5"]


def test_undo_save_and_quit(run, tmp_path):
    Path("taken.game").write_text("Mine.")
    typed = "a1\nb1\nundo\nsave copy.game\nsave taken.game\nb2\nquit\na3\n"
    _, out, _ = run("play --seat south=human --save a.game", written(tmp_path), piped=typed)
    assert (moves_in("copy.game"), moves_in("a.game")) == (["a1"], ["a1", "b2"])
    assert "Not saved" in out and Path("taken.game").read_text() == "Mine."


def test_a_legal_move_comes_before_a_command_unless_a_colon_leads(run, tmp_path):
    ruleset = written(tmp_path, FILL + "    resting:\n      text: Rest.\n      move: quit\n")
    run("play --seat south=human --save a.game", ruleset, piped="quit\n:quit\na1\n")
    assert moves_in("a.game") == ["quit"]


def test_no_clock_runs_on_piped_moves(run, tmp_path, monkeypatch):
    monkeypatch.setattr(Table, "start_clock", lambda *_: pytest.fail("A clock was started."))
    ruleset = written(tmp_path, with_clock("forfeit", 1))
    assert run("play --seat south=human", ruleset, piped="a1\n").status == 0


def test_a_commit_is_not_echoed(run):
    _, out, _ = run("play congkak --seat north=human", piped="6\n")
    assert "south> (secret)" in out and "commits to 6" not in out


def test_a_game_without_a_file_is_kept_and_resumed(run):
    assert run("resume").status == 2
    run(OTHELLO, piped="d3\n")
    assert "White plays c3." in run("resume", piped="c3\n").out
    assert "Move 2 of 2" in run("replay").out


def test_a_new_game_does_not_replace_a_file_unasked(run):
    Path("a.game").write_text("A year's work.")
    status, _, err = run(OTHELLO, "--save", "a.game", piped="y\nd3\n")
    assert status == 2 and "--overwrite" in err
    assert Path("a.game").read_text() == "A year's work."


def test_a_resumed_game_may_have_other_seats(run):
    run(OTHELLO, "--save", "a.game", piped="d3\n")
    run("resume a.game --seat white=random")
    assert len(moves_in("a.game")) == 2


def test_a_damaged_game_names_its_line_and_offers_the_moves_before(run):
    run(OTHELLO, "--save", "a.game", piped="d3 c3 b3\n")
    damaged = Path("a.game").read_text("utf-8").replace("black: b3", "black: a1")
    Path("a.game").write_text(damaged, "utf-8")
    place = f"a.game:{damaged.splitlines().index('3. black: a1') + 1}:"
    for command in ("replay", "resume"):
        status, _, err = run(command, "a.game")
        assert status == 1 and place in err and "--recover" in err
    assert run("resume a.game --recover").status == 0
    assert moves_in("a.game") == ["d3", "c3"]
    assert Path("a.game.damaged").read_text("utf-8") == damaged


@pytest.mark.slow
def test_a_replay_shows_only_what_its_viewer_saw(run):
    run("play hearts --seed 1 --save a.game")
    table = Table.open("a.game")
    for player in table.game.players[:2]:
        seen = {card.face for pile in table.scene(player).piles for card in pile.cards}
        out = run("replay a.game --as", player).out
        assert set(re.findall(r"\w+[♠♥♦♣]", out)) == seen and len(seen) == 13


@pytest.mark.parametrize(
    "line",
    [
        "play",
        "play nosuch",
        "play othello --seat white",
        "play othello --seat red=human",
        "play othello --seat white=robot",
        "play othello --set blocked=never",
        "play othello --players 3",
        "play othello --seed -1",
        "play othello --late never",
        "play othello --save no/such/folder/a.game",
        "play othello --save . --overwrite",
        "resume nosuch.game",
        "replay .",
    ],
)
def test_a_wrong_call_has_status_2(run, line):
    status, _, err = run(line)
    assert status == 2 and "Error" in err


def test_a_faulty_ruleset_has_status_1_and_shows_its_line(run, tmp_path):
    status, _, err = run("play", written(tmp_path, FILL.replace("cell != c3", "cel != c3")))
    assert status == 1 and re.search(r"fill.yaml:25:16: .*\n.*require: cel != c3", err)


def test_an_authors_markup_stays_text(run, tmp_path):
    text = FILL.replace("Fill", f'"{MARKUP}"').replace("One square", f"A {MARKUP}")
    _, out, _ = run("play --seat south=human", written(tmp_path, text), piped="c3\nrules\n")
    assert out.count(MARKUP) == 3


def test_escapes_in_a_ruleset_a_move_or_a_saved_game_never_reach_the_terminal(run, tmp_path):
    faulty = run("play", written(tmp_path, FILL.replace("Fill", ESCAPES)))
    typed = run(OTHELLO, "--save", "a.game", piped=f"{ESCAPES}\nd3\n")
    saved = Path("a.game").read_text("utf-8").replace("black: d3", f"black: {ESCAPES}")
    Path("a.game").write_text(saved, "utf-8")
    for _, out, err in (faulty, typed, run("resume a.game")):
        assert "owned" in out + err and not re.search("[\x1b\x07\x9b]", out + err)


@pytest.mark.slow
def test_a_hint_gives_the_payoff_where_the_margin_matters(run):
    assert re.search(r"payoff to expect: \w+ \([+-]\d", run("play kuhn-poker", piped="hint").out)


@pytest.mark.parametrize("record", ["1. f5 d6 2. c3", "f5d6c3", "1. f5 d6\n2. c3\n*"])
@pytest.mark.slow
def test_a_record_makes_the_moves_of_both_sides(run, record):
    _, out, _ = run(OTHELLO, "--save", "a.game", "--speed=slow", piped=record)
    assert moves_in("a.game") == ["f5", "d6", "c3"] and out.count("White plays d6.") == 1


def test_a_record_keeps_the_moves_before_a_fault_and_says_where_it_is(run):
    _, out, _ = run(OTHELLO, "--save", "a.game", piped="1. f5 d6 2. a1 d3")
    assert moves_in("a.game") == ["f5", "d6"] and "stops at `a1`, after 2 moves" in out


def test_undo_is_not_offered_where_a_rule_forbids_it(run, tmp_path):
    assert "undo" not in run(OTHELLO, piped="help").out
    assert "undo" in run("play", written(tmp_path), piped="help").out


def test_a_fault_after_a_commit_does_not_tell_what_was_committed(run, tmp_path):
    bidding = "{text: Bid., move: bid(n in 711..712), together: true, do: pot = n}"
    text = "format: 1\nplayers: [a, b]\nstate: {pot: {type: 0..711}}\n"
    text += f"rules: {{constitutive: {{bidding: {bidding}}}}}"
    status, _, err = run("play --seat b=human", written(tmp_path, text), piped="bid 712\nbid 711")
    assert status == 1 and "[secret]" in err


def test_a_fault_in_a_game_with_secrets_gives_its_line_and_no_hidden_value(run, tmp_path):
    text = FILL.replace("put(mover.stone, cell)", "code += 4000")
    text += "state: {code: {type: 0..999, start: 711, seen_by: nobody}}\n"
    status, _, err = run("play", written(tmp_path, text), piped="a1")
    assert status == 1 and "fill.yaml:" in err and "711" not in err


def test_a_cards_title_has_spaces_and_its_copys_number_is_not_taken_for_its_badge(run):
    Path("pages.yaml").write_text(
        "format: 1\nplayers: [ann, bo]\npiles: {table: {}}\n"
        "cards: {separate: true, rows: {big_page: {power: 2, copies: 2, text: No ability.}}}\n"
        "rules: {constitutive: {resting: {text: Rest., move: rest}}}\n"
    )
    _, out, _ = run("play pages.yaml --engine reference", piped="quit\n")
    assert re.search(r"big page 2\W*\[2\]", out)
