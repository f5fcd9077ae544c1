"""A row for a report whose heading only repeats its request, as "Weather Alerts" does for `get_alerts`."""

import re
from itertools import takewhile

from toolview.cards.summaries.bad_news import trouble_in
from toolview.cards.summaries.opening_lines import joined
from toolview.cards.summaries.text_lines import (
    MOST_OPENING_LINES,
    READ_CHARACTERS,
    with_facts,
    without_decoration,
    without_fences,
    without_markup,
)
from toolview.core.model import Call
from toolview.core.record_keys import words_of
from toolview.fields.operations import operation_of
from toolview.fields.problems import is_a_bad_status
from toolview.fields.request import Request

_FIELD = re.compile(r"[^:]{1,30}: \S")
# "✅ No active alerts for this place.", "No issues found."
_SAYS_THERE_ARE_NONE = re.compile(r"\W{0,3}No (?:[a-z]+ ){0,3}(?:found|matched|[a-z]+[^\Wsui]s\b)")
_FOUND = re.compile(r"Found [1-9]")
_BAD_SIGN = re.compile("[❌✗✖🔴⚠]")
# These say where and when the answer holds, or how to present it.
_OF_THE_REQUEST = re.compile(
    r"(?:\w+ )?(?:query|scope|filters?|location|timezone|time|id|presentation): ", re.IGNORECASE
)


def with_the_answer_under_its_heading(summary: str, text: str, call: Call) -> str:
    if not text.startswith("#") or any(map(str.isdigit, summary)):
        return summary
    heading, *facts = summary.split(" · ")
    words = words_of(heading)
    restates = "results" in words or any(map(Request.of(operation_of(call), {}).asks_for, words))
    lines = _lines_before_any_section(text) if restates else []
    if lines[:1] != [heading]:
        return summary
    answer = next(filter(_FOUND.match, lines[1:]), None) or _answer_of_a_short_report(lines[1:], text)
    if not answer or answer in summary or trouble_in(text):
        return summary
    return with_facts(f"{heading} · {answer}", facts)


def _answer_of_a_short_report(lines: list[str], text: str) -> str | None:
    """The start of a report must not speak for a section or a bad status further down."""
    values = (line.rpartition(": ")[2] for line in map(without_markup, text[:READ_CHARACTERS].split("\n")))
    if (
        "\n#" in text
        or len(text) > READ_CHARACTERS
        or _BAD_SIGN.search(text)
        or any(map(is_a_bad_status, values))
    ):
        return None
    fields = [line for line in takewhile(_FIELD.match, lines) if not _OF_THE_REQUEST.match(line)]
    return next(filter(_SAYS_THERE_ARE_NONE.match, lines), None) or joined(fields)


def _lines_before_any_section(text: str) -> list[str]:
    """What a section says holds for that section alone."""
    opening = without_decoration(without_fences(text[:READ_CHARACTERS])).partition("\n#")[0]
    plain = map(without_markup, opening.lstrip("# ").split("\n"))
    return [line for line in plain if any(map(str.isalnum, line))][:MOST_OPENING_LINES]
