"""A log saved another way reads the same, and damage costs only the damaged record."""

import json
import random
import tracemalloc
import zipfile

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import FIXTURES, HEADER, answered, as_lines, calls_of, fixture, frames, read_log, started
from toolview import ToolviewError, present
from toolview.agents import DSH
from toolview.core import exact_json
from toolview.logs import line_source
from toolview.logs.location import Location
from toolview.render.html.rows import draw_row
from toolview.sessions.discovery.log_files import locate_log
from toolview.sessions.log import Log

SAMPLES = [fixture("builtin"), *sorted(FIXTURES.glob("agents/*.jsonl"))]
CLEAN = as_lines([HEADER, *(r for n in "abc" for r in (started(n), answered(n, f"text {n} 茶")))])
SAVED_AS = {
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n \n" + data.replace(b"\n", b"\n\r\n"),
    "no last newline": lambda data: data[:-1],
    "utf-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda data: b"\xfe\xff" + data.decode().encode("utf-16-be"),
    "one frame": zstandard.compress,
    "many frames": lambda data: b"".join(frames(data)),
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (path := tmp_path / "my 日志.txt").write_bytes(data)
        return read_log(path)

    return read


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("form", SAVED_AS)
def test_saved_another_way(read, sample, form):
    assert read(SAVED_AS[form](sample.read_bytes())) == (read_log(sample)[0], [])


def test_a_zip_export(tmp_path):
    digest = "a" * 64
    with zipfile.ZipFile(path := tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("subagents/x/session.v4.jsonl", as_lines([HEADER, started("child")]))
        archive.writestr("session.v4.jsonl", CLEAN)
        archive.writestr(f"media/sha256:{digest}.png", b"image")
    assert [call.text for call in read_log(path)[0]] == ["text a 茶", "text b 茶", "text c 茶"]
    assert DSH.attachment(locate_log(path, print), f"sha256:{digest}") == b"image"


def test_a_missing_header(read):
    calls, problems = read(CLEAN.partition(b"\n")[2])
    assert ([call.id for call in calls], problems) == (["a", "b", "c"], [])


@pytest.mark.parametrize(
    ("spelled", "shown"),
    [(b"\\ud800", "\ufffd"), (b"\xff", "\ufffd"), (b"\\\\ud800", "\\ud800"), ("\u2028".encode(), "\u2028")],
)
def test_odd_characters_cost_nothing(read, spelled, shown):
    calls, problems = read(CLEAN.replace(b"text b", spelled))
    assert (calls[1].text, problems) == (f"{shown} 茶", [])


@pytest.mark.parametrize(("time", "duration"), [(1010.0, 10), ("late", None), (None, None), (10**30, None)])
def test_an_odd_time_costs_only_the_duration(read, time, duration):
    (call,), problems = read(as_lines([HEADER, started("a"), answered("a", time=time)]))
    assert (call.text, call.duration_ms, problems) == ("ok", duration, [])


def test_nan_costs_nothing(read):
    calls, problems = read(as_lines([HEADER, started("a"), answered("a", "NaN", meta={"x": float("nan")})]))
    assert (calls[0].text, problems) == ("NaN", [])


@pytest.mark.parametrize(
    "damage",
    [
        b'{"type": "tool/call", "da',
        b"\x00\x00",
        b"[]",
        b'{"type": "tool/call", "data": {"callId": 5}}',
        b'{"x":' * 99_999,
    ],
    ids=lambda damage: repr(damage[:30]),
)
def test_a_damaged_line_is_named_and_skipped(read, damage):
    kept = CLEAN.splitlines(True)
    calls, (problem,) = read(b"".join([*kept[:3], damage + b"\n", *kept[3:]]))
    assert calls == read(CLEAN)[0]
    assert problem.startswith("line 4: skipped a damaged record")


def test_a_torn_end_is_named(read):
    for data, named in ((CLEAN, "line 7: the last record"), (b"".join(frames(CLEAN)), "the last frame")):
        calls, (problem,) = read(data[:-30])
        assert [call.state for call in calls] == ["ok", "ok", "running"]
        assert named in problem


def test_any_damaged_byte_costs_at_most_its_frame(read):
    parts = frames(CLEAN)
    whole, start = b"".join(parts), len(b"".join(parts[:4]))
    for at in range(start, start + len(parts[4])):
        calls, problems = read(whole[:at] + bytes([whole[at] ^ 0x5A]) + whole[at + 1 :])
        assert [calls[0].text, calls[2].text] == ["text a 茶", "text c 茶"], at
        assert calls[1].text == "text b 茶" or problems[0] == f"byte {start:,}: skipped a damaged frame"


def test_a_record_over_the_limit_is_skipped_in_bounded_memory(read):
    compressor = zstandard.ZstdCompressor().compressobj()
    bomb = b"".join(compressor.compress(b"x" * (1 << 20)) for _ in range(600)) + compressor.compress(b"\n")
    parts = frames(CLEAN)
    tracemalloc.start()
    calls, problems = read(b"".join([*parts[:3], bomb, compressor.flush(), *parts[3:]]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(calls), problems) == (3, ["line 4: skipped a record over 64 MiB"])
    assert peak < 3 * line_source.MAX_RECORD_BYTES


def test_places_stay_right_after_an_oversized_plain_record(read, monkeypatch):
    monkeypatch.setattr(line_source, "MAX_RECORD_BYTES", 1000)
    monkeypatch.setattr(line_source, "CHUNK_BYTES", 300)
    first, rest = CLEAN.split(b"\n", 1)
    assert read(first + b"\n" + b"x" * 5000 + b"\n" + rest)[0] == read(CLEAN)[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is empty"), (b"hello\n", "not a session log"), (b'{"a": 1}\n' * 2000, "not a session log")],
    ids=["empty", "text", "json"],
)
def test_what_is_no_log_is_refused(read, data, cause):
    with pytest.raises(ToolviewError, match=cause):
        read(data)


@given(
    st.sampled_from(SAMPLES),
    st.sampled_from(sorted(SAVED_AS)),
    st.lists(st.floats(0, 1), min_size=1, max_size=4),
)
def test_a_log_cut_at_any_byte_and_completed_reads_as_the_whole(tmp_path, sample, form, cuts):
    data = SAVED_AS[form](sample.read_bytes())
    (path := tmp_path / "growing").write_bytes(b"")
    with Log.open(Location(path)) as log, path.open("ab", buffering=0) as writer:
        for end in [*sorted(int(cut * len(data)) for cut in cuts), len(data)]:
            writer.write(data[writer.tell() : end])
            log.refresh()
        assert (calls_of(log), log.problems) == (read_log(sample)[0], [])


def mutated(value, chance):
    if chance.random() < 0.03:
        return chance.choice([None, True, -1, 1.5, 10**30, "", "\x1b]0;x\x07", [], {}, [[]], {"type": 1}])
    if isinstance(value, dict):
        return {key: mutated(child, chance) for key, child in value.items() if chance.random() > 0.02}
    return [mutated(child, chance) for child in value] if isinstance(value, list) else value


@given(st.sampled_from(SAMPLES), st.integers())
def test_mutated_records_never_raise(tmp_path, sample, seed):
    chance = random.Random(seed)
    first, *records = map(json.loads, sample.read_bytes().splitlines())
    (path := tmp_path / "mutated").write_bytes(as_lines([first, *(mutated(r, chance) for r in records)]))
    with Log.open(Location(path)) as log:
        assert log.read_whole().info().agent
        for row in map(present, calls_of(log)):
            assert json.loads(exact_json.dumps(row.to_dict()))["id"] == row.call.id
            assert "<script" not in draw_row(row)["html"]
