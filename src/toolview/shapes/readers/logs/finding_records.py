"""Findings in JSON: a record for each file with its messages, or one for each finding with its file."""

from typing import Any

from toolview.cards import (
    FileFindings,
    Finding,
    FindingsBlock,
    GenericCard,
)
from toolview.cards.log_levels import LEVEL_OF, Level
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.json_values import Record, are_records
from toolview.shapes import vocabulary
from toolview.shapes.claims.unflagged_errors import reports_an_error
from toolview.shapes.evidence import PARSED, WORDED, hinted_if
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.logs.finding_lines import checks_code
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)

# Only beside a `ruleId` are these known: the language server protocol counts the other way.
_NUMBERED_LEVELS: dict[str, Level] = {"1": "warning", "2": "error"}
# A card has its own word for each of these.
_LEVEL_WORDS = [*LEVEL_OF, *map(str.lower, LEVEL_OF), *map(str.title, LEVEL_OF), *_NUMBERED_LEVELS]


def read(given: Enveloped) -> Reading | None:
    records = [given.value] if isinstance(given.value, dict) else given.value
    if not isinstance(records, list) or not records:
        return None
    files: list[FileFindings] = []
    for record in records:
        if not isinstance(record, dict) or (file := _file(record)) is None:
            return None
        if files and files[-1].path == file.path and not file.fields:
            files[-1].findings.extend(file.findings)
        else:
            files.append(file)
    is_asked_for = checks_code(given.request)
    # "No problems" is a claim, and a chat has an empty list of messages too.
    if not any(file.findings for file in files):
        has_failed = any(map(reports_an_error, [given.outer, *records]))
        if has_failed or not is_asked_for:
            return None
    return Reading(
        GenericCard([FindingsBlock(files)]), PARSED | WORDED | hinted_if(is_asked_for), _LEVEL_WORDS
    )


def _file(record: Record) -> FileFindings | None:
    path_key = find_key(record, (*vocabulary.PATH, "uri"))
    if path_key is None:
        return None
    list_key = find_key(record, vocabulary.FINDINGS, lambda value: value == [] or are_records(value))
    items = record[list_key] if list_key else [without_keys(record, path_key)]
    findings = [finding for item in items if (finding := _finding(item))]
    if len(findings) < len(items):
        return None
    fields = without_keys(record, path_key, list_key) if list_key else {}
    return FileFindings(record[path_key], findings, fields)


def _finding(record: Record) -> Finding | None:
    message_key = find_key(record, ["message"])
    if message_key is None or not has_any_key(record, (*vocabulary.LEVEL, *vocabulary.RULE)):
        return None
    # An entry of a log has a level and a line too.
    if {"timestamp", "level"} <= record.keys() and not has_any_key(record, vocabulary.RULE):
        return None
    line_key = find_key(record, vocabulary.LINE_NUMBER, exact_json.as_count)
    column_key = find_key(record, vocabulary.COLUMN_NUMBER, exact_json.as_count)
    if line_key is None and not has_any_key(record, ("range", "location", "fatal")):
        return None
    rule_key = find_key(record, vocabulary.RULE)
    level_key = find_key(record, vocabulary.LEVEL, lambda value: _level(value, record))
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


SHAPE = ValueShape(
    name="finding_records",
    read=read,
    takes=[
        Example([{"file": "a.js", "line": 3, "severity": "Warn", "message": "unused"}]),
        Example([{"filePath": "a.js", "messages": []}], "lint_files"),
    ],
    leaves=[
        Example({"path": "chats/7.json", "messages": []}, "get_chat"),
        Example({"file": "a.js", "messages": [], "error": "the linter did not start"}, "lint_files"),
    ],
)
