"""What the buttons under a card copy."""

import re
from collections.abc import Iterator
from contextlib import suppress

from toolview.cards import Card, DiffCard, ReadCard, SearchCard, TableCard
from toolview.cards.generic import cards_in
from toolview.cards.row import Row
from toolview.cards.search import Match
from toolview.core import exact_json
from toolview.core.ansi import without_controls
from toolview.core.model import Call, Resource
from toolview.core.phrases import english
from toolview.core.text import split_lines
from toolview.formats import markdown_blocks, unified_diff
from toolview.render.cut_notes import describe_cut

_HAS_A_DIFF = re.compile(r"^(?:@@ -\d|diff --git )", re.MULTILINE)


def copy_texts(row: Row) -> dict[str, str | None]:
    """Give the raw result, and what the card was drawn from."""
    if row.card is None:
        return {"text": None, "card": None}
    return {"text": row.call.raw_text, "card": _source(row.card, row.call)}


def _source(card: Card, call: Call) -> str | None:
    """Give a file or a diff as the result has it, with its line ends and headers. None for the raw result."""
    if isinstance(card, ReadCard):
        lines = [line.text for line in card.lines]
        return next((text for text in _texts_in(call) if split_lines(text) == lines), card.source())
    if isinstance(card, DiffCard):
        diffs = (_out_of_its_fence(text) for text in _texts_in(call) if _HAS_A_DIFF.search(text))
        return next((text for text in diffs if _is_all_of(card, text)), card.source())
    if isinstance(card, SearchCard):
        return without_controls(_search_lines(card))
    source = None if card.tag in ("table", "json") else card.source()
    if source is None and "\x1b" in (call.raw_text or ""):
        source = call.raw_text
    return source and without_controls(source)


def _search_lines(card: SearchCard) -> str:
    """Give paths, or matches as grep writes them, and then what is missing."""
    matches = [_grep_line(file.path, match) for file in card.files or () for match in file.matches]
    cuts = [describe_cut(cut, english) for cut in card.cuts]
    return "\n".join([*(card.paths or matches), *cuts])


def _grep_line(path: str, match: Match) -> str:
    separator = "-" if match.context else ":"
    place = path if match.line_number is None else f"{path}{separator}{match.line_number}"
    return f"{place}{separator}{match.line}"


def _is_all_of(card: DiffCard, text: str) -> bool:
    found = unified_diff.from_text(text, card.files[0].path)
    return found is not None and [file.hunks for file in found.files] == [file.hunks for file in card.files]


def _out_of_its_fence(text: str) -> str:
    fence = next(markdown_blocks.fences(text), None) if text.startswith("```") else None
    diff = fence.body if fence else text
    # Servers often strip the last line end, without which git refuses a patch.
    return diff if diff.endswith("\n") else diff + "\n"


def _texts_in(call: Call) -> Iterator[str]:
    """Give each text of a result that may be what a card shows."""
    assert call.result is not None
    yield call.text or ""
    yield from (item.text for item in call.result.content if isinstance(item, Resource) and item.text)
    yield from _strings([call.result.structured, call.result.meta])
    with suppress(ValueError):
        yield from _strings(exact_json.loads(call.text or ""))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _strings(child)


def tables_as_csv(card: Card | None) -> str | None:
    """Give the released key `table`, which a plugin that was installed earlier still asks for."""
    if card is None:
        return None
    tables = [table.to_csv() for table in cards_in(card) if isinstance(table, TableCard)]
    cuts = [TableCard([describe_cut(cut, english)], []).to_csv() for cut in card.cuts]
    return "\r\n".join(tables + cuts) if tables else None
