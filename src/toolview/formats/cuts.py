"""The marks that an agent leaves when it shortens a result."""

import re
from typing import NamedTuple

from toolview.cards.base import Cut

_GAP = "\n\n[...]\n\n"
_PRUNED = "\n\n[... tool result middle pruned ...]\n\n"
_SPILL_START = "\n\n(Omitted "
_SPILL = re.compile(
    r"\n\n\(Omitted (\d{1,18}) bytes\. (?:Full formatted result stored at: (.*)\. Use read with .*|.*)\)"
)


class Shortened(NamedTuple):
    """What survives on each side of the gap."""

    head: str
    tail: str
    cut: Cut

    @property
    def text(self) -> str:
        return f"{self.head}{_GAP}{self.tail}" if self.tail else self.head


def find_cut(text: str) -> Shortened | None:
    start = text.rfind(_SPILL_START, max(0, len(text) - 5000))
    if start >= 0 and (spill := _SPILL.fullmatch(text, start)):
        cut = Cut("agent", unit="bytes", omitted=int(spill[1]), stored_at=spill[2])
        return Shortened(*_split_at_middle_gap(text[:start]), cut)
    if text.startswith(_PRUNED, 4096):
        return Shortened(text[:4096], text[4096 + len(_PRUNED) :], Cut("agent"))
    return None


def _split_at_middle_gap(text: str) -> tuple[str, str]:
    """The output may hold the mark itself. Head and tail get equal shares, so take the middle one."""
    gaps = [match.start() for match in re.finditer(re.escape(_GAP), text)]
    if not gaps:
        return text, ""
    gap = min(gaps, key=lambda start: abs(start - len(text) // 2))
    return text[:gap], text[gap + len(_GAP) :]
