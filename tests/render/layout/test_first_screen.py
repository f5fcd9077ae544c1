"""The first screen keeps what a reader needs, and leaves out what only takes its room."""

import json

import pytest

from tests.kit.results import glance, html, in_terminal, row

CURSOR = "dGVhbTpDMFRFQTAwMDA3dGVhbTpDMFRFQTAwMDA4"


def screen(value, arguments=None, tool="tool"):
    return "\n".join(glance(value, arguments, tool))


def test_a_null_cell_is_a_dash_except_in_a_query():
    teas = [{"name": "Sencha", "origin": "Uji"}, {"name": "Assam", "origin": None}]
    assert "Assam –" in glance(teas)
    assert "Assam null" in glance(teas, {"sql": "SELECT * FROM teas"})
    assert "null" in in_terminal(row(json.dumps(teas)))


def test_only_a_column_that_also_has_numbers_quotes_its_strings():
    teas = [{"name": "Sencha", "lot": "2.1.4"}, {"name": "Assam", "lot": "16.4"}]
    assert "Assam 16.4" in glance(teas)
    teas[0]["lot"] = 7
    assert 'Assam "16.4"' in glance(teas)


def test_a_long_cursor_goes_by_its_start_until_all_is_shown():
    page = {"teas": [{"name": "Sencha"}, {"name": "Assam"}], "next_cursor": CURSOR}
    assert f"next_cursor: {CURSOR[:6]}" in screen(page).replace("\n", " ")
    assert CURSOR not in screen(page)
    assert "continuationToken: abc123" in screen({"teas": page["teas"], "continuationToken": "abc123"})
    found = row(json.dumps(page))
    assert f"(next_cursor: {CURSOR})" in in_terminal(found, 200)


def test_hits_on_several_sites_show_their_addresses():
    def hits(*sites):
        organic = [{"title": f"Tea {n}", "link": f"https://{site}/{n}"} for n, site in enumerate(sites)]
        return {"organic": organic, "related": [{"query": "green"}, {"query": "black"}]}

    assert "https://leaf.example/1" in screen(hits("tins.example", "leaf.example"))
    assert "https://" not in screen(hits("tins.example", "tins.example"))


def test_a_list_of_one_record_keeps_its_address():
    assert "https://tins.example/uji" in screen([{"name": "Uji", "url": "https://tins.example/uji"}])


def test_records_under_their_names_are_a_table_although_one_has_a_field_more():
    options = {name: {"type": "string", "required": name == "kind"} for name in ("kind", "origin", "lot")}
    options["lot"]["default"] = "spring"
    assert row(json.dumps(options)).result_summary() == "3 items"
    assert glance(options)[0].startswith("key ")


def test_a_warning_stands_before_a_text_that_fills_the_screen():
    text = "\n".join(f"Step {n} of the recipe." for n in range(60))
    recipe = {
        "title": "Chai",
        "description": text,
        "warnings": ["The milk is out of stock", "It has no sugar at all"],
    }
    lines = glance(recipe)
    assert lines.index("The milk is out of stock") < lines.index("Step 0 of the recipe.")


@pytest.mark.parametrize("key", ["warning", "warnings", "errors"])
@pytest.mark.parametrize("teas", [[], [{"name": "Sencha"}, {"name": "Assam"}]])
def test_a_long_warning_beside_a_list_is_not_folded(key, teas):
    words = "The index is still being built, so teas of the last hour are missing. " * 2
    assert screen({"results": teas, key: [words] if key.endswith("s") else words}).count("The index is") == 2


def test_a_short_warning_beside_a_list_is_said_once():
    assert screen({"results": [{"a": 1}, {"a": 2}], "warning": "Stale data"}).count("warning") == 1


def test_names_with_a_whole_sentence_each_are_a_table():
    remark = (
        "It is steamed soon after picking, which keeps the leaves green and their taste grassy and sweet."
    )
    kinds = [{"name": "Sencha", "description": remark}, {"name": "Assam", "description": "Malty."}]
    assert "steamed soon" in screen({"name": "Teas", "id": 7, "kinds": kinds})


def test_what_all_rows_share_is_said_once_and_without_the_last_change():
    shared = {"packer": "Mei", "checker": "Mei", "updated_at": "2026-03-28T09:11:00Z"}
    teas = [
        {"name": name, "tins": n, "created_at": f"2026-03-0{n}"} | shared for n, name in enumerate("AB", 1)
    ]
    assert glance(teas)[-1] == "In every row: packer: Mei"


def test_rows_that_differ_only_in_their_names_give_their_shared_figures():
    figures = {f"test_{letter}": 0 for letter in "abcdefghij"} | {"yield_pct": 66.7}
    assert "yield_pct: 66.7" in screen(dict.fromkeys(("week", "month", "year"), figures))


def test_an_argument_that_spells_json_is_folded_over_an_answer():
    orders = json.dumps([{"tea": "Sencha", "note": "Pack it in the small tin, please"}] * 3)
    assert glance([{"name": "Sencha"}, {"name": "Assam"}], {"orders": orders})[0] == "+ orders"


def test_a_box_of_a_documentation_site_is_a_quote():
    drawn = in_terminal(row("# Brewing\n\n## Water\n\n:::tip New here?\nUse soft water.\n:::\n\n## Time"))
    assert "▌ tip New here?" in drawn
    assert "▌ Use soft water." in drawn
    assert ":::" not in drawn


def test_a_blank_column_of_a_narrow_table_is_folded_unless_a_query_chose_it():
    teas = [{"name": name, "note": "", "price": "N/A"} for name in ("Sencha", "Assam")]
    assert glance(teas)[0] == "name price"
    assert "name note price" in glance(teas, {"fields": ["name", "note"]})
    assert "name note price" in glance(teas, {"sql": "SELECT * FROM teas"})


def test_several_empty_texts_of_a_small_record_are_folded():
    unknown = dict.fromkeys(("kind", "carrier", "city", "network"), "")
    assert glance({"country": "JP"} | unknown) == ["country JP", "+ 4 more fields"]
    assert 'transcript: ""' in glance({"transcript": "", "summary": "", "seconds": 31})


def test_a_table_of_few_rows_shows_longer_cells_whole():
    finding = "The water is too hot for this tea. " * 4
    findings = [{"line": n, "rule": "heat", "finding": f"{n} {finding}"} for n in range(5)]
    assert "tv-long" not in html(findings[:3])
    assert "tv-long" in html(findings)


def test_an_object_with_a_text_is_not_reduced_to_its_title():
    text = "The shop has three kinds of green tea. " * 5
    page = {"url": "https://tea.example/", "summary": {"title": "Green teas", "summary": text}, "tokens": 40}
    assert "three kinds of green tea" in screen(page)


SCRIPT = {
    "code": "".join(f"step({n});\n" for n in range(40)),
    "intent": "count the tins that are left on each of the shelves",
}


def test_a_long_script_does_not_bury_its_output_or_a_short_argument():
    found = row("\n".join(f"shelf {n}" for n in range(18)), "mcp__any__evaluate", SCRIPT)
    lines = [line[2:].strip() for line in in_terminal(found, 100, limit=20).split("\n")]
    assert lines[1].startswith("intent") and lines[2].endswith("step(0);")
    assert lines[6:10] == ["step(4);", "+ the rest of the arguments", "", "shelf 0"]
    assert "step(39);" in in_terminal(found, 100)


def test_the_arguments_get_the_lines_that_a_receipt_leaves():
    shown = in_terminal(
        row("Saved.", "mcp__any__save", {"body": "\n".join(f"line {n}" for n in range(60))}), 100, limit=20
    )
    assert "line 17\n│ + the rest of the arguments\n│ \n│ Saved." in shown.replace("│\n", "│ \n")
