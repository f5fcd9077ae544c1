"""A call's arguments on one line. `argument_summary.js` does the same, held equal by test vectors."""

import re
from typing import Any

from toolview.core import exact_json
from toolview.core.model import Call

WIDTH = 200
_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
# What was asked.
_QUESTION_KEY = re.compile(
    r"query|q|sql|command|cmd|pattern|questions?|prompt|expr|logql|jql|thought|element"
)
# "page_id", "datasourceUid", "ref"
_ID_KEY = re.compile(
    r"(?:.*[_-])?(?:ids?|uid|uuid|ref|sha|cursor|token)|.*[a-z](?:Ids?|ID|Uid|Token|Cursor)", re.S
)
_UUID = re.compile(r"[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F-]{22}")
# The member that an object goes by, in order of preference.
_NAMING_KEYS = ("question", "title", "name", "path", "file_path", "url", "query", "content", "text", "label")
_MOST_ITEMS = 8
_MOST_LEVELS = 3


def summarize_arguments(call: Call) -> str | None:
    """Give the arguments with the most informative first: strings bare, and switches as `key=value`."""
    if not call.args:
        empty_object = _BLANKS.sub("", call.arguments[:WIDTH]) == "{}"
        return None if empty_object else fit_on_row(call.arguments.lstrip(" \t\r\n").partition("\n")[0])
    members = sorted(call.args.items(), key=lambda member: _rank(*member))
    return fit_on_row(" · ".join(filter(None, (_part(call, key, value) for key, value in members))))


def whole_on_row(call: Call, key: str, value: Any) -> str | None:
    """Give an argument's part of the summary, if that is all of the argument."""
    items = value if isinstance(value, list) else [value]
    if isinstance(value, dict) and value.keys().isdisjoint(_NAMING_KEYS):
        items = list(value.values())
    if len(items) > _MOST_ITEMS or any(isinstance(item, list | dict) for item in items):
        return None
    texts = [item for item in items if isinstance(item, str)]
    return _part(call, key, value) if all(fit_on_row(text) == text for text in texts) else None


def _rank(key: str, value: Any) -> int:
    """Order arguments: the question, other words, lists and objects, ids, and last numbers and switches."""
    if not isinstance(value, str | list | dict):
        return 4
    if _QUESTION_KEY.fullmatch(key):
        return 0
    if _ID_KEY.fullmatch(key) or (isinstance(value, str) and _UUID.fullmatch(value)):
        return 3
    return 1 if isinstance(value, str) else 2


def _part(call: Call, key: str, value: Any) -> str | None:
    words = _words(call, value, _MOST_LEVELS)
    if words == "." and isinstance(value, str):
        # A lone dot says nothing.
        return f"{key}=." if value == "." else fit_on_row(value)
    return words if isinstance(value, str | list | dict) else f"{key}={words}"


def _words(call: Call, value: Any, levels: int) -> str | None:
    if isinstance(value, str):
        return fit_on_row(call.relative(value))
    if not isinstance(value, list | dict):
        return exact_json.dumps(value)
    if not levels:
        return None
    if isinstance(value, list):
        items = [_words(call, item, levels - 1) for item in value[:_MOST_ITEMS]]
    elif name := next((key for key in _NAMING_KEYS if isinstance(value.get(key), str)), None):
        return _words(call, value[name], levels)
    else:
        members = [
            (key, _words(call, member, levels - 1)) for key, member in list(value.items())[:_MOST_ITEMS]
        ]
        items = [f"{key}={words}" for key, words in members if words]
    more = ["…"] if len(value) > _MOST_ITEMS else []
    return ", ".join([*filter(None, items), *more]) or None


def fit_on_row(text: str) -> str | None:
    line = _BLANKS.sub(" ", text).strip(" ")
    if len(line) > WIDTH:
        return line[: WIDTH - 1] + "…"
    return line or None
