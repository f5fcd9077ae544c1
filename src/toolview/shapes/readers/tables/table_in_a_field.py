"""A table that a program printed, in a field such as `output`."""

from msgspec import structs

from toolview.cards import TableCard
from toolview.cards.summaries.messages import says_only_that_it_went_well
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.json_values import Record
from toolview.shapes import vocabulary
from toolview.shapes.claims.unflagged_errors import reports_an_error
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.envelopes import Enveloped, is_a_thing
from toolview.shapes.shape import Example, Reading, ValueShape

_PRINTED = ("output", "result", "results", "data")
_HOW_IT_WENT = ("status", "state", "message", "msg", "warning")


def read(given: Enveloped) -> Reading | None:
    record = given.value
    if not isinstance(record, dict):
        return None
    key = find_key(record, _PRINTED, lambda text: isinstance(text, str) and "\n" in text.strip())
    if key is None or not _says_little_else(record):
        return None
    table = given.sample.engine.read_segment(given.sample.segment(record[key].strip("\n")))
    if not isinstance(table, TableCard) or table.fields:
        return None
    # The engine has checked the table against its text.
    return Reading(structs.replace(table, fields=without_keys(record, key)), PARSED | WORDED, is_checked=True)


def _says_little_else(record: Record) -> bool:
    if is_a_thing(record) or any(isinstance(member, list) and member for member in record.values()):
        return False
    # A command's output stays as it was printed.
    if has_any_key(record, (*vocabulary.EXIT_CODE, *vocabulary.STREAMS)):
        return False
    return not reports_an_error(record) and not find_key(record, _HOW_IT_WENT, _is_news)


def _is_news(words: object) -> bool:
    return words not in (None, "") and not says_only_that_it_went_well(words)


SHAPE = ValueShape(
    name="table_in_a_field",
    read=read,
    takes=[Example({"success": True, "output": "NAME    TINS\nSencha  4\nAssam   9\n"})],
    leaves=[
        Example({"success": True, "output": "Sencha is in stock.\nAssam is not."}),
        Example({"id": 7, "output": "NAME    TINS\nSencha  4\nAssam   9\n"}),
    ],
)
