"""The answers to several statements, each with its own rows."""

from toolview.cards import CardBlock
from toolview.core.record_keys import has_any_key
from toolview.formats.json_values import Record, are_records
from toolview.shapes.assembly import assemble
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.shape import Example, Reading, ValueShape


def read(given: Enveloped) -> Reading | None:
    if not are_records(given.value) or not all(map(_is_a_statement, given.value)):
        return None
    cards = [given.sample.engine.read_value(given.sample, statement) for statement in given.value]
    if not any(card.tag == "table" for card in cards):
        # The reports of writes stay as they are, and are no table of statements either.
        return Reading(None, PARSED | WORDED)
    return Reading(assemble([CardBlock.of(card) for card in cards]), PARSED | WORDED)


def _is_a_statement(record: Record) -> bool:
    return isinstance(record.get("rows"), list) and not has_any_key(record, ("id", "name", "title"))


SHAPE = ValueShape(
    name="statements",
    read=read,
    takes=[Example([{"sql": "SELECT 1", "rows": [{"n": 1}]}, {"sql": "SELECT 2", "rows": [{"n": 2}]}])],
    leaves=[Example([{"name": "Teas", "rows": [{"n": 1}]}])],
)
