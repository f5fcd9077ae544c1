"""Results that plainly are errors, although their server did not flag them."""

import re
from typing import Any

from toolview.cards import (
    Card,
    GenericCard,
    JsonCard,
    LogBlock,
    MarkdownBlock,
    TableCard,
    TerminalCard,
    TextBlock,
)
from toolview.core import exact_json, explaining
from toolview.core.record_keys import find_key, has_any_key, normalize_key
from toolview.fields.problems import names_an_error
from toolview.formats.relayed_result import says_it_failed
from toolview.shapes import vocabulary
from toolview.shapes.input.request import ToolRequest

_LONGEST_ERROR = 5000
_LONGEST_ERROR_OF_A_COMMAND = 500
# Nothing but an error starts like this.
_REPORT = re.compile(
    r"""(?:\#{1,4}\ )?(?:error|exception):?\s*\n                       # a heading that is only the word
      | \*\*(?:\w{1,20}\ )?error\*\* | <error> | traceback\ \(most\ recent | mcp\ error\ -?\d""",
    re.VERBOSE | re.IGNORECASE,
)
# An error starts like this, and so may the title of a bug report.
_LABEL = re.compile(
    r"""(?:[❌✗⚠️]+\ ?|\#{1,4}\ (?=error))?(?!(?:no|last|\d+|without)\b)
    (?: (?:\w{1,20}\ ){0,2}(?:error|exception)(?:\ -?\d+|\ \([^)\n]{1,40}\))?:\s    # Database error:
      | (?:\w{1,20}\ ){1,2}failed(?::\s|\ with\ )                     # Request failed with status 401
      | error\ (?:[a-z]+ing|while|during|in|from)\b.{0,200}?:         # Error executing query:
      | (?:failed\ to|unable\ to|could\ not|cannot)\ .{1,200}?:\s     # Failed to get teas: timeout
      | an?\ (?:\w+\ )?error\ (?:has\ )?occurred
      | (?-i:[\w.]{1,60}(?:Error|Exception)|fatal|E[A-Z]{3,8}):\s     # ValueError: and ENOENT:
      | (?:permission\ denied|access\ denied|(?:file|resource)\ not\ found)(?:\.?$|:|\ -\ )
      | no\ such\ (?:file|table|key)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
# Any title may start like this, so it counts only where it speaks of what was asked for.
_PHRASE = re.compile(
    r"""(?:[❌✗⚠️]+\ ?)?(?:failed\ to|unable\ to|could\ not|cannot|permission\ denied|access\ denied)\b
      | (?:the\ )?(?:file|directory|path|resource|page|table)\ .{0,200}?(?:not\ found|does\ not\ exist)""",
    re.VERBOSE | re.IGNORECASE,
)
# After a blank line: a frame of a stack, or the body of a service's answer.
_DETAILS = re.compile(r"\n\n\s*(?:at \S|File \"|Traceback|[{\[]|```)")
_ASKS_FOR_ERRORS = ("error", "errors", "exception", "diagnostics", "stacktrace")
# What stands beside the `errors` of a failed request. A check that found some has `valid` or `warnings`.
_BESIDE_ERRORS = ("errors", "extensions", "meta", "code", "statuscode", *vocabulary.ANSWER, *vocabulary.LIST)
_ERROR_STATUS = re.compile(r"[45]\d\d")


def looks_failed(card: Card, request: ToolRequest) -> bool:
    """Say whether a result that was read by its shape is an error. A file or a log that holds one is not."""
    because = _evidence_in_card(card, request)
    if because:
        explaining.note(f'"Looks failed" rests on {because}.')
    return because is not None


def is_an_error(text: str, request: ToolRequest) -> bool:
    return _evidence_in_text(text, request) is not None


def reports_an_error(record: dict[str, Any]) -> bool:
    return _evidence_in_object(record) is not None


def _evidence_in_card(card: Card, request: ToolRequest) -> str | None:
    if isinstance(card, TerminalCard):
        if card.exit_code is not None:
            return "the exit status" if card.failed else None
        is_short = len(card.output) < _LONGEST_ERROR_OF_A_COMMAND
        return _error_field(card.fields) or (_evidence_in_text(card.output, request) if is_short else None)
    if isinstance(card, JsonCard):
        return next(filter(None, map(_evidence_in_object, _with_only_member(card.value))), None)
    if isinstance(card, GenericCard | TableCard) and says_it_failed(card.fields):
        return "isError: true, in the MCP result that was passed on"
    if isinstance(card, TableCard):
        if len(card.rows) == 1 and set(map(normalize_key, card.columns)) == {"message", "errorcode"}:
            return "the one row, which has only an error's code and message"
        if len(card.rows) == 1 and card.columns == ["error"] and card.title is None and not request.sql:
            return _error_field({"error": card.rows[0][0]})
        return None if card.rows else _evidence_in_object(card.fields)
    if isinstance(card, GenericCard) and not any(isinstance(block, LogBlock) for block in card.blocks):
        words = card.blocks[0] if card.blocks else None
        # A document that was taken out of a record is that record's content.
        if isinstance(words, TextBlock | MarkdownBlock) and not card.fields:
            return _evidence_in_text(words.text, request)
    return None


def _evidence_in_text(text: str, request: ToolRequest) -> str | None:
    if len(text) > _LONGEST_ERROR:
        return None
    text = text.strip()
    if report := _REPORT.match(text):
        return f"the start {report[0].strip()!r}"
    # An error is the good answer of a tool that looks errors up.
    if request.tool.endswith(_ASKS_FOR_ERRORS):
        return None
    first_line = text.partition("\n")[0]
    label = _LABEL.match(text)
    has_a_body = "\n\n" in text and not _DETAILS.search(text)
    if label and not has_a_body:
        return f"the start {label[0].strip()!r}"
    if label or (_PHRASE.match(text) and not has_a_body):
        named = next((value for value in _asked_for(request) if _names(first_line, value)), None)
        return named and f"a first line that reports trouble with the argument {named!r}"
    return None


def _asked_for(request: ToolRequest) -> list[str]:
    """List the names and numbers that a call gave. The words of a search come back in any hit."""
    return [
        str(value)
        for key, value in request.args.items()
        if (isinstance(value, str) or exact_json.is_number(value))
        and normalize_key(key) not in (*vocabulary.QUERY, *vocabulary.PATTERN, "title")
        and 0 < len(str(value)) <= _LONGEST_ERROR
    ]


def _names(line: str, value: str) -> bool:
    if value not in line:
        return False
    # A plain word, such as "shop" or "open", is in many titles by chance.
    if value.isalpha():
        return any(f"{quote}{value}{quote}" in line for quote in "'\"`")
    return re.search(rf"(?<!\w){re.escape(value)}(?!\w)", line) is not None


def _with_only_member(value: Any) -> list[Any]:
    """Give a value, and what it holds if that is all that it holds."""
    is_a_wrapper = isinstance(value, dict) and len(value) == 1
    return [value, *value.values()] if is_a_wrapper else [value]


def _evidence_in_object(value: Any) -> str | None:
    if not isinstance(value, dict):
        return None
    switch = next((key for key in ("success", "ok") if value.get(key) is False), None)
    # A job or a test that failed is a good answer about a failure.
    if has_any_key(value, vocabulary.IDENTITY) and not _error_status(value):
        is_refusal = switch and has_any_key(value, (*vocabulary.ERROR, *vocabulary.MESSAGE))
        return f"{switch}: false" if is_refusal else None
    if switch:
        return f"{switch}: false"
    if value.get("errors") and not value.get("data") and _has_only_errors(value):
        return "the field errors, with no data beside it"
    kinds = (
        key for key in ("object", "type", "status", "result") if value.get(key) in ("error", "Error", "ERROR")
    )
    kind = next(kinds, None)
    return f"{kind}: error" if kind else _error_field(value) or _error_status(value)


def _has_only_errors(record: dict[str, Any]) -> bool:
    allowed = (*_BESIDE_ERRORS, *vocabulary.MESSAGE, *vocabulary.OUTCOME)
    return len(record) <= 2 and all(normalize_key(key) in allowed for key in record)


def _error_field(record: dict[str, Any]) -> str | None:
    key = find_key(record, vocabulary.ERROR, names_an_error)
    # With no message, a number may be a count of errors or a margin.
    if key and exact_json.is_number(record[key]) and len(record) > 1:
        key = key if has_any_key(record, (*vocabulary.MESSAGE, "msg")) else None
    return key and f"the field {key}"


def _error_status(record: dict[str, Any]) -> str | None:
    key = find_key(record, ("status", "statuscode", "code"), lambda code: _ERROR_STATUS.fullmatch(str(code)))
    if (
        key
        and has_any_key(record, vocabulary.MESSAGE)
        and not has_any_key(record, ("id", "uid", "key", "name"))
    ):
        return f"{key}: {record[key]}, with a message"
    return None
