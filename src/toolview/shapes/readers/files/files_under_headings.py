"""Several files in one text, each under a line that names it."""

import re

from msgspec import structs

from toolview.cards import (
    Block,
    CardBlock,
    TextBlock,
)
from toolview.cards.blocks import UNREAD_FILE
from toolview.core.record_keys import find_key
from toolview.shapes import prose, vocabulary
from toolview.shapes.assembly import assemble
from toolview.shapes.evidence import HINTED, WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files.file_text import file_card
from toolview.shapes.readers.files.stated_window import as_stated
from toolview.shapes.shape import (
    Example,
    Reading,
    TextShape,
)

_MOST_FILES = 200
_SEPARATOR = re.compile(r"\n?\n-{3,}\n?\Z")


def read(sample: Sample) -> Reading | None:
    """Read a section for each path of the arguments, in their order."""
    request, text = sample.request, sample.text
    key = find_key(request.args, vocabulary.PATHS, _are_paths)
    if key is None or not request.tool_says("read", "get", "cat") or not (sample.opens and sample.closes):
        return None
    paths = request.args[key]
    headings: list[re.Match[str]] = []
    for path in paths:
        heading = _heading(path).search(text, headings[-1].end() if headings else 0)
        if heading is None:
            return None
        headings.append(heading)
    blocks: list[Block] = []
    if before := text[: headings[0].start()].strip("\n"):
        blocks.append(TextBlock(before, quiet=True))
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    syntax = [heading[0] for heading in headings]
    for path, heading, end in zip(paths, headings, ends, strict=True):
        body = _body(text[heading.end() : end])
        if heading["failure"]:
            blocks += [structs.replace(UNREAD_FILE, detail=heading["failure"]), *prose.as_text(body)]
        elif stated := as_stated(path, body):
            blocks.append(CardBlock.of(stated))
        else:
            card, drawn = file_card(sample.with_text(body), path)
            blocks.append(CardBlock.of(card))
            syntax += drawn
    return Reading(assemble(blocks), HINTED | WORDED, syntax, is_verbatim=True)


def _are_paths(value: object) -> bool:
    if not isinstance(value, list) or not 0 < len(value) <= _MOST_FILES:
        return False
    return all(isinstance(path, str) and path for path in value)


def _heading(path: str) -> re.Pattern[str]:
    """Make the pattern of "PATH:", "--- PATH contents: ---", "==> PATH <==" or "PATH: Error …"."""
    name = re.escape(path)
    return re.compile(
        rf"^(?:[-=>#]{{2,8}} )?(?:File: )?{name}(?::|:? contents:?|(?= [-=<]))(?: [-=<]{{2,8}})?$\n?"
        rf"|^(?P<failure>{name}: Error\b.*)$\n?",
        re.MULTILINE,
    )


def _body(section: str) -> str:
    body = _SEPARATOR.sub("", "\n" + section)[1:]
    # The line end that parts this file from the next is not the file's.
    return body[:-1] if body.endswith("\n\n") else body


SHAPE = TextShape(
    name="files_under_headings",
    read=read,
    takes=[Example("a.py:\nx = 1\n\n---\nb.py:\ny = 2\n", "read_files", {"paths": ["a.py", "b.py"]})],
    leaves=[Example("a.py:\nx = 1\n", "read_files", {"paths": ["a.py", "b.py"]})],
)
