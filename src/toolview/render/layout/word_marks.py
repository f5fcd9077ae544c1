"""Marks inside lines: the words that a diff changed, and the text that a search found."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from toolview.render.parts import Span, StyledLine, unstyled_text

Range = tuple[int, int]

_WORD = re.compile(r"[A-Za-z0-9_]+|\s+|.")
_REPLACEMENT = re.compile(r"(-++)(\++)?")
_MAX_WORDS = 150
_LOOKAHEAD = 3
_ALIKE = 0.5


def mark_changed_words(lines: list[StyledLine], signs: str) -> list[StyledLine]:
    marked = list(lines)
    for run in _REPLACEMENT.finditer(signs):
        for old, new, ranges in _similar_pairs(lines, range(*run.span(1)), range(*run.span(2))):
            marked[old], marked[new] = mark(lines[old], ranges[0]), mark(lines[new], ranges[1])
    return marked


def _similar_pairs(
    lines: list[StyledLine], removed: range, added: range
) -> Iterator[tuple[int, int, tuple[list[Range], list[Range]]]]:
    """Pair each added line with the first of the next few removed lines that it resembles."""
    for new in added:
        for old in removed[:_LOOKAHEAD]:
            if ranges := _differences(unstyled_text(lines[old]), unstyled_text(lines[new])):
                yield old, new, ranges
                removed = range(old + 1, removed.stop)
                break


def _differences(old: str, new: str) -> tuple[list[Range], list[Range]] | None:
    before, after = _WORD.findall(old), _WORD.findall(new)
    if max(len(before), len(after)) > _MAX_WORDS:
        return None
    old_at, new_at = ([0, *accumulate(map(len, words))] for words in (before, after))
    changes = [step for step in SequenceMatcher(None, before, after).get_opcodes() if step[0] != "equal"]
    removed = [(old_at[a], old_at[b]) for _, a, b, _, _ in changes]
    added = [(new_at[a], new_at[b]) for _, _, _, a, b in changes]
    changed = sum(end - start for start, end in removed + added)
    return (removed, added) if changed <= _ALIKE * (len(old.strip()) + len(new.strip())) else None


def mark_occurrences(line: str, needle: str | None) -> StyledLine:
    """Mark a text in a line, only as literal text: a pattern from a log is never run."""
    if not needle or needle not in line:
        return line
    return mark(line, [match.span() for match in re.finditer(re.escape(needle), line)][:50])


def mark(line: StyledLine, ranges: list[Range]) -> list[Span]:
    marked, start = [], 0
    for span in [Span(line)] if isinstance(line, str) else line:
        end = start + len(span.text)
        edges = sorted({start, end, *(edge for pair in ranges for edge in pair if start < edge < end)})
        for left, right in pairwise(edges):
            inside = any(low <= left < high for low, high in ranges)
            roles = f"{span.roles} mark".lstrip() if inside else span.roles
            marked.append(Span(span.text[left - start : right - start], roles))
        start = end
    return marked
