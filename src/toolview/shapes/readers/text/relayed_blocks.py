"""The text blocks of an MCP result that was passed on with more to say: an error, or fields of its own."""

from toolview.cards import GenericCard, TableCard, TextBlock
from toolview.cards.summaries.table import failure_counts, verdicts_beside
from toolview.core.record_keys import has_any_key
from toolview.formats.relayed_result import says_it_failed, text_of_blocks
from toolview.shapes import vocabulary
from toolview.shapes.assembly import assemble
from toolview.shapes.claims.unflagged_errors import reports_an_error
from toolview.shapes.evidence import PARSED, STATED, WORDED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.files.file_requests import is_about_the_file, reads_one_file
from toolview.shapes.shape import Example, Reading, ValueShape

_BLOCKS = {"content": [{"type": "text", "text": "No such tea"}]}


def read(given: Enveloped) -> Reading | None:
    text = text_of_blocks(given.value) if given.key == "content" else None
    if text is None:
        return None
    is_a_files_content = reads_one_file(given.request) and not is_about_the_file(given.sample)
    if is_a_files_content or not text.strip():
        return None
    if says_it_failed(given.outer):
        return Reading(GenericCard([TextBlock(text)]), STATED, is_checked=True)
    # The row of a text would not say what stands beside it, as that of a table does.
    if verdicts_beside(given.outer) or failure_counts(given.outer) or reports_an_error(given.outer):
        return None
    card = assemble(given.sample.engine.read_text(given.sample.with_text(text)))
    if not isinstance(card, TableCard) and has_any_key(given.outer, ("total", *vocabulary.TOTAL)):
        # Each block may be one hit of many, which only a table can say.
        return None
    # The engine has checked what it made of the text.
    return Reading(card, PARSED | WORDED, is_checked=True)


SHAPE = ValueShape(
    name="relayed_blocks",
    read=read,
    takes=[
        Example(_BLOCKS | {"isError": True}),
        Example(_BLOCKS | {"isError": True}, "read_file", {"path": "teas.csv"}),
        Example({"port": 80, "result": _BLOCKS}),
    ],
    leaves=[Example(_BLOCKS), Example(_BLOCKS | {"isError": True}, "read_file", {"path": "answer.json"})],
)
