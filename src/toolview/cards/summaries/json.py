"""A JSON value in a few words, for a row."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from toolview.cards.summaries.empty_answers import PROBLEM_KEYS, is_an_empty_answer
from toolview.cards.summaries.table import bad_statuses_of_records, failure_counts
from toolview.cards.summaries.text import verdict_of
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import find_key, normalize_key, without_keys, words_of
from toolview.core.text import one_line, split_lines
from toolview.fields import key_words, vocabulary
from toolview.fields.dullness import dullness
from toolview.fields.field import Field, Role
from toolview.fields.flattening import is_a_map_of_records, labels_of
from toolview.fields.names import MOST_NAMES, is_a_record, name_of
from toolview.fields.problems import STATUS_KEYS, is_a_bad_status, problems_in
from toolview.fields.ranking import most_telling_first
from toolview.fields.readable_forms import in_words, readable_form, readable_text
from toolview.fields.roles import Fields
from toolview.fields.series import points_in
from toolview.fields.subjects import FIELDS_OF_A_WHOLE_RECORD, subject_key

_MESSAGE_KEYS = ("message", "msg", "answer", "result")
_FETCHED = re.compile(r"\b(?:retrieved|fetched|loaded|read)\b", re.IGNORECASE)
# "Distance calculated successfully"
_SAYS_IT_WAS_COMPUTED = re.compile(
    r"[a-z ]{1,60} (?:calculated|computed|(?<=validation )completed) successfully\.?", re.I
)
_LEAD = re.compile(r"""(?:Search r|R)esults for (?:the query )?['"].*['"]:?""")
_OUTCOMES = ("status", "success", "ok")
_WENT_WELL = (True, "success", "ok")
_MOST_LEVELS = 5
_WORDED_MEMBERS = 20
_FEW_MEMBERS = 5
_NAMES_WITHOUT_A_COUNT = 2
_FACTS_BESIDE_LISTS = 2
_FACTS_BESIDE_A_LINK = 1
_LONGEST_FACT = 28


def words_in_role(fields: Fields, role: Role) -> str | None:
    """Give what one record has in a role."""
    field = fields.get(role)
    return _words_of_field(field) if field else None


def identifier_in_words(fields: Fields) -> str | None:
    field, words = fields.get("identifier"), words_in_role(fields, "identifier")
    return f"#{words}" if field and field.type in ("number", "amount") else words


def _words_of_field(field: Field) -> str:
    return readable_form(field)(field.values[0]) or in_words(field.values[0])


def summarize_json(
    value: Any, say: Say, levels: int = _MOST_LEVELS, roles: Mapping[str, str] | None = None
) -> str:
    """Say in a few words what a value holds. Its size is the last resort."""
    if value == {}:
        return say("an empty object")
    if isinstance(value, dict) and not is_a_record(value):
        return size_of(value, say)
    if isinstance(value, dict):
        return one_line(_of_record(value, say, levels, roles), SUMMARY_WIDTH) or size_of(value, say)
    if isinstance(value, list):
        return _of_list(value, say, levels)
    return one_line(exact_json.dumps(value), SUMMARY_WIDTH)


def summarize_members(record: dict[str, Any], say: Say) -> str:
    return one_line(" · ".join(_members(record, Fields.of_record(record), say)), SUMMARY_WIDTH)


def size_of(value: dict[str, Any] | list[Any] | tuple[Any, ...], say: Say) -> str:
    if isinstance(value, dict):
        return say("{n} field|{n} fields", n=len(value))
    return say("{n} item|{n} items", n=len(value))


def _counts_in_words(counts: dict[str, int], say: Say) -> list[str]:
    """Count the items of lists by their names: "27 issues". No singular is made up, and no plural."""
    return [
        say("{n} {name}", n=n, name=name)
        if n != 1 and name.endswith("s")
        else f"{name}: {say('{n} item|{n} items', n=n)}"
        for name, n in counts.items()
    ]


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


def _of_record(record: dict[str, Any], say: Say, levels: int, roles: Mapping[str, str] | None) -> str:
    if is_an_empty_answer(record):
        return say("no results")
    if is_a_map_of_records(record):
        return say("{n} item|{n} items", n=len(record))
    if levels and len(record) == 1 and (key := subject_key(record)) and not roles:
        return summarize_json(record[key], say, levels - 1)
    fields = Fields.of_record(record, roles)
    if headline := _headline(record, fields, say):
        return " · ".join([headline, *_sizes_under_a_caption(record, fields, say)])
    # A note beside lists says how to read them.
    names = _MESSAGE_KEYS if any(map(_is_counted, record.values())) else (*_MESSAGE_KEYS, "note")
    message = find_key(record, names, lambda value: isinstance(value, str) and value.strip())
    if message:
        answer = _text_after_a_receipt(record[message], fields, say) or _figures_after_a_receipt(
            record, message, say
        )
        return answer or str(record[message])
    if levels and (key := subject_key(record)):
        return summarize_json(record[key], say, levels - 1)
    if (body := fields.get("body")) and (fields.get("who") or fields.get("identifier") or fields.get("when")):
        return readable_text(body.values[0])
    members = _members(record, fields, say)
    status = words_in_role(fields, "status") if fields.get("when") else None
    # The status of an order says more than the count of its lines.
    states = [status] if status and not any(status in member for member in members) else []
    return " · ".join([*_name_of_a_leading_record(record, say), *states, *members])


def _sizes_under_a_caption(record: dict[str, Any], fields: Fields, say: Say) -> list[str]:
    """Count the list in {"title": "Open tasks", "tasks": […]}, whose title names no thing of its own."""
    if fields.get("status") or any(field.is_an_id or field.role == "identifier" for field in fields.all):
        return []
    lists = {" ".join(words_of(key)): len(value) for key, value in record.items() if _is_counted(value)}
    # The headline has counted the errors.
    return _counts_in_words(lists, say) if len(lists) == 1 and "errors" not in lists else []


def _name_of_a_leading_record(record: dict[str, Any], say: Say) -> list[str]:
    """Name the user in {"user": {…}, "groups": […]}, since the lists after it are that user's."""
    first, *others = record.values() or [None]
    if not is_a_record(first) or not any(map(_is_counted, others)) or any(map(is_a_record, others)):
        return []
    headline = _headline(first, Fields.of_record(first), say)
    return [headline] if headline else []


def _headline(record: dict[str, Any], fields: Fields, say: Say) -> str | None:
    """Give a record's title and status, and what is wrong with it."""
    status = words_in_role(fields, "status")
    title = words_in_role(fields, "title")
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


def _text_after_a_receipt(message: str, fields: Fields, say: Say) -> str | None:
    """Sum up a long text, where the message beside it only says that it was fetched."""
    texts = [field for field in fields.all if field.type == "prose" and field.values[0] != message]
    if len(texts) != 1 or not isinstance(text := texts[0].values[0], str) or not _FETCHED.search(message):
        return None
    if "\n" not in text:
        return None
    lines = say("{n} line|{n} lines", n=len(split_lines(text)))
    return verdict_of(text) or f"{texts[0].path[-1]}: {lines}"


def _figures_after_a_receipt(record: dict[str, Any], message: str, say: Say) -> str | None:
    """Give the figures, where the message beside them only says that they were worked out."""
    if not _SAYS_IT_WAS_COMPUTED.fullmatch(record[message]):
        return None
    outcomes = [
        key for key, value in record.items() if normalize_key(key) in _OUTCOMES and value in _WENT_WELL
    ]
    others = without_keys(record, message, *outcomes)
    has_an_answer = any(normalize_key(key) not in (*_OUTCOMES, *vocabulary.OF_EVERY_ANSWER) for key in others)
    return summarize_json(others, say) if has_an_answer else None


def _members(record: dict[str, Any], fields: Fields, say: Say) -> list[str]:
    """Word the first members: how many items each list holds, or else the plain values."""
    if len(record) == 1 and (lines := _lines_of_a_split_text(*record.values())):
        return [verdict_of("\n".join(lines)) or say("{n} line|{n} lines", n=len(lines))]
    lists = {key: value for key, value in list(record.items())[:_WORDED_MEMBERS] if _is_counted(value)}
    lists = lists or _only_list_of_long_names(record) or _inner_lists_of_records(fields)
    if len(lists) == 1 and (title := _title_of_the_only_item(*lists.values())):
        return [say("{n} item|{n} items", n=1), title, *failure_counts(record)]
    if lists:
        counts = {" ".join(words_of(key)): len(value) for key, value in lists.items()}
        items = [item for value in lists.values() for item in value if is_a_record(item)]
        problems = failure_counts(record) or bad_statuses_of_records(items)
        facts = [fact for fact in _facts_before_lists(fields, counts) if fact not in problems]
        return [*facts, *_counts_in_words(counts, say), *problems]
    worded = _worded_fields(fields)
    if series := sum(isinstance(f.values[0], dict) and bool(points_in(f.values[0])) for f in fields.all):
        own = [field for field in worded if not field.depth]
        return [*_named_values(own), say("{n} series", n=series)]
    if len(worded) == 1 and worded[0].type == "prose" and (verdict := verdict_of(str(worded[0].values[0]))):
        return [verdict]
    if len(worded) > _FEW_MEMBERS:
        worded = [field for field in worded if not field.is_plumbing or field.type == "empty"] or worded
    if len(worded) > _FEW_MEMBERS or any(field.depth > 1 for field in worded):
        # A server that words its own answer puts the main thing first. A service's record is in any order.
        is_a_services_record = len(worded) > _WORDED_MEMBERS or any(field.key == "id" for field in fields.all)
        worded = most_telling_first(worded, by_name=is_a_services_record)
    return _named_values(worded) or [", ".join(list(record)[:_WORDED_MEMBERS])]


def _named_values(worded: list[Field]) -> list[str]:
    worded = sorted(worded, key=lambda field: not _is_a_verdict(field))
    labels = labels_of(worded)
    return [
        f"{labels[field]}: {one_line(_words_of_field(field), SUMMARY_WIDTH)}"
        for field in worded[:_WORDED_MEMBERS]
    ]


def _is_a_verdict(field: Field) -> bool:
    if field.type == "switch":
        return field.key in vocabulary.VERDICT and not field.depth
    return field.key in STATUS_KEYS and is_a_bad_status(field.values[0])


def _worded_fields(fields: Fields) -> list[Field]:
    """Leave out one kind of plumbing after another, as long as something is left."""
    worded = [field for field in fields.all if not field.is_a_detail and _is_worth_a_word(field)]
    worded = [field for field in worded if not (field.depth and field.is_plumbing)] or worded
    # An id says more than a checksum, or than that there were no errors.
    if any(field.type not in ("opaque", "hash", "empty") for field in worded):
        worded = [field for field in worded if field.type != "opaque"]
    else:
        worded = [field for field in worded if field.type == "opaque"] or worded
    if len(worded) > _FACTS_BESIDE_A_LINK + 1:
        worded = [field for field in worded if field.type != "link"] or worded
    worded = [field for field in worded if not field.names_its_class] or worded
    return [field for field in worded if not _is_a_token(field)] or worded


def _facts_before_lists(fields: Fields, counts: dict[str, int]) -> list[str]:
    """Give the figures that a record's lists only break down, such as a score beside its factors."""
    before = takewhile(lambda field: not _is_counted(field.values[0]), fields.all)
    plain = [field for field in before if field.type in ("number", "amount", "text") and len(field.path) == 1]
    plain = [field for field in plain if field.words[-1] != "code"]
    facts = [
        field for field in plain if field.role is None and dullness(field) == 0 and not field.is_a_detail
    ]
    facts = [field for field in facts if key_words.is_for_people(field.words) or field.words[0] == "total"]
    facts = [field for field in facts if str(field.values[0]) not in map(str, counts.values())]
    worded = {field.path[-1]: _words_of_field(field) for field in facts}
    short = [f"{key}: {words}" for key, words in worded.items() if len(key + words) <= _LONGEST_FACT]
    return short[:_FACTS_BESIDE_LISTS]


def _only_list_of_long_names(record: dict[str, Any]) -> dict[str, Any]:
    values = list(record.values())
    is_one_list = len(values) == 1 and isinstance(values[0], list) and len(values[0]) > 1
    return record if is_one_list and len(name_of(values[0]) or "") > SUMMARY_WIDTH else {}


def _inner_lists_of_records(fields: Fields) -> dict[str, Any]:
    inner = [field for field in fields.all if not field.is_a_detail and not field.is_plumbing]
    return {f.path[-1]: f.values[0] for f in inner[:_WORDED_MEMBERS] if _is_a_list_of_records(f.values[0])}


def _is_a_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(map(is_a_record, value))


def _lines_of_a_split_text(value: Any) -> list[str]:
    """A text that was split into lines ends with an empty one."""
    is_split = isinstance(value, list) and value[-1:] == [""] and all(isinstance(line, str) for line in value)
    return value[:-1] if is_split else []


def _title_of_the_only_item(items: Any) -> str | None:
    if not isinstance(items, list) or len(items) != 1 or not is_a_record(items[0]):
        return None
    fields = Fields.of_record(items[0])
    return words_in_role(fields, "title") or words_in_role(fields, "body") or name_of(items[0])


def _is_counted(value: Any) -> bool:
    if isinstance(value, list) and value:
        return isinstance(value[0], dict) or len(value) > MOST_NAMES
    return is_a_map_of_records(value)


def _is_a_token(field: Field) -> bool:
    return field.words[-1] in ("token", "cursor", "etag")


def _is_worth_a_word(field: Field) -> bool:
    if field.type == "empty":
        return field.values == [[]] and field.key in PROBLEM_KEYS
    return field.type != "nested"
