"""Cards for Gemini CLI's own tools. Their meta is what the user was shown."""

import re
from itertools import takewhile
from typing import Any

from toolview.agents.gemini_cli import shell_output
from toolview.agents.gemini_cli.outcome import SUBAGENT_ENDING
from toolview.agents.gemini_cli.stream import STREAMED
from toolview.agents.gemini_cli.truncation import DIALECT, find_cut
from toolview.agents.shared_views import (
    UNRECORDED,
    argument,
    document,
    facts_of,
    path_argument,
    replacement,
    todo_claim,
)
from toolview.cards import Card, Cut, FileMatches, Match, SearchCard, TerminalCard
from toolview.cards.base import with_title
from toolview.cards.registry import Claim, View
from toolview.core.model import Call, Text
from toolview.core.text import split_lines
from toolview.formats import unified_diff
from toolview.logs.records import members, string, value_of
from toolview.shapes.claims import line_numbers
from toolview.shapes.result import by_shape

_WINDOW = re.compile(
    r"\s*IMPORTANT: The file content has been truncated\.\n"
    r"Status: Showing lines (\d+)-(\d+) of (\d+) total lines\."
    r"(?s:.{0,1000}?)--- FILE CONTENT \(truncated\) ---\n"
)
# "L3: a match" or "L4- a line beside it"
_HIT = re.compile(r"L([1-9]\d{0,11})([:-]) ?(.*)")


def _from_the_chat(view: View) -> View:
    """Keep a view from the stream, which leaves out the results that it draws."""

    def checked(call: Call) -> Card | None:
        if call.meta != STREAMED:
            return view(call)
        return by_shape(call, DIALECT) if call.text else UNRECORDED

    return checked


def read_view(call: Call) -> Card | None:
    assert call.result is not None
    path, text = call.string_argument("file_path") or call.args["absolute_path"], call.text or ""
    if window := _WINDOW.match(text):
        first, last, total = map(int, window.groups())
        lines = text[window.end() :].split("\n")
        return line_numbers.numbered_from(path, lines[: last - first + 1], first, total)
    is_all_text = all(isinstance(item, Text) for item in call.result.content)
    # For a file that it does not give as text, the tool shows the user why.
    is_whole = not call.meta or str(call.meta).startswith("Read SVG as text")
    if is_all_text and is_whole and not find_cut(text):
        return line_numbers.numbered_as_whole(path, text)
    return None


def grep_view(call: Call) -> Card | None:
    lines = split_lines(call.text or "")[1:]
    is_capped = "(limited)" in str(facts_of(call).get("summary", string(call.meta)))
    if call.args.get("names_only"):
        card = SearchCard(shape="paths", paths=lines, truncated=is_capped, title=call.args["pattern"])
    else:
        card = SearchCard(
            shape="matches", files=_hits(lines), truncated=is_capped, title=call.args["pattern"]
        )
    return card.with_cut(Cut("tool", card.shown, unit=card.shape)) if is_capped else card


def _hits(lines: list[str]) -> list[FileMatches]:
    found: list[FileMatches] = []
    for line in lines:
        if line.startswith("File: "):
            found.append(FileMatches(line.removeprefix("File: "), []))
        elif hit := _HIT.fullmatch(line):
            found[-1].matches.append(Match(line_number=int(hit[1]), line=hit[3], context=hit[2] == "-"))
        elif line not in ("---", ""):
            raise ValueError("a line is no hit")
    return found


def glob_view(call: Call) -> Card | None:
    heading, *paths = split_lines(call.text or "")
    if not heading.startswith((f"Found {len(paths)} file", "No files found")):
        return None
    return SearchCard(
        shape="paths", paths=paths, truncated=False, total=len(paths), title=call.args["pattern"]
    )


def listing_view(call: Call) -> Card | None:
    heading, *entries = split_lines(call.text or "")
    if not heading.startswith("Directory listing for "):
        return None
    names = [f"{entry[6:]}/" if entry.startswith("[DIR] ") else entry for entry in takewhile(bool, entries)]
    remark = " ".join(entries[len(names) :]).strip()
    return SearchCard(shape="paths", paths=names, truncated=False, title=remark or None)


def edit_view(call: Call) -> Card | None:
    if diff := facts_of(call).get("fileDiff"):
        return unified_diff.from_text(diff, call.args["file_path"])
    if "old_string" in call.args:
        return replacement(call.args["file_path"], call.args["old_string"], call.args["new_string"])
    return UNRECORDED if call.meta == STREAMED else None


def shell_view(call: Call) -> Card | None:
    command, text = call.args["command"], call.text or ""
    if call.meta == STREAMED:
        card = (
            TerminalCard(command, text, note="The stream has no exit status.") if call.state == "ok" else None
        )
    else:
        shortened = find_cut(text)
        card = shell_output.from_text(command, shortened.text if shortened else text, string(call.meta))
    return with_title(card, call.string_argument("description"))


def report_view(call: Call) -> Card | None:
    """Draw a subagent's report, which may be the one member of a JSON object."""
    ending = SUBAGENT_ENDING.match(call.text or "")
    if ending is None:
        return None
    report = (call.text or "")[ending.end() :]
    answers = list(members(value_of(report.encode())).values())
    return document(call, answers[0] if len(answers) == 1 and isinstance(answers[0], str) else report)


def _todos(call: Call) -> list[dict[str, Any]]:
    return [{"content": todo["description"], "status": todo["status"]} for todo in call.args["todos"]]


_FILE_PATH = path_argument("file_path", "absolute_path")

VIEWS = {
    "read_file": Claim(_from_the_chat(read_view), "read", _FILE_PATH),
    **dict.fromkeys(("grep_search", "search_file_content"), Claim(_from_the_chat(grep_view), "search")),
    "glob": Claim(_from_the_chat(glob_view), "search"),
    "list_directory": Claim(_from_the_chat(listing_view), "search", path_argument("dir_path", "path")),
    "replace": Claim(edit_view, "edit", _FILE_PATH),
    "write_file": Claim(edit_view, "edit", _FILE_PATH),
    "run_shell_command": Claim(shell_view, "execute", argument("command"), errors=True),
    "write_todos": todo_claim(_todos),
    "invoke_agent": Claim(_from_the_chat(report_view), title=argument("prompt")),
    "google_web_search": Claim(None, "search", argument("query")),
    "web_fetch": Claim(None, "fetch"),
}
