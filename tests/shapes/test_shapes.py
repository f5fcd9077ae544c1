import json
import re

import pytest
from rich.cells import cell_len

from tests.kit.logs import call, card, fixture, rows_of
from tests.kit.results import DIFF, TOOL, in_terminal, kind, row
from toolview import Number, Result, Text, present
from toolview.core import exact_json
from toolview.core.model import Media, Resource
from toolview.render.html.rows import draw_row


@pytest.mark.parametrize(
    "text",
    [
        '[{"a": 1.10, "b": "x"}, {"a": 2, "b": "y"}]',
        '{"a": 1.10, "b": "x"}\n{"a": 2, "b": "y"}\n',
        '{\n "a": 1.10,\n "b": "x"\n}\n{\n "a": 2,\n "b": "y"\n}',
        "[{'a': Decimal('1.10'), 'b': 'x'}, {'a': 2, 'b': \"y\"}]",
        '{"columns": ["a", "b"], "rows": [[1.10, "x"], [2, "y"]]}',
        "{'columns': ['a', 'b'], 'data': [(Decimal('1.10'), 'x'), (2, 'y')]}",
        'a,b\r\n1.10,x\r\n2,"y"\r\n',
        json.dumps({"result": json.dumps('[{"a": 1.10, "b": "x"}, {"a": 2, "b": "y"}]')}),
    ],
)
def test_records_in_any_syntax_are_one_table(text):
    assert (
        exact_json.dumps(row(text).card) == '{"card":"table","columns":["a","b"],"rows":[[1.10,"x"],[2,"y"]]}'
    )


def test_values_stay_exact_and_missing_differs_from_null():
    found = row('[{"z": 9223372036854775807, "a": "007", "n": "7"}, {"a": null, "u": "https://a.example/x"}]')
    assert (found.card.columns, found.card.missing) == (["z", "a", "n", "u"], [(0, 3), (1, 0), (1, 2)])
    cells = re.findall(r"<td(.*?)</td>", draw_row(found)["html"])
    assert "tv-numeric" in cells[0] and ">9223372036854775807<" in cells[0] and '"7"' in cells[2]
    assert "tv-missing" in cells[4] and ">null<" in cells[5] and 'href="https://a.example/x"' in cells[7]


@pytest.mark.parametrize("width", [16, 80])
def test_a_join_keeps_both_columns_of_one_name(width):
    found = row('{"columns": ["id", "id"], "rows": [["leftmost", "rightmost"]]}')
    assert found.card.columns == ["id", "id"]
    for shown in (in_terminal(found, width), draw_row(found)["html"]):
        assert "leftmost" in shown and "rightmost" in shown


def test_python_values_are_parsed_and_never_evaluated():
    text = "[{'d': datetime.datetime(2026, 1, 2, 3, 4), 'n': None, 't': (1,), 'x': exit(1), 'b': b'\\x00', 's': 'a\\nb'}]"
    assert row(text).card.rows == [
        ["2026-01-02 03:04:00", None, [Number("1")], "exit(1)", "b'\\x00'", "a\nb"]
    ]


def test_an_envelope_says_how_much_is_there():
    found = row(json.dumps({"total_count": 1204, "incomplete_results": False, "items": [{"a": 1}] * 30}))
    assert (found.result_summary(), list(found.card.fields)) == (
        "30 of 1,204 rows",
        ["total_count", "incomplete_results"],
    )
    paged = row('{"issues": [{"a": 1}], "pageInfo": {"hasNextPage": true, "endCursor": "Y3"}}')
    assert (paged.result_summary(), paged.card.cuts[0].cursor) == ("1 row, partial", "endCursor: Y3")
    assert row('{"currency": "EUR", "total": 40, "items": [{"a": 1}]}').card.cuts == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"columns": ["a", "b"], "rows": [[1, 2], [3]]}', "json"),
        ('{"columns": ["a"], "index": ["x"], "data": [[1]]}', "json"),
        ('{"columns": [1], "rows": [[1]]}', "json"),
        ('{"columns": ["a"], "rows": 3}', "json"),
        ('{"columns": ["a", "b"]}', "json"),
        ('{"id": 7, "total": 40, "items": [{"sku": "a"}]}', "json"),
        ('[{"a": 1}, 2]', "json"),
        ("[]", "json"),
        (json.dumps([{f"k{n}": n} for n in range(50)]), "json"),
        ('{"a": 1, "a": 2}', "text"),
        ("[" * 201 + "]" * 201, "text"),
        ("[" * 200 + "]" * 200, "json"),
        ("42", "text"),
        ("[1] warning: a thing", "text"),
        ("Hello, world\nGood, day\nBye, now", "text"),
        ("12:00,start\n12:01,stop\n12:02,start", "text"),
        ("# set up\nmake\n\n# run\n./a.out", "text"),
        ("## main...origin/main\n M a.py", "text"),
        ("No matches found", "text"),
        ("v1.2\nv1.3", "text"),
        (DIFF.replace("-3,2", "-3,9"), "text"),
        (DIFF + "and a remark\n", "card text"),
        ("Title: A\nURL: https://a.example\nPrice: 3", "text"),
        ("```py\nx = 1\n```", "code"),
        ("### Install\n\nSource: https://a.example\n\n```sh\nmake\n```", "markdown"),
        ("### Page\n- Page URL: https://a.example\n- Page Title: A", "markdown"),
        ("Available Libraries:\n\n- Title: A\n- Code Snippets: 3\n----------\n- Title: B", "text card"),
        ("/a/b.py\n/a/c.py", "search"),
        ("[{'m': <memory at 0x7f>, 't': datetime.time(1, tzinfo=datetime.timezone.utc)}]", "table"),
        ('{"ok": true, "messages": [{"a": 1}], "response_metadata": {}}', "table"),
        ("M\tsrc/a.py\nA\tsrc/b.py\nD\tsrc/c.py", "text"),
        ("INFO\tstarting\nWARN\tslow\nINFO\tdone", "log"),
        ("name,origin\nSencha,Japan\nAssam,India", "table"),
        ("", ""),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_card_is_worse_than_a_plain_one(text, expected):
    assert kind(text) == expected


@pytest.mark.parametrize(
    ("envelope", "summary"),
    [
        ({"total": 59, "items": [{"price": 59}]}, "1 row · total: 59"),
        ({"query": "x", "total": 1204, "results": [{"price": 1}]}, "1 of 1,204 rows"),
        ({"count": 1204, "next": "p2", "results": [{"a": 1}]}, "1 of 1,204 rows"),
        ({"truncated": True, "rows": [{"a": 1}]}, "1 row, partial"),
        ({"columns": ["a"], "rows": [[1]], "total": 9}, "1 row · total: 9"),
        ({"columns": ["a"], "rows": []}, "no results"),
    ],
)
def test_totals_are_neither_invented_nor_missed(envelope, summary):
    assert row(json.dumps(envelope)).result_summary() == summary


def test_a_tools_name_does_not_make_prose_a_card():
    assert kind("Permission denied for this folder", "mcp__a__glob", {"pattern": "*"}) == "text"
    assert kind("a.py\nb.py\n...", "mcp__a__search_files") == kind("None.", "mcp__a__search_files") == "text"
    assert kind("The answer is too long (9 characters).", "mcp__a__read_file", {"path": "a.py"}) == "text"
    assert (
        row('{"result": "x\\ny"}', "mcp__a__read_file", {"path": "a.py"}).result_summary() == "lines 1–2 of 2"
    )


@pytest.mark.parametrize(
    ("arguments", "remark"),
    [
        ({"path": "data.py", "offset": 9}, ()),
        ({"path": "a.py"}, ()),
        ({"path": "data.py"}, (Text("Only 2 of 900 lines."),)),
    ],
)
def test_an_embedded_resource_that_may_not_be_the_whole_file_gets_no_numbers(arguments, remark):
    assert (
        card(TOOL, arguments, result=Result((*remark, Resource("file:///data.py", text="x"))))["card"]
        == "generic"
    )


def test_structured_content_that_says_more_is_not_lost():
    assert (
        row(
            '[{"a": 1}]', structured=exact_json.loads('{"rows": [{"a": 1}], "total_count": 500}')
        ).result_summary()
        == "1 of 500 rows"
    )
    blocks = card(TOOL, result=Result((Media("image/png"),), structured={"max": "9"}))["blocks"]
    assert [block["type"] for block in blocks] == ["image", "card"]


def test_brave_hits_after_a_summarizer_key_and_with_a_question():
    text = 'Summarizer key: k\n{"url":"https://a.example","title":"A","question":"Q?","answer":"Yes."}'
    words, hits = row(text, "mcp__a__web_search", {"query": "q"}).card.blocks
    assert (words.text, hits.card.sources[0].fields) == (
        "Summarizer key: k",
        {"question": "Q?", "answer": "Yes."},
    )


def test_nothing_is_no_content_and_a_success_stays_one():
    assert row("").result_summary() == "no content"
    assert row("Error: no such table").to_dict()["state"] == "ok"


def test_structured_content_is_shown_once():
    records = [{"a": Number("1")}]
    assert row("", structured=records).card == row('[{"a": 1}]', structured={"result": records}).card
    assert row("Found one.", structured=records).card.title == "Found one."
    assert kind("plain", structured={"result": "plain"}) == "text"
    assert kind("two\nlines", structured={"other": "value"}) == "text card"
    wrapped = row(
        '{"content": "x = 1\\n"}', "mcp__a__read_file", {"path": "a.py"}, structured={"content": "x = 1\n"}
    )
    assert wrapped.card.source() == "x = 1"


@pytest.mark.parametrize("text", [DIFF, f"Staged:\n{DIFF}", f"Edited:\n````diff\n{DIFF}````\n\n"])
def test_a_diff_has_true_numbers_and_counts(text):
    hunk = {"oldStart": 3, "newStart": 3, "lines": ["--- a", "+b", " c"], "section": "def f"}
    assert (card(TOOL, text=text)["files"], row(text).result_summary()) == (
        [{"path": "x y", "hunks": [hunk]}],
        "+1 −1",
    )


def test_a_diff_keeps_renames_and_quoted_names():
    text = 'diff --git a/a "b/\\350\\214\\266"\nsimilarity index 100%\nrename from a\nrename to b\n' + DIFF
    assert [(file.path, file.note) for file in row(text).card.files] == [
        ("茶", "rename from a; rename to b"),
        ("x y", None),
    ]


def test_file_reads():
    def read(text, **arguments):
        return row(text, "mcp__a__b__read_text_file", {"path": "/w/a.json", **arguments})

    assert read('{"result": "x"}\n').result_summary() == "line 1 of 1"
    assert read("a,b\n1,2\n3,4", head=3).result_summary() == "lines 1–3, partial"
    for window in ({"tail": 2}, {"start_line": 5}):
        assert [(block.lang, block.text) for block in read("1\n2", **window).card.blocks] == [
            ("json", "1\n2")
        ]
    content = (
        Text("successfully downloaded text file (SHA: 1)"),
        Resource("repo://o/r/contents/a.py", text="x\n"),
    )
    embedded = present(call("mcp__g__get_file_contents", {"path": "a.py"}, result=Result(content)))
    assert embedded.result_summary() == "line 1 of 1"


@pytest.mark.parametrize(
    ("text", "answer", "date"),
    [
        (
            '{"url":"https://a.example","title":"A","description":"One."}\n{"url":"https://b.example","title":"B"}',
            None,
            None,
        ),
        (
            "Answer: Yes.\nDetailed Results:\n\nTitle: A\nURL: https://a.example\nContent: One.\nFavicon: x\n\nTitle: B\nURL: https://b.example\nContent: ",
            "Yes.",
            None,
        ),
        (
            "Title: A\nURL: https://a.example\nPublished: 2026\nAuthor: N/A\nHighlights:\nOne.\n\n---\n\nTitle: B\nURL: https://b.example\nPublished: N/A\nAuthor: N/A",
            None,
            "2026",
        ),
    ],
    ids=["brave", "tavily", "exa"],
)
def test_search_hits(text, answer, date):
    found = row(text, "mcp__a__web_search", {"query": "q"}).card
    if answer:
        words, hits = found.blocks
        assert answer in words.text
        found = hits.card
    sources = [(s.url, s.title, s.snippet, s.published_at) for s in found.sources]
    assert sources == [("https://a.example", "A", "One.", date), ("https://b.example", "B", None, None)]
    assert (found.title, found.summary()) == ("q", "2 sources")


def test_pages_from_the_real_fetch_server():
    whole, start, rest, raw = (found.card for found in rows_of(fixture("fetches")))
    assert [page.truncated for page in (whole, start, rest, raw)] == [False, True, True, False]
    assert (start.body + rest.body, start.cuts[0].resume, whole.status_code) == (
        whole.body,
        "start_index=120",
        None,
    )


def test_sections_from_the_real_playwright_server():
    for found in rows_of(fixture("browsing")):
        outline = ["OutlineBlock"] if found.call.tool == "browser_snapshot" else []
        unfolded = [block for block in found.card.blocks if not getattr(block, "quiet", False)]
        assert [type(block).__name__ for block in unfolded] == ["MarkdownBlock", *outline]
        assert "<h3>" in draw_row(found)["html"]


def test_blocks_keep_their_order():
    content = (
        Text("a"),
        Media("image/png", "AA=="),
        Resource("x://y", "n"),
        Media("audio/wav"),
        Resource("a.py", text="x"),
    )
    blocks = card(TOOL, result=Result(content))["blocks"]
    assert [block["type"] for block in blocks] == [
        "text",
        "image",
        "link",
        "notice",
        "code",
    ] and "data" not in blocks[1]
    dropped = (
        "a\n[image unavailable: image/png; too big; raw image data remains available to programmatic callers]"
    )
    assert "dsh dropped an image. (image/png; too big)" in in_terminal(row(dropped))


def test_arguments_get_the_same_care():
    markup = draw_row(
        row("ok", arguments={"query": "select a\nfrom t where b", "text": "select a tea\nfrom the list"})
    )["html"]
    assert markup.count('tv-keyword">select') == 1 and "select a tea\nfrom the list" in markup


def test_markdown_loads_no_image_and_links_only_safe_addresses():
    text = "## A\n\n- ![i](https://a.example/i.png) [m](mailto:a@b.c) [f](file:///etc/passwd) [r](/x) <ftp://a.example>"
    markup = draw_row(row(text))["html"]
    assert (
        re.findall(r'href="(.*?)"', markup) == ["https://a.example/i.png", "mailto:a@b.c"]
        and "<img" not in markup
    )


def test_a_wide_table_stays_readable_at_80_columns():
    shown = in_terminal(row(json.dumps([{f"column_{n}": f"value number {n}" for n in range(12)}] * 2)))
    assert max(map(cell_len, shown.splitlines())) <= 80 and shown.count("column_11  value number 11") == 2


def test_python_bytes_that_are_plain_text_read_as_text():
    assert row("{b'flag': b'on', 'raw': b'\\x00'}").card.value == {"flag": "on", "raw": "b'\\x00'"}
