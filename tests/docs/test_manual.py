"""The manual is true: its snippets run, its links lead somewhere and its lists are whole."""

import re
from pathlib import Path
from textwrap import indent

import pytest

import rulewright
from docs import built_ins_page
from loading import BUNDLED
from rulewright.validation import validate
from rulewright_cli.app import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


def blocks(language, pages=PAGES):
    for page in pages:
        text = page.read_text("utf-8")
        for found in re.finditer(rf"(?ms)^```{language}\n(.*?)^```", text):
            yield pytest.param(
                found[1], id=f"{page.name}:{text.count(chr(10), 0, found.start()) + 1}"
            )


@pytest.mark.slow
@pytest.mark.parametrize("code", list(blocks("python")))
def test_python_snippets_run(code, tmp_path, monkeypatch):
    if "adapters" in code:
        compile(code, "snippet", "exec")  # it needs a peer, so it runs with the slow tests
        return
    monkeypatch.chdir(tmp_path)
    exec(code, {"__name__": "snippet"})


@pytest.mark.slow
@pytest.mark.parametrize("code", [b for b in blocks("python") if "adapters" in b.values[0]])
def test_python_snippets_with_peers_run(code):
    exec(code, {"__name__": "snippet"})


def pages(*names):
    return [ROOT / "docs" / f"{name}.md" for name in names]


CARD_RECIPES = ("card-recipes", "question-recipes", "ability-recipes", "market-recipes")
TAUGHT = pages(
    "language",
    "variants",
    "examples",
    "turns",
    "recipes",
    "map-recipes",
    *CARD_RECIPES,
    "tiles",
    "pieces",
    "measures",
    "pauses",
    "cards",
    "piles",
    "bundles",
    "triggers",
    "strategies",
    "notation",
    "wording",
    "looks",
)
WHOLE = [block for block in blocks("yaml", TAUGHT) if "format:" in block.values[0]]


def faults(text, effort):
    """What `validate` finds, in a folder with the files that the recipes tell a reader to save."""
    recipes = pages("card-recipes")
    sources = {
        "fair.yaml": next(blocks("yaml", recipes)).values[0],
        "cards.csv": next(blocks("csv", recipes)).values[0],
        "snippet.yaml": text,
    }
    return validate("snippet.yaml", sources=sources, effort=effort).diagnostics


@pytest.mark.parametrize("text", WHOLE[::4])
def test_whole_rulesets_load_and_their_examples_pass(text):
    assert faults(text, effort=0) == []


@pytest.mark.parametrize("text", WHOLE)
@pytest.mark.slow
def test_whole_rulesets_validate(text):
    """One in three is played, and the others only run their examples."""
    played = any(text == block.values[0] for block in WHOLE[::3])
    assert faults(text, effort=0.5 if played else 0) == []


def test_every_card_recipe_has_a_ruleset_with_an_example():
    recipes = [each for name in CARD_RECIPES for each in read(f"docs/{name}.md").split("\n## ")[1:]]
    assert recipes and [each for each in recipes if "\nexamples:\n" not in each] == []


# What the fragments of a ruleset take for granted.
AROUND = """
format: 1
players: [white, black]
board: {grid: 3x3}
pieces: {stone: {white: W, black: B}}
cards: {ranks: [1..3]}
piles: {deck: {}, discards: {}, hand: {per: player}}
state: {cash: {per: player}, bid: {per: player}, pot: number}
rules: {constitutive: {waiting: {text: Wait., move: wait}}}
"""
SECTIONS = rulewright.schema()["properties"]
FRAGMENTED = [
    *pages("language", "yaml", "formulas", "rules", "turns", "secrets", "examples"),
    *pages("pauses", "cards", "piles", "bundles"),
]


def load_with(text):
    sources = {"around.yaml": AROUND, "snippet.yaml": f"format: 1\nextends: around\n{text}"}
    return rulewright.load("snippet.yaml", sources=sources)


def fragments(page, sections):
    texts = [block.values[0] for block in blocks("yaml", [page])]
    return [t for t in texts if "format:" not in t and (t.split(":")[0] in SECTIONS) == sections]


@pytest.mark.parametrize("page", FRAGMENTED, ids=lambda page: page.name)
def test_single_sections_load(page):
    for text in fragments(page, sections=True):
        assert "wait" in map(str, load_with(text).start().moves()), text


@pytest.mark.parametrize(
    "page", [page for page in FRAGMENTED if fragments(page, False)], ids=lambda page: page.name
)
def test_single_rules_and_steps_load(page):
    rules = [
        f"act{n}:\n  text: Act.\n  move: act{n}\n{indent(t, '  ')}" if t.startswith("do:") else t
        for n, t in enumerate(fragments(page, sections=False))
    ]
    placing = "placing: {text: Place., move: place(cell in empty)}\n"
    game = load_with("rules:\n  constitutive:\n" + indent(placing + "".join(rules), "    "))
    assert game.start().moves() and not game.warnings


def test_the_spreadsheet_and_its_ruleset_validate():
    page = ROOT / "docs/spreadsheets.md"
    rows = re.findall(r"(?m)^\| (.*) \|$", page.read_text("utf-8").partition("```")[0])
    sources = {
        "market.yaml": next(blocks("yaml", [page])).values[0],
        "cards.csv": "\n".join(row.replace(" | ", "\t") for row in rows),
    }
    assert validate("market.yaml", sources=sources, effort=0.1).diagnostics == []
    state = rulewright.load("market.yaml", sources=sources).start().play("buy ash drake")
    assert state.scores == {"ann": 5, "bo": 0}


def test_the_rules_in_the_readme_are_othellos():
    excerpt = next(blocks("yaml", PAGES[:1])).values[0]
    lines = {line.strip() for line in read("rulesets/othello.yaml").splitlines()}
    assert [line for line in excerpt.splitlines() if line.strip() not in lines] == []


def test_the_page_of_built_ins_is_current():
    assert read("docs/built-ins.md") == built_ins_page.page(), "run tests/docs/built_ins_page.py"


def test_the_reference_names_every_key_of_the_schema():
    def keys(schema):
        for key, value in schema.items() if isinstance(schema, dict) else ():
            yield from value if key == "properties" else ()
            yield from keys(value)

    manual = "".join(page.read_text("utf-8") for page in PAGES)
    named = {*re.findall(r"`(\w+)", manual), *re.findall(r"\b(\w+):", manual)}
    assert [key for key in keys(rulewright.schema()) if key not in named] == []


def test_every_game_is_listed():
    assert [name for name in BUNDLED if f"`{name}`" not in read("docs/games.md")] == []


def test_every_command_and_flag_is_documented(capsys):
    def shown(*words):
        assert main([*words, "--help"]) == 0
        return capsys.readouterr().out

    manual = "".join(page.read_text("utf-8") for page in PAGES)
    commands = re.findall(r"(?m)^  ([a-z]+)  ", shown().partition("Commands:")[2])
    assert len(commands) > 10
    assert [name for name in commands if f"`{name}" not in read("docs/commands.md")] == []
    flags = {flag for name in commands for flag in re.findall(r"(?m)^  (--[a-z-]+)", shown(name))}
    assert sorted(flag for flag in flags if flag not in manual) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
