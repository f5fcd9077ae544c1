"""Pieces that the agents' tables of views share."""

import posixpath
from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any

import msgspec
from msgspec import structs

from toolview.cards import Card, CardBlock, Cut, DiffCard, FileDiff, GenericCard, TodoCard, TodoItem
from toolview.cards.registry import Claim, Title
from toolview.core import exact_json
from toolview.core.model import Call, Result, Text
from toolview.core.record_keys import without_keys
from toolview.core.text import split_lines
from toolview.formats import apply_patch, hunks
from toolview.shapes.assembly import assemble
from toolview.shapes.claims.line_numbers import numbered_as_whole
from toolview.shapes.input.dialect import VERBATIM, Dialect
from toolview.shapes.result import as_document, by_shape

UNRECORDED = GenericCard([], cuts=[Cut("agent")])
"""The card of a result that the log leaves out, which is not the same as an empty result."""


def facts_of(call: Call) -> dict[str, Any]:
    """Give the meta, for agents whose meta is optional and not always an object."""
    meta = call.meta
    return meta if isinstance(meta, dict) else {}


def argument(*names: str) -> Title:
    """Make a title that is the first of these string arguments."""
    return lambda call: call.relative(call.string_argument(*names) or "")


def path_argument(*names: str) -> Title:
    """Make a title that is a path from the session's first directory, wherever the call was made."""

    def title(call: Call) -> str:
        path = call.string_argument(*names) or ""
        if call.root and call.cwd and path and not PureWindowsPath(path).anchor:
            path = posixpath.normpath(posixpath.join(call.cwd, path))
        return call.relative(path)

    return title


def replacement(path: str, old: str, new: str, note: str | None = None) -> DiffCard:
    """Draw an edit from its arguments, which do not say where in the file it lies."""
    return DiffCard.of([FileDiff(path, [hunks.between(split_lines(old), split_lines(new))], note)])


def new_file(path: str, content: str) -> DiffCard:
    return DiffCard.of([FileDiff(path, hunks.added_file(content))])


def patch_view(call: Call) -> DiffCard | None:
    return apply_patch.from_text(call.string_argument("input", "patch", "patchText") or "")


def patched_paths(view: Callable[[Call], DiffCard | None]) -> Title:
    def title(call: Call) -> str | None:
        card = view(call)
        return ", ".join(call.relative(file.path) for file in card.files) if card else None

    return title


def resource_view(call: Call) -> Card | None:
    """Draw an MCP resource that an agent read with a tool of its own, and gave as JSON."""
    answer = exact_json.loads(call.text or "")
    cards = [
        structs.replace(
            numbered_as_whole(item["uri"], item["text"]), fields=without_keys(item, "uri", "text")
        )
        for item in answer["contents"]
    ]
    return assemble([CardBlock.of(card) for card in cards])


def resource_claim(dialect: Dialect) -> Claim:
    def view(call: Call) -> Card | None:
        try:
            return resource_view(call)
        except (ValueError, LookupError, TypeError):
            return by_shape(call, dialect)

    return Claim(view, "read", argument("uri"))


def with_text(call: Call, text: str) -> Call:
    """Give a call with another text, for a view that draws only a part of its result."""
    return structs.replace(call, result=Result((Text(text),)))


def report_of(call: Call) -> str | None:
    return call.result.report if call.result else None


def document(call: Call, text: str) -> Card:
    """Draw someone's writing, such as a subagent's report."""
    return as_document(with_text(call, text), VERBATIM)


def todo_claim(items_of: Callable[[Call], Any]) -> Claim:
    """Make the claim of a tool that sets a todo list. `items_of` finds its `{content, status}` items."""

    def view(call: Call) -> TodoCard:
        return TodoCard(msgspec.convert([*map(_with_known_status, items_of(call))], list[TodoItem]))

    def item_in_progress(call: Call) -> str:
        items = view(call).items
        return next((item.content for item in items if item.status == "in_progress"), items[0].content)

    return Claim(view, title=item_in_progress)


def _with_known_status(item: dict[str, Any]) -> dict[str, Any]:
    """Keep in words a status that the card has no box for, such as "cancelled"."""
    if item["status"] in ("pending", "in_progress", "completed"):
        return item
    return {"content": f"{item['content']} ({item['status']})", "status": "pending"}
