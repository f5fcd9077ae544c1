"""The marks that dsh leaves when it shortens a result."""

import re

from toolview.agents.dsh import placeholders
from toolview.cards import Cut
from toolview.formats.truncated_text import GAP, Shortened
from toolview.shapes.input.dialect import Dialect

_PRUNED = "\n\n[... tool result middle pruned ...]\n\n"
_PRUNED_AT = 4096
_SPILL_START = "\n\n(Omitted "
_LONGEST_NOTICE = 5000
# (Omitted 5000 bytes. Full formatted result stored at: /s/out.txt. Use read with offset/limit.)
_SPILL = re.compile(
    r"\n\n\(Omitted (?P<bytes>\d{1,18}) bytes\. (?:Omitted (?P<images>\d{1,9}) images?\. )?"
    r"(?:Full formatted result stored at: (?P<path>.*)\. Use read with .*|.*)\)"
)
# At the start of a text that lost its beginning, and at the end of one that lost the rest.
_CLIPPED = re.compile(
    r"\A<response clipped><NOTE>.{0,400}?</NOTE>\n|<response clipped><NOTE>.{0,400}?</NOTE>$", re.M
)


def find_cut(text: str) -> Shortened | None:
    start = text.rfind(_SPILL_START, max(0, len(text) - _LONGEST_NOTICE))
    if start >= 0 and (spill := _SPILL.fullmatch(text, start)):
        cut = Cut("agent", unit="bytes", omitted=int(spill["bytes"]), stored_at=spill["path"])
        images = [Cut("agent", unit="images", omitted=int(spill["images"]))] if spill["images"] else []
        return Shortened(*_split_at_middle_gap(text[:start]), cut, images)
    if "<response clipped>" in text and (kept := without_clip_notes(text)) != text:
        return Shortened(kept, "", Cut("agent"))
    if text.startswith(_PRUNED, _PRUNED_AT):
        return Shortened(text[:_PRUNED_AT], text[_PRUNED_AT + len(_PRUNED) :], Cut("agent"))
    return None


def without_clip_notes(text: str) -> str:
    return _CLIPPED.sub("", text)


def _split_at_middle_gap(text: str) -> tuple[str, str]:
    """Split at the mark nearest the middle. The output may hold the mark too, and both sides get half."""
    gaps = [match.start() for match in re.finditer(re.escape(GAP), text)]
    if not gaps:
        return text, ""
    gap = min(gaps, key=lambda start: abs(start - len(text) // 2))
    return text[:gap], text[gap + len(GAP) :]


DIALECT = Dialect(find_cut=find_cut, unwrap=placeholders.split)
