"""The summary of a run as masked Markdown, to paste into a pull request."""

import re
from collections.abc import Iterator
from html import escape

from toolview.cards import FileDiff
from toolview.core.phrases import english
from toolview.export.masked_diffs import FileMasker
from toolview.export.masked_log import MaskedLog, masker_for
from toolview.formats.markdown_blocks import fenced
from toolview.render.control_characters import visible, visible_line
from toolview.render.markdown.parts import escape_markdown
from toolview.sessions.log import Log
from toolview.sessions.reports.run_summary import RunSummary
from toolview.sessions.reports.run_summary_tables import SummaryTable, limit_of_edits, tables_of

_MOST_DIFF_LINES = 300
_MOST_OPEN_LINES = 10


def summary_markdown(log: Log) -> str:
    masker = masker_for(log)
    masked = MaskedLog(log, masker, all_cores=False)
    masked.learn(lambda steps: None)
    summary = RunSummary(log, masker.call)
    tables = tables_of(summary)
    blocks = [
        f"## {escape_markdown(masked.info().title or 'Session')}",
        f"### {escape_markdown(tables.files.title)}",
    ]
    for file, line in zip(summary.files, tables.files.lines, strict=True):
        of_file = FileMasker(masker, log, file)
        name, counts = escape(visible_line(of_file.text(line.cells[0]))), escape(line.cells[1])
        diffs = [of_file.diff(diff) for diff in file.diffs(english)]
        blocks += _folded(f"<code>{name}</code> {counts}", list(_diff_blocks(diffs)))
    for table in tables.in_order()[1:]:
        blocks += _table_blocks(table, masked)
    note = english("{n} likely secret masked.|{n} likely secrets masked.", n=masker.count)
    return "\n\n".join([*blocks, f"{limit_of_edits(english)} {note}"]) + "\n"


def _folded(summary: str, blocks: list[str]) -> list[str]:
    return [f"<details><summary>{summary}</summary>", *blocks, "</details>"]


def _diff_blocks(diffs: list[FileDiff]) -> Iterator[str]:
    room, left_out = _MOST_DIFF_LINES, 0
    for diff in diffs:
        lines = [line for hunk in diff.hunks for line in (hunk.header(), *hunk.lines)]
        shown = lines[:room]
        if room and diff.note:
            yield escape_markdown(diff.note)
        if shown:
            yield fenced(visible("\n".join(shown)), "diff")
        room, left_out = room - len(shown), left_out + len(lines) - len(shown)
    if left_out:
        yield f"{left_out:,} more lines are left out. `toolview summary --diff` prints them."


def _table_blocks(table: SummaryTable, masked: MaskedLog) -> list[str]:
    """Give a list whose longest column is code, so that nothing in a command or an error is markup."""
    items = []
    for line in table.lines:
        cells = [masked.text(visible_line(cell)) for cell in line.cells]
        marked = [
            _as_code(cell) if at == table.longest else escape_markdown(cell) for at, cell in enumerate(cells)
        ]
        items.append(f"- {' · '.join(filter(None, marked))}")
    if len(items) > _MOST_OPEN_LINES:
        return [f"### {table.title}", *_folded("Show all", ["\n".join(items)])]
    return [f"### {table.title}", "\n".join(items)] if items else []


def _as_code(text: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if len(ticks) > 1 else f"`{text}`"
