"""A row counts what came back, and gives a cause, where a result's first words would say nothing."""

import json

import pytest

from tests.kit.results import row

LISTING = """total 12
drwxr-xr-x 2 mei shop 4096 Mar 28 09:11 .
drwxr-xr-x 9 mei shop 4096 Mar 28 09:11 ..
-rw-r--r-- 1 mei shop  382 Mar 28 09:11 spring teas.tsv
-rw-r--r-- 1 mei shop   46 Mar 28  2025 notes.md"""
FOLDER = "Contents of folder:\n\nSpring prices (ID: 1az59q)\nBudget 2027 (ID: 1E2b5E)\nnotes.md (ID: 1dUttw)"
BULLETS = "- Sencha\n- Assam\n- Oolong"
UP = {"status": "ok", "latency": 1}
HEALTH = {"db": UP, "cache": UP, "queue": {"status": "down", "latency": 0, "error": "Refused"}}
ORDER = {
    "customer": {"id": 1, "name": "Mei"},
    "product": {"id": 2, "name": "Sencha"},
    "order": {"id": 3, "name": "#1003", "status": "failed"},
}
LOG = "2026-03-28T09:11:00Z Starting\n2026-03-28T09:11:02Z Error: no tea"


def found(value, tool="tool"):
    return row(value if isinstance(value, str) else json.dumps(value), f"mcp__any__{tool}")


@pytest.mark.parametrize(
    ("value", "summary"),
    [
        (LISTING, "2 items · spring teas.tsv, notes.md"),
        (FOLDER, "Contents of folder: 3 items"),
        ({"ok": True, "messages": [], "has_more": False, "pin_count": 0, "pinned_ts": None}, "no results"),
        ({"engine": "regex", "issues_count": 0, "issues": []}, "engine: regex · issues_count: 0 · 0 issues"),
        ({"data": [{"a": 1}, {"a": 2}], "errors": [{"message": "Shard 2 is down"}]}, "2 rows · 1 error"),
        ({"allowed": False, "order_id": "A-1", "tins": 4}, "allowed: false · order_id: A-1 · tins: 4"),
        ({"passed": [], "failed": [{"test": 7}]}, "failed: 1 item · test: 7"),
        ({"data": [{"a": 1}, {"a": 2}], "errors": [None, "", "No errors"]}, "2 rows"),
        ({"id": "u1", "fans": [], "fans_count": 1204}, "id: u1 · fans_count: 1204"),
        ({"balance": 0, "payments": [], "has_more": False}, "balance: 0 · has_more: false"),
        ({"message": "获取库存未成功", "data": {"tins": 0}}, "获取库存未成功"),
        ({"total_count": 0, "total_pages": 0, "next_cursor": "1000:1:0", "results": []}, "no results"),
        ({"results": [{"kind": "teas", "total": 0, "teas": []}]}, "1 row · kind: teas · total: 0"),
        ({"data": [{"a": 1}, {"a": 2}], "errors": [0, 3]}, "2 rows · 2 errors"),
        (f"Connected to the shop.\n\nTeas:\n{BULLETS}", "Teas: 3 items"),
        (f"{LISTING}\n\nExit code: 0", "2 items · spring teas.tsv, notes.md"),
        ({"customer": None, "invoices": [], "has_more": False}, "has_more: false"),
        ({"id": "j7", "status": "Completed", "disposition": "Error"}, "j7 · Error"),
        (HEALTH, "3 items · 1 down"),
        ({"logs": LOG}, "logs: 2026-03-28T09:11:02Z Error: no tea"),
        ({"id": "a7", "items": [{"tins": 4, "bags": 9}]}, "items: 1 item · tins: 4 · bags: 9"),
        ({"shelfId": "shelf_18f2a0c4be1", "tins": 4}, "tins: 4 · shelfId: shelf_18f2a0c4be1"),
        ({"status": "success", "message": "获取库存成功", "data": {"tins": 4}}, "tins: 4"),
    ],
)
def test_the_row(value, summary):
    assert found(value).result_summary() == summary


@pytest.mark.parametrize("rest", [f"old:\n{LISTING}", "ls: cannot open 'old': Permission denied"])
def test_a_listing_that_goes_on_is_not_counted_by_its_start(rest):
    assert "items" not in found(f"{LISTING}\n\n{rest}").result_summary()


def test_an_empty_page_beside_a_figure_is_not_called_empty():
    assert found({"messages": [], "has_more": False, "deleted": 4}).result_summary() != "no results"


def test_a_search_counts_results():
    hits = [{"name": "Sencha"}, {"name": "Assam"}]
    assert row(json.dumps(hits), "mcp__any__search", {"query": "tea"}).result_summary() == "2 results"
    assert found(hits, "search_teas").result_summary() == "2 teas"


@pytest.mark.parametrize("words", ["No error", "none", "OK", "n/a"])
def test_an_error_field_that_says_all_is_well_is_no_failure(words):
    assert not found({"tins": 4, "error": words}).looks_failed
    assert found({"tins": 4, "error": "No tea"}).looks_failed


def test_things_of_several_kinds_are_no_list_although_each_has_an_id_and_a_name():
    assert found(ORDER, "get_order").result_summary() == "#1003 · failed"


@pytest.mark.parametrize(
    "text",
    [
        f"Registered!\n\nNext steps:\n{BULLETS}",
        f"No teas found in shop #12 (Filter: green)\n\nDebug info:\n{BULLETS}",
        f"Available teas:\n{BULLETS}\n\nNote: The search timed out.",
    ],
)
def test_a_list_that_is_not_the_whole_answer_is_not_counted(text):
    assert "3 items" not in found(text).result_summary()
    assert found(text).result_summary().startswith(text[:11])


def test_a_note_that_is_tagged_as_an_error_is_no_log():
    notes = "[decision] **Store pence**: no floats.\n\n[error] **Double charge**: a retry sent it twice."
    assert found(notes).result_summary().startswith("[decision] Store pence")


def test_many_tags_before_a_table_are_read_without_backtracking():
    text = "[tag: tea] " * 60 + "Green teas\n\n| Tea | Tins |\n|---|---|\n| Sencha | 4 |\n| Assam | 9 |"
    assert found(text).result_summary() == "2 rows"


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (
            " a.py | 2 +-\n b.png | Bin 0 -> 9 bytes\n 2 files changed, 1 insertion(+)\n",
            "2 files changed, 1 insertion(+)",
        ),
        (f"### Brew\n\nHot.\n\n{'-' * 32}\n\n### Store\n\n#### Tins\n\nDry.", "2 sections · Brew"),
        (
            " a.py | 9 +\n 1 file changed\n\n b.py | 2 +\n 1 file changed, 2 insertions(+)",
            "a.py | 9 + · 1 file changed · b.py | 2 + · 1 file changed, 2 insertions(+)",
        ),
        (f"## build\n\nok\n\n{'-' * 20}\n\n## test\n\nError: refused", "ok · Error: refused"),
        (f"# Brew\n\nHot.\n\n# Pour\n\nSlow.\n\n{'-' * 20}\n\n# Store\n\nDry.", "Brew"),
        ('[{"id": 1, "title": "# of orders"}]', "1 row · # of orders"),
        ("### Brew\n\nHot.\n\n---\n\n### Store\n\nDry.", "Brew"),
        (f"# Tea\n\nHot.\n\n{'-' * 32}\n\nPrinted in Uji.", "Tea"),
        ('[{"id": 4, "user": "mei", "body": "## The plan\\n\\nBrew."}]', "1 row · The plan"),
    ],
)
def test_a_row_gives_the_sum_of_a_diffstat_and_counts_joined_documents(text, summary):
    assert row(text).result_summary() == summary


def test_a_count_of_hits_speaks_for_their_tables_however_long_its_query_is():
    tables = "".join(
        f"\n\n### {day}\n| Id | Title |\n|---|---|\n| 1 | Leak |" for day in ("Monday", "Friday")
    )
    found = row(f'Found 2 notes matching "kettles that leak at the lid or at the spout"{tables}')
    assert found.result_summary() == 'Found 2 notes matching "kettles that leak at the lid or at the spout"'


def test_a_lead_is_followed_by_its_fenced_value():
    assert (
        row('The script returned:\n```json\n"Dark mode"\n```').result_summary()
        == 'The script returned: "Dark mode"'
    )
