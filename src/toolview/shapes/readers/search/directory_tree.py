"""A folder in JSON: nested `{name, type, children}` entries, or `{dirs, files}`."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.search.search_cards import paths_card
from toolview.shapes.shape import Example, Reading, ValueShape


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    type: Literal["file", "directory"]
    children: "list[_Entry]" = []


def read(given: Enveloped) -> Reading | None:
    value = given.value
    if isinstance(value, dict) and value.keys() == {"dirs", "files"}:
        folders, files = (msgspec.convert(value[key], list[str]) for key in ("dirs", "files"))
        paths = [folder.rstrip("/") + "/" for folder in folders] + files
    elif isinstance(value, list) and value:
        paths = list(_walk(msgspec.convert(value, list[_Entry]), ""))
    else:
        return None
    return Reading(paths_card(given.sample, paths), PARSED | WORDED, syntax=["file", "directory"])


def _walk(entries: list[_Entry], folder: str) -> Iterator[str]:
    for entry in entries:
        path = folder + entry.name
        if entry.type == "directory":
            path += "/"
        yield path
        yield from _walk(entry.children, path)


SHAPE = ValueShape(
    name="directory_tree",
    read=read,
    takes=[Example([{"name": "teas", "type": "directory", "children": [{"name": "a.md", "type": "file"}]}])],
    leaves=[Example([{"name": "a.md", "type": "file", "size": 12}])],
)
