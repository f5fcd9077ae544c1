"""Data in other notations than JSON: HTML, TOON and Python's objects."""

import json

import pytest

from tests.kit.results import in_terminal, kind, main_card, row

SHEET = """<h2>Sheet Data</h2>
<table>
<tr><th></th><th>A</th><th>B</th><th>C</th><th>D</th><th>E</th></tr>
<tr><th>1</th><td>Month</td><td>Sencha</td><td>Assam</td><td>Tins &amp; bags</td><td>Total</td></tr>
<tr><th>2</th><td>March</td><td>14</td><td>33</td><td>8</td><td></td></tr>
</table>
<h2>Notice</h2>
<p>{}</p>
"""
LAST = "This is the last range or no more ranges available."


def test_a_table_in_html_has_the_words_and_numbers_of_its_cells():
    records = main_card(row(SHEET.format(LAST))).to_records()
    assert records[0]["D"] == "Tins & bags"
    assert records[1] == {"": 2, "A": "March", "B": 14, "C": 33, "D": 8, "E": ""}


def test_the_columns_of_a_sheet_keep_their_order():
    assert "2 March 14 33 8" in " ".join(in_terminal(row(SHEET.format(LAST)), limit=20).split())


def test_a_sheet_that_goes_on_is_partial():
    assert row(SHEET.format(LAST)).result_summary() == "2 rows"
    assert row(SHEET.format("This sheet has more ranges.")).result_summary() == "2 rows, partial"


def test_an_error_beside_a_table_in_html_stays_on_the_row():
    assert "Error: the sheet is locked" in row(SHEET.format("Error: the sheet is locked")).result_summary()


def test_toon_keeps_its_numbers_as_they_are_written():
    card = row('teas[2]{name,price}:\n  Sencha,6.50\n  "Assam, broken",12345678901234567890').card
    assert card.source() == "name\tprice\nSencha\t6.50\nAssam, broken\t12345678901234567890\n"


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("[0]:", "no results"),
        ("teas[2]{name}:\n  Sencha\n  Assam\nNote: showing 2 of 40 results", "2 of 40 teas"),
        ("teas[2]{name}:\n  Sencha\n  Assam\nerror: shard 3 timed out", "2 teas · error: shard 3 timed out"),
        ("CallToolResult(meta=None, content=[Text(type='text', text='No tea')], isError=True)", "No tea"),
        ("totalCount: 27\nteas[2]{name,tins}:\n  Sencha,4\n  Assam,9", "2 of 27 teas"),
        ("total_count=27 results=[Tea(name='Sencha', tins=4), Tea(name='Assam', tins=9)]", "2 of 27 rows"),
        ("Page(teas=[Tea(name='Sencha'), Tea(name='Assam')], has_more=True)", "2 teas, partial"),
        ("Page(teas=[Tea(name='Sencha'), Tea(name='Assam')], error='Timeout')", "2 teas · error: Timeout"),
        ("Page(teas=[Tea(name='Sencha'), Tea(name='Assam')], error='No error')", "2 teas"),
        ("Tea(name='Sencha', status='sold out')", "Sencha · sold out"),
        ("Stock: [Tea(name='Sencha', tins=4), Tea(name='Assam', tins=9)]", "2 rows"),
    ],
)
def test_any_notation_gets_the_row_that_its_json_would(text, summary):
    assert row(text).result_summary() == summary


@pytest.mark.parametrize(
    "text",
    [
        "teas[2]: Sencha,Assam\n# counted twice",
        "tins=4 bags=9",
        "worker[2]: connection lost, retrying",
        "NotFoundError(name='orders', id=7)",
        "Cancelled(id=7, name='nightly backup')",
        '<table title="Stale since May"><tr><th>Tea</th></tr><tr><td>Sencha</td></tr></table>',
        r"Config(path='C:\temp\new', retries=3)",
        "<table><tr><th>Tea</th></tr><tr><td>Sencha</td></tr><tr><td>...</td></tr></table>",
        '<table><tr><th>Tea</th></tr><tr class="failed"><td>Sencha</td></tr></table>',
        "level='info' msg=started",
        "name='Sencha' name='Assam'",
        "Tea(name='Sencha') was removed",
        "name='Sencha'\ntins=4",
    ],
)
def test_what_only_resembles_a_notation_stays_text(text):
    assert kind(text) == "text"


def test_an_object_keeps_its_class_and_the_zone_of_its_time():
    def made(zone):
        return row(f"Tea(made=datetime.datetime(2026, 3, 28, 9, 12, tzinfo={zone}))").card.value

    assert made("TzInfo(UTC)") == {"made": "2026-03-28 09:12:00+00:00", "__class__": "Tea"}
    assert "Asia/Tokyo" in made("zoneinfo.ZoneInfo(key='Asia/Tokyo')")["made"]


def test_classes_that_tell_rows_apart_are_shown():
    assert "Kettle" in in_terminal(row("[Tea(id=1, name='a'), Kettle(id=2, name='b')]"), limit=20)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("value", [{"tea": "Sencha", "tins": 4}, [{"tea": "Sencha", "tins": 4}]])
def test_json_in_a_quoted_line_among_words_is_read(value, indent):
    found = row(f"### Result\n{json.dumps(json.dumps(value, indent=indent))}\n### Page\n- Open: yes")
    assert "Sencha" in found.result_summary()
    assert "\\" not in found.result_summary() + in_terminal(found)
