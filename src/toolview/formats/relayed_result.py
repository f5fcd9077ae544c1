"""A whole MCP result, which a gateway or a careless server has written out as its own text."""

from typing import Any, NamedTuple

from toolview.core import exact_json
from toolview.core.record_keys import CLASS_KEY
from toolview.formats.json_values import are_records

_MEMBERS = {"content", "isError", "structuredContent"}


class RelayedResult(NamedTuple):
    text: str
    is_error: bool


def relayed_result(value: Any) -> RelayedResult | None:
    """Take a result that says nothing but its text."""
    text = text_of_blocks(value.get("content")) if isinstance(value, dict) else None
    if text is None or not _filled_keys(value) <= _MEMBERS:
        return None
    structured = value.get("structuredContent")
    if structured is not None and not _repeats(structured, text):
        return None
    is_error = value.get("isError") or False
    return RelayedResult(text, is_error) if isinstance(is_error, bool) else None


def text_of_blocks(blocks: Any) -> str | None:
    """Join a result's content, if it is only blocks of text."""
    if not are_records(blocks) or not all(map(is_a_text_block, blocks)):
        return None
    return "\n".join(block["text"] for block in blocks)


def says_it_failed(result: dict[str, Any]) -> bool:
    """Where an envelope has the same key, the inner one goes by its path: `result.isError`."""
    return any(key.rpartition(".")[2] == "isError" and member is True for key, member in result.items())


def is_a_text_block(block: dict[str, Any]) -> bool:
    has_only_text = _filled_keys(block) == {"type", "text"}
    return has_only_text and block["type"] == "text" and isinstance(block["text"], str)


def _filled_keys(record: dict[str, Any]) -> set[str]:
    """The Python SDK writes `"_meta": null` and `"annotations": null` where it has none."""
    return {key for key, member in record.items() if member is not None and key != CLASS_KEY}


def _repeats(structured: Any, text: str) -> bool:
    if structured == {"result": text}:
        return True
    try:
        value = exact_json.loads(text)
    except ValueError:
        return False
    return structured in (value, {"result": value})
