"""The rulebook as plain text, Markdown and a printable page."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from rulewright.game import Game
from rulewright.rulebook import contents
from rulewright.scene import Scene
from rulewright.scene.text import diagram

_HONOUR = "not enforced"
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def text(game: Game, width: int = 80) -> str:
    """The players, the options in force, the rules in their groups, and the cards."""

    def wrapped(words: str, first: str = "", rest: str = "") -> str:
        return textwrap.fill(
            _one_line(words), max(width, 20), initial_indent=first, subsequent_indent=rest,
            break_on_hyphens=False,
        )  # fmt: skip

    def section(heading: str, entries: Iterable[tuple[str, str]]) -> list[str]:
        lines = [wrapped(f"{name}: {words}", "  ", "      ") for name, words in entries]
        return ["", heading, *lines] if lines else []

    lines = [wrapped(words) for words in (game.title, game.about, contents.players(game)) if words]
    lines += section("Options", contents.options(game))
    for group in contents.groups(game):
        named = ((r.name if r.enforced else f"{r.name} ({_HONOUR})", r.text) for r in group.rules)
        lines += section(group.heading, named)
    lines += section("Components", contents.listed_rows(game))
    lines += section("Strategies", contents.strategies(game))
    return "\n".join(lines) + "\n"


def markdown(game: Game) -> str:
    """The whole rulebook: components, set-up, rules, tables and examples."""
    return "\n\n".join(filter(None, _blocks(game))) + "\n"


def html(game: Game) -> str:
    """The whole rulebook as one self-contained page, laid out for printing."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from rulewright.scene.svg import svg

    pages = Environment(
        loader=PackageLoader("rulewright.rulebook", "."), autoescape=True, undefined=StrictUndefined
    )
    page = pages.get_template("page.html")
    return page.render(game=game, contents=contents, svg=svg, honour=_HONOUR)


def _blocks(game: Game) -> Iterator[str]:
    yield from (f"# {_escaped(game.title)}", _escaped(game.about), _escaped(contents.players(game)))
    yield from _terms("Options", contents.options(game))
    yield from _terms("Components", contents.components(game))
    yield from ("## Set-up", _drawn(contents.setup(game)))
    for group in contents.groups(game):
        yield from (f"## {group.heading}", group.about)
        yield "\n".join(
            f"- **{_escaped(rule.name)}**{'' if rule.enforced else f' *({_HONOUR})*'}: "
            + _escaped(rule.text)
            for rule in group.rules
        )
    for table in contents.tables(game):
        head, *rows = (" | ".join(map(_escaped, row)) for row in (table.headings, *table.rows))
        ruled = [head, " | ".join("---" for _ in table.headings), *rows]
        yield from (f"## {_escaped(table.name)}", "\n".join(f"| {row} |" for row in ruled))
    yield from _terms("Strategies", contents.strategies(game))
    if game.examples:
        yield "## Examples"
    for example in contents.illustrations(game):
        yield from (f"### {_escaped(example.title)}", _escaped(example.setting))
        for caption, scene in example.pictures:
            yield from (f"{caption}:" if len(example.pictures) > 1 else "", _drawn(scene))
        yield from map(_escaped, example.remarks)


def _terms(heading: str, entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    if items := [f"- **{_escaped(name)}**: {_escaped(words)}" for name, words in entries]:
        yield from (f"## {heading}", "\n".join(items))


def _drawn(scene: Scene) -> str:
    # Indented, not fenced, so that nothing an author writes can close the block.
    return textwrap.indent(diagram(scene), "    ")


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _one_line(words))


def _one_line(words: str) -> str:
    return " ".join(words.split())
