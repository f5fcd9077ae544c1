"""Results that plainly are errors, although their server did not flag them."""

import re
from typing import Any

from toolview.cards import Card, GenericCard, JsonCard, LogBlock, TableCard, TerminalCard
from toolview.core import exact
from toolview.core.keys import has_any, pick

_LONGEST_ERROR = 5000
_ERROR = re.compile(
    r"""(?:\#{1,4}\ |[❌✗⚠️]+\ ?|<error>)?
    (?: # Database error:
        (?:[A-Za-z]{1,20}\ ){0,2}(?:error|exception)(?:\ -?\d+|\ \([^)\n]{1,40}\))?(?::\s|\s*\n)
      | error\ (?:[a-z]+ing|while|during|in|from)\b.{0,200}?:          # Error executing query:
      | (?-i:[\w.]{1,60}(?:Error|Exception)):\s                        # ValueError:
      | fatal:\s | traceback\ \(most\ recent
      | (?:failed|unable)\ to\ [a-z] | (?:could\ not|cannot)\ [a-z]+\b.{0,200}\Z
      | (?:permission|access)\ denied | no\ such\ (?:file|table|key) | E[A-Z]{3,8}:\s
      | (?:file|directory|path|resource|page|table)\ .{0,200}?(?:not\ found|does\ not\ exist).{0,300}\Z
      | (?:file|resource|page)\ not\ found
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_ERROR = re.compile(r"(?:no|last|0|without)\b", re.IGNORECASE)
_ERROR_STATUSES = range(400, 600)


def is_an_error(text: str) -> bool:
    """Say whether a text is short and starts as errors do."""
    text = text.strip() if len(text) <= _LONGEST_ERROR else ""
    return bool(_ERROR.match(text)) and not _NO_ERROR.match(text)


def looks_failed(card: Card, text: str) -> bool:
    """Say whether a result that was read by its shape is an error. A file or a log that holds one is not."""
    if isinstance(card, TerminalCard):
        return card.failed or (card.exit_code is None and is_an_error(text) and len(text) < 500)
    if isinstance(card, JsonCard):
        return any(map(is_an_error_object, _with_only_members(card.value)))
    if isinstance(card, TableCard):
        return not card.rows and is_an_error_object(card.fields)
    if isinstance(card, GenericCard) and not any(isinstance(block, LogBlock) for block in card.blocks):
        words = card.blocks[0] if card.blocks else None
        return is_an_error(getattr(words, "text", "")) and getattr(words, "path", None) is None
    return False


def _with_only_members(value: Any) -> list[Any]:
    """Give a value, and what it holds if that is all that it holds."""
    is_a_wrapper = isinstance(value, dict) and len(value) == 1
    return [value, *value.values()] if is_a_wrapper else [value]


def is_an_error_object(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    if (
        "error" in (value.get("object"), value.get("type"))
        or value.get("success") is False
        or value.get("ok") is False
    ):
        return True
    # A job or a test that failed is a good answer about a failure.
    if has_any(value, ("id", "uid", "key", "name", "title")):
        return False
    status = pick(value, ("status", "statuscode", "code"), exact.as_count)
    return bool(
        pick(value, ("error", "iserror", "errormessage", "errormessages"), bool)
        or (value.get("errors") and not value.get("data") and len(value) <= 2)
        or "error" in (value.get("status"), value.get("result"))
        or (status and int(value[status]) in _ERROR_STATUSES and has_any(value, ("message", "detail")))
    )
