"""Partial never looks complete, and complete never looks partial."""

import json

import pytest

from tests.kit.logs import call
from tests.kit.results import SPILL, in_terminal, kind, main_card, row
from toolview import Result, Text, present
from toolview.core.model import Media
from toolview.render.html.rows import draw_row
from toolview.render.markdown.rows import row_markdown

TWO = [{"tea": "Sencha", "tins": 4}, {"tea": "Assam", "tins": 9}]


def cut(text, head, tail):
    return f"{text[:head]}\n\n[...]\n\n{text[-tail:]}{SPILL}"


@pytest.mark.parametrize(
    ("fields", "summary", "resume"),
    [
        ({"pagination": {"totalItems": 27}}, "2 of 27 teas", None),
        ({"meta": {"page": {"total": 27}}}, "2 of 27 teas", None),
        ({"metadata": {"resultsTruncated": True}}, "2 teas, partial", None),
        ({"response_metadata": {"next_cursor": "x"}}, "2 teas, partial", "cursor=x"),
        ({"is_truncated": True}, "2 teas, partial", None),
        ({"total_rows": 27}, "2 of 27 teas", None),
        ({"total": 27, "start_at": 10}, "2 of 27 teas", "start_at=12"),
        ({"start_at": 10}, "2 teas, partial", None),
        ({"next_range": "A4:B9"}, "2 teas, partial", "range=A4:B9"),
        ({"page": 1, "total_pages": 3}, "2 teas, partial", None),
        ({"isLast": False}, "2 teas, partial", None),
        ({"total": 13}, "2 teas · total: 13", None),
        ({"total": 2, "has_more": False, "next_cursor": "x"}, "2 teas", None),
        ({"response_metadata": {"next_cursor": ""}, "page": 1}, "2 teas", None),
    ],
    ids=str,
)
def test_paging_in_an_envelope(fields, summary, resume):
    found = row(json.dumps({"teas": TWO, **fields}), arguments={"cursor": "", "start_at": 0, "range": ""})
    assert (found.result_summary(), next((cut.resume for cut in found.card.cuts), None)) == (summary, resume)


@pytest.mark.parametrize(
    ("words", "summary"),
    [
        ("Showing 1-2 of 27.", "2 of 27 rows"),
        ("Found 1,027 teas. Returning 2 of them.", "2 of 1,027 rows"),
        ("The results were truncated.", "2 rows, partial"),
        ("... and 25 more", "2 rows, partial"),
        ("Found 2 teas.", "2 rows"),
        ("Found 13 tins in 2 shops.", "2 rows"),
        ("Total hits: 240, showing 0", "2 rows"),
        ("Page 1 of 1", "2 rows"),
    ],
)
def test_paging_in_a_sentence(words, summary):
    found = row(f"{words}\n{json.dumps(TWO)}")
    assert found.result_summary() == summary
    assert found.card.cuts == main_card(found).cuts


def test_a_text_that_says_it_is_a_page_is_partial():
    assert (
        row("Showing 1-2 of 57 (Page 1 of 29).\n[log] a\n[log] b").result_summary() == "2 messages, partial"
    )


MANY = [{"n": n, "tea": f"tea {n}"} for n in range(100, 200)]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(MANY),
        "The rows follow.\n" + json.dumps({"data": {"rows": MANY}}, indent=1) + "\nThat is all.",
        json.dumps({"columns": ["n", "tea"], "rows": [list(record.values()) for record in MANY]}),
        "n,tea\n" + "".join(f"{n},tea {n}\n" for n in range(100, 200)),
        "| n | tea |\n|---|---|\n" + "".join(f"| {n} | tea {n} |\n" for n in range(100, 200)),
    ],
    ids=["list", "among words", "grid", "csv", "markdown"],
)
def test_a_cut_table_shows_its_gap_on_every_surface(text):
    found = row(cut(text, 305, 305))
    card = main_card(found)
    numbers = [int(cells[0]) for cells in card.rows]
    after = card.cuts[-1].after
    assert numbers == [*range(100, 100 + after), *range(numbers[after], 200)] and numbers[after] > 100 + after
    assert found.result_summary() == f"{len(numbers)} rows, partial"
    for shown in (in_terminal(found), draw_row(found, None)["html"], row_markdown(found, None)):
        last, first = (shown.index(f"tea {numbers[at]}") for at in (after - 1, after))
        assert last < shown.index("Some are missing here") < first


def test_cut_hits_show_their_gap_and_invent_no_total():
    found = row(cut("".join(f"a.py:{n}:hit {n}\n" for n in range(100, 200)), 100, 100), "mcp__a__grep")
    assert (found.card.total, found.card.truncated) == (None, True)
    assert "hit 104\n│ Some are missing here.\n│ 195" in in_terminal(found)


def test_only_the_head_of_a_cut_file_has_numbers():
    found = row(
        cut("".join(f"line {n}\n" for n in range(100)), 21, 16), "mcp__a__read_file", {"path": "a.py"}
    )
    head, _, tail = found.card.blocks
    assert (len(head.card.lines), head.card.total_lines, tail.text) == (3, None, "line 98\nline 99\n")


def test_the_gap_stands_where_it_is_among_images():
    def blocks(*content):
        return [
            type(block).__name__[:-5]
            for block in present(call("mcp__a__b", result=Result(content))).card.blocks
        ]

    image = Media("image/png")
    assert blocks(Text("a\n\n[...]\n\nb"), image, Text("c" + SPILL)) == [
        "Text",
        "Notice",
        "Text",
        "Image",
        "Text",
    ]
    assert blocks(Text("a"), image, Text("b\n\n[...]\n\nc" + SPILL)) == [
        "Text",
        "Image",
        "Text",
        "Notice",
        "Text",
    ]
    assert kind("a" + SPILL) == "text"


def test_a_notice_is_not_counted_as_a_line():
    found = row(cut("x\n" * 100, 60, 60))
    assert "Showing 20 of 60 lines." in in_terminal(found, limit=20)


def test_a_read_with_a_line_cut_short_is_partial():
    body = "1: aaa... (line truncated to 3 chars)\n\n(End of file - total 1 lines)"
    text = f"<path>a</path>\n<type>file</type>\n<content>\n{body}\n</content>"
    assert present(call("read", text=text)).result_summary() == "line 1 of 1, partial"


def test_prose_that_the_agent_cut_says_who_cut_it():
    found = row(f"The first words.\n\n[...]\n\nThe last words.{SPILL}")
    assert [cut.by for cut in found.card.cuts] == ["agent"]


@pytest.mark.parametrize(
    ("tool", "total", "summary"),
    [
        ("search_issues", 46, "2 of 46 issues"),
        ("search", 46, "2 issues · 2 users, partial"),
        ("search", 2, "2 issues · 2 users"),
    ],
)
def test_a_page_with_lists_of_what_it_refers_to_is_partial(tool, total, summary):
    two = [{"name": "a"}, {"name": "b"}]
    page = {"issues": two, "users": two, "paging": {"pageSize": 2, "total": total}}
    assert row(json.dumps(page), tool).result_summary() == summary


def test_sections_that_are_the_first_few_say_so_and_split_their_labels():
    sections = "".join(f"\n\n## {n}. Tea {n}\n**Kind**: green | **Tins**: {n}" for n in (1, 2))
    found = row("# Teas\n\nThese are the first 2 of 17 matches." + sections)
    assert found.result_summary() == "2 of 17 rows"
    assert found.card.cards[0].to_records()[1] == {"#": 2, "Tea": 2, "Kind": "green", "Tins": 2}


GUIDE = (
    '# Brewing\n\nSencha is "green".\n\n' + "".join(f"- step {n}: café\n" for n in range(40)) + "\nThe end."
)
FRAMES = {
    "result": lambda text: json.dumps({"result": text}),
    "string": json.dumps,
    "blocks": lambda text: json.dumps([{"type": "text", "text": text}], indent=2),
    "relayed": lambda text: json.dumps({"content": [{"type": "text", "text": json.dumps({"result": text})}]}),
}


@pytest.mark.parametrize("frame", FRAMES)
def test_a_framed_text_is_read_wherever_the_agent_cut_it(frame):
    framed = FRAMES[frame](GUIDE)
    for place in range(200, 240):
        start, both_ends = row(framed[:place] + SPILL), row(cut(framed, place, place))
        for found in (start, both_ends):
            assert found.result_summary() == "Brewing, partial"
            assert 'Sencha is "green".\n' in in_terminal(found)
        assert "step 39: café\n│ \n│ The end.\n" in in_terminal(both_ends)


def test_a_framed_list_keeps_its_whole_items():
    framed = json.dumps({"result": json.dumps([*TWO, {"tea": "Oolong", "tins": 1}])})
    found = row(framed[: framed.index("Oolong")] + SPILL)
    assert (main_card(found).to_records(), found.result_summary()) == (TWO, "2 rows, partial")
    assert "middle" not in in_terminal(found)


def test_a_frame_that_has_more_than_its_text_loses_nothing():
    framed = json.dumps({"result": GUIDE, "warning": "stale"})
    assert "stale" in in_terminal(row(cut(framed, 200, 200)))


def test_a_file_that_looks_like_a_frame_stays_as_it_is():
    found = row('{"result":"Sencha\\nAssam' + SPILL, "mcp__fs__read_file", {"path": "a.json"})
    assert '{"result":"Sencha\\nAssam' in in_terminal(found)


@pytest.mark.parametrize("end", ["", "\\", "\\u00", "\\\\"])
def test_a_record_that_breaks_off_in_its_text_is_a_partial_record(end):
    found = row('{"number": 7, "title": "Brewing", "body": "Warm the pot.\\nThen' + end + SPILL)
    assert found.result_summary() == "Brewing, partial"
    assert main_card(found).value["body"] == "Warm the pot.\nThen" + ("\\…" if end == "\\\\" else "…")


@pytest.mark.parametrize(
    "head",
    [
        '{"teas": [{"tea": "Sencha", "note": "Warm the',
        '{"title": "Tea", "url": "https://shop.example/orders/12',
        '{"format": "csv", "data": "name,price\\nSencha,1200\\nAssam,1300\\nOolong,14',
    ],
)
def test_an_item_or_an_address_that_breaks_off_does_not_pass_for_a_whole_one(head):
    assert kind(head + SPILL) == "text"


def test_a_result_that_was_only_saved_is_not_said_to_be_empty():
    text = (
        "Error: result (90,000 characters) exceeds maximum allowed tokens. Output has been saved to /t/a.txt."
    )
    shown = in_terminal(
        present(call("mcp__any__tool", None, result=Result((Text(text),)), agent="claude-code"))
    )
    assert "too large, saved to a file" in shown and "no content" not in shown
