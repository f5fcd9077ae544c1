"""What a model thought before its answer, between <think> and </think>. It is folded under the answer."""

import re

from toolview.cards import GenericCard
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

_THOUGHTS = re.compile(r"<(think|thinking)>\n(.*?)\n</\1>$", re.DOTALL | re.MULTILINE)


def find(text: str) -> list[Bounds]:
    """Thoughts come first, and an answer follows. Later tags are something that the text speaks of."""
    thoughts = _THOUGHTS.match(text)
    return [thoughts.span()] if thoughts and text[thoughts.end() :].strip() else []


def read(sample: Sample) -> Reading | None:
    thoughts = _THOUGHTS.fullmatch(sample.text) if sample.is_segment else None
    return Reading(GenericCard([], {thoughts[1]: thoughts[2]}), PARSED, is_checked=True) if thoughts else None


SHAPE = TextShape(
    name="reasoning",
    find=find,
    read=read,
    needs_its_finder=True,
    continuation=None,
    takes=[Example("<think>\nGreen tea scalds.\n</think>\n\nUse water at 70 °C.")],
    leaves=[Example("<think>\nGreen tea scalds.\n</think>"), Example("```\n<think>\nHm.\n</think>\n```")],
)
