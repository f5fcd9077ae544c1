"""What a table's row says besides its size."""

from collections import Counter
from typing import Any

from toolview.cards.log_levels import LEVEL_OF
from toolview.cards.summaries.text_lines import FACT_WIDTH
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import find_key, has_any_key, normalize_key
from toolview.core.text import one_line
from toolview.fields import vocabulary
from toolview.fields.names import name_of
from toolview.fields.problems import STATUS_KEYS, is_a_bad_status, names_an_error
from toolview.fields.series import points_in

_MOST_STATUSES = 2
_LONGEST_WORD = 20
_DOUBTFUL = ("warn", "warning", "partial", "incomplete", "timeout")


def bad_statuses(columns: list[str], rows: list[list[Any]]) -> list[str]:
    """Count the rows whose status is bad, in their own word: "1 down"."""
    for at, column in enumerate(columns):
        if normalize_key(column) not in STATUS_KEYS:
            continue
        counts = Counter(name_of(row[at]) for row in rows)
        if bad := [f"{n:,} {status}" for status, n in counts.most_common() if is_a_bad_status(status)]:
            return bad[:_MOST_STATUSES]
    return []


def errors_by_level(columns: list[str], rows: list[list[Any]], say: Say) -> list[str]:
    """Count the errors among a log's entries, which each have a known level, a time and a text."""
    keys = list(map(normalize_key, columns))
    is_a_log = has_any_key(keys, vocabulary.WHEN) and has_any_key(keys, ("message", "msg", "text"))
    if not is_a_log or "level" not in keys:
        return []
    at = keys.index("level")
    levels = Counter(LEVEL_OF.get(str(row[at]).upper()) for row in rows)
    return [say("{n} error|{n} errors", n=levels["error"])] if levels["error"] and not levels[None] else []


def bad_statuses_of_records(records: list[dict[str, Any]]) -> list[str]:
    columns = [key for record in records[:1] for key in record if normalize_key(key) in STATUS_KEYS]
    return bad_statuses(columns, [[record.get(key) for key in columns] for record in records])


def failure_counts(fields: dict[str, Any]) -> list[str]:
    """Give a count of failures that stands beside a list, in the result's own words: "failCount: 2"."""
    key = find_key(fields, vocabulary.FAILURE_COUNT, exact_json.as_count)
    return [f"{key}: {fields[key]}"] if key else []


def errors_beside(fields: dict[str, Any], say: Say) -> list[str]:
    """Count the `errors` beside a list, as a service sends them with the part that it could answer."""
    key = find_key(fields, ["errors"], lambda errors: isinstance(errors, list))
    errors = fields[key] if key else []
    # A row's number, even 0, stands for an error too.
    count = sum(names_an_error(error) if isinstance(error, str | None) else 1 for error in errors)
    return [say("{n} error|{n} errors", n=count)] if count else []


def verdicts_beside(fields: dict[str, Any]) -> list[str]:
    """Give the judgements beside a list that its count would hide: "valid: false", "decision: BLOCKED"."""
    switch = find_key(fields, (*vocabulary.VERDICT, "success", "ok"), lambda verdict: verdict is False)
    words = [
        find_key(fields, ["status"], _is_no_full_success),
        find_key(fields, ("decision", "verdict"), _is_one_word),
        find_key(fields, ["error"], lambda error: isinstance(error, str) and names_an_error(error)),
    ]
    verdicts = [one_line(f"{key}: {fields[key]}", FACT_WIDTH) for key in words if key]
    return [f"{switch}: false", *verdicts] if switch else verdicts


def _is_one_word(value: Any) -> bool:
    return isinstance(value, str) and value.isalpha() and len(value) <= _LONGEST_WORD


def _is_no_full_success(status: Any) -> bool:
    return isinstance(status, str) and (is_a_bad_status(status) or normalize_key(status) in _DOUBTFUL)


def holds_series(rows: list[list[Any]]) -> bool:
    """Say whether the first row is a series: a label or two, and a list of times with numbers."""
    if not rows or len(rows[0]) > 3:
        return False
    return any(isinstance(cell, list) and len(points_in(cell[:3]) or ()) > 1 for cell in rows[0])
