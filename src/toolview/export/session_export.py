"""A session as one file: HTML that works offline, or Markdown."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from toolview.core.errors import ToolviewError
from toolview.core.files import replacing
from toolview.core.model import Message
from toolview.core.phrases import english
from toolview.export import html_chunks
from toolview.export.masked_log import Loaded, MaskedLog, Progress, masker_for
from toolview.logs.index import CallRef, Ref
from toolview.logs.location import Location
from toolview.masking import Masker
from toolview.render import row_labels
from toolview.render.markdown.parts import escape_markdown
from toolview.render.markdown.rows import message_markdown, row_markdown
from toolview.sessions.log import Log
from toolview.sessions.reports.tool_totals import SessionTotals
from toolview.sessions.search.filters import Selection
from toolview.viewer import feed
from toolview.viewer.page import page

R = TypeVar("R")

MARKDOWN_CARD_LINES = 200
COLOURED_CHARACTERS = 1_000_000
"""Highlighting is slow, so only this much of an export gets it: the results that come first."""
_MOST_COLOURED_A_TEXT = 50_000


class Export:
    def __init__(
        self, log: Log, selection: Selection, masker: Masker | None, *, all_cores: bool = False
    ) -> None:
        self._log, self._masker, self._narrowed = log, masker, selection.narrows
        self._masked = MaskedLog(log, masker, all_cores=all_cores)
        self._entries = [entry for entry, _ in log.index.in_reading_order() if selection.takes(log, entry)]
        self.markdown_characters = 0

    @property
    def steps(self) -> int:
        return len(self._entries) + (len(self._log.index.entries) if self._masker else 0)

    @property
    def call_count(self) -> int:
        return sum(isinstance(entry, CallRef) for entry in self._entries)

    @property
    def masking_note(self) -> str:
        if self._masker is None:
            return "Secrets are not masked."
        note = english("{n} likely secret masked.|{n} likely secrets masked.", n=self._masker.count)
        return f"{note} Images are not masked." if self._masked.has_images else note

    def write(self, path: Path, progress: Progress) -> None:
        writers = {".html": self._write_html, ".htm": self._write_html, ".md": self.write_markdown}
        if (writer := writers.get(path.suffix.lower())) is None:
            raise ToolviewError(f"{path} must end in .html or .md, which chooses the format")
        if self._log.location and path.exists() and path.samefile(self._log.location.path):
            raise ToolviewError(f"{path} is the log itself")
        with replacing(path) as file:
            writer(file, progress)

    def _write_html(self, file: BinaryIO, progress: Progress) -> None:
        self._masked.learn(progress)
        info = self._masked.info()
        shell = page(info.title or "toolview", live=False)
        file.write(shell.start.encode())
        coloured = {entry.position for entry in self._coloured()}
        chunks: list[list[int]] = []
        for batch in self._drawn(lambda loaded: html_chunks.chunks(loaded, coloured), progress, images=True):
            for chunk in batch:
                file.write(html_chunks.script(f"chunk-{len(chunks)}", chunk.data))
                chunks.append(chunk.positions)
        totals = SessionTotals(self._log.index, self._entries)
        listing = feed.listing(
            self._log.index, self._entries, totals, info, self._problems(), self._masked.text
        )
        masked = self._masker and self._masker.count
        about = {"masked": masked, "filtered": self._narrowed, "hasImages": self._masked.has_images}
        file.write(html_chunks.listing(listing | {"chunks": chunks, "export": about, "whole": True}))
        file.write(shell.end.encode())

    def _coloured(self) -> Iterator[Ref]:
        left = COLOURED_CHARACTERS
        for entry in self._entries:
            if left <= 0:
                return
            yield entry
            left -= sum(min(len(text), _MOST_COLOURED_A_TEXT) for text in self._code_of(entry))

    def _code_of(self, entry: Ref) -> list[str]:
        if isinstance(entry, CallRef):
            call = self._log.load_call(entry)
            return [call.arguments, call.text or ""]
        text = self._log.load_message(entry).text
        return [text] if "```" in text else []

    def write_markdown(self, file: BinaryIO, progress: Progress) -> None:
        self._masked.learn(progress)
        for text in self._markdown(progress):
            self.markdown_characters += len(text)
            file.write(text.encode())

    def _markdown(self, progress: Progress) -> Iterator[str]:
        yield f"# {escape_markdown(self._masked.info().title or 'Session')}\n\n"
        yield from self._drawn(_as_markdown, progress, images=False)
        notes = [
            "Only the calls that match a filter are included." if self._narrowed else None,
            *map(escape_markdown, self._problems()),
            row_labels.tokens(self._log.index.tokens),
            self.masking_note,
        ]
        yield "---\n\n" + "\n\n".join(filter(None, notes)) + "\n"

    def _drawn(
        self, draw: Callable[[Iterator[Loaded]], R], progress: Progress, *, images: bool
    ) -> Iterator[R]:
        return self._masked.drawn(self._entries, draw, progress, images=images)

    def _problems(self) -> list[str]:
        return [self._masked.text(problem) for problem in self._log.problems]


def _as_markdown(loaded: Iterator[Loaded]) -> str:
    return "".join(
        message_markdown(item) if isinstance(item, Message) else row_markdown(item, MARKDOWN_CARD_LINES)
        for _, item in loaded
    )


def call_as_markdown(location: Location, number: int) -> str:
    """Give what `export --call N -o -` writes."""
    written = io.BytesIO()
    with Log.open(location) as log:
        job = Export(log.read_whole(), Selection(calls=(str(number),)), masker_for(log))
        job.write_markdown(written, progress=lambda steps: None)
    return written.getvalue().decode()
