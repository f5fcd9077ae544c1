"""How many rows a write to a database changed."""

import re
from typing import Any

from toolview.cards.base import Card
from toolview.cards.json import JsonCard
from toolview.cards.table import TableCard
from toolview.core import exact_json
from toolview.core.model import Call
from toolview.core.record_keys import find_key
from toolview.fields.names import is_a_record

_AFFECTED_KEYS = ("affectedrows", "rowsaffected", "numaffectedrows", "changedrows", "rowschanged")
_COUNT_KEYS = ("rowcount", "count", "changes")
_CHANGES_ROWS = re.compile(
    r"\s*(?:insert\s+(?:or \w+ )?into|update\s+\S+\s+set|delete\s+from|merge\s+into)\s", re.I
)
_DEFINES = re.compile(r"\s*(?:create|alter|drop|truncate)\s+(?:\w+\s+){0,2}(?:table|index|view)\s", re.I)
_SELECTS = re.compile(r"\s*select\s", re.I)
_MOST_LEVELS = 5


def _sql(call: Call) -> str:
    return call.string_argument("sql", "query", "statement") or ""


def is_a_write(call: Call) -> bool:
    """Say whether a call ran one SQL statement that changes rows, and asked for none back."""
    sql = _sql(call)
    return bool(_CHANGES_ROWS.match(sql)) and "returning" not in sql.lower() and ";" not in sql.strip()[:-1]


def is_a_definition(call: Call) -> bool:
    """Say whether a call ran SQL that returns no rows by its nature, such as CREATE TABLE."""
    return _DEFINES.match(_sql(call)) is not None


def affected_rows(call: Call, card: Card) -> int | None:
    """Find the count in a result that is no more than a report of a write."""
    if _SELECTS.match(_sql(call)):
        return None
    if isinstance(card, TableCard) and len(card.rows) == 1:
        report: Any = dict(zip(card.columns, card.rows[0], strict=True))
    elif isinstance(card, TableCard) and not card.rows:
        report = card.fields
    elif isinstance(card, JsonCard):
        report = card.value
    else:
        return None
    return _count_in(report, _AFFECTED_KEYS + _COUNT_KEYS if is_a_write(call) else _AFFECTED_KEYS)


def _count_in(report: Any, names: tuple[str, ...]) -> int | None:
    for _ in range(_MOST_LEVELS):
        if is_a_record(report) and (key := find_key(report, names, exact_json.is_number)):
            return exact_json.as_count(report[key])
        if not isinstance(report, dict | list):
            return None
        members = report.values() if isinstance(report, dict) else report
        inner = [member for member in members if isinstance(member, dict | list)]
        if len(inner) != 1:
            return None
        report = inner[0]
    return None
