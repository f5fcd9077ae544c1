"""A unified diff, as git and other tools write it. Anything that does not add up declines."""

import codecs
import re

from toolview.cards import DiffCard, FileDiff, Hunk
from toolview.core.text import split_lines

MAX_PREAMBLE_LINES = 60

# @@ -3,2 +3,4 @@, where a count of 1 may be left out
_HUNK = re.compile(r"@@ -(\d{1,12})(?:,(\d{1,12}))? \+(\d{1,12})(?:,(\d{1,12}))? @@")
# The first line of a diff by git, by Subversion, by plain diff, or of a bare hunk.
_START = re.compile(r"^(?:diff --git |Index: .*\n={10}|--- .*\n\+\+\+ |@@ -\d)", re.MULTILINE)
_FENCE = re.compile(r"(`{3,})(?:diff|patch)?")
# "b/\350\214\266", as git writes a name that is not ASCII
_QUOTED = re.compile(r'"(?:[^\\]|\\(?:[0-3][0-7]{2}|[abfnrtv"\\]))*"')
_HEADER_LINE = re.compile(
    r"^(?:@@ -[\d, +]*|(?:diff |Index: |index |(?:dis)?similarity |--- |\+\+\+ |```).*)", re.MULTILINE
)
_FILE_STARTS = ("diff ", "Index: ")
_SILENT = ("====", "index ", "similarity index", "dissimilarity index")
_NOTED = ("new file", "deleted file", "old mode", "new mode", "rename ", "copy ", "Binary files")
_RENAME = "rename from "
_NO_NEWLINE = "\\ "
_NO_FILE = "/dev/null"


def from_text(text: str, path: str | None = None) -> DiffCard | None:
    """Read a text that ends in a diff. `path` names the file of hunks that have no file header."""
    start = _START.search(text)
    if start is None or text.count("\n", 0, start.start()) > MAX_PREAMBLE_LINES:
        return None
    preamble, body = _without_fence(text[: start.start()].rstrip(), text[start.start() :])
    try:
        files = _Parser(split_lines(body), path).files()
        return DiffCard.of(files, preamble or None)
    except ValueError:
        return None


def header_lines(text: str) -> list[str]:
    """Give the lines that a card draws as a file's name and a hunk's numbers."""
    return _HEADER_LINE.findall(text)


def _without_fence(preamble: str, body: str) -> tuple[str, str]:
    above, _, last_line = preamble.rpartition("\n")
    if fence := _FENCE.fullmatch(last_line):
        return above.rstrip(), body.rstrip().removesuffix(fence[1])
    return preamble, body


class _Parser:
    def __init__(self, lines: list[str], path: str | None) -> None:
        self._lines = lines
        self._at = 0
        self._default_path = path

    def files(self) -> list[FileDiff]:
        files = []
        while self._at < len(self._lines):
            if self._peek():
                files.append(self._file())
            else:
                self._take()
        return files

    def _peek(self) -> str:
        return self._lines[self._at] if self._at < len(self._lines) else ""

    def _take(self) -> str:
        if self._at >= len(self._lines):
            raise ValueError("the diff ends inside a hunk")
        self._at += 1
        return self._lines[self._at - 1]

    def _file(self) -> FileDiff:
        header = self._header()
        notes = [line for line in header if line.startswith(_NOTED)]
        path = self._path(header)
        hunks = []
        while heading := _HUNK.match(self._peek()):
            hunks.append(self._hunk(heading, notes))
        if path is None or not (hunks or notes):
            raise ValueError("not a file's diff")
        note = "; ".join(dict.fromkeys(notes)) or None
        deleted = any(line.startswith("deleted file") for line in header)
        return FileDiff(path, hunks, note, old_path=_old_path(header), deleted=deleted)

    def _header(self) -> list[str]:
        header = []
        if self._peek().startswith(_FILE_STARTS):
            header.append(self._take())
        while self._peek().startswith(_SILENT + _NOTED):
            header.append(self._take())
        return header

    def _path(self, header: list[str]) -> str | None:
        if not self._peek().startswith("--- "):
            return _git_path(header) or self._default_path
        old = _name_after("--- ", self._take())
        new = _name_after("+++ ", self._take())
        name = old if new == _NO_FILE else new
        has_git_prefixes = old.startswith(("a/", _NO_FILE)) and new.startswith(("b/", _NO_FILE))
        return name[len("a/") :] if has_git_prefixes else name

    def _hunk(self, heading: re.Match[str], notes: list[str]) -> Hunk:
        section = self._take()[heading.end() :].strip() or None
        old_start, old_left, new_start, new_left = (int(number or 1) for number in heading.groups())
        lines = []
        while old_left > 0 or new_left > 0 or self._peek().startswith(_NO_NEWLINE):
            # Some tools strip the one space of an empty context line.
            line = self._take() or " "
            if line.startswith(_NO_NEWLINE):
                notes.append(line.removeprefix(_NO_NEWLINE))
                continue
            if not line.startswith("+"):
                old_left -= 1
            if not line.startswith("-"):
                new_left -= 1
            lines.append(line)
        if old_left or new_left:
            raise ValueError("the hunk's counts do not match its lines")
        return Hunk(old_start=old_start, new_start=new_start, lines=lines, section=section)


def _name_after(mark: str, line: str) -> str:
    """Read the name of a `---` or `+++` line. A date may follow it after a tab."""
    if not line.startswith(mark):
        raise ValueError("--- without +++")
    return _unquoted(line.removeprefix(mark).partition("\t")[0])


def _old_path(header: list[str]) -> str | None:
    for line in header:
        if line.startswith(_RENAME):
            return _unquoted(line.removeprefix(_RENAME))
    return None


def _git_path(header: list[str]) -> str | None:
    """Read the new name from `diff --git a/x b/y`."""
    if not header or not header[0].startswith("diff --git "):
        return None
    if header[0].endswith('"'):
        return _unquoted('"' + header[0].rpartition(' "b/')[2])
    return header[0].rpartition(" b/")[2]


def _unquoted(name: str) -> str:
    if not (name.isascii() and _QUOTED.fullmatch(name)):
        return name
    return codecs.decode(name[1:-1], "unicode_escape").encode("latin-1").decode(errors="replace")
