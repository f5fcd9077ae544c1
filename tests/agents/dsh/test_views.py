import pytest

from tests.kit.logs import call, card
from toolview import present


def envelope(content):
    return f"<path>/w/a.py</path>\n<type>file</type>\n<content>\n{content}\n</content>"


def numbered(*numbers):
    return [{"number": number, "text": "x"} for number in numbers]


WINDOW = envelope("2: x\n3: x\n\n(Showing lines 2-3 of 9. Use offset=4 to continue.)")
READ = {"path": "/w/a.py", "offset": 2, "lines": numbered(2, 3), "totalLines": 9, "lang": "py"}
MATCHES = {
    "shape": "matches",
    "files": [{"path": "a", "matches": [{"lineNumber": 1, "line": "x"}]}],
    "truncated": True,
    "total": 1204,
}
SPILL = "\n\n(Omitted 5000 bytes. Full formatted result stored at: /s/out.txt. Use read with offset/limit.)"
INVALID_READS = {
    "offset zero": {"offset": 0},
    "offset true": {"offset": True},
    "offset fraction": {"offset": 1.5},
    "offset text": {"offset": "2"},
    "total negative": {"totalLines": -1, "lines": []},
    "total true": {"totalLines": True, "lines": []},
    "total fraction": {"totalLines": 9.5},
    "total null": {"totalLines": None},
    "line before offset": {"lines": numbered(1, 2)},
    "line repeated": {"lines": numbered(2, 2)},
    "line decreasing": {"lines": numbered(3, 2)},
    "line past total": {"lines": numbered(2, 10)},
    "line true": {"offset": 1, "lines": numbered(True)},
    "line fraction": {"lines": numbered(2.5)},
    "text missing": {"lines": [{"number": 2}]},
    "path number": {"path": 1},
    "lang null": {"lang": None},
}


def test_a_read_says_its_window_and_where_to_continue():
    cut = {"by": "tool", "shown": 2, "total": 9, "resume": "offset=4", "unit": "lines"}
    assert (
        card("read", text=WINDOW, meta=READ)
        == card("read", text=WINDOW)
        == {"card": "read", **READ, "cuts": [cut]}
    )
    row = present(call("read", {"file_path": "/w/a.py", "offset": 2}, WINDOW, meta=READ, cwd="/w"))
    assert (row.kind, row.summary, row.result_summary()) == ("read", "a.py", "lines 2–3 of 9")


@pytest.mark.parametrize(
    ("change", "summary"),
    [
        ({"lines": []}, "no lines from line 2 of 9"),
        ({"lines": [], "offset": 1, "totalLines": 0}, "empty file"),
        ({"lines": numbered(4, 9)}, "lines 4–9 of 9"),
        ({"lines": numbered(1), "offset": 1}, "line 1 of 9"),
    ],
)
def test_valid_read_windows(change, summary):
    assert present(call("read", text=WINDOW, meta=READ | change)).result_summary() == summary


@pytest.mark.parametrize("change", INVALID_READS.values(), ids=INVALID_READS)
def test_invalid_read_meta_declines(change):
    assert card("read", text=WINDOW, meta=READ | change)["card"] == "generic"


@pytest.mark.parametrize("key", ["path", "offset", "lines", "totalLines"])
def test_read_meta_without_a_required_key_declines(key):
    assert card("read", text=WINDOW, meta={k: v for k, v in READ.items() if k != key})["card"] == "generic"


def test_a_read_declines_for_an_error_or_another_text():
    assert card("read", text=WINDOW, meta=READ, state="error")["card"] == "generic"
    assert card("read", text="something else", meta=READ)["card"] == "generic"


def test_a_capped_read_from_text_invents_no_total():
    found = card("read", text=envelope("(Output capped. Showing lines 2-1. Use offset=2 to continue.)"))
    assert (found["offset"], found["lines"], "totalLines" in found) == (2, [], False)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("read", WINDOW.replace("offset=4", "offset=5")),
        ("read", WINDOW.replace("3: x", "03: x")),
        ("grep", "Found 2 matches\n\na\nLine 1: x"),
        ("grep", "Found 1 match\n\na\nLine 1: x\nstray"),
        ("glob", "a\n\nb"),
        (
            "web_search",
            "Sources:\n- nonsense\n\nCite the relevant URLs above as markdown links in your answer.",
        ),
    ],
)
def test_text_that_does_not_write_back_is_generic(name, text):
    assert card(name, text=text)["card"] == "generic"


def test_searches():
    assert present(call("grep", meta=MATCHES)).result_summary() == "1 of 1,204 matches"
    assert card("grep", meta=MATCHES)["cuts"] == [
        {"by": "tool", "shown": 1, "total": 1204, "unit": "matches"}
    ]
    nothing = {"shape": "paths", "paths": [], "truncated": False, "total": 0}
    assert card("glob", meta=nothing) == card("glob", text="No files found") == {"card": "search", **nothing}


@pytest.mark.parametrize(
    "change",
    [
        {"total": -1},
        {"total": None},
        {"truncated": 1},
        {"shape": "paths"},
        {"files": [{"path": "a", "matches": [{"line": "x"}]}]},
        {"files": [{"path": "a", "matches": [{"lineNumber": 0, "line": "x"}]}]},
    ],
)
def test_invalid_search_meta_declines(change):
    assert card("grep", meta=MATCHES | change)["card"] == "generic"


def test_web_cards_stand_alone_and_hold_no_copy_of_the_text():
    meta = {"sources": [{"url": "https://a.example"}], "answer": "Yes.", "truncated": False}
    assert card("web_search", {"queries": ["a", "b"]}, meta=meta) == {
        "card": "web",
        "kind": "search",
        "title": "a, b",
        **meta,
    }
    assert card("web_search", meta=meta | {"sources": [{"url": "u", "title": None}]})["card"] == "generic"
    fetched = {"url": "https://a.example", "statusCode": 404, "truncated": False}
    row = present(
        call("web_fetch", {"url": "u"}, "Fetched https://a.example (HTTP 404)\n\nGone.", meta=fetched)
    )
    assert (row.card.body, row.to_dict()["card"].get("body"), row.card.title, row.result_summary()) == (
        "Gone.",
        None,
        "u",
        "HTTP 404",
    )


def test_diffs_count_changed_lines_and_invent_no_numbers():
    found = card("edit", meta={"diffs": [{"path": "a", "oldText": "1\n2\n3", "newText": "1\nx\ny\n3"}]})
    hunks = [{"lines": [" 1", "-2", "+x", "+y", " 3"]}]
    assert found == {"card": "diff", "files": [{"path": "a", "hunks": hunks}], "added": 2, "removed": 1}


def test_an_empty_diff_list_declines_unless_a_file_was_created():
    arguments, meta = {"content": "a\nb\n"}, {"diffs": []}
    assert card("write", arguments, envelope("Created file"), meta=meta)["files"][0]["hunks"][0]["lines"] == [
        "+a",
        "+b",
    ]
    assert card("write", arguments, envelope("Updated file"), meta=meta)["card"] == "generic"
    assert card("edit", arguments, meta=meta)["card"] == "generic"


@pytest.mark.parametrize(
    ("text", "output", "code", "signal"),
    [
        ("done\n", "done\n", 0, None),
        ("(no output)\n[exit code: 3]", "", 3, None),
        ("x\n[exit code: 3]\n", "x\n[exit code: 3]\n", 0, None),
        ("x\n[timed out after 5ms]\n[killed by signal: SIGKILL]", "x", None, "SIGKILL"),
        ("a\n\n[...]\n\nz\n[exit code: 2]" + SPILL, "a\n\n[...]\n\nz", 2, None),
        ("started background job bash-1", "", None, None),
        (
            "x\n[still running after 5ms; moved to background job bash-1]\nIt keeps running.",
            "x\n",
            None,
            None,
        ),
    ],
)
def test_the_true_exit_status(text, output, code, signal):
    found = card("bash", {"command": "c", "description": "d"}, text)
    assert (found["output"], found.get("exitCode"), found.get("signal")) == (output, code, signal)


def test_a_spill_says_who_cut_how_much_and_where_the_rest_is():
    cut = {"by": "agent", "unit": "bytes", "omitted": 5000, "storedAt": "/s/out.txt"}
    assert card("bash", {"command": "c"}, "a\n\n[...]\n\nz" + SPILL)["cuts"] == [cut]


def test_a_pending_call_has_its_kind_and_title():
    row = present(call("bash", {"command": "make\ntest", "description": "Build"}, None, state="running"))
    assert (row.kind, row.summary, row.card, row.result_summary()) == ("execute", "make test", None, None)


def test_todos():
    todos = [{"content": "a", "status": "completed"}]
    assert card("todo_write", {"todos": todos}) == {"card": "todo", "items": todos}
    assert card("todo_write", {"todos": [{"content": "a", "status": "lost"}]})["items"] == [
        {"content": "a (lost)", "status": "pending"}
    ]
