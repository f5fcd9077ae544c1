import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, count
from typing import Any, Self

from toolview.cards.base import Card, require
from toolview.cards.spreadsheet_cells import cell_text, spreadsheet_cell
from toolview.cards.summaries.empty_answers import is_an_empty_answer
from toolview.cards.summaries.field_words import words_in_role
from toolview.cards.summaries.json import summarize_json, summarize_members
from toolview.cards.summaries.messages import change_reported_in
from toolview.cards.summaries.table import (
    bad_statuses,
    errors_beside,
    errors_by_level,
    failure_counts,
    holds_series,
    verdicts_beside,
)
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH, with_facts, without_markup
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import find_key
from toolview.core.text import one_line
from toolview.fields import vocabulary
from toolview.fields.readable_forms import start_of
from toolview.fields.roles import Fields

_HEADING_MARK = re.compile(r"\A#{1,6} (?=.*\n)")
_COLUMNS_OF_A_RECORD = [(name, "value") for name in ("field", "property")]


class TableCard(Card, frozen=True, tag="table"):
    """Records as rows.

    A cell whose record lacks the key is null in `rows` and listed in `missing` as `[row, column]`.
    `noun` says in the plural what the records are, such as "issues". `roles` gives the paths of fields
    that their names do not reveal, such as `{"title": "info.caption"}`.
    """

    columns: list[str]
    rows: list[list[Any]]
    missing: list[tuple[int, int]] = []
    fields: dict[str, Any] = {}
    noun: str | None = None
    roles: dict[str, str] = {}

    def __post_init__(self) -> None:
        require(all(len(row) == len(self.columns) for row in self.rows), "each row needs every column")

    @classmethod
    def of(cls, records: Iterable[Mapping[str, Any]], **more: Any) -> Self:
        """Make a table whose columns are the union of the records' keys, in first-seen order."""
        records = list(records)
        columns = list(dict.fromkeys(chain.from_iterable(records)))
        missing = [
            (row, column)
            for row, record in enumerate(records)
            if len(record) < len(columns)
            for column, key in enumerate(columns)
            if key not in record
        ]
        rows = [list(map(record.get, columns)) for record in records]
        return cls([str(key) for key in columns], rows, missing, **more)

    def to_records(self) -> list[dict[str, Any]]:
        """Give a dict a row, of plain Python values. A column whose name is taken gets a number after it."""
        names: dict[str, None] = {}
        for column in self.columns:
            numbered = (f"{column}.{n}" if n else column for n in count())
            names[next(name for name in numbered if name not in names)] = None
        missing = set(self.missing)
        return [
            {
                name: exact_json.to_python(cell)
                for c, (name, cell) in enumerate(zip(names, row, strict=True))
                if (r, c) not in missing
            }
            for r, row in enumerate(self.rows)
        ]

    def contents(self, say: Say) -> str:
        counts = " · ".join([self._size(say), *self._problems(say)])
        if (change := change_reported_in(self.fields)) and not self.cuts:
            return with_facts(change, [counts])
        key = self.key_of_its_answer
        return (
            one_line(f"{counts} · {start_of(self.fields[key], SUMMARY_WIDTH)}", SUMMARY_WIDTH)
            if key and not self.cuts
            else counts
        )

    def _problems(self, say: Say) -> list[str]:
        counts = (
            failure_counts(self.fields)
            or bad_statuses(self.columns, self.rows)
            or errors_by_level(self.columns, self.rows, say)
            or errors_beside(self.fields, say)
        )
        return [*counts, *verdicts_beside(self.fields)]

    @property
    def key_of_its_answer(self) -> str | None:
        """Find the sentences for which the rows are only the sources or the details."""
        return find_key(
            self.fields,
            ("answer", "summary", "context"),
            lambda text: isinstance(text, str) and len(text) > SUMMARY_WIDTH and not _is_a_name(text),
        )

    def _size(self, say: Say) -> str:
        if total := self._total:
            return say("{shown} of {all}", shown=len(self.rows), all=self._count(total, say))
        if unsure := self._unsure_total():
            return f"{self._count(len(self.rows), say)} · {unsure}"
        if not self.rows and not self.cuts:
            return say("no results")
        if record := self._as_one_record:
            return summarize_json(record, say)
        size = self._count(len(self.rows), say)
        if len(self.rows) != 1 or self.cuts:
            return size
        record = dict(zip(self.columns, self.rows[0], strict=True))
        if len(record) == 1 and self.noun is None:
            return summarize_json(record, say)
        fields = Fields.of_record(record, self.roles)
        title = words_in_role(fields, "title") or _HEADING_MARK.sub("", words_in_role(fields, "body") or "")
        if not title and is_an_empty_answer(record):
            # "No results" would contradict the count before it.
            title = summarize_members(record, say)
        title = title or summarize_json(record, say, roles=self.roles)
        start = one_line(title, SUMMARY_WIDTH)
        return size if start in ("{", "[") else f"{size} · {start}"

    @property
    def _as_one_record(self) -> dict[str, Any] | None:
        """Read the columns "Field" and "Value", whose rows are no list of things."""
        names = tuple(column.lower() for column in self.columns)
        if names not in _COLUMNS_OF_A_RECORD or self.cuts or self.noun:
            return None
        record = {without_markup(key): value for key, value in self.rows if isinstance(key, str)}
        return record if len(record) == len(self.rows) else None

    def _count(self, n: int, say: Say) -> str:
        if self.noun is None and holds_series(self.rows):
            return say("{n} series", n=n)
        if self.noun is None:
            return say("{n} row|{n} rows", n=n)
        # The noun is an English plural, so it serves neither for one thing nor in Chinese.
        return say("{n} row|{n} {noun}", n=n, noun=self.noun)

    def _unsure_total(self) -> str | None:
        """Give a total that may or may not count the rows, in the result's own words."""
        key = find_key(
            self.fields, vocabulary.TOTAL, lambda total: (exact_json.as_count(total) or 0) > len(self.rows)
        )
        return key and f"{key}: {self.fields[key]}"

    @property
    def _total(self) -> int | None:
        return next((cut.total for cut in self.cuts if cut.unit == "rows" and cut.total), None)

    @property
    def counts_what_is_missing(self) -> bool:
        return self._total is not None

    def source(self) -> str:
        """Give the table tab-separated, as spreadsheets paste it."""
        return self._written(cell_text, delimiter="\t", lineterminator="\n")

    def to_csv(self) -> str:
        """Give the table as CSV, in which no text can be a spreadsheet's formula or a terminal control."""
        return self._written(spreadsheet_cell)

    def _written(self, text_of: Callable[[Any], str], **dialect: Any) -> str:
        missing = set(self.missing)
        text = io.StringIO()
        writer = csv.writer(text, **dialect)
        writer.writerow(map(text_of, self.columns))
        for r, row in enumerate(self.rows):
            writer.writerow(["" if (r, c) in missing else text_of(cell) for c, cell in enumerate(row)])
        return text.getvalue()


def _is_a_name(text: str) -> bool:
    """Take an address or a cluster's name, which may also stand under `context`."""
    return text.isascii() and " " not in text
