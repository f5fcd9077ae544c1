"""The marks that opencode leaves when it shortens a result."""

import re

from toolview.cards import Cut
from toolview.formats.truncated_text import Shortened
from toolview.shapes.input.dialect import Dialect

# After the head of a result, with advice to the model to its end.
_END_CUT = re.compile(
    r"\n\n\.\.\.(?P<n>\d{1,18}) (?P<unit>lines|bytes) truncated\.\.\.\n\n"
    r".{0,200}?Full output saved to: (?P<path>.{1,4096})"
)
# Before the tail of a command's output.
_START_CUT = re.compile(r"\.\.\.output truncated\.\.\.\n+Full output saved to: (?P<path>.{1,4096})\n*")
# opencode 2, after what it kept.
_WINDOW = re.compile(
    r"\n\n\[showing lines (?P<first>\d{1,18})-(?P<last>\d{1,18}) of (?P<total>\d{1,18}); "
    r"full output saved to (?P<path>.{1,4096})\]\Z"
)
_LONGEST_NOTICE = 6000


def find_cut(text: str) -> Shortened | None:
    if mark := _START_CUT.match(text):
        return Shortened("", text[mark.end() :], Cut("agent", stored_at=mark["path"]))
    if mark := _END_CUT.search(text, max(0, len(text) - _LONGEST_NOTICE)):
        cut = Cut(
            "agent",
            omitted=int(mark["n"]),
            unit="lines" if mark["unit"] == "lines" else "bytes",
            stored_at=mark["path"],
        )
        return Shortened(text[: mark.start()], "", cut)
    if mark := _WINDOW.search(text, max(0, len(text) - _LONGEST_NOTICE)):
        kept, shown = text[: mark.start()], int(mark["last"]) - int(mark["first"]) + 1
        cut = Cut("agent", unit="lines", omitted=int(mark["total"]) - shown, stored_at=mark["path"])
        return Shortened(kept, "", cut) if mark["first"] == "1" else Shortened("", kept, cut)
    return None


DIALECT = Dialect(find_cut=find_cut)
