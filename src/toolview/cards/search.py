from typing import Any, Literal

from toolview.cards.base import Card, Value, is_integer, require
from toolview.core.phrases import Say


class Match(Value, frozen=True, kw_only=True):
    """A matching line, or with `context` a line beside one."""

    line_number: int | None = None
    line: str
    context: bool = False
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        require(self.line_number is None or is_integer(self.line_number, 1), "lineNumber must be ≥ 1")


class FileMatches(Value, frozen=True):
    path: str
    matches: list[Match]


class SearchCard(Card, frozen=True, kw_only=True, tag="search"):
    """Matches grouped by file, or a list of paths. `details` has one remark a path, such as its size."""

    shape: Literal["matches", "paths"]
    files: list[FileMatches] | None = None
    paths: list[str] | None = None
    truncated: bool
    total: int | None = None
    details: list[str] | None = None
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        require((self.files is not None) == (self.shape == "matches"), "files go with shape matches")
        require((self.paths is not None) == (self.shape == "paths"), "paths go with shape paths")
        require(self.total is None or is_integer(self.total, 0), "total must be an integer ≥ 0")
        require(self.details is None or len(self.details) == self.shown, "each path needs one detail")

    @property
    def shown(self) -> int:
        if self.files is None:
            return len(self.paths or ())
        return sum(not match.context for file in self.files for match in file.matches)

    def contents(self, say: Say) -> str:
        n = self.shown if self.total is None else self.total
        if n == 0 and not self.truncated:
            return say("no matches")
        found = say("{n} path|{n} paths", n=n) if self.files is None else say("{n} match|{n} matches", n=n)
        if self.shown < n:
            return say("{shown} of {all}", shown=self.shown, all=found)
        return found

    @property
    def is_partial(self) -> bool:
        return self.truncated or bool(self.cuts)

    @property
    def counts_what_is_missing(self) -> bool:
        return self.total is not None and self.shown < self.total

    def source(self) -> str:
        if self.files is None:
            return "\n".join(self.paths or ())
        return "\n\n".join("\n".join([f.path, *(match.line for match in f.matches)]) for f in self.files)
