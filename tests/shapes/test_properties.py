import json
import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import call
from tests.kit.results import DIFF, SPILL, in_terminal, row
from toolview import present
from toolview.agents import DSH
from toolview.core import exact
from toolview.render import html
from toolview.shapes.reading import mcp_view

RECORDS = [{"id": n, "parts": [{"id": -1}, {"id": -2}], "note": '}, {"id": 0}'} for n in range(30)]


@given(
    st.sampled_from(
        [
            json.dumps(RECORDS),
            json.dumps({"items": RECORDS, "page": 1}, indent=2),
            repr(RECORDS),
            "\n".join(map(json.dumps, RECORDS)),
        ]
    ),
    st.integers(300, 600),
    st.integers(300, 600),
)
def test_a_cut_list_shows_the_whole_records_that_survive(text, head, tail):
    found = row(f"{text[:head]}\n\n[...]\n\n{text[-tail:]}{SPILL}")
    ids = [int(str(cells[0])) for cells in found.card.rows]
    assert (ids[0], ids[-1], ids) == (0, 29, sorted(set(ids)))
    assert found.result_summary().endswith("partial") and not found.card.missing
    assert (
        "999 bytes left out. Cut by the agent. The whole result is in /s/a.txt" in html.drawn(found)["html"]
    )


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text("ab茶<&\"'"),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.text("xyz", min_size=1, max_size=2), inner, max_size=4)
    ),
)
PIECES = [
    *"[]{}\"',:\n\\`#|-+ 1a茶\x1b\0",
    "\n\n[...]\n\n",
    SPILL,
    DIFF,
    "@@ -1 +1 @@\n",
    "Title: a\nURL: http://a\n",
    "[FILE] ",
]
PIECES += [
    '{"a": 1}',
    "Decimal(",
    "\\ud800",
    "```\n",
    "Found 1 match\n\n",
    "Contents of http://a:\n",
    "Resource link: a (b:c)",
    "a,b\n",
]


def leaves(value):
    if isinstance(value, dict | list):
        return [
            leaf for child in (value.values() if isinstance(value, dict) else value) for leaf in leaves(child)
        ]
    return [value if isinstance(value, str) else json.dumps(value)]


@given(
    st.lists(st.dictionaries(st.sampled_from("xyz"), JSON), min_size=1)
    | st.lists(JSON)
    | st.dictionaries(st.just("x"), JSON)
)
def test_a_table_or_tree_holds_every_value_of_its_source(value):
    found = row(json.dumps(value))
    shown = json.loads(exact.dumps(found.card))
    if shown["card"] == "table":
        missing = shown.get("missing", [])
        rebuilt = [
            {
                key: cell
                for c, (key, cell) in enumerate(zip(shown["columns"], cells, strict=True))
                if [r, c] not in missing
            }
            for r, cells in enumerate(shown["rows"])
        ]
    assert value == (
        shown["value"] if shown["card"] == "json" else {"x": rebuilt} if "title" in shown else rebuilt
    )
    page = unescape(re.sub("<.*?>", "", html.drawn(found, None)["html"]))
    assert all(leaf in page for leaf in leaves(value))


@given(
    st.lists(st.sampled_from(PIECES)).map("".join),
    st.sampled_from(["tool", "read_file", "glob", "search_files"]),
)
def test_no_text_makes_a_view_or_a_renderer_raise(text, tool):
    made = call(f"mcp__a__{tool}", {"path": "a.py", "query": "q", "pattern": "*"}, text)
    assert mcp_view(made, DSH.dialect).tag == (found := present(made)).card.tag
    assert html.drawn(found)["card"] == json.loads(exact.dumps(found.to_dict()))["card"]["card"]
    assert "\x1b" not in in_terminal(found)
