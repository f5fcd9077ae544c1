"""The marks that Claude Code leaves when it shortens a result."""

import re

from toolview.cards import Cut
from toolview.formats.cuts import Shortened, around_mark
from toolview.shapes.dialect import Dialect

# Output too large (90KB). Full output saved to: /t/a.txt
_SAVED = re.compile(
    r"(?:<persisted-output>\s*Output too large|Error: result \([\d,]+ characters.{0,60}\) exceeds maximum)"
    r".{0,100}? saved to:? (.{1,4096}?)\.?(?:\n+(?:Preview .*\n)?|\Z)"
)
# ... [900 characters truncated] ...
_MIDDLE = re.compile(r"^\.\.\. \[(?P<n>\d{1,18}) (?P<unit>characters|lines) truncated\] \.\.\.$", re.M)


def find_cut(text: str) -> Shortened | None:
    if saved := _SAVED.match(text):
        preview = text[saved.end() :].removesuffix("</persisted-output>").removesuffix("\n...\n")
        return Shortened(preview, "", Cut("agent", stored_at=saved[1]))
    # A plain search is many times faster than the pattern.
    return around_mark(text, _MIDDLE) if "truncated" in text else None


DIALECT = Dialect(find_cut=find_cut, keeps_commands_whole=True)
