"""Sessions, for Python programs and notebooks."""

import logging
import os
import re
import weakref
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from toolview.api.filters import selection_of
from toolview.api.rows import Rows
from toolview.cards.notebook_display import Displayable
from toolview.cards.row import Row
from toolview.core.model import Message, SessionInfo, Tokens
from toolview.logs.index import CallRef
from toolview.sessions.discovery.choose_session import choose_session
from toolview.sessions.entries import load_entry
from toolview.sessions.log import Log
from toolview.sessions.present import present

logger = logging.getLogger("toolview")


class Session(Displayable):
    """An index of one log. Each call is read from the log as it is asked for."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self.close = weakref.finalize(self, log.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Session {self._log.index.info.id}: {len(self):,} calls>"

    def __len__(self) -> int:
        return sum(1 for _ in self._log.index.calls())

    def __iter__(self) -> Iterator[Row]:
        return self.calls()

    @property
    def info(self) -> SessionInfo:
        return self._log.info()

    @property
    def tokens(self) -> Tokens:
        """What the model read and wrote in this session itself, as far as the log records it."""
        return self._log.index.tokens

    @property
    def problems(self) -> list[str]:
        """Each record that was skipped, with its place."""
        return self._log.problems

    def calls(
        self,
        *,
        server: str | Iterable[str] = (),
        tool: str | Iterable[str] = (),
        failed: bool = False,
        suspect: bool = False,
        grep: str | re.Pattern[str] | None = None,
        kind: str | Iterable[str] = (),
    ) -> Rows:
        """Give the calls in order of first start. The filters are those of `toolview show`."""
        selection = selection_of(
            server=server, tool=tool, failed=failed, suspect=suspect, grep=grep, kind=kind
        )
        return Rows(
            lambda: (self._row(ref) for ref in self._log.index.calls() if selection.takes(self._log, ref))
        )

    def export(self, path: str | os.PathLike[str], *, redact: bool = True, **filters: Any) -> None:
        """Write an .html or .md file, as `toolview export` does. The filters are those of `calls`."""
        from toolview.export.masked_log import masker_for
        from toolview.export.session_export import Export

        job = Export(self._log, selection_of(**filters), masker_for(self._log) if redact else None)
        job.write(Path(os.path.expanduser(path)), lambda steps: None)

    def conversation(self, *, reasoning: bool = False) -> Iterator[Row | Message]:
        """Give prompts, answers and calls in reading order, with sub-calls after their parent."""
        for entry, _ in self._log.index.in_reading_order():
            if reasoning or isinstance(entry, CallRef) or entry.role != "reasoning":
                yield load_entry(self._log, entry, images=True)

    def refresh(self) -> None:
        """Read what has been added to the log."""
        self._log.refresh()

    def _row(self, ref: CallRef) -> Row:
        return present(self._log.load_call(ref, images=True))


def open(path: str | os.PathLike[str] | None = None) -> Session:
    """Open a file, a session folder or a session id. With none, the newest session on this machine."""
    choice = choose_session(None if path is None else os.path.expanduser(path), False, logger.warning)
    session = Session(log := Log.open(choice.location))
    log.read_whole()
    return session
