"""The process that draws one call for a view in a host: a request on its input, the card on its output."""

import sys
from contextlib import redirect_stdout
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


class Request(msgspec.Struct):
    """`arguments` and `result` are JSON text. A call that has no result yet is drawn by its arguments."""

    tool: str
    arguments: str
    server: str | None = None
    result: str | None = None
    language: str = "en"
    limit: Annotated[int, msgspec.Meta(ge=1)] = FIRST_LINES
    want: Literal["body", "tables"] = "body"


def answer(request: Request) -> dict[str, object]:
    result = None if request.result is None else exact_members(request.result.encode())
    row, say = (
        present(mcp_call(request.tool, request.arguments, result, request.server)),
        speaker(request.language),
    )
    if request.want == "tables":
        return {"tables": whole_tables(row, say)}
    head = {
        "kind": row.kind,
        "result": row.result_summary(say),
        "failed": row.failed,
        "looksFailed": row.looks_failed,
    }
    return {"head": head, "drawn": draw_row(row, request.limit, say), "sources": clipboard.copy_texts(row)}


def main() -> None:
    request = decode(msgspec.json.Decoder(Request), sys.stdin.buffer.read())
    # A view that prints must not corrupt the answer.
    with redirect_stdout(sys.stderr):
        drawn = answer(request)
    sys.stdout.buffer.write(exact_json.dumps(drawn).encode())


if __name__ == "__main__":
    main()
