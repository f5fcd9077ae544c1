from typing import Any

from toolview.cards.base import Card
from toolview.cards.summaries.json import summarize_json
from toolview.core import exact_json
from toolview.core.phrases import Say


class JsonCard(Card, frozen=True, tag="json"):
    """Any JSON value, drawn as a record or as a folding tree. `roles` are as a table's."""

    value: Any
    fields: dict[str, Any] = {}
    roles: dict[str, str] = {}

    def contents(self, say: Say) -> str:
        return summarize_json(self.value, say, roles=self.roles)

    def source(self) -> str:
        return exact_json.dumps(self.value, indent=2)
