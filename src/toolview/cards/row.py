"""A call as it is shown. Renderers know rows and cards, and nothing else."""

import json
from typing import Any

from msgspec import Struct

from toolview.cards import Card
from toolview.cards.cause import WIDTH, cause_of
from toolview.cards.display import Displayable
from toolview.cards.writes import affected_rows
from toolview.core import exact
from toolview.core.model import Call, Kind, Progress
from toolview.core.outcome import NO_STATUS, has_failed
from toolview.core.phrases import Say, english
from toolview.core.text import one_line


class Row(Struct, Displayable, frozen=True, kw_only=True):
    call: Call
    kind: Kind
    summary: str | None
    card: Card | None
    card_shows_arguments: bool = False
    looks_failed: bool = False
    """The result plainly is an error, although its server did not flag it."""

    def result_summary(self, say: Say = english) -> str | None:
        """Say in a few words what came back, or give the cause of the error."""
        card, call = self.card, self.call
        if call.progress:
            return _progress_in_words(call.progress, say)
        if card is None or call.state == "stopped":
            return None
        if card.failed:
            return card.summary(say)
        if call.state != "ok" or self.looks_failed:
            return cause_of((call.result and call.result.report) or call.text or "")
        if (affected := affected_rows(call, card)) is not None:
            return say("{n} row affected|{n} rows affected", n=affected)
        return card.summary(say)

    @property
    def failed(self) -> bool:
        """An error, or a command that exited with a non-zero status. What only looks failed is neither."""
        status = self.card.exit_status if self.card and not self.looks_failed else NO_STATUS
        return has_failed(self.call.state, status)

    def to_dict(self) -> dict[str, Any]:
        """Give `to_json` as plain Python values."""
        return dict(json.loads(self.to_json()))

    def to_json(self) -> str:
        """Give the line that `toolview show --json` prints."""
        call = self.call
        fields = {
            "id": call.id,
            "parent": call.parent,
            "name": call.name,
            "server": call.server,
            "tool": call.tool,
            "kind": self.kind,
            "state": call.state,
            "inherited": call.inherited,
            "arguments": call.arguments,
            "text": call.text,
            "summary": self.summary,
            "resultSummary": self.result_summary(),
            "durationMs": call.duration_ms,
            "looksFailed": self.looks_failed,
            "hints": call.hints,
            "card": self.card and self.card.stored(),
        }
        return exact.dumps(fields)


def _progress_in_words(progress: Progress, say: Say) -> str | None:
    if progress.needs_input:
        return say("waiting for input")
    amount = None if progress.done is None else f"{progress.done:,.10g}"
    if amount and progress.total:
        amount = say("{shown} of {all}", shown=amount, all=f"{progress.total:,.10g}")
    return one_line(" · ".join(filter(None, [amount, progress.message])), WIDTH) or None
