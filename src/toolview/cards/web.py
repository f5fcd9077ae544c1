from typing import Literal, Self

from msgspec import structs

from toolview.cards.base import Card, Value, require
from toolview.core.phrases import Say, english


class Source(Value, frozen=True):
    url: str
    title: str | None = None
    snippet: str | None = None
    published_at: str | None = None


class WebCard(Card, frozen=True, kw_only=True, tag="web"):
    """A search's sources, or a fetched page. The page's `body` comes from the result text."""

    kind: Literal["search", "fetch"]
    sources: list[Source] | None = None
    answer: str | None = None
    url: str | None = None
    status_code: int | None = None
    truncated: bool
    body: str | None = None

    def __post_init__(self) -> None:
        require((self.sources is not None) == (self.kind == "search"), "sources go with kind search")
        require((self.url is not None) == (self.kind == "fetch"), "url goes with kind fetch")

    def summary(self, say: Say = english) -> str:
        if self.truncated and not (self.sources or self.body or self.status_code):
            return say("not recorded")
        if self.sources is not None:
            found = say("{n} source|{n} sources", n=len(self.sources))
        elif self.status_code is not None:
            found = f"HTTP {self.status_code}"
        else:
            found = say("{n} character|{n} characters", n=len(self.body or ""))
        return say("{found}, partial", found=found) if self.truncated else found

    def source(self) -> str | None:
        return self.body

    def stored(self) -> Self:
        return structs.replace(self, body=None)
