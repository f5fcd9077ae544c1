"""Whatever a layout folds is still in the card."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from tests.kit.results import in_html, in_terminal, row
from toolview.render.markdown.rows import row_markdown

KEYS = st.sampled_from(
    [
        "id",
        "title",
        "name",
        "state",
        "user",
        "author",
        "text",
        "body",
        "ts",
        "created_at",
        "url",
        "type",
        "fields",
        "value",
        "values",
        "sha",
        "content",
    ]
)
WORDS = st.integers(0, 10**6).map("w{}x".format)
LEAVES = WORDS | st.sampled_from(
    [
        None,
        True,
        0,
        2.5,
        "",
        1774690000,
        "2026-03-28T09:11:05Z",
        "a" * 40,
        "https://a.example/b",
        "down",
        "content",
    ]
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=12,
)
RECORDS = st.dictionaries(KEYS, VALUES, min_size=1, max_size=8)


@given(RECORDS | st.lists(RECORDS, min_size=1, max_size=4))
def test_any_records_can_be_drawn_and_lose_no_word(value):
    text = json.dumps(value)
    found = row(text)
    found.result_summary()
    in_terminal(found, 60, limit=5)
    row_markdown(found, 5)
    words = set(re.findall(r"w\d+x|1774690000|a{40}", text))
    for whole in (in_html(found), in_terminal(found, 4000)):
        assert [word for word in words if word not in whole] == []
