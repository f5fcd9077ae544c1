"""Which card each successful result of the shared MCP logs gets, in call order. Unlisted tools are plain text."""

import json
from collections import defaultdict

import pytest
from msgspec import structs

from tests.kit.logs import SHARED, call, needs_shared, read_log
from toolview import present
from toolview.core import exact_json
from toolview.logs.mcp_content import call_tool_result

pytestmark = needs_shared
CARDS = {
    "search": "list_allowed_directories list_directory list_directory_with_sizes directory_tree search_files",
    "read": "read_file",
    "diff": "edit_file git_diff_unstaged git_diff_staged git_show git_diff",
    "table": "write_query list_tables describe_table create_entities create_relations add_observations orders",
    "json": "read_graph search_nodes open_nodes get_current_time convert_time get-structured-content level",
    "card card notice": "read_multiple_files",
    "text card": "git_log",
    "markdown card": "generate",
    "image": "read_media_file",
    "text image text": "get-tiny-image chart",
    "text image": "get-annotated-message",
    "text link link link": "get-resource-links",
    "text link": "invoice_link",
    "link": "gzip-file-as-resource",
    "notice": "chime",
}
EXPECTED = {tool: [card] for card, tools in CARDS.items() for tool in tools.split()} | {
    "read_text_file": ["read", "read", "code"],
    "read_query": ["table", "table", "text"],
}
THROUGH_DSH = EXPECTED | {"get-resource-reference": ["text notice text"], "only_structured": ["notice"]}
DIRECT = EXPECTED | {
    "get-resource-reference": ["text code text"],
    "only_structured": ["json"],
}
DIRECT |= dict.fromkeys(("delete_observations", "delete_relations", "delete_entities"), ("json",))


def shape(card):
    return " ".join(b.__struct_config__.tag for b in card.blocks) if card.tag == "generic" else card.tag


def check(calls, expected):
    found = defaultdict(list)
    for each in calls:
        tool = each.name.rpartition("__")[2]
        tool = next((start for start in ("orders", "generate") if tool.startswith(start)), tool)
        card = present(each).card
        renamed = structs.replace(
            each, name="mcp__zz__" + each.name.split("__", 2)[2], server=each.server and "zz"
        )
        assert present(renamed).card == card
        found[tool].append(shape(card))
    assert found
    for tool, shapes in found.items():
        wanted = list(expected.get(tool, ["text"]))
        assert shapes == (wanted * len(shapes) if len(wanted) == 1 else wanted[: len(shapes)]), tool


@pytest.mark.parametrize("release", ["0.1.0rc7", "0.1.5rc1", "0.2.1rc2"])
def test_results_as_dsh_logs_them(release):
    calls = [c for c in read_log(SHARED / "dsh" / release / "mcp")[0] if c.is_mcp and c.state == "ok"]
    # Nothing had changed when the older recordings asked for a diff.
    expected = THROUGH_DSH | ({} if release == "0.2.1rc2" else {"git_diff_unstaged": ["text"]})
    if release == "0.1.0rc7":  # It kept no images.
        expected = {
            tool: [card.replace("image", "notice") for card in cards] for tool, cards in expected.items()
        }
    check(calls, expected)


@pytest.mark.parametrize("server", ["everything", "filesystem", "git", "memory", "odd", "sqlite", "time"])
def test_results_as_the_servers_give_them(server):
    calls = []
    for exchange in exact_json.loads((SHARED / "mcp-results" / f"{server}.json").read_text("utf-8"))["calls"]:
        request, result = exchange["request"], exchange["response"].get("result")
        if request["method"] == "tools/call" and result and not result.get("isError"):
            arguments = json.loads(exact_json.dumps(request["params"].get("arguments", {})))
            calls.append(
                call(
                    f"mcp__{server}__{request['params']['name']}", arguments, result=call_tool_result(result)
                )
            )
    check(calls, DIRECT)
