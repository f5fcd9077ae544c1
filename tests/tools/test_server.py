import itertools
import json
import os
import threading
import time

import anyio
import psutil
import pytest
from mcp import Client, StdioServerParameters

from tests.kit.logs import call, command, toolview
from tests.kit.loopback import serve
from toolview import Result, Text, card_meta, present
from toolview.cards import ReadCard, TableCard
from toolview.core import exact_json
from toolview.logs.mcp_content import call_tool_result

# A card as the first release attached it. Every later one must read it.
RELEASED_CARD = {
    "version": 1,
    "card": "read",
    "path": "a",
    "offset": 2,
    "lines": [{"number": 2, "text": "x"}],
    "totalLines": 2,
}


def talk(root, calls, *options):
    async def session():
        program, *arguments = command("mcp", "--root", root, *options)
        async with Client(StdioServerParameters(command=program, args=arguments)) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*each) for each in calls]

    return anyio.run(session)


def row_of(result):
    wire = exact_json.loads(result.model_dump_json(by_alias=True))
    return present(call("mcp__any__tool", result=call_tool_result(wire)))


@pytest.mark.slow
def test_the_official_client_gets_cards(tmp_path):
    (tmp_path / "a.py").write_text("one\ntwo\nthree\n")
    reply = json.dumps({"results": [{"url": "https://a.test"}]})
    with serve(lambda request: request.reply(reply, content_type="application/json")) as site:
        calls = [("read", {"file_path": "a.py"}), ("grep", {"pattern": "t"}), ("glob", {"pattern": "*"})]
        calls += [
            ("web_fetch", {"url": site}),
            ("web_search", {"query": "q"}),
            ("read", {"file_path": "../x"}),
        ]
        tools, (*results, refused) = talk(
            tmp_path, calls, "--searxng", site, "--allow-private", "--cap", "read_limit=2"
        )
    assert len(tools) == 5 and all(tool.annotations.read_only_hint for tool in tools)
    assert list(tools[0].input_schema["properties"]) == ["file_path", "offset", "limit"]
    summaries = [
        "lines 1–2 of 3",
        "2 matches",
        "1 path",
        '{"results": [{"url": "https://a.test"}]}',
        "1 source",
    ]
    assert [row_of(result).result_summary() for result in results] == summaries
    assert {result.meta["toolview/card"]["version"] for result in results} == {1}
    assert refused.is_error and "outside" in refused.content[0].text


@pytest.mark.slow
def test_without_a_provider_there_is_no_web_search(tmp_path):
    assert [tool.name for tool in talk(tmp_path, [])[0]] == ["read", "grep", "glob", "web_fetch"]


@pytest.mark.parametrize("cap", ["nope=1", "read_limit=x", "read_limit=0"])
def test_a_bad_cap_is_refused(tmp_path, cap):
    assert "read_limit" in toolview("mcp", "--root", tmp_path, "--cap", cap, status=2).err


def attached(meta):
    return present(call("mcp__a__b", result=Result((Text('{"a": 1}'),), mcp_meta=meta))).card


def test_an_attached_card_is_preferred_if_it_validates():
    table = TableCard.of([{"a": 1}, {"b": None}], title="Stock")
    assert attached(card_meta(table)) == table
    assert attached({"toolview/card": RELEASED_CARD}).summary() == "line 2 of 2"
    for change in ({"version": 2}, {"offset": 3}, {"totalLines": None}, {"card": "unknown"}, {"title": 5}):
        assert attached({"toolview/card": RELEASED_CARD | change}).tag == "json"


def test_the_helper_refuses_what_readers_would():
    with pytest.raises(ValueError, match="totalLines"):
        card_meta(ReadCard("a", 1, []))


@pytest.mark.slow
def test_an_unknown_argument_is_refused(tmp_path):
    tools, (refused,) = talk(tmp_path, [("grep", {"pattern": "x", "glob": "*.py"})])
    assert refused.is_error
    assert refused.content[0].text == "grep has no argument glob: it takes pattern, path, include"
    assert {tool.input_schema["additionalProperties"] for tool in tools} == {False}


@pytest.mark.slow
def test_a_cancelled_call_stops_working(tmp_path):
    (tmp_path / "rg").write_text(
        f"#!/bin/sh\necho $$ > {tmp_path}/pid.new; mv {tmp_path}/pid.new {tmp_path}/pid; exec sleep 600\n"
    )
    (tmp_path / "rg").chmod(0o755)
    is_fetching, has_hung_up = threading.Event(), threading.Event()

    def drip(request):
        try:
            request.reply(is_fetching.set() or time.sleep(0.05) or b"x" for _ in itertools.count())
        finally:
            has_hung_up.set()

    async def until(condition):
        with anyio.fail_after(60):
            while not condition():
                await anyio.sleep(0.05)

    async def session(site):
        caps = ["--cap", "search_timeout_seconds=600", "--cap", "web_timeout_seconds=600"]
        program, *arguments = command("mcp", "--root", tmp_path, "--allow-private", *caps)
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
        async with Client(StdioServerParameters(command=program, args=arguments, env=env)) as client:
            async with anyio.create_task_group() as calls:
                calls.start_soon(client.call_tool, "grep", {"pattern": "x"})
                calls.start_soon(client.call_tool, "web_fetch", {"url": site})
                await until(lambda: (tmp_path / "pid").exists() and is_fetching.is_set())
                calls.cancel_scope.cancel()
            await until(
                lambda: has_hung_up.is_set() and not psutil.pid_exists(int((tmp_path / "pid").read_text()))
            )
            return await client.call_tool("read", {"file_path": "rg"})

    with serve(drip) as site:
        assert not anyio.run(session, site).is_error
