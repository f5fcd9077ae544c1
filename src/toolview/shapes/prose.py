"""Text as Markdown, code or neither. Logs and plain text keep their exact spacing."""

import re

from toolview.cards import Block, CodeBlock, MarkdownBlock
from toolview.shapes.dialect import Dialect
from toolview.shapes.generic import as_written

_FENCE = re.compile(r"^(`{3,10})([\w+#-]{0,30})[ \t]*$", re.MULTILINE)
_TABLE = re.compile(r"^\|.*\|\n\|(?: *+:?-++:? *+\|)++$", re.MULTILINE)
_SECTION = re.compile(r"^#{2,4} [^\s#].{0,120}(?<!#)$", re.MULTILINE)
_TITLE = re.compile(r"# \S.{0,120}\n\n")
_MARKED_UP = re.compile(r"^(?:[-*]|\d{1,3}\.) \S|\*\*\w[^*\n]{0,100}\*\*|\]\(https?://", re.MULTILINE)


def blocks(text: str, dialect: Dialect) -> list[Block]:
    pieces = dialect.unwrap(text)
    return [block for piece in pieces for block in (read(piece) if isinstance(piece, str) else [piece])]


def read(text: str) -> list[Block]:
    body = text.strip()
    fences = list(_FENCE.finditer(body))
    if len(fences) == 2 and fences[0].start() == 0 and fences[1].end() == len(body):
        return [CodeBlock(body[fences[0].end() + 1 : fences[1].start()], fences[0][2] or None)]
    is_markdown = "\x1b" not in text and (len(fences) >= 2 or _TABLE.search(text) or _has_headings(body))
    return [MarkdownBlock(text)] if is_markdown else as_written(text)


def _has_headings(text: str) -> bool:
    """`#` also starts a comment in scripts and settings, so one sign of Markdown is not enough."""
    sections = len(_SECTION.findall(text))
    starts_with_heading = bool(_TITLE.match(text) or _SECTION.match(text))
    marked_up = _MARKED_UP.search(text) is not None
    return ((starts_with_heading or sections > 0) and marked_up) or (starts_with_heading and sections > 1)
