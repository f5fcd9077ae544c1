"""The process that draws calls for the views in a host. Each request is a line, and so is its answer."""

from typing import Annotated, Literal

import msgspec

from toolview.core import exact_json
from toolview.logs.records import decode, exact_members
from toolview.render import clipboard
from toolview.render.html.rows import FIRST_LINES, draw_row
from toolview.render.html.whole_tables import whole_tables
from toolview.render.translation import speaker
from toolview.sessions.mcp_calls import mcp_call
from toolview.sessions.present import present
from toolview.wrap.pipes import Outlet, take_stdio


class Request(msgspec.Struct):
    """`arguments` and `result` are JSON text. A call that has no result yet is drawn by its arguments."""

    tool: str
    arguments: str
    server: str | None = None
    result: str | None = None
    language: str = "en"
    limit: Annotated[int, msgspec.Meta(ge=1)] = FIRST_LINES
    want: Literal["body", "tables"] = "body"


_REQUEST = msgspec.json.Decoder(Request)


def answer(request: Request) -> dict[str, object]:
    result = None if request.result is None else exact_members(request.result.encode())
    row = present(mcp_call(request.tool, request.arguments, result, request.server))
    say = speaker(request.language)
    if request.want == "tables":
        return {"tables": whole_tables(row, say)}
    head = {
        "kind": row.kind,
        "result": row.result_summary(say),
        "failed": row.failed,
        "looksFailed": row.looks_failed,
    }
    return {"head": head, "drawn": draw_row(row, request.limit, say), "sources": clipboard.copy_texts(row)}


def _answer_line(line: bytes) -> bytes:
    try:
        return exact_json.dumps_bytes(answer(decode(_REQUEST, line))) + b"\n"
    except Exception:
        # An empty line says that this card failed. The next may not.
        return b"\n"


def main() -> None:
    # A view that prints must not corrupt an answer.
    relay = take_stdio()
    answers = Outlet(relay.writing)
    with open(relay.reading, "rb") as requests:
        for line in requests:
            answers.write(_answer_line(line))


if __name__ == "__main__":
    main()
