"""How Gemini CLI wraps and shortens a result for the model."""

import re
from collections.abc import Iterator

from msgspec import structs

from toolview.cards import Cut
from toolview.core.model import Content, Resource, Text
from toolview.formats.truncated_text import Shortened, around_mark
from toolview.shapes.input.dialect import Dialect

_TOO_LARGE = re.compile(r"Output too large\. Showing .{0,200}? For full output see: (.{1,4096})\n")
_MIDDLE = re.compile(
    r"^\.\.\. \[(?P<n>\d[\d,.\s’]{0,17}?) (?P<unit>characters|lines) omitted\] \.\.\.$", re.MULTILINE
)
_OPENING = re.compile(r"\n<untrusted_context(?: [^>\n]{1,200})?>\n")
_CLOSING = "\n</untrusted_context>"
_PROJECT_CONTEXT = "\n\n--- Newly Discovered Project Context ---\n"
_LINK = re.compile(r"Resource Link: (.{0,300}) at (\S{1,4000})")
_MEDIA_NOTE = re.compile(r"\[Tool '.{1,200}' provided the following .{1,200}\]")


def find_cut(text: str) -> Shortened | None:
    notice = _TOO_LARGE.match(text)
    if notice is None:
        return None
    kept = _OPENING.sub("", text[notice.end() - 1 :], 1).removeprefix("\n").removesuffix(_CLOSING)
    shortened = around_mark(kept, _MIDDLE) or Shortened(kept, "", Cut("agent"))
    return shortened._replace(cut=structs.replace(shortened.cut, stored_at=notice[1]))


def unwrapped(output: str) -> Iterator[Content]:
    """Split an output into the blocks that the tool gave. The note that announces an image is left out."""
    # The project's instructions are added to a result that is the first to touch their folder.
    if output.endswith("--- End Project Context ---"):
        output = output.rpartition(_PROJECT_CONTEXT)[0] or output
    between, *wrapped = _OPENING.split(f"\n{output}")
    if _TOO_LARGE.match(output) or (between and not _are_notes(between)):
        yield Text(output)
        return
    yield from _links(between)
    for chunk in wrapped:
        text, closing, after = chunk.rpartition(_CLOSING)
        yield Text(text if closing else chunk)
        if closing:
            yield from _links(after) if _are_notes(after) else [Text(after.removeprefix("\n"))]


def _are_notes(text: str) -> bool:
    return all(_LINK.fullmatch(line) or _MEDIA_NOTE.fullmatch(line) for line in text.split("\n")[1:])


def _links(notes: str) -> list[Content]:
    return [Resource(uri, name) for name, uri in _LINK.findall(notes)]


DIALECT = Dialect(find_cut=find_cut)
