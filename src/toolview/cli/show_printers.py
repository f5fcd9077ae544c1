"""The outputs of `show`."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import structs

from toolview.cards import TableCard
from toolview.cards.generic import cards_in
from toolview.cards.row import Row
from toolview.cards.summaries.arguments import summarize_arguments
from toolview.cli.open_log import warn_of_no_match
from toolview.cli.output import output_width, print_json_text, warn
from toolview.core.errors import ToolviewError
from toolview.core.model import Message
from toolview.core.phrases import english
from toolview.formats.read_output import open_envelope
from toolview.logs.index import CallRef, Ref
from toolview.render import row_labels
from toolview.render.control_characters import visible_line, without_escapes
from toolview.render.cut_notes import describe_cut
from toolview.render.terminal.plain_output import call_text, message_text
from toolview.sessions.entries import load_entry
from toolview.sessions.log import Log
from toolview.sessions.present import present, present_explained
from toolview.sessions.search.filters import Selection
from toolview.sessions.search.text_matching import matching_line
from toolview.sessions.workers import map_entries

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_SEGMENTS_A_STEP = 10_000
_EVERY_CALL = Selection()


def console() -> "Console":
    from rich.console import Console

    class Output(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    width = None if sys.stdout.isatty() else output_width()
    return Output(width=width, highlight=False, markup=False, emoji=False)


def check_addresses(log: Log, selection: Selection) -> None:
    for address in selection.calls:
        if not any(Selection(calls=(address,)).takes(log, call) for call in log.index.calls()):
            raise ToolviewError(_why_no_call(log, address))


def _why_no_call(log: Log, address: str) -> str:
    first, _, last = address.partition("-")
    if first.isdecimal() and last.isdecimal() and float(first) > float(last):
        return f"the range {address} is backwards: write {last}-{first}"
    return f"{log.name} has no call {address}; its last is number {log.index.call_count}"


def print_csv(log: Log, selection: Selection) -> None:
    chosen = [call for call in log.index.calls() if selection.takes(log, call)]
    if len(chosen) != 1:
        raise ToolviewError(f"--csv prints one call, and {len(chosen)} are chosen: name one with --call")
    card = present(log.load_call(chosen[0])).card
    tables = [each for each in cards_in(card) if isinstance(each, TableCard)]
    if card is None or not tables:
        raise ToolviewError(f"call {chosen[0].number} has no table")
    text = "\r\n".join(table.to_csv() for table in tables)
    sys.stdout.buffer.write((without_escapes(text) if sys.stdout.isatty() else text).encode())
    for cut in card.cuts:
        warn(f"the table is partial. {describe_cut(cut, english)}")


def print_explanations(log: Log, selection: Selection) -> None:
    """Say how each chosen call got its card. It goes to stderr, so that it suits every output."""
    sys.stdout.flush()
    for ref in log.index.calls():
        if selection.takes(log, ref):
            for sentence in present_explained(log.load_call(ref))[1]:
                warn(f"call {ref.number}: {sentence}")


class Printer(ABC):
    for_people = False
    """People are told when nothing matches, and see a followed call both while it runs and when it ends."""

    @abstractmethod
    def print_entry(self, log: Log, entry: Ref, depth: int) -> None: ...

    def ordered(self, log: Log) -> Iterable[tuple[Ref, int]]:
        return log.index.in_reading_order()

    def print_chosen(self, log: Log, selection: Selection) -> int:
        """Print the entries that pass, and say how many of them are calls."""
        calls = 0
        for entry, depth in self.ordered(log):
            if selection.takes(log, entry):
                calls += isinstance(entry, CallRef)
                self.print_entry(log, entry, depth)
        return calls

    def print_log(self, log: Log, selection: Selection) -> None:
        calls = self.print_chosen(log, selection)
        if not calls and self.for_people and selection.narrows:
            warn_of_no_match(selection, (call.label for call in log.index.calls()))
        elif not calls and self.for_people:
            warn("this session has no tool calls")


class JsonPrinter(Printer):
    def ordered(self, log: Log) -> Iterable[tuple[Ref, int]]:
        return ((call, 0) for call in log.index.calls())

    def print_entry(self, log: Log, entry: Ref, depth: int) -> None:
        if isinstance(entry, CallRef):
            print_json_text(present(log.load_call(entry)).to_json())


class PlainPrinter(Printer):
    def print_entry(self, log: Log, entry: Ref, depth: int) -> None:
        if not isinstance(entry, CallRef):
            if entry.role != "reasoning":
                print(message_text(log.load_message(entry)))
            return
        call = log.load_call(entry)
        envelope = open_envelope(call.text or "")
        print(call_text(call, summarize_arguments(call), envelope[1] if envelope else call.raw_text, depth))


class TerminalPrinter(Printer):
    for_people = True

    def __init__(self, *, expand: bool, whole: bool, selection: Selection = _EVERY_CALL) -> None:
        """A row shows what it was chosen for: its line that matches, or its size."""
        from toolview.render.terminal.rows import FIRST_LINES
        from toolview.render.terminal.transcript import Transcript

        self._console, self._grep = console(), selection.grep
        self._states_sizes = selection.min_tokens is not None
        self._transcript = Transcript(expand=expand, limit=None if whole else FIRST_LINES)

    def print_log(self, log: Log, selection: Selection) -> None:
        super().print_log(log, selection)
        if not selection.narrows and (tokens := row_labels.tokens(log.index.tokens)):
            self._console.print(f"  {tokens}", style="dim")

    def print_chosen(self, log: Log, selection: Selection) -> int:
        """Draw the rows of a whole log on all cores. Cards may be huge, so they are printed as they come."""
        if self._transcript.expand or selection.narrows or self._console.legacy_windows:
            return super().print_chosen(log, selection)
        entries = list(self.ordered(log))
        for text in map_entries(partial(self._rows, log, entries), len(entries), log, all_cores=True):
            sys.stdout.write(text)
        return log.index.call_count

    def _rows(self, log: Log, entries: list[tuple[Ref, int]], batch: range) -> str:
        self._transcript.is_in_inherited_part = batch.start > 0 and entries[batch.start - 1][0].inherited
        width = self._console.width
        parts: list[RenderableType] = []
        for entry, depth in entries[batch.start : batch.stop]:
            parts += self._transcript.entry(load_entry(log, entry), width, depth)
        with self._console.capture() as capture:
            self._print(parts)
        return capture.get()

    def print_entry(self, log: Log, entry: Ref, depth: int) -> None:
        self.print_loaded(load_entry(log, entry), depth)

    def print_loaded(self, entry: Row | Message, depth: int = 0) -> None:
        if self._states_sizes and isinstance(entry, Row):
            entry = structs.replace(entry, states_its_size=True)
        self._print(self._transcript.entry(entry, self._console.width, depth))
        if self._transcript.expand:
            self._console.line()
        elif self._grep and isinstance(entry, Row):
            self._print_matching_line(entry, self._grep)

    def _print_matching_line(self, row: Row, grep: re.Pattern[str]) -> None:
        from rich.text import Text

        line = Text(visible_line(matching_line(row.call, grep) or ""))
        line.highlight_regex(grep, "reverse")
        self._console.print(Text.assemble("     ", line), no_wrap=True, overflow="ellipsis")

    def _print(self, parts: Iterable["RenderableType"]) -> None:
        """Print a step at a time. Rich would first collect all that it is given."""
        from rich.console import Group
        from rich.segment import Segments

        segments = iter(self._console.render(Group(*parts)))
        while step := list(islice(segments, _SEGMENTS_A_STEP)):
            self._console.print(Segments(step), crop=False)
