from dataclasses import fields, is_dataclass, replace
from typing import get_args
from xml.etree import ElementTree

import pytest

import rulewright
from rulewright.scene.model import Card, Dice, Pile, Scene, Style
from rulewright.scene.svg import svg
from scene.scenes import BLACK, every_style, grid, scene
from table.rulesets import FILL

SCENES = {each.title: each for each in every_style()}
every_scene = pytest.mark.parametrize("shown", SCENES.values(), ids=SCENES)


def parsed(shown, heat=None):
    return ElementTree.fromstring(svg(shown, heat))


def having(root, name):
    return [element for element in root.iter() if name in element.get("class", "").split()]


def words(root):
    return [element.text for element in root.findall(".//{*}text")]


def test_the_samples_cover_every_style():
    assert {each.board.style for each in SCENES.values() if each.board} == set(get_args(Style))


@every_scene
def test_every_site_piece_and_card_is_drawn(shown):
    root = parsed(shown)
    sites = shown.board.sites if shown.board else ()
    assert sorted(e.get("data-site") for e in having(root, "site")) == sorted(s.name for s in sites)
    held = {site.name for site in sites if any(piece.count != 0 for piece in site.pieces)}
    assert {element.get("data-at") for element in having(root, "piece")} == held
    fanned = {card.name for pile in shown.piles if not pile.stacked for card in pile.cards}
    assert fanned <= {element.get("data-card") for element in having(root, "card")}


def reworded(value, extra):
    """Every string that an author could have written, with `extra` after it."""
    if isinstance(value, tuple):
        return tuple(reworded(item, extra) for item in value)
    if is_dataclass(value):
        free = [f.name for f in fields(value) if f.name not in ("colour", "style", "kind", "shape")]
        return replace(value, **{name: reworded(getattr(value, name), extra) for name in free})
    return value + extra if isinstance(value, str) and value else value


@every_scene
def test_an_authors_text_stays_text(shown):
    root = parsed(reworded(shown, '"/><script>a()</script><a onload="b()">&\x1b[2J\x00\ud800'))
    drawn = {"svg", "g", "rect", "circle", "path", "polygon", "text", "title"}
    assert {element.tag.partition("}")[2] for element in root.iter()} <= drawn
    names = {name for element in root.iter() for name in element.attrib}
    assert not {name for name in names if name.startswith("on") or name in ("id", "style", "href")}


def test_heat_runs_from_pale_to_red_and_ignores_what_it_cannot_show():
    board = scene("squares", 3, 1, "#1f7a4d", grid(3, 1))
    heat = {"a1": 0, "b1": 2.5, "c1": 10, "z9": 1, "a2": float("nan")}
    root = parsed(board, heat)
    greens = [int(element.get("fill")[3:5], 16) for element in having(root, "heat")]
    assert len(greens) == 3 and greens[0] > greens[1] > greens[2]
    assert "b1, 2.5" in [element.text for element in root.findall(".//{*}title")]
    assert not having(parsed(board), "heat")


@pytest.mark.parametrize("style", ["pits", "points", "squares"])
def test_a_heap_of_any_size_gives_its_count_in_a_small_picture(style):
    board = scene(style, 1, 1, "#9a6232", grid(1, 1, {"a1": [replace(BLACK, count=10**9)]}))
    assert "1000000000" in words(parsed(board))
    assert len(svg(board)) < 20_000


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_its_pips(face):
    (die,) = having(parsed(Scene("", None, "", (), dice=(Dice("roll", None, (face,)),))), "die")
    assert len({(pip.get("cx"), pip.get("cy")) for pip in die.findall("{*}circle")}) == face


def test_a_stack_shows_its_top_card_uppermost_and_its_size():
    cards = tuple(Card(name, name, "#000000") for name in "abcde")
    root = parsed(Scene("", None, "", (), piles=(Pile("discards", None, cards, 7, True),)))
    assert having(root, "card")[-1].get("data-card") == "e"
    assert "12" in words(root)


def test_an_empty_scene_is_still_a_picture():
    assert float(parsed(Scene("", None, "", ())).get("height")) > 0


def with_piece(entry):
    text = FILL.replace("{north: ●, south: ○}", f"{{north: ●, south: ○}}\n  {entry}")
    return rulewright.load("looks.yaml", sources={"looks.yaml": text})


def test_tokens_take_their_colours_in_turn_and_their_picture():
    game = with_piece(
        "imp: {token: true, per: 1..3, start: b2, colour: [f00000, 0000ff], picture: '#.#'}"
    )
    imps = having(parsed(game.start().scene(None)), "piece")
    painted = [imp.findall("{*}path")[-1] for imp in imps]
    assert [path.get("fill") for path in painted] == ["#f00000", "#0000ff", "#f00000"]
    assert painted[0].get("d").count("z") == 2


@pytest.mark.parametrize("picture", ["#<#", "#" * 33, "# " * 33])
def test_a_picture_with_a_stray_mark_or_too_large_is_refused(picture):
    with pytest.raises(rulewright.RulesetError, match="A picture is"):
        with_piece(f"rock: {{picture: '{picture}'}}")
