"""Records written as groups of `Label: value` lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from toolview.core.record_keys import normalize_key

NUMBER_KEY, TITLE_KEY, SNIPPET_KEY = "#", "Title", "Snippet"
"""The keys for what has no label: the parts of "1. How to brew", and the words under its address."""

_EMOJI = r"[\u2190-\u2bff\U0001f300-\U0001faff]\ufe0f?"
# "- Title: Kettle", "URL: https://…", "**Status:** open", or "✅ Build: main", whose emoji may be the news
LABELLED = re.compile(
    rf"(?P<indent>[ \t]{{0,6}})(?:[-*•] +)?(?:\*\*)?(?P<label>(?:{_EMOJI} )?"
    r"[^\W\d][\w.-]{0,40}(?: (?:v\d\.\d|[\w()/-]{1,30})){0,4})"
    r"(?::\*\*|\*\*:|:)(?:[ \t]+(?P<value>.*)|$)"
)
# "1. How to brew" or "[1] How to brew"
_NUMBERED = re.compile(r"(?:#{1,4} )?\[?(?P<number>\d{1,4})[.)\]] +(?P<title>.+)")
_BULLET = re.compile(r"( +)[-*•] \S")
SEPARATOR = re.compile(r"\s*(?:[-=_─]{3,}\s*)?")
# "Each result includes:"
_ANNOUNCES_A_LEGEND = re.compile(
    r"^(?![\d#\[]).{0,200}\b(?:each|every) \w+ (?:includes|has|contains|shows)\b[^:]{0,80}:$", re.IGNORECASE
)
_LONG_TEXTS = (
    "content",
    "rawcontent",
    "text",
    "snippet",
    "description",
    "summary",
    "highlights",
    "body",
    "message",
)
_ADDRESS_LABELS = ("url", "link")
_LINES_ABOVE_AN_ADDRESS = 3
_MOST_FIELDS_ON_A_LINE = 12


class Groups(NamedTuple):
    """`start` and `end` are places in the text. `title_key` is the label that headings gave their words."""

    start: int
    end: int
    records: list[dict[str, str]]
    title_key: str | None = None

    @property
    def labels(self) -> set[str]:
        return {label for record in self.records for label in record}

    def is_all_of(self, text: str) -> bool:
        return not (text[: self.start] + text[self.end :]).strip()


class _Head(NamedTuple):
    """The labelled lines that open a group. `places` has the line of each label."""

    fields: dict[str, str]
    places: dict[str, int]
    end: int


class _Lines:
    def __init__(self, text: str) -> None:
        self.texts = text.split("\n")
        self.matches = [LABELLED.match(line) if ":" in line else None for line in self.texts]
        self.labels = [match["label"] if match else None for match in self.matches]


def alike_groups(text: str) -> Groups | None:
    """Find groups under numbered titles, or from the first label that repeats."""
    lines = _Lines(text)
    _pass_over_a_legend(lines)
    followed = [at for at, label in enumerate(lines.labels[1:]) if label]
    starts = _in_sequence(lines.texts, followed)
    if not starts:
        counts = Counter(filter(None, lines.labels))
        leader = next((label for at in followed if (label := lines.labels[at]) and counts[label] > 1), None)
        starts = [at for at, label in enumerate(lines.labels) if leader and label == leader]
    return _groups(lines, starts)


def _pass_over_a_legend(lines: _Lines) -> None:
    """Forget the first labels, if they only explain those of the groups. They need not be the same ones."""
    first = next((at for at, match in enumerate(lines.matches) if match and match["value"]), 0)
    if first and _ANNOUNCES_A_LEGEND.search(lines.texts[first - 1]):
        size = len(list(takewhile(bool, lines.labels[first:])))
        lines.labels[first - 1 : first + size] = [None] * (size + 1)


def groups_with_addresses(text: str) -> Groups | None:
    """Find a group around each labelled address. None if one of them has no group."""
    lines = _Lines(text)
    addresses = [at for at, match in enumerate(lines.matches) if match and _is_an_address(match)]
    starts = [_start_above(lines, at) for at in addresses if lines.labels[at] == lines.labels[addresses[0]]]
    is_one_kind = len({lines.labels[at] for at in starts}) == 1
    return _groups(lines, starts) if is_one_kind and len(set(starts)) == len(starts) else None


def groups_of_labels(text: str, labels: Sequence[str]) -> Groups | None:
    """Find the groups that start with the first of these labels, over another of them."""
    lines = _Lines(text)
    lines.labels = [label if label in labels else None for label in lines.labels]
    pairs = enumerate(pairwise(lines.labels))
    starts = [at for at, (first, second) in pairs if first == labels[0] and second in labels[1:]]
    return _groups(lines, starts, is_stated=True)


def _is_an_address(line: re.Match[str]) -> bool:
    return normalize_key(line["label"]) in _ADDRESS_LABELS and (line["value"] or "").startswith("http")


def _start_above(lines: _Lines, address: int) -> int:
    """Find the title over an address. Without one, the address opens its group."""
    for at in reversed(range(max(0, address - _LINES_ABOVE_AN_ADDRESS), address)):
        label = lines.labels[at]
        if normalize_key(label or "") in ("title", "name") or _NUMBERED.fullmatch(lines.texts[at]):
            return at
        if label is None:
            break
    return address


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


def _groups(lines: _Lines, starts: list[int], *, is_stated: bool = False) -> Groups | None:
    """Read a group from each start. Only a long text goes on over lines that have no label."""
    limits = [
        _before_separators(lines, start, limit) for start, limit in pairwise([*starts, len(lines.texts)])
    ]
    heads = [_head(lines, start, limit) for start, limit in zip(starts, limits, strict=True)]
    if len(heads) > 1 and _is_a_legend(lines, heads[0], limits[0], starts[1]):
        starts, limits, heads = starts[1:], limits[1:], heads[1:]
    if not heads or not all(head.fields for head in heads) or _have_headings_above(lines, starts):
        return None
    uses = Counter(label for head in heads for label in head.fields)
    limits[-1] = _end_of_the_last(lines, heads, limits, is_stated)
    closing = _closing_labels(lines, heads, limits)
    records = []
    for head, limit in zip(heads, limits, strict=True):
        if (record := _record(lines, head, limit, uses, closing)) is None:
            return None
        records.append(record)
    places = [0, *accumulate(len(line) + 1 for line in lines.texts)]
    return Groups(places[starts[0]], places[limits[-1]] - 1, records)


def _have_headings_above(lines: _Lines, starts: list[int]) -> bool:
    """Say whether a line of its own stands over each group. It would be read as part of the one before."""

    def has_one(start: int) -> bool:
        is_filled = start > 0 and not SEPARATOR.fullmatch(lines.texts[start - 1])
        return is_filled and (start == 1 or SEPARATOR.fullmatch(lines.texts[start - 2]) is not None)

    return len(starts) > 1 and all(map(has_one, starts))


def _before_separators(lines: _Lines, start: int, limit: int) -> int:
    while limit > start + 1 and SEPARATOR.fullmatch(lines.texts[limit - 1]):
        limit -= 1
    return limit


def _head(lines: _Lines, start: int, limit: int) -> _Head:
    fields: dict[str, str] = {}
    places: dict[str, int] = {}
    at = start
    if numbered := _NUMBERED.fullmatch(lines.texts[start]):
        fields = {NUMBER_KEY: numbered["number"], **_numbered_title(numbered["title"])}
        at += 1
    indents: set[str] = set()
    while at < limit and (label := lines.labels[at]) and label not in fields:
        line = lines.matches[at]
        assert line
        if at > start and (inner := _inner_fields(lines, at, limit)):
            fields |= inner
            at += 1 + len(inner)
            continue
        # A line that is indented further belongs to the label above it. The first may have a bullet instead.
        if at > start:
            indents.add(line["indent"])
        if len(indents) > 1:
            break
        items = _listed_under(lines, at, limit)
        value = "\n".join(filter(None, (item.strip() for item in items))) or (line["value"] or "").strip()
        on_the_line = _fields_on_a_line(label, value)
        if not fields.keys().isdisjoint(on_the_line):
            break
        fields |= on_the_line
        places |= dict.fromkeys(on_the_line, at)
        at += 1 + len(items)
    return _Head(fields, places, at)


def _listed_under(lines: _Lines, heading: int, limit: int) -> list[str]:
    """Give the lines of the indented list under a label that has no value, such as "References:"."""
    outer = lines.matches[heading]
    if outer is None or outer["value"] or normalize_key(outer["label"]) in _LONG_TEXTS:
        return []
    start = heading + 1
    if start < limit and not lines.texts[start].strip():
        start += 1
    end = start
    while end < limit and (item := _BULLET.match(lines.texts[end])) and len(item[1]) > len(outer["indent"]):
        end += 1
    return lines.texts[heading + 1 : end] if end > start else []


def _fields_on_a_line(label: str, value: str) -> dict[str, str]:
    """Read "Points: 539 | Author: mei" as two fields. In a title or a text, a pipe is only a pipe."""
    first, *others = value.split(" | ", _MOST_FIELDS_ON_A_LINE)
    labelled = [match for other in others if (match := LABELLED.match(other)) and match["value"]]
    fields = {label: first} | {match["label"]: match["value"] for match in labelled}
    is_all_fields = len(fields) == len(others) + 1 and normalize_key(label) not in (*_LONG_TEXTS, "title")
    return fields if is_all_fields else {label: value}


def _inner_fields(lines: _Lines, heading: int, limit: int) -> dict[str, str]:
    """Read the indented labels under one that has no value, as "Card.Front" for "Front" under "Card"."""
    outer = lines.matches[heading]
    if outer is None or outer["value"] or normalize_key(outer["label"]) in _LONG_TEXTS:
        return {}
    fields: dict[str, str] = {}
    for line in map(lines.matches.__getitem__, range(heading + 1, limit)):
        if line is None or len(line["indent"]) <= len(outer["indent"]):
            break
        key = f"{outer['label']}.{line['label']}"
        if key in fields or not line["value"]:
            return {}
        fields[key] = line["value"].strip()
    return fields


def _numbered_title(title: str) -> dict[str, str]:
    named = LABELLED.match(title)
    if named and normalize_key(named["label"]) in ("title", "name", "url", "id"):
        return {named["label"]: named["value"] or ""}
    opens_in_bold = title.startswith("**") and title.count("*") == 4 and title.count("**") == 2
    return {TITLE_KEY: title.replace("**", "").strip() if opens_in_bold else title}


def _is_a_legend(lines: _Lines, head: _Head, limit: int, next_start: int) -> bool:
    """Say whether a first group has prose after it, and then a rule, where no long text could go on."""
    has_a_rule = any(line.strip() for line in lines.texts[limit:next_start])
    return head.end < limit and has_a_rule and _long_label(head) is None


def _long_label(head: _Head) -> str | None:
    return next((label for label in reversed(head.places) if normalize_key(label) in _LONG_TEXTS), None)


def _end_of_the_last(lines: _Lines, heads: list[_Head], limits: list[int], is_stated: bool) -> int:
    """Find where the last group ends. Its text has paragraphs only if something shows that texts here do."""
    last = heads[-1]
    long_label = _long_label(last)
    if long_label is None and not _has_a_bare_snippet(lines, last):
        return last.end
    texts = [lines.texts[head.end : limit] for head, limit in zip(heads, limits, strict=True)]
    starts_below = last.fields.get(long_label or "") == ""
    if is_stated or starts_below or len(heads) == 1 or any("" in others for others in texts[:-1]):
        return limits[-1]
    return last.end + texts[-1].index("") if "" in texts[-1] else limits[-1]


def _has_a_bare_snippet(lines: _Lines, head: _Head) -> bool:
    """Say whether words stand right under the address of a numbered title."""
    has_words = head.end < len(lines.texts) and lines.texts[head.end].strip()
    return (
        bool(has_words) and NUMBER_KEY in head.fields and normalize_key(next(reversed(head.fields))) == "url"
    )


def _closing_labels(lines: _Lines, heads: list[_Head], limits: list[int]) -> set[str]:
    """Find the labels that every group has, in its head or after its long text."""
    endings = []
    for head, limit in zip(heads, limits, strict=True):
        at = limit
        while at > head.end and lines.labels[at - 1]:
            at -= 1
        endings.append({*head.fields, *filter(None, lines.labels[at:limit])})
    return set.intersection(*endings) if len(endings) > 1 else set()


def _record(
    lines: _Lines, head: _Head, limit: int, uses: Counter[str], closing: set[str]
) -> dict[str, str] | None:
    after: dict[str, str] = {}
    while limit > head.end and (line := lines.matches[limit - 1]):
        label = line["label"]
        if label not in closing or label in head.fields or label in after:
            break
        after = {label: (line["value"] or "").strip(), **after}
        limit -= 1
    rest = lines.texts[head.end : limit]
    if not any(text.strip() for text in rest):
        return head.fields | after
    long_label = _long_label(head)
    if long_label is None:
        snippet = {SNIPPET_KEY: "\n".join(text.strip() for text in rest).strip()}
        return head.fields | snippet | after if _has_a_bare_snippet(lines, head) else None
    # A line of the text may look labelled. It is a field only if other groups have that label too.
    later = [label for label, at in head.places.items() if at > head.places[long_label]]
    if any(uses[label] > 1 for label in later):
        return None
    long_text = "\n".join([head.fields[long_label], *lines.texts[head.places[long_label] + 1 : limit]])
    fields = {key: value for key, value in head.fields.items() if key not in later}
    return fields | {long_label: long_text.strip()} | after
