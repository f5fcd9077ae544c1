"""What was masked, said without the values."""

from collections import defaultdict
from collections.abc import Collection

from toolview.core.phrases import english
from toolview.masking.masker import Masked

_CALLS_NAMED = 10


def by_rule(masked: Collection[Masked]) -> list[str]:
    """Give a line a rule, such as `assignment: 3 in calls 2, 7 and in messages`."""
    groups: defaultdict[str, list[Masked]] = defaultdict(list)
    for each in masked:
        groups[each.rule].append(each)
    return [
        f"{rule}: {len({each.value for each in group}):,} {_places({each.call for each in group})}"
        for rule, group in sorted(groups.items())
    ]


def _places(calls: set[int | None]) -> str:
    numbers = sorted(call for call in calls if call is not None)
    places = []
    if numbers:
        places.append(_calls(numbers))
    if None in calls:
        places.append("in messages")
    return " and ".join(places)


def _calls(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:_CALLS_NAMED]))
    if len(numbers) > _CALLS_NAMED:
        listed += f" and {len(numbers) - _CALLS_NAMED:,} more"
    return english("in call {listed}|in calls {listed}", n=len(numbers), listed=listed)
