"""Diffs in JSON: a list of changed files, a commit that holds such a list, or one diff in a field."""

from typing import Any

from msgspec import structs

from toolview.cards import (
    Cut,
    DiffCard,
    FileDiff,
)
from toolview.core import exact_json, explaining
from toolview.core.record_keys import find_key, without_keys
from toolview.formats import unified_diff
from toolview.formats.json_values import Record, are_records
from toolview.shapes import vocabulary
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)


def read(given: Enveloped) -> Reading | None:
    value = given.value
    if not isinstance(value, dict):
        return _changed_files(value, {}) if _are_changed_files(value) else None
    for key, member in value.items():
        if _are_changed_files(member) and (reading := _changed_files(member, without_keys(value, key))):
            return reading
    diff_key, path_key = find_key(value, vocabulary.DIFF), find_key(value, vocabulary.PATH)
    if diff_key is None:
        return None
    card = unified_diff.from_text(value[diff_key], value[path_key] if path_key else given.request.path)
    return _reading(structs.replace(card, fields=without_keys(value, diff_key)), [value]) if card else None


def _are_changed_files(records: Any) -> bool:
    first = records[0] if isinstance(records, list) and records else None
    if not isinstance(first, dict) or not find_key(first, vocabulary.PATH) or not are_records(records):
        return False
    return any(find_key(record, vocabulary.DIFF, bool) for record in records)


def _changed_files(records: list[Record], fields: dict[str, Any]) -> Reading | None:
    files = [file for record in records if (file := _file(record))]
    if len(files) < len(records):
        return None
    card = structs.replace(DiffCard.of(files), fields=fields)
    counts = ("additions", "deletions")
    if any(find_key(file.fields, counts, exact_json.as_count) for file in files if not file.hunks):
        explaining.note('"Partial" rests on a file that has counts of changed lines, and no diff.')
        card = card.with_cut(Cut("tool"))
    elif any(find_key(file.fields, ("toolarge", "collapsed"), bool) for file in files if not file.hunks):
        explaining.note('"Partial" rests on a file whose diff is said to be left out.')
        card = card.with_cut(Cut("tool"))
    return _reading(card, records)


def _reading(card: DiffCard, records: list[Record]) -> Reading:
    diffs = [record[key] for record in records if (key := find_key(record, vocabulary.DIFF))]
    return Reading(card, PARSED | WORDED, syntax=unified_diff.header_lines("\n".join(diffs)))


def _file(record: Record) -> FileDiff | None:
    """Read one changed file. A binary or renamed one has no diff."""
    path_key, diff_key = find_key(record, vocabulary.PATH), find_key(record, vocabulary.DIFF)
    if path_key is None:
        return None
    path, fields = record[path_key], without_keys(record, path_key, diff_key)
    if diff_key is None or not record[diff_key]:
        return FileDiff(path, [], fields=fields)
    card = unified_diff.from_text(record[diff_key], path)
    if card is None or card.preamble or len(card.files) != 1:
        return None
    return structs.replace(card.files[0], path=path, fields=fields)


SHAPE = ValueShape(
    name="diff_records",
    read=read,
    takes=[Example({"sha": "b6589fc", "files": [{"filename": "tins.txt", "patch": "@@ -1 +1 @@\n-4\n+5"}]})],
    leaves=[Example([{"path": "tins.txt", "patch": "four became five"}])],
)
