"""`toolview call`, against a real server."""

import json

import pytest

from tests.kit.logs import json_lines, toolview
from tests.kit.relay import SHOP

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


def test_it_appends_to_a_recording_and_to_nothing_else(tmp_path):
    log, notes = tmp_path / "calls.jsonl", tmp_path / "notes.txt"
    call("stock", "--log", log)
    call("die", "--log", log, status=2)
    assert [(row["server"], row["resultSummary"]) for row in json_lines("show", log)] == [
        ("shop", "2 rows"),
        ("shop", "The server ended before it answered."),
    ]
    notes.write_text("mine")
    assert "other than a recording" in call("stock", "--log", notes, status=2).err
    assert notes.read_text() == "mine"
