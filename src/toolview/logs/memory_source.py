"""Records that a program hands over, with no file behind them."""

from collections.abc import Iterable, Iterator

from toolview.logs.record_source import Place, RecordSource, Report


class MemorySource(RecordSource):
    def __init__(self, records: Iterable[bytes] = ()) -> None:
        self._records = list(records)

    def append(self, record: bytes) -> None:
        self._records.append(record)

    def advance(self, report: Report) -> Iterator[tuple[bytes, Place]]:
        self.at_end = self.progress == len(self._records)
        for place in range(self.progress, len(self._records)):
            self.progress = place + 1
            yield self._records[place], place

    def fetch(self, place: int) -> bytes:
        return self._records[place]

    @property
    def where(self) -> str:
        return f"record {self.progress:,}"
