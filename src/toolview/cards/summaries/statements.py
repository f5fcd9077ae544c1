"""A sentence that answers a question. A table after it only supports it."""

import re

from toolview.cards.summaries.text_lines import MOST_OPENING_LINES, READ_CHARACTERS, without_markup

# "Both keep well[1].", of at least five words
_SENTENCE = re.compile(r"[^\W\d]\S*+(?: \S++){4,}+(?<=[.!?])")
# What a tool says of its own work, as in "The query returned 3 rows."
_ABOUT_THE_CALL = re.compile(
    r"\b(?:quer(?:y|ies)|result\w*|rows?|records?|found|showing|returned|executed|retrieved|fetched|listed"
    r"|following|below|here|successfully|untrusted|instructions?)\b",
    re.IGNORECASE,
)
# "Answer:", or "[model:small] [thread:7]"
_ONLY_LEADS = re.compile(r".{1,40}:|(?:\[\w+: ?[^][]{1,80}\] ?)+")


def opening_statement(text: str) -> str | None:
    lines = text[:READ_CHARACTERS].strip().split("\n", MOST_OPENING_LINES)
    first = next((line for line in map(str.strip, lines) if line and not _ONLY_LEADS.fullmatch(line)), "")
    words = without_markup(first)
    return words if _SENTENCE.fullmatch(words) and not _ABOUT_THE_CALL.search(words) else None
