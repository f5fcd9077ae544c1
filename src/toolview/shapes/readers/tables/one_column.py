"""The answer to a query for one column: its name as the query has it, then a value a line."""

import re

from toolview.cards import TableCard
from toolview.formats.text_tables import ROW_COUNT
from toolview.shapes.evidence import HINTED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.drawn_table import number_or_text
from toolview.shapes.shape import Example, Reading, TextShape

# "SELECT count(*) FROM", "select distinct tea as name from"
_QUERY = re.compile(r"\s*select\s(?:[^,]{0,200}?\s)?(?P<name>[^\s,]{1,100})\s+from\s", re.IGNORECASE)


def read(sample: Sample) -> Reading | None:
    asked = _QUERY.match(sample.request.sql)
    if asked is None or len(sample.lines) < 2 or sample.lines[0] != asked["name"] or not all(sample.lines):
        return None
    # A rule under the name and a count at the end are no values.
    if not sample.lines[1].strip("-=─") or ROW_COUNT.match(sample.lines[-1]):
        return None
    return Reading(TableCard([asked["name"]], [[number_or_text(cell)] for cell in sample.lines[1:]]), HINTED)


SHAPE = TextShape(
    name="one_column",
    read=read,
    takes=[Example("count(*)\n42", "query", {"sql": "SELECT count(*) FROM teas"})],
    leaves=[
        Example("Error\nno such table", "query", {"sql": "SELECT count(*) FROM teas"}),
        Example("tea\n---\nSencha", "query", {"sql": "SELECT tea FROM teas"}),
        Example("tea\nSencha\n(1 row)", "query", {"sql": "SELECT tea FROM teas"}),
    ],
)
