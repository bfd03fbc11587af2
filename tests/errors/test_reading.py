"""What YAML would misread means what its author meant, and so does a file however it was saved."""

import json
import re
import unicodedata
from pathlib import Path

import jsonschema
import pytest
import yaml

import rulewright
from errors.small_game import SOUND, altered, faults, holds, load

GAMES = {game.name: game.path.read_text("utf-8") for game in rulewright.bundled()}
FOREIGN = (
    altered(
        "state:\n  größe: number\n  点数: {per: player}\nscore: größe + 点数[player]",
        board="\n  map: |\n    .#.\n    ...\n  legend:\n    #: wall",
        do="|\n        if cell == a1:\n          größe += 1\n        点数[mover] += 2",
        text="Sétt 石 här.",
    )
    .replace("[x, o]", "[Zoë, Чёрный]")
    .replace("{x: X, o: O}", "{Zoë: ●, Чёрный: ○}")
)


def summary(game):
    """What a game says, and how it plays when the first move is always taken."""
    state, seen = game.start(), []
    for _ in range(12):
        if not state.over:
            seen.append((state.to_move, [str(move) for move in state.moves()], state.scores))
            state = state.play(state.moves()[0])
    return game.title, game.players, [(rule.name, rule.text) for rule in game.rules], seen


@pytest.mark.parametrize(
    "sentence",
    [
        "Rule #1 applies",
        "#1 of all the rules.",
        "A # marks a wall.",
        "Note: this holds, too: always.",
        '"Check" ends a turn.',
        "'Tis your go.",
        "[Optional] Mark a cell.",
        "{Optional}",
        "*Always* mark a cell.",
        "& so on.",
        "!Watch out",
        "`place` marks a cell.",
        "50% of the time, @home",
        "- or else pass.",
        "> 3 wins.",
        "These are the steps:",
        "no",
        "1:30",
        "010",
    ],
)
@pytest.mark.parametrize("layout", ["{}", "{}  # a comment", "\n        {}"])
def test_a_sentence_is_read_as_typed(sentence, layout):
    if layout[0] == "\n" and sentence[0] in "#-":
        layout = ">" + layout  # alone on a line, these begin a comment and a list
    assert load(altered(text=layout.format(sentence))).rule("marking").text == sentence


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mark a cell. # which?", "Mark a cell."),
        ("Mark a cell. #which?", "Mark a cell."),
        ("Mark a cell # which", "Mark a cell"),
        ("“Mark a cell.”", "Mark a cell."),
        ("Rule #1:  # first\n        Mark it: now.", "Rule #1: Mark it: now."),
    ],
)
def test_comments_and_curly_quotes_are_no_part_of_a_sentence(typed, meant):
    assert load(altered(text=typed)).rule("marking").text == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("{cell}", "a1"),
        ("{cell}!", "a1!"),
        ("“{cell}”", "a1"),
        ("[{cell}]", "[a1]"),
        ("@{cell}", "@a1"),
    ],
)
def test_notation_needs_no_quotes(typed, meant):
    assert str(load(altered(notation=typed)).start().moves()[0]) == meant


@pytest.mark.parametrize(
    ("formula", "cells"),
    [
        ("{a1, b2}", 2),
        ("{a1}", 1),
        ("[a1, b2] | c3", 3),
        ("[c for c in cells if c in [a1, b1]]", 2),
        ("[next(a1, up, 2), b2]", 2),
        ("row(1) - {a1, b1}", 1),
    ],
)
@pytest.mark.parametrize(
    "place", ["define:\n  some: {}", "define: {{some: {}}}", "define:\n  some:\n    {}"]
)
def test_a_formula_may_begin_with_a_bracket(formula, cells, place):
    assert holds(f"count(some) == {cells}", altered(place.format(formula)))


@pytest.mark.parametrize("formula", ['"a1" in empty', "'a1' in empty", "“a1” in empty"])
def test_a_formula_may_begin_with_a_quote(formula):
    assert holds(formula, SOUND)


@pytest.mark.parametrize(
    ("start", "meant"),
    [("10,000", 10_000), ("1,250,000", 1_250_000), ("010", 10), ("max(3, 4)", 4)],
)
def test_a_value_between_braces_may_hold_commas(start, meant):
    text = altered(f"state:\n  cash: {{start: {start}, text: Coins, notes: all, per: player}}")
    assert [found.code for found in faults(text)] == ["unknown-key"]
    assert holds(f"cash[x] == {meant}", text.replace(": all", ""))


def test_what_is_in_quotes_and_is_no_formula_is_text():
    text = altered(
        'cards: {ranks: [9..10], suits: [hearts]}\npiles: {hand: {start: ["10H"]}}\n'
        'define: {cheer: "Well done, it\'s over!"}'
    )
    assert holds("""first(hand).rank == 10 and cheer == "Well done, it's over!" """, text)


def test_only_a_ruleset_can_be_extended(tmp_path):
    (tmp_path / "diary.txt").write_text("Dear diary")
    (tmp_path / "game.yaml").write_text("format: 1\nextends: diary.txt\n")
    with pytest.raises(rulewright.RulesetError) as raised:
        rulewright.load(tmp_path / "game.yaml")
    assert [found.code for found in raised.value.diagnostics] == ["no-such-game"]


def test_a_file_reads_alike_without_libyaml(monkeypatch):
    expected = summary(load(GAMES["pacman"]))
    monkeypatch.setattr("rulewright.compiler.source.reader._LOADER", yaml.BaseLoader)
    assert summary(load(GAMES["pacman"])) == expected


def test_round_thousands_in_a_list_are_whole():
    game = load(altered("options:\n  cash: {choices: [500, 10,000]}\n  pair: {choices: [100,200]}"))
    assert [list(option.choices) for option in game.settings] == [[500, 10_000], [100, 200]]


def test_a_rule_may_stand_between_braces():
    rule = "    bonus: {text: Gain two, at once, after: place, do: pot = max(pot, 2)}"
    rule += "\nstate: {pot: 0..9}"
    assert holds("pot == 2", altered(rule), ["place a1"])


def test_words_that_yaml_takes_for_truths_are_names():
    text = altered(
        "options:\n  on: {choices: [no, null, 1:30]}",
        players="[yes, no]",
    )
    game = load(text.replace("{x: X, o: O}", "{yes: Y, no: N}"))
    assert (game.players, game.options) == (("yes", "no"), {"on": "no"})
    assert list(game.settings[0].choices) == ["no", "null", "1:30"]


@pytest.mark.parametrize(
    "steps",
    [
        "if cell == a1: pot = 3",
        "\n  pot = 1\n  pot += 2",
        "pot = 1\n    pot += 2",
        ">\n  pot = 1\n  pot += 2",
        "\n  pot = 1 +\n    2",
        "\n  # first\n  pot = 1  # one\n# then\n  if true:\n    pot += 2\n  else:\n    pot = 9",
        "if cell == a1:\n  pot = 1\n  pot += 2",
        "if cell != a1:\n      pot = 9\n    pot += 3",
        "\n  repeat:\n    pot += 1\n    if pot == 3: break",
        "\n  - pot = 1\n  - if cell == a1: pot += 2",
        "\n- pot = 1\n- pot += 2",
        "[pot = max(0, 1), pot += 2]",
        "|\n  # first\n  pot = 1\n\n  if cell == a1:\n  \tpot += 2",
    ],
)
def test_steps_need_no_bar(steps):
    text = altered("state: {pot: 0..9}", do=steps.replace("\n", "\n      "))
    assert holds("pot == 3", text, ["place a1"])


def test_definitions_tables_and_expectations_need_no_bar():
    text = altered(
        "define:\n  twice(n):\n    let more = n\n    return n + more\n  less:\n    5\n    - 2\n"
        "tables:\n  jobs:\n    job  | pay\n    chef | 7\n"
        "examples:\n  case #1: the start:\n    expect:\n      less == 3\n      any(empty)\n"
    )
    assert holds("twice(less) + chef.pay == 13", text)
    assert load(text).examples == ("case #1: the start",)


@pytest.mark.parametrize("bar", ["|", ">", ""])
@pytest.mark.parametrize(
    "legend", ["\n    #: wall\n    *: star\n    -: gap", "{#: wall, *: star, -: gap}"]
)
def test_a_map_and_its_legend_may_hold_any_mark(bar, legend):
    board = f"\n  map: {bar}\n    ####\n    #*.#\n    #-*#\n    ####\n  legend: {legend}"
    assert holds("count(cells) == 3 and star == [b3, c2]", altered(board=board))


@pytest.mark.parametrize("look", "#*@&!|(")
@pytest.mark.parametrize("layout", ["{{x: {}, o: O}}", "\n    x: {}\n    o: O"])
def test_a_look_may_be_any_mark(look, layout):
    example = "examples:\n  drawn:\n    play: place a1"
    text = altered(example, mark=layout.format(look))
    assert f"look={look!r}" in repr(load(text, example="drawn").start().scene("x"))


def test_a_colour_may_begin_with_a_hash():
    text = altered(
        "display:\n  colour: #123456\n  players: {x: #abcdef}\n  tints:\n    #fedcba: a1"
    )
    drawn = repr(load(text).start().play("place a1").scene("x"))
    assert all(colour in drawn for colour in ("#123456", "#abcdef", "#fedcba"))


def test_anchors_and_merge_keys():
    text = altered(
        "state:\n  cash: &purse {per: player, start: 5}\n  debt: *purse\n"
        "  bank:\n    start: 9\n    <<: *purse\n  jar: {<<: [*purse], start: &two 2}\n"
        "define:\n  corners: &corners [a1, c3] | a3\n  same: *corners\n  pair: *two"
    )
    assert holds("debt[o] + bank[x] + jar[x] + count(same) + pair == 21", text)


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "markers": lambda text: f"%YAML 1.1\n---\n{text}...\n---\n".encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t \n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "tabs": lambda text: re.sub("(?m)^(  )+", lambda m: "\t" * (len(m[0]) // 2), text).encode(),
    "tab after colon": lambda text: text.replace(": ", ":\t").encode(),
    "pasted spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "all indented": lambda text: re.sub("(?m)^", "  ", text).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_alike_however_it_was_saved(saving, tmp_path):
    text = FOREIGN
    (tmp_path / "game.yml").write_bytes(SAVINGS[saving](text))
    assert summary(rulewright.load(tmp_path / "game", engine="reference")) == summary(load(text))


def test_windows_1252_is_read(tmp_path):
    (tmp_path / "game.yaml").write_bytes(altered(text="Zoë’s go – €5.").encode("cp1252"))
    assert rulewright.load(tmp_path / "game.yaml").rule("marking").text == "Zoë’s go – €5."


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (altered(text="● caf?").encode().replace(b"?", b"\xe9"), (9, 18)),
        (altered(text="a\x1b[2J").encode(), (9, 14)),
        (altered(text='"a\\e[2J"').encode(), (9, 13)),
        (b"PK\x03\x04\x14\x00", (1, 1)),
        (b"{\\rtf1\\ansi format: 1}", (1, 1)),
    ],
)
def test_what_is_not_plain_text_is_named(data, place, tmp_path):
    (tmp_path / "game.yaml").write_bytes(data)
    with pytest.raises(rulewright.RulesetError) as raised:
        rulewright.load(tmp_path / "game.yaml")
    assert [(d.code, d.line, d.column) for d in raised.value.diagnostics] == [("encoding", *place)]


@pytest.mark.parametrize(
    ("text", "code"),
    [("", "missing-key"), ("# soon\n", "missing-key"), ("- format: 1\n", "wrong-shape")],
)
def test_a_file_with_no_game_in_it(text, code):
    assert [found.code for found in faults(text)] == [code]


@pytest.mark.parametrize(
    "write",
    [
        lambda data: yaml.safe_dump(data, sort_keys=False, width=30),
        lambda data: yaml.safe_dump(data, sort_keys=False, default_flow_style=True),
        lambda data: json.dumps(data, indent=2),
        lambda data: json.dumps(data, separators=(",", ":")),
    ],
    ids=["block", "flow", "json", "tight json"],
)
@pytest.mark.parametrize("name", ["life"])
@pytest.mark.slow
def test_what_a_program_writes_is_read_as_yaml_would(name, write):
    data = yaml.load(GAMES[name], yaml.BaseLoader)
    assert summary(load(write(data))) == summary(load(GAMES[name]))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_bundled_games_fit_the_schema_though_loading_takes_that_on_trust(name):
    jsonschema.validate(yaml.load(GAMES[name], yaml.BaseLoader), rulewright.schema())


def test_a_fault_in_an_extended_file_is_placed_there(tmp_path):
    (tmp_path / "base").mkdir()
    (tmp_path / "base/game.yml").write_text(altered(do="|\n        again()\n        remove(cel)"))
    (tmp_path / "variant.yaml").write_text("format: 1\nextends: base/game\nscore: cuont(mine)\n")
    with pytest.raises(rulewright.RulesetError) as raised:
        rulewright.load(tmp_path / "variant.yaml")
    places = [
        (Path(found.file).name, found.line, found.column) for found in raised.value.diagnostics
    ]
    assert places == [("game.yml", 13, 16), ("variant.yaml", 3, 8)]
