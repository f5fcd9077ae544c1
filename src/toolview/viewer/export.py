"""A session as one file: HTML that works offline, or Markdown."""

import base64
import gzip
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, cast

from msgspec import structs

from toolview.cards.row import Row
from toolview.core import exact
from toolview.core.errors import ToolviewError
from toolview.core.files import replacing
from toolview.core.model import Message, SessionInfo
from toolview.core.phrases import english
from toolview.logs.index import CallRef, Ref
from toolview.logs.location import Location
from toolview.masking import Masker
from toolview.render import html, labels, markdown
from toolview.render.chinese import bilingual, chinese
from toolview.render.layout import lay_out_row
from toolview.sessions.entries import row_of
from toolview.sessions.log import Log
from toolview.sessions.selection import Selection
from toolview.viewer import feed
from toolview.viewer.page import page

CARD_LINES = 1000
"""A longer card is cut. Its raw result is always whole."""
MARKDOWN_CARD_LINES = 200
COLOURED_CHARACTERS = 1_000_000
"""Highlighting is slow, so only this much of an export gets it: the results that come first."""
CHUNK_CHARACTERS = 500_000

Progress = Callable[[int], object]


class Export:
    def __init__(self, log: Log, selection: Selection, masker: Masker | None) -> None:
        self._log, self._masker, self._narrowed = log, masker, selection.narrows
        self._entries = [entry for entry, _ in log.index.in_reading_order() if selection.takes(log, entry)]
        self._colours_left = COLOURED_CHARACTERS
        self.markdown_characters = 0

    @property
    def steps(self) -> int:
        return len(self._entries) + (len(self._log.index.entries) if self._masker else 0)

    @property
    def call_count(self) -> int:
        return sum(isinstance(entry, CallRef) for entry in self._entries)

    def write(self, path: Path, progress: Progress) -> None:
        writers = {".html": self._write_html, ".htm": self._write_html, ".md": self.write_markdown}
        if (writer := writers.get(path.suffix.lower())) is None:
            raise ToolviewError(f"{path} must end in .html or .md, which chooses the format")
        if self._log.location and path.exists() and path.samefile(self._log.location.path):
            raise ToolviewError(f"{path} is the log itself")
        with replacing(path) as file:
            writer(file, progress)

    def _learn_secrets(self, progress: Progress) -> None:
        """Pass over the whole log first.

        The call that shows a value to be a password may come later, or be filtered out.
        """
        for entry in self._log.index.entries if self._masker else ():
            self._masked(entry, images=False)
            progress(1)
        if self._masker:
            self._masker.restart_count()

    def _masked(self, entry: Ref, *, images: bool) -> Any:
        if isinstance(entry, CallRef):
            call = self._log.load_call(entry, images=images)
            return self._masker.call(call) if self._masker else call
        message = self._log.load_message(entry)
        return structs.replace(message, text=self._mask(message.text))

    def _loaded(self, progress: Progress, *, images: bool) -> Iterator[tuple[Ref, Row | Message]]:
        for entry in self._entries:
            item = self._masked(entry, images=images)
            yield (
                entry,
                item if isinstance(item, Message) else row_of(self._log, cast("CallRef", entry), item),
            )
            progress(1)

    def _mask(self, text: str) -> str:
        return self._masker.text(text) if self._masker else text

    def _info(self) -> SessionInfo:
        info = self._log.info(self._mask)
        others = {key: text for key, text in structs.asdict(info).items() if text and key != "title"}
        return structs.replace(info, **{key: self._mask(text) for key, text in others.items()})

    def _write_html(self, file: BinaryIO, progress: Progress) -> None:
        self._learn_secrets(progress)
        info = self._info()
        shell = page(info.title or "toolview", live=False)
        file.write(shell.start.encode())
        chunks: list[list[int]] = []
        for chunk in self._chunks(progress):
            file.write(_packed(f"chunk-{len(chunks)}", "{" + ",".join(chunk.values()) + "}"))
            chunks.append(list(chunk))
        problems = [self._mask(problem) for problem in self._log.problems]
        listing = feed.listing(self._log.index, self._entries, info, problems, self._mask)
        about = {"masked": self._masker and self._masker.count, "filtered": self._narrowed}
        file.write(
            _packed("listing", exact.dumps(listing | {"chunks": chunks, "export": about, "whole": True}))
        )
        file.write(shell.end.encode())

    def _chunks(self, progress: Progress) -> Iterator[dict[int, str]]:
        chunk: dict[int, str] = {}
        size = 0
        for entry, item in self._loaded(progress, images=True):
            chunk[entry.position] = f'"{entry.position}":{exact.dumps(self._record(item))}'
            size += len(chunk[entry.position])
            if size > CHUNK_CHARACTERS:
                yield chunk
                chunk, size = {}, 0
        yield chunk

    def _record(self, item: Row | Message) -> dict[str, Any]:
        colours = self._colours_left > 0
        if isinstance(item, Message):
            self._colours_left -= len(item.text) if "```" in item.text else 0
            searched = "" if item.role == "reasoning" else item.text
            return feed.message_details(item, colours=colours) | {"text": searched}
        self._colours_left -= min(len(item.call.text or ""), 50_000) + min(len(item.call.arguments), 50_000)
        # The page's policy allows no script but its own, so escaping is not the only wall here either.
        body = html.paint(
            lay_out_row(item, CARD_LINES, bilingual, colours=colours), bilingual, colours=colours
        )
        drawn = {"html": body, "card": item.card and item.card.tag, "more": False}
        details = feed.call_details(item, english) | {"resultInChinese": item.result_summary(chinese)}
        return details | {"sources": feed.sources(item), "drawn": drawn}

    def write_markdown(self, file: BinaryIO, progress: Progress) -> None:
        self._learn_secrets(progress)
        for text in self._markdown(progress):
            self.markdown_characters += len(text)
            file.write(text.encode())

    def _markdown(self, progress: Progress) -> Iterator[str]:
        yield f"# {markdown.literal(self._info().title or 'Session')}\n\n"
        for _, item in self._loaded(progress, images=False):
            if isinstance(item, Message):
                yield markdown.message_markdown(item)
            else:
                yield markdown.row_markdown(item, MARKDOWN_CARD_LINES)
        notes = [
            *(["Only the calls that match a filter are included."] if self._narrowed else []),
            *(self._mask(problem) for problem in self._log.problems),
            *filter(None, [labels.tokens(self._log.index.tokens)]),
            masking_note(self._masker),
        ]
        yield "---\n\n" + "\n\n".join(map(markdown.literal, notes)) + "\n"


def call_as_markdown(location: Location, number: int) -> str:
    """Give what `export --call N -o -` writes."""
    written = io.BytesIO()
    with Log.open(location) as log:
        job = Export(log.read_whole(), Selection(calls=(str(number),)), Masker())
        job.write_markdown(written, progress=lambda steps: None)
    return written.getvalue().decode()


def masking_note(masker: Masker | None) -> str:
    if masker is None:
        return "Secrets are not masked."
    return (
        english("{n} likely secret masked.|{n} likely secrets masked.", n=masker.count)
        + " Images are not masked."
    )


def _packed(name: str, text: str) -> bytes:
    data = base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0))
    return b'<script type="application/gzip" id="%s">%s</script>\n' % (name.encode(), data)
