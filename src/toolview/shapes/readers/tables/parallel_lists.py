"""Lists of one length as columns, where one of them labels the rest."""

from typing import Any

from toolview.cards import TableCard
from toolview.core.record_keys import find_key, without_keys
from toolview.formats.json_values import Record
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.envelopes import Enveloped, is_a_thing
from toolview.shapes.shape import Example, Reading, ValueShape

_LABEL_KEYS = ("ids", "names", "keys", "labels", "time", "times", "timestamps", "dates")


def read(given: Enveloped) -> Reading | None:
    value = given.value
    if not isinstance(value, dict) or is_a_thing(value):
        return None
    if find_key(value, _LABEL_KEYS, lambda member: isinstance(member, list)) is None:
        return None
    lists = {
        key: each for key, each in value.items() if isinstance(each, list) and not _names_keys(each, value)
    }
    # The answer to one query of a batch lies one list deeper.
    if all(len(member) == 1 and isinstance(member[0], list) for member in lists.values()):
        lists = {key: member[0] for key, member in lists.items()}
    if len(lists) < 2 or len(set(map(len, lists.values()))) != 1:
        return None
    rows = [list(row) for row in zip(*lists.values(), strict=True)]
    return Reading(TableCard(list(lists), rows, fields=without_keys(value, *lists)), PARSED)


def _names_keys(items: list[Any], envelope: Record) -> bool:
    return bool(items) and all(isinstance(item, str) and item in envelope for item in items)


SHAPE = ValueShape(
    name="parallel_lists",
    read=read,
    takes=[Example({"ids": ["t1", "t2"], "notes": ["green", "black"]})],
    leaves=[Example({"id": 1, "labels": ["bug"], "assignees": ["mei"]})],
)
