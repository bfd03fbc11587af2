import errno
import os
import random
import re
import unicodedata

import pytest

import rulewright
from rulewright.table import DamagedSave, Table
from table.rulesets import FILL, written

PEOPLE = {"north": "human", "south": "human"}


@pytest.fixture
def table(tmp_path):
    """Three moves into a game that is being saved."""
    game = rulewright.load(written(tmp_path / "rules"), {"goal": 5}, engine="reference")
    table = Table(game, PEOPLE, seed=3)
    (tmp_path / "saves").mkdir()
    table.save(tmp_path / "saves" / "my.game")
    for move in ("a1", "b1", "c1"):
        table.play(move)
    return table


def damage(text):
    with pytest.raises(DamagedSave) as caught:
        Table.from_text(text)
    return caught.value


def test_every_move_is_saved_with_all_that_the_game_needs(table):
    opened = Table.open(table.file)
    assert (opened.history(None), opened.seats) == (table.history(None), PEOPLE)
    assert (opened.seed, opened.game.options) == (3, {"goal": 5})
    opened.play("a2")
    assert Table.open(table.file).ply == 4
    assert os.listdir(table.file.parent) == ["my.game"]


@pytest.mark.parametrize("name", ["pacman", "life", "congkak", "leduc-poker"])
def test_a_resumed_game_goes_on_as_it_would_have(name):
    game = rulewright.load(name, engine="reference")
    table = Table(game, dict.fromkeys(game.players, "random"), seed=11)
    table.accept(table.thinker()())
    resumed = Table.from_text(table.text(), engine="reference")
    for each in (table, resumed):
        while each.ply < 40 and not each.over:
            each.accept(each.thinker()())
    assert resumed.text() == table.text()


@pytest.mark.parametrize("fate", ["changed", "gone"])
def test_a_game_outlives_its_ruleset_and_what_that_extends(tmp_path, fate):
    base = written(tmp_path)
    variant = written(tmp_path, "format: 1\nname: Variant\nextends: fill.yaml\n", "variant.yaml")
    table = Table(rulewright.load(variant), PEOPLE)
    table.play("a1")
    text = table.text()
    base.write_text(FILL.replace("!= c3", "!= a1"), "utf-8")
    for file in (base, variant) if fate == "gone" else ():
        file.unlink()
    opened = Table.from_text(text)
    with pytest.raises(rulewright.IllegalMove) as refusal:
        opened.play("c3")
    assert refusal.value.rule == "barred"
    assert opened.ply == 1


def test_a_game_begun_at_an_example_opens_there():
    table = Table(rulewright.load("othello", example="turned discs turn no others"))
    assert Table.from_text(table.text()).state.scores == {"black": 4, "white": 1}


def test_a_new_game_replaces_a_file_only_when_told_to(table):
    file, before = table.file, table.file.read_bytes()
    other = Table(table.game, PEOPLE)
    with pytest.raises(FileExistsError):
        other.save(file)
    assert file.read_bytes() == before and other.file is None
    other.save(file, overwrite=True)
    assert Table.open(file).ply == 0


def test_a_copy_stays_as_it_was_made(table):
    table.save(copy := table.file.with_name("copy.game"), once=True)
    table.play("a2")
    assert (Table.open(copy).ply, Table.open(table.file).ply) == (3, 4)


def test_a_full_disk_keeps_the_last_good_save_and_the_game_goes_on(table, monkeypatch):
    def full(descriptor):
        os.ftruncate(descriptor, 10)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        table.play("a2")
    assert table.unsaved and "No space left" in table.narration(None)[-1].text
    assert Table.open(table.file).ply == 3 and os.listdir(table.file.parent) == ["my.game"]
    table.play("b2")
    assert not table.unsaved and Table.open(table.file).ply == 5


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_ctrl_c_in_the_middle_of_a_save_keeps_the_last_good_one(table, monkeypatch, step):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        table.play("a2")
    assert Table.open(table.file).ply == 3 and os.listdir(table.file.parent) == ["my.game"]


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("2. south: b1", "2. south: c3", 1),
        ("2. south: b1", "2. north: b1", 1),
        ("2. south: b1", "2. south: z9", 1),
        ("2. south: b1", "7. south: b1", 1),
        ("3. north: c1", "3 north c1", 2),
        ("3. north: c1", "forfeit: south", 2),
        ("digest: ", "digest: 0", 3),
        ("seed: 3", "seed: three", None),
        ("goal = 5", "goal = 6", None),
        ("south = human", "south = robot", None),
        ("cell != c3", "cel != c3", None),
        ("game, format 1", "game, format 2", None),
    ],
)
def test_damage_is_found_on_its_line_and_the_moves_before_it_are_offered(table, old, new, kept):
    text = table.text().replace(old, new)
    found = damage(text)
    assert new in text.splitlines()[found.diagnostics[0].line - 1]
    assert (found.table and found.table.ply) == kept


def test_a_move_changed_for_another_legal_one_is_caught_by_the_digest(table):
    assert "digest" in damage(table.text().replace("north: c1", "north: c2")).diagnostics[0].source


def test_a_file_cut_short_in_its_moves_is_never_taken_for_whole(table):
    text = table.text()
    for end in range(text.index("moves:") - 3, len(text) - 1):
        found = damage(text[:end])
        assert (found.table.ply if found.table else 0) == len(re.findall(r": .1\n", text[:end]))


def test_any_damage_is_a_message_and_never_a_crash(table):
    dice, whole = random.Random(1), table.text().encode()
    for _ in range(60):
        at = dice.randrange(len(whole))
        try:
            opened = Table.from_text(whole[:at] + dice.randbytes(2) + whole[at + 2 :])
        except DamagedSave as found:
            assert found.diagnostics[0].line >= 1
        else:
            assert opened.ply == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "  \n", "\n\n"])
def test_a_file_that_an_editor_has_saved_again_reads_the_same(table, encoding, ending):
    opened = Table.from_text(table.text().replace("\n", ending).encode(encoding))
    assert opened.state.digest() == table.state.digest()


def test_a_game_copied_from_a_web_page_reads_the_same(table):
    assert Table.from_text(table.text().replace(" ", "\xa0")).ply == 3


@pytest.mark.parametrize(
    "stored",
    [
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16-le"),
    ],
    ids=["decomposed", "windows-1252", "utf-16 with no mark"],
)
def test_accents_read_the_same_however_they_are_stored(stored):
    text = FILL.replace("north", "zoë").replace("●", "x").replace("○", "o")
    table = Table(rulewright.load("fill.yaml", sources={"fill.yaml": text}))
    table.play("a1")
    assert Table.from_text(stored(table.text())).history(None) == [("zoë", "a1")]
