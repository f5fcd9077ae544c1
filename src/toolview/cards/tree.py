from typing import Any

from toolview.cards.base import Card
from toolview.core import exact
from toolview.core.phrases import Say, english
from toolview.core.text import one_line


class JsonCard(Card, frozen=True, tag="json"):
    """Any JSON value, as a folding tree."""

    value: Any

    def summary(self, say: Say = english) -> str:
        return describe(self.value, say)

    def source(self) -> str:
        return exact.dumps(self.value, indent=2)


def describe(value: Any, say: Say) -> str:
    if isinstance(value, dict):
        return say("{n} field|{n} fields", n=len(value))
    if isinstance(value, list):
        return say("{n} item|{n} items", n=len(value))
    return one_line(exact.dumps(value), 60)
