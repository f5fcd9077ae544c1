import json
from pathlib import Path

import pytest

from toolview.agents import CLAUDE_CODE, DSH
from toolview.core import wire_names

VECTORS = json.loads((Path(__file__).parents[1] / "vectors.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def nothing_cached():
    wire_names.read_label.cache_clear()


@pytest.mark.parametrize(("name", "server", "tool"), VECTORS["labels"])
def test_label(name, server, tool):
    assert wire_names.read_label(name, DSH.name_rule) == (server, tool)


def test_the_rule_is_the_agents_own():
    name = f"mcp__{'s' * 36}__t"
    assert [wire_names.read_label(name, rule).server for rule in (DSH.name_rule, CLAUDE_CODE.name_rule)] == [
        None,
        "s" * 36,
    ]
    assert wire_names.read_label(None, DSH.name_rule) == (None, None)
