"""The text of dsh's shells: the output, then one marker a line."""

import re

from toolview.agents.dsh.truncation import find_cut, without_clip_notes
from toolview.cards import Cut, TerminalCard

SHELLS = ("bash", "pwsh")

_STATUS = re.compile(r"\[(?:killed by signal: (?P<signal>[^\]]+)|exit code: (?P<code>-?\d{1,10}))\]")
_ENDED_EARLY = re.compile(r"\[(?:timed out after \d+ms|stopped: .*)\]")
_STARTED_IN_BACKGROUND = re.compile(r"started background job \S+")
_MOVED_TO_BACKGROUND = re.compile(
    r"^\[(still running after \d+ms; moved to background job \S+)\]\n.*\Z", re.M
)
_STREAM_CAP = re.compile(r"\n\[output truncated; full output: (.{1,4096})\]$", re.M)
# "[Command finished with exit code 1]", or "[shell exited: code 3]" and a line about the next call
_PERSISTENT_STATUS = re.compile(
    r"(?:\A|\n)\[(?:Command finished with exit code (?P<code>-?\d{1,10})\]"
    r"|shell (?:exited(?:: code (?P<last>-?\d{1,10}))?|killed by signal: (?P<signal>[^\]\n]+))\]"
    r"(?:\n(?P<note>.*))?)\Z"
)
_LONGEST_ENDING = 1000


def has_persistent_mark(text: str) -> bool:
    return _persistent_status(text) is not None


def _persistent_status(text: str) -> re.Match[str] | None:
    return _PERSISTENT_STATUS.search(text, max(0, len(text) - _LONGEST_ENDING))


def from_text(command: str, text: str, *, is_persistent: bool = False) -> TerminalCard:
    """Read a command's result. The persistent shell marks each status, and the other only a failure."""
    if is_persistent and (ending := _persistent_status(text)):
        stated = ending["code"] or ending["last"]
        output = without_clip_notes(text[: ending.start()])
        return TerminalCard(
            command, output, int(stated) if stated else None, ending["signal"], ending["note"]
        )
    # A spill notice comes after the status marker, and would hide it.
    if shortened := find_cut(text):
        text = shortened.text
    if _STARTED_IN_BACKGROUND.fullmatch(text):
        return TerminalCard(command, "", note=text)
    if moved := _MOVED_TO_BACKGROUND.search(text, max(0, len(text) - _LONGEST_ENDING)):
        return TerminalCard(command, text[: moved.start()], note=moved[1])
    output, status = _pop_marker(text, _STATUS)
    output, early = _pop_marker(output, _ENDED_EARLY)
    if status is None:
        code, signal = (None if early or is_persistent else 0), None
    else:
        code, signal = int(status["code"]) if status["code"] else None, status["signal"]
    cuts = [Cut("tool", stored_at=path) for path in _STREAM_CAP.findall(output)[:2]]
    output = "" if output == "(no output)" else _STREAM_CAP.sub("", output)
    return TerminalCard(command, output, code, signal, early and early[0][1:-1], cuts=cuts)


def _pop_marker(text: str, marker: re.Pattern[str]) -> tuple[str, re.Match[str] | None]:
    before, newline, last = text.rpartition("\n")
    match = marker.fullmatch(last) if newline else None
    return (before, match) if match else (text, None)
