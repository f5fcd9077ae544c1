"""A result or a value that stands whole between two tags, such as <content-7f3a> and </content-7f3a>."""

import re

from msgspec import structs

from toolview.shapes.evidence import WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, matches_of

_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]{0,80})>\n(?!\s*<)")


def read(sample: Sample) -> Reading | None:
    opening = _OPENING_TAG.match(sample.text)
    if opening is None or not (text := sample.text.rstrip()).endswith(closing := f"\n</{opening[1]}>"):
        return None
    card = sample.engine.read_segment(sample.segment(text[opening.end() : -len(closing)].strip("\n")))
    if card is None or card.tag == "generic" or "wrapping" in card.fields:
        return None
    fields = card.fields | {"wrapping": {"tag": opening[1]}}
    # The engine has checked what stands between the tags.
    return Reading(structs.replace(card, fields=fields), WORDED, is_checked=True)


SHAPE = TextShape(
    name="tagged_text",
    find=matches_of(r"^<json>\n[{\[](?:.*+\n(?!</?json>))*+.*+\n</json>$"),
    read=read,
    takes=[
        Example("<content-7f3a>\nshelf:\n  tea: Sencha\n  tins: 4\n</content-7f3a>"),
        Example('Two teas:\n\n<json>\n[{"tea": "Sencha"},\n{"tea": "Assam"}]\n</json>'),
    ],
    leaves=[Example("<shelf>\n<tea>Sencha</tea>\n</shelf>"), Example("<note>\nKeep it dry.\n</note>")],
)
