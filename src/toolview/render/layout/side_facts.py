"""Which of the fields beside a card are worth a line: a dry run's flag, a video's length, a plan's id."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from toolview.core.record_keys import key_list, normalize_key, words_of
from toolview.fields import vocabulary
from toolview.fields.dullness import dullness, is_a_setting, is_for_a_program, is_for_people
from toolview.fields.field import Field
from toolview.fields.flattening import flatten
from toolview.fields.names import MOST_NAMES, has_a_unit
from toolview.fields.problems import names_an_error
from toolview.fields.ranking import is_a_fact
from toolview.fields.readable_forms import in_words, readable_form, start_of
from toolview.fields.request import Request
from toolview.fields.subjects import is_a_failed_exchange
from toolview.formats.json_values import are_records

_FACTS_WIDTH = 90
_LONGEST_FACT = 110
_LONGEST_WARNING = 200
_LONGEST_ID = 12
_SMALL_OBJECT = 6
_MOST_MEMBERS = 100
_OF_PAGING = key_list("totalcount count page pagesize pagelen perpage limit offset type")
# Objects under these words describe the request or the paging, and not what was found.
_ABOUT_THE_CALL = (
    *vocabulary.ABOUT_AN_ANSWER,
    *vocabulary.ABOUT_AN_EXCHANGE,
    *vocabulary.NOTICE,
    *key_list(
        "filter filters query params parameters pagination paging page pages next cursor structured wrapping"
    ),
)


class Fact(NamedTuple):
    """`member` is the field beside the card that the fact gives whole, and that so needs no fold."""

    label: str
    words: str
    member: str | None = None


def notices_among(members: dict[str, Any]) -> Iterator[Fact]:
    """Give the start of each notice that has fields of its own, and of each warning or error."""
    for key, value in members.items():
        has_fields = value and (isinstance(value, dict) or are_records(value))
        if is_a_warning_or_error(key, value):
            words = start_of(in_words(value), _LONGEST_WARNING)
            yield Fact(key, words, key if words == value else None)
        elif has_fields and normalize_key(key) in vocabulary.NOTICE:
            yield Fact(key, start_of(in_words(value), _FACTS_WIDTH))


def is_a_warning_or_error(key: str, value: Any) -> bool:
    """Take one in words. A count of them is a fact like any other."""
    is_named_so = normalize_key(key) in vocabulary.WARNINGS_OR_ERRORS
    return is_named_so and isinstance(value, str | list) and names_an_error(value)


def facts_among(members: dict[str, Any], request: Request, lines: int) -> list[Fact]:
    """Give the most telling facts that fit on some lines, in the result's order."""
    keys = [key for key, value in members.items() if value and not _stays_folded(key, value)]
    fields = flatten((key, [members[key]]) for key in keys[:_MOST_MEMBERS])
    facts = {field: _fact(field) for field in fields if _is_worth_a_word(field)}

    def place(field: Field) -> tuple[bool, int]:
        return request.has_the_value(field.values[0]), len(field.path)

    chosen = fitting([facts[field] for field in sorted(facts, key=place)], lines)
    return [fact for fact in facts.values() if fact in chosen]


def fitting(facts: list[Fact], lines: int) -> list[Fact]:
    room = lines * _FACTS_WIDTH
    chosen = []
    for fact in facts:
        width = len(f"{fact.label}: {fact.words} · ")
        if fact.words and width <= min(room, _LONGEST_FACT):
            chosen.append(fact)
            room -= width
    return chosen


def _fact(field: Field) -> Fact:
    value = field.values[0]
    readable = readable_form(field)(value)
    is_whole = len(field.path) == 1 and readable is None and not isinstance(value, dict)
    return Fact(".".join(field.path), readable or in_words(value), field.path[0] if is_whole else None)


def _stays_folded(key: str, value: Any) -> bool:
    """Take an object that is about the call, or so large that a few of its members would be a lottery.

    A warning or an error has a line of its own.
    """
    if is_a_warning_or_error(key, value):
        return True
    if not isinstance(value, dict) or is_a_failed_exchange(value):
        return False
    if len(value) > _SMALL_OBJECT:
        return True
    if normalize_key(key) in ("total", "totals"):
        return False
    words = [word for name in (key, *map(str, value)) for word in words_of(name)]
    return key.startswith("_") or "page" in words or any(word in _ABOUT_THE_CALL for word in words_of(key))


def _is_worth_a_word(field: Field) -> bool:
    if field.path[0].startswith("_") and not field.is_an_id:
        return False
    if field.is_a_detail or field.is_plumbing or field.key in _OF_PAGING or not field.values[0]:
        return False
    # How long the service took, as in `processingTimeMs`
    if field.key.endswith(("timems", "took")):
        return False
    if len(field.path) > 1:
        return _is_a_telling_member(field)
    if field.type == "switch":
        return _is_news(field)
    is_a_short_id = field.is_an_id and field.type == "text" and len(str(field.values[0])) <= _LONGEST_ID
    return is_a_short_id or (_is_plain(field) and is_a_fact(field))


def _is_a_telling_member(field: Field) -> bool:
    """Take `format.duration`, which lies directly in an object beside the card."""
    if len(field.path) > 2 or field.words[-1] in ("password", "secret", "key", "passphrase"):
        return False
    is_telling = dullness(field) < 2 or (is_for_people(field) and not is_for_a_program(field))
    return is_telling and _is_plain(field) and is_a_fact(field)


def _is_news(switch: Field) -> bool:
    """Take `dry_run: true`. That a call went well or has more pages is said elsewhere."""
    is_of_paging = switch.key in vocabulary.PAGING_SWITCH or "page" in switch.words
    return not is_of_paging and switch.key not in vocabulary.OF_EVERY_ANSWER and not is_a_setting(switch)


def _is_plain(field: Field) -> bool:
    value = field.values[0]
    if isinstance(value, list):
        return len(value) <= MOST_NAMES and all(isinstance(item, str) and item.strip() for item in value)
    return field.type in ("text", "number", "amount") or has_a_unit(value)
