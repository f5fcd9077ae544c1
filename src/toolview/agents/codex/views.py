"""Cards for Codex's own tools: from a call's event, or failing that from its arguments and output."""

import shlex
from typing import Any

import msgspec
from msgspec import structs

from toolview.agents.codex import output as codex_output
from toolview.agents.common import facts_of, todo_claim
from toolview.cards import Card, Cut, DiffCard, FileDiff, Hunk, Source, TerminalCard, WebCard
from toolview.cards.registry import Claim
from toolview.core.model import Call
from toolview.core.text import split_lines
from toolview.formats import apply_patch, hunks, unified_diff
from toolview.formats.web import queries


def command_of(call: Call) -> str | None:
    """Give the command line, or for `bash -lc SCRIPT` the script."""
    argv = call.args.get("command")
    if not isinstance(argv, list):
        return call.string_argument("command", "cmd", "chars")
    return str(argv[2]) if len(argv) == 3 and argv[1] in ("-c", "-lc") else shlex.join(argv)


def command_view(call: Call) -> Card | None:
    command, facts = command_of(call) or "", facts_of(call)
    if call.state == "ok" and command.startswith("apply_patch") and (patched := patch_view(call)):
        return patched
    from_text = codex_output.from_text(call.text or "", command)
    if "exit_code" not in facts:
        return from_text
    return TerminalCard(
        command, facts.get("output") or (from_text.output if from_text else ""), facts["exit_code"]
    )


def patch_view(call: Call) -> DiffCard | None:
    if changes := facts_of(call).get("changes"):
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


def patched_paths(call: Call) -> str | None:
    card = patch_view(call)
    return ", ".join(call.relative(file.path) for file in card.files) if card else None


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


_SHELLS = ("shell", "local_shell", "shell_command", "exec_command", "write_stdin")

VIEWS = {
    **dict.fromkeys(_SHELLS, Claim(command_view, "execute", command_of, errors=True)),
    "apply_patch": Claim(patch_view, "edit", patched_paths),
    "update_plan": todo_claim(_steps),
    "web_search": Claim(web_search_view, "search", search_title),
    "exec": Claim(None, "execute"),
}
