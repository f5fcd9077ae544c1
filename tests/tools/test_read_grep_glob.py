import json
import os
import subprocess
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import card
from toolview import ToolviewError
from toolview.formats import read_output as read_format
from toolview.formats import search_output as search_format
from toolview.tools import Caps, ToolError, glob, grep, read, ripgrep


@pytest.fixture
def root(tmp_path):
    (root := tmp_path / "root").mkdir()
    (tmp_path / "secret.txt").write_text("needle outside\n")
    return root


def texts(result):
    return [line["text"] for line in result.meta["lines"]]


def hits(result):
    return [(f["path"], m["lineNumber"], m["line"]) for f in result.meta["files"] for m in f["matches"]]


def size(meta):
    return len(json.dumps(meta, separators=(",", ":"), ensure_ascii=False).encode())


def peak_memory(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "data",
    [
        "a\n茶\n".encode(),
        "a\r\n茶\r\n".encode(),
        "a\n茶".encode(),
        "a\n茶\n".encode("utf-8-sig"),
        "a\r\n茶".encode("utf-16"),
    ],
)
def test_line_ends_and_boms_read_as_users_expect(root, data):
    (root / "f").write_bytes(data)
    assert (texts(read("f", root=root)), read("f", limit=1, root=root).meta["totalLines"]) == (["a", "茶"], 2)
    assert hits(grep("茶", root=root)) == [("f", 2, "茶")]


def test_a_giant_line_needs_constant_memory(root):
    with (root / "f").open("w") as file:
        file.writelines(["x" * 1_000_000] * 100 + ["\nlast"])
    result, peak = peak_memory(lambda: read("f", root=root))
    assert texts(result) == ["x" * 2000 + "... (line truncated to 2000 chars)", "last"] and peak < 10_000_000
    result, peak = peak_memory(lambda: grep("x", root=root))
    assert hits(result) == [("f", 1, "x" * 2000 + " (line truncated)")] and peak < 1_000_000


def test_memory_does_not_grow_with_the_matches(root):
    for n in range(20):
        (root / f"{n:02}").write_text("needle\n" * 50_000)
    result, peak = peak_memory(lambda: grep("needle", root=root))
    assert (result.meta["total"], hits(result)[-1]) == (1_000_000, ("00", 250, "needle")) and peak < 1_000_000


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda root: read(".", root=root), "it is a folder"),
        (lambda root: read("binary", root=root), "binary file"),
        (lambda root: read("pipe", root=root), "not a regular file"),
        (lambda root: read("nope", root=root), "not found"),
        (lambda root: read("text", 3, root=root), r"offset 3 is out of range .* \(1 lines\)"),
        (lambda root: read("text", True, root=root), "offset must be"),
        (lambda root: read("text", limit=2001, root=root), "limit must be"),
        (lambda root: read("a\0", root=root), "NUL"),
        (lambda root: read("../secret.txt", root=root), "outside"),
        (lambda root: read("link/secret.txt", root=root), "outside"),
        (lambda root: grep("needle", "link", root=root), "outside"),
        (lambda root: glob("*", str(root.parent), root=root), "outside"),
        (lambda root: grep("(", root=root), "unclosed group"),
        (lambda root: grep("", root=root), "non-empty"),
        (lambda root: grep("x", "binary", root=root), "binary file"),
        (lambda root: glob("[", root=root), "unclosed character class"),
    ],
)
def test_clear_errors(root, call, cause):
    (root / "text").write_text("x\n")
    (root / "binary").write_bytes(b"x\0")
    (root / "link").symlink_to(root.parent)
    os.mkfifo(root / "pipe")
    with pytest.raises(ToolError, match=cause):
        call(root)


def test_searches_follow_no_link_and_no_config(root, monkeypatch):
    (root / "link").symlink_to(root.parent)
    (root / "file").symlink_to(root.parent / "secret.txt")
    (config := root.parent / "rg.conf").write_text("--follow\n")
    monkeypatch.setenv("RIPGREP_CONFIG_PATH", str(config))
    assert (grep("needle", root=root).text, glob("**", root=root).text) == (
        "No matches found",
        "No files found",
    )


@pytest.mark.parametrize("name", ["-", "--version", "a\nb:1:c"])
def test_a_pattern_or_path_is_never_an_option(root, name):
    (root / name).write_text("--help\n")
    assert hits(grep("--help", name, root=root)) == hits(grep("--help", root=root)) == [(name, 1, "--help")]
    assert glob(name, root=root).meta["paths"] == [name]


def test_a_missing_ripgrep_is_named(root, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ToolError, match="ripgrep is not installed"):
        grep("x", root=root)


def test_order_is_deterministic(root):
    for name, age in {"b": 1, "a": 2, "d": 1, "c": 0}.items():
        (root / name).write_text("x\nx\n")
        os.utime(root / name, (age, age))
    assert glob("*", root=root, caps=Caps(glob_max_results=3)).meta["paths"] == ["c", "b", "d"]
    assert [hit[:2] for hit in hits(grep("x", root=root, caps=Caps(grep_max_matches=3)))] == [
        ("a", 1),
        ("a", 2),
        ("b", 1),
    ]


def test_a_cap_must_be_usable():
    with pytest.raises(ToolviewError, match="search_meta_max_bytes must be an integer of at least 100"):
        Caps(search_meta_max_bytes=10)


LINES = st.lists(st.text('x茶🍵"\\\t :\x01', max_size=30), max_size=12)
SMALL = st.integers(1, 40)


@given(LINES, SMALL, SMALL, st.integers(1, 200), SMALL)
def test_a_read_validates_and_agrees_with_its_text(root, lines, offset, limit, max_bytes, length):
    (root / "f.py").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    offset = min(offset, len(lines)) or 1
    result = read(
        "f.py", offset, limit, root=root, caps=Caps(read_max_bytes=max_bytes, read_max_line_length=length)
    )
    assert card("read", text=result.text, meta=result.meta)["card"] == "read"
    assert (result.meta["offset"], result.meta["totalLines"]) == (offset, len(lines))
    assert read_format.from_text(result.text).lines == result.card.lines
    assert len("\n".join(texts(result)).encode()) <= max_bytes
    assert all(line.text[:length] == lines[line.number - 1][:length] for line in result.card.lines)


@given(st.lists(LINES, min_size=3, max_size=3), SMALL, SMALL, st.integers(100, 600))
def test_search_meta_validates_fits_its_bound_and_is_a_prefix_of_the_text(root, files, most, width, bound):
    for name, lines in zip(["a" * 60, "b", "茶" * 30], files, strict=True):
        (root / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    caps = Caps(
        grep_max_matches=most, grep_max_line_bytes=width, search_meta_max_bytes=bound, glob_max_results=most
    )
    found, listed = grep("x", root=root, caps=caps), glob("*", root=root, caps=caps)
    for name, result in (("grep", found), ("glob", listed)):
        assert card(name, text=result.text, meta=result.meta)["card"] == "search"
        assert size(result.meta) <= bound
        assert result.meta["truncated"] == (result.card.shown < result.meta["total"])
    text = search_format.matches_from_text(found.text)
    assert found.meta["total"] == text.total == sum("x" in line for lines in files for line in lines)
    assert text.shown == min(most, text.total)
    assert (
        hits(found)
        == [(f.path, m.line_number, m.line) for f in text.files for m in f.matches][: found.card.shown]
    )
    assert listed.meta["paths"] == search_format.paths_from_text(listed.text).paths[: listed.card.shown]


@pytest.fixture
def project(root):
    for name in [
        "top.txt",
        "a/one.txt",
        "a/b/two.txt",
        "a/code.py",
        ".env",
        ".hidden/in.txt",
        "built/out.txt",
        "skip.txt",
    ]:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("needle\n")
    (root / ".ignore").write_text("built/\nskip.txt\n!code.py\n")
    return root


@pytest.mark.parametrize(
    ("pattern", "paths"),
    [
        ("./a/*.txt", ["a/one.txt"]),
        ("ROOT/a/*.txt", ["a/one.txt"]),
        ("/a/*.txt", ["a/one.txt"]),
        ("a/b/..//*.txt", ["a/one.txt"]),
        ("./t*.txt", ["top.txt"]),
        ("ROOT/a/**/*.{txt,py}", ["a/b/two.txt", "a/code.py", "a/one.txt"]),
        ("{./a/*.py,top.*}", ["a/code.py", "top.txt"]),
    ],
)
def test_a_pattern_may_be_spelled_as_a_path_is(project, pattern, paths):
    pattern = pattern.replace("ROOT", str(project))
    found = sorted(glob(pattern, root=project).meta["paths"])
    assert found == paths
    assert [path for path, _, _ in hits(grep("needle", include=pattern, root=project))] == found


@pytest.mark.parametrize("pattern", ["../*.txt", "PARENT/*.txt", "a/../../*", "/../*"])
def test_a_pattern_outside_the_root_is_refused(project, pattern):
    with pytest.raises(ToolError, match="is outside"):
        glob(pattern.replace("PARENT", str(project.parent)), root=project)


@pytest.mark.parametrize(
    ("include", "paths"),
    [
        ("*", ["a/b/two.txt", "a/code.py", "a/one.txt", "top.txt"]),
        ("**/*", ["a/b/two.txt", "a/code.py", "a/one.txt", "top.txt"]),
        ("*.txt", ["a/b/two.txt", "a/one.txt", "top.txt"]),
        ("a/**", ["a/b/two.txt", "a/code.py", "a/one.txt"]),
        ("!*.txt", ["a/code.py"]),
        ("built/*", []),
        (".env", [".env"]),
        ("{.env,*.py}", [".env", "a/code.py"]),
        (".hidden/**/*.txt", [".hidden/in.txt"]),
        ("a/b/", ["a/b/two.txt"]),
    ],
)
def test_include_narrows_a_search_and_never_widens_it_unasked(project, include, paths):
    result = grep("needle", include=include, root=project)
    assert ([path for path, _, _ in hits(result)], result.meta["total"]) == (paths, len(paths))


def test_a_timeout_is_no_empty_result_whatever_the_status(root, monkeypatch):
    """On Windows a killed process has the status 1, which is also ripgrep's "no match"."""
    os.mkfifo(root / "never")
    wait = subprocess.Popen.wait
    monkeypatch.setattr(subprocess.Popen, "wait", lambda process, *more: abs(wait(process, *more)) and 1)
    with pytest.raises(ToolError, match="took more than 1 s"):
        list(ripgrep.run(["x"], ["never"], root, 1))
