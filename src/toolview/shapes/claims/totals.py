"""Signs that a total beside a list counts something other than its items."""

import math
from typing import Any

from toolview.cards import Card, SearchCard, TableCard
from toolview.core import exact_json
from toolview.core.record_keys import normalize_key, words_of
from toolview.shapes import vocabulary

_IDENTIFIERS = (["id"], ["number"], ["iid"])
_NAMES_OF_A_COLUMN = ("column", "columnname", "field")


def is_a_sum(card: Card, total: int) -> bool:
    """Say whether the items add up to a total: by a column, or by several matches on a line."""
    if isinstance(card, SearchCard) and card.files and card.title:
        lines = (match.line for file in card.files for match in file.matches if not match.context)
        return sum(line.count(card.title) for line in lines) == total
    if not isinstance(card, TableCard) or not card.rows:
        return False
    sums = (sum(_amount(row[at]) or 0 for row in card.rows) for at in _columns_of_amounts(card))
    return any(math.isfinite(each) and round(each) == total for each in sums)


def has_amounts(table: TableCard) -> bool:
    return bool(_columns_of_amounts(table))


def _columns_of_amounts(table: TableCard) -> list[int]:
    return [
        at
        for at, name in enumerate(table.columns)
        if _amount(table.rows[0][at]) is not None and words_of(name)[-1:] not in _IDENTIFIERS
    ]


def _amount(cell: Any) -> float | None:
    text = str(cell).lstrip("$€£¥")
    return float(text) if exact_json.is_number_text(text) else None


def lists_columns(card: Card) -> bool:
    """Say whether a list describes the columns of a table, and so has none of its rows."""
    if normalize_key((card.title or "").rpartition(".")[2]) in vocabulary.COLUMNS:
        return True
    if not isinstance(card, TableCard) or not card.columns:
        return False
    return normalize_key(card.columns[0]) in _NAMES_OF_A_COLUMN
