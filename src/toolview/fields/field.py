"""One field of some records: its path, its values, its type and its role."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.record_keys import CLASS_KEY, normalize_key, words_of
from toolview.fields import vocabulary
from toolview.fields.names import name_of
from toolview.fields.random_text import has_a_random_part
from toolview.fields.value_types import ValueType, is_empty, type_of

_HEX_COLOUR = re.compile(r"#?[0-9a-fA-F]{6}")
# The start of "System.Title"
_NAMESPACE = re.compile(r"^(?:[A-Z]\w*\.)+(?=[A-Z]\w*$)")
_DIGITS_OF_AN_ID = 4
_SHORT_REMARK = 60
_OF_A_PICTURE = ("avatar", "thumbnail", "logo")
_SIDE_LINK_WORDS = ("avatar", "icon", "image", "logo", "thumbnail", "self")
# "youtube#video"
_NAME_OF_A_CLASS = re.compile(r"[a-zA-Z]+#[a-zA-Z]+")
# "invoice", "chat.completion"
_CLASS = re.compile(r"[a-z_.]+")
_LEDGER_ADDRESS = re.compile(r"0x[0-9a-fA-F]{40}")
_ROUTE = re.compile(r"/[a-z/*_-]{1,40}")
# An address with no path, which is no record's in an API
_SITE = re.compile(r"https?://(?!api[.-])[^/]+/?")
_WORDED_ID = re.compile(r"[a-z]{3,}(?:[-_.][a-z]+)*|\S+@\w+\.\w+")

Role = Literal["identifier", "title", "status", "who", "when", "link", "body"]
"""A record has at most one field in each role."""


@dataclass(eq=False)
class Field:
    """`values` has one item a record, which is UNSET where the record lacks the field.

    A detail lies inside another field that goes by a name, as `author.date` lies inside `author`. The fields
    that are no details hold all of the records between them.

    A field is in the subject where the record is only a frame around one object, as `snippet.title` may be.
    A joined field is not in the records, but made of two that are, as a person's name is. Of one
    that is summed up, joined fields say all that a reader wants.
    """

    path: tuple[str, ...]
    values: list[Any]
    is_a_detail: bool = False
    role: Role | None = None
    is_named_by_the_call: bool = False
    is_in_the_subject: bool = False
    is_joined: bool = False
    is_summed_up: bool = False

    @cached_property
    def key(self) -> str:
        return normalize_key(_NAMESPACE.sub("", self.path[-1]))

    @cached_property
    def words(self) -> list[str]:
        return words_of(_NAMESPACE.sub("", self.path[-1])) or [""]

    @cached_property
    def depth(self) -> int:
        """0 for a record's own field, also in a holder such as `properties`."""
        around = self.path[1:-1] if self.is_in_the_subject else self.path[:-1]
        return sum(not vocabulary.is_a_holder(key) for key in around)

    @cached_property
    def type(self) -> ValueType:
        return type_of(self.path[-1], self.values)

    @cached_property
    def filled(self) -> list[Any]:
        return [value for value in self.values if not is_empty(value)]

    @property
    def is_in_every_row(self) -> bool:
        return len(self.filled) == len(self.values)

    @cached_property
    def is_constant(self) -> bool:
        first = self.values[0]
        if len(self.values) < 2 or first is UNSET:
            return False
        return all(_is_the_same(value, first) for value in self.values)

    @cached_property
    def is_nearly_constant(self) -> bool:
        """Whether most records have it, and all of those the same value."""
        is_common = len(self.filled) > 2 and 4 * len(self.filled) >= 3 * len(self.values)
        return is_common and all(_is_the_same(value, self.filled[0]) for value in self.filled)

    @cached_property
    def is_an_id(self) -> bool:
        if self.words == ["email", "id"]:
            return False
        # In a table's schema, `pk` says whether a column is the primary key.
        if self.key == "pk":
            return self.type == "opaque"
        if self.key in vocabulary.RUN_TOGETHER_IDS or self._is_a_number_named_as_an_id:
            return True
        return self.words[-1] in vocabulary.ID_WORDS or self.words[0] == "id"

    @property
    def _is_a_number_named_as_an_id(self) -> bool:
        """Take `customerid: 567521`, but neither `ssid: "Shop"` nor `paid: 1200`."""
        if not self.key.endswith("id") or self.key.endswith(("paid", "bid", "valid")) or not self.filled:
            return False
        first = name_of(self.filled[0]) or ""
        return first.isdecimal() and len(first) >= _DIGITS_OF_AN_ID

    @property
    def names_a_person(self) -> bool:
        """Take `changed_by_name` and `owner_name`, which are about someone other than the record."""
        return any(word == "by" or word in vocabulary.WHO for word in self.words[:-1])

    @cached_property
    def is_an_unreadable_id(self) -> bool:
        """An id such as "daily_sales" is a name like any other."""
        is_worded = self.type == "text" and all(_WORDED_ID.fullmatch(str(each)) for each in self.filled[:20])
        is_worded = is_worded and not has_a_random_part(str(self.filled[0]).partition("@")[0])
        has_its_name = self.type == "named" and _is_an_id_with_its_name(self.filled[0])
        return self.is_an_id and not is_worded and not has_its_name

    @property
    def is_a_home_page(self) -> bool:
        return self.key in vocabulary.HOME_PAGE or (
            self.type == "link" and not self.depth and all(map(_SITE.fullmatch, map(str, self.filled[:20])))
        )

    @property
    def is_advice(self) -> bool:
        """Take the sentences that a server adds for the model, such as a `disclaimer` or a `next_step`."""
        is_named_so = self.words[-1] in vocabulary.ADVICE_WORDS or self.key in ("nextstep", "nextsteps")
        return is_named_so and self.type in ("text", "prose") and len(str(self.filled[0])) > _SHORT_REMARK

    @property
    def is_a_side_link(self) -> bool:
        """Take the address of a record's picture, or of the same record for programs."""
        return any(word in _SIDE_LINK_WORDS for key in self.path[-2:] for word in words_of(key))

    @cached_property
    def names_its_class(self) -> bool:
        """Take `"_class": "hudson.model.Job"`, but not a list of the classes in a file."""
        if self.type != "text":
            return False
        if self.path[-1] == CLASS_KEY:
            return self.is_constant or len(self.values) == 1
        if self.key in vocabulary.PLUMBING or self.path[-1] in ("$type", "@type"):
            return not self._is_what_an_event_is_about
        if self.key in vocabulary.KIND_OF_RECORD or self.path[-1] == "_type":
            return self.is_constant or len(self.values) == 1
        if self.key == "type" and len(self.path) > 1:
            # {"tags": {"type": "tag.list"}}
            return normalize_key(self.path[-2]).removesuffix("s") in normalize_key(str(self.filled[0]))
        return self.key == "kind" and _NAME_OF_A_CLASS.fullmatch(str(self.filled[0])) is not None

    @property
    def _is_what_an_event_is_about(self) -> bool:
        """Take `object: "Pod/web-1"`. With one plain word, as in `object: "invoice"`, it names a class."""
        return self.key == "object" and self.type == "text" and not _CLASS.fullmatch(str(self.filled[0]))

    @property
    def _is_a_route(self) -> bool:
        """Take `url: "/api/orders"`. A record's address for programs would have its id."""
        is_named_so = self.words[-1] in ("url", "uri") and not self.depth and self.type == "text"
        return is_named_so and all(_ROUTE.fullmatch(str(value)) for value in self.filled[:20])

    @property
    def is_an_account_on_a_ledger(self) -> bool:
        """Take `from: "0x…"`. It reads like an id, and is all the name that its owner has."""
        is_a_party = self.words[-1] in ("from", "to", "address", "owner") and not self.depth
        return is_a_party and bool(self.filled) and _LEDGER_ADDRESS.fullmatch(str(self.filled[0])) is not None

    @property
    def _counts_changes(self) -> bool:
        """Take `lock_version`, by which a service notices two changes at once."""
        is_a_version = len(self.words) > 1 and self.words[-1] == "version"
        return is_a_version and self.type == "number" and self.words[-2] in vocabulary.COUNTED_VERSIONS

    @property
    def _only_looks_like_plumbing(self) -> bool:
        """Take permissions in words, such as "READ ONLY", and classes that tell a list's objects apart."""
        if self.path[-1] == CLASS_KEY:
            return not self.names_its_class
        return self.is_an_account_on_a_ledger or (self.key == "permissions" and self.type == "text")

    @cached_property
    def is_plumbing(self) -> bool:
        """Whether it is for programs: an address, a token, or something that is always empty."""
        if self.type == "link":
            return not self.is_a_home_page
        if self._only_looks_like_plumbing:
            return False
        if self.names_its_class or self._counts_changes or self.is_summed_up:
            return True
        # Under a name such as `links`, a list of plain words is content.
        if self.type == "named" and isinstance(self.filled[0], list) and _are_plain_words(self.filled[0]):
            return self.key in vocabulary.PLUMBING_HOLDER
        if self.type in ("empty", "opaque") or self.key in vocabulary.PLUMBING:
            return not self._is_what_an_event_is_about
        if self.path[-1].startswith(("__", "@odata", "$type", "$schema", "@ptr")) and self.key != "name":
            return True
        if _is_private(self.path[0]) and (len(self.path) > 1 or self.type in ("named", "nested")):
            return not self.is_an_id
        # The same text as markup, as `body_html` is beside `body`.
        if self.words[-1] == "html" and len(self.words) > 1:
            return True
        if self.words[-1] in ("color", "colour") and _HEX_COLOUR.fullmatch(str(self.filled[0])):
            return True
        # A stack trace as a text is read. As records, it is for programs.
        is_a_trace = self.key == "stacktrace" and self.type == "prose"
        return not is_a_trace and not self._is_a_route and any(_is_a_plumbing_key(key) for key in self.path)


def _is_the_same(value: Any, other: Any) -> bool:
    # Two long decimals may be equal as floats, and True equals 1.
    return bool(value == other) and (isinstance(value, dict | list) or str(value) == str(other))


def _is_an_id_with_its_name(value: Any) -> bool:
    """Take [31, "Harbour Cafe"]."""
    is_a_pair = isinstance(value, list) and len(value) == 2
    return is_a_pair and exact_json.is_number(value[0]) and isinstance(value[1], str)


def _is_private(key: str) -> bool:
    return key.startswith("_") and key not in ("_source", "_embedded")


def _are_plain_words(items: list[Any]) -> bool:
    return all(isinstance(item, str) and "/" not in item for item in items)


def _is_a_plumbing_key(key: str) -> bool:
    words = words_of(key)
    if normalize_key(key) in vocabulary.PLUMBING_HOLDER:
        return True
    return bool(words) and (words[-1] in vocabulary.PLUMBING_WORDS or words[0] in _OF_A_PICTURE)
