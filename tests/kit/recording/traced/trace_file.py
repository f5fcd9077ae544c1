"""Writes spans as the Collector's file exporter does, through the official encoder."""

import base64
import json
import os

from google.protobuf.json_format import MessageToDict
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor, SpanExporter, SpanExportResult

PROGRAM, *ARGUMENTS = json.loads(os.environ["SHOP_SERVER"])


class TraceFile(SpanExporter):
    def export(self, spans):
        request = MessageToDict(encode_spans(spans), use_integers_for_enums=True)
        for scope in (scope for each in request["resourceSpans"] for scope in each["scopeSpans"]):
            for span in scope["spans"]:
                ids = span.keys() & {"traceId", "spanId", "parentSpanId"}
                span |= {key: base64.b64decode(span[key]).hex() for key in ids}
        with open("spans.jsonl", "a") as file:
            print(json.dumps(request, separators=(",", ":")), file=file)
        return SpanExportResult.SUCCESS


def start_tracing():
    provider = TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(TraceFile()))
    trace.set_tracer_provider(provider)
