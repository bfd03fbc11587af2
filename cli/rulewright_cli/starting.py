"""The files that `new` writes."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from textwrap import shorten

import rulewright
from rulewright import Game
from rulewright_cli.common import WrongCall, safe

_VARIANT = """
# Take the `#` off the lines that you need.
#
# replace:  # a rule here takes the place of the one with its name
#   {rule}:
#     text: The new rule, and then all its clauses.
# drop: [{rule}]
# rules:  # these come after the rules that are inherited
#   implicit:
#     good-manners:
#       text: Wish each other a good game.
#
# The rules of {title}:
"""


def file_for(name: str) -> Path:
    stem = re.sub(r"\.ya?ml$", "", name)
    if not (os.path.basename(stem).strip(" .") and name.isprintable()):
        raise WrongCall("Give the game a name, as in `rulewright new my-game`.")
    return Path(name if name != stem else f"{name}.yaml")


def game(file: Path) -> str:
    return _schema_line() + _starter("starter.yaml").replace("Untitled", _title(file), 1)


def card_game(file: Path) -> dict[Path, str]:
    """A ruleset, and the spreadsheet that goes beside it."""
    sheet = file.with_suffix(".csv")
    if "\\" in sheet.name or sheet.name != sheet.name.strip():
        raise WrongCall("A card game's name cannot begin with a space, or hold a backslash.")
    rules = _starter("starter-cards.yaml").replace("Untitled", _title(file), 1)
    rules = rules.replace("{file: starter-cards.csv}", f"{{file: {_scalar(sheet.name)}}}")
    return {file: _schema_line() + rules, sheet: _starter("starter-cards.csv")}


def write(texts: dict[Path, str]) -> None:
    """Writes all of the files or none, and never over one that exists."""
    with ExitStack() as undoing:
        for file, text in texts.items():
            try:
                with file.open("x", encoding="utf-8") as stream:
                    undoing.callback(file.unlink)
                    stream.write(text)
            except FileExistsError:
                raise WrongCall(f"There is already a `{file}`. Choose another name.") from None
        undoing.pop_all()


def variant(file: Path, parent: Game) -> str:
    lines = ["format: 1", f"name: {_title(file)}"]
    lines += [f"about: {_scalar(f'A variant of {parent.title}.')}"]
    lines += [f"extends: {_scalar(_link(file, parent))}", *_defaults(parent)]
    advice = _VARIANT.format(rule=safe(parent.rules[-1].name), title=safe(parent.title))
    rules = (shorten(f"{rule.name}: {rule.text}", 94, placeholder=" …") for rule in parent.rules)
    listed = "".join(f"#   {safe(rule)}\n" for rule in rules)
    return _schema_line() + "\n".join(lines) + "\n" + advice + listed


def _starter(name: str) -> str:
    return files("rulewright_cli").joinpath(name).read_text("utf-8")


def _schema_line() -> str:
    schema = rulewright.bundled()[0].path.parents[1] / "schema" / "ruleset.json"
    return f"# yaml-language-server: $schema={schema.as_uri()}\n"


def _title(file: Path) -> str:
    words = " ".join(re.sub("[-_]", " ", file.stem).split()) or file.stem
    return _scalar(words[0].upper() + words[1:])


def _scalar(value: object) -> str:
    text = ("off", "on")[value] if isinstance(value, bool) else safe(str(value))
    return (
        text if re.fullmatch(r"\w([-\w ./]*[\w.])?", text) else json.dumps(text, ensure_ascii=False)
    )


def _link(file: Path, parent: Game) -> str:
    if not os.path.isfile(parent.file):
        return parent.name
    try:
        return Path(os.path.relpath(parent.file, file.parent)).as_posix()
    except ValueError:  # it is on another drive
        return Path(parent.file).resolve().as_posix()


def _defaults(parent: Game) -> Iterator[str]:
    """Restates what was set, since an entry overrides the inherited one whole."""
    changed = [each for each in parent.settings if parent.options[each.name] != each.default]
    rows: dict[str, list[str]] = {}
    for cell in (each.name for each in changed if "." in each.name):
        row, _, column = cell.rpartition(".")
        rows.setdefault(row, []).append(f"    {column}: {_scalar(parent.options[cell])}")
    yield from ["replace:"] * bool(rows)
    for row, cells in rows.items():
        yield from (f"  {_scalar(row)}:", *cells)
    changed = [each for each in changed if "." not in each.name]
    yield from ["options:"] * bool(changed)
    for option in changed:
        yield f"  {option.name}:"
        yield from [f"    text: {_scalar(option.text)}"] * bool(option.text)
        if isinstance(option.choices, range):
            yield f"    range: {option.choices[0]}..{option.choices[-1]}"
        else:
            yield f"    choices: [{', '.join(map(_scalar, option.choices))}]"
        yield f"    default: {_scalar(parent.options[option.name])}"
    counts, sources = parent.player_counts, parent.sources
    if len(counts) > 1 and parent.players != rulewright.load(parent.file, sources=sources).players:
        names = rulewright.load(parent.file, players=counts[-1], sources=sources).players
        yield "players:"
        yield f"  names: [{', '.join(map(_scalar, names))}]"
        yield f"  count: {counts[0]}{'..' if counts.step == 1 else ' or '}{counts[-1]}"
        yield f"  default: {len(parent.players)}"
