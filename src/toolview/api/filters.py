"""The filters of `toolview show`, as keyword arguments."""

import re
from collections.abc import Iterable

from toolview.core.errors import ToolviewError
from toolview.core.kinds import KINDS
from toolview.sessions.search.filters import Selection


def selection_of(
    *,
    server: str | Iterable[str] = (),
    tool: str | Iterable[str] = (),
    failed: bool = False,
    suspect: bool = False,
    grep: str | re.Pattern[str] | None = None,
    kind: str | Iterable[str] = (),
    min_tokens: int | None = None,
) -> Selection:
    try:
        pattern = re.compile(grep, re.MULTILINE) if isinstance(grep, str) else grep
    except re.error as error:
        raise ToolviewError(f"{grep!r} is not a regular expression: {error}") from None
    kinds = several(kind)
    if unknown := [each for each in kinds if each not in KINDS]:
        raise ToolviewError(f"{unknown[0]!r} is no kind of call or card; the kinds are {', '.join(KINDS)}")
    return Selection(several(server), several(tool), failed, pattern, suspect, kinds, min_tokens=min_tokens)


def several(names: str | Iterable[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())
