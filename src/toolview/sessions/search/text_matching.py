"""The texts of a call in which every search looks: `find`, `--grep` and the viewer's."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec import Struct, structs

from toolview.cards import NoticeBlock
from toolview.core import exact_json
from toolview.core.model import Call
from toolview.core.text import one_line
from toolview.render.control_characters import without_escapes
from toolview.sessions.present import present

# The fields of a card that hold toolview's own words for a result, and an image's data.
_NOT_CONTENT = {
    "cuts",
    "lang",
    "kind",
    "shape",
    "noun",
    "roles",
    "status",
    "note",
    "level",
    "data",
    "media_type",
}
_ESCAPED_CHARACTERS = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_BEFORE_A_HIT, _LINE_WIDTH = 40, 200


def texts_of(call: Call) -> Iterator[str]:
    """Give the name, the arguments, the result, and last what only the card shows, such as a decoded file."""
    yield from _recorded_texts(call)
    yield _text_of_card(call)


def _recorded_texts(call: Call) -> Iterator[str]:
    yield call.name or ""
    # Decoded strings come first, since their lines read better.
    yield "\n".join(_strings(call.args))
    if not call.args:
        yield _unescaped(call.arguments)
    yield call.arguments
    text = call.raw_text or ""
    if "\\" in text and text.lstrip().startswith(("[", "{")):
        with suppress(ValueError):
            yield "\n".join(_strings(exact_json.loads(text)))
    yield _unescaped(text)
    yield text


def _text_of_card(call: Call) -> str:
    shown = "\n".join(_strings(present(call).card))
    return without_escapes(shown) if "\x1b" in shown else shown


def _unescaped(text: str) -> str:
    """Write out a text's escaped characters, also in JSON that is cut short. Empty if it has none."""
    if "\\u" not in text:
        return ""
    return _ESCAPED_CHARACTERS.sub(lambda run: exact_json.loads(f'"{run[0]}"'), text)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, Struct) and not isinstance(value, NoticeBlock):
        yield from _strings(
            [field for name, field in structs.asdict(value).items() if name not in _NOT_CONTENT]
        )


def matching_line(call: Call, wanted: str | re.Pattern[str]) -> str | None:
    """Give the line of a call's first hit. A text is literal, and in any case."""
    lines = (line_in(text, wanted) for text in texts_of(call))
    return next((line for line in lines if line is not None), None)


def line_in_call(
    call: Call, wanted: str | re.Pattern[str], card_may_hold: Callable[[Call], bool]
) -> str | None:
    """Give the same line as `matching_line`, and make no card that cannot have it."""
    for text in _recorded_texts(call):
        if (line := line_in(text, wanted)) is not None:
            return line
    return line_in(_text_of_card(call), wanted) if card_may_hold(call) else None


def line_in(text: str, wanted: str | re.Pattern[str]) -> str | None:
    """Give the line of the first hit, from shortly before it. `export_search.js` does this in an export."""
    if (at := _place_in(text, wanted)) is None:
        return None
    line_start = text.rfind("\n", 0, at) + 1
    start = max(line_start, at - _BEFORE_A_HIT)
    line = one_line(text[start : start + 2 * _LINE_WIDTH].partition("\n")[0], _LINE_WIDTH)
    return f"…{line}" if start > line_start else line


def _place_in(text: str, wanted: str | re.Pattern[str]) -> int | None:
    if isinstance(wanted, str):
        at = _folded(text).find(_folded(wanted))
        return None if at < 0 else at
    found = wanted.search(text)
    return found.start() if found else None


def _folded(text: str) -> str:
    """Put a text in lower case. `lower` alone gives a sigma another form at the end of a word."""
    return text.lower().replace("ς", "σ")
