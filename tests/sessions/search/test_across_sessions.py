"""Finding calls across sessions."""

import base64
import json
import re
import shutil
import sqlite3
from contextlib import closing
from functools import cache

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import (
    HEADER,
    ROOT,
    answered,
    as_lines,
    frames,
    json_lines,
    logs_in,
    started,
    toolview,
    toolview_process,
    write_log,
)
from toolview import Call, find
from toolview import open as open_session
from toolview.logs.location import Location
from toolview.logs.mcp_content import call_tool_result
from toolview.sessions.log import Log
from toolview.sessions.search import search_prefilter, text_matching
from toolview.sessions.search.in_one_log import stretches_of
from toolview.sessions.search.text_matching import texts_of

FIXTURES = ROOT / "tests/fixtures"
AWKWARD = ['茶 "Oolong"', "C:\\tea\\new", "\u212aelvin İzmir", "a\nb\tc", "🍵 Straße"]


def claude_log(path, session, cwd, *results, time="2026-05-01T10:00:00Z"):
    """A session with one MCP call for each result."""
    records = []
    for number, content in enumerate(results):
        use = {
            "type": "tool_use",
            "id": f"c{number}",
            "name": "mcp__shop__read_file",
            "input": {"path": "a.txt"},
        }
        answer = {"type": "tool_result", "tool_use_id": f"c{number}", "content": content}
        for kind, block in (("assistant", use), ("user", answer)):
            records.append(
                {
                    "type": kind,
                    "sessionId": session,
                    "cwd": cwd,
                    "timestamp": time,
                    "message": {"content": [block]},
                }
            )
    return write_log(path, *records, header=None)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Every agent's recording, and logs that escape, encode, compress or store what they hold."""
    home = tmp_path_factory.mktemp("logs")
    for name in ("claude-code", "codex", "gemini-cli"):
        shutil.copytree(FIXTURES / "recorded" / name / "home", home / name)
    with closing(sqlite3.connect(home / "opencode.db")) as database:
        database.executescript((FIXTURES / "recorded/opencode/opencode.sql").read_text("utf-8"))
    for number, text in enumerate(AWKWARD):
        events = [HEADER, started("a", time=number), answered("a", json.dumps({"note": text}))]
        (home / f"{number}.jsonl").write_text("".join(json.dumps(event) + "\n" for event in events))
    (home / "z.jsonl.zst").write_bytes(
        b"".join(frames(as_lines([HEADER, started("z"), answered("z", "Darjeeling")])))
    )
    (home / "wide.jsonl").write_text(
        as_lines([HEADER, started("w"), answered("w", "Genmaicha")]).decode(), "utf-16"
    )
    (home / "e.jsonl").write_bytes(
        as_lines([HEADER, started("e"), answered("e", "Keemun")]).replace(b"Kee", b"K\\u0065e")
    )
    encoded = json.dumps({"encoding": "base64", "content": base64.b64encode(b"Rooibos\n").decode()})
    claude_log(home / "b.jsonl", "b", "/b", encoded)
    claude_log(
        home / "s.jsonl",
        "s",
        "/s",
        "Error: result (9 characters) exceeds maximum. It was saved to /x/r.txt",
        time="2026-05-02",
    )
    (home / "s/tool-results").mkdir(parents=True)
    (home / "s/tool-results/r.txt").write_text("Lapsang")
    return home


@cache
def every_call(home):
    calls = {}
    for listed in logs_in(home):
        with Log.open(listed.location) as log:
            for ref in log.read_whole().index.calls():
                calls[str(listed.location.path), ref.number] = [
                    text for text in texts_of(log.load_call(ref)) if text
                ]
    return calls


def found(text, home):
    return sorted((hit.path, hit.row.call.number) for hit in find(text, folder=home))


@given(data=st.data())
def test_find_equals_a_plain_scan(home, data):
    calls = every_call(home)
    text = data.draw(st.sampled_from(data.draw(st.sampled_from(list(calls.values())))))
    start = data.draw(st.integers(0, len(text) - 1))
    wanted = data.draw(st.sampled_from([str, str.upper]))(text[start : start + data.draw(st.integers(1, 20))])
    scanned = [key for key, texts in calls.items() if any(wanted.lower() in each.lower() for each in texts)]
    assert found(wanted, home) == sorted(scanned)


@pytest.mark.parametrize(
    "text", [*AWKWARD, "kelvin", "darjeeling", "genmaicha", "keemun", "rooibos", "lapsang"]
)
def test_no_way_of_writing_a_text_hides_it(home, text):
    assert len(found(text, home)) == 1


@pytest.mark.parametrize(
    ("text", "wanted"), [("load_\x1b[31minvoice\x1b[m_total", "load_invoice"), ("ΟΔΟΣΤΡΩΜΑ", "ΟΔΟΣ")]
)
def test_a_part_of_what_is_shown_is_found(tmp_path, text, wanted):
    claude_log(tmp_path / "a.jsonl", "a", "/a", text)
    assert len(found(wanted, tmp_path)) == 1


def test_an_id_that_two_logs_share_is_no_silent_choice(scratch_homes):
    for name in ("a", "b"):
        claude_log(scratch_homes / f"claude/projects/{name}.jsonl", "same-id", "/a", "Assam")
    assert "and not 1 other log" in toolview("show", "same").err


def test_grep_looks_in_the_card_too(home):
    with open_session(home / "b.jsonl") as session:
        assert len(list(session.calls(grep="^Rooibos"))) == 1


def test_a_copied_call_is_found_and_counted_once(tmp_path):
    for session in ("first", "resumed"):
        claude_log(tmp_path / f"{session}.jsonl", session, "/a", "Assam")
    claude_log(tmp_path / "other.jsonl", "other", "/a", "Assam", time="2026-05-03T10:00:00Z")
    assert len(found("assam", tmp_path)) == 2
    (usage,) = json_lines("tools", "--all", "--in", tmp_path)
    assert (usage["called"], usage["sessions"], usage["resultBytes"]) == (2, 2, 10)
    assert usage["lastUsed"] == "2026-05-03T10:00:00.000+00:00"


def test_many_logs_are_read_on_all_cores_and_stay_in_order(tmp_path):
    for number in range(80):
        claude_log(
            tmp_path / f"{number}.jsonl", str(number), "/a", f"Tea{number % 2}", time=f"{2000 + number}-01-01"
        )
    sessions = json_lines("list", tmp_path, run=toolview_process)
    hits = json_lines("find", "tea1", "--in", tmp_path, run=toolview_process)
    usages = json_lines("tools", "--all", "--in", tmp_path, run=toolview_process)
    listed = [session["id"] for session in sessions]
    assert [hit["session"]["id"] for hit in hits] == [s for s in listed if int(s) % 2]
    assert usages[0]["called"] == len(listed) == 80


def test_scopes(scratch_homes, tmp_path, monkeypatch):
    (tmp_path / "shop/.git").mkdir(parents=True)
    (tmp_path / "shop/src").mkdir()
    claude_log(scratch_homes / "claude/projects/a.jsonl", "mine", str(tmp_path / "shop"), "Assam")
    claude_log(scratch_homes / "claude/projects/b.jsonl", "other", "/b", "Assam", time="2026-06-01T10:00:00Z")
    monkeypatch.chdir(tmp_path / "shop/src")
    for options, ids in [
        (["--here"], ["mine"]),
        (["--since", "2026-05-15"], ["other"]),
        (["--agent", "codex"], []),
    ]:
        assert [hit["session"]["id"] for hit in json_lines("find", "assam", *options)] == ids
    assert "a.jsonl" in toolview("show", ".").err
    assert "is no time" in toolview("find", "--since", "lately", status=2).err


def test_no_choice_is_silent(home):
    notes = toolview("show", home, "--server", "nothing").err
    assert re.search(r"reading .*, and not 13 other logs; `toolview find --in \S+` covers them all", notes)
    assert "the servers are: probe, a, shop" in toolview("find", "--in", home, "--server", "prob").err


def test_an_unreadable_log_is_named(tmp_path):
    (tmp_path / "opencode.db").write_bytes(b"SQLite format 3\0" + bytes(200))
    for words in (["list", tmp_path], ["find", "--in", tmp_path], ["tools", "--all", "--in", tmp_path]):
        assert "cannot read" in toolview(*words).err


def test_the_recipe_for_duckdb(home, tmp_path, monkeypatch):
    (tmp_path / "calls-one.jsonl").write_bytes(toolview("find", "--json", "--in", home).stdout)
    monkeypatch.chdir(tmp_path)
    query = re.search(r"```sql\n(.*?)```", (ROOT / "docs/reference/json.md").read_text("utf-8"), re.DOTALL)[1]
    assert duckdb.sql(query).fetchall()[0] == ("probe", 13, 3, 3)


def test_a_word_is_found_where_the_shortcut_cuts_a_log_into_chunks(tmp_path):
    def log_with(padding):
        return write_log(tmp_path / "s.jsonl", started("a"), answered("a", " " * padding + "darjeeling"))

    place = log_with(0).read_bytes().index(b"darjeeling")
    for before_the_cut in (1, 5, 9):
        log = log_with(search_prefilter._CHUNK_BYTES - place - before_the_cut)
        assert search_prefilter.SearchPrefilter("darjeeling").allows_log(Location(log))
    assert not search_prefilter.SearchPrefilter("sencha").allows_log(Location(log))


def noisy_results():
    """What most real logs have, and what must not make a search read them."""
    picture = base64.b64encode(bytes(range(256)) * 50).decode()
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": picture}}
    encoded = json.dumps({"encoding": "base64", "content": base64.b64encode(b"Rooibos\n").decode()})
    return ["test_a \x1b[32mPASSED\x1b[0m", [image], encoded, "The file was saved to a.txt", "\u00e9 <b>"]


@pytest.mark.parametrize("text", ["sencha", "qz", "src/test_sencha.py", "test_a.py", "煎茶"])
@pytest.mark.parametrize("is_compressed", [False, True])
def test_colours_screenshots_and_encoded_files_leave_a_log_ruled_out(tmp_path, text, is_compressed):
    log = claude_log(tmp_path / "a.jsonl", "a", "/a", *noisy_results())
    if is_compressed:
        log.write_bytes(b"".join(frames(log.read_bytes())))
    assert not search_prefilter.SearchPrefilter(text).allows_log(Location(log))
    assert search_prefilter.SearchPrefilter("rooibos").allows_log(Location(log))


def test_no_card_is_made_for_a_call_that_has_the_word_only_in_its_record(tmp_path, monkeypatch):
    claude_log(tmp_path / "a.jsonl", "a", "/a", *noisy_results()[:2])
    monkeypatch.setattr(text_matching, "present", lambda call: pytest.fail("a card was made"))
    assert found("timestamp", tmp_path) == found("AAECAwQF", tmp_path) == []


@pytest.mark.parametrize(
    ("result", "wanted"),
    [
        (
            "[{'day': datetime.date(2026, 5, 1), 'n': 1}, {'day': datetime.date(2026, 5, 3), 'n': 2}]",
            "2026-05-03",
        ),
        (json.dumps({"encoding": "base64", "content": "VGllZ3Vh\nbnlpbiB0ZWE=\n"}), "tieguanyin tea"),
        (json.dumps({"note": "puer\x1b[1mtea"}), "puertea"),
        (
            [{"type": "resource", "resource": {"uri": "a", "mimeType": "text/plain", "blob": "TWF0Y2hh"}}],
            "matcha",
        ),
    ],
)
def test_what_only_the_card_spells_out_is_found(tmp_path, result, wanted):
    claude_log(tmp_path / "a.jsonl", "a", "/a", result)
    assert len(found(wanted, tmp_path)) == 1


def test_a_long_log_is_shared_between_the_cores_and_gives_the_same_hits(tmp_path):
    log = claude_log(tmp_path / "a.jsonl", "a", "/a", *(f"Tea{n % 7} {'.' * 9000}" for n in range(1200)))
    assert len(stretches_of(Location(log))) > 2
    hits = json_lines("find", "tea3", "--in", tmp_path, run=toolview_process)
    assert [hit["number"] for hit in hits] == list(range(4, 1201, 7))[::-1]
    assert hits == [json.loads(hit.to_json()) for hit in find("tea3", folder=tmp_path)]


def test_a_message_after_the_last_call_goes_by_the_time_of_its_log(tmp_path):
    words = {"type": "user", "sessionId": "a", "message": {"content": "Brew some oolong"}}
    write_log(tmp_path / "a.jsonl", words, header=None)
    assert len(json_lines("find", "oolong", "--messages", "--in", tmp_path)) == 1
    assert json_lines("find", "oolong", "--messages", "--until", "2020-01-01", "--in", tmp_path) == []


def test_a_session_is_found_by_the_name_of_its_log_without_opening_the_others(scratch_homes, monkeypatch):
    for session in ("0a1b2c3d-one", "9f8e7d6c-two"):
        claude_log(scratch_homes / f"claude/projects/{session}.jsonl", session, "/a", "Assam")
    opened = []
    monkeypatch.setattr(
        Log, "open", lambda at, open_log=Log.open: opened.append(at.path.stem) or open_log(at)
    )
    toolview("show", "0a1b2c3d")
    assert set(opened) == {"0a1b2c3d-one"}


@pytest.mark.parametrize(
    "server", sorted(ROOT.glob("tests/corpus/*/calls.json")), ids=lambda file: file.parent.name
)
def test_the_shortcut_lets_through_every_word_that_a_search_would_find(server):
    for recorded in json.loads(server.read_text("utf-8"))["calls"]:
        result = call_tool_result(recorded.get("result") or {})
        call = Call(
            name=f"mcp__a__{recorded['tool']}", arguments=recorded["arguments"], result=result, agent="mcp"
        )
        *as_recorded, as_a_card = (text.lower() for text in texts_of(call))
        new_words = {word for word in re.findall(r"[\w.-]+", as_a_card) if word not in "\n".join(as_recorded)}
        assert [
            word for word in new_words if not search_prefilter.SearchPrefilter(word).allows_card(call)
        ] == []
