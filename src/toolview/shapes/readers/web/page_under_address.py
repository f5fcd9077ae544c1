"""A page, under a line that ends in the address that was asked for and a colon."""

from msgspec import structs

from toolview.cards import WebCard
from toolview.shapes.claims import paging_sentences
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.evidence import HINTED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape


def read(sample: Sample) -> Reading | None:
    url = sample.request.argument("url")
    if not url or not sample.opens:
        return None
    heading, _, body = sample.text.partition("\n")
    if not heading.endswith(f" {url}:") or not body.strip():
        return None
    if is_an_error(heading, sample.request) or is_an_error(body, sample.request):
        return None
    card = WebCard(kind="fetch", url=url, truncated=False, title=url, body=body)
    if cut := paging_sentences.cut_of_text([body]):
        card = structs.replace(card, truncated=True, cuts=[cut])
    return Reading(card, HINTED, syntax=[heading], is_verbatim=True)


SHAPE = TextShape(
    name="page_under_address",
    read=read,
    takes=[Example("Text of https://tea.example:\n# Teas", "get", {"url": "https://tea.example"})],
    leaves=[Example("Error fetching https://tea.example:\ntimeout", "get", {"url": "https://tea.example"})],
)
