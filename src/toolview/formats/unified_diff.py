"""A unified diff, as git and other tools write it. Anything that does not add up declines."""

import codecs
import re

from toolview.cards import DiffCard, FileDiff, Hunk
from toolview.core.text import split_lines

_HUNK = re.compile(r"@@ -(\d{1,12})(?:,(\d{1,12}))? \+(\d{1,12})(?:,(\d{1,12}))? @@")
_START = re.compile(r"^(?:diff --git |Index: .*\n={10}|--- .*\n\+\+\+ |@@ -\d)", re.MULTILINE)
_QUOTED = re.compile(r'"(?:[^\\]|\\(?:[0-3][0-7]{2}|[abfnrtv"\\]))*"')
_SILENT = ("diff ", "Index: ", "====", "index ", "similarity index", "dissimilarity index")
_NOTED = ("new file", "deleted file", "old mode", "new mode", "rename ", "copy ", "Binary files")
_NO_NEWLINE = "\\ "
MAX_PREAMBLE_LINES = 60


def from_text(text: str, path: str | None = None) -> DiffCard | None:
    """`path` names the file of hunks that have no file header."""
    start = _START.search(text)
    if start is None or text.count("\n", 0, start.start()) > MAX_PREAMBLE_LINES:
        return None
    preamble, body = text[: start.start()].rstrip(), text[start.start() :]
    above, _, last = preamble.rpartition("\n")
    if fence := re.fullmatch(r"(`{3,})(?:diff|patch)?", last):
        preamble, body = above.rstrip(), body.rstrip().removesuffix(fence[1])
    try:
        return DiffCard.of(_Parser(split_lines(body), path).files(), preamble or None)
    except ValueError:
        return None


class _Parser:
    def __init__(self, lines: list[str], path: str | None) -> None:
        self._lines, self._at, self._path = lines, 0, path

    def files(self) -> list[FileDiff]:
        files = []
        while self._skip_blank_lines():
            files.append(self._file())
        return files

    def _peek(self) -> str:
        return self._lines[self._at] if self._at < len(self._lines) else ""

    def _take(self) -> str:
        if self._at >= len(self._lines):
            raise ValueError("the diff ends inside a hunk")
        self._at += 1
        return self._lines[self._at - 1]

    def _skip_blank_lines(self) -> bool:
        while self._at < len(self._lines) and not self._peek():
            self._at += 1
        return self._at < len(self._lines)

    def _file(self) -> FileDiff:
        header = [self._take()] if self._peek().startswith(("diff ", "Index: ")) else []
        while self._peek().startswith(_SILENT[2:] + _NOTED):
            header.append(self._take())
        notes = [line for line in header if line.startswith(_NOTED)]
        path = self._named_path() if self._peek().startswith("--- ") else _git_path(header) or self._path
        hunks = []
        while heading := _HUNK.match(self._peek()):
            hunks.append(self._hunk(heading, notes))
        if path is None or not (hunks or notes):
            raise ValueError("not a file's diff")
        return FileDiff(path, hunks, "; ".join(dict.fromkeys(notes)) or None)

    def _named_path(self) -> str:
        old, new = self._take(), self._take()
        if not new.startswith("+++ "):
            raise ValueError("--- without +++")
        old, new = (_unquoted(line[4:].partition("\t")[0]) for line in (old, new))
        prefixed = old.startswith(("a/", "/dev/null")) and new.startswith(("b/", "/dev/null"))
        return (old if new == "/dev/null" else new)[2 * prefixed :]

    def _hunk(self, heading: re.Match[str], notes: list[str]) -> Hunk:
        self._take()
        old_start, old_left, new_start, new_left = (int(number or 1) for number in heading.groups())
        lines = []
        while old_left > 0 or new_left > 0 or self._peek().startswith(_NO_NEWLINE):
            line = self._take() or " "
            if line.startswith(_NO_NEWLINE):
                notes.append(line.removeprefix(_NO_NEWLINE))
                continue
            old_left, new_left = old_left - (line[0] != "+"), new_left - (line[0] != "-")
            lines.append(line)
        if old_left or new_left:
            raise ValueError("the hunk's counts do not match its lines")
        return Hunk(old_start=old_start, new_start=new_start, lines=lines)


def _git_path(header: list[str]) -> str | None:
    if not header or not header[0].startswith("diff --git "):
        return None
    quoted = header[0].endswith('"')
    name = header[0].rpartition(' "b/' if quoted else " b/")[2]
    return _unquoted(f'"{name}') if quoted else name


def _unquoted(name: str) -> str:
    """git writes names that are not ASCII in quotes, with octal escapes."""
    if not (name.isascii() and _QUOTED.fullmatch(name)):
        return name
    return codecs.decode(name[1:-1], "unicode_escape").encode("latin-1").decode(errors="replace")
