"""The message that stands beside an answer: whether it is news, or only says that the call went well."""

import re
from typing import Any

from toolview.core.record_keys import find_key

MESSAGE_KEYS = ("message", "msg", "answer", "result")
SAYS_IT_WAS_FETCHED = re.compile(r"\b(?:retrieved|fetched|loaded|read)\b", re.IGNORECASE)
# "OK", "Request completed successfully."
_WENT_WELL = re.compile(
    r"(?:(?:request|operation|query) )?"
    r"(?:ok|success(?:ful)?|succeeded|(?:completed|executed) successfully)[.!]?",
    re.IGNORECASE,
)
# "Retrieved the user", "User fetched successfully", but not "Marked as read" or "Could not be loaded"
_ONLY_FETCHED = re.compile(
    r"(?:successfully )?(?:retrieved|fetched) (?!\d)[^.;\n]*\.?"
    r"|[\w ]{1,60} (?:retrieved|fetched) successfully\.?"
    r"|(?:list|read|get) [\w ]{1,60} succeeded\.?",
    re.IGNORECASE,
)


def says_only_that_it_went_well(words: Any) -> bool:
    return isinstance(words, str) and bool(_WENT_WELL.fullmatch(words) or _ONLY_FETCHED.fullmatch(words))


def news_in(answer: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    """Give the words under one of these keys, unless any answer that went well could have them."""
    key = find_key(answer, keys, lambda words: isinstance(words, str) and words.strip())
    return None if key is None or says_only_that_it_went_well(answer[key]) else str(answer[key])
