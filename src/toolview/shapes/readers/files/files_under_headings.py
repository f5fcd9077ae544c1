"""Several files in one text, each under a line that names it."""

import re

from msgspec import structs

from toolview.cards import Block, Card, CardBlock, TextBlock
from toolview.cards.blocks import UNREAD_FILE
from toolview.core.record_keys import find_key
from toolview.shapes import prose
from toolview.shapes.assembly import assemble
from toolview.shapes.claims import line_numbers
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files import file_text

_PATHS_KEYS = ("paths", "filepaths", "files")
_MOST_FILES = 200
_SEPARATOR = re.compile(r"\n?\n-{3,}\n?\Z")


def several_files(sample: Sample) -> Card | None:
    """Read a section for each path of the arguments, in their order."""
    key = find_key(sample.call.args, _PATHS_KEYS, _are_paths)
    if key is None or not sample.tool_says("read", "get", "cat") or not (sample.opens and sample.closes):
        return None
    paths, text = sample.call.args[key], sample.text
    headings: list[re.Match[str]] = []
    for path in paths:
        heading = _heading(path).search(text, headings[-1].end() if headings else 0)
        if heading is None:
            return None
        headings.append(heading)
    blocks: list[Block] = (
        [TextBlock(before, quiet=True)] if (before := text[: headings[0].start()].strip("\n")) else []
    )
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    for path, heading, end in zip(paths, headings, ends, strict=True):
        blocks += _section(path, heading, text[heading.end() : end])
    return assemble(blocks)


def _are_paths(value: object) -> bool:
    return (
        isinstance(value, list)
        and 0 < len(value) <= _MOST_FILES
        and all(isinstance(p, str) and p for p in value)
    )


def _heading(path: str) -> re.Pattern[str]:
    """Make the pattern of "PATH:", "--- PATH contents: ---", "==> PATH <==" or "PATH: Error …"."""
    name = re.escape(path)
    return re.compile(
        rf"^(?:[-=>#]{{2,8}} )?(?:File: )?{name}(?::|:? contents:?|(?= [-=<]))(?: [-=<]{{2,8}})?$\n?"
        rf"|^(?P<failure>{name}: Error\b.*)$\n?",
        re.MULTILINE,
    )


def _section(path: str, heading: re.Match[str], body: str) -> list[Block]:
    body = _SEPARATOR.sub("", "\n" + body)[1:]
    if heading["failure"]:
        return [structs.replace(UNREAD_FILE, detail=heading["failure"]), *prose.as_text(body)]
    # The line end that parts this file from the next is not the file's.
    if body.endswith("\n\n"):
        body = body[:-1]
    return [CardBlock.of(line_numbers.as_stated(path, body) or file_text.numbered_as_whole(path, body))]
