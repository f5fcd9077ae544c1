"""Tool output stays text: control characters are shown as symbols, and escape sequences are dropped."""

import re

from toolview.core.ansi import strip_ansi
from toolview.core.text import with_lf_line_ends

# They reorder the text around them, so that it reads as something else.
_BIDI = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_CONTROL = re.compile(rf"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff{_BIDI}]")


def visible(text: str) -> str:
    """Replace control characters with symbols. Tabs and newlines stay."""
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    return _CONTROL.sub(_symbol, text)


def visible_line(text: str) -> str:
    return visible(text).replace("\n", " ").replace("\t", " ")


def without_escapes(text: str) -> str:
    return visible(with_lf_line_ends(strip_ansi(text)))


def escape_in_json(source: str) -> str:
    """Escape the C1 controls and line separators that JSON leaves raw.

    They then mean the same and do nothing.
    """
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", source)


def _symbol(match: re.Match[str]) -> str:
    code = ord(match[0])
    if match[0] in _BIDI:
        return f"⟨U+{code:04X}⟩"
    if code < 0x20:
        return chr(0x2400 + code)
    return "␤" if code in (0x2028, 0x2029) else "\ufffd"
