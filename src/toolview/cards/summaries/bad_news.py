"""The line that reports trouble, among the words around a card. A row quotes it, and claims nothing."""

import re

from toolview.cards.summaries.text_lines import READ_CHARACTERS, without_markup

_TROUBLE = re.compile(
    r"""(?:Error|Exception|ERROR):\ (?!None\b|none\b|null\b|0$)     # KeyError: 'qty'
      | \b[1-9]\d*\ (?:failed(?:,|$)|(?:failed|errors?)\ in\ \d)   # 2 failed, 1 passed
      | [a-z]\ (?:failed|aborted|killed|interrupted|timed\ out)\b(?!:\ 0)   # Sync aborted after 2 items
      | \b(?:was|were)\ (?:rejected|denied|cancell?ed)\b
      | ^(?:Could\ not|Unable\ to|Failed\ to|Exited\ with\ \w+\ [1-9]|Exit\ code:?\ [1-9])
      | \b(?:FAILED|FAILURE|ABORTED)\b""",
    re.VERBOSE,
)
_LONGEST_LINE = 300


def trouble_in(words: str) -> str | None:
    """Give the first line that reports trouble, near the start or the end of some words."""
    is_long = len(words) > 2 * READ_CHARACTERS
    ends = f"{words[:READ_CHARACTERS]}\n{words[-READ_CHARACTERS:]}" if is_long else words
    # An indented line is a part of a stack or of a listing.
    lines = (line for line in ends.split("\n") if len(line) <= _LONGEST_LINE and not line.startswith(" "))
    plain = (without_markup(line).strip("=#: ") for line in lines)
    return next(filter(_TROUBLE.search, plain), None)
