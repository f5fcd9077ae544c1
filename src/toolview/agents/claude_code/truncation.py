"""The marks that Claude Code leaves when it shortens or rewrites a result."""

import re
from collections.abc import Iterator

from toolview.cards import Block, Cut, LinkBlock
from toolview.formats.truncated_text import Shortened, around_mark
from toolview.shapes.input.dialect import Dialect

# Output too large (90KB). Full output saved to: /t/a.txt
_SAVED = re.compile(
    r"(?:<persisted-output>\s*Output too large|Error: result \([\d,]+ characters.{0,60}\) exceeds maximum)"
    r".{0,100}? saved to:? (.{1,4096}?)\.?(?:\n+(?:Preview .*\n)?|\Z)"
)
# ... [900 characters truncated] ...
_MIDDLE = re.compile(r"^\.\.\. \[(?P<n>\d{1,18}) (?P<unit>characters|lines) truncated\] \.\.\.$", re.M)
# "[Resource link: a.md] docs://a.md (What it is)" or "[Image: source: /h/tool-results/a.png]"
_REWRITTEN = re.compile(
    r"^(?:\[Resource link: (?P<name>.{0,300}?)\] (?P<uri>\S{1,4000})(?: \((?P<description>.{0,2000})\))?"
    r"|\[Image: source: .{0,4000}[/\\]tool-results[/\\].{1,300}\])$\n?",
    re.MULTILINE,
)
_NO_OUTPUT = re.compile(r"\(\S{1,200} completed with no output\)")


def find_cut(text: str) -> Shortened | None:
    if saved := _SAVED.match(text):
        preview = text[saved.end() :].removesuffix("</persisted-output>").removesuffix("\n...\n")
        # An MCP result has no preview. What follows its path is advice to the model.
        return Shortened("" if text.startswith("Error") else preview, "", Cut("agent", stored_at=saved[1]))
    # A plain search is many times faster than the pattern.
    return around_mark(text, _MIDDLE) if "truncated" in text else None


def unwrap(text: str) -> Iterator[str | Block]:
    """Give the tool's own text, and a block for each link. The path of an image's copy is left out."""
    if _NO_OUTPUT.fullmatch(text):
        return
    at = 0
    for line in _REWRITTEN.finditer(text) if "[Resource link" in text or "[Image: " in text else ():
        yield text[at : line.start()].removesuffix("\n")
        if line["uri"]:
            yield LinkBlock(line["uri"], line["name"], line["description"])
        at = line.end()
    yield text[at:]


DIALECT = Dialect(find_cut=find_cut, unwrap=unwrap, keeps_commands_whole=True)
