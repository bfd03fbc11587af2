"""What `analyse` finds."""

from dataclasses import dataclass

from rulewright.analysis.records import ReportData, Results, Rung

__all__ = ["Report", "Results", "Rung"]  # pickles look for them all here


@dataclass(frozen=True, repr=False)
class Report(ReportData):
    """The main match's `Results` and the course of its games, with the ladder beside them."""

    def text(self, width: int = 80) -> str:
        """Tables and small charts, for a terminal."""
        from rulewright.analysis.presentation import terminal

        return terminal.report(self, width)

    def html(self) -> str:
        """One self-contained page, with plots and heat maps."""
        from rulewright.analysis.presentation import page

        return page.report(self)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Report on {self.games:,} games of {self.title}>"
