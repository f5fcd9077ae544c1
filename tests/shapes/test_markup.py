"""Results that are written in HTML or XML."""

from tests.kit.results import in_terminal, main_card, row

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
