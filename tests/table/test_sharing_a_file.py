"""Several tables at one saved game, and writes that are cut off."""

import errno
import os
import random
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import filelock
import pytest

import rulewright
from rulewright.table import DamagedSave, Refused, Table, files
from table.rulesets import COUNTING, FILL, correct, moves_in, with_clock

PEOPLE = {"north": "human", "south": "human"}
PADDING = "# A large file is amended, where a small one is written anew.\n" * 600
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and signals")


def load(text=FILL):
    return rulewright.load("game.yaml", engine="reference", sources={"game.yaml": text})


def saved(file, text=FILL, moves="", seats=PEOPLE, **more):
    table = Table(load(text), seats, **{"seed": 1, **more})
    table.save(file, overwrite=True)
    return played(table, moves)


def played(table, moves):
    for move in moves.split():
        table.play(move)
    return table


def games_beside(file):
    return {each.name: moves_in(each) for each in file.parent.glob("*.game")}


@contextmanager
def full_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        yield


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my.game"


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
@pytest.mark.parametrize("act", [lambda t: t.play("c1"), Table.undo], ids=["play", "undo"])
def test_a_table_that_is_behind_catches_up_and_refuses(file, act, padding):
    first = saved(file, FILL + padding, "a1")
    second = Table.open(file)
    played(first, "b1 a2")
    with pytest.raises(Refused, match="moved on"):
        act(second)
    assert second.history(None) == first.history(None)
    second.play("c1")
    assert first.catch_up() and not first.catch_up()
    assert games_beside(file) == {"my.game": ["a1", "b1", "a2", "c1"]} and first.ply == 4


@posix
def test_a_link_to_the_file_is_the_same_file(file):
    first, link = saved(file), file.with_name("link")
    link.symlink_to(file)
    second = Table.open(link)
    first.play("a1")
    second.save(file)
    second.play("b1")
    assert link.is_symlink() and moves_in(file) == ["a1", "b1"]


def test_a_computers_decision_is_dropped_if_another_table_moved_first(file):
    first = saved(file, seats={"north": "random", "south": "random"})
    decision = first.thinker()()
    Table.open(file, PEOPLE).play("b2")
    assert not first.accept(decision)
    assert moves_in(file) == ["b2"] and first.seats == PEOPLE


def test_an_agent_of_ones_own_and_a_seat_given_here_stay_seated(file):
    class Last:
        def choose(self, observation):
            return observation.moves[-1]

    first = saved(file, seats={"south": Last()})
    second = Table.open(file, {"north": "random"})
    first.play("a1")
    second.catch_up()
    assert second.seats == {"north": "random", "south": "human"}
    second.play("a2")
    first.catch_up()
    assert first.seats == {"north": "random", "south": "agent"}


def test_nobody_forfeits_who_has_moved_at_another_table(file):
    now = [0]
    first = saved(file, with_clock("forfeit"), timer=lambda: now[0])
    first.start_clock("north")
    Table.open(file).play("a1")
    now[0] = 99
    assert not first.check_clock() and not first.over and moves_in(file) == ["a1"]


def test_an_undo_elsewhere_is_followed_even_if_the_file_seems_the_same(file):
    first = saved(file, moves="a1 b1")
    assert first.narration(None)[-1].text == "South plays b1."
    second, before = Table.open(file), file.stat()
    second.undo()
    second.play("b2")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert first.catch_up() and first.narration(None)[-1].text == "South plays b2."
    assert games_beside(file) == {"my.game": ["a1", "b2"]}


def test_a_file_that_an_editor_saved_again_is_no_news(file):
    table = saved(file, FILL + PADDING, "a1")
    file.write_bytes(file.read_text("utf-8").replace("\n", " \r\n").encode("utf-16"))
    table.play("b1")
    assert games_beside(file) == {"my.game": ["a1", "b1"]}


def test_moves_that_an_older_copy_lacks_are_put_aside(file):
    table = saved(file, moves="a1")
    older = file.read_bytes()
    played(table, "b1 c1 a2")
    file.write_bytes(older)
    assert table.catch_up() and "my-2.game" in table.narration(None)[-1].text
    assert games_beside(file) == {"my.game": ["a1"], "my-2.game": ["a1", "b1", "c1", "a2"]}


@pytest.mark.parametrize("fate", ["another game", "damage", "a later format"])
def test_a_file_that_cannot_be_followed_is_left_alone(file, fate):
    table = saved(file, moves="a1")
    if fate == "another game":
        saved(file, moves="b2", seed=2)
    else:
        old, new = ("north: a1", "north: zz") if fate == "damage" else ("t 1", "t 2")
        file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
    file.chmod(0o600)
    left = file.read_bytes()
    table.play("b1")
    assert file.read_bytes() == left and table.file.name == "my-2.game"
    assert moves_in(table.file) == ["a1", "b1"]
    assert table.file.stat().st_mode == file.stat().st_mode


def test_moves_that_could_not_be_saved_survive_another_tables(file, monkeypatch):
    first = saved(file, moves="a1")
    with full_disk(monkeypatch):
        first.play("b1")
    Table.open(file).play("b2")
    with full_disk(monkeypatch):
        first.play("c1")
    assert first.unsaved and games_beside(file) == {"my.game": ["a1", "b2"]}
    assert str(file.parent) not in str(first.narration(None))
    assert first.catch_up() and not first.unsaved
    assert games_beside(file) == {"my.game": ["a1", "b2"], "my-2.game": ["a1", "b1", "c1"]}


def test_a_deleted_file_is_written_again(file):
    table = saved(file, FILL + PADDING, "a1")
    file.unlink()
    assert moves_in(played(table, "b1").file) == ["a1", "b1"]


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
def test_every_move_that_racing_tables_made_is_in_the_file(file, padding):
    saved(file, COUNTING + padding)

    def race(step):
        table, made = Table.open(file), {}
        while len(made) < 15:
            with suppress(Refused):
                table.play(step)
                made[table.ply] = step
        return made

    with ThreadPoolExecutor() as pool:
        made = [move for each in pool.map(race, "1212") for move in each.items()]
    assert sorted(made) == list(enumerate(moves_in(file), 1))
    assert os.listdir(file.parent) == ["my.game"]


def test_a_lock_that_is_never_given_up_is_reported(file, monkeypatch):
    table = saved(file)
    monkeypatch.setattr(files, "_PATIENCE", 0.01)
    with files.locked(file):
        table.play("a1")
        assert table.unsaved and moves_in(file) == []
    assert "Another program" in table.narration(None)[-1].text


def test_a_drive_that_has_no_locks_still_keeps_the_game(file, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(filelock.FileLock, "acquire", refuse)
    assert moves_in(saved(file, moves="a1").file) == ["a1"]


# Recovery


def test_recovering_twice_keeps_what_was_played_in_between(file):
    saved(file, moves="a1 b1")
    file.write_text(damaged := file.read_text("utf-8").replace("south: b1", "south: z9"), "utf-8")
    Table.open(file, recover=True).play("b2")
    assert Table.open(file, recover=True).ply == 2
    assert sorted(os.listdir(file.parent)) == ["my.game", "my.game.damaged"]
    assert file.with_name("my.game.damaged").read_text("utf-8") == damaged


def test_a_corrected_save_is_left_as_it_is_and_goes_on_in_a_new_file(file, monkeypatch):
    saved(file, moves="a1 b1 c1")
    before = file.read_bytes(), file.stat().st_mtime_ns
    correct(monkeypatch, "b1")
    with pytest.raises(DamagedSave):
        Table.open(file)
    tables = [played(Table.open(file, recover=True), move) for move in ("a2", "b2")]
    assert [moves_in(table.file) for table in tables] == [["a1", "a2"], ["a1", "b2"]]
    assert (file.read_bytes(), file.stat().st_mtime_ns) == before


# Writing


def test_a_long_game_is_amended_and_always_reads_as_if_written_whole(file):
    table, dice, rewritten = saved(file, COUNTING + PADDING), random.Random(1), 0
    for _ in range(400):
        before = file.stat().st_ino
        table.play(dice.choice("12"))
        rewritten += file.stat().st_ino != before
        assert file.read_text("utf-8") == table.text()
    assert 0 < rewritten < 12  # only where the last lines cross into another page
    for change in (table.undo, lambda: setattr(table, "late", "off")):
        change()
        assert played(table, "1").text() == file.read_text("utf-8")


def test_an_amendment_that_is_cut_off_anywhere_leaves_a_whole_game(file, monkeypatch):
    table = saved(file, FILL + PADDING, "a1")
    size = file.stat().st_size
    with full_disk(monkeypatch):
        table.play("b1")
    padded = file.read_bytes()
    assert table.unsaved and len(padded) > size
    assert {Table.from_text(padded[:end]).ply for end in range(size, len(padded) + 1)} == {1}
    assert moves_in(played(table, "c1").file) == ["a1", "b1", "c1"]


@posix
def test_a_backup_by_hard_link_is_not_amended(file):
    table = saved(file, FILL + PADDING, "a1")
    os.link(file, file.with_name("backup.game"))
    table.play("b1")
    assert games_beside(file) == {"my.game": ["a1", "b1"], "backup.game": ["a1"]}


@posix
def test_the_file_is_synced_before_it_is_renamed_and_its_folder_after(file, monkeypatch):
    table, synced = saved(file), []

    def sync(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), b"a1\n" in file.read_bytes()))

    monkeypatch.setattr(os, "fsync", sync)
    table.play("a1")
    assert synced == [(False, False), (True, True)]


@posix
def test_what_a_kill_leaves_is_gone_after_the_next_save(file):
    saved(file, moves="a1")
    program = (
        "import os, sys; from rulewright.table import Table; table = Table.open(sys.argv[1]); "
        "os.fsync = lambda _: os.kill(os.getpid(), 9); table.play('b1')"
    )
    assert subprocess.run([sys.executable, "-c", program, file]).returncode == -9
    assert len(os.listdir(file.parent)) > 1
    file.with_name(".my.game.0a1b2c3d.tmp").write_text("As release 1.0 left them.")
    Table.open(file).play("b2")
    assert os.listdir(file.parent) == ["my.game"] and moves_in(file) == ["a1", "b2"]


# Interrupting


@pytest.mark.parametrize("steps", range(6))
def test_an_interrupted_move_is_not_made(file, steps):
    table, left = saved(file, moves="a1"), iter(range(steps))
    made = False
    with suppress(StopIteration), rulewright.interruptible(lambda: next(left)):
        made = played(table, "b1").ply == 2
    assert moves_in(file) == ["a1", "b1"][: 1 + made] and table.ply == 1 + made
    assert steps or not made


@pytest.mark.slow
def test_the_computers_thinking_can_be_interrupted(engine):
    table = Table(rulewright.load("othello", engine=engine), {"black": "computer:3600s"})
    left = iter(range(15 if engine == "native" else 3000))
    with pytest.raises(StopIteration), rulewright.interruptible(lambda: next(left)):
        table.run()
