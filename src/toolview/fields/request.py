"""What a call says of the records that it will get: which fields matter, and what the records are."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any, NamedTuple

from toolview.core.record_keys import key_list, normalize_key, words_of

# An argument with one of these words in its name lists fields, as `order_by` and `properties` do.
_NAMES_FIELDS = key_list("fields field properties columns select attributes sort order orderby sortby group")
_PREPOSITIONS = key_list("in for by of from with on to")
_NOUNS_TOO = key_list("post reply register start trigger")
_MAKING_VERBS = (*key_list("create add insert send submit copy duplicate upload publish"), *_NOUNS_TOO)
_READING_VERBS = key_list("get list search find fetch read show describe")
_VERBS = (*_MAKING_VERBS, *_READING_VERBS, *key_list("update details detail info"))
# "teas", but not "address" or "status"
_PLURAL = re.compile(r"[^sui]s$")
_NAME_OF_A_FIELD = re.compile(r"[A-Za-z]\w*")
_MOST_NAMES = 200
_MOST_LEVELS = 3


class Request(NamedTuple):
    """`named_keys` are the fields that the call sets, sorts by or selects.

    `things` are the names that the tool gives its records: "dagrun" and "run" for `get_dag_runs`.
    Both are in the form that `normalize_key` gives.
    """

    named_keys: frozenset[str] = frozenset()
    things: tuple[str, ...] = ()
    makes_a_record: bool = False
    texts: frozenset[str] = frozenset()
    """The arguments that are texts, such as a path or a query."""
    is_for_several: bool = False
    """The tool reads, and its noun is a plural."""
    lists_or_searches: bool = False

    @classmethod
    def of(cls, tool: str, arguments: Mapping[str, Any]) -> "Request":
        names = islice(_names_in(arguments, _MOST_LEVELS), _MOST_NAMES)
        # In `get_upload`, the second verb is a noun.
        verbs = [word for word in words_of(tool) if word in _VERBS]
        # In `post_get`, the first one is.
        if verbs[1:] and verbs[0] in _NOUNS_TOO and verbs[1] not in _NOUNS_TOO:
            del verbs[0]
        makes_a_record = bool(verbs) and verbs[0] in _MAKING_VERBS
        texts = frozenset(value for value in arguments.values() if isinstance(value, str))
        reads = bool(verbs) and verbs[0] in _READING_VERBS
        return cls(
            named_keys=frozenset(map(normalize_key, names)),
            things=things_of(tool),
            makes_a_record=makes_a_record,
            texts=texts,
            is_for_several=reads and _PLURAL.search("".join(_nouns_of(tool))) is not None,
            lists_or_searches=bool(verbs) and verbs[0] in ("search", "find", "list"),
        )

    @property
    def asks_for_an_epoch(self) -> bool:
        """Take `get_unix_time`, whose answer is the number and not the time that it stands for."""
        return any(thing.startswith(("unixtime", "epochtime")) for thing in self.things)

    def about(self, key: str | None) -> "Request":
        """Add what an answer calls its one record, so that the `documentId` of a `document` is its own."""
        return self._replace(things=(*self.things, normalize_key(key))) if key else self

    def has_the_value(self, value: Any) -> bool:
        """Say whether a value of the result only repeats an argument."""
        return isinstance(value, str) and value in self.texts

    def asks_for(self, key: str) -> bool:
        """Say whether the tool is named after a list, as `list_tags` is after `tags`."""
        return _singular(key) in self.things

    def is_named_after(self, words: list[str]) -> bool:
        """Take the field `cost` for `calculate_cost`, and `secret_value` for `get_secret`."""
        nouns = words[-2:] if words[-1] in ("value", "text") else words[-1:]
        return any(map(self.asks_for, nouns))


NO_REQUEST = Request()


@lru_cache(maxsize=1024)
def things_of(tool: str) -> tuple[str, ...]:
    nouns = _nouns_of(tool)
    return tuple(_singular("".join(nouns[start:])) for start in range(len(nouns)))


def _nouns_of(tool: str) -> list[str]:
    words = takewhile(lambda word: word not in _PREPOSITIONS, words_of(tool))
    return [word for word in words if word not in _VERBS][-2:]


def _singular(noun: str) -> str:
    if noun.endswith("ies"):
        return noun.removesuffix("ies") + "y"
    return noun.removesuffix("s")


def _names_in(arguments: Mapping[str, Any], levels: int) -> Iterator[str]:
    for key, value in arguments.items():
        if isinstance(value, dict) and levels:
            yield from _names_in(value, levels - 1)
        elif any(word in _NAMES_FIELDS for word in words_of(str(key))):
            listed = value if isinstance(value, list) else [value]
            texts = (text[:1000] for text in listed if isinstance(text, str))
            yield from (name for text in texts for name in _NAME_OF_A_FIELD.findall(text))
        else:
            yield str(key)
