"""`str_replace_editor`, which views, creates and edits files by its `command`."""

import re

from toolview.agents.dsh.truncation import without_clip_notes
from toolview.agents.shared_views import new_file, path_argument, replacement
from toolview.cards import Card, DiffCard, FileDiff, Hunk
from toolview.core.model import Call
from toolview.core.text import split_lines
from toolview.shapes.claims.line_numbers import numbered_from

# Here's the content of /a.py with line numbers (which has a total of 9 lines) with view_range=[2, 3]:
_HEADING = re.compile(
    r"Here's the content of (.*) with line numbers \(which has a total of (\d{1,12}) lines\).*:"
)
_LINE = re.compile(r" *(\d{1,12})(?:  |\t|$)(.*)")


def title(call: Call) -> str:
    return f"{call.string_argument('command')} {path_argument('path')(call)}"


def view(call: Call) -> Card | None:
    args = call.args
    if args["command"] == "create":
        return new_file(args["path"], args["file_text"])
    if args["command"] == "str_replace":
        return replacement(args["path"], args["old_str"], args.get("new_str") or "")
    if args["command"] == "insert":
        after = int(args["insert_line"])
        lines = ["+" + line for line in args["new_str"].split("\n")]
        return DiffCard.of(
            [FileDiff(args["path"], [Hunk(old_start=after, new_start=after + 1, lines=lines)])]
        )
    return _viewed(without_clip_notes(call.text or ""))


def _viewed(text: str) -> Card | None:
    first, *rest = split_lines(text)
    heading, lines = _HEADING.fullmatch(first), [line for line in map(_LINE.fullmatch, rest) if line]
    if heading is None or not lines or len(lines) != len(rest):
        return None
    return numbered_from(heading[1], [line[2] for line in lines], int(lines[0][1]), int(heading[2]))
