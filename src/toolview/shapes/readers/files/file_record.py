"""A file, or a window of one, in a JSON field. Also a list of such records."""

import base64

from msgspec import structs

from toolview.cards import (
    Block,
    Card,
    CardBlock,
    Cut,
)
from toolview.core import exact_json, explaining
from toolview.core.record_keys import find_key, has_any_key, normalize_key, without_keys
from toolview.core.text import split_lines
from toolview.formats.json_values import Record, are_records
from toolview.shapes import vocabulary
from toolview.shapes.assembly import assemble
from toolview.shapes.claims import line_numbers, next_page, paging_fields
from toolview.shapes.claims.unflagged_errors import reports_an_error
from toolview.shapes.evidence import PARSED, WORDED, hinted_if
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.files import tool_remarks
from toolview.shapes.readers.files.file_requests import reads_files
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)


def read(given: Enveloped) -> Reading | None:
    is_asked_for = reads_files(given.request)
    if isinstance(given.value, dict):
        records = [given.value]
    elif is_asked_for and are_records(given.value):
        records = given.value
    else:
        return None
    blocks: list[Block] = []
    for record in records:
        if (card := _file(given, record)) is None:
            return None
        blocks.append(CardBlock.of(card))
    encoded = [
        record[find_key(record, vocabulary.FILE_TEXT) or ""] for record in records if _is_base64(record)
    ]
    return Reading(assemble(blocks), PARSED | WORDED | hinted_if(is_asked_for), syntax=encoded)


def _file(given: Enveloped, record: Record) -> Card | None:
    text_key, path_key = find_key(record, vocabulary.FILE_TEXT), find_key(record, vocabulary.PATH)
    if text_key is None or _is_an_error(given, record, text_key):
        return None
    path = record[path_key] if path_key else _path_around(given)
    if path is None or (text := _decoded(record, record[text_key])) is None:
        return None
    facts = paging_fields.lifted(given.outer | record)
    end, total = _count(facts, vocabulary.LAST_LINE), _count(facts, vocabulary.TOTAL_LINES)
    start = _first_line(facts, end)
    is_asked_for = reads_files(given.request)
    if not is_asked_for and not (start and end):
        return None
    card: Card
    if not end and (cut_short := tool_remarks.as_cut(path, text)):
        card = cut_short
    elif start:
        card = _stated_window(path, text, start, end, total)
    elif _may_start_later(facts) or line_numbers.window_argument(given.request):
        card = line_numbers.unnumbered(path, text)
    elif total:
        card = _stated_window(path, text, 1, end, total)
    else:
        card = line_numbers.as_asked(given.request, path, text, closes=not _may_go_on(given, facts, text))
    # A definition that was asked for is whole, although it is only a part of its file.
    cuts = card.cuts if is_asked_for else []
    shown = len(split_lines(text))
    # An offset of 1 may be the first line.
    starts_later = (_count(facts, ("offset",)) or 0) > 1
    if not cuts and shown != total and (starts_later or _count(facts, ("nextoffset",))):
        cuts = [Cut("tool", shown, total, unit="lines")]
    return structs.replace(card, cuts=cuts, fields=without_keys(record, text_key, path_key))


def _is_an_error(given: Enveloped, record: Record, text_key: str) -> bool:
    """Beside a message, `code` is an error's. Beside an error, an empty text is no empty file."""
    if normalize_key(text_key) == "code" and has_any_key(record, (*vocabulary.MESSAGE, *vocabulary.ERROR)):
        return True
    return not record[text_key] and reports_an_error(given.outer | record)


def _first_line(facts: Record, end: int | None) -> int | None:
    """A bare `start` may count bytes, so it needs an end against which the lines can be checked."""
    names = tuple(name for name in vocabulary.FIRST_LINE if end or "line" in name)
    return _count(facts, names)


def _count(record: Record, names: tuple[str, ...]) -> int | None:
    key = find_key(record, names, exact_json.as_count)
    return exact_json.as_count(record[key]) if key else None


def _stated_window(path: str, text: str, start: int, end: int | None, total: int | None) -> Card:
    """Number the lines, if the stated start, end and total agree with them."""
    lines = split_lines(text)
    last = start + len(lines) - 1
    if end not in (None, last) or (total is not None and last > total):
        explaining.note("The lines have no numbers, since the stated figures do not agree with them.")
        return line_numbers.unnumbered(path, text)
    explaining.note("The line numbers rest on the figures that the result states.")
    # Many servers count the nothing after a file's last line end as a line.
    if total == last + 1 and end is None and text.endswith("\n"):
        total = None
    return line_numbers.numbered_from(path, lines, start, total)


def _path_around(given: Enveloped) -> str | None:
    """Find the path in an envelope, as a member or as the key, or else in the arguments."""
    if key := find_key(given.outer, vocabulary.PATH):
        return str(given.outer[key])
    return next((key for key in given.keys if "/" in key or "\\" in key), given.request.path)


def _may_start_later(record: Record) -> bool:
    """Say whether a record with no first line places its text otherwise: by an offset, a page or its end."""
    is_a_later_page = (_count(record, vocabulary.PAGE) or 0) > 1
    return is_a_later_page or bool(_count(record, (*vocabulary.START, *vocabulary.LAST_LINE)))


def _may_go_on(given: Enveloped, facts: Record, text: str) -> bool:
    """Say whether a field speaks against the text being all of its file."""
    if paging_fields.flag_of_more(facts) or next_page.find_cursor(facts, given.request, is_a_list=True):
        return True
    has_more_lines = (_count(facts, ("linecount", "numlines", "lines")) or 0) > text.count("\n") + 1
    return has_more_lines or (_count(facts, vocabulary.PAGE_COUNT) or 0) > 1


def _is_base64(record: Record) -> bool:
    return record.get("encoding") == "base64"


def _decoded(record: Record, text: str) -> str | None:
    """Give the file's text. None for a binary file, and for one that was too large to send."""
    if text == "" and exact_json.as_count(record.get("size")):
        return None
    if not _is_base64(record):
        return text
    try:
        decoded = base64.b64decode("".join(text.split()), validate=True).decode()
    except ValueError:
        # Some servers decode the content, and still say how it came.
        return text if " " in text else None
    return None if "\0" in decoded else decoded


SHAPE = ValueShape(
    name="file_record",
    read=read,
    takes=[
        Example({"content": "dGlucyA9IDQK", "encoding": "base64"}, "get_file", {"path": "a.py"}),
        Example({"file": "a.py", "code": "tins = 4\n", "start_line": 7, "end_line": 7}, "definition"),
    ],
    leaves=[Example({"path": "/teas", "content": "Our teas"}, "get_route")],
)
