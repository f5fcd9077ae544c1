"""Web hits: records with an address and a title."""

from typing import Any

from toolview.cards import Card, Source, WebCard
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.json_values import Record, are_records
from toolview.formats.labelled_records import NUMBER_KEY
from toolview.shapes.input.envelopes import Enveloped

_URL_KEYS = ("url", "link", "href", "sourceurl")
_TITLE_KEYS = ("title", "name")
_SNIPPET_KEYS = (
    "snippet",
    "description",
    "content",
    "summary",
    "excerpt",
    "highlights",
    "text",
    "context",
    "body",
)
_DATE_KEYS = ("publishedat", "publisheddate", "published", "date", "age", "pageage")
# A record with one of these is an issue, a repository or a page of some service, and belongs in a table.
_TRACKED_KEYS = (
    "state",
    "status",
    "number",
    "iid",
    "key",
    "owner",
    "space",
    "createdat",
    "updatedat",
    "private",
)
_PLACE_KEYS = (NUMBER_KEY, "position", "rank")
_MOST_FIELDS = 12


def web_hits(layer: Enveloped) -> Card | None:
    """Read a list of hits. One record alone counts only from a tool that searches."""
    sample, value = layer.sample, layer.value
    is_a_search = bool(sample.query and sample.tool_says("search"))
    records = [value] if isinstance(value, dict) and is_a_search else value
    if not (sample.query or sample.argument("url")):
        return None
    if not isinstance(records, list) or not records or not _is_a_hit(records[0]):
        return None
    if not are_records(records) or not all(map(_is_a_hit, records)):
        return None
    sources = [_source(record, place) for place, record in enumerate(records, 1)]
    if not any(source.title for source in sources):
        return None
    if not is_a_search and not any(source.snippet for source in sources):
        return None
    return WebCard(kind="search", sources=sources, truncated=False, title=sample.query)


def _is_a_hit(record: Any) -> bool:
    if not isinstance(record, dict) or len(record) > _MOST_FIELDS or has_any_key(record, _TRACKED_KEYS):
        return False
    return find_key(record, _URL_KEYS, _is_address) is not None and has_any_key(record, ("title", "snippet"))


def _is_address(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("http://", "https://")) and len(value.split()) == 1


def _source(record: Record, place: int) -> Source:
    url_key = find_key(record, _URL_KEYS, _is_address) or ""
    keys = [find_key(record, names, _is_known) for names in (_TITLE_KEYS, _SNIPPET_KEYS, _DATE_KEYS)]
    title, snippet, date = (record[key] if key else None for key in keys)
    fields = {key: value for key, value in without_keys(record, url_key, *keys).items() if value != ""}
    # A hit's place in the list shows by itself.
    fields = {
        key: value for key, value in fields.items() if key not in _PLACE_KEYS or str(value) != str(place)
    }
    return Source(record[url_key], title, snippet, date, fields)


def _is_known(value: Any) -> bool:
    return isinstance(value, str) and value not in ("", "N/A")
