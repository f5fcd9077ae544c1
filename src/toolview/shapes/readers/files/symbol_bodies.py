"""Definitions that each have a path and a body.

They get no numbers: language servers count lines from 0, and nothing says whether this one does.
"""

from msgspec import structs

from toolview.cards import (
    Block,
    CardBlock,
)
from toolview.core.record_keys import find_key, without_keys
from toolview.formats.json_values import are_records
from toolview.shapes import vocabulary
from toolview.shapes.assembly import assemble
from toolview.shapes.claims.line_numbers import unnumbered
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)


def read(given: Enveloped) -> Reading | None:
    records = [given.value] if isinstance(given.value, dict) else given.value
    if not given.request.tool_says("symbol", "symbols", "definition") or not are_records(records):
        return None
    blocks: list[Block] = []
    for record in records:
        path_key, body_key = find_key(record, vocabulary.PATH), find_key(record, ["body"])
        if path_key is None or body_key is None:
            return None
        code = unnumbered(record[path_key], record[body_key])
        blocks.append(CardBlock(structs.replace(code, fields=without_keys(record, path_key, body_key))))
    return Reading(assemble(blocks), PARSED | HINTED)


SHAPE = ValueShape(
    name="symbol_bodies",
    read=read,
    takes=[Example([{"name": "brew", "relative_path": "a.py", "body": "def brew(): ..."}], "find_symbol")],
    leaves=[Example([{"path": "/brew", "body": "{}"}], "list_requests")],
)
