"""grep and glob, on ripgrep. Memory depends on the caps, never on how much matches."""

import heapq
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from toolview.formats import search_output as search_format
from toolview.tools import glob_patterns, retention, ripgrep
from toolview.tools.caps import DEFAULT_CAPS, Caps
from toolview.tools.result import ToolError, ToolResult, require_text
from toolview.tools.workspace import Root, printable, resolve_inside, text_encoding

_VERSION_CONTROL = (".git", ".svn", ".hg", ".bzr", ".jj", ".sl")
_FILES_A_RUN = 256


def grep(
    pattern: str,
    path: str | None = None,
    include: str | None = None,
    *,
    root: Root = ".",
    caps: Caps = DEFAULT_CAPS,
) -> ToolResult:
    """Search file contents with a ripgrep regular expression. Matches come grouped by file, in path order."""
    require_text("pattern", pattern, may_be_blank=True)
    base, start = _starting_point(root, path)
    if (base / start).is_file():
        text_encoding(base / start, "search")
    options = [f"--regexp={pattern}", "--with-filename"]
    only = glob_patterns.Include([])
    if include is not None:
        only = glob_patterns.only(
            glob_patterns.from_root(require_text("include", include), root, base), start
        )
    # Counting is cheap and parallel. Lines are then fetched only from the files that will be kept.
    counts = ripgrep.records(
        ripgrep.run([*options, *only.options, "--count"], [start], base, caps.search_timeout_seconds)
    )
    included = (record for record in counts if only.keeps(record[0]))
    first_files, total = _first_files(included, caps.grep_max_matches)
    card = retention.retain_matches(_hits(options, first_files, base, caps), total, caps)
    return ToolResult.of(
        search_format.write_matches(card), retention.within_bytes(card, caps.search_meta_max_bytes)
    )


def glob(pattern: str, path: str | None = None, *, root: Root = ".", caps: Caps = DEFAULT_CAPS) -> ToolResult:
    """Find files by a glob pattern, oldest first. Hidden and ignored files count, but not those of git."""
    require_text("pattern", pattern)
    base, start = _starting_point(root, path)
    options = ["--files", "--hidden", "--no-ignore"]
    options += [f"--glob={each}" for each in glob_patterns.from_root(pattern, root, base)]
    options += [f"--glob=!**/{name}{inside}" for name in _VERSION_CONTROL for inside in ("", "/**")]
    if not (base / start).is_dir():
        raise ToolError(f'cannot search "{path}": it is not a folder')
    total, prefix = 0, os.fsencode(base) + b"/"

    def dated() -> Iterator[tuple[int, bytes]]:
        nonlocal total
        for file in ripgrep.paths(ripgrep.run(options, [start], base, caps.search_timeout_seconds)):
            with suppress(OSError):
                yield os.stat(prefix + file).st_mtime_ns, file
                total += 1

    oldest = [_shown(file) for _, file in heapq.nsmallest(caps.glob_max_results, dated())]
    card = retention.retain_paths(oldest, total, caps)
    return ToolResult.of(
        search_format.write_paths(card), retention.within_bytes(card, caps.search_meta_max_bytes)
    )


def _starting_point(root: Root, path: str | None) -> tuple[Path, str]:
    """Give the real root, and where in it the search starts.

    The leading `./` keeps a file named `-` from meaning standard input.
    """
    base, target = resolve_inside(root, "." if path is None else require_text("path", path), "search")
    return base, "./" if target == base else f"./{target.relative_to(base).as_posix()}"


def _first_files(
    counts: Iterator[tuple[bytes, bytes]], max_matches: int
) -> tuple[list[tuple[bytes, int]], int]:
    """Give the files that hold the first matches, each with its count, and the count of all matches."""
    total = 0

    def counted() -> Iterator[tuple[bytes, int]]:
        nonlocal total
        for file, count in counts:
            total += int(count)
            yield file, int(count)

    needed, held = [], 0
    for file, count in heapq.nsmallest(max_matches, counted()):
        if held < max_matches:
            needed.append((file, min(count, max_matches - held)))
        held += count
    return needed, total


def _hits(
    options: list[str], files: list[tuple[bytes, int]], base: Path, caps: Caps
) -> Iterator[retention.Hit]:
    # A few columns more than the preview keeps, so that ripgrep's own mark of a cut is never in it.
    columns = [f"--max-columns={caps.grep_max_line_bytes + 8}", "--max-columns-preview"]
    for start in range(0, len(files), _FILES_A_RUN):
        batch = dict(files[start : start + _FILES_A_RUN])
        lines = [
            *options,
            *columns,
            "--line-number",
            "--no-heading",
            "--text",
            f"--max-count={max(batch.values())}",
        ]
        found = ripgrep.records(ripgrep.run(lines, list(batch), base, caps.search_timeout_seconds))
        for file, numbered in sorted(found, key=lambda record: record[0]):
            number, _, line = numbered.partition(b":")
            yield _shown(file), int(number), line.removesuffix(b"\r")


def _shown(file: bytes) -> str:
    return printable(file.removeprefix(b"./"))
