import re
from typing import Any

from toolview.cards.base import Card
from toolview.cards.summaries.text import summarize_text
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH
from toolview.cards.summaries.verdicts import verdict_of
from toolview.core.exit_status import ExitStatus
from toolview.core.phrases import Say
from toolview.core.text import one_line

# "1 failed, 2 passed in 0.04s", but not "3 failed attempts lock the account"
_TALLY = re.compile(r"(?:\w+: +)?\d+ (?:passed|failed|errors?)(?:, \d| in \d| \(\d|$)")
_NAMES_A_FAILURE = re.compile(r"FAIL|ERROR|(?:Error|Exception)\b")


class TerminalCard(Card, frozen=True, tag="terminal"):
    """A command and its output. With neither `exit_code` nor `signal`, the status is unknown."""

    command: str
    output: str
    exit_code: int | None = None
    signal: str | None = None
    note: str | None = None
    fields: dict[str, Any] = {}

    def contents(self, say: Say) -> str:
        if self.signal is not None:
            return say("killed by {signal}", signal=self.signal)
        if self.exit_code is not None:
            status = say("exit {code}", code=str(self.exit_code))
            return one_line(" · ".join(filter(None, [status, self._verdict])), SUMMARY_WIDTH)
        if self.note is not None:
            return say("no exit status")
        return summarize_text(self.output, say) or say("no output")

    @property
    def _verdict(self) -> str | None:
        """Give the last line, if it is a test run's tally or says why the command failed."""
        verdict = verdict_of(self.output) or ""
        is_the_cause = self.failed and _NAMES_A_FAILURE.search(verdict)
        return verdict if is_the_cause or _TALLY.match(verdict) else None

    def source(self) -> str:
        return self.output

    @property
    def exit_status(self) -> ExitStatus:
        return ExitStatus(self.exit_code, self.signal)
