"""`show --follow`: print each entry as a growing log gives it."""

import sys
import time

from toolview.cli.output import warn, warn_of_problems
from toolview.cli.show_printers import Printer
from toolview.core.errors import ToolviewError
from toolview.logs.index import CallRef, Ref
from toolview.sessions.log import Log
from toolview.sessions.search.filters import Selection

POLL_SECONDS = 0.1


def follow_log(log: Log, selection: Selection, printer: Printer) -> None:
    """Print a log as it grows, until Ctrl-C or the end of a pipe."""
    while True:
        with log:
            follower = _Follower(log, selection, printer)
            try:
                follower.run()
            except KeyboardInterrupt:
                follower.finish()
                return
            except ToolviewError:
                follower.finish()
                raise
            # After a closed pipe there is no one to tell, and what is unread would pass for damage.
            follower.finish()
        if not log.source.is_polled or log.location is None:
            return
        warn(f"{log.name} was replaced: reading it from the start")
        log = Log.open(log.location)


class _Follower:
    def __init__(self, log: Log, selection: Selection, printer: Printer) -> None:
        self._log, self._selection, self._printer = log, selection, printer
        self._changes_seen = self._problems_named = 0
        self._finished: set[int] = set()
        self._reported: set[int] = set()

    def run(self) -> None:
        log, was_gone = self._log, False
        while log.source.is_polled and not log.source.was_replaced():
            log.refresh()
            self._print_changes()
            if log.source.is_gone and not was_gone:
                warn(f"{log.name} was deleted: waiting for it to come back")
            was_gone = log.source.is_gone
            time.sleep(POLL_SECONDS)
        while not log.source.is_polled and log.advance():
            self._print_changes()
        if not log.source.is_polled:
            log.read_whole()
            self._print_changes()

    def finish(self) -> None:
        """Print the calls that never ended, and name what was skipped."""
        if not self._printer.for_people and not self._log.source.was_replaced():
            for call in self._log.index.running.values():
                self._print(call)
        warn_of_problems(self._log, self._problems_named)

    def _print_changes(self) -> None:
        index = self._log.index
        changed, self._changes_seen = set(index.changes[self._changes_seen :]), len(index.changes)
        for position in sorted(changed):
            entry = index.entries[position]
            if self._has_a_new_report(entry):
                self._reported.add(position)
            elif position in self._finished:
                continue
            if position not in index.running:
                self._finished.add(position)
            if position in self._finished or self._printer.for_people:
                self._print(entry)
        for problem in index.problems[self._problems_named :]:
            warn(f"{self._log.name}: {problem}")
        self._problems_named = len(index.problems)
        sys.stdout.flush()

    def _has_a_new_report(self, entry: Ref) -> bool:
        """Say whether to print a call again. Programs get each call once."""
        is_reported = isinstance(entry, CallRef) and entry.report is not None
        return is_reported and self._printer.for_people and entry.position not in self._reported

    def _print(self, entry: Ref) -> None:
        if self._selection.takes(self._log, entry):
            self._printer.print_entry(
                self._log, entry, int(isinstance(entry, CallRef) and bool(entry.parent))
            )
