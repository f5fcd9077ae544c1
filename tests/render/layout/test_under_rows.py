"""A short list shows under each row what found no room beside it."""

import json

from tests.kit.results import glance, html, in_terminal, row

TEXT = "The road to the tea garden is closed for repairs, and the detour takes about an hour."


def alerts(count, **more):
    wide = {f"remark_{n}": f"{n} long words about alert number %d" for n in range(3)}
    return [
        {"title": f"Road {n} closed", "description": f"{n}: {TEXT}"}
        | {key: words % n for key, words in wide.items()}
        | {"humidity": 50 + n}
        | more
        for n in range(count)
    ]


def test_a_short_list_has_its_text_and_its_other_fields_under_each_row():
    assert glance(alerts(2))[:4] == [
        "title humidity remark_0 remark_1",
        "Road 0 closed 50 0 long words about alert number 0 1 long words about alert number 0",
        f"0: {TEXT}",
        "remark_2: 2 long words about alert number 0",
    ]


def test_a_long_list_keeps_one_line_a_row():
    assert "tv-under-row" in html(alerts(10))
    assert "tv-under-row" not in html(alerts(11))


def test_one_more_fact_does_not_double_the_height_of_several_rows():
    def without_text(count):
        return [{key: value for key, value in each.items() if key != "description"} for each in alerts(count)]

    assert "remark_2: 2 long words about alert number 0" in glance(without_text(4))
    assert not any(line.startswith("remark_2: ") for line in glance(without_text(5)))


def test_ids_settings_and_the_last_change_stay_folded():
    records = [
        record | {"sort_order": n, "created_at": f"2026-03-0{n + 1}", "updated_at": f"2026-04-0{n + 1}"}
        for n, record in enumerate(alerts(2))
    ]
    under = [line for line in glance(records) if line.startswith("remark_")]
    assert under and not any("sort_order" in line or "updated_at" in line for line in under)


def test_the_lines_are_text_and_are_not_repeated_where_all_columns_show():
    records = [record | {"description": f"<img src=x> {record['description']}"} for record in alerts(2)]
    assert "<img" not in html(records)
    assert in_terminal(row(json.dumps(records)), 400).count("0: The road") == 1


def test_the_rows_of_a_query_have_none():
    lines = glance(alerts(2), {"sql": "SELECT * FROM alerts"})
    assert not any(line.startswith("remark_2: ") for line in lines)
