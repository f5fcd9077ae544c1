"""A record that has no title, for a row: the sizes of its lists, or else its plain values."""

from itertools import takewhile
from typing import Any

from toolview.cards.log_levels import has_a_stamp, is_request, level_of
from toolview.cards.summaries.bad_news import trouble_in
from toolview.cards.summaries.empty_answers import PROBLEM_KEYS
from toolview.cards.summaries.field_words import words_in_role, words_of_field
from toolview.cards.summaries.messages import says_only_that_it_went_well
from toolview.cards.summaries.table import bad_statuses_of_records, failure_counts, verdicts_beside
from toolview.cards.summaries.text import summarize_text
from toolview.cards.summaries.text_lines import READ_CHARACTERS, SUMMARY_WIDTH
from toolview.cards.summaries.verdicts import verdict_of
from toolview.core import exact_json
from toolview.core.ansi import strip_ansi
from toolview.core.phrases import Say
from toolview.core.record_keys import words_of
from toolview.core.text import one_line, split_lines
from toolview.fields import key_words, vocabulary
from toolview.fields.dullness import dullness
from toolview.fields.field import Field
from toolview.fields.flattening import is_a_grid, is_a_map_of_records, labels_of
from toolview.fields.names import MOST_NAMES, is_a_record, name_of
from toolview.fields.problems import STATUS_KEYS, is_a_bad_status
from toolview.fields.ranking import most_telling_first
from toolview.fields.request import NO_REQUEST, Request
from toolview.fields.roles import Fields
from toolview.fields.series import is_a_series

_WORDED_MEMBERS = 20
_ANSWERS = ("output", "result", "answer", "response", "text", "content")
_OUTCOMES_OF_A_WRITE = ("created", "stored", "saved", "updated", "sent")
_FEW_MEMBERS = 5
_FACTS_BESIDE_LISTS = 2
_FACTS_BESIDE_A_LINK = 1
_LONGEST_FACT = 28
_SHORT_ID = 12


def members_in_words(
    record: dict[str, Any], fields: Fields, say: Say, request: Request = NO_REQUEST
) -> list[str]:
    """Word the first members: how many items each list holds, or else the plain values."""
    if len(record) == 1 and (lines := _lines_of_a_split_text(*record.values())):
        return [verdict_of("\n".join(lines)) or say("{n} line|{n} lines", n=len(lines))]
    lists = {key: value for key, value in list(record.items())[:_WORDED_MEMBERS] if is_counted(value)}
    lists = lists or _only_list_of_long_names(record) or _inner_lists_of_records(record, fields)
    if len(lists) == 1 and (words := _of_a_list_of_one(lists, record, fields, say)):
        return words
    if lists:
        counts = {" ".join(words_of(key)): len(value) for key, value in lists.items()}
        items = [item for value in lists.values() for item in value if is_a_record(item)]
        problems = failure_counts(record) or bad_statuses_of_records(items)
        facts = [fact for fact in _facts_before_lists(fields, counts) if fact not in problems]
        verdicts = [verdict for verdict in verdicts_beside(record) if verdict not in facts]
        sizes = [*facts, *counts_in_words(counts, say)]
        # After a verdict, the end of the row may have no room for the problems.
        return [*verdicts, *problems, *sizes] if verdicts else [*sizes, *problems]
    worded = _worded_fields(fields)
    if series := [field for field in fields.all if is_a_series(field.values[0])]:
        own = [field for field in worded if not field.depth and field not in series]
        return [*_named_values(own, request, say), say("{n} series", n=len(series))]
    if len(worded) == 1 and worded[0].type == "prose" and (verdict := verdict_of(str(worded[0].values[0]))):
        return [verdict]
    if len(worded) > _FEW_MEMBERS:
        worded = [field for field in worded if not field.is_plumbing or field.type == "empty"] or worded
    if len(worded) > _FEW_MEMBERS or any(field.depth > 1 for field in worded):
        # A server that words its own answer puts the main thing first. A service's record is in any order.
        is_a_services_record = len(worded) > _WORDED_MEMBERS or any(field.key == "id" for field in fields.all)
        worded = most_telling_first(worded, by_name=is_a_services_record)
    return _named_values(worded, request, say) or [_names_of_members(record)]


def _names_of_members(record: dict[str, Any]) -> str:
    """Name the members. If all are empty, say so, as in "order: null"."""
    if all(value in (None, [], {}) for value in record.values()):
        return " · ".join(f"{key}: {exact_json.dumps(value)}" for key, value in record.items())
    return ", ".join(list(record)[:_WORDED_MEMBERS])


def counts_in_words(counts: dict[str, int], say: Say) -> list[str]:
    """Count the items of lists by their names: "27 issues". No singular is made up, and no plural."""
    return [
        say("{n} {name}", n=n, name=name)
        if n != 1 and name.endswith("s")
        else f"{name}: {say('{n} item|{n} items', n=n)}"
        for name, n in counts.items()
    ]


def _named_values(worded: list[Field], request: Request, say: Say) -> list[str]:
    # {"type": "image", "image": …} says which of its members it is about.
    kinds = [field.values[0] for field in worded if field.path == ("type",)]

    def place(field: Field) -> tuple[bool, ...]:
        is_the_answer = _is_the_answer(field, request) or (field.type == "named" and field.path[0] in kinds)
        return not _is_a_verdict(field), not is_the_answer, _only_went_well(field), _says_little(field)

    worded = sorted(worded, key=place)
    labels = labels_of(worded)
    return [_named_value(labels[field], field, say) for field in worded[:_WORDED_MEMBERS]]


def _says_little(field: Field) -> bool:
    """Take advice, and an id so long that it would push the other values off the row."""
    return field.is_advice or (field.is_an_unreadable_id and len(words_of_field(field)) > _SHORT_ID)


def _is_the_answer(field: Field, request: Request) -> bool:
    """A long answer does not go first, since it would push a flag such as `blocked` off the row."""
    is_named_so = request.is_named_after(field.words) or field.key in _ANSWERS
    is_named_so = is_named_so or _is_its_grand_total(field)
    return is_named_so and field.type != "prose" and len(words_of_field(field)) <= SUMMARY_WIDTH // 2


def _is_its_grand_total(field: Field) -> bool:
    return field.words[0] == "total" and key_words.is_a_sum_of_money(field.words) and not field.depth


def _named_value(label: str, field: Field, say: Say) -> str:
    """Give a document by its title, and count a list that the row may cut: "urls (5): …"."""
    value, words = field.values[0], one_line(words_of_field(field), SUMMARY_WIDTH)
    if isinstance(value, str) and value.startswith(("---\n", "# ")):
        words = summarize_text(value, say) or words
    elif isinstance(value, str) and value.startswith(("{\n", "[\n")):
        words = say("{n} line|{n} lines", n=len(split_lines(value)))
    elif isinstance(value, str) and has_a_stamp(value):
        words = _first_error_of_a_log(strip_ansi(value)) or words
    if (
        isinstance(value, list)
        and len(value) > 1
        and len(words) > _LONGEST_FACT
        and isinstance(value[0], str)
    ):
        return f"{label} ({len(value)}): {words}"
    return f"{label}: {words}"


def _first_error_of_a_log(log: str) -> str | None:
    """Pass over requests, of which any log has a few that failed."""
    lines = [line for line in split_lines(log[:READ_CHARACTERS]) if not is_request(line)]
    return next((line for line in lines if level_of(line) == "error"), None) or trouble_in(log)


def _only_went_well(field: Field) -> bool:
    is_an_outcome = field.key in vocabulary.HOW_THE_CALL_WENT and not field.depth
    return is_an_outcome and (field.values[0] is True or says_only_that_it_went_well(field.values[0]))


def _is_a_verdict(field: Field) -> bool:
    if field.type == "switch":
        return field.key in (*vocabulary.VERDICT, *_OUTCOMES_OF_A_WRITE) and not field.depth
    return field.key in STATUS_KEYS and is_a_bad_status(field.values[0])


def _worded_fields(fields: Fields) -> list[Field]:
    """Leave out one kind of plumbing after another, as long as something is left."""
    worded = [field for field in fields.all if not field.is_a_detail and _is_worth_a_word(field)]
    worded = [field for field in worded if not (field.depth and field.is_plumbing)] or worded
    # An id says more than a checksum, or than that there were no errors.
    if any(field.type not in ("opaque", "hash", "empty") and not _only_went_well(field) for field in worded):
        worded = [field for field in worded if field.type != "opaque"]
    elif any(field.type == "opaque" for field in worded):
        worded = [field for field in worded if field.type not in ("hash", "empty")]
    worded = [field for field in worded if not _is_a_token(field)] or worded
    if len(worded) > _FACTS_BESIDE_A_LINK + 1:
        worded = [field for field in worded if field.type != "link"] or worded
    return [field for field in worded if not field.names_its_class] or worded


def _facts_before_lists(fields: Fields, counts: dict[str, int]) -> list[str]:
    """Give the figures that a record's lists only break down, such as a score beside its factors."""
    before = takewhile(lambda field: not is_counted(field.values[0]), fields.all)
    plain = [field for field in before if field.type in ("number", "amount", "text") and len(field.path) == 1]
    plain = [field for field in plain if field.words[-1] != "code"]
    facts = [
        field for field in plain if field.role is None and dullness(field) == 0 and not field.is_a_detail
    ]
    facts = [field for field in facts if key_words.is_for_people(field.words) or field.words[0] == "total"]
    facts = [field for field in facts if str(field.values[0]) not in map(str, counts.values())]
    worded = {field.path[-1]: words_of_field(field) for field in facts}
    short = [f"{key}: {words}" for key, words in worded.items() if len(key + words) <= _LONGEST_FACT]
    values = [words for words in worded.values() if len(words) <= SUMMARY_WIDTH // 2]
    return short[:_FACTS_BESIDE_LISTS] or values[:1]


def _only_list_of_long_names(record: dict[str, Any]) -> dict[str, Any]:
    values = list(record.values())
    is_one_list = len(values) == 1 and isinstance(values[0], list) and len(values[0]) > 1
    return record if is_one_list and len(name_of(values[0]) or "") > SUMMARY_WIDTH else {}


def _inner_lists_of_records(record: dict[str, Any], fields: Fields) -> dict[str, Any]:
    """Leave out those of a named part: a customer's addresses say nothing of an invoice."""
    parts = [key for key, member in record.items() if is_a_record(member) and name_of(member)]
    parts = [key for key in parts if not vocabulary.is_a_holder(key)]
    inner = [field for field in fields.all if not field.is_a_detail and not field.is_plumbing]
    inner = [field for field in inner if field.is_in_the_subject or field.path[0] not in parts]
    return {f.path[-1]: f.values[0] for f in inner[:_WORDED_MEMBERS] if _is_a_list_of_records(f.values[0])}


def _is_a_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(map(is_a_record, value))


def _lines_of_a_split_text(value: Any) -> list[str]:
    """A text that was split into lines ends with an empty one."""
    is_split = isinstance(value, list) and value[-1:] == [""] and all(isinstance(line, str) for line in value)
    return value[:-1] if is_split else []


def _of_a_list_of_one(
    lists: dict[str, Any], record: dict[str, Any], fields: Fields, say: Say
) -> list[str] | None:
    """Give the one item of a record's only list by its title, or else by its members."""
    ((key, items),) = lists.items()
    if not isinstance(items, list) or len(items) != 1 or not is_a_record(items[0]):
        return None
    (item,) = items
    item_fields = Fields.of_record(item)
    one_item = say("{n} item|{n} items", n=1)
    failures = failure_counts(record)
    facts = [] if failures else _facts_before_lists(fields, {})
    if title := words_in_role(item_fields, "title") or words_in_role(item_fields, "body") or name_of(item):
        return [*facts, one_item, title, *failures]
    # A figure or a verdict beside the list says more than the item's members.
    if facts or failures or verdicts_beside(record):
        return None
    # The list's name stays, since it may be the verdict, as `failed` is.
    (size,) = counts_in_words({" ".join(words_of(key)): 1}, say)
    members = members_in_words(item, item_fields, say)
    return [size, *(words for words in members if words not in (size, one_item))]


def is_counted(value: Any) -> bool:
    if isinstance(value, list) and value:
        return isinstance(value[0], dict) or len(value) > MOST_NAMES or is_a_grid(value)
    return is_a_map_of_records(value)


def _is_a_token(field: Field) -> bool:
    return field.words[-1] in ("token", "cursor", "etag")


def _is_worth_a_word(field: Field) -> bool:
    if field.type == "empty":
        return field.values == [[]] and field.key in PROBLEM_KEYS
    return field.type != "nested"
