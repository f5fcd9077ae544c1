from typing import Any, Self

from toolview.cards.base import Card, Value, require
from toolview.core.phrases import Say


class Hunk(Value, frozen=True, kw_only=True):
    """`section` is the line that git names after a hunk's numbers, such as the function that it lies in."""

    old_start: int | None = None
    new_start: int | None = None
    lines: list[str]
    section: str | None = None

    def __post_init__(self) -> None:
        require(all(line.startswith((" ", "+", "-")) for line in self.lines), "a line lacks its sign")

    def count(self, sign: str) -> int:
        return sum(line[0] == sign for line in self.lines)

    def header(self) -> str:
        if self.old_start is None or self.new_start is None:
            return "@@"
        old, new = len(self.lines) - self.count("+"), len(self.lines) - self.count("-")
        return f"@@ -{self.old_start},{old} +{self.new_start},{new} @@"


class FileDiff(Value, frozen=True):
    """`note` holds what has no lines to show: a rename, a mode change, a binary file.

    The note is for people. `old_path` and `deleted` tell a program of a rename and of a deletion.
    """

    path: str
    hunks: list[Hunk]
    note: str | None = None
    fields: dict[str, Any] = {}
    old_path: str | None = None
    deleted: bool = False

    def count(self, sign: str) -> int:
        return sum(hunk.count(sign) for hunk in self.hunks)


class DiffCard(Card, frozen=True, tag="diff"):
    """Changes to files. `preamble` is the text above them, such as a commit message."""

    files: list[FileDiff]
    added: int
    removed: int
    preamble: str | None = None
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        require(self.files, "a diff needs a file")
        require((self.added, self.removed) == _counts(self.files), "the counts must match the lines")

    @classmethod
    def of(cls, files: list[FileDiff], preamble: str | None = None) -> Self:
        return cls(files, *_counts(files), preamble)

    def contents(self, say: Say) -> str:
        # Files whose changes are left out have no counts.
        if self.cuts and not any(file.hunks for file in self.files):
            return say("{n} file|{n} files", n=len(self.files))
        return f"+{self.added:,} −{self.removed:,}"

    def source(self) -> str:
        lines = []
        for file in self.files:
            lines += [f"--- {file.path}", f"+++ {file.path}"]
            lines += [line for hunk in file.hunks for line in (hunk.header(), *hunk.lines)]
        return "\n".join(lines) + "\n"


def _counts(files: list[FileDiff]) -> tuple[int, int]:
    return sum(file.count("+") for file in files), sum(file.count("-") for file in files)
