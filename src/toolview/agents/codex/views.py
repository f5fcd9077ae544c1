"""Cards for Codex's own tools: from a call's event, or failing that from its arguments and output."""

import shlex
from functools import partial
from typing import Any

import msgspec
from msgspec import structs

from toolview.agents.codex import output as codex_output
from toolview.agents.common import facts_of, queries, todo_card, todo_title
from toolview.cards import Card, Cut, DiffCard, FileDiff, Hunk, Source, TerminalCard, WebCard
from toolview.cards.base import split_lines
from toolview.cards.registry import Registry
from toolview.core.model import Call
from toolview.formats import apply_patch, hunks, unified_diff
from toolview.shapes.generic import generic_card
from toolview.shapes.reading import read_text


def register(registry: Registry) -> None:
    claim = partial(registry.claim, agent="codex")
    for name in ("shell", "local_shell", "shell_command", "exec_command", "write_stdin"):
        claim(name, command_view, kind="execute", title=command_of, errors=True)
    claim("apply_patch", patch_view, kind="edit", title=patched_paths)
    claim("update_plan", lambda call: todo_card(_steps(call)), title=lambda call: todo_title(_steps(call)))
    claim(
        "web_search", web_search_view, kind="search", title=lambda c: queries(c) or c.string_argument("url")
    )
    claim("exec", generic_card, kind="execute")
    for name in ("spawn_agent", "wait_agent", "close_agent", "tool_search"):
        claim(name, lambda call: read_text(call, call.text or ""))


def command_of(call: Call) -> str | None:
    """`bash -lc SCRIPT` is shown as its script."""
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
    """Most logs record the query and not the hits, which is not the same as no hits."""
    if results := facts_of(call).get("results"):
        sources = msgspec.convert(results, list[Source])
        return WebCard(kind="search", sources=sources, truncated=False, title=queries(call))
    unrecorded = [Cut("agent")]
    if url := call.string_argument("url"):
        return WebCard(kind="fetch", url=url, truncated=True, title=url, cuts=unrecorded)
    return WebCard(kind="search", sources=[], truncated=True, title=queries(call), cuts=unrecorded)
