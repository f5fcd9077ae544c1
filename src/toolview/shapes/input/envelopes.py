"""The envelopes around a value, opened one by one. A thing that happens to hold a list is no envelope."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from toolview.core.record_keys import has_any_key, normalize_key, without_keys
from toolview.formats.json_values import are_records
from toolview.shapes.input.sample import Sample

# Names that say nothing of what they hold, so that it can only be the answer itself.
_ANSWER_KEYS = (
    "data",
    "results",
    "result",
    "rows",
    "records",
    "hits",
    "response",
    "statements",
    "body",
    "json",
)
# Likewise, unless the envelope is a thing of its own, like an order with its items.
_LIST_KEYS = ("items", "entries", "nodes", "edges", "values", "value", "list", "content", "payload")
_IDENTITY_KEYS = ("id", "uid", "uuid", "key", "number", "iid", "sha", "title", "name", "sku")
# Members that stand beside an answer and describe it.
_SIDE_KEYS = (
    *("meta", "metadata", "responsemetadata", "pagination", "paging", "pageinfo", "total", "stats", "shards"),
    *("warnings", "errors", "hints", "suggestions", "notes", "included", "filters"),
)
_SCHEMA_KEYS = ("columns", "fields", "schema", "columntypes", "headers")
_ALWAYS_THERE = (
    "success",
    "ok",
    "status",
    "count",
    "query",
    "hasmore",
    "nextcursor",
    "limit",
    "offset",
    "page",
)
_MOST_LEVELS = 6
_MOST_MEMBERS = 30


class Enveloped(NamedTuple):
    """A value, the keys that led to it, and the other members of the envelopes around it."""

    sample: Sample
    value: Any
    keys: tuple[str, ...] = ()
    outer: dict[str, Any] = {}

    @property
    def key(self) -> str:
        return self.keys[-1] if self.keys else ""

    @property
    def has_a_stock_name(self) -> bool:
        return normalize_key(self.key) in ("", *_ANSWER_KEYS, *_LIST_KEYS)

    def with_outer(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Put fields of this layer after those around it. One whose name is taken gets its path."""
        merged = dict(self.outer)
        for name, field in fields.items():
            while name in merged:
                name = f"{self.key}.{name}"
            merged[name] = field
        return merged


def open_envelopes(layer: Enveloped) -> Iterator[Enveloped]:
    """Give a value, then what it holds if it is an envelope, and so on inwards."""
    for _ in range(_MOST_LEVELS):
        yield layer
        if not isinstance(layer.value, dict) or len(layer.value) > _MOST_MEMBERS or _is_what_was_asked(layer):
            return
        members = {key: _parsed(layer.sample, key, member) for key, member in layer.value.items()}
        if (key := _inner_key(members)) is None:
            return
        outer = layer.with_outer(without_keys(layer.value, key))
        layer = Enveloped(layer.sample, members[key], (*layer.keys, key), outer)


def _is_what_was_asked(layer: Enveloped) -> bool:
    """Say whether an object is the thing that its tool names, as one with `eventId` is for `get_event`."""
    thing = layer.sample.tool.rpartition("_")[2]
    is_named = has_any_key(layer.value, (f"{thing}id", f"{thing}name")) and layer.sample.tool_says("get")
    is_held_as_one = normalize_key(layer.key) == thing and not thing.endswith("s") and len(layer.value) > 2
    return (is_named or is_held_as_one) and not has_any_key(layer.value, _ANSWER_KEYS)


def _parsed(sample: Sample, key: str, member: Any) -> Any:
    """Read an answer that was sent as JSON in a string."""
    if not isinstance(member, str) or normalize_key(key) not in _ANSWER_KEYS:
        return member
    value = sample.with_text(member).value
    return value if isinstance(value, dict | list) else member


def is_a_thing(value: dict[str, Any]) -> bool:
    return has_any_key(value, _IDENTITY_KEYS)


def _inner_key(envelope: dict[str, Any]) -> str | None:
    if len(envelope) == 1 and isinstance(next(iter(envelope.values())), dict):
        return next(iter(envelope))
    inner = {
        k: v for k, v in envelope.items() if isinstance(v, dict | list) and normalize_key(k) not in _SIDE_KEYS
    }
    names = _ANSWER_KEYS if has_any_key(envelope, ["id"]) else _ANSWER_KEYS + _LIST_KEYS
    for key in inner:
        if normalize_key(key) in names:
            rivals = [k for k in inner if k != key and normalize_key(k) not in _SCHEMA_KEYS]
            return None if any(are_records(inner[rival]) for rival in rivals) else key
    if is_a_thing(envelope):
        return None
    lists = [key for key, member in inner.items() if isinstance(member, list)]
    candidates = lists or list(inner)
    if len(candidates) != 1:
        return None
    # An empty list among other facts is only one of them.
    others = without_keys(envelope, *candidates)
    if not inner[candidates[0]] and not all(_describes_a_page(key) for key in others):
        return None
    return candidates[0]


def _describes_a_page(key: str) -> bool:
    name = normalize_key(key)
    return name in _SIDE_KEYS + _ALWAYS_THERE or name.endswith(("count", "token", "results", "startat"))
