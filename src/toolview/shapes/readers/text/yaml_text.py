"""YAML: the whole text, or a list of records among words."""

from toolview.formats import yaml_values
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, matches_of

# "- name: a" over an indented key, and the items that follow
_LIST = r"^- [\w.-]++:(?: .*+)?\n {2,}+[\w.-]++:.*+(?:\n++(?:- |  ).*+)*+"


def read(sample: Sample) -> Reading | None:
    if not yaml_values.is_likely(sample.text):
        return None
    return Reading(sample.engine.read_value(sample, yaml_values.parse(sample.text)), PARSED, is_checked=True)


SHAPE = TextShape(
    name="yaml_text",
    find=matches_of(_LIST),
    read=read,
    takes=[
        Example("shelf:\n  tea: Sencha\n  tins: 4"),
        Example("Two teas.\n- tea: a\n  tins: 4\n- tea: b\n  tins: 9"),
    ],
    leaves=[Example("tea: Sencha\ntins: 4"), Example("shelf:\n  tins: 4 # counted twice\n  tea: Assam")],
)
