"""What a JSON value is about: the name of a thing, the heading of a record, and a few words for a row."""

from typing import Any, NamedTuple

from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import find_key, normalize_key, words_of
from toolview.core.text import one_line

SUMMARY_WIDTH = 80

IDENTIFIER_KEYS = ("key", "identifier", "number", "iid", "shortid")
TITLE_KEYS = ("title", "subject", "summary", "fullname", "displayname", "name", "headline", "namepath")
STATUS_KEYS = ("status", "state", "phase", "conclusion")
HOLDER_KEYS = ("fields", "properties", "attributes", "metadata", "metric", "labels", "source", "node")
"""Members that hold more of the same record's fields."""
OUTCOME_KEYS = ("success", "ok", "object", "requestid")
"""Members that every answer of a service has."""

_NAME_KEYS = (*TITLE_KEYS, "login", "username", "plaintext", "richtext", "label", "key", "phase", "email")
_MESSAGE_KEYS = ("message", "msg", "answer", "result", "note")
_PROBLEM_KEYS = ("errors", "warnings", "failures", "failed")
_MOST_NAMES = 5
_MOST_LEVELS = 5


class Headline(NamedTuple):
    identifier: str | None
    title: str | None
    status: str | None


def name_of(value: Any, levels: int = _MOST_LEVELS) -> str | None:
    """Give what a person would call a value: a user's login, a label's name, a text's words."""
    if isinstance(value, str) or exact_json.is_number(value):
        return str(value).strip() or None
    if not levels or not value:
        return None
    if isinstance(value, list):
        names = [name_of(item, levels - 1) for item in value[:_MOST_NAMES]]
        if len(value) > _MOST_NAMES:
            names.append("…")
        return ", ".join(filter(None, names)) if all(names) else None
    if isinstance(value, dict) and (key := _naming_key(value)):
        return name_of(value[key], levels - 1)
    return None


def _naming_key(value: dict[str, Any]) -> str | None:
    if key := find_key(value, _NAME_KEYS, bool):
        return key
    # {"type": "status", "status": …} and {"$oid": …} only say what kind their value is.
    kind = value.get("type")
    if isinstance(kind, str) and kind in value:
        return kind
    first = next(iter(value))
    return first if len(value) == 1 and first.startswith("$") else None


def headline_of(record: dict[str, Any]) -> Headline:
    """Find a record's identifier, title and status, also where they lie one level down."""
    holders = [value for key, value in record.items() if normalize_key(key) in HOLDER_KEYS]
    places = [record, *(holder for holder in holders if isinstance(holder, dict))]

    def first(names: tuple[str, ...]) -> str | None:
        found = (name_of(place[key]) for place in places if (key := find_key(place, names, name_of)))
        return next(found, None)

    return Headline(first(IDENTIFIER_KEYS), first(TITLE_KEYS), first(STATUS_KEYS))


def subject_key(value: dict[str, Any]) -> str | None:
    """Find the one record in an answer such as `{"success": true, "issue": {…}}`."""
    records = [key for key, member in value.items() if isinstance(member, dict)]
    others = [key for key in value if key not in records]
    only_outcome = all(normalize_key(key) in (*OUTCOME_KEYS, "status", "message") for key in others)
    return records[0] if len(records) == 1 and only_outcome else None


def summarize_json(value: Any, say: Say, levels: int = _MOST_LEVELS) -> str:
    """Say in a few words what a value holds. Its size is the last resort."""
    if isinstance(value, dict):
        return one_line(_of_record(value, say, levels), SUMMARY_WIDTH) or size_of(value, say)
    if isinstance(value, list):
        return _of_list(value, say, levels)
    return one_line(exact_json.dumps(value), SUMMARY_WIDTH)


def size_of(value: dict[str, Any] | list[Any] | tuple[Any, ...], say: Say) -> str:
    if isinstance(value, dict):
        return say("{n} field|{n} fields", n=len(value))
    return say("{n} item|{n} items", n=len(value))


def _counts_in_words(counts: dict[str, int], say: Say) -> list[str]:
    """Count the items of lists by their names: "27 issues". No singular is made up, and no plural."""
    if all(n != 1 and name.endswith("s") for name, n in counts.items()):
        return [say("{n} {name}", n=n, name=name) for name, n in counts.items()]
    return [f"{name}: {say('{n} item|{n} items', n=n)}" for name, n in counts.items()]


def _of_list(items: list[Any], say: Say, levels: int) -> str:
    if not items:
        return say("no results")
    if len(items) == 1 and isinstance(items[0], dict) and levels:
        return summarize_json(items[0], say, levels - 1)
    names = name_of(items) or ""
    if not names:
        return size_of(items, say)
    if len(names) <= SUMMARY_WIDTH and len(items) <= _MOST_NAMES:
        return one_line(names, SUMMARY_WIDTH)
    return one_line(f"{size_of(items, say)} · {names}", SUMMARY_WIDTH)


def _of_record(record: dict[str, Any], say: Say, levels: int) -> str:
    if _is_an_empty_answer(record):
        return say("no results")
    identifier, title, status = headline_of(record)
    if title or (identifier and status):
        room = SUMMARY_WIDTH - min(len(status or ""), 20) - len(" · ")
        return " · ".join(filter(None, [one_line(title or identifier or "", room), status]))
    if message := find_key(record, _MESSAGE_KEYS, lambda value: isinstance(value, str) and value.strip()):
        return str(record[message])
    if levels and (key := subject_key(record)):
        return summarize_json(record[key], say, levels - 1)
    return " · ".join(_members(record, say))


def _is_an_empty_answer(record: dict[str, Any]) -> bool:
    """Say whether a record has only empty lists, or a total of 0 and nothing that it could count."""
    if any(isinstance(value, dict | list) and value for value in record.values()):
        return False
    if find_key(record, ("totalcount", "totalresults"), lambda total: exact_json.as_count(total) == 0):
        return headline_of(record).title is None
    lists = [key for key, value in record.items() if value == [] and normalize_key(key) not in _PROBLEM_KEYS]
    return bool(lists) and len(lists) == len(record)


def _members(record: dict[str, Any], say: Say) -> list[str]:
    """Word the first members: how many records each list holds, then the plain values."""
    counts: dict[str, int] = {}
    values = []
    for key, value in list(record.items())[:20]:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            counts[" ".join(words_of(key))] = len(value)
        elif isinstance(value, bool) or (value == [] and normalize_key(key) in _PROBLEM_KEYS):
            values.append(f"{key}: {exact_json.dumps(value)}")
        elif name := name_of(value):
            values.append(f"{key}: {one_line(name, SUMMARY_WIDTH)}")
    return _counts_in_words(counts, say) or values or [", ".join(list(record)[:20])]
