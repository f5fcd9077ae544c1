"""What a row calls a record: its title and status, and the counts that go with them."""

import re
from typing import Any

from toolview.cards.summaries.field_words import identifier_in_words, words_in_role, words_of_field
from toolview.cards.summaries.members import counts_in_words, is_counted
from toolview.cards.summaries.messages import news_in
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH, with_a_name, with_facts
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import find_key, key_list, normalize_key, words_of
from toolview.core.text import one_line
from toolview.fields.names import is_a_record
from toolview.fields.problems import is_a_bad_status, problems_in
from toolview.fields.random_text import has_a_random_part
from toolview.fields.readable_forms import readable_text
from toolview.fields.request import Request
from toolview.fields.roles import Fields, is_an_id_with_its_page
from toolview.fields.subjects import FIELDS_OF_A_WHOLE_RECORD, subject_key

# "memos/kQuhQ58NRzLm"
_NAME_OF_A_RESOURCE = re.compile(r"[a-z]+s/[A-Za-z0-9]+")
# "…/pull/191"
_NUMBER_IN_A_PATH = re.compile(r"/\d+(?:$|[/#?])")
_WORDS_OF_PAGING = key_list("next cursor more truncated pagination paging page meta")


def headline_of(record: dict[str, Any], fields: Fields, say: Say) -> str | None:
    """Give a record's title and status, and what is wrong with it."""
    status = words_in_role(fields, "status")
    title = words_in_role(fields, "title")
    is_an_id = title and _NAME_OF_A_RESOURCE.fullmatch(title) and has_a_random_part(title)
    if is_an_id and (body := fields.get("body")):
        title = readable_text(body.values[0])
    is_one_thing = status or (fields.get("identifier") and len(fields.all) >= FIELDS_OF_A_WHOLE_RECORD)
    title = title or (_stand_in_for_a_title(fields) if is_one_thing else None)
    if not title:
        return None
    problems = [problem.status for problem in problems_in(record)]
    if errors := find_key(record, ["errors"], lambda value: isinstance(value, list) and value):
        problems.append(say("{n} error|{n} errors", n=len(record[errors])))
    states = " · ".join(dict.fromkeys(filter(None, [status, *problems[:1]])))
    room = SUMMARY_WIDTH - min(len(states), 40) - len(" · ")
    return " · ".join(filter(None, [one_line(title, room), states]))


def _stand_in_for_a_title(fields: Fields) -> str | None:
    """Call a build or an order by its number, and by its text where it has one."""
    identifier, body = identifier_in_words(fields), fields.get("body")
    if body and (identifier or fields.get("who")):
        return " ".join(filter(None, [identifier, readable_text(body.values[0])]))
    return identifier if fields.get("status") else None


def lead_with_its_record(lead: str, record: dict[str, Any]) -> str:
    """End the words before a record in its error or its title, and in its status if that is bad."""
    error = news_in(record, ("error",))
    key = None if error else subject_key(record)
    fields = Fields.of_record(record[key] if key else record)
    name = error or words_in_role(fields, "title")
    status = words_in_role(fields, "status")
    bad_statuses = [status] if status and is_a_bad_status(status) else []
    return with_facts(with_a_name(lead, name), bad_statuses)


def number_of(fields: Fields, members: list[str]) -> list[str]:
    """Name a block or a flight by its number, where its lists or figures would leave that out."""
    field, words = fields.get("identifier"), identifier_in_words(fields)
    if not field or not words or field.key == "id" or not field.key.endswith(("number", "no")):
        return []
    return [] if str(field.values[0]) in " · ".join(members)[:SUMMARY_WIDTH] else [words]


def page_of_a_receipt(fields: Fields) -> str | None:
    """Give the web page in {"id": …, "url": …}, whose address says more than its id does."""
    link = fields.get("link")
    if link is None or not is_an_id_with_its_page(fields):
        return None
    url = str(link.values[0])
    own_id = next(str(field.values[0]) for field in fields.all if field is not link)
    # Any other address may be one that the call gave, and then the id is the news.
    has_a_public_number = own_id.isdecimal() and _NUMBER_IN_A_PATH.search(url)
    return without_its_scheme(url) if own_id in url or has_a_public_number else None


def without_its_scheme(url: str) -> str:
    return url.partition("://")[2]


def name_of_a_leading_record(record: dict[str, Any], say: Say) -> list[str]:
    """Name the user in {"user": {…}, "groups": […]}, since the lists after it are that user's."""
    first, *others = record.values() or [None]
    if not is_a_record(first) or not any(map(is_counted, others)) or any(map(is_a_record, others)):
        return []
    headline = headline_of(first, Fields.of_record(first), say)
    return [headline] if headline else []


def asked_value(fields: Fields, request: Request) -> list[str]:
    """Give the `price` of the record that `get_price` returns, since its title only says whose it is."""
    own = [field for field in fields.all if field.role is None and not field.depth and not field.is_a_detail]
    asked = [field for field in own if field.type == "number" and field.key in request.things]
    worded = [f"{field.path[-1]}: {words_of_field(field)}" for field in asked]
    return worded if len(worded) == 1 and len(worded[0]) <= SUMMARY_WIDTH // 3 else []


def sizes_of_asked_lists(record: dict[str, Any], request: Request) -> dict[str, int]:
    """Count the `findings` of `get_app_findings`, also where there are none."""
    lists = {key: value for key, value in record.items() if isinstance(value, list)}
    asked = [key for key in lists if request.asks_for(normalize_key(key)) and request.is_for_several]
    whole = [key for key in asked if not _may_be_one_page(lists[key], record)]
    return {" ".join(words_of(key)): len(lists[key]) for key in whole}


def _may_be_one_page(items: list[Any], record: dict[str, Any]) -> bool:
    """Say whether any member hints that a list goes on. A count would then make it look whole."""
    for key, value in record.items():
        words = set(words_of(key))
        if value and not words.isdisjoint(_WORDS_OF_PAGING):
            return True
        if value is False and "last" in words:
            return True
        if not words.isdisjoint(("total", "count")) and (exact_json.as_count(value) or 0) > len(items):
            return True
    return False


def sizes_under_a_caption(record: dict[str, Any], fields: Fields, say: Say) -> list[str]:
    """Count the list in {"title": "Open tasks", "tasks": […]}, whose title names no thing of its own."""
    if fields.get("status") or any(field.is_an_id or field.role == "identifier" for field in fields.all):
        return []
    lists = {" ".join(words_of(key)): len(value) for key, value in record.items() if is_counted(value)}
    # The headline has counted the errors.
    return counts_in_words(lists, say) if len(lists) == 1 and "errors" not in lists else []
