"""Texts that a result holds in base64, as a file from a code host is. A card shows them decoded."""

import base64
import re
from collections.abc import Callable, Iterator

# A whole string of base64, which may be in lines: "REJf\nUEFT\n".
_BLOB = re.compile(r"""(?<=["'])(?:[A-Za-z0-9+/]++|\\++[nr/]){1,}+={0,2}(?:\\++[nr])*+(?=\\*+["'])""")
_LINE_BREAK_OR_ESCAPE = re.compile(r"\\+[nr]|\\")
_SHORTEST = 12


def texts_in(text: str) -> Iterator[str]:
    blobs = _BLOB.findall(text) if _names_its_encoding(text) else []
    return filter(None, map(_decoded, blobs))


def rewritten(text: str, change: Callable[[str], str]) -> str:
    """Give the text with each encoded text changed, and encoded again."""

    def rewrite(blob: re.Match[str]) -> str:
        decoded = _decoded(blob[0])
        if decoded is None or (changed := change(decoded)) == decoded:
            return blob[0]
        return base64.b64encode(changed.encode()).decode()

    return _BLOB.sub(rewrite, text) if _names_its_encoding(text) else text


def _names_its_encoding(text: str) -> bool:
    return "ase64" in text or "ASE64" in text or "blob" in text


def _decoded(blob: str) -> str | None:
    if len(blob) < _SHORTEST:
        return None
    try:
        return base64.b64decode(_LINE_BREAK_OR_ESCAPE.sub("", blob), validate=True).decode()
    except ValueError:
        return None
