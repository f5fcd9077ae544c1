import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any, Self

from toolview.cards.base import Card, require
from toolview.core import exact
from toolview.core.phrases import Say, english


class TableCard(Card, frozen=True, tag="table"):
    """Records as rows.

    A cell whose record lacks the key is null in `rows` and listed in `missing` as `[row, column]`.
    `fields` holds the rest of the envelope that the records came in.
    """

    columns: list[str]
    rows: list[list[Any]]
    missing: list[tuple[int, int]] = []
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        require(all(len(row) == len(self.columns) for row in self.rows), "each row needs every column")

    @classmethod
    def of(cls, records: Iterable[Mapping[str, Any]], **more: Any) -> Self:
        """Make a table whose columns are the union of the records' keys, in first-seen order."""
        records = list(records)
        columns = list(dict.fromkeys(key for record in records for key in record))
        missing = [
            (row, column)
            for row, record in enumerate(records)
            if len(record) < len(columns)
            for column, key in enumerate(columns)
            if key not in record
        ]
        return cls(columns, [[record.get(key) for key in columns] for record in records], missing, **more)

    def summary(self, say: Say = english) -> str:
        total = next((cut.total for cut in self.cuts if cut.unit == "rows" and cut.total), None)
        if total is not None:
            return say("{shown} of {all}", shown=len(self.rows), all=say("{n} row|{n} rows", n=total))
        found = say("{n} row|{n} rows", n=len(self.rows))
        return say("{found}, partial", found=found) if self.cuts else found

    def source(self) -> str:
        """Give the table tab-separated, as spreadsheets paste it."""
        missing = set(self.missing)
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(self.columns)
        for r, row in enumerate(self.rows):
            writer.writerow("" if (r, c) in missing else cell_text(cell) for c, cell in enumerate(row))
        return text.getvalue()


def cell_text(value: Any) -> str:
    return str(value) if isinstance(value, str | exact.Number) else exact.dumps(value)
