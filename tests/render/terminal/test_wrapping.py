"""Lines and tables at any width: nothing is lost, and nothing passes the edge."""

import json
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.kit.results import in_terminal, row

WORDS = st.lists(st.sampled_from(["q", "龙", "❤️❤️❤️", "qqqqqqqqqqqq", " ", "\t", "\nq"]), max_size=30).map(
    "".join
)
WIDTHS = st.integers(20, 100)


def letters(text):
    return Counter(character for character in text if character in "q龙")


@given(WORDS, WIDTHS)
def test_a_text_wraps_whole(text, width):
    shown = in_terminal(row(f"x{text}"), width)
    assert letters(shown) == letters(text)
    assert max(map(cell_len, shown.splitlines())) <= width


@given(st.lists(st.tuples(WORDS, WORDS), min_size=2, max_size=4), WIDTHS)
def test_a_table_wraps_whole(cells, width):
    shown = in_terminal(row(json.dumps([{"a": a, "n": n, "b": b} for n, (a, b) in enumerate(cells)])), width)
    assert letters(shown) == letters("".join(a + b for a, b in cells))
    assert max(map(cell_len, shown.splitlines())) <= width


def test_columns_line_up():
    shown = in_terminal(row(json.dumps([{"tea": "龙井", "tins": 12}, {"tea": "sencha", "tins": 3}])))
    assert shown.splitlines()[1:] == ["│ tea     tins", "│ ────────────", "│ 龙井      12", "│ sencha     3"]
