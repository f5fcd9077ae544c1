"""Two results, or two definitions of a tool, compared by value."""

import difflib
import json
import re
from collections.abc import Iterable, Iterator
from decimal import MAX_PREC, Context, Decimal
from typing import Any, NamedTuple

from toolview.core import exact_json
from toolview.core.record_keys import without_keys
from toolview.logs.records import items, members

Steps = tuple[str | int, ...]

# "items.0.id", "$.items[*].id" and "/items/0/id" have the same steps.
_STEP = re.compile(r"[^./\[\]$]+")
_CONTEXT_LINES = 2


class Difference(NamedTuple):
    """`paths` say where the values differ, in the form that `--ignore` takes."""

    paths: list[str]
    diff: list[str]


class Comparison:
    def __init__(self, ignored: Iterable[str]) -> None:
        self._as_written = list(ignored)
        self._ignored = [steps for path in self._as_written if (steps := _STEP.findall(path))]

    def of_results(self, recorded: dict[str, Any], now: dict[str, Any]) -> Difference | None:
        """An ignored path may start at any depth, so that one serves a text and its structured twin."""
        old, new = (self._plain(_opened(result), (), is_rooted=False) for result in (recorded, now))
        return _difference(old, new)

    def of_tools(self, recorded: dict[str, Any] | None, now: dict[str, Any] | None) -> Difference | None:
        """An ignored path starts at the top, so that a result's `id` hides no change of an argument `id`."""
        old, new = (self._plain(tool, (), is_rooted=True) for tool in (recorded, now))
        return _difference(old, new)

    def _plain(self, value: Any, path: Steps, *, is_rooted: bool) -> Any:
        """Leave out what is ignored, and spell each number in one way."""
        if exact_json.is_number(value):
            # The SDK has made floats of all numbers but those in a text.
            return _spelled_one_way(value, keeps_all_digits=path[:1] == ("content",))
        if not isinstance(value, dict | list):
            return value
        kept = {
            step: self._plain(member, (*path, step), is_rooted=is_rooted)
            for step, member in _members_of(value).items()
            if not self._ignores((*path, step), is_rooted)
        }
        return kept if isinstance(value, dict) else list(kept.values())

    def _ignores(self, path: Steps, is_rooted: bool) -> bool:
        # A key may itself hold a dot, a slash or a dollar sign.
        dotted = ".".join(map(str, path))
        if any(
            dotted == each or (dotted.endswith(f".{each}") and not is_rooted) for each in self._as_written
        ):
            return True
        without_places = tuple(step for step in path if isinstance(step, str))
        return any(
            _ends_with(steps, pattern) and (len(steps) == len(pattern) or not is_rooted)
            for pattern in self._ignored
            for steps in (path, without_places)
        )


def _spelled_one_way(value: Any, *, keeps_all_digits: bool) -> Any:
    number = exact_json.to_python(value)
    if keeps_all_digits and Decimal(str(value)) != Decimal(str(number)):
        return str(Decimal(str(value)).normalize(Context(prec=MAX_PREC)))
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _ends_with(steps: Steps, pattern: list[str]) -> bool:
    last = steps[-len(pattern) :]
    return len(last) == len(pattern) and all(
        wanted in ("*", str(step)) for wanted, step in zip(pattern, last, strict=True)
    )


def _members_of(value: dict[str, Any] | list[Any]) -> dict[Any, Any]:
    return value if isinstance(value, dict) else dict(enumerate(value))


def _opened(result: dict[str, Any]) -> dict[str, Any]:
    """Keep what a model would be given. A text that holds JSON becomes that value."""
    opened = {"content": [_opened_block(members(block)) for block in items(result.get("content"))]}
    return opened | {key: result[key] for key in ("structuredContent", "isError") if _is_set(result.get(key))}


def _is_set(value: Any) -> bool:
    return value is not None and value is not False


def _opened_block(block: dict[str, Any]) -> dict[str, Any]:
    block = {key: value for key, value in without_keys(block, "_meta").items() if value is not None}
    text = block.get("text")
    if not isinstance(text, str):
        return block
    try:
        value = exact_json.loads(text)
    except ValueError:
        value = None
    if isinstance(value, dict | list):
        return block | {"text": value}
    return block | {"text": text.split("\n")} if "\n" in text else block


def _difference(old: Any, new: Any) -> Difference | None:
    old_lines, new_lines = _lines(old), _lines(new)
    if old_lines == new_lines:
        return None
    diff = list(difflib.unified_diff(old_lines, new_lines, "recorded", "now", n=_CONTEXT_LINES, lineterm=""))
    return Difference([".".join(map(str, path)) for path in _changed_paths(old, new, ()) if path], diff)


def _lines(value: Any) -> list[str]:
    return (
        [] if value is None else json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False).split("\n")
    )


def _changed_paths(old: Any, new: Any, path: Steps) -> Iterator[Steps]:
    is_alike = type(old) is type(new)
    if is_alike and (isinstance(old, dict) or (isinstance(old, list) and len(old) == len(new))):
        before, after = _members_of(old), _members_of(new)
        for step in before | after:
            if step in before and step in after:
                yield from _changed_paths(before[step], after[step], (*path, step))
            else:
                yield (*path, step)
    elif not is_alike or old != new:
        yield path
