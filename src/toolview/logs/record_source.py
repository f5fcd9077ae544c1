"""Where a session's records come from: a file of lines, a database, or a list in memory."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

Place = Any
"""Where a record lies. Only the source that gave a place knows what it means."""

Report = Callable[[str], None]


class RecordSource(ABC):
    """Gives records in order, each as the bytes of a JSON object, and gives any of them again on request.

    A source whose records change in place gives the changed record again, under the same place.
    """

    at_end = False
    """Whether the last `advance` found nothing new."""

    progress = 0
    """A count that grows with all that is read, also with a part of a record."""

    is_polled = True
    """Whether more may come after the end. A pipe waits for more instead, so its end is final."""

    survives_a_fork = False
    """Whether several forks of this process can `fetch` at once."""

    @abstractmethod
    def advance(self, report: Report) -> Iterator[tuple[bytes, Place]]:
        """Give the next few records, and `report` whatever had to be skipped."""

    def blocks(self, report: Report) -> Iterator[bytes]:
        """Give the text of all records in place of `advance`, as several lines at a time and in any order."""
        while not self.at_end:
            yield b"\n".join([record for record, _ in self.advance(report)])

    @abstractmethod
    def fetch(self, place: Place) -> bytes:
        """Give a record again."""

    @property
    @abstractmethod
    def where(self) -> str:
        """Name the record that was given last, such as "line 4"."""

    @property
    def torn(self) -> str | None:
        """Name an incomplete record at the end, which more input may yet complete."""
        return None

    @property
    def is_gone(self) -> bool:
        """Whether the file was deleted. What was read can still be shown."""
        return False

    def was_replaced(self) -> bool:
        """Say whether what was read is no longer the start of the session."""
        return False

    def close(self) -> None:  # noqa: B027
        """Release what the source holds open."""
