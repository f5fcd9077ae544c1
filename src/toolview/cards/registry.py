"""Views keyed by wire name, where the first claim on a key keeps it, and the shapes that packages add."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from toolview.cards import Card
from toolview.core.model import Call, Kind

View = Callable[[Call], Card | None]
"""Turns a finished call into its card, or declines with None."""

Shape = Callable[[Call, str], Card | None]
"""Turns a result's text, or a segment of it, into a card, or declines with None."""

Title = Callable[[Call], str | None]
Disposer = Callable[[], None]


@dataclass(frozen=True, eq=False)
class Claim:
    """How the calls of one wire name are drawn. `Registry.claim` explains the fields.

    With no `view`, the claim only describes the call, and the result is read by its shape.
    """

    view: View | None
    kind: Kind = "other"
    title: Title | None = None
    errors: bool = False
    agent: str | None = None

    def covers(self, agent: str | None) -> bool:
        return self.agent is None or agent is None or self.agent == agent


class Registry:
    def __init__(self) -> None:
        self._claims: dict[str, tuple[Claim, ...]] = {}
        self._shapes: dict[object, Shape] = {}
        self._lock = threading.Lock()

    def claim(
        self,
        name: str,
        view: View,
        *,
        kind: Kind = "other",
        title: Title | None = None,
        agent: str | None = None,
        errors: bool = False,
    ) -> Disposer:
        """Draw calls with this wire name through `view`, until the returned function is called.

        If the name is taken, nothing changes and the disposer does nothing. `kind` and `title` describe
        the call before it has a result. `agent` limits the claim to one agent's logs. With `errors`,
        the view also sees failed calls.
        """
        return self.add(name, Claim(view, kind, title, errors, agent))

    def add(self, name: str, claim: Claim) -> Disposer:
        with self._lock:
            if self.find(name, claim.agent) is None:
                self._claims[name] = (*self._claims.get(name, ()), claim)
        return lambda: self._release(name, claim)

    def add_shape(self, shape: Shape) -> Disposer:
        """Try `shape` on results that no view claims, before the built-in shapes, until it is disposed."""
        key = object()
        self._shapes[key] = shape

        def dispose() -> None:
            self._shapes.pop(key, None)

        return dispose

    @property
    def shapes(self) -> list[Shape]:
        return list(self._shapes.values())

    def find(self, name: str | None, agent: str | None) -> Claim | None:
        for claim in self._claims.get(name or "", ()):
            if claim.covers(agent):
                return claim
        return None

    def _release(self, name: str, claim: Claim) -> None:
        with self._lock:
            self._claims[name] = tuple(held for held in self._claims.get(name, ()) if held is not claim)
