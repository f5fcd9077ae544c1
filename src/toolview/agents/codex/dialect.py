"""The marks that Codex leaves when it shortens a result."""

import re

from toolview.formats.cuts import Shortened, around_mark
from toolview.shapes.dialect import Dialect

# "…5 tokens truncated…" or "[... omitted 5 of 9 lines ...]"
_MIDDLE = re.compile(
    r"(?:…|\[\.\.\. omitted )(?P<n>\d{1,18}) (?:of \d+ )?(?P<unit>tokens|chars|lines) "
    r"(?:truncated…|\.\.\.\])"
)


def find_cut(text: str) -> Shortened | None:
    # A plain search is many times faster than the pattern.
    if "truncated" not in text and "omitted" not in text:
        return None
    return around_mark(text, _MIDDLE)


DIALECT = Dialect(find_cut=find_cut, keeps_commands_whole=True)
