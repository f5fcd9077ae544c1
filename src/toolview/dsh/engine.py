"""The process that the plugin's host half starts: one JSON request a line in, one answer a line out."""

import os
import signal
import sys
from typing import Annotated, Any, Literal

import msgspec

from toolview.agents.dsh import DSH
from toolview.agents.dsh.records import Block
from toolview.agents.dsh.results import content_of
from toolview.core import exact_json, wire_names
from toolview.core.model import Call, Result, State
from toolview.core.token_estimates import NOTHING_YET, estimate_content
from toolview.logs.records import DamagedRecord, decode
from toolview.render import clipboard
from toolview.render.html.rows import FIRST_LINES, draw_row
from toolview.render.html.whole_tables import whole_tables
from toolview.render.translation import speaker
from toolview.sessions.present import present


class Request(msgspec.Struct):
    name: str
    arguments: str
    state: State
    want: Literal["summary", "body", "source", "tables"]
    content: list[Block] | None = None
    cwd: str | None = None
    language: str = "en"
    limit: Annotated[int, msgspec.Meta(ge=1)] = FIRST_LINES

    def call(self) -> Call:
        server, tool = wire_names.read_label(self.name, DSH.name_rule)
        result = None if self.content is None else Result(content_of(self.content))
        estimate = NOTHING_YET if result is None else estimate_content(result.content)
        return Call(
            id="",
            name=self.name,
            server=server,
            tool=tool,
            arguments=self.arguments,
            state=self.state,
            result=result,
            result_tokens=estimate.tokens,
            tokens_lack_a_part=estimate.lacks_a_part,
            agent=DSH.name,
            cwd=self.cwd,
        )


_REQUEST = msgspec.json.Decoder(Request)


def answer(line: bytes) -> dict[str, Any]:
    try:
        request = decode(_REQUEST, line)
    except DamagedRecord as cause:
        return {"error": str(cause)}
    row, say = present(request.call()), speaker(request.language)
    if request.want == "source":
        return {"source": clipboard.copy_texts(row)["card"], "table": clipboard.tables_as_csv(row.card)}
    if request.want == "tables":
        return {"tables": whole_tables(row, say)}
    body = draw_row(row, request.limit, say) if request.want == "body" else {}
    verdict = {"summary": row.result_summary(say), "looksFailed": row.looks_failed}
    return verdict | {"manyTokens": row.many_tokens, "tokensLackAPart": row.call.tokens_lack_a_part, **body}


def main() -> None:
    # Ctrl-C in dsh's terminal reaches this process too. It ends when dsh closes its input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A view that prints must not corrupt the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for line in sys.stdin.buffer:
        answers.write(exact_json.dumps(answer(line)).encode() + b"\n")
        answers.flush()


if __name__ == "__main__":
    main()
