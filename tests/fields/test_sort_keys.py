import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET

from toolview.core.exact_json import Number
from toolview.fields.sort_keys import sort_ranks


@pytest.mark.parametrize(
    "ascending",
    [
        ["-20", -5.5, Number("2.75"), "2.8", 10],
        ["-$3", "$80.25", "$12,000.00"],
        ["900 B", "12 KB", "1.5 MB"],
        [Number("9007199254740992"), Number("9007199254740993"), "9007199254740994"],
        ["250ms", "30s", "5m", "1h", "90m", "2d3h"],
        ["2026-03-01T23:00:00+09:00", "2026-03-01T15:00:00Z", "Mon, 02 Mar 2026 09:15:00 +0100"],
        ["1.2.3", "1.9", "1.10"],
        ["assam", "Chai", "éclair", "N/A", "tea2", "tea10"],
        ["\x1b[32m2\x1b[0m", "\x1b[31m10\x1b[0m"],
        [3, 20, "timeout"],
        [False, True],
    ],
    ids=lambda values: ascii(values[-1]),
)
def test_a_column_is_ordered_by_what_its_values_are(ascending):
    assert sort_ranks(ascending[::-1])[::-1] == list(range(len(ascending)))


def test_missing_values_have_no_rank_and_equal_ones_share_theirs():
    column = [UNSET, None, "", " ", [], "N/A", "-", 0, "1.0", 1]
    assert sort_ranks(column) == [*[None] * 7, 0, 1, 1]


@given(st.lists(st.text() | st.integers() | st.floats() | st.none() | st.lists(st.integers())))
def test_a_rank_does_not_depend_on_the_order_of_the_rows(column):
    assert sort_ranks(column[::-1]) == sort_ranks(column)[::-1]
