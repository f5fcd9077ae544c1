"""Where web_search gets its sources."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import msgspec

from toolview.cards import Source
from toolview.tools import http
from toolview.tools.result import ToolError

_MAX_REPLY_BYTES = 5_000_000
_TAVILY_MAX_RESULTS = 20
_SEARXNG_CAUSES = {
    403: "it does not allow format=json: add json to search.formats in its settings",
    429: "its limiter allows few JSON requests: add this address to pass_ip in limiter.toml, "
    "or set server.limiter to false",
}


class Found(NamedTuple):
    sources: list[Source]
    answer: str | None = None


class SearchProvider(Protocol):
    def search(self, query: str, limit: int, timeout_seconds: int) -> Found:
        """Search, and give the best sources first. More than `limit` are welcome. Raises ToolError."""
        ...


class _Hit(msgspec.Struct):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    published_date: str | None = None
    publishedDate: str | None = None


class _Address(msgspec.Struct):
    url: str | None = None


class _Infobox(msgspec.Struct):
    """SearXNG gives what Wikipedia and the like say as a box, and often not as a result too."""

    infobox: str | None = None
    id: str | None = None
    content: str | None = None
    urls: list[_Address] | None = None

    @property
    def url(self) -> str | None:
        addresses = [self.id, *(address.url for address in self.urls or ())]
        return next((url for url in addresses if url and url.startswith(("http://", "https://"))), None)


class _Reply(msgspec.Struct):
    results: list[_Hit]
    answer: str | None = None
    answers: list[Any] = []
    infoboxes: list[_Infobox] = []
    unresponsive_engines: list[list[str]] = []

    def sources(self) -> list[Source]:
        return [
            Source(
                hit.url,
                hit.title or None,
                hit.content or None,
                hit.published_date or hit.publishedDate or None,
            )
            for hit in self.results
            if hit.url
        ]


@dataclass(frozen=True)
class SearXNG:
    """An instance whose settings list `json` under `search.formats`. It needs no key."""

    url: str

    def search(self, query: str, limit: int, timeout_seconds: int) -> Found:
        address = self.url.rstrip("/").removesuffix("/search") + "/search"
        # Its limiter refuses a request without this header. A named language would narrow the results.
        request = {"params": {"q": query, "format": "json"}, "headers": {"accept-language": "*"}}
        reply = _ask("SearXNG", "GET", address, timeout_seconds, _SEARXNG_CAUSES, **request)
        # Older versions give each answer as a string, newer ones as an object.
        answers = [answer.get("answer") if isinstance(answer, dict) else answer for answer in reply.answers]
        answers += [box.content for box in reply.infoboxes if box.content and not box.url]
        boxes = [
            Source(box.url, box.infobox or None, box.content or None) for box in reply.infoboxes if box.url
        ]
        answer = "\n\n".join(text for text in answers if isinstance(text, str))
        found = Found(boxes + reply.sources(), answer or None)
        if not any(found) and reply.unresponsive_engines:
            failures = ", ".join(": ".join(failure) for failure in reply.unresponsive_engines)
            raise ToolError(f"SearXNG found nothing, and these engines failed: {failures}")
        return found


@dataclass(frozen=True)
class Tavily:
    api_key: str = field(repr=False)
    url: str = "https://api.tavily.com"

    def search(self, query: str, limit: int, timeout_seconds: int) -> Found:
        key = self.api_key.strip()
        if not (key.isascii() and key.isprintable() and key):
            raise ToolError("the Tavily API key is empty, or holds characters that no key has")
        causes = {
            401: "the API key is wrong",
            432: "the plan's limit is reached",
            433: "the spending limit is reached",
        }
        request = {"query": query, "max_results": min(limit, _TAVILY_MAX_RESULTS), "include_answer": True}
        address, headers = self.url.rstrip("/") + "/search", {"authorization": f"Bearer {key}"}
        reply = _ask("Tavily", "POST", address, timeout_seconds, causes, json=request, headers=headers)
        return Found(reply.sources(), reply.answer or None)


def _ask(name: str, method: str, url: str, seconds: int, causes: dict[int, str], **request: Any) -> _Reply:
    reply = http.with_client(
        seconds,
        f"asking {name}",
        lambda client: http.send(client, client.build_request(method, url, **request), _MAX_REPLY_BYTES),
        proxies=True,
    )
    if reply.status != 200:
        raise ToolError(f"{name} answered HTTP {reply.status}: {_cause(reply, causes.get(reply.status))}")
    try:
        return msgspec.json.decode(reply.body, type=_Reply)
    except ValueError as error:
        raise ToolError(f"{name} did not answer with search results: {error}") from None


def _cause(reply: http.Reply, known: str | None) -> str:
    if reply.status == 429:
        wait = reply.headers.get("retry-after", "")
        busy = f"too many requests, try again in {wait} s" if wait.isdecimal() else "too many requests"
        return f"{busy}; {known}" if known else busy
    if known:
        return known
    if "location" in reply.headers:
        return f"it has moved to {reply.headers['location']}"
    return " ".join(reply.body[:300].decode(errors="replace").split()) or "no reason given"
