"""Opening words that say more than the tables after them: an answer, or a count of all rows."""

import re

from toolview.cards.summaries.text_lines import (
    MOST_OPENING_LINES,
    READ_CHARACTERS,
    SUMMARY_WIDTH,
    states_a_count,
    without_markup,
)
from toolview.core.text import one_line

# "Both keep well[1].", of at least five words
_SENTENCE = re.compile(r"[^\W\d]\S*+(?: \S++){4,}+(?<=[.!?])")
# What a tool says of its own work, as in "The query returned 3 rows."
_ABOUT_THE_CALL = re.compile(
    r"\b(?:quer(?:y|ies)|result\w*|rows?|records?|found|showing|returned|executed|retrieved|fetched|listed"
    r"|following|below|here|successfully|untrusted|instructions?)\b",
    re.IGNORECASE,
)
# "Answer:", or "[model:small] [thread:7]"
_ONLY_LEADS = re.compile(r".{1,40}:|(?:\[\w+:[^][\s]{1,80}\] ?)+")


def opening_statement(text: str) -> str | None:
    lines = text[:READ_CHARACTERS].strip().split("\n", MOST_OPENING_LINES)
    first = next((line for line in map(str.strip, lines) if line and not _ONLY_LEADS.fullmatch(line)), "")
    words = without_markup(first)
    return words if _SENTENCE.fullmatch(words) and not _ABOUT_THE_CALL.search(words) else None


def opening_count(text: str) -> str | None:
    """Find "Total: 4 tasks" under a heading, where the tasks then come in several tables."""
    lines = map(without_markup, text.split("\n", MOST_OPENING_LINES)[:MOST_OPENING_LINES])
    counts = (line for line in lines if states_a_count(line.partition(" | ")[0]) and line[0] != "#")
    return next((one_line(line, SUMMARY_WIDTH) for line in counts), None)
