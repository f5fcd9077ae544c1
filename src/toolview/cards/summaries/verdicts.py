"""The last line of a run's output, where that says how the run went."""

import re

from toolview.cards.summaries.text_lines import MOST_OPENING_LINES, READ_CHARACTERS
from toolview.core.ansi import strip_ansi
from toolview.core.text import screen_lines

# "1 failed, 2 passed in 0.04s", "OK", "ERROR: Job failed"
_VERDICT = re.compile(
    r"[= ]*+(?:(?:\w+: +)?\d+ (?:passed|failed|errors?)\b|OK$|FAILED\b|ERROR: |fatal: |BUILD [A-Z]+"
    r"|Finished: [A-Z]+$|Exited with )"
)
# "- cart.py" and then "Error: connection lost"
_LIST_THAT_BREAKS_OFF = re.compile(r"[-*•] [^:]+\nError: (?![Nn]o )[^\W\d]+ \w.*")
# The last line of a Python traceback.
_EXCEPTION = re.compile(r"[\w.]+(?:Error|Exception)\b")
# "1 failed, 2 passed in 0.04s", but not "3 failed attempts lock the account"
_TALLY = re.compile(r"(?:\w+: +)?\d+ (?:passed|failed|errors?)(?:, \d| in \d| \(\d|$)")
# "FAILED", "KeyError: 7"
_NAMES_A_FAILURE = re.compile(r"FAIL|ERROR|^fatal: |(?:Error|Exception)\b")


def verdict_of(text: str) -> str | None:
    """Give a run's last line, if that says how it went."""
    lines = screen_lines(strip_ansi(text[-READ_CHARACTERS:]).rstrip())
    if len(lines) < 2:
        return None
    is_raised = _EXCEPTION.match(lines[-1]) and "Traceback (most recent" in text[:READ_CHARACTERS]
    breaks_off = len(lines) > MOST_OPENING_LINES and _LIST_THAT_BREAKS_OFF.fullmatch("\n".join(lines[-2:]))
    return lines[-1].strip("= ") if is_raised or breaks_off or _VERDICT.match(lines[-1]) else None


def tally_or_cause(output: str, *, has_failed: bool) -> str | None:
    """Give a run's last line, if it is a tally of tests or says why the run failed."""
    verdict = verdict_of(output) or ""
    if _TALLY.match(verdict) or (has_failed and _NAMES_A_FAILURE.search(verdict)):
        return verdict
    return _only_complaint(output) if has_failed else None


def _only_complaint(output: str) -> str | None:
    """Take an output that is one line such as "cat: tins.txt: No such file", and no bar of progress."""
    lines = strip_ansi(output).strip().splitlines() if len(output) <= READ_CHARACTERS else []
    return lines[0] if len(lines) == 1 and ": " in lines[0] else None
