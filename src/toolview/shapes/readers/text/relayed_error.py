"""An MCP error that a gateway passed on as the text of a result that went well."""

from toolview.cards import GenericCard, TextBlock
from toolview.formats.relayed_result import ERROR_FIELDS, relayed_result
from toolview.shapes.evidence import STATED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files.file_requests import is_about_the_file, reads_one_file
from toolview.shapes.shape import Example, Reading, TextShape

_ERROR = {"content": [{"type": "text", "text": "No such tea"}], "isError": True}


def read(sample: Sample) -> Reading | None:
    relayed = relayed_result(sample.value)
    if relayed is None or not relayed.is_error:
        return None
    if reads_one_file(sample.request) and not is_about_the_file(sample):
        return None
    return Reading(GenericCard([TextBlock(relayed.text)], dict(ERROR_FIELDS)), STATED, is_checked=True)


SHAPE = TextShape(
    name="relayed_error",
    read=read,
    takes=[Example(_ERROR), Example(_ERROR, "read_file", {"path": "teas.csv"})],
    leaves=[Example(_ERROR | {"isError": False}), Example(_ERROR, "read_file", {"path": "answer.json"})],
)
