"""What a record itself says is wrong: a pod in CrashLoopBackOff, a target that is down."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from toolview.core.record_keys import normalize_key, words_of
from toolview.fields import vocabulary
from toolview.fields.names import is_a_record, name_of

STATUS_KEYS = frozenset((*vocabulary.STATUS, *vocabulary.OUTCOME, "reason"))
_BAD_STATUS = re.compile(
    r"down|fail(?:ed|ure|ing)?|error(?:ed)?|fatal|critical|firing|alarm|alert|unhealthy|degraded|unstable|offline|broken"
    r"|unreachable|notready|timedout|crashed|regression|evicted|oomkilled|errimagepull|\w+backoff"
)
_NO_ERROR = re.compile(r"(?:none|null|nil|false|ok|success|n/a|-|0|no(?: errors?)?)\.?")
# What lies under these keys is over, as in `lastState` and `lastFailedBuild`, or is only a rule.
_NOT_THE_PRESENT = ("last", "previous", "history", "spec", "config", "events")
_WORDS_OF_THE_PAST = ("old", "prev", "prior", "past", "history")
_MOST_LEVELS = 5
_MOST_ITEMS = 50
_LONGEST_READ = 100


class Problem(NamedTuple):
    """`where` is the path to a status, in which an item of a list goes by its name."""

    where: tuple[str, ...]
    status: str


def is_a_bad_status(value: Any) -> bool:
    name = name_of(value)
    return name is not None and len(name) < 40 and _BAD_STATUS.fullmatch(normalize_key(name)) is not None


def names_an_error(error: Any) -> bool:
    """Judge an `error` field. Some services always send it, with a code of 0 or "No error" if all is well."""
    if isinstance(error, dict | list):
        members = error.values() if isinstance(error, dict) else error
        return any(map(names_an_error, members))
    words = " ".join(str(error or "").strip()[:_LONGEST_READ].lower().split())
    return bool(words) and _NO_ERROR.fullmatch(words) is None


def _is_of_the_present(key: str) -> bool:
    if normalize_key(key).startswith(_NOT_THE_PRESENT):
        return False
    return not any(word in _WORDS_OF_THE_PAST for word in words_of(key))


def problems_in(value: Any, where: tuple[str, ...] = ()) -> Iterator[Problem]:
    """Find the bad statuses under a record's own status."""
    if len(where) > _MOST_LEVELS:
        return
    if isinstance(value, list):
        for item in value[:_MOST_ITEMS]:
            name = name_of(item)
            yield from problems_in(item, (*where, name) if name else where)
    elif is_a_record(value):
        for key, member in value.items():
            name = normalize_key(key)
            if where and name in STATUS_KEYS and isinstance(member, str) and is_a_bad_status(member):
                yield Problem((*where, key), member)
            elif (where or name in vocabulary.STATUS) and _is_of_the_present(key):
                yield from problems_in(member, (*where, key))
