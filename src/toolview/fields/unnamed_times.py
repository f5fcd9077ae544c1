"""Epochs under names that do not say so, such as `ready`, known by their values."""

from datetime import timedelta
from itertools import pairwise
from typing import Any

from toolview.core import exact_json
from toolview.fields import key_words, vocabulary
from toolview.fields.field import Field
from toolview.fields.moments import epoch_moment, moment_of, seconds_since_1970
from toolview.fields.value_types import is_empty

_NEAR = timedelta(days=2).total_seconds()
"""A count or a size that has as many digits lands this near by chance about once in six thousand times."""
_JUDGED_ROWS = 20
_DAY = timedelta(days=1).total_seconds()
_MINUTE = 60
_FEWEST_TIMES = 3


def type_unnamed_times(fields: list[Field], when: Field | None) -> None:
    for field in fields:
        if field.type not in ("number", "amount") or not _may_be_a_time(field):
            continue
        if _are_round_times(field) or (when and _lies_near(field, when)):
            field.type = "time"


def keep_epochs_as_numbers(fields: list[Field]) -> None:
    for field in fields:
        if field.type == "time" and all(map(exact_json.is_number, field.filled)):
            field.type = "number"


def _are_round_times(field: Field) -> bool:
    """Take whole days under a name such as `restocked`, and even steps in a column with no name."""
    has_no_name = field.key.isdecimal()
    if not has_no_name and not field.key.endswith("ed"):
        return False
    moments = set(map(epoch_moment, field.filled[:_JUDGED_ROWS]))
    seconds = sorted(map(seconds_since_1970, filter(None, moments)))
    if None in moments or len(seconds) < _FEWEST_TIMES:
        return False
    if not has_no_name:
        # 14 days in milliseconds is a midnight in 2008.
        are_durations = all(each % (1000 * _DAY) == 0 for each in seconds)
        return not are_durations and all(each % _DAY == 0 for each in seconds)
    steps = {later - earlier for earlier, later in pairwise(seconds)}
    return len(steps) == 1 and min(steps) <= _DAY and all(each % _MINUTE == 0 for each in seconds)


def _may_be_a_time(field: Field) -> bool:
    if epoch_moment(field.filled[0]) is None or field.is_an_id or field.role:
        return False
    is_a_figure = field.words[-1] in (*vocabulary.COUNT_WORDS, "cap") or key_words.is_for_people(field.words)
    return not is_a_figure


def _lies_near(field: Field, when: Field) -> bool:
    pairs = zip(field.values[:_JUDGED_ROWS], when.values, strict=False)
    near = [_are_near(number, time) for number, time in pairs if not is_empty(number)]
    return bool(near) and all(near)


def _are_near(number: Any, time: Any) -> bool:
    moment, other = epoch_moment(number), moment_of(time)
    if moment is None or other is None:
        return False
    return abs(seconds_since_1970(moment) - seconds_since_1970(other)) <= _NEAR
