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
from toolview.sessions.reports.tool_totals import SessionTotals, Totals
from toolview.sessions.tool_groups import group_of

_MARKDOWN_CHARACTERS = 50_000


def listing(
    index: Index,
    entries: Iterable[Ref],
    totals: SessionTotals,
    info: SessionInfo,
    problems: list[str],
    mask: Callable[[str], str] = str,
) -> dict[str, Any]:
    """List a session in small rows: enough to filter, count and lay it out with no call loaded."""
    tools: dict[tuple[str | None, Label], int] = {key: at for at, key in enumerate(index.offered.items())}
    rows: list[list[Any]] = []
    for entry in entries:
        if isinstance(entry, CallRef):
            tool = tools.setdefault((entry.name, entry.label), len(tools))
            facts: list[Any] = [tool, entry.state, entry.failed, entry.duration_ms, entry.parent_position]
        else:
            facts = [entry.role]
        rows.append([entry.position, entry.inherited, *facts])
    return {
        "info": structs.asdict(info),
        "problems": problems,
        "tokens": structs.asdict(index.tokens),
        "tools": [
            [
                *(text and mask(text) for text in (name, *label)),
                name in index.offered,
                mask(group_of(label, index.info.agent)),
            ]
            for name, label in tools
        ],
        "entries": rows,
        "totals": _busiest_first(
            _totals(server, mask) | {"tools": [_totals(tool, mask) for tool in its_tools]}
            for server, its_tools in totals.by_server()
        ),
    }


def _totals(totals: Totals, mask: Callable[[str], str]) -> dict[str, Any]:
    return {
        "group": mask(totals.group),
        "server": totals.server and mask(totals.server),
        "tool": totals.tool and mask(totals.tool),
        "offered": totals.offered or 0,
        "called": totals.called,
        "failed": totals.failed,
        "ms": totals.total_ms,
    }


def _busiest_first(servers: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(servers, key=lambda server: (-server["ms"], -server["called"]))


def call_details(row: Row, say: Say) -> dict[str, Any]:
    return {
        "number": row.call.number,
        "kind": row.kind,
        "summary": row.summary,
        "result": row.result_summary(say),
        "looksFailed": row.looks_failed,
        "tokens": row.call.result_tokens,
        "tokensLackAPart": row.call.tokens_lack_a_part,
        "manyTokens": row.many_tokens,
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
