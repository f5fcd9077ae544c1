"""A list opens on the columns that tell its rows apart, and folds the rest."""

import json

from tests.kit.results import glance, in_terminal, row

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


def test_dates_of_mixed_forms_are_the_time_of_their_rows():
    def paper(n, date):
        return {"title": f"P{n}", **{f"words_{at}": f"{'long ' * 5}{at}{n}" for at in range(6)}, "date": date}

    assert "2021" in glance([paper(1, "2021"), paper(2, "March 2023")])[1]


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


def test_the_facts_after_a_list_do_not_push_its_rows_out():
    teas = [{"name": f"Tea {n}", "tins": n} for n in range(12)]
    answer = {"green": teas, "black": teas[:2], "run": {f"setting_{n}": f"w{n}" for n in range(30)}}
    lines = glance(answer)
    assert "Tea 11 11" in lines
    assert sum(line.startswith("run.setting") for line in lines) == 12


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


def test_a_count_of_failures_comes_before_other_counts():
    def run(n):
        return {"name": f"Run {n}", **{f"{kind}_count": n for kind in "abcdefgh"}, "failed_count": n}

    assert glance([run(1), run(2)])[0].startswith("name failed_count")


def test_a_narrow_list_folds_its_class():
    assert (
        glance([{"name": name, "tins": 1 + n, "$type": "Tea"} for n, name in enumerate("AB")])[0]
        == "name tins"
    )


def test_rows_of_numbers_go_by_their_addresses():
    visits = [{"VisitedUrl": f"https://tea.example/{page}", "Sessions": n} for n, page in enumerate("ab", 7)]
    assert "https://tea.example/b 8" in glance(visits)


def test_rows_of_numbers_do_not_go_by_their_pictures():
    pages = [
        {"clicks": n, "thumbnail": f"https://img.example/{n}", "url": f"https://tea.example/{n}"}
        for n in (3, 5)
    ]
    assert glance(pages)[0] == "clicks url"


def test_requests_show_their_addresses_even_those_of_an_api_and_those_that_repeat():
    sent = [("GET", "teas", 200), ("POST", "orders", 500), ("GET", "teas", 200)]
    requests = [
        {"id": n, "method": method, "url": f"https://shop.example/api/{path}", "status": status}
        for n, (method, path, status) in enumerate(sent, 1)
    ]
    assert glance(requests)[:3] == [
        "id method status url",
        "1 GET 200 https://shop.example/api/teas",
        "2 POST 500 https://shop.example/api/orders",
    ]


def test_addresses_of_several_schemes_stand_beside_their_method():
    urls = ["https://shop.example/api/teas", "chrome-extension://scales/weigh.js", "https://shop.example/"]
    requests = [
        {"status": 200 + n, "size": n, "method": "POST" if n else "GET", "url": url}
        for n, url in enumerate(urls)
    ]
    assert glance([request | {"cached": None, "took": 4} for request in requests])[0].startswith(
        "method status url "
    )


def test_a_list_never_opens_on_its_row_numbers_alone():
    entries = [f"{n}. url: https://shop.example/api/{path}\n   method: GET" for n, path in enumerate("ab", 1)]
    assert "https://shop.example/api/b" in in_terminal(row("\n\n".join(entries)), 120, limit=20)


def test_the_address_of_a_record_itself_stays_folded():
    runs = [{"id": n, "attempts": n + 2, "url": f"https://api.shop.example/runs/{n}.json"} for n in (7, 8)]
    assert glance(runs) == ["id attempts", "7 9", "8 10", "+ 1 more column: url"]


def test_the_one_long_text_of_untitled_rows_shows_whatever_it_is_called():
    chores = [
        {
            "chore": f"Count the tins on shelf {n}.\nThen write the number in the book that hangs by the door.",
            "team": "the morning shift" if n % 2 else "the late shift",
            "status": "done",
            "priority": n % 3,
            "createdAt": f"2026-03-{n}T08:00:00Z",
            "finishedAt": f"2026-03-{n}T09:00:00Z",
        }
        for n in range(10, 22)
    ]
    assert "Count the tins on shelf 10." in glance(chores)[1]


def test_rows_of_figures_open_with_their_only_id():
    books = [
        {"Title": "Tea", "Score": n, "Pages": n * 90, "Catalogue ID": f"/presses/{press}/tea"}
        | {"Language": "English", "Binding": "cloth"}
        for n, press in enumerate(["harbour", "valley_house"], 1)
    ]
    assert glance(books)[1] == "/presses/harbour/tea 1 90"


def test_a_long_address_does_not_push_out_the_status_of_its_response():
    entries = [
        {
            "startedDateTime": f"2026-03-28T09:{n}:00Z",
            "time": n * 3,
            "request": {
                "method": "GET" if n % 2 else "POST",
                "url": f"https://shop.example/api/teas?q={'sencha+' * n}",
            },
            "response": {"status": 500 if n == 11 else 200},
        }
        for n in range(10, 24)
    ]
    assert "response.status request.url" in glance(entries)[0]


def test_rows_that_have_a_name_keep_their_figures_before_a_long_text():
    quotes = [
        {"symbol": f"TEA{n}", "price": n, "about": f"Sells tea in {n} towns. " * 8}
        | {
            name: n * 1000 + at
            for at, name in enumerate(("change", "cap", "ratio", "volume", "beta", "dividend"))
        }
        for n in range(10, 24)
    ]
    assert glance(quotes)[0].startswith("symbol price change cap ratio volume beta dividend")
