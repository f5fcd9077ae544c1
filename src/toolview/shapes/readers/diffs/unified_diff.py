"""Unified diffs: in a text, or one a file in JSON fields."""

from typing import Any

from msgspec import structs

from toolview.cards import Card, Cut, DiffCard, FileDiff
from toolview.core import exact_json
from toolview.core.record_keys import find_key, without_keys
from toolview.formats import unified_diff
from toolview.formats.json_values import Record, are_records
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample

_DIFF_KEYS = ("diff", "patch", "unifieddiff")
_PATH_KEYS = ("newpath", "filename", "path", "filepath", "file")


def unified(sample: Sample) -> Card | None:
    return (
        unified_diff.from_text(sample.text, sample.path)
        if "@@ -" in sample.text or "diff --git " in sample.text
        else None
    )


def in_fields(layer: Enveloped) -> Card | None:
    """Read a list of changed files, a commit or a merge request that holds one, or one diff in a field."""
    value = layer.value
    if not isinstance(value, dict):
        files = _files(value)
        return _card(files) if files else None
    for key, member in value.items():
        if files := _files(member):
            return structs.replace(_card(files), fields=without_keys(value, key))
    diff_key, path_key = find_key(value, _DIFF_KEYS), find_key(value, _PATH_KEYS)
    card = diff_key and unified_diff.from_text(
        value[diff_key], value[path_key] if path_key else layer.sample.path
    )
    return structs.replace(card, fields=without_keys(value, diff_key)) if card else None


def _card(files: list[FileDiff]) -> DiffCard:
    """Make the card. It is partial if a file has counts of changed lines, and no diff."""
    counted = (
        find_key(file.fields, ("additions", "deletions"), exact_json.as_count)
        for file in files
        if not file.hunks
    )
    card = DiffCard.of(files)
    return card.with_cut(Cut("tool")) if any(counted) else card


def _files(value: Any) -> list[FileDiff] | None:
    if (
        not isinstance(value, list)
        or not value
        or not isinstance(value[0], dict)
        or not find_key(value[0], _PATH_KEYS)
    ):
        return None
    if not are_records(value) or not any(find_key(record, _DIFF_KEYS, bool) for record in value):
        return None
    files = [file for record in value if (file := _file(record))]
    return files if len(files) == len(value) else None


def _file(record: Record) -> FileDiff | None:
    """Read one changed file. A binary or renamed one has no diff."""
    path_key, diff_key = find_key(record, _PATH_KEYS), find_key(record, _DIFF_KEYS)
    if path_key is None:
        return None
    path, fields = record[path_key], without_keys(record, path_key, diff_key)
    if diff_key is None or not record[diff_key]:
        return FileDiff(path, [], fields=fields)
    card = unified_diff.from_text(record[diff_key], path)
    if card is None or card.preamble or len(card.files) != 1:
        return None
    return structs.replace(card.files[0], path=path, fields=fields)
