"""XML that holds data: a whole document, or records that follow each other."""

from toolview.formats import xml_values
from toolview.formats.json_values import are_records
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape

# These are read as source, and not for their data.
_DOCUMENTS = ("html", "svg")


def read(sample: Sample) -> Reading | None:
    if not sample.text[:100].lstrip().startswith("<"):
        return None
    value = xml_values.parse(sample.text)
    (name, content), *others = value.items()
    is_data = xml_values.DECLARATION.match(sample.text) or are_records(content)
    if others or not is_data or name in _DOCUMENTS:
        return None
    return Reading(sample.engine.read_value(sample, value), PARSED, is_checked=True)


SHAPE = TextShape(
    name="xml_text",
    read=read,
    takes=[
        Example('<?xml version="1.0"?>\n<shelf><tea tins="4">Sencha</tea><tea tins="9">Assam</tea></shelf>'),
        Example('<todo id="7">Order tins</todo>\n<todo id="8">Weigh the Assam</todo>'),
    ],
    leaves=[
        Example("<note>Keep it dry.</note>"),
        Example('<?xml version="1.0"?><svg><path d="M0 0"/></svg>'),
        Example('<?xml version="1.0"?><p>Keep it <b>dry</b>.</p>'),
        Example('<?xml version="1.0"?><shelf><!-- counted twice --><tins>4</tins></shelf>'),
        Example('<?xml version="1.0"?><steps><heat n="1"/><steep n="2"/><heat n="3"/></steps>'),
        Example('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
    ],
)
