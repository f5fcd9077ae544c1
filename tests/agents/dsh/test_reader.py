import base64
import os

import pytest

from tests.kit.logs import (
    HEADER,
    answered,
    append,
    event,
    fixture,
    logs_in,
    prompted,
    read_log,
    said,
    started,
    write_log,
)
from toolview import ToolviewError
from toolview.agents import DSH
from toolview.logs.index import MessageRef
from toolview.logs.location import Location
from toolview.sessions.discovery.choose_session import choose_session
from toolview.sessions.discovery.log_files import locate_log
from toolview.sessions.log import Log


@pytest.fixture
def calls(tmp_path):
    return lambda *records, **options: read_log(write_log(tmp_path / "s.jsonl", *records, **options))[0]


def requested(call_id):
    return said({"type": "tool-call", "id": call_id, "name": "bash", "arguments": '{"command": "ls"}'})


def test_parallel_results_pair_by_id(calls):
    found = calls(started("a"), started("b"), answered("b", "B", 1005), answered("a", "A", 1020))
    assert [(c.id, c.text, c.duration_ms) for c in found] == [("a", "A", 20), ("b", "B", 5)]


def test_a_call_is_running_until_its_turn_ends(calls):
    assert [(c.state, c.text) for c in calls(started("a"))] == [("running", None)]
    assert [(c.state, c.duration_ms) for c in calls(started("a"), event("turn/end", 2000))] == [
        ("stopped", None)
    ]


def test_a_result_without_its_call_takes_it_from_the_message(calls):
    repair = answered("a", "never started", is_error=True, error={"code": "TOOL_NOT_STARTED"})
    (call,) = calls(requested("a"), requested("never answered"), repair)
    assert (call.name, call.args, call.state, call.duration_ms) == (
        "bash",
        {"command": "ls"},
        "stopped",
        None,
    )


def test_a_result_with_no_trace_of_its_call_has_a_null_name(calls):
    (call,) = calls(answered("a", "text"))
    assert (call.name, call.tool, call.text) == (None, None, "text")


def test_a_pruned_repeat_shows_once_and_a_reused_id_twice(calls):
    pruned = answered("a", "pruned") | {"surfaceOp": {"op": "replace"}}
    found = calls(started("a"), answered("a", "whole"), pruned, started("a"), answered("a", "again"))
    assert [call.text for call in found] == ["whole", "again"]


def test_older_result_layouts(calls):
    content = [{"type": "text", "text": "Error: no"}]
    nested = {
        "source": {"callId": "a"},
        "content": [{"type": "tool-result", "content": content, "isError": True}],
    }
    flat = event("tool/result", callId="b", content=content, isError=True)
    found = calls(started("a"), event("tool/result", message=nested), started("b"), flat)
    assert [(call.state, call.text) for call in found] == [("error", "Error: no")] * 2


@pytest.mark.parametrize("kind", ["code", "ptc"])
def test_sub_calls_stand_under_their_parent(tmp_path, kind):
    def sub_call(parent):
        return event(
            f"tool/{kind}-dispatch-start", parentCallId=parent, subCallId=f"{parent}1", name="t", arguments={}
        )

    path = write_log(tmp_path / "s.jsonl", started("a"), started("b"), sub_call("b"), sub_call("a"))
    with Log.open(Location(path)) as log:
        order = [(ref.id, depth) for ref, depth in log.read_whole().index.in_reading_order()]
    assert order == [("a", 0), ("a1", 1), ("b", 0), ("b1", 1)]


def test_forks(calls):
    old = calls(started("a"), started("b") | {"seq": 5}, header=HEADER | {"version": 0, "seedLength": 5})
    new = calls(
        started("a"), event("session/end-seed", inherited=True), started("b"), event("session/end-seed")
    )
    assert [call.inherited for call in old + new] == [True, False, True, False]


def test_only_the_users_own_messages_are_prompts(tmp_path):
    injected = event("user/message", content=[{"type": "text", "text": "context"}], source={"kind": "plugin"})
    path = write_log(tmp_path / "s.jsonl", prompted("Hi"), injected, said("Hello"), requested("a"))
    with Log.open(Location(path)) as log:
        refs = [ref for ref in log.read_whole().index.entries if isinstance(ref, MessageRef)]
        assert [(m.role, m.text) for m in map(log.load_message, refs)] == [
            ("user", "Hi"),
            ("assistant", "Hello"),
        ]


def test_a_newer_format_is_read_with_a_warning(tmp_path):
    unknown = event("future/thing", name={"not": "a string"})
    found, problems = read_log(
        write_log(tmp_path / "s.jsonl", unknown, started("a"), header=HEADER | {"version": 9})
    )
    assert len(found) == 1
    assert problems == ["dsh format 9 is newer than 4: it is read as far as possible"]


def test_images_and_subagents_of_a_recorded_session():
    with Log.open(Location(fixture("builtin"))) as log:
        refs = {ref.name: ref for ref in log.read_whole().index.calls()}
        image = log.load_call(refs["read_image"], images=True).result.content[1]
    assert base64.b64decode(image.data).startswith((b"\x89PNG", b"RIFF"))
    children = {s.info.id: s.info.title for s in logs_in(fixture("builtin").parents[1]) if s.info.parent}
    assert children[refs["subagent"].child_session] == "Find the callers"
    assert children[refs["subagent_fork"].child_session] == "Take a second look"


def test_an_attachment_id_never_leaves_the_store(tmp_path):
    location = Location(write_log(tmp_path / "sessions/p/s/session.jsonl"))
    (secret := tmp_path / "secret").write_text("secret")
    (objects := tmp_path / "attachments/v1/objects/aa").mkdir(parents=True)
    (objects / ("a" * 64)).symlink_to(secret)
    (objects / ("a" * 63 + "b")).write_text("image")
    assert DSH.attachment(location, "sha256:" + "a" * 63 + "b") == b"image"
    for attachment in ("sha256:" + "a" * 64, "sha256:../../../secret", str(secret)):
        assert DSH.attachment(location, attachment) is None


def test_finding_sessions(scratch_homes):
    root = scratch_homes / "dsh/sessions/p"
    write_log(root / "one/session.jsonl", header=HEADER | {"id": "ab-1"})
    one = write_log(root / "one/session.v10.jsonl", header=HEADER | {"id": "ab-1"})
    write_log(root / "one/session.v4.jsonl", header=HEADER | {"id": "ab-1"})
    two = write_log(root / "two/session.jsonl", header=HEADER | {"id": "ab-2"})
    write_log(root / "child/session.jsonl", header=HEADER | {"id": "c", "parentSession": "ab-1"})
    os.utime(one, (1, 1))
    assert [
        choose_session(target, False, print).location.path for target in (None, "ab-1", str(one.parent))
    ] == [
        two,
        one,
        one,
    ]
    with pytest.raises(ToolviewError, match="2 session ids start with ab"):
        locate_log("ab", print)


def test_following_reads_only_new_bytes_and_notices_a_rewrite(tmp_path):
    path = write_log(tmp_path / "s.jsonl", started("a"))
    with Log.open(Location(path)) as log:
        log.refresh()
        seen = len(log.index.changes)
        append(path, answered("a"))
        log.refresh()
        assert (log.index.changes[seen:], log.source.was_replaced()) == ([0], False)
        write_log(path, started("b"), answered("b"), started("c"))
        assert log.source.was_replaced()
