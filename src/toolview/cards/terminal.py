from typing import Any

from toolview.cards.base import Card
from toolview.cards.summaries.text import summarize_text
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH
from toolview.cards.summaries.verdicts import tally_or_cause
from toolview.core.exit_status import ExitStatus
from toolview.core.phrases import Say
from toolview.core.text import one_line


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
            verdict = tally_or_cause(self.output, has_failed=self.failed)
            return one_line(" · ".join(filter(None, [status, verdict])), SUMMARY_WIDTH)
        if self.note is not None:
            return say("no exit status")
        return summarize_text(self.output, say) or say("no output")

    def source(self) -> str:
        return self.output

    @property
    def exit_status(self) -> ExitStatus:
        return ExitStatus(self.exit_code, self.signal)
