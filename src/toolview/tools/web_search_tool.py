"""web_search: one or several queries, merged."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain, zip_longest

from toolview.cards import Source, WebCard
from toolview.formats import web_output as web_format
from toolview.tools.caps import DEFAULT_CAPS, Caps
from toolview.tools.result import ToolError, ToolResult, require_text
from toolview.tools.search_providers import SearchProvider


def web_search(
    query: str | None = None,
    queries: Sequence[str] | None = None,
    *,
    provider: SearchProvider,
    caps: Caps = DEFAULT_CAPS,
) -> ToolResult:
    """Search the web with one `query` or several `queries`. Sources come with their snippets and dates."""
    asked, limit = _queries(query, queries, caps), caps.web_search_max_sources
    with ThreadPoolExecutor(len(asked)) as pool:
        # One more than is kept, to learn whether there are more.
        searches = [
            pool.submit(copy_context().run, provider.search, text, limit + 1, caps.web_timeout_seconds)
            for text in asked
        ]
        found = [search.result() for search in searches]
    sources: dict[str, Source] = {}
    for source in filter(None, chain.from_iterable(zip_longest(*(each.sources for each in found)))):
        sources.setdefault(source.url, source)
    answer = "\n\n".join(dict.fromkeys(each.answer for each in found if each.answer)) or None
    card = WebCard(
        kind="search", sources=[*sources.values()][:limit], answer=answer, truncated=len(sources) > limit
    )
    return ToolResult.of(web_format.write_search(card), card)


def _queries(query: str | None, queries: Sequence[str] | None, caps: Caps) -> list[str]:
    if (query is None) == (queries is None):
        raise ToolError("give either query or queries")
    if queries is None:
        return [require_text("query", query)]
    if isinstance(queries, str) or not 1 <= len(queries) <= caps.web_search_max_queries:
        raise ToolError(f"queries must be a list of 1 to {caps.web_search_max_queries} strings")
    return list(dict.fromkeys(require_text("each query", text) for text in queries))
