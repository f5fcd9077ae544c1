"""What a search keeps. One pass feeds both the text and the meta, so that they cannot disagree."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import groupby, islice

import msgspec
from msgspec import structs

from toolview.cards import FileMatches, Match, SearchCard
from toolview.tools.caps import Caps
from toolview.tools.result import persisted_meta

Hit = tuple[str, int, bytes]
"""A path, a line number and the line."""


def retain_matches(hits: Iterable[Hit], total: int, caps: Caps) -> SearchCard:
    kept = list(islice(hits, caps.grep_max_matches))
    files = [
        FileMatches(
            path, [Match(line_number=n, line=preview(line, caps.grep_max_line_bytes)) for _, n, line in group]
        )
        for path, group in groupby(kept, key=lambda hit: hit[0])
    ]
    return SearchCard(shape="matches", files=files, truncated=len(kept) < total, total=max(total, len(kept)))


def retain_paths(paths: Iterable[str], total: int, caps: Caps) -> SearchCard:
    kept = list(islice(paths, caps.glob_max_results))
    return SearchCard(shape="paths", paths=kept, truncated=len(kept) < total, total=total)


def preview(line: bytes, max_bytes: int) -> str:
    """Cut between characters."""
    end = min(len(line), max_bytes)
    while 0 < end < len(line) and line[end] & 0xC0 == 0x80:
        end -= 1
    try:
        text = line[:end].decode()
    except UnicodeDecodeError:
        return "(line is not valid UTF-8)"
    return text if end == len(line) else f"{text} (line truncated)"


def within_bytes(card: SearchCard, max_bytes: int) -> SearchCard:
    """Give a prefix of the card whose meta fits.

    Whole files go first, then the matches of the last one left.
    """
    if meta_bytes(card) <= max_bytes:
        return card
    cut = structs.replace(card, truncated=True)
    paths, files = card.paths, card.files
    if paths is not None:
        return _longest_fitting(lambda n: structs.replace(cut, paths=paths[:n]), len(paths), max_bytes)
    assert files
    whole_files = _longest_fitting(lambda n: structs.replace(cut, files=files[:n]), len(files), max_bytes)
    if whole_files.files:
        return whole_files
    path, matches = files[0].path, files[0].matches
    return _longest_fitting(
        lambda n: structs.replace(cut, files=[FileMatches(path, matches[:n])] if n else []),
        len(matches),
        max_bytes,
    )


def meta_bytes(card: SearchCard) -> int:
    return len(msgspec.json.encode(persisted_meta(card)))


def _longest_fitting(first: Callable[[int], SearchCard], count: int, max_bytes: int) -> SearchCard:
    """Find the longest prefix that fits.

    Always drops an item: `true` is a byte shorter than `false`, and must not make room by itself.
    """
    return first(bisect_right(range(1, count), max_bytes, key=lambda n: meta_bytes(first(n))))
