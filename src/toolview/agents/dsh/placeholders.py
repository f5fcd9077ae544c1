"""The lines that dsh writes in the place of MCP content that it does not keep."""

import re
from collections.abc import Iterator

from toolview.agents.dsh.results import ABORTED_MCP_CALL
from toolview.cards import Block, LinkBlock, NoticeBlock

_REMAINS = r"; raw \w+ data remains available to programmatic callers\]"
_LINE = re.compile(
    rf"""^(?:
      Resource\ link:\ (?P<name>.{{0,300}}?)\ \((?P<uri>[a-zA-Z][\w+.-]{{0,30}}:\S{{0,4000}})\)
    | \[image\ unavailable:\ (?P<image>.{{0,500}}?){_REMAINS.replace(" ", "[ ]")}
    | \[audio\ result\ unsupported:\ (?P<audio>.{{0,100}}?){_REMAINS.replace(" ", "[ ]")}
    | \[embedded\ resource\ unsupported{_REMAINS.replace(" ", "[ ]")}
    )$\n?""",
    re.VERBOSE | re.MULTILINE,
)
_NOTHING = re.compile(r"\(.{1,200} returned no model-visible content\)")


def split(text: str) -> Iterator[str | Block]:
    """Give the text between placeholders, and a block for each placeholder, in their order."""
    if _NOTHING.fullmatch(text):
        yield NoticeBlock("No content. If the tool gave structured content alone, dsh dropped it.")
        return
    if text == ABORTED_MCP_CALL:
        yield NoticeBlock("The call was stopped before it answered.")
        return
    at = 0
    for line in _LINE.finditer(text):
        yield text[at : line.start()].removesuffix("\n")
        yield _block(line)
        at = line.end()
    yield text[at:]


def _block(line: re.Match[str]) -> Block:
    if line["uri"]:
        return LinkBlock(line["uri"], line["name"])
    if line["image"]:
        return NoticeBlock("dsh dropped an image.", line["image"])
    if line["audio"]:
        return NoticeBlock("dsh dropped audio.", line["audio"])
    return NoticeBlock("dsh dropped an embedded resource.")
