"""Claude Code's Grep, in its three modes, and Glob."""

import re
from itertools import pairwise

from msgspec import structs

from toolview.agents.shared_views import facts_of
from toolview.cards import Card, Cut, FileMatches, SearchCard
from toolview.core.model import Call
from toolview.core.text import split_lines
from toolview.formats import ripgrep_lines

_NOTHING = ("No matches found", "No files found")
_FOOTER = re.compile(
    r"\n+(?:\[Showing results with pagination = .*\]|\(Results are truncated\. .*\)"
    r"|Found \d+ total occurrences? .*)$"
)
_FOUND_FILES = re.compile(r"Found \d+ files?(.*)\n")
_PAGING = re.compile(r"(limit|offset): (\d{1,12})")
_REST_OF_A_TIME = re.compile(r"[0-5]\d[: ]")
_COUNT = re.compile(r"(?:(.*):)?(\d+)")
_CONTEXT_OPTIONS = ("-A", "-B", "-C", "context")


def grep_view(call: Call) -> Card | None:
    mode = facts_of(call).get("mode") or call.string_argument("output_mode") or "files_with_matches"
    lines, remarks = _lines_and_remarks(call)
    if mode == "content":
        files = _matches(call, lines) if lines else []
        card = None if files is None else SearchCard(shape="matches", files=files, truncated=False)
    elif mode == "count":
        card = _counts(call, lines)
    else:
        card = SearchCard(shape="paths", paths=facts_of(call).get("filenames", lines), truncated=False)
    return card and _finished(card, call, remarks, len(lines))


def glob_view(call: Call) -> Card | None:
    lines, remarks = _lines_and_remarks(call)
    card = SearchCard(shape="paths", paths=facts_of(call).get("filenames", lines), truncated=False)
    return _finished(card, call, remarks, len(lines))


def _lines_and_remarks(call: Call) -> tuple[list[str], str]:
    """Give the hits, and apart from them the heading and footers, which are no hits."""
    text, remarks = (call.text or "").rstrip("\n"), ""
    if heading := _FOUND_FILES.match(text):
        text, remarks = text[heading.end() :], heading[1]
    while footer := _FOOTER.search(text, max(0, len(text) - 300)):
        text, remarks = text[: footer.start()], remarks + footer[0]
    text = facts_of(call).get("content", text)
    if text.startswith("<persisted-output>"):
        raise ValueError("only a preview of the hits is in the log")
    return [] if text in _NOTHING else split_lines(text), remarks


def _matches(call: Call, lines: list[str]) -> list[FileMatches] | None:
    """Read the hits of Grep's content mode.

    Whether lines are numbered by default differs by version, so the text decides unless `-n` does.
    """
    path, option = call.string_argument("path") or "", call.args.get("-n")
    has_context = any(key in call.args for key in _CONTEXT_OPTIONS)
    # Some versions shorten the path of a match, and not that of the lines around it.
    lines = [line.removeprefix(f"{call.cwd}/") for line in lines] if has_context and call.cwd else lines
    files = ripgrep_lines.of_one_file(lines, path, numbered=True)
    files = files or ripgrep_lines.of_many_files(lines, numbered=True)
    if files and option is not False and _numbers_are_real(files, has_context, sure=option is True):
        return files
    # Without numbers, nothing tells a match from the lines around it.
    if option is True or has_context:
        return None
    folder = call.relative(path).removeprefix("./").strip(".")
    if not all(line.removeprefix("./").startswith((path, folder)) for line in lines):
        return ripgrep_lines.of_one_file(lines, path, numbered=False)
    return ripgrep_lines.of_many_files(lines, numbered=False)


def _numbers_are_real(files: list[FileMatches], has_context: bool, *, sure: bool) -> bool:
    """Say whether the leading numbers are line numbers.

    A line of a log may itself start like `12:30:01` or `2026-01-05`.
    """
    matches = [match for file in files for match in file.matches]
    rising = all(
        a.line_number < b.line_number
        for file in files
        for a, b in pairwise(file.matches)
        if a.line_number and b.line_number
    )
    clock_like = not sure and all(_REST_OF_A_TIME.match(match.line) for match in matches)
    return rising and not clock_like and (has_context or not any(match.context for match in matches))


def _counts(call: Call, lines: list[str]) -> SearchCard | None:
    counts = [count for count in map(_COUNT.fullmatch, lines) if count]
    paths = [count[1] or call.string_argument("path") or "" for count in counts]
    card = SearchCard(shape="paths", paths=paths, details=[count[2] for count in counts], truncated=False)
    return card if len(counts) == len(lines) else None


def _finished(card: SearchCard, call: Call, remarks: str, lines: int) -> SearchCard:
    facts, title = facts_of(call), call.string_argument("pattern")
    paging = {key: int(number) for key, number in _PAGING.findall(remarks)}
    limit, offset = (
        facts.get("appliedLimit", paging.get("limit")),
        facts.get("appliedOffset", paging.get("offset")),
    )
    if not (limit or offset or facts.get("truncated") or "(Results are truncated" in remarks):
        return structs.replace(card, title=title, total=card.shown)
    # With context, `totalLines` counts that too.
    all_lines = facts.get("totalLines") if card.shape == "matches" and card.shown == lines else None
    total = facts.get("totalMatches", all_lines)
    resume = f"offset={(offset or 0) + lines}" if limit else None
    cut = Cut("tool", card.shown, total, resume, card.shape)
    return structs.replace(card, title=title, truncated=True, total=total, cuts=[cut])
