"""What the lines of a text say, whatever their markup."""

import re

SUMMARY_WIDTH = 80
READ_CHARACTERS = 4000
MOST_OPENING_LINES = 8
_LONGEST_COUNT = 50
# A bullet, a bold or code mark, or the brackets and address of a link.
_MARKUP = re.compile(r"^[-*>] +|\*\*(?=\w)|(?<=[\w:.])\*\*|`|!?\[([^][]{1,200})\]\([^()\s]{1,500}\)")
# "Showing 3 of 12", "5 tasks returned", "Total alerts: 4"
_COUNTING_WORD = re.compile(
    r"\b(?:showing|shown|found|total|returned|count|results?|matches)\b", re.IGNORECASE
)
_NUMBER_ALONE = re.compile(r"(?<![^\s(])\d[\d,]*(?![^\s).:])(?![.:]\d)")


def states_a_count(line: str) -> bool:
    is_short = len(line) <= _LONGEST_COUNT
    return is_short and bool(_COUNTING_WORD.search(line) and _NUMBER_ALONE.search(line))


def without_markup(line: str) -> str:
    return " ".join(_MARKUP.sub(lambda mark: mark[1] or "", line).split())
