"""What an author should know of a ruleset that loads."""

from rulewright.diagnostics.errors import Diagnostic, Span

_MOST = 100


class Notes:
    """A *warning* marks a place that can be read in two ways, and says which was taken.

    A *doubt* is a warning of something that may well be meant. Only a ruleset that is newer than
    release 1.0 is given it, so that one which passed `--strict` still does.

    A *correction* marks a place that release 1.0 read wrongly. It is shown only when a game that
    release saved no longer replays.
    """

    def __init__(self) -> None:
        self._warnings: dict[tuple[str, int, int], Diagnostic] = {}
        self._doubts: dict[Span, tuple[str, str, str | None]] = {}
        self._corrections: dict[str, Diagnostic] = {}

    def warn(self, span: Span, code: str, message: str, mended: str | None = None) -> None:
        if len(self._warnings) < _MOST:
            found = Diagnostic.at(span, code, message, severity="warning", mended=mended)
            self._warnings.setdefault((span.file, span.line, span.column), found)

    def doubt(self, span: Span, code: str, message: str, mended: str | None = None) -> None:
        self._doubts.setdefault(span, (code, message, mended))

    def voice_doubts(self) -> None:
        for span, doubt in self._doubts.items():
            self.warn(span, *doubt)

    def correct(self, span: Span, message: str) -> None:
        self._corrections.setdefault(message, Diagnostic.at(span, "corrected-save", message))

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return tuple(found for _, found in sorted(self._warnings.items()))

    @property
    def corrections(self) -> tuple[Diagnostic, ...]:
        return tuple(self._corrections.values())
