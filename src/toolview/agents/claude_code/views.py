"""Cards for Claude Code's own tools: from `toolUseResult`, or from the text where it is absent."""

import re
from typing import Any

import msgspec

from toolview.agents.claude_code import task_views
from toolview.agents.claude_code.search_views import glob_view, grep_view
from toolview.agents.claude_code.truncation import DIALECT
from toolview.agents.shared_views import (
    argument,
    document,
    facts_of,
    new_file,
    path_argument,
    report_of,
    resource_claim,
    todo_claim,
)
from toolview.cards import (
    Card,
    Cut,
    DiffCard,
    FileDiff,
    GenericCard,
    Hunk,
    Line,
    NoticeBlock,
    ReadCard,
    Source,
    TerminalCard,
    WebCard,
)
from toolview.cards.base import with_title
from toolview.cards.registry import Claim
from toolview.core.model import Call
from toolview.core.text import split_lines
from toolview.formats import hunks, read_output
from toolview.formats.languages import language_of
from toolview.logs import mcp_content
from toolview.shapes.result import as_document

_NUMBERED = re.compile(r" *(\d{1,12})(?:[→\t](.*))?")
_EXIT_CODE = re.compile(r"Exit code (\d{1,10})(?:\n|\Z)")
_LONGEST_FAILURE = 30_000
_LINKS = re.compile(r"^Links: (\[.*\])$", re.MULTILINE)


def read_view(call: Call) -> Card | None:
    facts = facts_of(call)
    if facts.get("type") != "text":
        return None if facts else _read_from_text(call)
    file = facts["file"]
    texts = file["content"].replace("\r\n", "\n").split("\n")[: file["numLines"]]
    start, path = max(1, file["startLine"]), file["filePath"]
    lines, total = [Line(number, text) for number, text in enumerate(texts, start)], file["totalLines"]
    reaches_the_end = start + len(lines) > total
    # Under the token cap, a total that the window reaches is only that of what was read.
    if reaches_the_end and file.get("truncatedByTokenCap"):
        total = None
    elif reaches_the_end and len(lines) > 1 and lines[-1].text == "":
        # What follows the last newline is counted as a line, and is none.
        lines, total = lines[:-1], total - 1
    return read_output.with_continuation(ReadCard(path, start, lines, total, language_of(path)))


def _read_from_text(call: Call) -> Card | None:
    numbered, path = [*map(_NUMBERED.fullmatch, split_lines(call.text or ""))], call.args["file_path"]
    if not numbered or not all(numbered):
        return None
    lines = [Line(int(line[1]), line[2] or "") for line in numbered if line]
    card = ReadCard(path, lines[0].number, lines, None, language_of(path))
    filled_its_limit = len(lines) >= int(str(call.args.get("limit", 2000)))
    return read_output.with_continuation(card) if filled_its_limit else card


def edit_view(call: Call) -> Card | None:
    if patched := _patched(call):
        return patched
    edits = call.args.get("edits", [call.args])
    changes = [
        hunks.between(split_lines(edit["old_string"]), split_lines(edit["new_string"])) for edit in edits
    ]
    note = None
    if any(edit.get("replace_all") for edit in edits):
        note = "replace_all: each occurrence changed in this way"
    return DiffCard.of([FileDiff(call.args["file_path"], changes, note)])


def _patched(call: Call) -> Card | None:
    facts = facts_of(call)
    changes = [
        Hunk(old_start=h["oldStart"], new_start=h["newStart"], lines=[s for s in h["lines"] if s[:1] != "\\"])
        for h in facts.get("structuredPatch") or ()
    ]
    return DiffCard.of([FileDiff(facts["filePath"], changes)]) if changes else None


def write_view(call: Call) -> Card | None:
    if facts_of(call).get("type") == "create" or (call.text or "").startswith("File created successfully"):
        return new_file(call.args["file_path"], call.args["content"])
    return _patched(call)


def bash_view(call: Call) -> Card | None:
    """Draw a command. Only a failure records its exit code. A success may be grep's 1, or still running."""
    command, text, facts = call.args["command"], call.text or "", facts_of(call)
    title = call.string_argument("description")
    if call.state == "error":
        return with_title(_failed_command(command, text), title)
    if facts.get("isImage"):
        return None
    recorded = "stdout" in facts and not (facts.get("backgroundTaskId") or facts.get("timedOutAfterMs"))
    if recorded and not (call.result and call.result.restored_from):
        text = "\n".join(filter(None, [facts["stdout"], facts.get("stderr")]))
    return TerminalCard(command, text, note=facts.get("returnCodeInterpretation"), title=title)


def _failed_command(command: str, text: str) -> TerminalCard | None:
    failure = _EXIT_CODE.match(text)
    if failure is None:
        return None
    card = TerminalCard(command, text[failure.end() :], int(failure[1]))
    # A long failure loses its end with no mark before it loses its middle, so the mark's count is too low.
    shortened = DIALECT.find_cut(text)
    is_capped = shortened is not None and len(text) + (shortened.cut.omitted or 0) >= _LONGEST_FAILURE
    return card.with_cut(Cut("agent")) if is_capped else card


def background_output_view(call: Call) -> Card | None:
    """Draw what a background command has written so far."""
    task = facts_of(call).get("task", facts_of(call))
    streams = [task[key] for key in ("output", "stdout", "stderr") if task.get(key)]
    if task.get("task_type", "local_bash") != "local_bash" or "status" not in task:
        return None
    code = task.get("exitCode")
    note = task["status"] if code is None else None
    return TerminalCard(
        task.get("command", ""), "\n".join(streams), code, note=note, title=task.get("description")
    )


def web_search_view(call: Call) -> Card | None:
    results: list[Any] = facts_of(call).get("results") or _results_in_text(call.text or "")
    links = [link for result in results if isinstance(result, dict) for link in result["content"]]
    answer = "\n\n".join(result.strip() for result in results if isinstance(result, str)).strip()
    sources = msgspec.convert(links, list[Source])
    card = WebCard(
        kind="search", sources=sources, answer=answer or None, truncated=False, title=call.args["query"]
    )
    return card if results else None


def _results_in_text(text: str) -> list[Any]:
    """Read a search's results as `toolUseResult` has them: strings, and objects that hold the links."""
    if not text.startswith("Web search results for query: "):
        return []
    pieces = _LINKS.split(text.partition("\n")[2].partition("\n\nREMINDER: ")[0])
    return [{"content": msgspec.json.decode(piece)} if at % 2 else piece for at, piece in enumerate(pieces)]


def web_fetch_view(call: Call) -> Card | None:
    facts, url = facts_of(call), call.args["url"]
    return WebCard(
        kind="fetch",
        url=facts.get("url", url),
        status_code=facts.get("code"),
        truncated=False,
        title=url,
        body=call.text,
    )


def report_view(call: Call) -> Card:
    """Draw a subagent's report, without the words with which it is handed to the model."""
    facts = facts_of(call)
    if facts.get("content"):
        return document(call, mcp_content.text_of(mcp_content.content_of(facts["content"])))
    if report := report_of(call):
        return document(call, report)
    if facts.get("status") == "async_launched":
        return GenericCard([NoticeBlock("Started in the background.")])
    return as_document(call, DIALECT)


_FILE_PATH = path_argument("file_path")

VIEWS = {
    "Read": Claim(read_view, "read", _FILE_PATH),
    "Grep": Claim(grep_view, "search"),
    "Glob": Claim(glob_view, "search"),
    "Edit": Claim(edit_view, "edit", _FILE_PATH),
    "MultiEdit": Claim(edit_view, "edit", _FILE_PATH),
    "Write": Claim(write_view, "edit", _FILE_PATH),
    "Bash": Claim(bash_view, "execute", argument("command"), errors=True),
    "WebSearch": Claim(web_search_view, "search", argument("query")),
    "WebFetch": Claim(web_fetch_view, "fetch", argument("url")),
    "TodoWrite": todo_claim(lambda call: call.args["todos"]),
    "Task": Claim(report_view, title=argument("description"), errors=True),
    "Agent": Claim(report_view, title=argument("description"), errors=True),
    "ListMcpResourcesTool": Claim(None, "read"),
    "ReadMcpResourceTool": resource_claim(DIALECT),
    "BashOutput": Claim(background_output_view, "execute"),
    "TaskOutput": Claim(background_output_view, "execute"),
    "NotebookEdit": Claim(None, "edit", path_argument("notebook_path")),
    "ToolSearch": Claim(None, "search", argument("query")),
    **task_views.VIEWS,
}
