"""The texts of toolview's own `grep` and `glob`, for hosts that drop the card in `_meta`."""

import re

from toolview.cards.base import with_title
from toolview.formats import search_output
from toolview.shapes.evidence import PARSED, STATED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape

# A line with a space and with neither a folder nor an extension, or an ellipsis.
_NO_PATH = re.compile(r"(?![^ ]*/)(?!.*\.\w{1,8}$).* .*|\.{3}")


def read(sample: Sample) -> Reading | None:
    """Any lines pass for paths, and many tools find no matches, so those need the tool's name."""
    request, text = sample.request, sample.text
    if request.tool == "glob" and request.pattern and not text.startswith(("[", "{")):
        card = search_output.paths_from_text(text)
        if card and any(map(_NO_PATH.fullmatch, card.paths or ())):
            return None
    elif text == search_output.NO_MATCHES and not request.tool_says("grep"):
        return None
    else:
        card = search_output.matches_from_text(text)
    return Reading(with_title(card, request.pattern), STATED | PARSED, is_checked=True) if card else None


SHAPE = TextShape(
    name="grep_tool_text",
    read=read,
    takes=[Example("Found 1 match\n\na.py\nLine 3: brew()"), Example("a.py\nb.py", "glob", {"pattern": "*"})],
    leaves=[Example("Permission denied for this folder", "glob", {"pattern": "*"})],
)
