"""Records written as groups of `Label: value` lines."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from toolview.core.record_keys import normalize_key

NUMBER_KEY, TITLE_KEY, SNIPPET_KEY = "#", "Title", "Snippet"
"""The keys for what has no label: the parts of "1. How to brew", and the words under its address."""

# "- Title: Kettle", "URL: https://…" or "**Status:** open"
_LABELLED = re.compile(
    r"[ \t]{0,6}(?:[-*•] +)?(?:\*\*)?(?P<label>[^\W\d][\w.-]{0,40}(?: [\w()/-]{1,30}){0,4})"
    r"(?::\*\*|\*\*:|:)(?:[ \t]+(?P<value>.*)|$)"
)
# "1. How to brew" or "[1] How to brew"
_NUMBERED = re.compile(r"(?:#{1,4} )?\[?(?P<number>\d{1,4})[.)\]] +(?P<title>.+)")
_SEPARATOR = re.compile(r"\s*(?:[-=_─]{3,}\s*)?")
# "Each result includes:"
_ANNOUNCES_A_LEGEND = re.compile(r"\b(?:each|every) \w+ (?:includes|has|contains|shows)\b", re.IGNORECASE)
_LONG_TEXTS = ("content", "rawcontent", "text", "snippet", "description", "summary", "highlights", "body")


class Groups(NamedTuple):
    """`start` and `end` are the positions of the first line, and of the one after the last."""

    start: int
    end: int
    records: list[dict[str, str]]


def groups(lines: list[str]) -> Groups | None:
    """Find the groups of a text. A first one with prose and a rule after it is a legend, and stays text."""
    starts = _group_starts(lines)
    if starts and starts[0] > 0 and _ANNOUNCES_A_LEGEND.search(lines[starts[0] - 1]):
        starts = starts[1:]
    found = Groups(0, 0, [])
    for start, limit in pairwise([*starts, len(lines)]):
        record, end = _group(lines, start, limit)
        between = lines[end:limit]
        if limit == len(lines) or all(map(_SEPARATOR.fullmatch, between)):
            found.records.append(record)
            found = found._replace(start=start if len(found.records) == 1 else found.start, end=end)
        elif found.records or not any(_SEPARATOR.fullmatch(line) and line.strip() for line in between):
            return None
    return found if found.records and all(found.records) else None


def _group_starts(lines: list[str]) -> list[int]:
    """Find the lines that start a group: numbered titles over labels, or the first label that repeats."""
    labels = [match["label"] if (match := _LABELLED.match(line)) else None for line in lines]
    followed = [at for at, label in enumerate(labels[1:]) if label]
    if numbered := _in_sequence(lines, followed):
        return numbered
    counts = Counter(labels)
    leaders = [labels[at] for at in followed if labels[at]]
    leader = next((label for label in leaders if counts[label] > 1), None)
    if leader is None:
        # One group alone starts at the first label that has a value.
        return [at for at in followed if labels[at] and not lines[at].endswith(":")][:1]
    return [at for at, label in enumerate(labels) if label == leader]


def _in_sequence(lines: list[str], candidates: list[int]) -> list[int]:
    """Keep the numbered lines that count on from the first. A list inside a group starts again."""
    kept: list[int] = []
    last = None
    for at in candidates:
        numbered = _NUMBERED.fullmatch(lines[at])
        if numbered and (last is None or int(numbered["number"]) == last + 1):
            kept.append(at)
            last = int(numbered["number"])
    return kept


def _group(lines: list[str], start: int, limit: int) -> tuple[dict[str, str], int]:
    """Read one group, and say where it ends. Only a long text goes on over lines with no label."""
    fields: dict[str, list[str]] = {}
    label, end = "", start
    if numbered := _NUMBERED.fullmatch(lines[start]):
        fields = {NUMBER_KEY: [numbered["number"]]}
        named = _LABELLED.match(numbered["title"])
        if named and normalize_key(named["label"]) in ("title", "name", "url", "id"):
            fields[named["label"]] = [named["value"] or ""]
        else:
            fields[TITLE_KEY] = [_without_bold(numbered["title"])]
        end += 1
    for at in range(end, limit):
        line = lines[at]
        if _SEPARATOR.fullmatch(line):
            continue
        labelled = _LABELLED.match(line)
        is_long_text = normalize_key(label) in _LONG_TEXTS
        if labelled and labelled["label"] not in fields and (at == end or is_long_text):
            label = labelled["label"]
            fields[label] = [labelled["value"] or ""]
        elif is_long_text:
            fields[label] += lines[end : at + 1]
        elif (
            normalize_key(label) == "url" and at == end and NUMBER_KEY in fields and SNIPPET_KEY not in fields
        ):
            label = SNIPPET_KEY
            fields[label] = [line]
        else:
            break
        end = at + 1
    return {key: "\n".join(value).strip() for key, value in fields.items()}, end


def _without_bold(title: str) -> str:
    is_bold = title.startswith("**") and title.endswith("**") and title.count("*") == 4
    return title.strip("*") if is_bold else title
