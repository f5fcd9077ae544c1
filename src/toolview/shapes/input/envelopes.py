"""The envelopes around a value, opened one by one. A thing that happens to hold a list is no envelope."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from toolview.core.record_keys import has_any_key, key_list, normalize_key, without_keys, words_of
from toolview.fields.moments import names_a_time
from toolview.formats.json_values import are_records
from toolview.shapes import vocabulary
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample

_OF_A_PAGE = (
    *vocabulary.BESIDE_AN_ANSWER,
    *vocabulary.OUTCOME,
    *vocabulary.QUERY,
    *vocabulary.START,
    *vocabulary.PAGE,
    *vocabulary.PAGE_SIZE,
    *("hasmore", "end", "uri"),
)
_OF_A_LONGER_LIST = (
    *vocabulary.TOTAL,
    *vocabulary.TOTAL_ROWS,
    *vocabulary.PAGE_COUNT,
    *key_list("total hasmore truncated pagination paging pageinfo next nextcursor nextpage nextpagetoken"),
)
_OF_A_STORED_THING = key_list("createtime createdat creator createdby")
# In "nextpagetoken", but not in "accesstoken" or "hastoken"
_SAYS_WHERE_TO_GO_ON = re.compile(r"^token$|next|prev|pag|continu|sync|resum|scroll|skip|forward|backward")
_STOCK_NAMES = ("", *vocabulary.ANSWER, *vocabulary.LIST)
_MOST_LEVELS = 6
_MOST_MEMBERS = 30
_FEWEST_FACTS = 3
_LIST_TIMES_THE_REST = 2
_MOST_COUNTED = 1000


class Enveloped(NamedTuple):
    """A value, the keys that led to it, and the other members of the envelopes around it."""

    sample: Sample
    value: Any
    keys: tuple[str, ...] = ()
    outer: dict[str, Any] = {}

    @property
    def request(self) -> ToolRequest:
        return self.sample.request

    @property
    def key(self) -> str:
        return self.keys[-1] if self.keys else ""

    @property
    def has_a_stock_name(self) -> bool:
        return normalize_key(self.key) in _STOCK_NAMES

    def with_outer(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Put fields of this value after those around it. One whose name is taken gets its path."""
        merged = dict(self.outer)
        for name, field in fields.items():
            while name in merged:
                name = f"{self.key}.{name}"
            merged[name] = field
        return merged

    def member(self, key: str) -> "Enveloped":
        """Go one level in."""
        outer = self.with_outer(without_keys(self.value, key))
        return Enveloped(self.sample, _parsed(self.sample, key, self.value[key]), (*self.keys, key), outer)


def open_envelopes(given: Enveloped) -> Iterator[Enveloped]:
    """Give a value, then what it holds if it is an envelope, and so on inwards."""
    for _ in range(_MOST_LEVELS):
        yield given
        if not isinstance(given.value, dict) or len(given.value) > _MOST_MEMBERS or _is_what_was_asked(given):
            return
        members = {key: _parsed(given.sample, key, member) for key, member in given.value.items()}
        key = _inner_key(members, given.request) or _list_that_was_asked_for(members, given.request)
        if key is None or _is_a_record_with_its_list(members, key, given.request):
            return
        if _says_more_than_its_list(members, key, given.request):
            return
        given = given._replace(value=given.value | {key: members[key]}).member(key)


def _is_what_was_asked(given: Enveloped) -> bool:
    """Say whether an object is the thing that its tool names, as one with `eventId` is for `get_event`."""
    thing = given.request.tool.rpartition("_")[2]
    if isinstance(given.value.get(thing), dict) and any(map(are_records, given.value.values())):
        # The list beside it is the thing's own, as a user's keys are.
        # A member such as `metadata` would be folded as plumbing, although the tool is named after it.
        return not thing.endswith("s") and (given.request.tool_says("get") or _is_beside_the_answer(thing))
    is_named = has_any_key(given.value, (f"{thing}id", f"{thing}name")) and given.request.tool_says("get")
    is_held_as_one = (
        normalize_key(given.key) == thing and not thing.endswith("s") and _has_more_than_a_list(given.value)
    )
    return (is_named or is_held_as_one) and not has_any_key(given.value, vocabulary.ANSWER)


def _has_more_than_a_list(value: dict[str, Any]) -> bool:
    return len(value) > 2 or any(isinstance(member, dict) and is_a_thing(member) for member in value.values())


def _parsed(sample: Sample, key: str, member: Any) -> Any:
    """Read an answer that was sent as JSON in a string."""
    if not isinstance(member, str) or normalize_key(key) not in vocabulary.ANSWER:
        return member
    value = sample.with_text(member).value
    return value if isinstance(value, dict | list) else member


def is_a_thing(value: dict[str, Any]) -> bool:
    return has_any_key(value, vocabulary.IDENTITY)


def _inner_key(envelope: dict[str, Any], request: ToolRequest) -> str | None:
    if len(envelope) == 1 and isinstance(next(iter(envelope.values())), dict):
        return next(iter(envelope))
    inner = {
        key: member
        for key, member in envelope.items()
        if isinstance(member, dict | list) and not _is_beside_the_answer(key)
    }
    may_own_its_items = has_any_key(envelope, ["id"]) and not request.tool_says("list")
    may_own_its_items = may_own_its_items or _is_a_stored_thing(envelope, request)
    names = vocabulary.ANSWER if may_own_its_items else vocabulary.ANSWER + vocabulary.LIST
    if has_any_key(envelope, ["title"]):
        # The body of something with a title is its text.
        names = tuple(name for name in names if name != "body")
    if request.searches:
        names += ("matches",)
    if stock := [key for key in inner if normalize_key(key) in names]:
        # Of a `response` and a `body`, the small one is about the other.
        are_objects = len(stock) > 1 and all(isinstance(inner[key], dict) for key in stock)
        key = max(stock, key=lambda key: _count_values(inner[key])) if are_objects else stock[0]
        rivals = [other for other in inner if other != key and not _describes_the_answer(other)]
        return None if any(are_records(inner[rival]) for rival in rivals) else key
    if is_a_thing(envelope):
        return None
    lists = [key for key, member in inner.items() if isinstance(member, list)]
    holders = [key for key, member in inner.items() if _holds_what_is_listed(member, request)]
    if len(holders) == 1 and not any(request.tool_says(*words_of(key)) for key in lists):
        return holders[0]
    candidates = lists or [key for key in inner if _has_columns(inner[key])] or list(inner)
    if len(candidates) != 1:
        return None
    key = candidates[0]
    return key if inner[key] or _is_the_whole_answer(key, envelope, request) else None


def _is_a_stored_thing(value: dict[str, Any], request: ToolRequest) -> bool:
    """Take a note with a name and a creator, whose `nodes` are its own paragraphs."""
    is_a_page = request.tool_says("list") or has_any_key(value, _OF_A_LONGER_LIST)
    return is_a_thing(value) and has_any_key(value, _OF_A_STORED_THING) and not is_a_page


def _is_the_whole_answer(empty_key: str, envelope: dict[str, Any], request: ToolRequest) -> bool:
    """An empty list among other facts is only one of them."""
    others = without_keys(envelope, empty_key)
    if has_any_key(others, ["hasmore"]):
        # This is known to be a page, and an empty one has no first or last time.
        others = {key: each for key, each in others.items() if each is not None or not names_a_time(key)}
    if request.tool.endswith(f"_{empty_key}"):
        others = {key: each for key, each in others.items() if not _repeats_an_argument(key, each, request)}
    return all(map(_describes_a_page, others))


def _repeats_an_argument(key: str, member: Any, request: ToolRequest) -> bool:
    return isinstance(member, str) and request.argument(normalize_key(key)) == member


def _holds_what_is_listed(member: Any, request: ToolRequest) -> bool:
    """Take {"topics": […]} from `list_topics`."""
    if not isinstance(member, dict) or not request.tool_says(*vocabulary.LISTING_VERBS):
        return False
    return any(
        normalize_key(key) == request.words[-1] and are_records(inner) for key, inner in member.items()
    )


def _is_a_record_with_its_list(envelope: dict[str, Any], key: str, request: ToolRequest) -> bool:
    """Take {"post": {…}, "comments": […]} from `get_post`, where the post must not be folded."""
    is_asked_for = request.tool_says(*words_of(key), *vocabulary.LISTING_VERBS)
    if not isinstance(envelope[key], list) or is_asked_for or normalize_key(key) in _STOCK_NAMES:
        return False
    records = [name for name, member in envelope.items() if isinstance(member, dict) and len(member) > 3]
    return any(request.tool_says(*words_of(name)) for name in records if not _is_beside_the_answer(name))


def _says_more_than_its_list(envelope: dict[str, Any], key: str, request: ToolRequest) -> bool:
    """Say whether the list is a small part of an answer, as the name servers are of a domain's profile."""
    items = envelope[key]
    is_asked_for = request.tool_says(*words_of(key), *vocabulary.LISTING_VERBS) or bool(request.sql)
    if not isinstance(items, list) or is_asked_for or has_any_key(envelope, _OF_A_LONGER_LIST):
        return False
    others = {
        name: member for name, member in envelope.items() if name != key and not _describes_a_page(name)
    }
    others = {name: member for name, member in others.items() if member not in request.args.values()}
    if normalize_key(key) in _STOCK_NAMES:
        # A program that ran may have no `results`, and its output beside them.
        return not items and any(
            has_any_key(each, vocabulary.STREAMS) for each in others.values() if isinstance(each, dict)
        )
    beside = _count_values(others)
    return beside >= _FEWEST_FACTS and beside * _LIST_TIMES_THE_REST > _count_values(items)


def _count_values(value: Any) -> int:
    """Count the plain values that are filled, or enough of them to compare two parts of a result."""
    count, waiting = 0, [value]
    while waiting and count < _MOST_COUNTED:
        member = waiting.pop()
        if isinstance(member, dict | list):
            waiting.extend(member.values() if isinstance(member, dict) else member[:_MOST_COUNTED])
        elif member not in (None, ""):
            count += 1
    return count


def _is_beside_the_answer(key: str) -> bool:
    # Servers mark what is meant for their own widgets with an underscore.
    is_private = key.startswith("_") and key not in ("_embedded", "_source", "_items")
    return is_private or normalize_key(key) in vocabulary.BESIDE_AN_ANSWER


def _has_columns(value: Any) -> bool:
    """Say whether an object is only lists of one length, such as the hours of a day and their values."""
    lengths = {len(member) if isinstance(member, list) else 0 for member in value.values()}
    return len(value) > 1 and len(lengths) == 1 and max(lengths) > 1


def _list_that_was_asked_for(envelope: dict[str, Any], request: ToolRequest) -> str | None:
    """Find the issues in a page that also lists what they refer to, such as their users."""
    is_a_page = has_any_key(envelope, ("pagination", "paging", "pageinfo", "found", *vocabulary.TOTAL))
    lists = [key for key, member in envelope.items() if isinstance(member, list)]
    # Whatever else stands beside it, `list_credit_notes` asked for the `CreditNotes`.
    listed = [key for key in lists if request.tool.endswith("_".join(["list", *words_of(key)]))]
    if listed and (envelope[listed[0]] == [] or are_records(envelope[listed[0]])):
        return listed[0]
    named = [key for key in lists if normalize_key(key) in request.words]
    return named[0] if is_a_page and len(named) == 1 and not is_a_thing(envelope) else None


def _describes_the_answer(key: str) -> bool:
    return normalize_key(key) in (*vocabulary.COLUMNS, "links") or words_of(key)[-1:] == ["columns"]


def _describes_a_page(key: str) -> bool:
    name = normalize_key(key)
    is_of_paging = name.endswith(("count", "results", "cursor", "pageuri", "pageurl"))
    is_its_token = name.endswith("token") and _SAYS_WHERE_TO_GO_ON.search(name) is not None
    return name in _OF_A_PAGE or is_of_paging or is_its_token or _is_beside_the_answer(key)
