"""The message that stands beside an answer: whether it is news, or only says that the call went well."""

import re
from typing import Any

from toolview.core import exact_json
from toolview.core.record_keys import find_key
from toolview.fields.names import name_of

MESSAGE_KEYS = ("message", "msg", "answer", "result")
SAYS_IT_WAS_FETCHED = re.compile(r"\b(?:retrieved|fetched|loaded|read)\b", re.IGNORECASE)
# "OK", "Request completed successfully."
_SAYS_OK = re.compile(
    r"(?:(?:request|operation|query) )?"
    r"(?:20[014]|ok|success(?:ful)?|succeeded|(?:completed|executed) successfully)[.!]?",
    re.IGNORECASE,
)
# "Retrieved the user successfully", but not "Marked as read" or "Retrieved nothing"
_ONLY_FETCHED = re.compile(
    r"(?:retrieved|fetched) [a-z ]{1,60} successfully\.?"
    r"|[a-z ]{1,60} (?:retrieved|fetched) successfully\.?"
    r"|(?:list|read|get) [a-z ]{1,60} succeeded\.?"
    # The same in Chinese, with none of its words for "not" or "failed"
    r"|(?:获取|查询)[^\W未不没无失败]{0,20}成功|(?:操作|请求)?成功",
    re.IGNORECASE,
)
# "User mei added to Buyers.", but not "Found 3 teas added to the shop"
_CHANGES_A_LIST = re.compile(r"(?:[^\s\d]+ ){0,2}(?:added to|removed from) .{1,100}", re.IGNORECASE)


def says_only_that_it_went_well(words: Any) -> bool:
    text = str(words) if exact_json.is_number(words) else words
    return isinstance(text, str) and bool(_SAYS_OK.fullmatch(text) or _ONLY_FETCHED.fullmatch(text))


def change_reported_in(fields: dict[str, Any]) -> str | None:
    """Give a message such as "Mei added to Buyers", after which a list is only how things now stand."""
    key = find_key(fields, ("message", "msg"))
    return fields[key] if key and _CHANGES_A_LIST.fullmatch(fields[key]) else None


def news_in(answer: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    """Give the words under one of these keys, unless any answer that went well could have them."""
    key = find_key(answer, keys, lambda words: not isinstance(words, dict | list) and name_of(words))
    return None if key is None or says_only_that_it_went_well(answer[key]) else str(answer[key])
