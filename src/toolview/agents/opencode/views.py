"""Cards for opencode's own tools, from their metadata and their text."""

import re

from toolview.agents.opencode.truncation import find_cut
from toolview.agents.shared_views import (
    argument,
    document,
    facts_of,
    new_file,
    patch_view,
    patched_paths,
    path_argument,
    replacement,
    report_of,
    todo_claim,
)
from toolview.cards import (
    Card,
    CodeBlock,
    Cut,
    FileMatches,
    GenericCard,
    Line,
    Match,
    ReadCard,
    SearchCard,
    TerminalCard,
    TextBlock,
)
from toolview.cards.registry import Claim
from toolview.core.model import Call
from toolview.core.text import split_lines
from toolview.formats import read_output, unified_diff
from toolview.formats.languages import language_of
from toolview.logs.records import integer

_HIT = re.compile(r"  Line ([1-9]\d{0,11}): ?(.*)")
_CAPPED = "(Results"
_REPORT = re.compile(r"<task_result>\n(.*)\n</task_result>", re.DOTALL)


def read_view(call: Call) -> Card | None:
    shown = facts_of(call).get("display")
    if shown is None:
        return read_output.from_text(call.text or "")
    if "entries" in shown:
        return _found(
            SearchCard(
                shape="paths",
                paths=shown["entries"],
                truncated=shown["truncated"],
                total=shown["totalEntries"],
            )
        )
    numbers = range(shown["lineStart"], shown["lineEnd"] + 1)
    lines = [Line(number, text) for number, text in zip(numbers, shown["text"].split("\n"), strict=False)]
    # A read that stopped at its byte limit has counted only that far.
    total = None if "(Output capped" in (call.text or "")[-300:] else shown["totalLines"]
    return read_output.with_continuation(
        ReadCard(shown["path"], numbers.start, lines, total, language_of(shown["path"]))
    )


def _listed(call: Call) -> list[str]:
    return [line for line in split_lines(call.text or "") if line and not line.startswith(_CAPPED)]


def grep_view(call: Call) -> Card | None:
    files: list[FileMatches] = []
    for line in _listed(call)[1:]:
        if hit := _HIT.fullmatch(line):
            files[-1].matches.append(Match(line_number=int(hit[1]), line=hit[2]))
        elif line.endswith(":"):
            files.append(FileMatches(line[:-1], []))
        else:
            return None
    facts = facts_of(call)
    return _found(
        SearchCard(shape="matches", files=files, truncated=facts["truncated"], title=call.args["pattern"])
    )


def glob_view(call: Call) -> Card | None:
    facts = facts_of(call)
    paths = _listed(call) if facts["count"] else []
    card = SearchCard(shape="paths", paths=paths, truncated=facts["truncated"], title=call.args["pattern"])
    return _found(card) if len(paths) == facts["count"] else None


def _found(card: SearchCard) -> SearchCard:
    return card.with_cut(Cut("tool", card.shown, card.total, unit=card.shape)) if card.truncated else card


def edit_view(call: Call) -> Card | None:
    path = call.args["filePath"]
    recorded = unified_diff.from_text(facts_of(call).get("diff", ""), path)
    return recorded or replacement(path, call.args["oldString"], call.args["newString"])


def write_view(call: Call) -> Card | None:
    """Draw a new file as a diff. What an old one held is not recorded, so its new text stands alone."""
    path, content = call.args["filePath"], call.args["content"]
    if facts_of(call).get("exists") is False:
        return new_file(path, content)
    return GenericCard([TextBlock(call.text or ""), CodeBlock(content, language_of(path), path)])


def bash_view(call: Call) -> Card | None:
    facts, text = facts_of(call), call.text or ""
    if "exit" not in facts:
        return None
    shortened = find_cut(text)
    output, _, remark = (shortened.text if shortened else text).partition("\n\n<shell_metadata>\n")
    return TerminalCard(
        call.args["command"],
        "" if output == "(no output)" else output,
        integer(facts["exit"]),
        note=remark.removesuffix("\n</shell_metadata>") or None,
        title=call.string_argument("description"),
    )


def task_view(call: Call) -> Card | None:
    text = report_of(call) or call.text or ""
    report = _REPORT.match(text, max(0, text.find("<task_result>")))
    return document(call, report[1] if report else text)


_FILE_PATH = path_argument("filePath")

VIEWS = {
    "read": Claim(read_view, "read", _FILE_PATH),
    "grep": Claim(grep_view, "search"),
    "glob": Claim(glob_view, "search"),
    "edit": Claim(edit_view, "edit", _FILE_PATH),
    "write": Claim(write_view, "edit", _FILE_PATH),
    "apply_patch": Claim(patch_view, "edit", patched_paths(patch_view)),
    "bash": Claim(bash_view, "execute", argument("command"), errors=True),
    "todowrite": todo_claim(lambda call: call.args["todos"]),
    "task": Claim(task_view, title=argument("description")),
    "webfetch": Claim(None, "fetch", argument("url")),
    "websearch": Claim(None, "search", argument("query")),
}
