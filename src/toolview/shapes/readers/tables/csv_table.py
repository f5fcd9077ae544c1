"""CSV and TSV."""

import re

from toolview.cards import TableCard
from toolview.formats import csv_tables
from toolview.formats.text_tables import ROW_COUNT
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, matches_of

# pandas leaves the first name out, over the numbers of its rows.
_NAMES = r"(?:,(?=.*+\n\d))?[\w ().*%#-]++(?:[,\t][\w ().*%#-]++)++"
# A line of names, and the lines after it that have a comma or a tab.
_TABLE = rf"^{_NAMES}\r?(?:\n(?=.*?[,\t])(?!{ROW_COUNT.pattern}).*+)++"
_QUERY = re.compile(r"\s*(?:select|with|show|describe|desc|explain|pragma)\s", re.IGNORECASE)


def read(sample: Sample) -> Reading | None:
    request = sample.request
    last_line = sample.text[-300:].rstrip("\n").rpartition("\n")[2]
    if sample.text.startswith(("{", "[")) or ROW_COUNT.match(last_line):
        return None
    says_csv = request.tool_says("csv") or "csv" in request.args.values() or sample.lang in ("csv", "tsv")
    is_expected = says_csv or bool(_QUERY.match(request.sql) and not is_an_error(sample.text, request))
    return Reading(TableCard.of(csv_tables.records(sample.text, expected=is_expected)), PARSED)


SHAPE = TextShape(
    name="csv_table",
    find=matches_of(_TABLE),
    read=read,
    takes=[
        Example("name,tins\nSencha,4\nAssam,9"),
        Example("Total: 2 teas\nname,tins\r\nSencha,4\r\nAssam,9\r\n"),
        Example("Stock:\n,name,tins\n0,Sencha,4\n1,Assam,9"),
        Example("tea,origin\nAssam,India", "query", {"sql": "SELECT *"}),
    ],
    leaves=[Example("Hello, world\nGood, day\nBye, now"), Example("M\ta.py\nA\tb.py\nD\tc.py")],
)
