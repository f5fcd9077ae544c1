"""Epochs under names that do not say so, such as `ready`, known by their values alone."""

from datetime import timedelta
from itertools import pairwise
from typing import Any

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


def _are_round_times(field: Field) -> bool:
    """Take whole days, or whole minutes at even steps. Several figures are hardly that by chance."""
    moments = set(map(epoch_moment, field.filled[:_JUDGED_ROWS]))
    seconds = sorted(map(seconds_since_1970, filter(None, moments)))
    if None in moments or len(seconds) < _FEWEST_TIMES:
        return False
    steps = {later - earlier for earlier, later in pairwise(seconds)}
    unit = _MINUTE if len(steps) == 1 and min(steps) < _DAY else _DAY
    return all(each % unit == 0 for each in seconds)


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
