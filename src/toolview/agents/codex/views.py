"""Cards for Codex's own tools: from a call's event, or failing that from its arguments and output."""

import shlex
from typing import Any

import msgspec
from msgspec import structs

from toolview.agents.codex import script_views
from toolview.agents.codex import shell_output as codex_output
from toolview.agents.codex.mcp_names import listed_tools
from toolview.agents.codex.outcome import SHELLS
from toolview.agents.codex.truncation import DIALECT
from toolview.agents.shared_views import (
    argument,
    facts_of,
    patched_paths,
    path_argument,
    report_of,
    resource_claim,
    todo_claim,
    with_text,
)
from toolview.cards import (
    Card,
    Cut,
    DiffCard,
    FileDiff,
    Hunk,
    JsonCard,
    Source,
    TableCard,
    TerminalCard,
    WebCard,
)
from toolview.cards.registry import Claim
from toolview.core import exact_json
from toolview.core.model import Call
from toolview.core.record_keys import without_keys
from toolview.core.text import split_lines
from toolview.formats import apply_patch, hunks, unified_diff
from toolview.formats.web_output import queries
from toolview.logs.records import members
from toolview.shapes.result import as_written, by_shape


def command_of(call: Call) -> str | None:
    """Give the command line, or for `bash -lc SCRIPT` the script."""
    argv = call.args.get("command")
    if not isinstance(argv, list):
        return call.subject or call.string_argument("command", "cmd", "chars")
    return str(argv[2]) if len(argv) == 3 and argv[1] in ("-c", "-lc") else shlex.join(argv)


def command_view(call: Call) -> Card | None:
    command, facts = command_of(call) or "", facts_of(call)
    if call.state == "ok" and command.startswith("apply_patch") and (patched := patch_view(call)):
        return patched
    card = codex_output.from_text(call.text or "", command)
    if "exit_code" in facts:
        card = TerminalCard(command, facts.get("output") or (card.output if card else ""), facts["exit_code"])
    typed = call.string_argument("chars") if call.subject else None
    return structs.replace(card, fields={"chars": typed}) if card and typed else card


def patch_view(call: Call) -> DiffCard | None:
    changes = facts_of(call).get("changes")
    if isinstance(changes, list):
        # The stream names the files, and has no diff.
        return DiffCard.of([FileDiff(file["path"], [], file["kind"]) for file in changes]).with_cut(
            Cut("agent")
        )
    if changes:
        return DiffCard.of([_changed_file(path, change) for path, change in changes.items()])
    argv = call.args.get("command")
    return apply_patch.from_text(call.string_argument("input", "cmd", "command") or "\n".join(argv or ()))


def _changed_file(path: str, change: dict[str, Any]) -> FileDiff:
    if change["type"] == "add":
        return FileDiff(path, hunks.added_file(change["content"]))
    if change["type"] == "delete":
        lines = ["-" + line for line in split_lines(change["content"])]
        return FileDiff(path, [Hunk(old_start=1, new_start=0, lines=lines)], "deleted file")
    diff, moved = (
        unified_diff.from_text(change["unified_diff"].partition("\n\nMoved to: ")[0], path),
        change.get("move_path"),
    )
    if diff is None and change["unified_diff"].startswith(("@@", "---")):
        raise ValueError("the recorded diff does not add up")
    file = diff.files[0] if diff else FileDiff(path, [])
    return structs.replace(file, path=moved or path, note=f"rename from {path}" if moved else file.note)


def found_tools_view(call: Call) -> Card:
    """Draw a row for each tool that a search found."""
    tools = listed_tools(exact_json.loads(call.text or ""))
    rows = [{"namespace": namespace} | without_keys(tool, "type") for namespace, tool in tools]
    return TableCard.of(rows, noun="tools")


def spawned_view(call: Call) -> Card:
    """Draw the subagent that was started, and its answer once it has given one."""
    if report := report_of(call):
        return JsonCard(exact_json.loads(call.text or "") | {"answer": report})
    return by_shape(call, DIALECT)


def waited_view(call: Call) -> Card:
    """Draw the states of the subagents that were waited for. The answer of a single one leads."""
    value = exact_json.loads(call.text or "")
    answers = [members(status).get("completed") for status in members(value.get("status")).values()]
    return JsonCard({"answer": answers[0]} | value if len(answers) == 1 and answers[0] else value)


def sleep_view(call: Call) -> Card:
    return as_written(with_text(call, codex_output.without_wall_time(call.text or "")), DIALECT)


def _steps(call: Call) -> list[dict[str, str]]:
    return [{"content": step["step"], "status": step["status"]} for step in call.args["plan"]]


def web_search_view(call: Call) -> Card | None:
    """Draw a search. Most logs record the query and not the hits, which is not the same as no hits."""
    if results := facts_of(call).get("results"):
        sources = msgspec.convert(results, list[Source])
        return WebCard(kind="search", sources=sources, truncated=False, title=queries(call))
    unrecorded = [Cut("agent")]
    if url := call.string_argument("url"):
        return WebCard(kind="fetch", url=url, truncated=True, title=url, cuts=unrecorded)
    return WebCard(kind="search", sources=[], truncated=True, title=queries(call), cuts=unrecorded)


def search_title(call: Call) -> str | None:
    return queries(call) or call.string_argument("url")


VIEWS = {
    **dict.fromkeys(SHELLS, Claim(command_view, "execute", command_of, errors=True)),
    "apply_patch": Claim(patch_view, "edit", patched_paths(patch_view)),
    "update_plan": todo_claim(_steps),
    "web_search": Claim(web_search_view, "search", search_title),
    **dict.fromkeys(("exec", "wait"), Claim(script_views.view, "execute", script_views.title, errors=True)),
    "tool_search": Claim(found_tools_view, "search", argument("query")),
    "read_mcp_resource": resource_claim(DIALECT),
    "view_image": Claim(None, "read", path_argument("path")),
    "image_generation": Claim(None, title=argument("revised_prompt")),
    "spawn_agent": Claim(spawned_view),
    "wait_agent": Claim(waited_view),
    "sleep": Claim(sleep_view),
}
