"""`toolview replay`."""

import json
import sys

import anyio
import pytest

from tests.kit.logs import fixture, toolview
from tests.kit.relay import ERAS, SHOP, client, wrapped
from tests.kit.remote_server import remote_shop
from toolview.core import exact_json
from toolview.wrap.replay.comparison import Comparison

# Its answers and its tools follow the files beside it, as a server's follow its code.
PRICES = """
import json, time
from pathlib import Path
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

here = Path(__file__).parent
server = MCPServer("prices", log_level="ERROR")

@server.tool(annotations=ToolAnnotations(read_only_hint=True), description=(here / "about").read_text())
def price(tea: str) -> dict[str, float]:
    return {"price": json.loads((here / "price").read_text()), "asked_at": time.time()}

@server.tool()
def order() -> str:
    with (here / "orders").open("a") as orders:
        orders.write("x")
    return "Ordered."

server.run()
"""


@pytest.fixture
def prices(tmp_path):
    for name, text in {"prices.py": PRICES, "about": "Gives a price.", "price": "4.5"}.items():
        (tmp_path / name).write_text(text)
    return [sys.executable, str(tmp_path / "prices.py")]


@pytest.mark.slow
@pytest.mark.parametrize("era", ERAS)
def test_it_shows_what_has_changed_and_sends_only_what_reads(tmp_path, prices, era):
    log = tmp_path / "run.jsonl"

    async def record():
        async with client(wrapped(prices, "--log", log), mode=era) as shop:
            await shop.list_tools()
            await shop.call_tool("price", {"tea": "sencha"})
            await shop.call_tool("price", {})
            await shop.call_tool("order")

    anyio.run(record)
    same = toolview("replay", log, "--ignore", "asked_at", "--", *prices)
    assert same.out.splitlines() == [
        "Left out, since their tools are not marked read-only (--all sends them): order",
        "Calls: 2 sent, 0 changed.",
        "Tools: 2 compared, 0 changed.",
    ]
    assert (tmp_path / "orders").read_text() == "x"

    (tmp_path / "price").write_text("5.25")
    (tmp_path / "about").write_text("Gives the price of a tin.")
    changed = toolview("replay", log, "--all", "--ignore", "asked_at", "--", *prices, status=1).out
    assert "The definition of price\nDiffers at description\n" in changed
    assert (
        'Call 1: price {"tea":"sencha"}\nDiffers at content.0.text.price, structuredContent.price\n'
        in changed
    )
    assert '-    "price": 4.5\n+    "price": 5.25\n' in changed
    assert changed.endswith("Calls: 3 sent, 1 changed.\nTools: 2 compared, 1 changed.\n")
    assert (tmp_path / "orders").read_text() == "xx"


@pytest.mark.slow
def test_it_finds_its_server_among_several_also_over_http(tmp_path, prices):
    log = tmp_path / "run.jsonl"
    toolview("call", "stock", "--log", log, "--", *SHOP)
    with remote_shop(tmp_path / "remote") as remote:
        toolview("call", "stock", "--log", log, "--url", remote.url)
        assert "Calls: 1 sent, 0 changed." in toolview("replay", log, "--url", remote.url).out
    assert "--server (shop, remote-shop)" in toolview("replay", log, "--", *prices, status=2).err
    assert (
        "Tools: 7 compared, 7 changed."
        in toolview("replay", log, "--server", "shop", "--", *prices, status=1).out
    )
    assert "cannot start no-such" in toolview("replay", log, "--", "no-such", status=2).err


def test_an_agents_log_is_no_recording():
    assert "not a recording" in toolview("replay", fixture("builtin"), "--", "cat", status=2).err


def changed_paths(old, new, *ignored):
    results = [
        exact_json.loads(json.dumps({"content": [{"type": "text", "text": text}]})) for text in (old, new)
    ]
    difference = Comparison(ignored).of_results(*results)
    return difference and [path.removeprefix("content.0.") for path in difference.paths]


@pytest.mark.parametrize(
    ("old", "new", "paths"),
    [
        ('{"a": 1.0, "b": [1.50]}', '{"b":[1.5],"a":1}', None),
        ('{"a": 1}', '{"a": true}', ["text.a"]),
        ('{"a": 1}', '{"a": "1"}', ["text.a"]),
        ('{"a": null}', "{}", ["text.a"]),
        ('{"id": 9007199254740993}', '{"id": 9007199254740992}', ["text.id"]),
        ("[1234567890123456.01]", "[1234567890123456.11]", ["text.0"]),
        ("[1234567890123456.01]", "[1234567890123456.010]", None),
        ("[1, 2]", "[2, 1]", ["text.0", "text.1"]),
        ("one\ntwo", "one\nthree", ["text.1"]),
    ],
)
def test_json_is_compared_by_value(old, new, paths):
    assert changed_paths(old, new) == paths


@pytest.mark.parametrize(
    "ignored", ["at", "teas.at", "teas.*.at", "$.teas[*].at", "/teas/0/at", "content.0.text.teas.0.at"]
)
def test_an_ignored_path_hides_nothing_else(ignored):
    old, new = '{"teas": [{"at": 1, "flat": 1}]}', '{"teas": [{"at": 2, "flat": 2}]}'
    assert changed_paths(old, new, ignored) == ["text.teas.0.flat"]


def test_each_path_can_be_ignored_as_it_is_printed():
    old, new = (json.dumps(dict.fromkeys(["a.b", "$id", "x/y", "z[0]"], n)) for n in (1, 2))
    assert changed_paths(old, new, *changed_paths(old, new)) is None


def test_an_ignored_field_of_results_hides_no_argument_of_that_name():
    tools = [{"inputSchema": {"properties": {"id": {"type": kind}}}} for kind in ("string", "integer")]
    assert Comparison(["id"]).of_tools(*tools).paths == ["inputSchema.properties.id.type"]
