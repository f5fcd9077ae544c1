"""The texts of toolview's own `web_search` and `web_fetch`, for hosts that drop the card in `_meta`."""

from toolview.cards.base import with_title
from toolview.formats import web_output
from toolview.shapes.evidence import PARSED, STATED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape


def read(sample: Sample) -> Reading | None:
    request, text = sample.request, sample.text
    if card := web_output.search_from_text(text):
        title = web_output.queries(request.call)
    elif card := web_output.fetch_from_text(text):
        title = request.argument("url")
    else:
        return None
    return Reading(with_title(card, title), STATED | PARSED, is_verbatim=True, is_checked=True)


SHAPE = TextShape(
    name="web_tool_text",
    read=read,
    takes=[Example(web_output.fetch_heading("https://tea.example", 200) + "# Teas")],
    leaves=[Example("Fetched https://tea.example\n\n# Teas")],
)
