"""A span exporter that makes a program's agent runs appear in toolview."""

import json
import math
import os
import secrets
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

from toolview.agents.otel.conventions import CONVERSATION_KEYS, ROLE_KEYS, role_of
from toolview.core.files import open_to_append
from toolview.core.user_folders import recordings_folder

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import ReadableSpan
    from opentelemetry.sdk.trace.export import SpanExportResult

__all__ = ["Exporter"]

_MOST_AWAITED = 10_000


class Exporter:
    """Writes the spans of models and tools among toolview's recordings, as OTLP/JSON.

    Give it to a span processor of the OpenTelemetry SDK. It never raises: a fault is one line on stderr.
    """

    def __init__(self) -> None:
        self._name = (
            f"{time.strftime('%Y-%m-%dT%H-%M-%SZ', time.gmtime())}-{secrets.token_hex(6)}.spans.jsonl"
        )
        self._file: BinaryIO | None = None
        self._lock = threading.Lock()
        self._has_failed = False
        self._awaited: dict[int, None] = {}
        """The parents of the spans that were kept. They end later."""

    def export(self, spans: "Sequence[ReadableSpan]") -> "SpanExportResult":
        from opentelemetry.sdk.trace.export import SpanExportResult

        try:
            with self._lock:
                self._write([kept for span in spans if (kept := self._as_kept(span))])
        except Exception as error:
            self._report(error)
            return SpanExportResult.FAILURE
        return SpanExportResult.SUCCESS

    def force_flush(self, timeout_millis: float = 0) -> bool:
        """Nothing waits: each export is written at once."""
        return True

    def shutdown(self, timeout_millis: float = 0) -> None:
        with self._lock:
            if self._file:
                self._file.close()
            self._file = None

    def _as_kept(self, span: "ReadableSpan") -> dict[str, Any] | None:
        attributes = span.attributes or {}
        role = role_of(span.name, attributes)
        is_read = role in ("tool", "model", "handshake")
        is_an_ancestor = span.context is not None and self._awaited.pop(span.context.span_id, True) is None
        # A span between others is kept without its content, to say which call made which.
        if not is_read and not (is_an_ancestor and (role or span.parent)):
            return None
        if span.parent:
            self._await(span.parent.span_id)
        if is_read:
            return _with_its_resource(span, _outline(span) | _content(span))
        linking = {
            key: attributes[key] for key in (*ROLE_KEYS, *CONVERSATION_KEYS) if role and key in attributes
        }
        link = {"name": span.name if role else "", "attributes": _attributes(linking)}
        return _with_its_resource(span, _outline(span) | link)

    def _await(self, span_id: int) -> None:
        self._awaited[span_id] = None
        # A parent in another process never comes.
        if len(self._awaited) > _MOST_AWAITED:
            del self._awaited[next(iter(self._awaited))]

    def _write(self, resource_spans: list[dict[str, Any]]) -> None:
        if not resource_spans:
            return
        if self._file is None:
            recordings_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file = open_to_append(recordings_folder() / self._name)
        # A full disk may have cut the last line short. Forks of the program append too, so this is one write.
        line = json.dumps({"resourceSpans": resource_spans}, separators=(",", ":"))
        self._file.write(f"\n{line}\n".encode() if self._has_failed else f"{line}\n".encode())

    def _report(self, error: Exception) -> None:
        if not self._has_failed and sys.stderr and not sys.stderr.closed:
            print(f"toolview: cannot record spans: {error}", file=sys.stderr)
        self._has_failed = True


def _with_its_resource(span: "ReadableSpan", written: dict[str, Any]) -> dict[str, Any]:
    # The rest of a resource may hold the program's command line.
    resource = {
        "service.name": span.resource.attributes.get("service.name"),
        "process.working_directory": os.getcwd(),
    }
    scope = {"name": span.instrumentation_scope.name} if span.instrumentation_scope else {}
    return {
        "resource": {"attributes": _attributes(resource)},
        "scopeSpans": [{"scope": scope, "spans": [written]}],
    }


def _outline(span: "ReadableSpan") -> dict[str, Any]:
    assert span.context is not None
    return {
        "traceId": f"{span.context.trace_id:032x}",
        "spanId": f"{span.context.span_id:016x}",
        "parentSpanId": f"{span.parent.span_id:016x}" if span.parent else "",
        # OTLP counts kinds from 1, and the SDK from 0.
        "kind": span.kind.value + 1,
        "startTimeUnixNano": str(span.start_time or 0),
        "endTimeUnixNano": str(span.end_time or 0),
    }


def _content(span: "ReadableSpan") -> dict[str, Any]:
    exceptions = [
        {
            "name": event.name,
            "timeUnixNano": str(event.timestamp),
            "attributes": _attributes(event.attributes),
        }
        for event in span.events
        if event.name == "exception"
    ]
    return {
        "name": span.name,
        "attributes": _attributes(span.attributes),
        "events": exceptions,
        "status": {"code": span.status.status_code.value, "message": span.status.description or ""},
    }


def _attributes(attributes: Mapping[str, Any] | None) -> list[dict[str, Any]]:
    return [{"key": key, "value": _tagged(value)} for key, value in (attributes or {}).items()]


def _tagged(value: Any) -> dict[str, Any]:
    if value is None:
        return {}
    if isinstance(value, bool):
        return {"boolValue": value}
    if isinstance(value, int):
        return {"intValue": str(value)}
    if isinstance(value, float) and math.isfinite(value):
        return {"doubleValue": value}
    if isinstance(value, Mapping):
        return {"kvlistValue": {"values": _attributes(value)}}
    if isinstance(value, list | tuple):
        return {"arrayValue": {"values": [_tagged(item) for item in value]}}
    return {"stringValue": str(value)}
