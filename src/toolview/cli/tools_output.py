"""The table that `tools` prints, and the findings under it."""

import shlex
import textwrap
from collections.abc import Sequence

from toolview.cli.output import output_width
from toolview.cli.pager import paged
from toolview.core.phrases import english
from toolview.core.token_estimates import share_in_words
from toolview.render.control_characters import visible_line
from toolview.render.row_labels import duration
from toolview.render.terminal.aligned_columns import aligned
from toolview.sessions.reports.findings import findings_of
from toolview.sessions.reports.tool_usage import PlacedCall, Usage, UsageReport
from toolview.sessions.tool_groups import UNKNOWN_TOOL

_HEADINGS = ("SERVER", "OFFERED", "CALLS", "FAILED", "TIME", "DEFINITIONS", "RESULTS", "SHARE", "")
_OFFERED = {1: "yes", 0: "no", None: ""}
_BAR_CELLS = 10
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LEGEND = (
    "OFFERED counts the tools that the model was told of, and DEFINITIONS their tokens in each request. "
    "RESULTS are the tokens that the model received in all. A blank is not in the log."
)


def print_report(
    report: UsageReport,
    groups: list[tuple[Usage, list[Usage]]],
    paths: Sequence[str | None],
    *,
    with_tools: bool,
    with_subagents: bool,
) -> None:
    rows = [_HEADINGS]
    for server, its_tools in groups:
        rows.append((server.group, str(server.offered or ""), *_cells(server, report)))
        for tool in its_tools if with_tools else ():
            rows.append((f"  {tool.tool or UNKNOWN_TOOL}", _OFFERED[tool.offered], *_cells(tool, report)))
    width = output_width()
    legend = _LEGEND
    if any(cell.startswith("≥") for row in rows for cell in row[1:]):
        legend += " ≥ means at least: the cost of some part is unknown."
    if not with_tools:
        legend += " --server NAME shows a server's tools."
    with paged():
        print(*aligned(rows, "<>>>>>>><", width, gives_way=0), "", textwrap.fill(legend, width), sep="\n")
        if findings := findings_of(report, english):
            print()
        for finding in findings:
            print(textwrap.fill(visible_line(f"- {finding.text}."), width, subsequent_indent="  "))
            if finding.calls:
                print(visible_line(f"  {_command_to_show(finding.calls, paths, with_subagents)}"))


def _cells(usage: Usage, report: UsageReport) -> tuple[str, str, str, str, str, str, str]:
    share = (usage.result_tokens or 0) / (report.all_result_tokens or 1)
    whole_cells, eighths = divmod(round(share * _BAR_CELLS * 8), 8)
    return (
        f"{usage.called:,}",
        f"{usage.failed:,}",
        duration(usage.duration_ms),
        usage.definitions.in_a_table(),
        usage.results.in_a_table() if usage.called else "0",
        share_in_words(share),
        "█" * whole_cells + _EIGHTHS[eighths].strip(),
    )


def _command_to_show(calls: Sequence[PlacedCall], paths: Sequence[str | None], with_subagents: bool) -> str:
    words = ["toolview", "show"]
    if target := paths[calls[0].session] or calls[0].session_id:
        words.append(target)
    if with_subagents:
        words.append("--subagents")
    for placed in calls:
        words += ["--call", str(placed.call.number)]
    return shlex.join(words)
