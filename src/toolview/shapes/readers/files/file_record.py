"""A file, or a window of one, in a JSON field."""

import base64
from typing import Any

from msgspec import structs

from toolview.cards import Card, CardBlock, Cut
from toolview.core import exact_json
from toolview.core.record_keys import find_key, without_keys
from toolview.core.text import split_lines
from toolview.formats.json_values import Record, are_records
from toolview.shapes.assembly import assemble
from toolview.shapes.claims import line_numbers
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files import file_text

_TEXT_KEYS = ("content", "contents", "code", "filecontent", "sourcecode", "text")
_PATH_KEYS = ("filepath", "path", "relativepath", "file", "filename")
_START_KEYS = ("startline", "linestart", "firstline", "fromline", "start", "line")
_END_KEYS = ("endline", "lineend", "lastline", "toline", "end")
_TOTAL_KEYS = ("totallines", "linestotal", "totallinecount")


def one_file(layer: Enveloped) -> Card | None:
    return _file(layer, layer.value) if isinstance(layer.value, dict) else None


def several_files(layer: Enveloped) -> Card | None:
    """Read a list of files or of windows, from a tool that reads files."""
    if not (_reads_files(layer.sample) and are_records(layer.value)):
        return None
    cards = [card for record in layer.value if (card := _file(layer, record))]
    return assemble([CardBlock.of(card) for card in cards]) if len(cards) == len(layer.value) else None


def _reads_files(sample: Sample) -> bool:
    return sample.tool_says("read", "get", "view", "cat", "open", "fetch") and sample.tool_says(
        "file", "files"
    )


def symbols(layer: Enveloped) -> Card | None:
    """Read definitions that each have a path and a body.

    They get no numbers: language servers count lines from 0, and nothing says whether this one does.
    """
    records = [layer.value] if isinstance(layer.value, dict) else layer.value
    if not layer.sample.tool_says("symbol", "symbols", "definition") or not are_records(records):
        return None
    cards = []
    for record in records:
        path_key, body_key = find_key(record, _PATH_KEYS), find_key(record, ["body"])
        if path_key is None or body_key is None:
            return None
        code = file_text.as_code(record[path_key], record[body_key])
        cards.append(structs.replace(code, fields=without_keys(record, path_key, body_key)))
    return assemble([CardBlock.of(card) for card in cards])


def _file(layer: Enveloped, record: Record) -> Card | None:
    text_key, path_key = find_key(record, _TEXT_KEYS), find_key(record, _PATH_KEYS)
    path = record[path_key] if path_key else _path_around(layer)
    if text_key is None or path is None or (text := _decoded(record, record[text_key])) is None:
        return None
    start_key, end_key, total_key = (
        find_key(record, keys, exact_json.as_count) for keys in (_START_KEYS, _END_KEYS, _TOTAL_KEYS)
    )
    reads_it = _reads_files(layer.sample) or layer.sample.tool in ("read", "cat")
    if not reads_it and not (start_key and end_key):
        return None
    start, end, total = (
        exact_json.as_count(record.get(key or "")) for key in (start_key, end_key, total_key)
    )
    if start is None and not file_text.asks_for_a_window(layer.sample.call) and not _says_it_is_cut(record):
        start, total = 1, total or len(split_lines(text))
    card = _window(path, text, start, end, total)
    # A definition that was asked for is whole, although it is only a part of its file.
    cuts = card.cuts if reads_it else []
    if not cuts and find_key(record, ("nextoffset", "offset"), exact_json.as_count):
        cuts = [Cut("tool", len(split_lines(text)), total, unit="lines")]
    return structs.replace(card, cuts=cuts, fields=without_keys(record, text_key, path_key))


def _window(path: str, text: str, start: int | None, end: int | None, total: int | None) -> Card:
    """Number the lines, if the stated start, end and total agree with them."""
    lines = split_lines(text)
    if start is None:
        return file_text.as_code(path, text)
    last = start + len(lines) - 1
    if end not in (None, last) or (total is not None and last > total):
        return file_text.as_code(path, text)
    return line_numbers.numbered_from(path, lines, start, total)


def _path_around(layer: Enveloped) -> str | None:
    """Find the path in an envelope, as a member or as the key, or else in the arguments."""
    if key := find_key(layer.outer, _PATH_KEYS):
        return str(layer.outer[key])
    return next((key for key in layer.keys if "/" in key or "\\" in key), layer.sample.path)


def _says_it_is_cut(record: Record) -> bool:
    return (
        find_key(record, ("truncated", "istruncated", "hasmore", "nextoffset", "offset"), _is_set) is not None
    )


def _is_set(value: Any) -> bool:
    return value is True or bool(exact_json.as_count(value))


def _decoded(record: Record, text: Any) -> str | None:
    """Give the file's text. None for a binary file, and for one that was too large to send."""
    if text == "" and exact_json.as_count(record.get("size")):
        return None
    if record.get("encoding") != "base64":
        return str(text)
    try:
        decoded = base64.b64decode("".join(text.split()), validate=True).decode()
    except ValueError:
        # Some servers decode the content, and still say how it came.
        return str(text) if " " in text else None
    return None if "\0" in decoded else decoded
