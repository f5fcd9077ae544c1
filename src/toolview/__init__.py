"""Show an AI agent's tool calls as the calls they are."""

from typing import TYPE_CHECKING

from toolview.core.lazy_imports import lazy_names

if TYPE_CHECKING:
    from toolview import otel
    from toolview.api.find import find
    from toolview.api.in_memory import from_mcp, from_messages
    from toolview.api.live import Live
    from toolview.api.session import Session, open
    from toolview.cards.registry import Registry
    from toolview.cards.row import Row
    from toolview.core.errors import ToolviewError
    from toolview.core.exact_json import Number
    from toolview.core.model import Call, Media, Message, Resource, Result, SessionInfo, Text
    from toolview.formats.attached_card import card_meta
    from toolview.sessions.default_registry import default_registry
    from toolview.sessions.present import present

__all__ = [
    "Call",
    "Live",
    "Media",
    "Message",
    "Number",
    "Registry",
    "Resource",
    "Result",
    "Row",
    "Session",
    "SessionInfo",
    "Text",
    "ToolviewError",
    "card_meta",
    "default_registry",
    "find",
    "from_mcp",
    "from_messages",
    "open",
    "otel",
    "present",
]

_MODULES = {
    "Call": "core.model",
    "Live": "api.live",
    "Media": "core.model",
    "Resource": "core.model",
    "find": "api.find",
    "from_mcp": "api.in_memory",
    "from_messages": "api.in_memory",
    "Message": "core.model",
    "Session": "api.session",
    "SessionInfo": "core.model",
    "open": "api.session",
    "otel": "otel",
    "Number": "core.exact_json",
    "Registry": "cards.registry",
    "Result": "core.model",
    "Row": "cards.row",
    "Text": "core.model",
    "ToolviewError": "core.errors",
    "card_meta": "formats.attached_card",
    "default_registry": "sessions.default_registry",
    "present": "sessions.present",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _MODULES)
