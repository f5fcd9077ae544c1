"""Values that a card could draw wrongly: it stays true, whole and harmless."""

import json

import pytest
from msgspec import structs

from tests.kit.results import glance, html, in_html, in_terminal, row
from toolview.cards import JsonCard, TableCard
from toolview.render.html.rows import draw_row


def row_of(card):
    return structs.replace(row("ok"), card=card)


@pytest.mark.parametrize("text", ['"a\x1b[2J"', "a\x1b[2J@sha256:" + "b" * 64])
def test_a_readable_form_holds_no_terminal_control(text):
    rows = [{"n": n, "image": text} for n in (1, 2)]
    assert "\x1b" not in "".join(glance(rows)) + html(rows)


@pytest.mark.parametrize(
    "key", ["created_by", "time_ns", "cpu_time", "bytes_deleted", "last_phone", "start_position", "on_hand"]
)
def test_a_large_number_is_no_time_for_one_word_of_its_name(key):
    assert "UTC" not in html({"name": "job", key: 1500000000})


@pytest.mark.parametrize(
    ("key", "zeros"), [("user_created_at", 0), ("dateAdded", 3), ("last_login", 0), ("startTimeUnixNano", 9)]
)
def test_an_epoch_is_a_time_under_the_name_of_one(key, zeros):
    assert "2017-07-14 02:40 UTC" in html({"name": "job", key: 1500000000 * 10**zeros})


def test_a_range_is_no_sample_and_ids_are_no_series():
    assert "UTC" not in html({"name": "disk", "range": [1073741824, 512]})
    runs = [{"id": 1234567890 + n, "jobs": n} for n in range(4)]
    assert "<svg" not in html([{"repo": name, "runs": runs} for name in "ab"])


def test_words_in_a_column_of_hashes_are_not_cut_like_one():
    digests = [f"{n:02}" + "a" * 38 for n in range(20)] + ["could not be read, since the disk is gone"]
    assert ">could n<" not in html([{"n": n, "digest": digest} for n, digest in enumerate(digests)])


def samples(values, minutes=None):
    times = minutes or range(len(values))
    return [{"time": 1774688400 + 60 * n, "load": value} for n, value in zip(times, values, strict=True)]


def bars(rows):
    return glance(rows)[0].split()[1]


def test_a_sparkline_keeps_a_dip():
    assert bars(samples([100] * 55 + [0] + [100] * 144)).count("▁") == 1


def test_a_sparkline_shows_a_pause_but_not_the_lengths_of_months():
    assert bars(samples([0, 1, 2, 6, 7], [0, 1, 2, 8, 9])) == "▁▂▃·····▇█"
    assert bars([{"month": f"2026-0{n}-01", "load": n} for n in range(1, 9)]) == "▁▂▃▄▅▆▇█"


def test_amounts_are_charted_only_if_their_units_can_be_compared():
    assert "<svg" not in html(samples(["500m", "900m", "1", "2", "750m"]))
    assert "<svg" not in html(samples(["5 USD", "500 JPY", "6 USD", "7 USD", "8 USD"]))
    assert "<svg" in html(samples(["500 ms", "900 ms", "1 s", "2 s", "750 ms"]))


def test_a_dotted_key_and_a_member_with_the_same_path_both_stay():
    found = row(json.dumps({"name": "tea", "a.url": "https://x.example", "a": {"url": "https://y.example"}}))
    for whole in (in_html(found), in_terminal(found, 200)):
        assert "x.example" in whole and "y.example" in whole


def test_a_repeated_column_that_a_type_names_stays():
    rows = [["a", "first", "x", None], ["b", "second", None, "y"]]
    card = TableCard(["type", "a", "a", "b"], rows, missing=[(0, 3), (1, 2)])
    assert "second" in in_html(row_of(card))


BY_YEAR = {2025: "sencha", 2026: "assam"}


@pytest.mark.parametrize(
    "card",
    [
        JsonCard(BY_YEAR),
        TableCard.of([BY_YEAR, BY_YEAR]),
        JsonCard({"sales": BY_YEAR}),
        JsonCard({"name": "tea", "status": BY_YEAR, "sales": [BY_YEAR]}),
        TableCard.of([{"shop": "a", "sales": BY_YEAR}, {"shop": "b", "sales": BY_YEAR}]),
    ],
)
def test_a_programs_dict_may_have_keys_that_are_no_strings(card):
    found = row_of(card)
    assert found.result_summary()
    assert "assam" in in_html(found) and "assam" in in_terminal(found, 200)


def test_a_map_of_records_that_share_no_keys_is_no_table():
    records = {f"k{n}": {"id": f"k{n}", f"own{n}": 1} for n in range(200)}
    assert "<table" not in draw_row(row_of(JsonCard(records)))["html"]


def test_numbers_that_are_equal_only_as_floats_are_not_in_every_row():
    rows = [f'{{"fields": {{"name": "n{n}", "balance": 12345678901234567.0{n}}}}}' for n in (1, 2)]
    assert "In every row" not in in_html(row(f"[{','.join(rows)}]"))


@pytest.mark.parametrize("key", ["statusHistory", "oldState", "prev_state"])
def test_a_past_failure_is_no_problem(key):
    job = {"name": "build", "status": {"phase": "Running", key: {"state": "failed"}}}
    assert row(json.dumps(job)).result_summary() == "build · Running"
