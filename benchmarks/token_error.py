"""How far toolview's token estimates are from what Claude Code and Codex logs state.

    python -m benchmarks.token_error LOG...

Between two requests, the input grows by the first one's output and by the results that came after it.
"""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import toolview

FEWEST_TOKENS = 500


class Request(NamedTuple):
    key: str
    input_tokens: int
    output_tokens: int


# A request, the id of a call that was answered, or None for any other words that reached the model.
Event = Request | str | None


def claude_code_events(records: list[dict[str, Any]]) -> Iterator[Event]:
    for record in records:
        message = record.get("message")
        if not isinstance(message, dict) or record.get("isSidechain"):
            continue
        if usage := message.get("usage"):
            kinds = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
            yield Request(message["id"], sum(usage.get(kind) or 0 for kind in kinds), usage["output_tokens"])
        elif isinstance(message["content"], str):
            yield None
        else:
            yield from (block.get("tool_use_id") for block in message["content"])


def codex_events(records: list[dict[str, Any]]) -> Iterator[Event]:
    # Codex may write a request's count after the results of the calls that this request made.
    answered: list[str] = []
    for payload in (record.get("payload") or {} for record in records):
        kind = payload.get("type")
        if kind in ("function_call_output", "custom_tool_call_output"):
            answered.append(payload["call_id"])
        elif kind == "message" and payload["role"] != "assistant":
            yield None
        elif kind in ("function_call", "custom_tool_call", "reasoning", "message"):
            yield from answered
            answered = []
        elif kind == "token_count" and payload.get("info"):
            usage, key = payload["info"]["last_token_usage"], str(payload["info"]["total_token_usage"])
            yield Request(key, usage["input_tokens"], usage["output_tokens"])


def growths(events: Iterator[Event]) -> Iterator[tuple[list[str | None], int]]:
    """Give what came between each two requests, and the tokens that it added."""
    last: Request | None = None
    between: list[str | None] = []
    for event in events:
        if not isinstance(event, Request):
            between.append(event)
            continue
        if last is None or event.key != last.key:
            if last:
                yield between, event.input_tokens - last.input_tokens - last.output_tokens
            between = []
        last = event


def errors_in(path: Path) -> Iterator[tuple[str, float]]:
    rows = list(toolview.open(path))
    agent = rows[0].call.agent if rows else None
    events_of = {"claude-code": claude_code_events, "codex": codex_events}.get(agent or "")
    if agent is None or events_of is None:
        return
    estimates = {row.call.id: row.call.result_tokens for row in rows if not row.call.tokens_lack_a_part}
    records = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    for between, growth in growths(events_of(records)):
        known = [tokens for each in between if (tokens := estimates.get(each or "")) is not None]
        if known and len(known) == len(between) and sum(known) > FEWEST_TOKENS and growth > 0:
            yield agent, abs(sum(known) / growth - 1)


def main(paths: list[str]) -> None:
    by_agent: dict[str, list[float]] = {}
    for path in paths:
        for agent, error in errors_in(Path(path)):
            by_agent.setdefault(agent, []).append(error)
    for agent, errors in sorted(by_agent.items()):
        median, worst_tenth = statistics.median(errors), statistics.quantiles(errors, n=10)[-1]
        print(f"{agent}: {len(errors)} steps, median error {median:.1%}, one in ten above {worst_tenth:.0%}")


if __name__ == "__main__":
    main(sys.argv[1:])
