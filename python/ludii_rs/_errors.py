"""The exceptions. The native module raises them too."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Diagnostic(NamedTuple):
    """An error or a warning, and its place in a description. Lines and columns are counted from 1."""

    severity: str
    message: str
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class LudiiError(Exception):
    """The base of the package's own exceptions."""


class _ReportedError(LudiiError):
    def __init__(self, summary: str, diagnostics: Iterable[tuple[str, str, str, int, int]], report: str) -> None:
        super().__init__(summary)
        self.diagnostics = tuple(Diagnostic(*diagnostic) for diagnostic in diagnostics)
        self.report = report
        self.add_note(report.rstrip())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.diagnostics, self.report)


class DescriptionError(_ReportedError, ValueError):
    """A description does not compile. `diagnostics` lists the faults, and `report` shows them in the source."""


class RuleError(_ReportedError, RuntimeError):
    """A rule failed in play. `diagnostics` gives its place, and `report` shows it in the source."""


class IllegalMoveError(LudiiError, ValueError):
    """A move or an action is not legal. Nothing has changed."""


class AgentError(LudiiError, ValueError):
    """An agent cannot be set up as it was asked for, or an external one has misbehaved."""
