from typing import Any, Literal, Self

from msgspec import structs

from toolview.cards.base import Card, Value, require
from toolview.cards.summaries.text import summarize_text
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH
from toolview.core.phrases import Say
from toolview.core.text import one_line

_FIRST_ERROR_STATUS = 400


class Source(Value, frozen=True):
    url: str
    title: str | None = None
    snippet: str | None = None
    published_at: str | None = None
    fields: dict[str, Any] = {}


class WebCard(Card, frozen=True, kw_only=True, tag="web"):
    """A search's sources, or a fetched page. The page's `body` comes from the result text."""

    kind: Literal["search", "fetch"]
    sources: list[Source] | None = None
    answer: str | None = None
    url: str | None = None
    status_code: int | None = None
    truncated: bool
    body: str | None = None
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        require((self.sources is not None) == (self.kind == "search"), "sources go with kind search")
        require((self.url is not None) == (self.kind == "fetch"), "url goes with kind fetch")

    def contents(self, say: Say) -> str:
        if self._is_unrecorded:
            return say("not recorded")
        if self.sources is None:
            return self._page(say)
        if not self.sources and not self.answer:
            return say("no results")
        if total := self._total:
            return say(
                "{shown} of {all}", shown=len(self.sources), all=say("{n} source|{n} sources", n=total)
            )
        return say("{n} source|{n} sources", n=len(self.sources))

    def _page(self, say: Say) -> str:
        if self.status_code is not None and self.status_code >= _FIRST_ERROR_STATUS:
            return f"HTTP {self.status_code}"
        if self.title and "://" not in self.title:
            return one_line(self.title, SUMMARY_WIDTH)
        return summarize_text(self.body or "", say) or say("no content")

    @property
    def _is_unrecorded(self) -> bool:
        return self.truncated and not (self.sources or self.body or self.status_code)

    @property
    def _total(self) -> int | None:
        return next((cut.total for cut in self.cuts if cut.unit == "sources"), None)

    @property
    def is_partial(self) -> bool:
        return self.truncated or bool(self.cuts)

    @property
    def counts_what_is_missing(self) -> bool:
        return self._is_unrecorded or bool(self._total)

    def source(self) -> str | None:
        return self.body

    def stored(self) -> Self:
        return structs.replace(self, body=None)
