"""What survives of a list of records whose middle was cut out."""

import re
from typing import Any, NamedTuple

from toolview.formats.values import SPACE, SYNTAXES, Record, ValueAt, are_records, parse, run

_SEPARATOR = re.compile(r"\s*+,?\s*")
_LIST_OF_RECORDS = re.compile(r"\[\s*+(?=\{)")
_MAX_TAIL_ATTEMPTS = 20


class _Ending(NamedTuple):
    records: list[Record]
    text_after: str


def surviving(head: str, tail: str) -> Any:
    """Rebuild a value from the whole records on each side of the gap. Raises ValueError."""
    head = head.lstrip()
    for value_at in SYNTAXES:
        lines = run(head, 0, value_at, SPACE).values
        if are_records(lines):
            return lines + _ending(tail, value_at, lines[0], "").records
        if (rebuilt := _in_a_list(head, tail, value_at)) is not None:
            return rebuilt
    raise ValueError("no whole record survives")


def _in_a_list(head: str, tail: str, value_at: ValueAt) -> Any:
    opening = _LIST_OF_RECORDS.search(head)
    if opening is None:
        return None
    first = run(head, opening.end(), value_at, _SEPARATOR).values
    if not are_records(first):
        return None
    before = head[: opening.end()]
    last, after = _ending(tail, value_at, first[0], before)
    if not after:
        after = "]" if before.startswith("[") else "]}"
    return _filled(parse(before + after), first + last)


def _ending(tail: str, value_at: ValueAt, model: Record, before: str) -> _Ending:
    """Find the records that end the list.

    Nested records can look the same. The right ones are followed by exactly what closes `before`.
    """
    first_key = re.escape(next(iter(model), ""))
    record_start = re.compile(rf"""\{{\s*+["']{first_key}["']""")
    at = 0
    for _ in range(_MAX_TAIL_ATTEMPTS):
        start = record_start.search(tail, at)
        if start is None:
            break
        records, end = run(tail, start.start(), value_at, _SEPARATOR, "{")
        if are_records(records) and _closes(before, tail[end:]):
            return _Ending(records, tail[end:])
        at = max(end, start.end())
    return _Ending([], "")


def _closes(before: str, after: str) -> bool:
    if not before:
        return not after
    try:
        parse(before + after)
    except ValueError:
        return False
    return True


def _filled(frame: Any, records: list[Record]) -> Any:
    """Put the records into the one empty list of their envelope."""
    if frame == []:
        return records
    if isinstance(frame, dict):
        empty = [key for key, value in frame.items() if value == []]
        if len(empty) == 1:
            return frame | {empty[0]: records}
    raise ValueError("the records' place is unclear")
