"""The text of toolview's own `read`, for hosts that drop the card in `_meta`."""

from toolview.formats import read_output
from toolview.shapes.claims.line_numbers import numbered_as_whole
from toolview.shapes.evidence import PARSED, STATED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape


def read(sample: Sample) -> Reading | None:
    card = read_output.from_text(sample.text)
    return Reading(card, STATED | PARSED, is_verbatim=True, is_checked=True) if card else None


_WINDOW = read_output.write(numbered_as_whole("a.py", "tins = 4"), capped=False)

SHAPE = TextShape(
    name="read_tool_text",
    read=read,
    takes=[Example(_WINDOW)],
    leaves=[Example(_WINDOW.replace("1: ", "7: "))],
)
