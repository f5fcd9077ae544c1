"""TOON, the compact notation in which some servers send JSON to save tokens."""

import re
from typing import Any

from toolview.core import exact_json

MAX_CHARACTERS = 1_000_000
# "teas[2]{name,tins}:" or "tags[3]:". Without such a line, TOON cannot be told from words with colons.
# "sshd[1]: Started" is a log's line, and "[1]: https://…" a footnote.
_ARRAY_HEADER = re.compile(r'^ *+(?:- )?[\w."-]*+\[(?!1\]: |0\]: )\d++[|\t]?\](?:\{.*\})?:', re.MULTILINE)
_NOT_FROM_AN_ENCODER = re.compile(
    r"""^\ *+\#                             # a comment, which would be lost
      | ^[A-Z]\w*+:\ \S++\ \S             # Note: showing 2 of 40
      | ^\w++\ [\w\ ]++:                   # Validation failed:
      | ^[^"\n\]]*+\]:\ [^"\n,]*+,[ ]       # worker[2]: connection lost, retrying""",
    re.MULTILINE | re.VERBOSE,
)
_SEARCHED_CHARACTERS = 5000


def is_likely(text: str) -> bool:
    return "[" in text[:_SEARCHED_CHARACTERS] and bool(_ARRAY_HEADER.search(text, 0, _SEARCHED_CHARACTERS))


def parse(text: str) -> Any:
    """Read one document whose counts add up. Raises ValueError, also for words that only parse by chance."""
    import toon_format

    if len(text) > MAX_CHARACTERS or _NOT_FROM_AN_ENCODER.search(text):
        raise ValueError("not plain TOON")
    try:
        value = toon_format.loads(text, parse_float=exact_json.Number, parse_int=exact_json.Number)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    exact_json.check_depth(value)
    return value
