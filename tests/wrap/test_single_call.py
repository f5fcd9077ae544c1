"""`toolview call`, against a real server."""

import json
import socket
import subprocess
import sys

import pytest

from tests.kit.logs import ROOT, toolview
from tests.kit.relay import SHOP
from tests.kit.waiting import wait_until

pytestmark = pytest.mark.slow


def call(*words, status=0):
    return toolview("call", *words, "--", *SHOP, status=status)


def test_with_no_tool_it_lists_them():
    assert call().out.splitlines()[1].split() == ["stock", "shelf?"]


def test_it_prints_the_card_and_says_what_drew_it():
    done = call("stock", '{"shelf": "low"}', "--explain")
    assert "sencha" in done.out
    assert "Stock by shelf · read-only" in done.out
    assert "The shape records gave a table card." in done.err
    assert " lost to " not in done.err


def test_it_says_why_an_attached_card_was_refused():
    card = {"version": 1, "card": "table", "columns": ["a"], "rows": [[1, 2]]}
    done = call("attach", json.dumps({"card": card}), "--explain", "--json")
    assert json.loads(done.out)["card"]["card"] == "generic"
    assert "The attached card was refused: ValidationError: each row needs every column" in done.err


def test_a_tools_error_is_its_row_and_the_status_1():
    assert json.loads(call("wipe", "--json", status=1).out)["resultSummary"] == "the ledger is locked"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["stok"], "the server has no tool stok; it has stock"),
        (["stock", "{shelf}"], "the arguments are not JSON"),
        (["stock", '{"shelf": 1}'], "bad arguments for stock: shelf: 1 is not of type 'string'"),
        (["die"], "the server ended before it answered: out of tea"),
    ],
)
def test_a_fault_has_a_cause_of_one_line(words, cause):
    (line,) = call(*words, status=2).err.splitlines()
    assert cause in line


def test_a_server_over_http():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = f"from tests.kit.shop_server import server; server.run('streamable-http', port={port})"
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: server.poll() is not None or is_listening(port))
            done = toolview("call", "stock", "--json", "--url", f"http://127.0.0.1:{port}/mcp")
        finally:
            server.terminate()
    assert json.loads(done.out)["resultSummary"] == "2 rows"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
