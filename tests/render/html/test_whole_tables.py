import json

from msgspec import structs

from tests.kit.results import row
from toolview.core.phrases import english
from toolview.render.html.rows import paint_body
from toolview.render.html.whole_tables import exported_tables, whole_tables
from toolview.render.layout import lay_out_row
from toolview.render.parts import Fold


def test_a_person_is_sorted_by_the_name_that_is_shown_and_copied_whole():
    people = [{"n": 1, "user": {"id": 1, "login": "zoe"}}, {"n": 2, "user": {"id": 2, "login": "amy"}}]
    [table] = whole_tables(row(json.dumps(people)), english)
    at = next(at for at, name in enumerate(table.cells[0]) if name.startswith("user"))
    assert table.ranks[at] == [1, 0]
    assert "zoe" in table.cells[1][at]


def test_an_export_does_not_repeat_the_rows_of_a_whole_table_even_in_a_fold():
    found = row(json.dumps([{"tea": "b", "tins": 1}, {"tea": "a", "tins": 2}]))
    body = lay_out_row(found, 100, english)
    folded = structs.replace(body, parts=[Fold("Values", body.parts)])
    [table] = exported_tables(found, folded, english)
    assert (table.html, table.ranks) == (None, [[1, 0], [0, 1]])


def test_an_export_holds_only_the_start_of_a_deep_cell_and_still_copies_all_of_it():
    found = row(json.dumps([{"tea": tea, "lots": [[n] for n in range(5000)]} for tea in "ab"]))
    body = lay_out_row(found, 100, english)
    [table] = exported_tables(found, body, english)
    assert body.has_more
    assert paint_body(body, english).count("tv-leaf") < 2500
    assert table.html is None
    assert "4999" in table.cells[1][1]
