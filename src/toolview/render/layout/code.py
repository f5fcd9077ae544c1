"""The cards that show code: a file, a diff and a command."""

from collections.abc import Iterator

from toolview.cards import DiffCard, Hunk, ReadCard, TerminalCard
from toolview.core.text import split_lines
from toolview.render.control_characters import visible_line
from toolview.render.layout import json_nodes, run_output
from toolview.render.layout.canvas import Canvas
from toolview.render.layout.word_marks import mark_changed_words
from toolview.render.parts import Heading, Lines, Note, Part


def read(card: ReadCard, canvas: Canvas) -> Iterator[Part]:
    yield Heading(canvas.path(card.title or card.path), card.summary(canvas.say))
    lines = json_nodes.code([line.text for line in card.lines], card.lang, canvas.budget)
    numbers = [str(line.number) for line in card.lines[: len(lines.lines)]]
    lines.gutters = [number.rjust(len(numbers[-1])) for number in numbers]
    yield lines
    yield from canvas.remark(card.note)


def diff(card: DiffCard, canvas: Canvas) -> Iterator[Part]:
    budget = canvas.budget
    yield canvas.text(card.preamble or "")
    for file in card.files:
        is_shown = not budget.spent
        budget.cut_short |= not is_shown
        if is_shown:
            # A file without hunks may have changed all the same, as a binary one does.
            counts = f"+{file.count('+'):,} −{file.count('-'):,}" if file.hunks else ""
            yield Heading(canvas.path(file.path), counts)
        if file.note and budget.one_more():
            yield Note(canvas.short(file.note))
        ends = (max(hunk.old_start or 0, hunk.new_start or 0) + len(hunk.lines) for hunk in file.hunks)
        width = len(str(max(ends, default=0)))
        for hunk in file.hunks:
            if hunk.section and not budget.spent:
                yield Lines([visible_line(canvas.aside.text(f"@@ {hunk.section}"))], role="remark")
            yield _hunk(hunk, json_nodes.extension(file.path), width, canvas)
        if is_shown:
            yield from canvas.fields(file.fields)


def _hunk(hunk: Hunk, lang: str | None, width: int, canvas: Canvas) -> Lines:
    shown = json_nodes.code([line[1:] for line in hunk.lines], lang, canvas.budget).lines
    signs = "".join(line[0] for line in hunk.lines[: len(shown)])
    lines = mark_changed_words(shown, signs) if canvas.budget.colours else shown
    if hunk.old_start is None or hunk.new_start is None:
        return Lines(lines, signs=signs)
    old, new = _numbers(hunk.old_start, signs, "+"), _numbers(hunk.new_start, signs, "-")
    return Lines(lines, [f"{a:>{width}} {b:>{width}}" for a, b in zip(old, new, strict=True)], signs)


def _numbers(start: int, signs: str, absent: str) -> Iterator[str]:
    """Give one side's line numbers, blank for the lines that it does not have."""
    for sign in signs:
        yield "" if sign == absent else str(start)
        start += sign != absent


def terminal(card: TerminalCard, canvas: Canvas) -> Iterator[Part]:
    has_status = card.exit_code is not None or card.signal is not None or card.note is not None
    title = canvas.short(card.title) if card.title else canvas.say("Command")
    yield Heading(title, visible_line(card.contents(canvas.say)) if has_status else "")
    command = json_nodes.code(split_lines(card.command), "sh", canvas.aside)
    command.role = "command"
    yield command
    if card.output:
        yield from run_output.output(card.output, canvas, has_failed=card.failed)
    else:
        yield Note(canvas.say("no output"))
    if card.note:
        yield Note(canvas.short(card.note))
