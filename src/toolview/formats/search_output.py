"""The texts of grep and glob."""

import re
from typing import Any

from toolview.cards import Cut, FileMatches, Match, SearchCard
from toolview.formats.persisted_meta import card_from_meta

NO_MATCHES = "No matches found"
NO_FILES = "No files found"
GREP_ADVICE = "The complete result could not be saved; narrow pattern, path, or include to see more."
GLOB_ADVICE = "The complete result could not be saved; narrow pattern or path to see more."

_FOUND = re.compile(r"Found (?:(\d{1,18}) of )?(\d{1,18}) match(?:es)?")
_MATCH = re.compile(r"Line ([1-9]\d{0,17}): (.*)")
_SHOWING = re.compile(r"\(Showing \d+ of (\d{1,18}) paths\. (.*)\)")
_STORED = re.compile(r"Full (?:grep|sorted) result stored at: (.{1,4096}?)\. Use read with")


def write_matches(card: SearchCard, advice: str = GREP_ADVICE) -> str:
    if not card.total:
        return NO_MATCHES
    groups = [
        "\n".join([file.path, *(f"Line {match.line_number}: {match.line}" for match in file.matches)])
        for file in card.files or ()
    ]
    if card.truncated:
        return "\n\n".join([f"Found {card.shown} of {card.total} matches", *groups, f"({advice})"])
    return "\n\n".join([f"Found {card.shown} {'match' if card.shown == 1 else 'matches'}", *groups])


def write_paths(card: SearchCard, advice: str = GLOB_ADVICE) -> str:
    if not card.total:
        return NO_FILES
    listing = "\n".join(card.paths or ())
    return (
        f"{listing}\n\n(Showing {card.shown} of {card.total} paths. {advice})" if card.truncated else listing
    )


def matches_from_text(text: str) -> SearchCard | None:
    """Read grep's card, but only if writing it back gives the same text."""
    if text == NO_MATCHES:
        return SearchCard(shape="matches", files=[], truncated=False, total=0)
    if not text.startswith("Found "):
        return None
    heading, *groups = text.split("\n\n")
    if (found := _FOUND.fullmatch(heading)) is None or not groups:
        return None
    truncated = found[1] is not None
    advice = groups.pop()[1:-1] if truncated else ""
    files = [_read_group(group) for group in groups]
    card = SearchCard(shape="matches", files=files, truncated=truncated, total=int(found[2]))
    return with_cap(card, advice) if write_matches(card, advice) == text else None


def _read_group(group: str) -> FileMatches:
    path, *lines = group.split("\n")
    found = filter(None, map(_MATCH.fullmatch, lines))
    return FileMatches(path, [Match(line_number=int(match[1]), line=match[2]) for match in found])


def paths_from_text(text: str) -> SearchCard | None:
    """Read glob's card, but only if writing it back gives the same text. Any lines pass, so know the tool."""
    listing, _, footer = text.partition("\n\n")
    paths = [] if text == NO_FILES else [path for path in listing.split("\n") if path]
    showing = _SHOWING.fullmatch(footer)
    total, advice = (int(showing[1]), showing[2]) if showing else (len(paths), "")
    card = SearchCard(shape="paths", paths=paths, truncated=showing is not None, total=total)
    return with_cap(card, advice) if write_paths(card, advice) == text else None


def from_meta(meta: Any, shape: str, text: str) -> SearchCard:
    """Read the card from its meta. Raises ValueError for invalid meta, or meta of another shape."""
    items = "files" if shape == "matches" else "paths"
    card = card_from_meta(SearchCard, meta, ("shape", items, "truncated", "total"), ("details",))
    if any(match.line_number is None for file in card.files or () for match in file.matches):
        raise ValueError("a match lacks its lineNumber")
    return with_cap(card, text.rpartition("\n")[2])


def with_cap(card: SearchCard, footer: str = "") -> SearchCard:
    """Say how much of a truncated search is there, and where the footer says the rest is."""
    if not card.truncated:
        return card
    stored = _STORED.search(footer[:5000])
    return card.with_cut(Cut("tool", card.shown, card.total, unit=card.shape, stored_at=stored and stored[1]))
