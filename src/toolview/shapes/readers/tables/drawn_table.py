"""A table between pipes, in a box, or in aligned columns."""

from collections.abc import Iterator

from toolview.cards import TableCard
from toolview.core import exact_json
from toolview.formats import markdown_blocks, text_tables
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.records import noun_of_tool
from toolview.shapes.shape import Bounds, Example, Reading, TextShape, matches_of

_KINDS = (markdown_blocks.PIPE_TABLE, text_tables.BOX, text_tables.ALIGNED, text_tables.UNRULED)
_FINDERS = [matches_of(kind) for kind in _KINDS]


def find(text: str) -> Iterator[Bounds]:
    for find_one_kind in _FINDERS:
        yield from find_one_kind(text)


def read(sample: Sample) -> Reading | None:
    rows = text_tables.rows(sample.text.strip("\n"))
    if rows is None:
        return None
    header, *body = rows
    cells = [[number_or_text(cell) for cell in row] for row in body]
    return Reading(TableCard(header, cells, noun=noun_of_tool(sample.request)), PARSED | WORDED)


def number_or_text(cell: str) -> exact_json.Number | str:
    return exact_json.Number(cell) if exact_json.is_number_text(cell) else cell


SHAPE = TextShape(
    name="drawn_table",
    find=find,
    read=read,
    takes=[
        Example("  tea   | tins\n--------+------\n Sencha |    4\n(1 row)"),
        Example("NAME    TINS\nSencha  4\nAssam   9"),
        Example("tea | origin | tins\nSencha | Japan | 4\nAssam | India | None"),
    ],
    leaves=[
        Example("mei | admin | active\ntom | packer | away"),
        Example("| tea | tins |\n|---|---|\n| Sencha | 4 | spare |"),
        Example("| tea | tins |\n|---|---|\n| Sencha | 4 |\n| ... | ... |\n| Assam | 9 |"),
        Example(
            "+---+----+\n| n | t  |\n+===+====+\n| 1 | a  |\n|   | b  |\n+---+----+\n| 2 | c  |\n+---+----+"
        ),
    ],
)
