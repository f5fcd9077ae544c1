"""The three envelopes in which Codex gives a command's output to the model."""

import re

import msgspec

from toolview.cards import Cut, TerminalCard
from toolview.core.text import split_lines

_HEADING = re.compile(
    r"(?:Command: (?s:.{0,20000}?)\n)?"
    r"((?:(?:Chunk ID|Wall time|Exit code|Original token count|Total output lines): .*\n"
    r"|Process .*\n){1,8})Output:\n?"
)
_EXIT_CODE = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,10})$", re.MULTILINE)
_TOTAL_LINES = re.compile(r"^Total output lines: (\d{1,18})$", re.MULTILINE)
_RUNNING = re.compile(r"^Process running with session ID (\d+)$", re.MULTILINE)
_WALL_TIME = re.compile(r"Wall time: [\d.]+ seconds\n(?:Output:\n?|(?=Sleep ))")
_WARNING = re.compile(r"Warning: truncated output \(original token count: \d+\)\nTotal output lines: \d+\n\n")


class _Metadata(msgspec.Struct):
    exit_code: int


class _Envelope(msgspec.Struct):
    output: str
    metadata: _Metadata


def from_text(text: str, command: str = "") -> TerminalCard | None:
    if heading := _HEADING.match(text):
        code, running = _EXIT_CODE.search(heading[1]), _RUNNING.search(heading[1])
        output, total = without_warning(text[heading.end() :]), _TOTAL_LINES.search(heading[1])
        shown = len(split_lines(output))
        cuts = [Cut("agent", shown, int(total[1]), unit="lines")] if total and int(total[1]) > shown else []
        return TerminalCard(
            command, output, int(code[1]) if code else None, note=running and running[0], cuts=cuts
        )
    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
    except (ValueError, RecursionError):
        return None
    return TerminalCard(command, envelope.output, envelope.metadata.exit_code)


def running_session(text: str) -> str | None:
    """Give the number by which a command that is still running is polled."""
    heading = _HEADING.match(text)
    running = _RUNNING.search(heading[1]) if heading else None
    return running[1] if running else None


def without_warning(text: str) -> str:
    """Remove the announcement of a cut. Its place in the text has a mark of its own."""
    warning = _WARNING.match(text)
    return text[warning.end() :] if warning else text


def without_wall_time(text: str) -> str:
    heading = _WALL_TIME.match(text)
    return text[heading.end() :] if heading else text
