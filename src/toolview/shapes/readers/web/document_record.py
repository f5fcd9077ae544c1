"""Pages and documents: fetched as text, or in a JSON field."""

import re
from typing import Any

from toolview.cards import Card, Cut, GenericCard, MarkdownBlock, WebCard
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.markdown_blocks import fenced
from toolview.shapes import prose
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample

# "Contents of URL:" or "Documentation from URL:", perhaps after a line that says that it is not Markdown
_CONTENTS = re.compile(
    r"(?:(Content type .{0,200} cannot be simplified to markdown.{0,60})\n)?"
    r"(?:\w+ ){1,3}(?:of|from) (https?://\S+):\n"
)
_GOES_ON = re.compile(
    r"\n\n<(?P<tag>\w+)>Content truncated\..{0,200}?start_index(?: of |=)(?P<next>\d+).*</(?P=tag)>"
)
_TITLED_PAGE = re.compile(r"# (.*)\nURL: (https?://\S+)\n(?:(?:Published|Author): .*\n)*\n")
_BODY_KEYS = ("markdown", "content", "rawcontent", "pagecontent", "text", "extract", "html")
_URL_KEYS = ("url", "sourceurl", "finalurl")
_SHORTEST_DOCUMENT = 200


def fetched_page(sample: Sample) -> Card | None:
    heading = _CONTENTS.match(sample.text)
    if heading is None or sample.text.startswith("<error>", heading.end()):
        return None
    not_markdown, url = heading.groups()
    if is_an_error(heading[0]):
        return None
    body = sample.text[heading.end() :]
    resume = None
    if footer := _GOES_ON.fullmatch(body, max(0, body.rfind("\n\n<"))):
        body, resume = body[: footer.start()], f"start_index={footer['next']}"
    is_partial = bool(resume or exact_json.as_count(sample.call.args.get("start_index")))
    cuts = [Cut("tool", len(body), None, resume, "characters")] if is_partial else []
    if not_markdown:
        body = f"{not_markdown}\n{fenced(body)}"
    return WebCard(kind="fetch", url=url, truncated=is_partial, title=url, body=body, cuts=cuts)


def titled_page(sample: Sample) -> Card | None:
    """Read `# title`, `URL:`, and the text. Several pages in one result stay Markdown."""
    heading = _TITLED_PAGE.match(sample.text)
    if heading is None or "\nURL: http" in sample.text[heading.end() :]:
        return None
    return WebCard(kind="fetch", url=heading[2], truncated=False, title=heading[1], body=sample.text)


def in_a_field(layer: Enveloped) -> Card | None:
    """Read an object that is mostly one document. With an address, it is a page."""
    if not isinstance(layer.value, dict):
        return None
    value = _with_body_lifted(layer.value)
    key = find_key(value, _BODY_KEYS, lambda text: isinstance(text, str) and text)
    if key is None or not _is_mostly(value, key):
        return None
    fields = without_keys(value, key)
    metadata = fields.get("metadata")
    facts = (metadata if isinstance(metadata, dict) else {}) | fields
    body = value[key] if key != "html" else fenced(value[key], "html")
    url_key = find_key(facts, _URL_KEYS, _is_address)
    url = facts[url_key] if url_key else layer.sample.argument("url")
    title_key = find_key(facts, ["title"])
    title = facts[title_key] if title_key else None
    if url and _is_address(url):
        status = exact_json.as_count(
            facts.get(find_key(facts, ("statuscode", "status"), exact_json.as_count) or "")
        )
        return WebCard(
            kind="fetch", url=url, status_code=status, truncated=False, title=title, body=body, fields=fields
        )
    blocks = [MarkdownBlock(body)] if key in ("markdown", "html") else prose.as_prose(body)
    return GenericCard([*blocks], fields, title=title)


def _with_body_lifted(record: dict[str, Any]) -> dict[str, Any]:
    """Read `"content": {"format": "markdown", "value": …}` as `"markdown": …`."""
    body = record.get("content")
    if (
        isinstance(body, dict)
        and body.keys() == {"format", "value"}
        and body["format"] in ("markdown", "html")
    ):
        lifted = without_keys(record, "content") | {body["format"]: body["value"]}
        return lifted if len(lifted) == len(record) else record
    return record


def _is_mostly(record: dict[str, Any], key: str) -> bool:
    """Say whether a text is the point of its record, and not one field of an issue or a message."""
    if key == "markdown":
        return True
    is_tracked = has_any_key(record, ("state", "assignee", "author", "user", "role"))
    text = record[key]
    return (
        not is_tracked
        and "\n" in text
        and len(text) > max(_SHORTEST_DOCUMENT, len(exact_json.dumps(without_keys(record, key))))
    )


def _is_address(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("http://", "https://"))
