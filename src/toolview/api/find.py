"""`toolview find`, for programs."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from toolview.api.filters import selection_of, several
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import each_once
from toolview.sessions.search.across_sessions import Search
from toolview.sessions.search.hits import Hit

logger = logging.getLogger("toolview")


def find(
    text: str = "",
    *,
    folder: str | os.PathLike[str] | None = None,
    here: bool = False,
    since: str | None = None,
    until: str | None = None,
    agent: str | Iterable[str] = (),
    **filters: Any,
) -> Iterator[Hit]:
    """Find the calls of every session that hold a text, newest first. It takes the filters of `calls`."""
    scope = Scope.of(
        (Path(os.path.expanduser(folder)),) if folder else (), here, since, several(agent), until
    )
    warn = each_once(logger.warning)
    hits = Search(text, selection_of(**filters), scope, warn).hits(scope.logs(warn))
    return (hit for hit in hits if isinstance(hit, Hit))
