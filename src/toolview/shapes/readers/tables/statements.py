"""The answers to several statements, or several ranges of a sheet, each with its own rows."""

from typing import Any

from toolview.cards import CardBlock
from toolview.core.record_keys import has_any_key
from toolview.formats.json_values import Record, are_records
from toolview.shapes.assembly import assemble
from toolview.shapes.evidence import PARSED, WORDED, hinted_if
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.shape import Example, Reading, ValueShape

_MOST_STATEMENTS = 200


def read(given: Enveloped) -> Reading | None:
    if not _are_statements(given.value, given.request) and not is_one_statements_rows(given):
        return None
    cards = [given.sample.engine.read_value(given.sample, statement) for statement in given.value]
    if not any(card.tag == "table" for card in cards):
        # The reports of writes stay as they are, and are no table of statements either.
        return Reading(None, PARSED | WORDED)
    return Reading(
        assemble([CardBlock.of(card) for card in cards]), PARSED | WORDED | hinted_if(given.request.sql)
    )


def _are_statements(value: Any, request: ToolRequest) -> bool:
    if not isinstance(value, list) or len(value) > _MOST_STATEMENTS:
        return False
    if are_records(value):
        return all(_is_a_statement(record, request) for record in value)
    # Each statement's answer may be its rows and no more.
    count = request.sql.strip().rstrip(";").count(";") + 1
    return count > 1 and len(value) == count and all(map(are_records, value))


def is_one_statements_rows(given: Enveloped) -> bool:
    """Take [[{…}, {…}]] as a whole result. Objects with a `value` or one member may be one row's cells."""
    if given.keys or not isinstance(given.value, list) or len(given.value) != 1:
        return False
    rows = given.value[0]
    if not are_records(rows):
        return rows == [] and bool(given.request.sql)
    return len(rows[0]) > 1 and "value" not in rows[0] and rows[0].keys() == rows[-1].keys()


def _is_a_statement(record: Record, request: ToolRequest) -> bool:
    if has_any_key(record, ("id", "name", "title")):
        return False
    has_results = (
        bool(request.sql) and isinstance(record.get("results"), list) and record.get("success") is True
    )
    is_a_range = isinstance(record.get("range"), str) and isinstance(record.get("values"), list)
    return has_results or is_a_range or isinstance(record.get("rows"), list)


SHAPE = ValueShape(
    name="statements",
    read=read,
    takes=[
        Example([[{"tea": "Sencha"}], [{"n": 2}]], "query", {"sql": "SELECT tea FROM teas; SELECT 2 AS n"}),
        Example([[{"tea": "Sencha", "tins": 4}, {"tea": "Assam", "tins": 9}]]),
        Example([[]], "query", {"sql": "SELECT tea FROM teas"}),
        Example([{"sql": "SELECT 1", "rows": [{"n": 1}]}, {"sql": "SELECT 2", "rows": [{"n": 2}]}]),
        Example([{"results": [{"n": 1}], "success": True}], "query", {"sql": "SELECT 1"}),
        Example([{"range": "A1:B2", "values": [["tea", "tins"], ["Sencha", "4"]]}]),
    ],
    leaves=[
        Example([[{"field": "host", "value": "web"}, {"field": "level", "value": "info"}]]),
        Example({"status": "RUNNING", "results": [[]]}, "query", {"sql": "SELECT 1"}),
        Example([[{"stringValue": "Sencha"}, {"stringValue": "green"}]]),
        Example([{"name": "Teas", "rows": [{"n": 1}]}]),
        Example([{"host": "web", "values": [["1774692000", 4], ["1774692060", 5]]}]),
    ],
)
