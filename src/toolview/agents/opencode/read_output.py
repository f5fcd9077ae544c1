"""The text of the tool `read`, in each form that a version of opencode has given it."""

import re

from msgspec import structs

from toolview.cards import Card, Cut, Line, ReadCard, SearchCard
from toolview.formats import read_output
from toolview.formats.languages import language_of

# The oldest form is "<file>", whose lines are "00001| text". Then came "<path>", and "1: text".
_FILE = re.compile(
    r"(?:<file>|<path>(?P<path>.*)</path>\n<type>file</type>\n<content>)"
    r"(?P<lines>(?:\n?\d{1,12}[:|](?: .*)?(?=\n))*+)\n*"
    r"(?:\((?P<footer>.*)\)\n)?</(?:file|content)>(?P<after>(?s:.*))"
)
_FOLDER = re.compile(
    r"<path>.*</path>\n<type>directory</type>\n<entries>\n(?P<entries>(?s:.*?))\n+"
    r"\((?:Showing \d+ of )?(?P<total>\d{1,12}) entries(?:\..* beyond entry (?P<next>\d{1,12}))?\)\n"
    r"</entries>(?P<after>(?s:.*))"
)
# opencode 2: "Read file a.py, lines 1-3" or "Read directory src, entries 1-2"
_HEADED = re.compile(
    r"Read (?:file (?P<path>.*), lines|directory .*, entries) (?P<first>\d{1,12})-\d+\n(?P<lines>(?s:.*?))"
    r"(?:\n\[Output truncated\. Continue reading with offset: (?P<next>\d{1,12})\])?"
)
_EMPTY_FILE = re.compile(r"Read file (.*), 0 lines")
_LINE = re.compile(r"(\d{1,12})[:|] ?(.*)")
_TOTAL = re.compile(r"(?:End of file - total|Showing lines \d+-\d+ of) (\d{1,12})")
_REMINDER_TAG = re.compile(r"^</?system-reminder>$", re.MULTILINE)


def from_text(text: str, path: str) -> Card | None:
    """Read a file's lines or a folder's entries. `path` is the one asked for, which old versions omit."""
    if file := _FILE.fullmatch(text):
        return _file(file, path)
    if folder := _FOLDER.fullmatch(text):
        remark = _remark(folder["after"])
        card = listing(_entries(folder["entries"]), int(folder["total"]), folder["next"])
        return structs.replace(card, fields={"note": remark}) if remark else card
    if headed := _HEADED.fullmatch(text):
        return _headed(headed)
    if empty := _EMPTY_FILE.fullmatch(text):
        return ReadCard(empty[1], 1, [], 0)
    return None


def listing(entries: list[str], total: int | None, next_offset: str | None = None) -> SearchCard:
    is_partial = next_offset is not None or len(entries) != total
    card = SearchCard(shape="paths", paths=entries, truncated=is_partial, total=total)
    resume = None if next_offset is None else f"offset={next_offset}"
    return card.with_cut(Cut("tool", len(entries), total, resume, "paths")) if is_partial else card


def _file(file: re.Match[str], asked_path: str) -> ReadCard:
    path, lines = file["path"] or asked_path, _numbered(file["lines"])
    last = lines[-1].number if lines else 0
    # The oldest versions have a footer only where the file goes on.
    total: int | None = last
    if file["footer"]:
        stated = _TOTAL.match(file["footer"])
        total = int(stated[1]) if stated else None
    first = lines[0].number if lines else 1
    card = ReadCard(path, first, lines, total, language_of(path), _remark(file["after"]))
    if file["path"] is None and last != total:
        # There, `offset` counts from 0.
        return card.with_cut(Cut("tool", len(lines), total, f"offset={last}", "lines"))
    return read_output.with_continuation(card)


def _headed(headed: re.Match[str]) -> Card:
    path, first, goes_on = headed["path"], int(headed["first"]), headed["next"] is not None
    if path is None:
        entries = _entries(headed["lines"])
        return listing(entries, None if goes_on else first - 1 + len(entries), headed["next"])
    lines = _numbered(headed["lines"])
    total = None if goes_on else lines[-1].number
    return read_output.with_continuation(ReadCard(path, first, lines, total, language_of(path)))


def _numbered(text: str) -> list[Line]:
    lines = []
    for written in _entries(text):
        if (line := _LINE.fullmatch(written)) is None:
            raise ValueError("a line has no number")
        lines.append(Line(int(line[1]), line[2]))
    return lines


def _entries(text: str) -> list[str]:
    return [line for line in text.split("\n") if line]


def _remark(after: str) -> str | None:
    """Give what follows a result, such as the instructions of the file's folder."""
    return _REMINDER_TAG.sub("", after).strip() or None
