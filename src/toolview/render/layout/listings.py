"""Lines that are listed: matches and paths, findings, an outline."""

import re
from collections.abc import Iterator

from toolview.cards import Finding, FindingsBlock, Match, OutlineBlock, SearchCard
from toolview.core.text import screen_lines
from toolview.render.control_characters import visible, visible_line
from toolview.render.layout import json_nodes, run_output
from toolview.render.layout.canvas import Canvas, gap_after
from toolview.render.layout.word_marks import mark_occurrences
from toolview.render.parts import Heading, Lines, Note, Outline, Part, Span, StyledLine, unstyled_text

_WIDEST_PATH = 60
# In a node: a quoted name, or plumbing such as `[ref=e4]` and `uid=1_4`.
_NODE_PART = re.compile(
    r'( "[^"\n]{0,500}")|(\[(?:ref|cursor)=[^\]\n]{0,50}\]|\buid=\S+|\b\w{1,20}="[^"\n]{0,500}")'
)


def search(card: SearchCard, canvas: Canvas) -> Iterator[Part]:
    if card.shown == 0 and not card.truncated:
        yield Note(card.summary(canvas.say))
    if card.paths:
        yield from _paths(card, canvas)
    numbers = [match.line_number or 0 for file in card.files or () for match in file.matches]
    width = len(str(max(numbers, default=0)))
    before_gap = gap_after(card)
    for file in card.files or ():
        is_shown = not canvas.budget.spent
        hits = [at for at, match in enumerate(file.matches, 1) if not match.context]
        if file.path and is_shown:
            yield Heading(canvas.path(file.path), f"{len(hits):,}")
        has_gap = before_gap is not None and 0 < before_gap <= len(hits)
        end = hits[before_gap - 1] if before_gap and has_gap else len(file.matches)
        yield _matches(file.matches[:end], card.title, width, canvas)
        if has_gap and is_shown:
            yield canvas.gap()
        yield _matches(file.matches[end:], card.title, width, canvas)
        before_gap = before_gap and before_gap - len(hits)


def _paths(card: SearchCard, canvas: Canvas) -> Iterator[Part]:
    paths = [canvas.path(path) for path in canvas.budget.lines(card.paths or [])]
    if card.details:
        width = min(_WIDEST_PATH, max(map(len, paths), default=0))
        paths = [
            f"{p:<{width}}  {visible_line(d)}".rstrip() for p, d in zip(paths, card.details, strict=False)
        ]
    yield from canvas.title(card)
    end = gap_after(card) or len(paths) + 1
    yield Lines([*paths[:end]])
    if end <= len(paths):
        yield canvas.gap()
        yield Lines([*paths[end:]])


def _matches(matches: list[Match], pattern: str | None, width: int, canvas: Canvas) -> Lines:
    shown = json_nodes.code([match.line for match in matches], None, canvas.budget).lines
    gutters = [f"{match.line_number or '':>{width}}" for match in matches[: len(shown)]]
    lines = [
        _match(unstyled_text(line), match, pattern, canvas)
        for line, match in zip(shown, matches, strict=False)
    ]
    return Lines(lines, gutters if any(map(str.strip, gutters)) else None)


def _match(text: str, match: Match, pattern: str | None, canvas: Canvas) -> StyledLine:
    line = [Span(text, "dim")] if match.context else mark_occurrences(text, pattern)
    if not match.fields:
        return line
    spans = [Span(line)] if isinstance(line, str) else line
    return [*spans, Span(f"  {canvas.on_one_line(match.fields)}", "dim")]


def findings(block: FindingsBlock, canvas: Canvas) -> Iterator[Part]:
    for file in block.files:
        is_shown = not canvas.budget.spent
        shown = [finding for finding in file.findings if canvas.budget.one_more()]
        if not is_shown:
            canvas.budget.cut_short = True
            continue
        yield Heading(canvas.path(file.path), FindingsBlock([file]).summary(canvas.say))
        places = [":".join(str(n) for n in (f.line, f.column) if n is not None) for f in shown]
        width = max(map(len, places), default=0)
        yield Lines(
            [_finding(finding, canvas) for finding in shown], [place.rjust(width) for place in places]
        )
        # What a finding has beyond its line, such as its fix, is folded away with the file's own fields.
        more = {
            f"{n}. {place}": f.fields
            for n, (place, f) in enumerate(zip(places, shown, strict=True), 1)
            if f.fields
        }
        if file.fields or more:
            yield from canvas.fields(file.fields | more, canvas.say("Details"))


def _finding(finding: Finding, canvas: Canvas) -> list[Span]:
    spans = [Span(canvas.short(finding.message))]
    if finding.level:
        spans.insert(0, Span(f"{finding.level:<9}", run_output.LEVEL_COLOURS.get(finding.level, "")))
    if finding.rule:
        spans.append(Span(f"  {canvas.short(finding.rule)}", "dim"))
    return spans


def outline(block: OutlineBlock, canvas: Canvas) -> Iterator[Part]:
    if lines := canvas.budget.lines(screen_lines(block.text)):
        yield Outline([_node(visible(line)) for line in lines])


def _node(line: str) -> list[Span]:
    # Splitting gives plain text, a name and plumbing in turn.
    roles = ("", "string", "dim")
    return [Span(piece, roles[at % 3]) for at, piece in enumerate(_NODE_PART.split(line)) if piece]
