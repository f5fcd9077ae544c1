"""A card's first screen is the answer, and all the rest is still in the card."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import call
from tests.kit.results import in_html, in_terminal, row
from toolview import present
from toolview.render.html.rows import draw_row
from toolview.render.markdown.rows import row_markdown
from toolview.render.terminal.rows import row_line


def glance(value, arguments=None):
    """The lines of a card as the terminal first shows it, without their padding."""
    lines = in_terminal(row(json.dumps(value), arguments=arguments), 120, limit=20).split("\n")[1:]
    return [" ".join(line[2:].split()) for line in lines if line.strip("│ ─")]


def html(value):
    return draw_row(row(json.dumps(value)))["html"]


COMMITS = [
    {
        "sha": letter * 40,
        "url": f"https://api.code.example/commits/{letter}",
        "html_url": f"https://code.example/commit/{letter}",
        "commit": {"message": message, "author": {"name": name, "date": f"2026-03-2{n}T09:11:05Z"}},
    }
    for n, (letter, name, message) in enumerate([("a", "Mei", "Round once"), ("b", "Tom", "Add samples")])
]


def test_commits_show_a_short_hash_the_message_who_and_when():
    assert glance(COMMITS)[1] == "aaaaaaa Round once Mei 2026-03-20 09:11 UTC"
    whole = in_terminal(row(json.dumps(COMMITS)), 400)
    assert "a" * 40 in whole and "2026-03-20T09:11:05Z" in whole


def test_a_title_links_to_the_web_page_and_never_to_the_api():
    issue = {"title": "Leak", "url": "https://api.code.example/issues/1"}
    assert not re.search(r"<a [^>]*>Leak", html(issue))
    assert re.search(
        r'<a href="https://code.example/1"[^>]*>Leak', html(issue | {"web_url": "https://code.example/1"})
    )


def test_a_shared_prefix_goes_and_what_all_rows_share_is_said_once():
    teas = [
        {"fields": {"Name": name, "Stock": n, "Shop": "Kyoto", "Note": None}}
        for n, name in enumerate("AB", 1)
    ]
    assert glance(teas) == [
        "Name Stock",
        "A 1",
        "B 2",
        "+ 2 more columns: Shop, Note",
        "In every row: Shop: Kyoto",
    ]


def test_an_opaque_id_shows_where_nothing_else_tells_the_rows_apart():
    jobs = [{"id": f"{n}" * 8 + "-1111-4222-8333-356a192b7913", "state": "queued"} for n in (1, 2)]
    assert glance(jobs)[1:3] == ["11111111… queued", "22222222… queued"]


def test_a_query_keeps_every_column_in_its_order():
    record = {
        "z": 1,
        "url": "x",
        "status": "a",
        "b": None,
        "id": 7,
        "name": "Sencha",
        "on": "2026-03-28T09:11:05Z",
    }
    lines = glance([record, record], {"sql": "SELECT * FROM teas"})
    assert lines[-3:-1] == ["z url status b id name on", "1 x a null 7 Sencha 2026-03-28T09:11:05Z"]


def test_a_record_opens_with_its_title_and_its_text():
    pull = {
        "id": 31,
        "number": 151,
        "locked": False,
        "milestone": None,
        "state": "open",
        "title": "Round once",
    }
    pull |= {
        "body": "Fixes #142.",
        "user": {"login": "mei"},
        "created_at": "2026-03-27T10:18:18Z",
        "additions": 7,
    }
    assert glance(pull) == [
        "#151 Round once open",
        "mei · 2026-03-27 10:18 UTC",
        "Fixes #142.",
        "additions 7",
        "+ 8 more fields",
    ]


def test_what_is_wrong_comes_first_and_what_is_over_does_not():
    container = {"name": "cart", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    pod = {
        "spec": {"node": "n1"},
        "metadata": {"name": "cart-1"},
        "status": {"phase": "Running", "containerStatuses": [container]},
    }
    assert glance(pod)[1].startswith("CrashLoopBackOff · ")
    assert row(json.dumps(pod)).result_summary() == "cart-1 · Running · CrashLoopBackOff"
    container["lastState"] = container.pop("state")
    assert row(json.dumps(pod)).result_summary() == "cart-1 · Running"
    targets = [{"instance": "a", "health": "up"}, {"instance": "b", "health": "down"}]
    assert row(json.dumps(targets)).result_summary() == "2 rows · 1 down"


CHAT = [
    {"user": "mei", "ts": "1774690000.100200", "text": "Is <b>anyone</b> deploying?", "team": "T1"},
    {"user": "tom", "ts": "1774689569.108119", "text": "Rolling back", "team": "T1"},
]


def test_a_finished_run_shows_how_it_went():
    runs = [
        {"name": name, "state": {"name": "COMPLETED", "result": {"name": result}}}
        for name, result in [("lint", "SUCCESSFUL"), ("test", "FAILED")]
    ]
    assert glance(runs)[1:3] == ["lint SUCCESSFUL COMPLETED", "test FAILED COMPLETED"]


def test_a_finding_shows_how_urgent_it_is_and_where():
    findings = [
        {
            "author": who,
            "rule": rule,
            "unit": f"src/{who}.ts",
            "line": n,
            "chance": chance,
            "message": f"Fix {n}.",
        }
        for n, (who, rule, chance) in enumerate([("mei", "a", "HIGH"), ("tom", "b", "LOW")], 1)
    ]
    assert glance(findings)[1].startswith("Fix 1. HIGH src/mei.ts 1 mei")


def test_a_search_for_tallies_alone_shows_them():
    buckets = [{"key": "black", "doc_count": 83}, {"key": "green", "doc_count": 61}]
    found = {"took": 7, "hits": {"hits": []}, "aggregations": {"by_kind": {"buckets": buckets}}}
    assert row(json.dumps(found)).result_summary() == "2 buckets"
    assert "black 83" in glance(found)


def test_a_long_record_keeps_its_total_in_sight_and_says_it_once():
    settings = {f"setting_{letter}": letter for letter in "abcdefghijklmn"}
    shown = glance({"title": "Invoice 7"} | settings | {"net_total": 480, "total": 480})
    assert [line for line in shown if "480" in line] == ["total 480"]


def test_what_a_transport_adds_is_folded():
    headers = {"HTTPHeaders": {"date": "Tue, 29 Dec 2026 05:21:08 GMT", "server": "Werkzeug"}}
    answer = {"QueueName2": "orders", "ResponseMetadata": headers}
    assert "Werkzeug" not in "".join(glance(answer)) + row(json.dumps(answer)).result_summary()


def test_lines_around_a_match_are_drawn_as_its_context():
    around = [{"line": n, "text": text, "is_match": n == 7} for n, text in [(6, "def f():"), (7, "  # TODO")]]
    hits = [{"file": "a.py", "line": 7, "text": "  # TODO", "context": around}]
    (file,) = row(json.dumps(hits), "search_text").card.files
    assert [(each.line_number, each.context, each.fields) for each in file.matches] == [
        (6, True, {}),
        (7, False, {}),
    ]


def test_a_message_stands_beside_a_bad_status():
    more = {"region": "eu", "owner": "mei", "created": "2026-03-28"}
    jobs = [
        {"name": "sync", "zone": "a", "status": "failed", "reason": "disk full"} | more,
        {"name": "mail", "zone": "b", "status": "done", "reason": "sent"} | more,
    ]
    assert glance(jobs)[1] == "sync failed disk full a"


def test_an_end_follows_its_start_and_a_slug_comes_last():
    events = [
        {
            "slug": f"{title.lower()}-2026",
            "end": f"2026-04-0{n + 1}",
            "title": title,
            "start": f"2026-04-0{n}",
            "room": n,
            "x": None,
        }
        for n, title in enumerate(["Tasting", "Stocktaking"], 1)
    ]
    assert glance(events)[0] == "title room start end slug"


def test_an_empty_cell_is_a_dash_except_in_a_query():
    teas = [{"name": "Sencha", "tags": ["green"]}, {"name": "Assam", "tags": []}]
    assert glance(teas)[2] == "Assam –"
    assert glance(teas, {"sql": "SELECT name, tags FROM teas"})[-1] == "Assam []"


def test_the_cases_of_a_single_suite_are_a_table():
    cases = [{"name": "card", "status": "PASSED"}, {"name": "gift", "status": "FAILED"}]
    report = {"_class": "org.example.Report", "id": 7, "suites": [{"name": "pay", "cases": cases}]}
    assert "gift FAILED" in glance(report)
    assert "org.example" not in "".join(glance(report))


def test_a_field_of_html_paragraphs_shows_its_words_and_keeps_its_source():
    ticket = {"title": "Leak", "description": "<p>The <b>lid</b> leaks &amp; drips.</p>"}
    assert glance(ticket)[:2] == ["Leak", "The lid leaks & drips."]
    assert "<b>lid</b>" in in_terminal(row(json.dumps(ticket)), 200)
    with_a_picture = ticket | {"description": '<p>See <img src="lid.png"></p>'}
    assert 'src="lid.png"' in glance(with_a_picture)[1]


def test_a_time_that_python_printed_reads_as_a_time():
    index = {"name": "teas", "created": "datetime.datetime(2026, 3, 28, 9, 11, tzinfo=tzutc())"}
    assert glance(index)[1] == "2026-03-28 09:11 UTC"


def test_banner_lines_are_headings_but_a_test_runners_are_not():
    assert "===" not in in_terminal(row("=== Stock ===\nSencha: 4\n\n--- Shelves ---\nA is full"), 80)
    assert "===== 2 passed" in in_terminal(row("===== test session =====\n..\n===== 2 passed ====="), 80)


def test_messages_read_as_a_thread_with_their_table_one_step_away():
    assert glance(CHAT) == [
        "mei 2026-03-28 09:26 UTC Is <b>anyone</b> deploying?",
        "tom 2026-03-28 09:19 UTC Rolling back",
        "+ As a table",
    ]
    page = html(CHAT)
    assert "<b>" not in page and page.index("tv-thread") < page.index("As a table") < page.index(
        "1774690000.100200"
    )
    assert row(json.dumps(CHAT)).card.to_records() == CHAT


def series(route, *values):
    return {"metric": {"route": route}, "values": [[1774688400 + 300 * n, v] for n, v in enumerate(values)]}


def test_series_get_sparklines_to_one_scale_and_a_chart():
    found = [series("/pay", "0", "7", "NaN", "1"), series("/cart", "0", "1", "2", "0")]
    assert glance(found)[:3] == [
        "/pay ▁█·▂ 0 to 7, last 1",
        "/cart ▁▂▃▁ 0 to 2, last 0",
        "2026-03-28 09:00 UTC – 2026-03-28 09:15 UTC",
    ]
    page = html(found)
    assert row(json.dumps(found)).result_summary() == "2 series"
    assert 'viewBox="0 0 1000 1000"' in page and 'd="M0 1000L333 67h0M1000 867h0"' in page


def test_a_long_series_keeps_its_peak():
    days = [{"time": 1774688400 + 60 * n, "orders": 900 if n == 2345 else n % 3} for n in range(5000)]
    assert glance(days)[0].endswith("0 to 900, last 1") and "█" in glance(days)[0]


def test_rows_that_are_things_or_out_of_order_get_no_chart():
    orders = [{"day": f"2026-03-0{n}", "total": n} for n in (3, 1, 2, 5, 4)]
    assert "<svg" not in html(orders)
    orders.sort(key=lambda order: order["day"])
    assert "<svg" in html(orders)
    assert "<svg" not in html([order | {"customer": f"c{n}"} for n, order in enumerate(orders)])


def test_highlight_tags_become_emphasis_and_nothing_else_becomes_markup():
    snippet = 'Brew <strong>sencha</strong> &amp; &lt;i&gt; <img src=x> <em onclick="a">b</em> ?a&copy=1'
    hits = [{"url": "https://a.example", "title": "Tea", "snippet": snippet}]
    found = row(json.dumps(hits), "mcp__web__search", {"query": "tea"})
    page = draw_row(found)["html"]
    assert '<span class="tv-bold">sencha</span>' in page and not re.search("<(?:i|img|em)\\b", page)
    assert 'Brew sencha & <i> <img src=x> <em onclick="a">b</em> ?a&copy=1' in in_terminal(found, 200)


def test_arguments_that_the_row_shows_whole_are_not_repeated():
    arguments = {"owner": "acme", "limit": 5, "note": "one\ntwo"}

    def shown(limit=20, **more):
        found = present(call("mcp__a__b", arguments, text="ok", **more))
        return re.findall(r"<dt>(\w+)", draw_row(found, limit)["html"])

    assert shown() == ["note"]
    assert shown(None) == shown(state="error") == list(arguments)


@pytest.mark.parametrize("width", range(44, 80, 5))
def test_partial_is_the_last_word_to_be_cut(width):
    page = {"merge_requests": [{"a": 1}, {"a": 2}], "has_more": True}
    line = row_line(row(json.dumps(page), "mcp__code__list", {"query": "a long question " * 5}), width)
    text = "".join(piece.text for piece in line)
    assert "partial" in text and len(text) <= width


KEYS = st.sampled_from(
    [
        "id",
        "title",
        "name",
        "state",
        "user",
        "author",
        "text",
        "body",
        "ts",
        "created_at",
        "url",
        "type",
        "fields",
        "value",
        "values",
        "sha",
        "content",
    ]
)
WORDS = st.integers(0, 10**6).map("w{}x".format)
LEAVES = WORDS | st.sampled_from(
    [
        None,
        True,
        0,
        2.5,
        "",
        1774690000,
        "2026-03-28T09:11:05Z",
        "a" * 40,
        "https://a.example/b",
        "down",
        "content",
    ]
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=12,
)
RECORDS = st.dictionaries(KEYS, VALUES, min_size=1, max_size=8)


@given(RECORDS | st.lists(RECORDS, min_size=1, max_size=4))
def test_any_records_can_be_drawn_and_lose_no_word(value):
    text = json.dumps(value)
    found = row(text)
    found.result_summary()
    in_terminal(found, 60, limit=5)
    row_markdown(found, 5)
    words = set(re.findall(r"w\d+x|1774690000|a{40}", text))
    for whole in (in_html(found), in_terminal(found, 4000)):
        assert [word for word in words if word not in whole] == []


def test_a_column_of_numbers_in_strings_has_no_quotes_and_a_mixed_one_has():
    assert glance([{"tea": "A", "sum": "6.50"}, {"tea": "B", "sum": "7.25"}])[1] == "A 6.50"
    assert glance([{"tea": "A", "sum": "6.50"}, {"tea": "B", "sum": 7}])[1] == 'A "6.50"'


def test_a_time_in_two_spellings_is_one_column():
    def event(n):
        times = {"at": f"2026-03-2{n}T09:00:00Z", "at_text": f"2026-03-2{n}T09:00:00.000Z"}
        return {"name": f"E{n}", **times, "size": n, "a": 1, "b": 2}

    assert glance([event(1), event(2)])[1].count("2026-03-21") == 1


def test_what_all_of_many_columns_share_leaves_out_settings():
    def tag(n):
        return {"name": f"T{n}", "shop": "Kyoto", "can_change": True, "owner_code": 3} | dict.fromkeys(
            "abcdefg"
        )

    assert glance([tag(1), tag(2)])[-1] == "In every row: shop: Kyoto"


def test_what_describes_an_answer_is_not_a_part_of_its_record():
    record = {"id": 41, "name": "Harbour Hotel", "city": "Bristol"}
    answer = {"record": record, "metadata": {"note": "Some fields", "method": "auto"}, "related": None}
    assert glance(answer) == ["#41 Harbour Hotel", "city Bristol", "+ 2 more fields", "+ metadata, related"]


def test_a_stack_trace_as_a_text_is_shown():
    error = {"id": 7, "file": "a.py", "stack_trace": "Traceback:\n  import tea\nNo module named tea"}
    assert "No module named tea" in glance(error)


def test_dates_of_mixed_forms_are_the_time_of_their_rows():
    def paper(n, date):
        return {"title": f"P{n}", **{f"words_{at}": f"{'long ' * 5}{at}{n}" for at in range(6)}, "date": date}

    assert "2021" in glance([paper(1, "2021"), paper(2, "March 2023")])[1]


def test_an_id_of_plain_words_is_a_fact_and_a_run_together_one_is_an_id():
    task = {"name": "Import", "index_uid": "recipes", "batch_uid": "b-7731", "unpaid": 3, "hostid": 10501}
    assert glance(task)[:3] == ["Import", "index_uid recipes", "unpaid 3"]
    assert "10501" not in " ".join(glance(task))


def test_a_list_folds_its_access_keys():
    stages = [
        {"name": name, "apiKey": f"sdk-{n}b8e18ef4ebebedd", "tags": [name], "a": 1, "b": 2, "c": 3}
        for n, name in enumerate("AB")
    ]
    assert "sdk-" not in " ".join(glance(stages))


def test_a_failed_row_shows_its_error_and_a_rare_message_is_no_title():
    def task(n, error=None):
        return {"job": f"job {n}", "status": "failed" if error else "done", "error": error, "a": 1, "b": 2}

    lines = glance(
        [task(1, {"message": "No key", "code": "e1", "link": "x", "kind": "y", "at": 1}), task(2), task(3)]
    )
    assert lines[1].startswith("job 1 failed No key")


def test_a_column_in_backticks_is_drawn_without_them():
    text = "| Step | Time |\n|---|---|\n| `brew` | 3 |\n| `pour` | 1 |"
    shown = in_terminal(row(text), 80, limit=20)
    assert "brew" in shown and "`" not in shown


def test_the_facts_after_a_list_do_not_push_its_rows_out():
    teas = [{"name": f"Tea {n}", "tins": n} for n in range(12)]
    answer = {"green": teas, "black": teas[:2], "run": {f"setting_{n}": f"w{n}" for n in range(30)}}
    lines = glance(answer)
    assert "Tea 11 11" in lines
    assert sum(line.startswith("run.setting") for line in lines) == 8


def test_references_are_folded_and_a_translated_value_is_its_text():
    reference = {"sys": {"type": "Link", "linkType": "Space", "id": "shop"}}
    entry = {"sys": {"space": reference}, "fields": {"name": {"en-US": "Sencha"}, "price": {"en-US": 8.5}}}
    assert glance(entry)[:2] == ["Sencha", "price 8.5"]
    assert "Link" not in " ".join(glance(entry))


def test_a_choice_with_its_label_is_said_once():
    assert glance({"name": "Switch", "status": {"value": "active", "label": "Active"}})[0] == "Switch Active"


def test_a_text_that_is_also_stored_as_json_is_shown_once():
    stored = json.dumps({"root": {"children": [{"text": "We close on Sunday. " * 9}]}})
    lines = glance({"title": "Hours", "text": "We close on Sunday.", "lexical": stored})
    assert "root" not in " ".join(lines)


def test_a_long_message_beside_a_record_is_shown():
    message = "The workflow was created with the id Wf57. " + "Use get_workflow to see it. " * 3
    lines = glance({"success": True, "data": {"name": "Sign-ups", "active": False}, "message": message})
    assert any("Wf57" in line for line in lines)


def test_an_invoice_shows_a_short_id_a_readable_date_and_its_total():
    def invoice(n):
        return {
            "Invoice": f"INV-{n}",
            "Contact": f"Cafe {n} ({n}a11d5c6-e79e-40ca-b68c-00e89aab6177)",
            **{f"Remark {at}": f"many more words on {at} and {n}" for at in range(4)},
            "Date": f"Tue Mar 2{n} 2026 09:00:00 GMT+0100 (Central European Standard Time)",
            "Total": 280 + n,
        }

    assert glance([invoice(4), invoice(5)])[1].startswith(
        "INV-4 284 Cafe 4 (4a11d5c6…) 2026-03-24 09:00 +01:00"
    )


@pytest.mark.parametrize(
    ("text", "arguments", "summary"),
    [
        ('{"name": "Kettle", "valid": false, "errors": [{"message": "No plug"}]}', {}, "Kettle · 1 error"),
        ('{"data": {"teas": [], "returned": 0, "next": null, "hasMore": false}}', {}, "no results"),
        ('{"uri": "/a?p=0", "end": 0, "teas": [], "next_page_uri": null, "_links": {}}', {}, "no results"),
        ('{"teas": [{"a": 1}, {"a": 2}], "next_page_uri": "/teas?page=1"}', {}, "2 teas, partial"),
        (
            "No teas found.\n\nStatistics:\n- Fetched none\n- Matched none\n- Used a call",
            {},
            "No teas found.",
        ),
        ("🍵 Sencha\n🍵 Assam\n🍵 Hojicha", {}, "3 items · 🍵 Sencha"),
        ('{"zone": "Asia/Tokyo", "day": "Sunday"}', {"to_zone": "Asia/Tokyo"}, "day: Sunday"),
        ('{"winner": "mei", "votes": 9}', {"a": "mei", "b": "tom"}, "winner: mei · votes: 9"),
        ("Search results\nFound 0 errors, 12 in a.py\nfoo", {}, "Found 0 errors, 12 in a.py"),
        (
            "No config found, using defaults\nBuilt 12 pages",
            {},
            "No config found, using defaults · Built 12 pages",
        ),
        ("Results: 8 of 10 passed\n- a ok", {}, "Results: 8 of 10 passed · a ok"),
        (
            "# Tea Search\n**Query:** sencha\n**Total Found:** 214\n\n" + "More. " * 30,
            {},
            "Tea Search · Total Found: 214",
        ),
    ],
)
def test_a_row_gives_the_outcome(text, arguments, summary):
    assert row(text, arguments=arguments).result_summary() == summary


def test_a_count_of_failures_comes_before_other_counts():
    def run(n):
        return {"name": f"Run {n}", **{f"{kind}_count": n for kind in "abcdefgh"}, "failed_count": n}

    assert glance([run(1), run(2)])[0].startswith("name failed_count")


def test_an_order_shows_its_total_bare_and_folds_its_zeros():
    taxes = {f"{kind}_tax": "0.00" for kind in ("cart", "shipping", "discount", "total")}
    lines = glance({"id": 1042, "status": "done", "currency": "GBP", **taxes, "total": "23.45"})
    assert lines[:3] == ["#1042 done", "currency GBP", "total 23.45"]


def test_a_short_remark_stays_open_however_it_is_spaced():
    text = "# Teas\n\nShowing 1-2\nMore may follow.\n\n## 1. Sencha\nTins: 4\n\n## 2. Assam\nTins: 9"
    assert "More may follow." in in_terminal(row(text), 80, limit=20)


def test_a_bold_number_and_a_line_in_italics_lose_their_marks():
    shown = in_terminal(row("# Comments\n\n- **#901** by **Mei**\n  *Nair P, Lin M*\n- *test*"), 80, limit=20)
    assert "#901 by Mei" in shown and " Nair P, Lin M" in shown and "*test*" in shown


def test_the_name_of_who_changed_a_record_is_not_its_title():
    board = {"id": 11, "changed_by_name": "Priya", "board_title": "Weekly sales", "a": 1, "b": 2, "c": 3}
    assert glance(board)[0] == "#11 Weekly sales"


def test_the_row_of_an_untitled_order_starts_with_its_status():
    money = {f"{kind}_money": {"amount": 1, "currency": "USD"} for kind in ("total", "tax", "tip")}
    lines = [{"name": "Sencha", "tins": 3}, {"name": "Assam", "tins": 1}]
    order = {
        "uid": "x" * 30,
        "state": "OPEN",
        "created_at": "2026-03-28T09:00:00Z",
        "lines": lines,
        "net": money,
    }
    assert row(json.dumps({"order": order}), "mcp__any__get_order").result_summary() == "OPEN · 2 lines"


def test_the_name_of_a_stream_is_no_summary():
    assert row("--- stdout ---\n1 of 3 tests failed").result_summary() == "1 of 3 tests failed"


def test_a_narrow_list_folds_its_class():
    assert (
        glance([{"name": name, "tins": 1 + n, "$type": "Tea"} for n, name in enumerate("AB")])[0]
        == "name tins"
    )


def test_a_record_that_holds_its_own_form_is_a_tree():
    def branch(depth):
        return {"op": "+", "left": branch(depth - 1), "right": [branch(depth - 1)]} if depth else {"n": 1}

    for value in (branch(5), [branch(5)]):
        lines = glance(value)
        assert "left: 3 fields" in lines and not any("left.left" in line for line in lines)


@pytest.mark.parametrize(
    ("members", "line"),
    [
        ({"expected": "Hello", "actual": "hello"}, "actual hello"),
        (
            {"at": "2026-03-28T09:00:00Z", "tokyo": "2026-03-28T18:00:00+09:00"},
            "tokyo 2026-03-28 18:00 +09:00",
        ),
        ({"fluid": 250}, "fluid 250"),
        ({"version": "3.10"}, 'version "3.10"'),
    ],
)
def test_a_fact_that_only_resembles_a_repeat_an_id_or_a_price_is_shown_as_it_is(members, line):
    assert line in glance({"name": "x", **members})
