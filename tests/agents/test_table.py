"""An agent is one value in one table, and nothing below that table knows an agent."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kit.logs import ROOT, call, write_log
from toolview import present
from toolview.agents import AGENTS

LOWER_LAYERS = ["logs", "shapes", "render", "tools", "masking", "formats", "cards", "core"]


def records(session):
    return [
        {"toy": session, "tool": "stock", "in": {"shelf": "top"}, "out": "sencha=12\nassam=3"},
        {"toy": session, "tool": "mcp__shop__orders", "in": {}, "out": '[{"id": 7}]'},
    ]


def with_toy(*words):
    program = Path(__file__).with_name("toy_agent.py")
    return subprocess.run(
        [sys.executable, program, *words], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize("session", ["in-lines", "in-a-box"])
def test_a_toy_agent_needs_no_other_change(scratch_homes, session):
    write_log(scratch_homes / ".toy/one.jsonl", *records("in-lines"), header=None)
    (scratch_homes / ".toy/all.toybox").write_text(
        json.dumps({name: records(name) for name in ("b", "in-a-box")})
    )
    listed = [json.loads(line) for line in with_toy("list", "--json").splitlines()]
    assert sorted((s["agent"], s["id"]) for s in listed) == [
        ("toy", "b"),
        ("toy", "in-a-box"),
        ("toy", "in-lines"),
    ]
    stock, orders = map(json.loads, with_toy("show", session, "--json").splitlines())
    assert (stock["card"]["rows"], stock["summary"]) == ([["sencha", 12], ["assam", 3]], "top")
    assert (orders["server"], orders["card"]["card"]) == ("shop", "table")
    assert re.search(r"sencha +12", with_toy("show", session, "--expand"))


def test_an_agents_own_words_and_title_keys_need_no_other_change(scratch_homes):
    opening = [{"toy": "s", "prompt": "Count the stock."}, {"toy": "s", "heading": "Stocktaking"}]
    write_log(scratch_homes / ".toy/one.jsonl", *opening, *records("s"), header=None)
    assert json.loads(with_toy("list", "--json"))["title"] == "Stocktaking"
    assert json.loads(with_toy("find", "tins", "--json"))["tool"] == "stock"


def test_no_lower_layer_names_an_agent():
    # Two are named for what they hold, and are no programs.
    programs = [agent.name for agent in AGENTS if agent.name not in ("mcp", "messages")]
    names = re.compile("|".join(rf"\b{name.partition('-')[0]}\b" for name in programs), re.IGNORECASE)
    files = [file for layer in LOWER_LAYERS for file in (ROOT / "src/toolview" / layer).rglob("*.*")]
    lines = [line for file in files if file.suffix != ".pyc" for line in file.read_text("utf-8").splitlines()]
    assert [line.strip() for line in lines if names.search(line)] == ['agent: str = "dsh"']


def test_one_agents_placeholders_are_plain_text_to_another():
    text = "Resource link: a (file:///a)"
    cards = [present(call("mcp__a__b", text=text, agent=agent)).card for agent in ("dsh", "codex")]
    assert [type(card.blocks[0]).__name__ for card in cards] == ["LinkBlock", "TextBlock"]
