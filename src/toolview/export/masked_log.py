"""A log as an export reads it: first all of it for its secrets, and then the chosen entries, masked."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec import structs

from toolview.cards.row import Row
from toolview.core.model import Media, Message, SessionInfo
from toolview.logs.index import CallRef, Ref
from toolview.masking import Masker
from toolview.masking.home_paths import homes_for
from toolview.masking.masker import Masked, Scan
from toolview.sessions.entries import row_of
from toolview.sessions.log import Log
from toolview.sessions.workers import map_entries

R = TypeVar("R")

Progress = Callable[[int], object]
Loaded = tuple[int, Row | Message]
"""An entry's position, and what it holds."""


class _Batch(NamedTuple, Generic[R]):
    """What a worker has drawn, and what it has noticed on the way."""

    drawn: R
    size: int
    masked: set[Masked]
    has_images: bool


def masker_for(log: Log, patterns: Sequence[re.Pattern[str]] = ()) -> Masker:
    return Masker(patterns, homes_for(log.index.info.cwd))


class MaskedLog:
    def __init__(self, log: Log, masker: Masker | None, *, all_cores: bool) -> None:
        self.has_images = False
        """Whether any of what was drawn holds an image, which no rule can read."""
        self._log, self._masker, self._all_cores = log, masker, all_cores

    def learn(self, progress: Progress) -> None:
        """Scan the whole log. The call that shows a value to be a password may come later, or be left out."""
        if self._masker is None:
            return
        count = len(self._log.index.entries)
        for scans in map_entries(self._scan, count, self._log, all_cores=self._all_cores):
            for scan in scans:
                self._masker.learn(scan)
            progress(len(scans))

    def _scan(self, positions: range) -> list[Scan]:
        assert self._masker
        scans = []
        for entry in self._log.index.entries[positions.start : positions.stop]:
            if isinstance(entry, CallRef):
                scans.append(self._masker.scan(self._log.load_call(entry)))
            else:
                scans.append(self._masker.scan(self._log.load_message(entry).text))
        return scans

    def text(self, text: str) -> str:
        return self._masker.text(text) if self._masker else text

    def info(self) -> SessionInfo:
        info = self._log.info(self.text)
        others = {key: text for key, text in structs.asdict(info).items() if text and key != "title"}
        return structs.replace(info, **{key: self.text(text) for key, text in others.items()})

    def drawn(
        self, entries: list[Ref], draw: Callable[[Iterator[Loaded]], R], progress: Progress, *, images: bool
    ) -> Iterator[R]:
        """Give what `draw` makes of each batch of entries. It may run in another process."""

        def work(places: range) -> _Batch[R]:
            drawn = draw((entries[at].position, self._load(entries[at], images)) for at in places)
            return _Batch(
                drawn, len(places), self._masker.take_masked() if self._masker else set(), self.has_images
            )

        masked: set[Masked] = set()
        for batch in map_entries(work, len(entries), self._log, all_cores=self._all_cores):
            masked |= batch.masked
            self.has_images |= batch.has_images
            progress(batch.size)
            yield batch.drawn
        if self._masker:
            self._masker.masked |= masked

    def _load(self, entry: Ref, images: bool) -> Row | Message:
        if not isinstance(entry, CallRef):
            message = self._log.load_message(entry)
            return structs.replace(message, text=self.text(message.text))
        call = self._log.load_call(entry, images=images)
        if images and call.result:
            self.has_images |= any(isinstance(item, Media) for item in call.result.content)
        return row_of(self._log, entry, self._masker.call(call) if self._masker else call)
