"""Records that say no more than that nothing was found."""

from typing import Any

from toolview.core import exact_json
from toolview.core.record_keys import find_key, key_list, normalize_key, words_of
from toolview.fields import vocabulary
from toolview.fields.moments import names_a_time

_THE_REQUEST = key_list("queryparams queryparameters searchparams filtersapplied appliedfilters")
PROBLEM_KEYS = ("errors", "warnings", "failures", "failed")


def is_an_empty_answer(record: dict[str, Any]) -> bool:
    """Say whether a record has only empty lists, or a total of 0 and nothing that it could count."""
    filled = [key for key, value in record.items() if isinstance(value, dict | list) and value]
    if not all(map(_repeats_the_request, filled)):
        return False
    lists = [key for key, value in record.items() if value == [] and normalize_key(key) not in PROBLEM_KEYS]
    # A plain "total" or "count" of 0 may be an amount, unless it stands beside the list that it counts.
    totals = vocabulary.TOTAL if len(lists) == 1 else ("totalcount", "totalresults")
    if find_key(record, totals, lambda total: exact_json.as_count(total) == 0):
        return find_key(record, ("id", "name", "title")) is None
    echoes = [key for key in filled if normalize_key(key) in _THE_REQUEST and isinstance(record[key], dict)]
    others = {key: value for key, value in record.items() if key not in (*lists, *echoes)}
    if any(words_of(key)[-1:] == ["results"] for key in lists):
        others = {key: value for key, value in others.items() if not _only_names_the_search(key, value)}
    return bool(lists) and all(_says_nothing_follows(key, value) for key, value in others.items())


def _repeats_the_request(key: str) -> bool:
    return any(word in ("filters", "filter", "query", "params") for word in words_of(key))


def _only_names_the_search(key: str, value: Any) -> bool:
    return value is None or normalize_key(key) in ("queryid", "searchid", "requestid")


def _says_nothing_follows(key: str, value: Any) -> bool:
    if normalize_key(key) in ("offset", "limit", "page", "pagesize"):
        return exact_json.is_number(value)
    if exact_json.as_count(value) == 0:
        return names_a_time(key) or words_of(key)[-1:] in (["matched"], ["found"], ["returned"])
    if value is False:
        return normalize_key(key) in vocabulary.PAGING_SWITCH
    return value in ("", {}) or (value is None and "next" in key.lower())
