"""Hunks made from the text before and after a change."""

from difflib import SequenceMatcher

from toolview.cards import Hunk
from toolview.core.text import split_lines

# Matching is quadratic. Past this many line pairs, the changed middle is shown as replaced whole.
MAX_LINE_PAIRS = 1_000_000


def added_file(content: str) -> list[Hunk]:
    lines = ["+" + line for line in split_lines(content)]
    return [Hunk(old_start=0, new_start=1, lines=lines)] if lines else []


def between(old: list[str], new: list[str]) -> Hunk:
    """Give one hunk with no line numbers, since the texts do not say where they lie."""
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    middle = _changes(old[head : len(old) - tail], new[head : len(new) - tail])
    return Hunk(lines=[*_signed(" ", old[:head]), *middle, *_signed(" ", old[len(old) - tail :])])


def _common_length(old: list[str], new: list[str]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def _changes(old: list[str], new: list[str]) -> list[str]:
    if len(old) * len(new) > MAX_LINE_PAIRS:
        return _signed("-", old) + _signed("+", new)
    lines = []
    for action, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if action == "equal":
            lines += _signed(" ", old[old_from:old_to])
        else:
            lines += _signed("-", old[old_from:old_to]) + _signed("+", new[new_from:new_to])
    return lines


def _signed(sign: str, lines: list[str]) -> list[str]:
    return [sign + line for line in lines]
