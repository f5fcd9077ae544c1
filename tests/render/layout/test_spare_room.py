"""What a card does not fold while its first screen has room."""

import pytest

from tests.kit.results import glance, in_html, in_terminal, row

JOB = "7c1e42d0-93ab-4f57-8a21-5be0d6c3f914"
REPORT = {"title": "March", "status": "done", "pages": 12, "created_at": "2026-03-28T09:00:00Z"}
FILES = {"pdf_url": "https://files.example/march.pdf", "icon_url": "https://files.example/pdf"}


def screen(value, arguments=None, tool="tool"):
    return "\n".join(line for line in glance(value, arguments, tool) if not line.startswith("+"))


def test_a_short_record_shows_its_id_and_its_addresses():
    shown = screen({"id": JOB, **REPORT, "downloads": FILES, "api_url": "https://api.example/7"})
    assert f"id {JOB}" in shown
    assert "https://files.example/march.pdf" in shown
    assert "icon_url" not in shown
    assert "api_url" not in shown


def test_the_id_that_the_call_gave_is_no_news():
    assert screen({"id": JOB, **REPORT, "owner_id": 7}, {"report": JOB}).count(JOB) == 1


def test_a_long_text_leaves_no_room_for_an_address():
    text = "\n".join(f"Line {n} of the report." for n in range(18))
    assert "march.pdf" not in screen({**REPORT, "body": text, "downloads": FILES})


def test_a_long_record_with_no_title_shows_its_id():
    response = {"orderId": 4061722913} | {f"figure_{letter}": 2.5 for letter in "abcdefghijklmnopqrstuvw"}
    assert "4061722913" in screen({"venue": "spot", "fees": {"paid": 2}, "response": response}, tool="order")


def test_rows_of_figures_keep_the_long_name_that_they_open_with():
    wallets = [{"rank": n, "wallet": f"0x{n}a{'62f0' * 9}ab", "score": 90 - n} for n in (1, 2, 3)]
    assert glance(wallets)[0].split() == ["wallet", "rank", "score"]


def test_rows_that_words_tell_apart_do_not_open_with_an_address():
    builds = [{"log": f"https://ci.example/{name}.txt", "target": name} for name in ("web", "cart")]
    assert glance(builds)[0].split()[0] == "target"


def test_a_list_of_pages_beside_another_list_keeps_its_links():
    topics = [{"title": name, "url": f"https://forum.example/{name}"} for name in ("Sencha", "Assam")]
    posts = [{"username": "mei", "likes": 4}, {"username": "tom", "likes": 9}]
    assert "Sencha" in glance({"topics": topics, "posts": posts})


def test_a_sum_in_a_currency_comes_before_codes():
    codes = {f"Posting_{letter}_Code": letter * 9 for letter in "ABCDEFGH"}
    rows = [
        {"Name": name} | {key: name + code for key, code in codes.items()} | {"Balance_EUR": 7.5 * len(name)}
        for name in ("Kiosk", "Harbour", "Inn")
    ]
    assert glance(rows)[0].split()[:2] == ["Name", "Balance_EUR"]


@pytest.mark.parametrize(
    ("key", "numbers", "shown"),
    [
        ("Restocked", [1774656000, 1774569600, 1774483200], "2026-03-28"),
        ("Restocked", [1774656000, 1774569600, 1774483201], "1774656000"),
        ("retention_ms", [1209600000, 2592000000, 1814400000], "1209600000"),
        ("retained", [1209600000, 2592000000, 1814400000], "1209600000"),
        ("hz", [1800000000, 1800060000, 1800120000], "1800060000"),
        ("1", [1774656000, 1774659600, 1774663200], "2026-03-28 01:00"),
        ("1", [1774656000, 1774656001, 1774656002], "1774656001"),
        ("1", [1200000000, 1500000000, 1800000000], "1500000000"),
    ],
)
def test_round_epochs_are_times_only_where_their_name_allows_it(key, numbers, shown):
    assert shown in screen([{"tea": f"Tea {n}", key: value} for n, value in enumerate(numbers)])


def test_many_short_names_share_lines_and_other_items_do_not():
    names = [f"tea-{n}" for n in range(60)]
    assert " ".join(glance(names)) == ", ".join(names)
    assert glance([f"tea {n}" for n in range(60)])[:2] == ["tea 0", "tea 1"]


def test_permissions_in_words_are_a_column():
    shares = [{"share": "IPC", "permissions": "READ ONLY"}, {"share": "SHOP", "permissions": "READ, WRITE"}]
    assert "SHOP READ, WRITE" in glance(shares)


@pytest.mark.parametrize(
    "markup", ["<p>10<sup>6</sup> cells</p>", "<jats:p>10<jats:sup>6</jats:sup> cells</jats:p>"]
)
def test_an_exponent_keeps_its_mark(markup):
    assert "10^6 cells" in glance({"title": "Yeast", "abstract": markup})


def test_an_index_does_not_join_the_number_after_it():
    assert "log2 8 is 3" in glance({"title": "Logs", "abstract": "<p>log<sub>2</sub>8 is 3</p>"})


def test_a_scholarly_abstract_is_shown_as_its_words():
    abstract = "<jats:p>Hot water makes <jats:italic>sencha</jats:italic> bitter.</jats:p>"
    assert "Hot water makes sencha bitter." in glance({"title": "Brewing", "abstract": abstract})


@pytest.mark.parametrize(
    ("key", "is_a_time"),
    [
        ("duedate", True),
        ("timecreated", True),
        ("valid_from", True),
        ("candidate", False),
        ("timeused", False),
    ],
)
def test_an_epoch_is_a_time_under_a_name_that_runs_its_words_together(key, is_a_time):
    assert ("2027-01-07" in screen({"name": "Report", key: 1799366341})) == is_a_time


def test_another_records_name_is_no_title():
    term = {"id": 7, "term": "API", "language": "en", "source_id": 3, "source_name": "Private Pack"}
    assert glance(term)[0] == "#7"


def test_a_meshs_figures_come_before_its_rows_of_numbers():
    figures = {"vertex_count": 36, "face_count": 12, "width": 20, "height": 20, "format": "binary"}
    assert (
        glance({"normals": [[0, 0, 1]] * 12, "corners": [[1, 2, 3]] * 36} | figures)[0] == "vertex_count 36"
    )


def test_one_row_with_deep_fields_is_drawn_as_a_record():
    steps = [{"type": "cursor", "config": {"servers": {"shop": {"command": "run", "env": {"URL": "a"}}}}}]
    assert "config.servers.shop.command run" in glance(steps)


def test_a_rule_after_the_last_record_is_not_drawn():
    found = row("Name: a\nTins: 4\n---\nName: b\nTins: 5\n\n---\nTook 2 s")
    assert "Took 2 s" in in_terminal(found)
    assert "---" not in in_terminal(found)


def test_a_fence_keeps_the_path_on_its_first_line():
    found = row("```path=notes/a.md\nHot.\n```\n\n```path=notes/b.md\nCold.\n```")
    assert "path=notes/b.md" in in_terminal(found)
    assert "path=notes/b.md" in in_html(found)


@pytest.mark.parametrize(
    ("value", "line"),
    [
        ({"ram": dict.fromkeys("abcdefgh", 2.5), "swap": dict.fromkeys("tuvwx", 0)}, "swap.t 0"),
        ({"success": True, "data": {"conn_id": JOB, "path": "a.db"}, "a": None, "b": None, "c": None}, JOB),
        ({"total": {"page_count": 16}, "maps": [{"url": "a", "n": n} for n in (7, 9)]}, "page_count: 16"),
    ],
)
def test_a_small_result_shows_it(value, line):
    assert line in screen(value)


def test_a_heading_of_a_table_has_no_marks_for_bold():
    assert "**" not in in_terminal(
        row("| | **Sencha** | **Assam** |\n|---|---|---|\n| Tins | 4 | 9 |\n| g | 1 | 2 |")
    )


def test_numbers_share_lines_and_strings_of_digits_keep_their_quotes():
    assert glance([1, 2.5, -3]) == ["1, 2.5, -3"]
    assert glance(["1", "2"]) == ['"1", "2"']


def test_the_object_that_the_tool_is_named_after_is_opened_where_there_is_room():
    answer = {"summary": "Got the device.", "data": {"device": {"name": "Cellar", "access": "by cable"}}}
    assert "by cable" in screen(answer, tool="get_device")


@pytest.mark.parametrize("code", [2023000000, 2026032809])
def test_a_number_that_starts_with_its_year_is_no_epoch(code):
    assert str(code) in screen([{"area": area, "time": code} for area in "ab"])


def test_hours_go_by_their_time_and_not_by_a_word_that_repeats():
    figures = {"temp": 18, "rain": 0, "wind": 7, "gusts": 9}
    hours = [
        {"time": f"2026-03-28T1{n}:00:00Z", "sky": sky} | {key: value + n for key, value in figures.items()}
        for n, sky in enumerate(["clear", "clear", "cloudy"])
    ]
    assert glance(hours)[0].split()[:2] == ["time", "sky"]


def test_a_rows_errors_are_a_column_and_a_cut_line_is_marked():
    error = {"severity": "error", "message": "The tactic failed:\n" + "a long goal " * 20, "line": 12}
    attempts = [{"tactic": "rfl", "diagnostics": [error]}, {"tactic": "simp", "diagnostics": []}]
    assert "rfl The tactic failed: …" in glance(attempts)
