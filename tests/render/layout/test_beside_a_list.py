"""What stands beside a list, and what several lists leave each other."""

import pytest

from tests.kit.results import glance

TEAS = [{"name": f"tea {n}", "tins": n, "origin": "Uji", "grade": n % 3} for n in range(8)]


@pytest.mark.parametrize(
    ("beside", "fact"),
    [
        ({"dry_run": True}, "dry_run: true"),
        ({"requestId": "req-1"}, "requestId: req-1"),
        ({"shelf": {"weight": 12, "room": "cellar"}}, "shelf › weight: 12 · room: cellar"),
        ({"share": 0.07692307692307693}, "share: 0.07692…"),
    ],
)
def test_a_fact_beside_a_list_is_not_folded(beside, fact):
    assert fact in glance({"teas": TEAS, "next": None, **beside})


def test_a_fact_that_is_shortened_stays_whole_in_the_fold():
    assert glance({"teas": TEAS, "next": None, "share": 0.07692307692307693})[-1] == "+ next, share"


@pytest.mark.parametrize(
    "beside",
    [
        {"success": True},
        {"auth": {"password": "tea"}},
        {"filters": {"origin": "Uji"}},
        {"result_info": {"total_pages": 1, "page": 1}},
    ],
)
def test_what_describes_the_call_stays_folded(beside):
    assert glance({"teas": TEAS, "next": None, **beside})[-1] == f"+ next, {next(iter(beside))}"


def test_a_long_list_leaves_room_for_the_next():
    functions = [{"name": f"brew_{n}", "line": n} for n in range(40)]
    lines = glance({"functions": functions, "classes": [{"name": "Kettle", "line": 90}] * 2})
    assert lines.index("… 40 in all") < lines.index("Kettle 90")
    assert lines[-1] == "Showing 20 of 42 lines. Cut by this display."


def test_a_chart_takes_no_room_from_a_list():
    points = [[1774689060 + 60 * n, str(n)] for n in range(200)]
    assert not glance({"name": "Shop", "teas": TEAS * 2, "sales": points})[-1].startswith("Showing")


def test_an_answer_stands_over_its_sources():
    answer = "You can return unopened tea within 30 days [1]. The refund reaches your card in five days [2]."
    citations = [{"id": n, "score": n / 10, "page": f"Returns {n}"} for n in (1, 2)]
    assert glance({"summary": answer, "citations": citations})[0] == answer
