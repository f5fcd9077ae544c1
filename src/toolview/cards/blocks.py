"""The blocks of a generic card."""

import re
from collections import Counter
from typing import Any

from toolview.cards.base import Value
from toolview.cards.log_levels import Level, has_a_stamp, is_request, level_of
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH
from toolview.core.phrases import Say
from toolview.core.text import one_line, screen_lines

# heading "Loose teas", RootWebArea "Tea shop"
_NAMED_NODE = re.compile(r'\b(?:RootWebArea|document|dialog|heading) "([^"\n]{1,200})"')


class BaseBlock(Value, frozen=True, tag_field="type"):
    pass


class TextBlock(BaseBlock, frozen=True, tag="text"):
    """`quiet` marks the words around a card, which matter less than the card."""

    text: str
    quiet: bool = False


class MarkdownBlock(BaseBlock, frozen=True, tag="markdown"):
    text: str


class CodeBlock(BaseBlock, frozen=True, tag="code"):
    text: str
    lang: str | None = None
    path: str | None = None


class ImageBlock(BaseBlock, frozen=True, tag="image"):
    """`index` counts the images of the result from 0. `data` is base64, where it was loaded."""

    index: int
    media_type: str
    name: str | None = None
    width: int | None = None
    height: int | None = None
    attachment_id: str | None = None
    data: str | None = None


class LinkBlock(BaseBlock, frozen=True, tag="link"):
    url: str
    name: str | None = None
    description: str | None = None


class NoticeBlock(BaseBlock, frozen=True, tag="notice"):
    """A remark about the result, not a part of it. `text` is translated and `detail` is not."""

    text: str
    detail: str | None = None

    def wording(self, say: Say) -> str:
        # The text may come from a server, so nothing in it may act as a template.
        return say(self.text[:1000].replace("{", "{{").replace("}", "}}").replace("|", "¦"))


GAP = NoticeBlock("The middle is missing.")
UNREAD_FILE = NoticeBlock("A file could not be read.")


class OutlineBlock(BaseBlock, frozen=True, tag="outline"):
    """Lines that nest by their indentation, such as an accessibility snapshot or a query plan."""

    text: str

    def summary(self, say: Say) -> str:
        named = _NAMED_NODE.search(self.text, 0, 10_000)
        name = one_line(named[1] if named else self.text.lstrip("-→> "), SUMMARY_WIDTH)
        return f"{name} · {say('{n} node|{n} nodes', n=len(screen_lines(self.text)))}"


class LogBlock(BaseBlock, frozen=True, tag="log"):
    """Lines that each state a level, or a request and its status."""

    text: str

    def summary(self, say: Say) -> str:
        lines = screen_lines(self.text)
        levels = Counter(level for line in lines if (level := level_of(line)) or has_a_stamp(line))
        if not all(map(is_request, lines)):
            return " · ".join([say("{n} message|{n} messages", n=levels.total()), *_problems(levels, say)])
        requests = say("{n} request|{n} requests", n=len(lines))
        return f"{requests} · {say('{n} failed', n=levels['error'])}" if levels["error"] else requests


class Finding(Value, frozen=True, kw_only=True):
    message: str
    line: int | None = None
    column: int | None = None
    level: Level | None = None
    rule: str | None = None
    fields: dict[str, Any] = {}


class FileFindings(Value, frozen=True):
    path: str
    findings: list[Finding]
    fields: dict[str, Any] = {}


class FindingsBlock(BaseBlock, frozen=True, tag="findings"):
    """What a linter or a compiler found, by file."""

    files: list[FileFindings]

    def summary(self, say: Say) -> str:
        levels = Counter(finding.level for file in self.files for finding in file.findings)
        if not levels:
            return say("no problems")
        counts = _problems(levels, say)
        if levels.total() > levels["error"] + levels["warning"]:
            counts.insert(0, say("{n} finding|{n} findings", n=levels.total()))
        return " · ".join(counts)


def _problems(levels: Counter[Any], say: Say) -> list[str]:
    counts = []
    if levels["error"]:
        counts.append(say("{n} error|{n} errors", n=levels["error"]))
    if levels["warning"]:
        counts.append(say("{n} warning|{n} warnings", n=levels["warning"]))
    return counts
