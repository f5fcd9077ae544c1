"""The headers of an HTTP response, as JSON before its body. They are folded under the body."""

import re
from collections.abc import Iterator

from toolview.cards import GenericCard
from toolview.core import exact_json
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

_LABEL = re.compile(r"^((?:Response )?[Hh]eaders):\s(?=\{)", re.MULTILINE)
_BODY_FOLLOWS = re.compile(r"\s*\n(?:Response )?(?:[Bb]ody|[Dd]ata):\s+\S")
# After a redirect or a refusal, the body alone would pass for a good answer.
_WENT_WELL = re.compile(r"^Status(?: [Cc]ode)?: 20[01]\b", re.MULTILINE)
# Headers that hold a part of the answer: where it goes on, or that it failed after all
_SAYS_MORE = re.compile(r"link|location|total|next|page|content-range|status|error|warning", re.IGNORECASE)
_LONGEST_LEAD = 1000
_RESPONSE = 'Status: 200 OK\n\nHeaders:\n{"content-type": "application/json"}\n\nBody:\n[{"tea": "Sencha"}]'


def find(text: str) -> Iterator[Bounds]:
    label = _LABEL.search(text, 0, _LONGEST_LEAD)
    if label is None or not _WENT_WELL.search(text, 0, label.start()):
        return
    try:
        headers, end = exact_json.value_at(text, label.end())
    except ValueError:
        return
    if _BODY_FOLLOWS.match(text, end) and not any(map(_SAYS_MORE.search, headers)):
        yield label.start(), end


def read(sample: Sample) -> Reading | None:
    label = _LABEL.match(sample.text) if sample.is_segment else None
    if label is None:
        return None
    headers, _ = exact_json.value_at(sample.text, label.end())
    return Reading(GenericCard([], {label[1]: headers}), PARSED | WORDED)


SHAPE = TextShape(
    name="http_headers",
    find=find,
    read=read,
    needs_its_finder=True,
    takes=[Example(_RESPONSE)],
    leaves=[Example(_RESPONSE.replace("200 OK", "301 Moved")), Example(_RESPONSE.partition("Body")[0])],
)
