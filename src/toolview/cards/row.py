"""A call as it is shown. Renderers know rows and cards, and nothing else."""

import json
from typing import Any

from msgspec import Struct

from toolview.cards import Card
from toolview.cards.display import Displayable
from toolview.core import exact
from toolview.core.model import Call, Kind
from toolview.core.outcome import NO_STATUS, has_failed
from toolview.core.phrases import Say, english
from toolview.core.text import one_line

ERROR_LINE_WIDTH = 200


class Row(Struct, Displayable, frozen=True, kw_only=True):
    call: Call
    kind: Kind
    summary: str | None
    card: Card | None
    card_shows_arguments: bool = False

    def result_summary(self, say: Say = english) -> str | None:
        """Give the card in a few words, or the first line of the error."""
        if self.card is None or self.call.state == "stopped":
            return None
        if self.call.state == "ok" or self.card.failed:
            return self.card.summary(say)
        return one_line((self.call.text or "").removeprefix("Error: "), ERROR_LINE_WIDTH) or None

    @property
    def failed(self) -> bool:
        """An error, or a command that exited with a non-zero status."""
        return has_failed(self.call.state, self.card.exit_status if self.card else NO_STATUS)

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
            "card": self.card and self.card.stored(),
        }
        return exact.dumps(fields)
