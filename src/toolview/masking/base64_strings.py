"""Texts that a result holds in base64, as a file from a code host is. A card shows them decoded."""

import base64
import re
from collections.abc import Callable, Iterator

# A whole string of base64, which may be in lines: "REJf\nUEFT\n". One of under 12 characters hides no secret.
_BLOB = re.compile(
    r"""(?P<quote>["'])(?=[A-Za-z0-9+/=\\]{12})
    (?P<blob>(?:[A-Za-z0-9+/]++|\\++[nr/])+={0,2}(?:\\++[nr])*+)(?=\\*+["'])""",
    re.VERBOSE,
)
_LINE_BREAK_OR_ESCAPE = re.compile(r"\\+[nr]|\\")


def decoded_texts(text: str) -> Iterator[str]:
    return filter(None, (_decoded(string["blob"]) for string in _BLOB.finditer(text)))


def rewritten(text: str, change: Callable[[str], str]) -> str:
    """Give the text with each encoded text changed, and encoded again."""

    def rewrite(string: re.Match[str]) -> str:
        decoded = _decoded(string["blob"])
        if not decoded or (changed := change(decoded)) == decoded:
            return string[0]
        return string["quote"] + base64.b64encode(changed.encode()).decode()

    return _BLOB.sub(rewrite, text)


def _decoded(blob: str) -> str | None:
    try:
        return base64.b64decode(_LINE_BREAK_OR_ESCAPE.sub("", blob), validate=True).decode()
    except ValueError:
        return None
