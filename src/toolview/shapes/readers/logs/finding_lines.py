"""What a linter or a compiler found."""

import re
from itertools import groupby
from typing import Any

from toolview.cards import Card, FileFindings, Finding, FindingsBlock, GenericCard
from toolview.cards.log_levels import LEVEL_OF, Level
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.json_values import Record, are_records
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample

_PLACE = (
    r"(?P<path>(?:[A-Za-z]:)?[^\s:(]{1,500})[:(](?P<line>\d{1,9})(?:[:,](?P<column>\d{1,9}))?\)?(?::| -) "
)
_VERDICT = r"(?:(?P<level>error|warning|note|info)\b:? ?|(?=[A-Z]{1,5}\d{3,4} ))"
_LINE = re.compile(rf"{_PLACE}{_VERDICT}(?P<message>.+)")
LINE = re.sub(r"\(\?P<\w+>", "(?:", _PLACE + _VERDICT)
"""The start of "a.py:3:1: error: …", "a.ts(3,1): error TS2304: …" or "a.py:3:1: F401 …"."""

_INDENTED = r" +(\d{1,9}):(\d{1,9}) +(error|warning) +(\S.*+)"
UNDER_A_PATH = rf"^\S.*+(?:\n{_INDENTED})++"
"""A path, and under it lines such as "  3:1  warning  Unexpected console  no-console"."""

_PATH_KEYS = ("filepath", "filename", "file", "path", "uri")
_LIST_KEYS = ("messages", "diagnostics", "findings", "violations")
_RULE_KEYS = ("ruleid", "rule", "code", "checkid", "symbol")
_LEVEL_KEYS = ("severity", "level")
# Only beside a `ruleId` are these known: the language server protocol counts the other way.
_NUMBERED_LEVELS: dict[str, Level] = {"1": "warning", "2": "error"}


def as_lines(sample: Sample) -> Card | None:
    if not _LINE.match(sample.text) or sample.argument("pattern", "regex"):
        return None
    found = [match for match in map(_LINE.fullmatch, sample.lines) if match]
    if len(found) != len(sample.lines):
        return None
    groups = groupby(found, lambda match: match["path"])
    return _card([FileFindings(path, [_from_line(match) for match in group]) for path, group in groups])


def under_a_path(sample: Sample) -> Card | None:
    if not re.fullmatch(UNDER_A_PATH, sample.text.rstrip("\n")):
        return None
    path, _, lines = sample.text.partition("\n")
    found = [
        Finding(message=message, line=int(line), column=int(column), level=LEVEL_OF[level.upper()])
        for line, column, level, message in re.findall(_INDENTED, lines)
    ]
    return _card([FileFindings(path, found)])


def _from_line(match: re.Match[str]) -> Finding:
    column = int(match["column"]) if match["column"] else None
    level = LEVEL_OF.get((match["level"] or "").upper())
    message = f"note: {match['message']}" if match["level"] == "note" else match["message"]
    return Finding(message=message, line=int(match["line"]), column=column, level=level)


def as_records(layer: Enveloped) -> Card | None:
    """Read a record for each file with its messages, or a record for each finding with its file."""
    records = [layer.value] if isinstance(layer.value, dict) else layer.value
    if (
        not isinstance(records, list)
        or not records
        or not isinstance(records[0], dict)
        or _file(records[0]) is None
    ):
        return None
    files = [file for record in records if isinstance(record, dict) and (file := _file(record))]
    if len(files) != len(records):
        return None
    merged: list[FileFindings] = []
    for file in files:
        if merged and merged[-1].path == file.path and not file.fields:
            merged[-1].findings.extend(file.findings)
        else:
            merged.append(file)
    return _card(merged)


def _file(record: Record) -> FileFindings | None:
    path_key = find_key(record, _PATH_KEYS)
    if path_key is None:
        return None
    list_key = find_key(record, _LIST_KEYS, lambda value: value == [] or are_records(value))
    items = record[list_key] if list_key else [without_keys(record, path_key)]
    findings = [finding for item in items if (finding := _finding(item))]
    if len(findings) != len(items):
        return None
    return FileFindings(
        record[path_key], findings, without_keys(record, path_key, list_key) if list_key else {}
    )


def _finding(record: Record) -> Finding | None:
    message_key = find_key(record, ["message"])
    if message_key is None or not has_any_key(record, (*_LEVEL_KEYS, *_RULE_KEYS)):
        return None
    line_key, column_key = (
        find_key(record, ("line", "row"), exact_json.as_count),
        find_key(record, ("column", "col"), exact_json.as_count),
    )
    if line_key is None and not has_any_key(record, ("range", "location", "fatal")):
        return None
    rule_key, level_key = (
        find_key(record, _RULE_KEYS),
        find_key(record, _LEVEL_KEYS, lambda value: _level(value, record)),
    )
    return Finding(
        message=record[message_key],
        line=exact_json.as_count(record.get(line_key or "")),
        column=exact_json.as_count(record.get(column_key or "")),
        level=_level(record.get(level_key or ""), record),
        rule=record.get(rule_key or ""),
        fields=without_keys(record, message_key, line_key, column_key, rule_key, level_key),
    )


def _level(value: Any, record: Record) -> Level | None:
    if isinstance(value, str):
        return LEVEL_OF.get(value.upper())
    return _NUMBERED_LEVELS.get(str(value)) if "ruleId" in record else None


def _card(files: list[FileFindings]) -> Card:
    return GenericCard([FindingsBlock(files)])
