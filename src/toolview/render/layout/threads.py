"""Records that are messages, laid out to be read in turn."""

from collections.abc import Iterator

from toolview.cards import TableCard
from toolview.fields.columns import telling_columns
from toolview.fields.field import Field
from toolview.fields.flattening import labels_of
from toolview.fields.problems import is_a_bad_status
from toolview.fields.readable_forms import readable_text
from toolview.fields.roles import Fields
from toolview.fields.threads import speaker_of
from toolview.render.layout import json_nodes
from toolview.render.layout.canvas import Canvas
from toolview.render.layout.cells import Cells
from toolview.render.layout.grids import shared_line
from toolview.render.parts import Part, Post, Thread

_MOST_DETAILS = 2
_MOST_WORDED_DETAILS = 3


def thread(card: TableCard, fields: Fields, shown: int, canvas: Canvas) -> Iterator[Part]:
    speaker, level, body = speaker_of(fields), fields.get("status"), fields.get("body")
    assert body
    details = [field for field in telling_columns(fields) if _is_a_detail(field) and field != speaker]
    details.sort(key=lambda field: field.type != "text")
    worded = [field for field in details if field.type == "text"]
    details = max(details[:_MOST_DETAILS], worded[:_MOST_WORDED_DETAILS], key=len)
    cells = {field: Cells(field, canvas.say) for field in fields.all if field.role or field == speaker}
    detail_cells = [Cells(field, canvas.say) for field in details]
    labels = labels_of(fields.all)

    def words(field: Field | None, row: int) -> str:
        return canvas.short(cells[field].words(row)) if field else ""

    posts = []
    for row in range(shown):
        text = readable_text(body.values[row])
        facts = {labels[each.field]: each.words(row) for each in detail_cells}
        post = Post(
            who=" · ".join(filter(None, [words(speaker, row), words(level, row)])),
            when=words(fields.get("when"), row),
            subject=words(fields.get("title"), row),
            text=json_nodes.node(None, text, canvas.budget, canvas.say) if text else None,
            detail=canvas.facts_line(
                {key: fact for key, fact in facts.items() if fact not in ("0", "false")}
            ),
            is_bad=level is not None and is_a_bad_status(level.values[row]),
        )
        posts.append(post)
    yield Thread(posts)
    if speaker is None:
        yield from shared_line(card, fields, list(cells), canvas)


def _is_a_detail(field: Field) -> bool:
    is_plain = field.type in ("number", "amount", "text", "switch", "named")
    is_dull = field.is_an_id or field.is_a_detail or field.is_nearly_constant
    return is_plain and field.role is None and not is_dull
