"""A session in the shapes that the page reads. `feeds/types.js` describes them from the other side."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import structs

from toolview.cards.row import Row
from toolview.core.model import Message, SessionInfo
from toolview.core.phrases import Say
from toolview.core.wire_names import Label
from toolview.logs.index import CallRef, Index, Ref
from toolview.render import clipboard
from toolview.render.control_characters import visible
from toolview.render.html.rows import paint_message

_MARKDOWN_CHARACTERS = 50_000


def listing(
    index: Index,
    entries: Iterable[Ref],
    info: SessionInfo,
    problems: list[str],
    mask: Callable[[str], str] = str,
) -> dict[str, Any]:
    """List a session in small rows: enough to filter, count and lay it out with no call loaded."""
    tools: dict[tuple[str | None, Label], int] = {key: at for at, key in enumerate(index.offered.items())}
    rows = [
        [
            entry.position,
            entry.inherited,
            tools.setdefault((entry.name, entry.label), len(tools)),
            entry.state,
            entry.failed,
            entry.duration_ms,
            entry.parent_position,
        ]
        if isinstance(entry, CallRef)
        else [entry.position, entry.inherited, entry.role]
        for entry in entries
    ]
    return {
        "info": structs.asdict(info),
        "problems": problems,
        "tokens": structs.asdict(index.tokens),
        "tools": [
            [*(text and mask(text) for text in (name, *label)), name in index.offered]
            for name, label in tools
        ],
        "entries": rows,
    }


def call_details(row: Row, say: Say) -> dict[str, Any]:
    return {
        "number": row.call.number,
        "kind": row.kind,
        "summary": row.summary,
        "result": row.result_summary(say),
        "looksFailed": row.looks_failed,
    }


def message_details(message: Message, *, colours: bool = True) -> dict[str, Any]:
    """Draw a message.

    What is too long for Markdown follows as text, which the page shows a step at a time.
    """
    start, rest = message.text[:_MARKDOWN_CHARACTERS], message.text[_MARKDOWN_CHARACTERS:]
    return {
        "html": str(paint_message(visible(start.replace("\r\n", "\n")), colours=colours)),
        "rest": rest,
    }


def sources(row: Row) -> dict[str, str | None]:
    return {"arguments": row.call.arguments, **clipboard.copy_texts(row)}
