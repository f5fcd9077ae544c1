"""Text that a server wrapped or escaped: in `{"result": "…"}`, a JSON string, an MCP result or a tag."""

import re
from typing import Any

from toolview.formats.json_values import are_records
from toolview.formats.relayed_result import is_a_text_block, relayed_result
from toolview.shapes import vocabulary
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files.file_requests import is_about_the_file, reads_one_file

MAX_UNWRAPS = 3
_STOCK_TAG = re.compile(r"<(answer|response|result)>\n")
# With elements inside it, the tag is the root of a document in XML.
_OPENS_WITH_DATA = re.compile(r"\s*<(?!think)")
# Several words. Code has quotes, a pattern has anchors, and a path on Windows follows "C:".
_LINE_OF_WORDS = re.compile(r"[^\\'\"`^$ ]++(?: ++[^\\'\"`^$ ]++)++(?<![ :][A-Za-z]:)")
_FEWEST_ESCAPED_LINES = 3


def unwrapped(sample: Sample) -> Sample:
    if not reads_one_file(sample.request):
        return _as_it_was_meant(_unwrapped(sample, MAX_UNWRAPS))
    # A file's own content is never a wrapper.
    if not is_about_the_file(sample):
        return sample
    return sample.with_text(sample.value) if isinstance(sample.value, str) else _unwrapped(sample, 1)


def _as_it_was_meant(sample: Sample) -> Sample:
    """Leave out a tag that only says "this is the answer", and end the lines that were escaped by mistake."""
    text = sample.text
    if opening := _STOCK_TAG.match(text):
        inner, closing, rest = text[opening.end() :].partition(f"\n</{opening[1]}>")
        if closing and not rest.strip() and not _OPENS_WITH_DATA.match(inner):
            return sample.with_text(inner)
    return sample.with_text(text.replace("\\n", "\n")) if _has_escaped_lines(sample) else sample


def _has_escaped_lines(sample: Sample) -> bool:
    if "\n" in sample.text or "\\n" not in sample.text:
        return False
    # What a command printed or a search found is not the server's own writing.
    if sample.request.searches or sample.request.argument(*vocabulary.COMMAND, "code"):
        return False
    lines = list(filter(None, sample.text.split("\\n")))
    return len(lines) >= _FEWEST_ESCAPED_LINES and all(map(_LINE_OF_WORDS.fullmatch, lines))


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
