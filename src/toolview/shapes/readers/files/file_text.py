"""The text that a tool which reads one file gave, with no header that says which lines it is."""

from toolview.cards import Card
from toolview.core import explaining
from toolview.core.text import file_name_of, split_lines
from toolview.formats import markdown_blocks
from toolview.formats.languages import language_of
from toolview.shapes.claims import line_numbers
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.evidence import HINTED
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files import tool_remarks
from toolview.shapes.readers.files.file_requests import is_about_the_file, reads_one_file
from toolview.shapes.readers.files.stated_window import already_numbered
from toolview.shapes.shape import Example, Reading, TextShape


def read(sample: Sample) -> Reading | None:
    path = sample.request.path
    if path is None or not reads_one_file(sample.request) or not _may_be_the_file(sample, path):
        return None
    card, syntax = file_card(sample, path)
    return Reading(card, HINTED, syntax, is_verbatim=True)


def _may_be_the_file(sample: Sample, path: str) -> bool:
    """Rule out what only speaks of the file. One line with no line end is as likely the server's own."""
    if is_about_the_file(sample) or ("\n" not in sample.text and sample.opens and sample.closes):
        return False
    first, _, rest = sample.text[:2000].partition("\n")
    is_a_remark = file_name_of(path) in first and rest.count("\n") < 3
    return not (is_a_remark and (first.startswith("Error") or is_an_error(sample.text, sample.request)))


def file_card(sample: Sample, path: str) -> tuple[Card, list[str]]:
    """Give the card of one file's text, and the syntax that it draws."""
    text = sample.text
    if card := tool_remarks.as_cut(path, text):
        return card, []
    syntax = []
    if fence := _fence_around(text, path):
        text, syntax = fence.body, [fence.info]
    if not sample.opens or not sample.is_alone or tool_remarks.may_be_in(text, path, sample.request):
        explaining.note("The lines have no numbers, since the text may be more than the file's own lines.")
        return line_numbers.unnumbered(path, text), syntax
    if card := _with_own_numbers(sample.request, path, text):
        return card, syntax
    return line_numbers.as_asked(sample.request, path, text, closes=sample.closes), syntax


def _fence_around(text: str, path: str) -> markdown_blocks.Fence | None:
    if not text.startswith("```") or language_of(path) in (None, "markdown", "md"):
        return None
    fence = next(markdown_blocks.fences(text), None)
    return fence if fence and not text[fence.end :].strip() else None


def _with_own_numbers(request: ToolRequest, path: str, text: str) -> Card | None:
    """Read lines that the tool numbered. Outside a window, `400: Bad Request` is the file's own."""
    card = already_numbered(path, split_lines(text))
    may_be_keys = card is not None and card.offset > 1 and text.startswith(f"{card.offset}: ")
    if card is None or (may_be_keys and not line_numbers.window_argument(request)):
        return None
    explaining.note("The line numbers are the tool's own.")
    return card


SHAPE = TextShape(
    name="file_text",
    read=read,
    takes=[Example('{"tins": 4}\n', "read_file", {"path": "stock.json"})],
    leaves=[
        Example("Downloaded the file", "get_file_contents", {"path": "tins.py"}),
        Example("Error: no tins.py here\nTry another.", "read_file", {"path": "tins.py"}),
    ],
)
