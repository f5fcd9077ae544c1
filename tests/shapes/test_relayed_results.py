"""MCP results that a gateway passed on as its own text, with a total or a failure beside them."""

import json

import pytest

from tests.kit.results import row

IMAGE = {"type": "image", "data": "aGk=", "mimeType": "image/png"}


def summary(value, tool="tool"):
    return row(json.dumps(value), f"mcp__any__{tool}").result_summary()


def blocks(*texts):
    return {"content": [{"type": "text", "text": text} for text in texts]}


def test_text_blocks_beside_a_total_do_not_look_complete():
    assert summary(blocks("Sencha is in", "Assam is out") | {"total": 57}, "search") == "2 of 57 results"


@pytest.mark.parametrize(
    "result",
    [
        {"isError": False, "result": blocks("No such tea") | {"isError": True}},
        {"content": [*blocks("No such tea")["content"], IMAGE], "isError": True},
        {"server": "shop", "result": blocks('{"ok": false, "reason": "No such tea"}')},
    ],
)
def test_a_failure_that_was_passed_on_looks_failed(result):
    found = row(json.dumps(result))
    assert found.looks_failed
    assert "No such tea" in found.result_summary()


def test_a_failure_with_no_message_is_quoted_whole():
    assert summary({"server": "shop", "result": blocks('{"ok": false, "tea": 7}')}) == '{"ok":false,"tea":7}'
