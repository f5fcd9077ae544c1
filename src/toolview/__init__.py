"""Show an AI agent's tool calls as the calls they are."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from toolview.errors import ToolviewError
    from toolview.exact import Number
    from toolview.formats.attached import card_meta
    from toolview.live import Live
    from toolview.model import Call, Message, Result, SessionInfo, Text
    from toolview.row import Row
    from toolview.session import Session, open
    from toolview.views.defaults import default_registry
    from toolview.views.present import present
    from toolview.views.registry import Registry

__all__ = [
    "Call",
    "Live",
    "Message",
    "Number",
    "Registry",
    "Result",
    "Row",
    "Session",
    "SessionInfo",
    "Text",
    "ToolviewError",
    "card_meta",
    "default_registry",
    "open",
    "present",
]

# Names load on first use, so that a command pays only for what it runs.
_MODULES = {
    "Call": "model",
    "Live": "live",
    "Message": "model",
    "Session": "session",
    "SessionInfo": "model",
    "open": "session",
    "Number": "exact",
    "Registry": "views.registry",
    "Result": "model",
    "Row": "row",
    "Text": "model",
    "ToolviewError": "errors",
    "card_meta": "formats.attached",
    "default_registry": "views.defaults",
    "present": "views.present",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'toolview' has no attribute {name!r}")
        return getattr(import_module(f"toolview.{_MODULES[name]}"), name)
