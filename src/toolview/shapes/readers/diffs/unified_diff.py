"""A unified diff in a text."""

from toolview.formats import unified_diff
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, matches_of

# A file's header, and then lines that each start as those of a diff do.
_DIFF = (
    r"^(?:diff --git |--- .*+\n\+\+\+ ).*+"
    r"(?:\n(?:[-+ @\\]|diff |index |new |old |deleted |rename |copy |similarity |Binary files ).*+)++"
)


def read(sample: Sample) -> Reading | None:
    if "@@ -" not in sample.text and "diff --git " not in sample.text:
        return None
    card = unified_diff.from_text(sample.text, sample.request.path)
    return Reading(card, PARSED, syntax=unified_diff.header_lines(sample.text)) if card else None


_CHANGE = "--- a/tins.txt\n+++ b/tins.txt\n@@ -1 +1 @@\n-4\n+5\n"

SHAPE = TextShape(
    name="unified_diff",
    find=matches_of(_DIFF),
    read=read,
    takes=[Example(_CHANGE), Example(f"Applied:\n{_CHANGE}All is well.")],
    leaves=[Example(_CHANGE.replace("-1 ", "-1,9 "))],
)
