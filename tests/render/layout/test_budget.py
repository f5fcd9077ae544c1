"""What a budget leaves out is drawn as left out, and what is folded costs the rest nothing."""

import json
import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from tests.kit.results import in_terminal, row
from toolview.render.html.rows import draw_row
from toolview.render.markdown.rows import row_markdown

FILLED = st.recursive(
    st.sampled_from(["tea", "x" * 3000, 7, True]),
    lambda inner: (
        st.lists(inner, min_size=1, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner, min_size=1)
    ),
    max_leaves=25,
)
RECORD = st.dictionaries(
    st.sampled_from(["title", "id", "user", "labels", "head", "url"]), FILLED, min_size=1
)
RESULTS = (
    FILLED | RECORD | st.builds(lambda each, n: {"items": [each] * n, **each}, RECORD, st.integers(1, 30))
)
# "{}", "[]" or an empty string; or a list or an object that shows only its size and does not open.
EMPTY = re.compile(r'\{\}|\[\]|""')
BARE_SIZE = re.compile(
    r'<div class="tv-leaf">(?:<span class="tv-key">[^<]*</span>)?<span class="tv-preview">'
)


@given(RESULTS, st.integers(1, 25))
def test_no_painter_draws_a_filled_value_as_empty_at_any_budget(value, limit):
    found = row(json.dumps(value), arguments={"given": value})
    page = draw_row(found, limit)["html"]
    assert not BARE_SIZE.search(page)
    markdown = row_markdown(found, limit).replace("\\", "")
    for shown in (unescape(re.sub("<.*?>", " ", page)), in_terminal(found, 4000, limit), markdown):
        assert not EMPTY.search(shown)


def test_what_one_row_has_folded_takes_nothing_from_the_next():
    repository = {f"link{n}": "https://api.example/" + "x" * 200 for n in range(60)}
    pulls = [
        {"number": n, "title": f"Pull {n}", "user": {"login": f"user{n}", **repository}, "sizes": [n, n + 1]}
        for n in range(100, 110)
    ]
    shown = in_terminal(row(json.dumps(pulls)), 120, limit=20)
    assert re.findall(r"user(\d+) +(\d+), ", shown) == [(str(n), str(n)) for n in range(100, 110)]
    assert "Cut by" not in shown


def test_members_beyond_the_budget_are_counted():
    assert "… 97 left out" in in_terminal(row(json.dumps([True, None] * 50)), limit=3)
