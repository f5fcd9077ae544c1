import cProfile
import json
import pstats
import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.shapes import AWKWARD
from tests.kit.families import TOOLS, damaged, marked_words, results
from tests.kit.logs import call
from tests.kit.results import DIFF, SPILL, in_html, in_terminal, row
from toolview import present
from toolview.agents import DSH
from toolview.core import exact_json
from toolview.render.html.rows import draw_row
from toolview.render.markdown.rows import row_markdown
from toolview.shapes.result import by_shape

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
    assert "999 bytes left out. Cut by the agent. The whole result is in /s/a.txt" in draw_row(found)["html"]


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
    | st.lists(JSON.filter(lambda item: not isinstance(item, list)))
    | st.dictionaries(st.just("x"), st.lists(st.dictionaries(st.sampled_from("xyz"), JSON)))
)
def test_a_table_or_tree_holds_every_value_of_its_source(value):
    found = row(json.dumps(value))
    shown = json.loads(exact_json.dumps(found.card))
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
        assert rebuilt in (value, value.get("x") if isinstance(value, dict) else value)
    else:
        assert shown["value"] == value
    page = unescape(re.sub("<.*?>", "", draw_row(found, None)["html"]))
    assert all(leaf in page for leaf in leaves(value))


@given(st.lists(st.sampled_from(PIECES)).map("".join) | damaged(results()), st.sampled_from(list(TOOLS)))
def test_no_text_makes_a_shape_or_a_renderer_raise(text, tool):
    made = call(f"mcp__a__{tool}", TOOLS[tool], text)
    assert by_shape(made, DSH.dialect).tag == (found := present(made)).card.tag
    assert draw_row(found)["card"] == json.loads(exact_json.dumps(found.to_dict()))["card"]["card"]
    assert "\x1b" not in in_terminal(found) + in_terminal(found, limit=3) + row_markdown(found, 200)


@given(
    results() | damaged(results()),
    st.sampled_from(list(TOOLS)),
    st.none() | st.tuples(st.floats(0, 1), st.floats(0, 1)),
)
def test_a_card_loses_nothing(text, tool, gap):
    if gap:
        head, tail = text[: int(min(gap) * len(text))], text[int(max(gap) * len(text)) :]
        text = f"{head}\n\n[...]\n\n{tail}{SPILL}"
    found = present(call(f"mcp__a__{tool}", TOOLS[tool], text))
    surfaces = {
        "card": exact_json.dumps(found.card),
        "html": in_html(found),
        "terminal": in_terminal(found, 4000),
    }
    for name, shown in surfaces.items():
        assert marked_words(text) - marked_words(shown) == set(), name


@pytest.mark.parametrize("piece", AWKWARD)
def test_recognition_does_no_more_steps_a_character_on_a_longer_text(piece):
    """Counts calls, so it is the same on any machine. The benchmark times the regular expressions."""

    def steps(repeats):
        profile = cProfile.Profile()
        profile.runcall(by_shape, call("mcp__a__search", TOOLS["search"], piece * repeats), DSH.dialect)
        return pstats.Stats(profile).total_calls

    # The first call also loads the recipes.
    steps(1)
    assert steps(2000) <= 5 * steps(500)
