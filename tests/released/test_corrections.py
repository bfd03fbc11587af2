"""Games that release 1.0 saved on a reading of their rules that has since been corrected."""

import pickle
import shutil

import pytest

import rulewright
from released.evidence import FOLDER
from rulewright.table import DamagedSave, Table


@pytest.mark.parametrize(
    ("name", "plies", "correction"),
    [
        ("rooms", 2, "had the neighbours of only one (rooms.yaml, line 4)"),
        ("pasted", 0, "pasted from a spreadsheet"),
        ("copies", 2, "not taken for `copies`"),
        ("comma", 0, "a wide comma"),
    ],
)
def test_it_opens_as_far_as_it_can_names_the_correction_and_is_untouched(
    name, plies, correction, tmp_path
):
    file = tmp_path / "old.game"
    before = shutil.copy(FOLDER / "corrected" / f"{name}.game", file).read_bytes()
    with pytest.raises(DamagedSave) as raised:
        Table.open(file)
    (found,) = raised.value.diagnostics
    assert (found.code, raised.value.table.ply) == ("corrected-save", plies)
    assert correction in found.message
    table = Table.open(file, recover=True)
    table.play(table.state.moves()[0])
    assert (file.read_bytes(), Table.open(table.file).ply) == (before, plies + 1)


def test_one_that_rests_on_nothing_corrected_opens_whole():
    assert Table.from_text((FOLDER / "corrected/unharmed.game").read_bytes()).ply == 2


def test_damage_to_a_newer_save_is_not_blamed_on_a_correction():
    text = Table.from_text((FOLDER / "corrected/unharmed.game").read_bytes()).text()
    with pytest.raises(DamagedSave) as raised:
        Table.from_text(text.replace("2. b: go A", "2. b: go Hall"))
    assert raised.value.diagnostics[0].code == "damaged-save"


def test_a_pickle_names_the_correction():
    with pytest.raises(rulewright.RulesetError, match=r"pickle rests on .* several squares"):
        pickle.loads((FOLDER / "corrected/rooms.pickle").read_bytes())


def test_a_save_that_lacks_the_game_that_it_extends_does_not_take_the_bundled_one():
    text = Table(rulewright.load("misere-tic-tac-toe")).text()
    with pytest.raises(DamagedSave, match="is missing"):
        Table.from_text(text.replace("ruleset: <bundled>/tic-tac-toe.yaml", "ruleset: other.yaml"))
