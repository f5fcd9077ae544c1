"""Spans as OTLP/JSON writes them, also with the base64 ids and named enums of protobuf's own JSON."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct

from toolview.core import exact_json
from toolview.logs.records import decode, items, members, value_of

_LENGTHS_IN_HEX = (16, 32)


class _Attribute(Struct, gc=False):
    key: str
    value: Raw = Raw(b"{}")


class _Event(Struct, gc=False):
    name: str = ""
    attributes: list[_Attribute] | None = None


class _Status(Struct, gc=False):
    code: int | str = 0
    message: str | None = None


class _Span(Struct, rename="camel", gc=False):
    trace_id: str
    span_id: str
    parent_span_id: str | None = None
    name: str = ""
    kind: int | str = 0
    start_time_unix_nano: int = 0
    end_time_unix_nano: int = 0
    attributes: list[_Attribute] | None = None
    events: list[_Event] | None = None
    status: _Status | None = None


class _Scope(Struct, gc=False):
    spans: list[Raw] | None = None


class _Resource(Struct, gc=False):
    attributes: list[_Attribute] | None = None


class _ResourceSpans(Struct, rename="camel", gc=False):
    resource: _Resource | None = None
    scope_spans: list[_Scope] | None = None


class _Request(Struct, rename="camel", gc=False):
    resource_spans: list[_ResourceSpans] | None = None


_REQUEST = msgspec.json.Decoder(_Request)
# Without `strict`, a 64-bit integer may be a number or a string.
_SPAN = msgspec.json.Decoder(_Span, strict=False)


class Attributes:
    """Each value is decoded when it is asked for, since most of a trace is never needed."""

    def __init__(self, listed: list[_Attribute] | None) -> None:
        self._raw = {attribute.key: attribute.value for attribute in listed or ()}

    def __contains__(self, key: object) -> bool:
        return key in self._raw

    def get(self, *keys: str) -> Any:
        """Give the value of the first of these keys that the span has."""
        for key in keys:
            if key in self._raw:
                return _plain(value_of(self._raw[key]))
        return None

    def text(self, *keys: str) -> str | None:
        """Give a value as text. One that was sent as a structure becomes JSON."""
        value = self.get(*keys)
        return value if value is None or isinstance(value, str) else exact_json.dumps(value)

    def listed(self, prefix: str) -> list[dict[str, Any]]:
        """Give a list that was flattened into keys such as `prefix.0.role`."""
        start = f"{prefix}."
        return unflattened({key: self.get(key) for key in self._raw if key.startswith(start)}, prefix)


class Span:
    def __init__(self, source: Raw, resource: Attributes) -> None:
        """Raises DamagedRecord."""
        span = self._span = decode(_SPAN, source)
        self.trace, self.id = _in_hex(span.trace_id), _in_hex(span.span_id)
        # Some exporters give a root a parent of zeros.
        parent = _in_hex(span.parent_span_id or "")
        self.parent = parent if parent.strip("0") else None
        self.name, self.start_ns, self.end_ns = span.name, span.start_time_unix_nano, span.end_time_unix_nano
        self.attributes, self.resource = Attributes(span.attributes), resource

    @property
    def is_of_a_server(self) -> bool:
        return self._span.kind in (2, "SPAN_KIND_SERVER")

    @property
    def has_failed(self) -> bool:
        status = self._span.status or _Status()
        return status.code in (2, "STATUS_CODE_ERROR") or "error.type" in self.attributes

    @property
    def error_message(self) -> str | None:
        if message := (self._span.status or _Status()).message:
            return message
        events = [
            Attributes(event.attributes) for event in self._span.events or () if event.name == "exception"
        ]
        return next(filter(None, (event.text("exception.message") for event in events)), None)


def spans_in(record: bytes) -> Iterator[tuple[Raw, Attributes]]:
    """Give each span of one export, undecoded, with its resource. Raises DamagedRecord."""
    for group in decode(_REQUEST, record).resource_spans or ():
        resource = Attributes(group.resource.attributes if group.resource else None)
        yield from ((span, resource) for scope in group.scope_spans or () for span in scope.spans or ())


def unflattened(flat: dict[str, Any], prefix: str) -> list[dict[str, Any]]:
    by_place: dict[int, dict[str, Any]] = {}
    for key, value in flat.items():
        place, _, rest = key.removeprefix(f"{prefix}.").partition(".")
        if key.startswith(f"{prefix}.") and place.isdecimal():
            by_place.setdefault(int(place), {})[rest] = value
    return [by_place[place] for place in sorted(by_place)]


def _plain(tagged: Any) -> Any:
    """Take the tags off a value such as {"intValue": "7"}."""
    tag, value = next(iter(members(tagged).items()), (None, None))
    if tag == "arrayValue":
        return [_plain(item) for item in items(members(value).get("values"))]
    if tag == "kvlistValue":
        pairs = map(members, items(members(value).get("values")))
        return {str(pair.get("key")): _plain(pair.get("value")) for pair in pairs}
    if tag == "intValue" and isinstance(value, str):
        with suppress(ValueError):
            return int(value)
    return value


def _in_hex(written: str) -> str:
    if len(written) in _LENGTHS_IN_HEX:
        return written.lower()
    with suppress(ValueError):
        return base64.b64decode(written, validate=True).hex()
    return written
