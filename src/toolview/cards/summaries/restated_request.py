"""A row for a report whose heading only repeats its request, as "Weather Alerts" does for `get_alerts`."""

import re
from itertools import takewhile

from toolview.cards.summaries.bad_news import trouble_in
from toolview.cards.summaries.opening_lines import joined
from toolview.cards.summaries.text import without_fences
from toolview.cards.summaries.text_lines import (
    MOST_OPENING_LINES,
    READ_CHARACTERS,
    states_a_count,
    with_facts,
    without_decoration,
    without_markup,
)
from toolview.core.model import Call
from toolview.core.record_keys import words_of
from toolview.fields.operations import operation_of
from toolview.fields.request import Request

_FIELD = re.compile(r"[^:]{1,30}: \S")
# "✅ No active alerts for this place.", "No issues found."
_SAYS_THERE_ARE_NONE = re.compile(r"\W{0,3}No (?:\w+ ){0,3}(?:found|matched|\w+[^\Wsui]s\b)")
# These say where and when the answer holds, or how to present it.
_OF_THE_REQUEST = re.compile(
    r"(?:\w+ )?(?:query|scope|filters?|location|timezone|time|id|presentation): ", re.IGNORECASE
)


def with_the_answer_under_its_heading(summary: str, text: str, call: Call) -> str:
    if not text.startswith("#") or any(map(str.isdigit, summary)):
        return summary
    heading, *facts = summary.split(" · ")
    lines = _lines_before_any_section(text)
    words = words_of(heading)
    restates = "results" in words or any(map(Request.of(operation_of(call), {}).asks_for, words))
    if lines[:1] != [heading] or not restates:
        return summary
    outcome = next(filter(_is_an_outcome, lines[1:]), None)
    fields = [line for line in takewhile(_FIELD.match, lines[1:]) if not _OF_THE_REQUEST.match(line)]
    answer = outcome or joined(fields)
    # The start of a report must not speak for trouble further down.
    if not answer or answer in summary or trouble_in(text):
        return summary
    return with_facts(f"{heading} · {answer}", facts)


def _lines_before_any_section(text: str) -> list[str]:
    """What a section says holds for that section alone."""
    opening = without_decoration(without_fences(text[:READ_CHARACTERS])).partition("\n#")[0]
    plain = map(without_markup, opening.lstrip("# ").split("\n"))
    return [line for line in plain if any(map(str.isalnum, line))][:MOST_OPENING_LINES]


def _is_an_outcome(line: str) -> bool:
    return states_a_count(line) or _SAYS_THERE_ARE_NONE.match(line) is not None
