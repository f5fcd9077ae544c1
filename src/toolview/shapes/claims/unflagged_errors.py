"""Results that plainly are errors, although their server did not flag them."""

import re
from typing import Any

from toolview.cards import Card, GenericCard, JsonCard, LogBlock, TableCard, TerminalCard
from toolview.core.record_keys import find_key, has_any_key, normalize_key

_LONGEST_ERROR = 5000
_ERROR = re.compile(
    r"""(?:\#{1,4}\ )?(?:error|exception):?\s*\n                       # a heading that is only the word
  | \*\*(?:\w{1,20}\ )?error\*\*
  | (?:[❌✗⚠️]+\ ?|<error>|\#{1,4}\ (?=error))?
    (?: # Database error:
        (?:\w{1,20}\ ){0,2}(?:error|exception)(?:\ -?\d+|\ \([^)\n]{1,40}\))?:\s
      | (?:\w{1,20}\ ){1,2}failed(?::\s|\ with\ )                      # Request failed with status 401
      | error\ (?:[a-z]+ing|while|during|in|from)\b.{0,200}?:          # Error executing query:
      | an?\ (?:\w+\ )?error\ (?:has\ )?occurred
      | (?-i:[\w.]{1,60}(?:Error|Exception)):\s                        # ValueError:
      | fatal:\s | traceback\ \(most\ recent
      | (?:failed|unable)\ to\ [a-z] | (?:could\ not|cannot)\ [a-z]+\b.{0,200}\Z
      | (?:permission|access)\ denied | no\ such\ (?:file|table|key) | (?-i:E[A-Z]{3,8}):\s
      | (?:the\ )?(?:file|directory|path|resource|page|table)\ .{0,200}?
        (?:not\ found|does\ not\ exist).{0,300}\Z
      | (?:file|resource|page)\ not\ found
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_ERROR = re.compile(r"(?:no|last|\d+|without)\b", re.IGNORECASE)
_ERROR_STATUS = re.compile(r"[45]\d\d")


def is_an_error(text: str) -> bool:
    """Say whether a text is short and starts as errors do."""
    text = text.strip() if len(text) <= _LONGEST_ERROR else ""
    return bool(_ERROR.match(text)) and not _NO_ERROR.match(text)


def looks_failed(card: Card, text: str) -> bool:
    """Say whether a result that was read by its shape is an error. A file or a log that holds one is not."""
    if isinstance(card, TerminalCard):
        if card.exit_code is not None:
            return card.failed
        return _reports_an_error(card.fields) or (is_an_error(text) and len(text) < 500)
    if isinstance(card, JsonCard):
        return any(map(is_an_error_object, _with_only_members(card.value)))
    if isinstance(card, TableCard):
        is_one_error = len(card.rows) == 1 and set(map(normalize_key, card.columns)) == {
            "message",
            "errorcode",
        }
        return is_one_error or (not card.rows and is_an_error_object(card.fields))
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
    if value.get("success") is False or value.get("ok") is False or value.get("error") is True:
        return True
    # A job or a test that failed is a good answer about a failure.
    if has_any_key(value, ("id", "uid", "key", "name")):
        return False
    has_only_errors = bool(value.get("errors")) and not value.get("data") and len(value) <= 2
    is_called_one = "error" in (value.get(key) for key in ("object", "type", "status", "result"))
    return _reports_an_error(value) or has_only_errors or is_called_one or _has_an_error_status(value)


def _reports_an_error(record: dict[str, Any]) -> bool:
    names = ("error", "err", "iserror", "errormessage", "errormessages", "timedout")
    return find_key(record, names, lambda value: value and value not in ("none", "None", "null")) is not None


def _has_an_error_status(record: dict[str, Any]) -> bool:
    status = find_key(
        record, ("status", "statuscode", "code"), lambda code: _ERROR_STATUS.fullmatch(str(code))
    )
    return status is not None and has_any_key(record, ("message", "detail"))
