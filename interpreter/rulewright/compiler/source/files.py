"""Fetches the files of a ruleset: from the disk, from the package, or from the text given."""

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

from rulewright.compiler.source import bundled
from rulewright.compiler.source.reader import decode, plain_file, size_of
from rulewright.compiler.source.table import SUFFIXES
from rulewright.compiler.source.tree import Text
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, error, usage
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import nearest, shown

BUNDLED = "<bundled>/"


class Files:
    def __init__(
        self, sources: Mapping[str, str] | None, unsaved: Mapping[str, str] | None = None
    ) -> None:
        self._sources, self._unsaved = sources, unsaved or {}
        self._table_bytes = 0
        self.notes = Notes()
        self.used: dict[str, str] = {}
        self.packaged: set[str] = set()
        """Those that came from the package itself, and so are known to be sound."""

    def fetch(self, name: str) -> str | None:
        if self._sources is not None:
            return self._use(name, self._sources.get(name))
        if name.startswith(BUNDLED):
            return self.from_package(name)
        typed = self._unsaved.get(os.path.normpath(name))
        return self._use(name, _text(name) if typed is None else typed)

    def from_package(self, name: str) -> str | None:
        inside = name.removeprefix(BUNDLED)
        if inside.removesuffix(".yaml") not in bundled.rulesets() and inside.endswith(".yaml"):
            return None
        self.packaged.add(name)
        return self._use(name, _text(name, bundled.folder("rulesets") / inside))

    def spreadsheet(self, link: Text) -> Text:
        """The file that a ruleset names, which must lie in that ruleset's folder or below."""
        written = link.value.strip().replace("\\", "/")
        inside = posixpath.normpath(written)
        if PurePosixPath(inside).suffix.lower() not in SUFFIXES:
            message = "A table's file is a `.csv` or `.tsv`. Save or export the spreadsheet as one."
            raise error(link.span, "wrong-value", message)
        folder = PurePosixPath(link.file.name.replace("\\", "/")).parent
        name, on_disk = str(folder / inside), self._sources is None
        if not is_within(folder, inside, on_disk):
            message = (
                "A ruleset can name only files in its own folder or below. Move this one there."
            )
            raise error(link.span, "outside-folder", message)
        text = self.from_package(name) if link.file.name in self.packaged else self.fetch(name)
        if text is None:
            others = Path(name).parent.glob("*.?[sS][vV]") if on_disk else ()
            guess = nearest(PurePosixPath(inside).name, sorted(other.name for other in others))
            guess = guess and str(PurePosixPath(inside).with_name(guess))
            message = f"There is no file called {shown(written)} in this ruleset's folder."
            message += f" Did you mean `{guess}`?" if guess else ""
            raise error(link.span, "no-such-file", message, guess and link.span.replaced(guess))
        file = plain_file(name, text, self.notes)
        self._table_bytes += size_of(text)
        if self._table_bytes > limits.TABLE_BYTES:
            raise limits.exceeded(link.span, "source", "bytes of spreadsheets", limits.TABLE_BYTES)
        return Text(file.text, file, 0, len(file.text))

    def _use(self, name: str, text: str | None) -> str | None:
        if text is not None:
            self.used[name] = text
        return text


def is_within(folder: str | PurePath, inside: str, on_disk: bool = True) -> bool:
    """Whether a normalised path leads from a folder to a place in it, links on the disk and all."""
    if PureWindowsPath(inside).anchor or inside.startswith("../"):
        return False
    real = os.path.realpath
    return not on_disk or Path(real(Path(folder, inside))).is_relative_to(real(folder))


def is_on_disk(name: str, text: str) -> bool:
    """Whether a file of the user's has just this text."""
    try:
        return not name.startswith(BUNDLED) and _text(name) == text
    except (RulesetError, ValueError):
        return False


def _text(name: str, path: Path | None = None) -> str | None:
    if not os.path.isfile(path or name):
        return None
    try:
        with open(path or name, "rb") as stream:
            # Enough to pass the limit in any encoding, without reading a huge file whole.
            return decode(stream.read(4 * limits.SOURCE_BYTES + 8))
    except OSError as fault:
        raise usage(name, "unreadable", f"`{name}` cannot be read: {fault.strerror}.") from None
