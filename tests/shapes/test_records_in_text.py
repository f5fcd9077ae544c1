"""Lists of records that a server writes for people, with headings and labels."""

import pytest

from tests.kit.results import in_html, kind, main_card, row


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "Machines\n\nweb (ID: 100)\n  - Status: up\n  - Cores: 4\n\ndb (ID: 101)\n  - Status: up\n  - Cores: 8",
            {"Title": "web (ID: 100)", "Status": "up", "Cores": 4},
        ),
        (
            "- ID 4: **Sencha** (draft)\n  👤 Author: Mei\n\n- ID 5: **Assam** (draft)\n  👤 Author: Tom",
            {"Title": "ID 4: Sencha (draft)", "👤 Author": "Mei"},
        ),
        (
            "TOTAL: 2\n\nITEM_1:\n  title: Sencha\n  tins: 4\n\nITEM_2:\n  title: Assam\n  tins: 9",
            {"ITEM": 1, "title": "Sencha", "tins": 4},
        ),
    ],
)
def test_each_heading_over_labels_is_a_record(text, first):
    records = main_card(row(text)).to_records()
    assert len(records) == 2
    assert records[0] == first


@pytest.mark.parametrize(
    "text",
    [
        "class Tea {\n  name: string\n}\nclass Tin {\n  name: string\n}",
        ".a\n  color: red\n\n.b\n  color: blue",
        "s3: # bucket\n  region: eu\n  size: 1\nec2: # vm\n  region: us\n  size: 2",
        "I tried the first.\n- Note: slow.\n\nThen the second.\n- Note: needs a key.",
        "Collecting foo\n  WARNING: Retrying\n\nCollecting bar\n  WARNING: Retrying",
        "def brew():\n  water: int\ndef pour():\n  water: int",
    ],
)
def test_code_prose_and_logs_are_no_lists_of_records(text):
    assert "card" not in kind(text) and kind(text) != "table"


def test_a_labelled_range_says_that_a_list_is_a_page():
    text = "RESULTS: 4-5 of 7 (offset=3)\n\nRESULT_1:\n  title: a\n  n: 1\n\nRESULT_2:\n  title: b\n  n: 2"
    assert row(text, "mcp__any__find_notes").result_summary() == "2 of 7 notes"


def test_a_total_that_is_written_as_a_float_counts():
    text = '{"runs": [{"name": "a"}, {"name": "b"}], "total_entries": 144.0}'
    assert row(text).result_summary() == "2 of 144 runs"


def test_the_row_of_a_write_says_so_and_does_not_repeat_the_title():
    text = "**Post created**\n\n**Title**: January tastings\n**Status**: draft"
    assert row(text, arguments={"title": "January tastings"}).result_summary() == "Post created"


def test_labels_under_a_label_keep_its_name():
    text = "Note: 1\nCard:\n  - Front: a\n  - Back: b\n\nNote: 2\nCard:\n  - Front: c\n  - Back: d"
    assert main_card(row(text)).to_records()[1] == {"Note": 2, "Card.Front": "c", "Card.Back": "d"}


def test_the_id_that_a_whole_list_starts_from_does_not_make_it_partial():
    text = '{"results": [{"uid": 2}, {"uid": 1}], "total": %d, "limit": 20, "from": 2, "next": null}'
    assert not row(text % 2).card.cuts
    assert row(text % 4).card.cuts


def test_an_emoji_before_a_label_is_kept():
    shown = in_html(row("Name: a\n✅ Build: main\n\nName: b\n❌ Build: main"))
    assert "✅" in shown and "❌" in shown


def test_yaml_with_other_keys_after_its_numbered_ones_keeps_its_nesting():
    value = row("node_1:\n  host: a\nnode_2:\n  host: b\ndebug: true").card.value
    assert value == {"node_1": {"host": "a"}, "node_2": {"host": "b"}, "debug": True}


LEGEND = "Teas:\n\nEach result includes:\n- Code: its id\n- Origin: where it grew\n\nChoose by origin.\n\n----------\n\n"
TEAS = "- Title: Sencha\n- Origin: Uji\n----------\n- Title: Assam\n- Origin: Jorhat"


def test_a_legend_with_other_labels_than_its_records_is_no_record():
    assert main_card(row(LEGEND + TEAS)).to_records() == [
        {"Title": "Sencha", "Origin": "Uji"},
        {"Title": "Assam", "Origin": "Jorhat"},
    ]


def test_a_record_whose_title_sounds_like_a_legend_is_counted():
    text = "1. Every page shows a 502\n   Status: failed\n\n2. Loose lid\n   Status: open\n\n3. Dent\n   Status: closed"
    assert row(text).result_summary() == "3 rows · 1 failed"
