"""The items of OpenAI's Responses API. A kind of call that is not known here still gets a plain row."""

from collections.abc import Container, Iterator
from typing import Any

from msgspec import structs

from toolview.agents.messages.chat_messages import of_content, offers
from toolview.agents.messages.steps import Step, as_text, call_step, exit_code_in, id_text, result_step
from toolview.core.record_keys import without_keys
from toolview.logs.records import items, members, string

_ANSWER_KEYS = ("error", "output", "results", "outputs", "result", "tools")
_ABOUT_THE_ITEM = (
    *("type", "id", "call_id", "name", "status", "execution", "caller", "created_by", "agent", "fingerprint"),
    *("container_id", "server_label", "approval_request_id", "pending_safety_checks"),
)
_UNFINISHED = ("in_progress", "searching", "generating", "interpreting", "calling")


def of_item(item: dict[str, Any], approved: Container[object]) -> Iterator[Step]:
    """`approved` has the ids of the requests for approval whose calls are in the list too."""
    kind = item["type"]
    if kind == "reasoning":
        parts = items(item.get("summary")) or items(item.get("content"))
        yield Step(
            "reasoning", "\n\n".join(filter(None, (string(members(part).get("text")) for part in parts)))
        )
    elif kind in ("mcp_list_tools", "additional_tools"):
        yield from _listing(item)
    elif kind == "mcp_approval_request":
        yield from [] if id_text(item.get("id")) in approved else [_call(item)]
    elif kind == "mcp_approval_response":
        if item.get("approve") is False:
            yield result_step(item.get("approval_request_id"), item.get("reason"), state="denied")
    elif kind.endswith("_output"):
        yield _output(item)
    elif kind.endswith("_call") or "call_id" in item:
        yield from _call_with_any_result(item)
    else:
        yield from of_content([item], "assistant")


def _listing(item: dict[str, Any]) -> Iterator[Step]:
    server = string(item.get("server_label"))
    yield from offers(item.get("tools"), server)
    if item.get("error"):
        yield call_step(item.get("id"), "list_tools", {}, server=server)
        yield result_step(item.get("id"), as_text(item["error"]), has_failed=True)


def _call(item: dict[str, Any]) -> Step:
    return call_step(
        item.get("call_id") or item.get("id"),
        string(item.get("name")) or item["type"].removesuffix("_call"),
        _arguments_of(item),
        server=string(item.get("server_label")),
        parent=string(members(item.get("caller")).get("caller_id")),
    )


def _arguments_of(item: dict[str, Any]) -> Any:
    if "arguments" in item:
        return item["arguments"]
    given = {
        key: value
        for key, value in without_keys(item, *_ABOUT_THE_ITEM, *_ANSWER_KEYS).items()
        if value is not None
    }
    for key in ("action", "operation", "input"):
        if isinstance(given.get(key), dict) and not given.get("actions"):
            return given[key]
    return {"input": given["input"]} if "input" in given else given


def _call_with_any_result(item: dict[str, Any]) -> Iterator[Step]:
    yield (call := _call(item))
    # A tool that the API runs itself has its result in the same item.
    if (
        item.get("call_id")
        or item["type"] in ("function_call", "tool_search_call")
        or item.get("status") in _UNFINISHED
    ):
        return
    result = result_step(
        call.id, _own_answer(item), has_failed=bool(item.get("error")) or item.get("status") == "failed"
    )
    if item.get("status") == "incomplete":
        result = structs.replace(result, state="stopped")
    is_recorded = any(item.get(key) is not None for key in _ANSWER_KEYS)
    yield result if is_recorded else structs.replace(result, content="")


def _own_answer(item: dict[str, Any]) -> Any:
    answer = next(filter(None, map(item.get, _ANSWER_KEYS)), None)
    if answer is None or item.get("error"):
        return members(answer).get("content") or (answer and as_text(answer))
    if item["type"] == "image_generation_call":
        kind = "svg+xml" if item.get("output_format") == "svg" else item.get("output_format") or "png"
        return [{"type": "image", "mimeType": f"image/{kind}", "data": answer}]
    if item["type"] == "code_interpreter_call":
        return [output.get("logs") or output for output in map(members, items(answer))]
    return members(answer).get("content") or as_text(answer)


def _output(item: dict[str, Any]) -> Step:
    # A local shell's output has its call's id as its own.
    call_id, name = item.get("call_id") or item.get("id"), string(item.get("name"))
    content = next((item[key] for key in ("output", "result", "content") if key in item), None)
    if item["type"] == "shell_call_output":
        return _of_commands(call_id, [members(each) for each in items(content)])
    if "tools" in item:
        content = as_text(item["tools"])
    return result_step(call_id, content, has_failed=item.get("status") == "failed", name=name)


def _of_commands(call_id: Any, outputs: list[dict[str, Any]]) -> Step:
    """Give one record of output for each command, in the form that a terminal card is read from."""
    records, codes = [], []
    for output in outputs:
        outcome = members(output.get("outcome"))
        has_timed_out = outcome.get("type") == "timeout"
        ending = {"timed_out": True} if has_timed_out else without_keys(outcome, "type")
        records.append(without_keys(output, "outcome", "created_by") | ending)
        if (code := exit_code_in(outcome.get("exit_code"))) is not None:
            codes.append(code)
    has_failed = any("timed_out" in record for record in records)
    exit_code = next(filter(None, codes), codes[0] if codes else None)
    return result_step(
        call_id, [as_text(record) for record in records], has_failed=has_failed, exit_code=exit_code
    )
