"""Web hits in JSON: records with an address and a title."""

from typing import Any

from toolview.cards import (
    Source,
    WebCard,
)
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.json_values import Record
from toolview.formats.labelled_records import NUMBER_KEY
from toolview.shapes import vocabulary
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)

_PLACE_KEYS = (NUMBER_KEY, "position", "rank")
_UNKNOWN = ("", "N/A")
_MOST_FIELDS = 12


def read(given: Enveloped) -> Reading | None:
    # One record alone counts only from a tool that searches.
    is_one_hit = isinstance(given.value, dict) and _searches_the_web(given.request)
    return read_hits(given.request, [given.value] if is_one_hit else given.value)


def _searches_the_web(request: ToolRequest) -> bool:
    return bool(request.query) and request.tool_says("search")


def read_hits(request: ToolRequest, records: Any) -> Reading | None:
    if not (request.query or request.argument("url")):
        return None
    if not isinstance(records, list) or not records or not all(map(_is_a_hit, records)):
        return None
    card = hits_card(request, records)
    sources = card.sources or []
    if not any(source.title for source in sources):
        return None
    if not _searches_the_web(request) and not any(source.snippet for source in sources):
        return None
    return Reading(card, PARSED | HINTED, syntax=places_of(records))


def hits_card(request: ToolRequest, records: list[Record]) -> WebCard:
    sources = [_source(record, place) for place, record in enumerate(records, 1)]
    return WebCard(kind="search", sources=sources, truncated=False, title=request.query)


def places_of(records: list[Record]) -> list[str]:
    """Give the numbers that a card of hits draws by their order."""
    return [str(place) for place in range(1, len(records) + 1)]


def _is_a_hit(record: Any) -> bool:
    if not isinstance(record, dict) or len(record) > _MOST_FIELDS or has_any_key(record, vocabulary.TRACKED):
        return False
    return find_key(record, vocabulary.URL, is_address) is not None and has_any_key(
        record, ("title", "snippet")
    )


def is_address(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("http://", "https://")) and len(value.split()) == 1


def _source(record: Record, place: int) -> Source:
    """Raises ValueError for a record that has no address."""
    url_key = find_key(record, vocabulary.URL, is_address)
    if url_key is None:
        raise ValueError("a hit has no address")
    roles = (vocabulary.TITLE, vocabulary.SNIPPET, vocabulary.PUBLISHED)
    keys = [find_key(record, names, _is_known) for names in roles]
    title, snippet, date = (record[key] if key else None for key in keys)
    fields = {
        key: value
        for key, value in without_keys(record, url_key, *keys).items()
        if value != "" and not (key in _PLACE_KEYS and str(value) == str(place))
    }
    return Source(record[url_key], title, snippet, date, fields)


def _is_known(value: Any) -> bool:
    return isinstance(value, str) and value not in _UNKNOWN


_HIT = {"url": "https://tea.example/a", "title": "Sencha", "snippet": "A green tea."}

SHAPE = ValueShape(
    name="hit_records",
    read=read,
    takes=[Example({"results": [_HIT | {"position": 1}]}, "search", {"query": "tea"})],
    leaves=[Example([_HIT | {"state": "open"}], "search_issues", {"query": "tea"})],
)
