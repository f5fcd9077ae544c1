"""A JSON value in a few words, for a row."""

import re
from collections.abc import Mapping
from typing import Any

from toolview.cards.summaries.empty_answers import PROBLEM_KEYS, is_an_empty_answer
from toolview.cards.summaries.field_words import identifier_in_words, words_in_role
from toolview.cards.summaries.headline import (
    asked_value,
    headline_of,
    name_of_a_leading_record,
    number_of,
    page_of_a_receipt,
    sizes_of_asked_lists,
    sizes_under_a_caption,
)
from toolview.cards.summaries.members import counts_in_words, is_counted, members_in_words
from toolview.cards.summaries.messages import MESSAGE_KEYS, SAYS_IT_WAS_FETCHED, news_in
from toolview.cards.summaries.table import bad_statuses_of_records
from toolview.cards.summaries.text import summarize_text
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH, with_a_name, with_facts
from toolview.cards.summaries.verdicts import verdict_of
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import find_key, has_any_key, normalize_key, without_keys
from toolview.core.text import one_line, split_lines
from toolview.fields import vocabulary
from toolview.fields.flattening import is_a_map_of_records
from toolview.fields.names import is_a_record, name_of
from toolview.fields.readable_forms import readable_text
from toolview.fields.request import NO_REQUEST, Request
from toolview.fields.roles import Fields
from toolview.fields.subjects import key_of_a_bad_http_status, subject_key

# "Distance calculated successfully"
_SAYS_IT_WAS_COMPUTED = re.compile(
    r"[a-z ]{1,60} (?:calculated|computed|converted|transformed|(?<=validation )completed) successfully\.?",
    re.I,
)
_LEAD = re.compile(r"""(?:Search r|R)esults for (?:the query )?['"].*['"]:?""")
_WENT_WELL = (True, "success", "ok")
_NO_ANSWERS = (*PROBLEM_KEYS, "filters", "skipped")
_SECRETS = ("secret", "password", "token", "key")
_MOST_LEVELS = 5
_MOST_MEMBERS = 1000
"""An object with more is an index, whose first members say nothing of it."""
_NAMES_WITHOUT_A_COUNT = 2


def summarize_json(
    value: Any,
    say: Say,
    levels: int = _MOST_LEVELS,
    roles: Mapping[str, str] | None = None,
    request: Request = NO_REQUEST,
) -> str:
    """Say in a few words what a value holds. Its size is the last resort."""
    if value == {}:
        return say("an empty object")
    if isinstance(value, dict) and not is_a_record(value):
        return size_of(value, say)
    if isinstance(value, dict):
        return one_line(_of_record(value, say, levels, roles, request), SUMMARY_WIDTH) or size_of(value, say)
    if isinstance(value, list):
        return _of_list(value, say, levels)
    return one_line(exact_json.dumps(value), SUMMARY_WIDTH)


def summarize_members(record: dict[str, Any], say: Say) -> str:
    return one_line(" · ".join(members_in_words(record, Fields.of_record(record), say)), SUMMARY_WIDTH)


def size_of(value: dict[str, Any] | list[Any] | tuple[Any, ...], say: Say) -> str:
    if isinstance(value, dict):
        return say("{n} field|{n} fields", n=len(value))
    return say("{n} item|{n} items", n=len(value))


def _of_list(items: list[Any], say: Say, levels: int) -> str:
    if not items:
        return say("no results")
    if len(items) == 1 and isinstance(items[0], dict) and levels:
        return summarize_json(items[0], say, levels - 1)
    if _opens_with_a_lead(items):
        return one_line(f"{size_of(items[1:], say)} · {items[0]}", SUMMARY_WIDTH)
    names = name_of(items) or ""
    if not names:
        return size_of(items, say)
    if len(names) <= SUMMARY_WIDTH and len(items) <= _NAMES_WITHOUT_A_COUNT:
        return one_line(names, SUMMARY_WIDTH)
    return one_line(f"{size_of(items, say)} · {names}", SUMMARY_WIDTH)


def _opens_with_a_lead(items: list[Any]) -> bool:
    """Take ["Results for 'tea'", "Sencha", "Assam"], whose first item is no result."""
    if len(items) < 2 or not isinstance(items[0], str) or not _LEAD.fullmatch(items[0]):
        return False
    return not any(str(item).startswith(("Results for", "Search results", "No ")) for item in items[1:])


def _of_record(
    record: dict[str, Any], say: Say, levels: int, roles: Mapping[str, str] | None, request: Request
) -> str:
    if is_an_empty_answer(record):
        return say("no results")
    if is_a_map_of_records(record):
        items = list(record.values())
        return " · ".join([size_of(items, say), *bad_statuses_of_records(items)])
    if len(record) > _MOST_MEMBERS:
        return size_of(record, say)
    body = find_key(record, ("body", "data"), lambda member: is_a_record(member) and member)
    if levels and body and (status := key_of_a_bad_http_status(record)):
        answer = summarize_json(without_keys(record, status), say, levels - 1, request=request)
        return with_facts(answer, [f"{status}: {record[status]}"])
    subject = subject_key(record) if levels else None
    if subject and not roles and _only_reports_on_its_record(record):
        return _of_a_wrapped_record(record, subject, say, levels, request)
    # Beside a flag or a figure, the record that the tool is named after need not be the answer.
    has_a_figure = any(isinstance(value, bool) or exact_json.is_number(value) for value in record.values())
    is_the_tool_a_guide = not has_a_figure or request.asks_for_an_epoch
    fields = Fields.of_record(record, roles, request if is_the_tool_a_guide else NO_REQUEST)
    asked = sizes_of_asked_lists(record, request)
    if headline := headline_of(record, fields, say):
        sizes = counts_in_words(asked, say) or sizes_under_a_caption(record, fields, say)
        has_room = len(headline) < SUMMARY_WIDTH // 2
        figures = asked_value(fields, request) if has_room else []
        return with_a_name(headline, " · ".join(sizes or figures))
    summary = _without_a_headline(record, fields, say, levels, request)
    empty: dict[str, int] = {name: size for name, size in asked.items() if not size}
    empty = empty or _only_list_if_empty(record, fields, request, summary)
    # What else the record says comes first, since it may be why the list is empty.
    return with_a_name(summary, " · ".join(counts_in_words(empty, say))) if empty else summary


def _only_list_if_empty(
    record: dict[str, Any], fields: Fields, request: Request, summary: str
) -> dict[str, int]:
    """Take the `organic: []` of a search, whose row would otherwise be its settings."""
    lists = [key for key, value in record.items() if value == [] or is_counted(value)]
    is_a_thing = any(field.is_an_id and not field.depth for field in fields.all)
    if len(lists) != 1 or has_any_key(record, MESSAGE_KEYS):
        return {}
    (key,) = lists
    is_counted_as_none = find_key(
        record, [normalize_key(f"{key}count")], lambda n: exact_json.as_count(n) == 0
    )
    # Whatever the tool is called, `items` are its answer.
    if key != "items" and not is_counted_as_none and (is_a_thing or not request.lists_or_searches):
        return {}
    is_news = record[key] == [] and normalize_key(key) not in _NO_ANSWERS and f"{key}: " not in summary
    return {key: 0} if is_news else {}


def _without_a_headline(
    record: dict[str, Any], fields: Fields, say: Say, levels: int, request: Request
) -> str:
    # A note beside lists says how to read them.
    names = MESSAGE_KEYS if any(map(is_counted, record.values())) else (*MESSAGE_KEYS, "note")
    message = find_key(record, names, lambda value: isinstance(value, str) and value.strip())
    if message:
        answer = _text_after_a_receipt(record[message], fields, say) or _figures_after_a_receipt(
            record, message, say
        )
        return (
            answer or _with_what_was_made(record, message, say) or _start_of_a_message(record[message], say)
        )
    if levels and (subject := subject_key(record)):
        return summarize_json(record[subject], say, levels - 1, request=request)
    if (body := fields.get("body")) and (fields.get("who") or fields.get("identifier") or fields.get("when")):
        return with_facts(
            readable_text(body.values[0]), list(filter(None, [words_in_role(fields, "status")]))
        )
    if page := page_of_a_receipt(fields):
        return page
    members = members_in_words(record, fields, say, request)
    status = words_in_role(fields, "status") if fields.get("when") else None
    # The status of an order says more than the count of its lines.
    states = [status] if status and not any(status in member for member in members) else []
    return " · ".join(
        [*number_of(fields, members), *name_of_a_leading_record(record, say), *states, *members]
    )


def _only_reports_on_its_record(answer: dict[str, Any]) -> bool:
    has_a_report = has_any_key(answer, ("status", "message", "msg")) and not has_any_key(
        answer, vocabulary.TITLE
    )
    return len(answer) == 1 or has_a_report


def _of_a_wrapped_record(answer: dict[str, Any], key: str, say: Say, levels: int, request: Request) -> str:
    """Sum up the one record in an answer, with what the answer says has happened to it."""
    summary = summarize_json(answer[key], say, levels - 1, request=request)
    status = news_in(answer, ("status",))
    if status and status.isdecimal():
        # A bare number could be anything.
        status = f"status: {status}"
    message = news_in(answer, MESSAGE_KEYS)
    if message is None or message == "0":
        return with_a_name(summary, status)
    fields = Fields.of_record(answer[key])
    title = words_in_role(fields, "title")
    # After its title, a record's summary has its status, its problems and the size of its list.
    own = summary.split(" · ")[1:] if title else [words_in_role(fields, "status")]
    facts = dict.fromkeys(filter(None, [*own, status]))
    # A message's outcome is at its end, and matters more than an id.
    identifier = identifier_in_words(fields) if len(message) <= SUMMARY_WIDTH // 2 else None
    return with_facts(with_a_name(message, title or identifier), list(facts))


def _with_what_was_made(record: dict[str, Any], message: str, say: Say) -> str | None:
    """Follow "Buffer created successfully" with the one value that stands beside it."""
    words = record[message]
    others = without_keys(record, message, *filter(_is_an_outcome, record))
    if any(_is_an_outcome(key) and record[key] not in _WENT_WELL for key in record):
        return None
    if len(others) != 1 or len(words) > SUMMARY_WIDTH // 2 or "successfully" not in words:
        return None
    ((key, value),) = others.items()
    is_a_secret = normalize_key(key).endswith(_SECRETS)
    if is_a_secret or isinstance(value, dict | list | None) or str(value) in words:
        return None
    return f"{words} · {summarize_members(others, say)}"


def _is_an_outcome(key: str) -> bool:
    return normalize_key(key) in vocabulary.HOW_THE_CALL_WENT


def _start_of_a_message(message: str, say: Say) -> str:
    is_a_document = message.startswith("#") and "\n" in message
    return (summarize_text(message, say) if is_a_document else None) or message


def _text_after_a_receipt(message: str, fields: Fields, say: Say) -> str | None:
    """Sum up a long text, where the message beside it only says that it was fetched."""
    texts = [field for field in fields.all if field.type == "prose" and field.values[0] != message]
    if (
        len(texts) != 1
        or not isinstance(text := texts[0].values[0], str)
        or not SAYS_IT_WAS_FETCHED.search(message)
    ):
        return None
    if "\n" not in text:
        return None
    lines = say("{n} line|{n} lines", n=len(split_lines(text)))
    return verdict_of(text) or f"{texts[0].path[-1]}: {lines}"


def _figures_after_a_receipt(record: dict[str, Any], message: str, say: Say) -> str | None:
    """Give the figures, where the message beside them only says that they were worked out."""
    if not _SAYS_IT_WAS_COMPUTED.fullmatch(record[message]):
        return None
    outcomes = [key for key, value in record.items() if _is_an_outcome(key) and value in _WENT_WELL]
    others = without_keys(record, message, *outcomes)
    has_an_answer = any(
        normalize_key(key) not in (*vocabulary.HOW_THE_CALL_WENT, *vocabulary.OF_EVERY_ANSWER)
        for key in others
    )
    return summarize_json(others, say) if has_an_answer else None
