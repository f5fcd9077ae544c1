"""The marks that an agent leaves when it shortens a result."""

import re
from typing import NamedTuple

from toolview.cards.base import Cut, Unit

_GAP = "\n\n[...]\n\n"
_PRUNED = "\n\n[... tool result middle pruned ...]\n\n"
_SPILL_START = "\n\n(Omitted "
_SPILL = re.compile(
    r"\n\n\(Omitted (\d{1,18}) bytes\. (?:Full formatted result stored at: (.*)\. Use read with .*|.*)\)"
)
_SAVED = re.compile(
    r"(?:<persisted-output>\s*Output too large|Error: result \([\d,]+ characters.{0,60}\) exceeds maximum)"
    r".{0,100}? saved to:? (.{1,4096}?)\.?(?:\n+(?:Preview .*\n)?|\Z)"
)
_MIDDLE = {
    "claude-code": re.compile(
        r"^\.\.\. \[(?P<n>\d{1,18}) (?P<unit>characters|lines) truncated\] \.\.\.$", re.M
    ),
    "codex": re.compile(
        r"(?:…|\[\.\.\. omitted )(?P<n>\d{1,18}) (?:of \d+ )?(?P<unit>tokens|chars|lines) "
        r"(?:truncated…|\.\.\.\])"
    ),
}
_UNITS: dict[str, Unit] = {
    "characters": "characters",
    "chars": "characters",
    "lines": "lines",
    "tokens": "tokens",
}


class Shortened(NamedTuple):
    """What survives on each side of the gap."""

    head: str
    tail: str
    cut: Cut

    @property
    def text(self) -> str:
        return f"{self.head}{_GAP}{self.tail}" if self.tail else self.head


def find_cut(text: str, agent: str = "dsh") -> Shortened | None:
    """Only that agent's own marks count: a tool may well quote another's."""
    if agent == "dsh":
        return _dsh_cut(text)
    if agent == "claude-code" and (saved := _SAVED.match(text)):
        preview = text[saved.end() :].removesuffix("</persisted-output>").removesuffix("\n...\n")
        return Shortened(preview, "", Cut("agent", stored_at=saved[1]))
    pattern = _MIDDLE.get(agent)
    mark = pattern.search(text) if pattern and ("truncated" in text or "omitted" in text) else None
    if mark is None:
        return None
    cut = Cut("agent", unit=_UNITS[mark["unit"]], omitted=int(mark["n"]))
    return Shortened(text[: mark.start()].rstrip("\n"), text[mark.end() :].lstrip("\n"), cut)


def _dsh_cut(text: str) -> Shortened | None:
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
