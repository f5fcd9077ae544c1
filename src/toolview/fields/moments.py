"""Times as results write them: ISO 8601, a mail's date, or an epoch in seconds to nanoseconds."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from toolview.core import exact_json
from toolview.core.record_keys import words_of
from toolview.fields import vocabulary

_ISO = re.compile(
    r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z| UTC| ?[-+]\d\d(?::?\d\d)?)?)?|\d{8}T\d{6}Z",
    re.ASCII,
)
# "Thu, 12 Mar 2026 09:15:00 +0100"
_MAIL_DATE = re.compile(r"\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d (?:[-+]\d{4}|GMT)", re.ASCII)
# "Thu Mar 12 2026 09:15:00 GMT+0100 (Central European Standard Time)"
_JAVASCRIPT_TIME = re.compile(
    r"(?P<weekday>\w{3}) (?P<month>\w{3}) (?P<day>\d\d) (?P<rest>\d{4} \d\d:\d\d:\d\d) "
    r"GMT(?P<zone>[-+]\d{4})(?: \([A-Za-z ]{1,60}\))?",
    re.ASCII,
)
# "datetime.datetime(2026, 3, 28, 9, 11, tzinfo=tzutc())", from a server that prints Python's values
_PYTHON_TIME = re.compile(r"datetime\.datetime\((\d{4}(?:, \d{1,6}){4,6})(?:, tzinfo=(.{1,60}))?\)", re.ASCII)
# "/Date(1774692000000)/", from .NET and OData
_DOTNET_TIME = re.compile(r"/Date\((\d{13})(?:[-+]\d{4})?\)/", re.ASCII)
_MONTH = re.compile(r"((?:19|20)\d\d)-(0[1-9]|1[0-2])", re.ASCII)
_PYTHON_UTC = ("tzutc()", "datetime.timezone.utc", "TzInfo(UTC)", "TzInfo(0)", "<UTC>")
# From 2001 to 2065, with 0, 3, 6 or 9 digits more than seconds have.
_EPOCH = re.compile(r"([12]\d{9})(\d{3}|\d{6}|\d{9})?(?:\.(\d+))?", re.ASCII)
# "2026032809" and "2023000000" start with their year. As epochs, they would lie in 2033 or 2034.
_YEAR_TO_HOUR = re.compile(r"20[0-2]\d(?:0\d|1[0-2])[0-3]\d[0-2]\d", re.ASCII)
_START_OF_EPOCHS = datetime(1970, 1, 1, tzinfo=UTC)
_DIGITS_BY_UNIT = {
    **dict.fromkeys(["s", "sec", "secs", "seconds"], 10),
    **dict.fromkeys(["ms", "msec", "millis", "milliseconds"], 13),
    **dict.fromkeys(["us", "usec", "micros", "microseconds"], 16),
    **dict.fromkeys(["ns", "nsec", "nano", "nanos", "nanoseconds"], 19),
}
# "duedate", "timecreated" or "valid_from"
_TIME_BY_ITS_SPELLING = re.compile(
    r"(?:start|end|due|cutoff|expiry|creation|created|modified|birth)date|valid_?(?:from|to)"
    r"|time(?:created|modified|completed|start|end|due)|(?:created|modified|updated)time"
)
_FORMAT_WORDS = (*_DIGITS_BY_UNIT, "unix", "utc", "in")


def written_moment(value: Any) -> datetime | None:
    """Read a time that is spelled out. One that names no zone has none."""
    if not isinstance(value, str):
        return None
    try:
        if _ISO.fullmatch(value):
            return datetime.fromisoformat(value.replace(" UTC", "Z"))
        if printed := _PYTHON_TIME.fullmatch(value):
            return _python_moment(printed)
        if printed := _DOTNET_TIME.fullmatch(value):
            return epoch_moment(printed[1])
        if printed := _JAVASCRIPT_TIME.fullmatch(value):
            return _mail_moment("{weekday}, {day} {month} {rest} {zone}".format_map(printed.groupdict()))
        return _mail_moment(value) if _MAIL_DATE.fullmatch(value) else None
    except ValueError:
        return None


def _python_moment(printed: re.Match[str]) -> datetime | None:
    numbers: list[Any] = [int(number) for number in printed[1].split(", ")]
    if printed[2] in _PYTHON_UTC:
        return datetime(*numbers).replace(tzinfo=UTC)
    return datetime(*numbers) if printed[2] in (None, "tzlocal()") else None


def _mail_moment(text: str) -> datetime:
    # The package is slow to import, and few results need it.
    from email.utils import parsedate_to_datetime

    return parsedate_to_datetime(text)


def start_of_month(value: Any) -> datetime | None:
    """Read "2026-03". Invoices and versions are numbered like that too, so one such value is no time."""
    month = _MONTH.fullmatch(value) if isinstance(value, str) else None
    return datetime(int(month[1]), int(month[2]), 1) if month else None


def epoch_moment(value: Any) -> datetime | None:
    """Read a number as a time. The caller must have other evidence that it is one."""
    found = _EPOCH.fullmatch(str(value)) if isinstance(value, str) or exact_json.is_number(value) else None
    if found is None or _YEAR_TO_HOUR.fullmatch(found[0]):
        return None
    fraction = (found[2] or "") + (found[3] or "")
    return _START_OF_EPOCHS + timedelta(seconds=int(found[1]), microseconds=int(fraction[:6].ljust(6, "0")))


def is_an_epoch(key: str, value: Any) -> bool:
    """Say whether a number is a time, by its size and its field's name."""
    if not names_a_time(key) or epoch_moment(value) is None:
        return False
    # 1500000000 in `time_ns` is a second and a half.
    digits = _DIGITS_BY_UNIT.get(words_of(key)[-1])
    return digits in (None, len(str(value).partition(".")[0]))


@lru_cache(maxsize=4096)
def names_a_time(key: str) -> bool:
    """Take `closed_at`, `dateAdded` and `last_login`, but not `created_by`, `cpu_time` or `last_price`."""
    if words_of(key)[-1:] == ["unix"] or _TIME_BY_ITS_SPELLING.fullmatch(key.lower()):
        return True
    words = [word for word in words_of(key) if word not in _FORMAT_WORDS]
    if not words or words[-1] in vocabulary.COUNT_WORDS:
        return False
    if words[-1] in vocabulary.STAMP_WORDS:
        return True
    if any(word in vocabulary.MEASURE_WORDS for word in words):
        return False
    if words[0] in ("last", "latest") and (words[-1] in vocabulary.EVENT_WORDS or words[-1].endswith("ed")):
        return True
    return words[-1] in vocabulary.TIME_WORDS or words[0] in ("date", "time", "timestamp", "ts")


def moment_of(value: Any) -> datetime | None:
    return written_moment(value) or epoch_moment(value)


def seconds_since_1970(moment: datetime) -> float:
    """Place a time among others. One with no zone counts as UTC, so that the machine's own has no effect."""
    return ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - _START_OF_EPOCHS).total_seconds()
