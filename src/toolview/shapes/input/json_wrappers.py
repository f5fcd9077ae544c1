"""Text that a server wrapped in JSON: `{"result": "…"}`, a JSON string, or a whole MCP result."""

from typing import Any

from toolview.formats.json_values import are_records
from toolview.formats.relayed_result import is_a_text_block, relayed_result
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files.file_requests import is_about_the_file, reads_one_file

MAX_UNWRAPS = 3


def unwrapped(sample: Sample) -> Sample:
    if not reads_one_file(sample.request):
        return _unwrapped(sample, MAX_UNWRAPS)
    # A file's own content is never a wrapper.
    if not is_about_the_file(sample):
        return sample
    return sample.with_text(sample.value) if isinstance(sample.value, str) else _unwrapped(sample, 1)


def _unwrapped(sample: Sample, times: int) -> Sample:
    for _ in range(times):
        inner = _inner_text(sample.value)
        if inner is None:
            break
        sample = sample.with_text(inner)
    return sample


def _inner_text(value: Any) -> str | None:
    if isinstance(value, dict) and list(value) == ["result"] and isinstance(value["result"], str):
        return value["result"]
    if isinstance(value, dict) and list(value) == ["data"] and _is_a_printed_object(value["data"]):
        return str(value["data"])
    if relayed := relayed_result(value):
        return None if relayed.is_error else relayed.text
    if are_records(value) and len(value) == 1 and is_a_text_block(value[0]):
        return str(value[0]["text"]) if _is_a_printed_object(value[0]["text"]) else None
    # A short string is a value, and keeps its quotes.
    if isinstance(value, str) and ("\n" in value or '"' in value or value.lstrip().startswith(("[", "{"))):
        return value
    return None


def _is_a_printed_object(text: object) -> bool:
    return isinstance(text, str) and text.startswith(('{"', "{\n"))
