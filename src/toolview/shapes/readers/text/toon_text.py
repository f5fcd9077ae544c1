"""TOON: the whole text, or a table among words."""

from toolview.formats import toon_values
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, matches_of

# "teas[2]{name,tins}:", over its indented rows
_TABLE = r"^[\w.]*+\[\d++[|\t]?\]\{.*\}:(?:\n  .*+)++"


def read(sample: Sample) -> Reading | None:
    if not toon_values.is_likely(sample.text):
        return None
    card = sample.engine.read_value(sample, toon_values.parse(sample.text))
    # Some TOON is YAML too, where its counts would be parts of its keys.
    return Reading(card, PARSED | WORDED, is_checked=True)


SHAPE = TextShape(
    name="toon_text",
    find=matches_of(_TABLE),
    read=read,
    takes=[
        Example("[2]{name,tins}:\n  Sencha,4\n  Assam,9"),
        Example("shelf:\n  name: top\n  teas[2]: Sencha,Assam"),
        Example("Here they are.\n\nteas[2]{name,tins}:\n  Sencha,4\n  Assam,9"),
    ],
    leaves=[
        Example("[3]{name,tins}:\n  Sencha,4\n  Assam,9"),
        Example("[1]: https://tea.example\n[2]: https://tins.example"),
        Example("[1]: The shelf is empty"),
        Example("sshd[1]: Server listening"),
    ],
)
