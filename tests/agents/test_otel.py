"""Traces of real frameworks, in every form and order in which they may arrive."""

import base64
import json
import random

import pytest
import zstandard

import toolview as api
from tests.kit.logs import FIXTURES, as_lines, json_lines, toolview, toolview_process

TRACES = sorted((FIXTURES / "otel").glob("*.spans.jsonl"))
PYDANTIC_AI = FIXTURES / "otel/pydantic-ai.spans.jsonl"
each_framework = pytest.mark.parametrize("trace", TRACES, ids=lambda path: path.name.partition(".")[0])


def rows_of(session):
    return [row.to_json() for row in session]


def requests_of(trace):
    return [json.loads(line) for line in trace.read_text().splitlines()]


def span(span_id, parent=None, start=1, end=9, name="span", trace="ab" * 16, attributes=None, **more):
    listed = [{"key": key, "value": {"stringValue": value}} for key, value in (attributes or {}).items()]
    ids = {"traceId": trace, "spanId": f"{span_id:016x}", "parentSpanId": f"{parent:016x}" if parent else ""}
    return (
        ids
        | {
            "name": name,
            "startTimeUnixNano": start * 10**6,
            "endTimeUnixNano": end * 10**6,
            "attributes": listed,
        }
        | more
    )


def export(*spans, service="agent"):
    resource = {"attributes": [{"key": "service.name", "value": {"stringValue": service}}]}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": list(spans)}]}]}


def tool(name, **more):
    return {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name} | {
        f"gen_ai.tool.call.{key}": value for key, value in more.items()
    }


def written(tmp_path, *requests):
    (tmp_path / "spans.jsonl").write_bytes(as_lines(requests))
    return tmp_path / "spans.jsonl"


def replayed_live(tmp_path, requests):
    """A session that was opened at its first span, and has seen each of the others arrive."""
    start = next(n for n in range(1, 99) if json_lines("list", written(tmp_path, *requests[:n])))
    session = api.open(path := written(tmp_path, *requests[:start]))
    for request in requests[start:]:
        with path.open("ab") as file:
            file.write(as_lines([request]))
        session.refresh()
    return session


@each_framework
def test_a_run_has_one_row_a_call(trace):
    session = api.open(trace)
    stock, wipe, buyer, inner = calls = [row.call for row in session]
    assert [call.tool for call in calls] == ["stock", "wipe", "ask_buyer", "stock"]
    assert [call.parent for call in calls] == [None, None, None, buyer.id]
    assert (stock.id, inner.id) == ("call_stock_top", "call_stock_low")
    assert all(call.started_ms and call.duration_ms is not None for call in calls)
    assert "the ledger is locked" in wipe.text
    # The Agents SDK passes an MCP server's error on as an ordinary result.
    assert wipe.state == ("ok" if "openai-agents" in trace.name else "error")
    assert (session.info.agent, session.tokens.input, session.tokens.output, session.problems) == (
        "otel",
        500,
        100,
        [],
    )
    assert {call.server for call in (stock, wipe, inner)} == {"shop" if "openllmetry" in trace.name else None}


@each_framework
def test_content_shows_or_is_said_to_be_missing(trace):
    said = [
        getattr(each, "text", None) or (each.summary, each.result_summary())
        for each in api.open(trace).conversation()
    ]
    if "no-content" in trace.name:
        assert (len(said), said[0], said[2]) == (4, (None, "not recorded"), (None, "not recorded"))
    else:
        assert said[:3] == ["Check the stock.", "I will look.", ("top", "2 rows")]
        assert said[-2:] == [("low", "2 rows"), "There are 15 tins on each shelf."]


def test_offered_tools_come_from_the_models_spans():
    tools = {tool["name"]: (tool["offered"], tool["called"]) for tool in json_lines("tools", PYDANTIC_AI)}
    assert (tools["stock"], tools["die"]) == ((True, 2), (True, 0))


@each_framework
def test_spans_may_come_in_any_order_and_twice(trace, tmp_path):
    requests = requests_of(trace) * 2
    random.Random(1).shuffle(requests)
    assert rows_of(api.open(written(tmp_path, *requests))) == rows_of(api.open(trace))


@each_framework
def test_a_run_that_was_watched_ends_as_its_replay(trace, tmp_path):
    assert rows_of(replayed_live(tmp_path, requests_of(trace))) == rows_of(api.open(trace))


def test_a_call_runs_from_the_moment_that_the_model_asks_for_it(tmp_path):
    requests = requests_of(PYDANTIC_AI)
    assert [row["state"] for row in json_lines("show", written(tmp_path, *requests[:2]))] == ["running"] * 2
    ended = written(tmp_path, *requests[:2], requests[-1])
    assert [row["state"] for row in json_lines("show", ended)] == ["stopped"] * 2


def as_protobuf_writes_it(request):
    for each in request["resourceSpans"][0]["scopeSpans"][0]["spans"]:
        for key in each.keys() & {"traceId", "spanId", "parentSpanId"}:
            each[key] = base64.b64encode(bytes.fromhex(each[key])).decode()
        each["kind"] = ["", "SPAN_KIND_INTERNAL", "SPAN_KIND_SERVER", "SPAN_KIND_CLIENT"][each["kind"]]
        if "code" in each["status"]:
            each["status"]["code"] = "STATUS_CODE_ERROR"
    return request


def one_document(requests):
    return {"resourceSpans": [group for request in requests for group in request["resourceSpans"]]}


FORMS = {
    "one.json": lambda requests: json.dumps(one_document(requests)).encode(),
    "indented.json": lambda requests: json.dumps(one_document(requests), indent=2).encode("utf-8-sig"),
    "jq.json": lambda requests: "\n".join(json.dumps(each, indent=2) for each in requests).encode(),
    "protobuf.json": lambda requests: as_lines(map(as_protobuf_writes_it, requests)),
    "windows.jsonl": lambda requests: as_lines(requests).decode().replace("\n", "\r\n").encode("utf-16"),
    "packed.jsonl.zst": lambda requests: zstandard.compress(as_lines(requests)),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_of_the_file_reads_alike(tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name](requests_of(PYDANTIC_AI)))
    assert json_lines("show", tmp_path) == json_lines("show", PYDANTIC_AI)


def test_a_pipe_is_read():
    assert json_lines("show", "-", stdin=PYDANTIC_AI.read_bytes()) == json_lines("show", PYDANTIC_AI)


def test_a_session_is_a_conversation_or_else_a_trace(tmp_path):
    spans = [
        span(1, start=n, trace=f"{n:032x}", attributes=tool("brew") | conversation)
        for n, conversation in enumerate([{"gen_ai.conversation.id": "tea"}, {}, {"session.id": "tea"}], 1)
    ]
    written(tmp_path, export(*spans, span(1, trace="9" * 32, name="GET /health")))
    assert {each["id"]: each["calls"] for each in json_lines("list", tmp_path, "--long")} == {
        "tea": 2,
        f"{2:032x}": 1,
    }


def test_three_spans_of_one_call_are_one_row_with_its_server(tmp_path):
    of_mcp = {"mcp.method.name": "tools/call"}
    requests = [
        # The server's clock is behind.
        export(
            span(3, 2, 1, 2, "tools/call brew", attributes=of_mcp | {"error.type": "tool_error"}, kind=2),
            service="kettle",
        ),
        export(span(2, 1, 11, 18, "MCP send tools/call brew", attributes=of_mcp, kind=3)),
        export(
            span(
                1,
                7,
                10,
                19,
                attributes=tool("kettle_brew", id="c", arguments='{"n": 1.10}', result="no water"),
            )
        ),
    ]
    for session in (api.open(written(tmp_path, *requests)), replayed_live(tmp_path, requests)):
        (call,) = [row.call for row in session]
        assert (call.id, call.name, call.server, call.tool) == ("c", "kettle_brew", "kettle", "brew")
        assert (call.state, call.duration_ms, call.arguments, call.text) == (
            "error",
            9,
            '{"n": 1.10}',
            "no water",
        )


def test_a_tool_that_calls_another_is_its_parent(tmp_path):
    requests = [
        export(span(2, 1, 2, attributes=tool("boil"))),
        export(span(1, 7, attributes=tool("brew", id="c"))),
    ]
    for session in (api.open(written(tmp_path, *requests)), replayed_live(tmp_path, requests)):
        assert {row.call.name: row.call.parent for row in session} == {"brew": None, "boil": "c"}


def test_the_models_spans_alone_give_the_calls(tmp_path):
    def chat(span_id, **flat):
        return span(
            span_id,
            start=span_id,
            attributes={"llm.request.type": "chat"}
            | {f"gen_ai.{key.replace('__', '.')}": value for key, value in flat.items()},
        )

    asked = chat(
        1,
        prompt__0__content="Brew.",
        completion__0__tool_calls__0__id="c",
        completion__0__tool_calls__0__name="brew",
    )
    answered = chat(
        2,
        prompt__0__role="assistant",
        prompt__1__role="tool",
        prompt__1__tool_call_id="c",
        prompt__1__content="Done",
    )
    prompt, row = api.open(written(tmp_path, export(asked, answered))).conversation()
    assert (prompt.text, row.call.name, row.call.state, row.call.text) == ("Brew.", "brew", "ok", "Done")


def test_a_request_that_two_libraries_traced_counts_once(tmp_path):
    said = json.dumps([{"role": "assistant", "parts": [{"type": "tool_call", "id": "c", "name": "brew"}]}])
    chat = {"gen_ai.operation.name": "chat", "gen_ai.output.messages": said}
    assert (
        len(api.open(written(tmp_path, export(span(2, 1, attributes=chat), span(1, attributes=chat))))) == 1
    )


def test_damage_is_named_and_costs_nothing_else(tmp_path):
    path = written(
        tmp_path, export(span(1, attributes=tool("brew")), {"spanId": 7}, span(2, 2, attributes=tool("boil")))
    )
    path.write_bytes(path.read_bytes() + b"damaged\n")
    done = toolview("show", path, "--json")
    assert len(done.out.splitlines()) == 2
    assert "line 1: skipped a damaged span" in done.err and "line 2: skipped a damaged record" in done.err


def test_a_trace_is_searched_and_exported(tmp_path):
    assert [hit["id"] for hit in json_lines("find", "ledger", "--in", PYDANTIC_AI)] == ["call_wipe"]
    toolview("export", PYDANTIC_AI, "-o", tmp_path / "run.md")
    assert "sencha" in (tmp_path / "run.md").read_text()


def test_a_file_of_many_sessions_is_read_on_all_cores(tmp_path):
    def export(number):
        name = {"key": "gen_ai.tool.name", "value": {"stringValue": "brew"}}
        one = {"traceId": f"{number:032x}", "spanId": f"{number:016x}", "attributes": [name]}
        return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": [one]}]}]}) + "\n"

    (tmp_path / "spans.jsonl").write_text("".join(map(export, range(1, 101))))
    assert len(json_lines("list", "--long", tmp_path, run=toolview_process)) == 100
    assert [row["id"] for row in json_lines("show", f"{tmp_path / 'spans.jsonl'}:{7:032x}")] == [f"{7:016x}"]
    assert len(json_lines("find", "brew", "--in", tmp_path, run=toolview_process)) == 100


@pytest.mark.parametrize("first_line", ['{"resourceLogs":[]}', 'of a line that was cut"}]}'])
def test_a_first_line_that_has_no_spans_costs_only_itself(tmp_path, first_line):
    recording = FIXTURES / "otel/pydantic-ai.spans.jsonl"
    (tmp_path / "spans.jsonl").write_text(f"{first_line}\n{recording.read_text('utf-8')}", "utf-8")
    assert json_lines("show", tmp_path / "spans.jsonl") == json_lines("show", recording)
