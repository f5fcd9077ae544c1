"""An object that is mostly one document. With an address, it is a page."""

from msgspec import structs

from toolview.cards import (
    Card,
    GenericCard,
    MarkdownBlock,
    WebCard,
)
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.json_values import Record
from toolview.formats.markdown_blocks import fenced
from toolview.shapes import prose, vocabulary
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.web.hit_records import is_address
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)

_SHORTEST_DOCUMENT = 200


def read(given: Enveloped) -> Reading | None:
    if not isinstance(given.value, dict):
        return None
    value = _with_body_lifted(given.value)
    key = find_key(value, vocabulary.DOCUMENT, lambda text: isinstance(text, str) and text)
    if key is None or not _is_mostly(value, key):
        return None
    fields = without_keys(value, key)
    metadata = fields.get("metadata")
    facts = (metadata if isinstance(metadata, dict) else {}) | fields
    body = fenced(value[key], "html") if key == "html" else value[key]
    url = facts.get(find_key(facts, vocabulary.URL, is_address) or "") or given.request.argument("url")
    title = facts.get(find_key(facts, ["title"]) or "")
    card: Card
    if is_address(url):
        status_key = find_key(facts, ("statuscode", "status"), exact_json.as_count)
        status = exact_json.as_count(facts.get(status_key or ""))
        card = WebCard(kind="fetch", url=url, status_code=status, truncated=False, title=title, body=body)
    elif key in ("markdown", "html"):
        card = GenericCard([MarkdownBlock(body)], title=title)
    else:
        card = GenericCard(prose.as_prose(body), title=title)
    return Reading(structs.replace(card, fields=fields), PARSED, syntax=[key])


def _with_body_lifted(record: Record) -> Record:
    """Read `"content": {"format": "markdown", "value": …}` as `"markdown": …`."""
    body = record.get("content")
    if not isinstance(body, dict) or body.keys() != {"format", "value"}:
        return record
    if body["format"] not in ("markdown", "html") or body["format"] in record:
        return record
    return without_keys(record, "content") | {body["format"]: body["value"]}


def _is_mostly(record: Record, key: str) -> bool:
    """Say whether a text is the point of its record, and not one field of an issue or a message."""
    if key == "markdown":
        return True
    text = record[key]
    if "\n" not in text or has_any_key(record, ("state", "assignee", "author", "user", "role")):
        return False
    return len(text) > max(_SHORTEST_DOCUMENT, len(exact_json.dumps(without_keys(record, key))))


SHAPE = ValueShape(
    name="document_record",
    read=read,
    takes=[Example({"markdown": "# Brew\n\nHot.", "metadata": {"url": "https://tea.example"}})],
    leaves=[Example({"author": "mei", "text": "The lid leaks.\n" * 20})],
)
