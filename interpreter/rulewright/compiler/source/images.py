"""Fetches an author's pictures. One that cannot be had is a warning, since a game plays without."""

import posixpath
import re
from base64 import b64encode
from pathlib import Path

from rulewright.compiler.source.document import Document
from rulewright.compiler.source.files import is_on_disk, is_within
from rulewright.compiler.source.table import SUFFIXES
from rulewright.compiler.source.tree import Text
from rulewright.diagnostics import limits
from rulewright.diagnostics.report import nearest, shown

_NAME = re.compile(r"(?i).+\.(png|jpe?g|svg|gif|webp|bmp|tiff?|psd|pdf)")
_MARKS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/svg+xml": rb"(?s)(\xef\xbb\xbf)?\s*(?=<).*?<svg[\s>]",
}


class _Refused(Exception):
    pass


def is_name(words: str) -> bool:
    return bool(_NAME.fullmatch(words.strip()))


def fetch(document: Document, link: Text) -> str:
    """As a `data:` URI, or empty. A saved game may come from anyone, and may name any file as its
    own, so pictures are read only for text that is on the disk just as it was given."""
    if link.value not in document.images:
        document.images[link.value] = ""
        ruleset = _ruleset_of(document, link.file.name)
        names = {ruleset, link.file.name}
        if all(
            name in document.sources and is_on_disk(name, document.sources[name]) for name in names
        ):
            room = limits.ALL_PICTURES - sum(map(len, document.images.values())) * 3 // 4
            try:
                document.images[link.value] = _read(Path(ruleset).parent, link.value, room)
            except _Refused as refused:
                document.notes.warn(link.span, "picture", f"{refused} It is left out.")
    return document.images[link.value]


def _ruleset_of(document: Document, name: str) -> str:
    """For a spreadsheet, the ruleset in the nearest folder above it."""
    if not name.lower().endswith(tuple(SUFFIXES)):
        return name
    rulesets = (each for each in document.sources if not each.lower().endswith(tuple(SUFFIXES)))
    above = (each for each in rulesets if Path(name).is_relative_to(Path(each).parent))
    return max(above, key=lambda each: len(Path(each).parts), default=document.file)


def _read(folder: Path, written: str, room: int) -> str:
    inside, called = posixpath.normpath(written.strip().replace("\\", "/")), shown(written)
    path = folder / inside
    try:
        if ":" in inside or not is_within(folder, inside):
            raise _Refused(f"The picture {called} is not in this ruleset's folder or below.")
        if not path.is_file():
            guess = nearest(path.name, sorted(each.name for each in path.parent.glob("*.*")))
            hint = f" Did you mean `{guess}`?" if guess else ""
            raise _Refused(f"There is no picture called {called} in this ruleset's folder.{hint}")
        with path.open("rb") as stream:
            content = stream.read(limits.PICTURE + 1)
    except (OSError, ValueError):
        raise _Refused(f"The picture {called} cannot be read.") from None
    if len(content) > min(limits.PICTURE, room):
        most = f"{limits.PICTURE >> 20} MB each and {limits.ALL_PICTURES >> 20} MB in all"
        raise _Refused(f"{called} is past the limit for pictures: {most}.")
    for kind, mark in _MARKS.items():
        if re.match(mark, content):
            return f"data:{kind};base64,{b64encode(content).decode()}"
    raise _Refused(f"{called} is not a PNG, JPEG or SVG picture.")
