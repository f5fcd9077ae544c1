"""The first lines of a text that has no title, as far as a row has room for them."""

import re
from itertools import takewhile

from toolview.cards.summaries.text_lines import SUMMARY_WIDTH
from toolview.core.record_keys import words_of
from toolview.fields import vocabulary
from toolview.fields.moments import written_moment
from toolview.fields.value_types import is_opaque

# "Kind: green", but no line of code such as "take: 10,"
_LABELLED = re.compile(r"(?P<label>[A-Za-z][\w ()/.-]{0,30}): (?P<value>\S.*)(?<![,;{(\[])")
# "[sqlite]" or "[PREVIEW]", which says little without the line after it
_TAG = re.compile(r"\[[^][]{1,40}\]")
# "Rounding" or "UNITED STATES", likewise
_BARE_HEADING = re.compile(r"[A-Z][A-Za-z &]{1,15}")
_SIGN_OF_CODE = re.compile(r"[{}<>=|]")
_WORDS_OF_A_LABEL = 2
"""More words are a sentence, such as "Created the order with ID:"."""
_LONG_ID = 12
_STAMPS = ("at", "created", "accessed", "published", *vocabulary.CHANGE_WORDS)
_WHOLE_THOUGHT = SUMMARY_WIDTH * 2 // 3
"""A first line of this length says enough by itself."""


def first_telling_lines(lines: list[str]) -> str:
    """Give the first line with what it announces, and the fields after it if it is short or a field."""
    if lines[1:] and _TAG.fullmatch(lines[0]):
        return joined([lines[0], first_telling_lines(lines[1:])])
    telling = [line for line in lines if not _is_for_programs(line)]
    # An opening address is the answer, unless it only heads a record's fields.
    is_an_address = (
        "://" in lines[0]
        and lines[0] not in telling
        and sum(map(bool, map(_LABELLED.fullmatch, telling[:2]))) < 2
    )
    if is_an_address:
        return f"{lines[0]} …" if lines[1:] else lines[0]
    if any(not line.endswith(":") for line in telling):
        lines = telling
    shown = lines[:2] if lines[0].endswith(":") else lines[:1]
    if len(shown[-1]) < _WHOLE_THOUGHT or _LABELLED.fullmatch(shown[-1]):
        shown += takewhile(_LABELLED.fullmatch, lines[len(shown) :])
    if len(shown) == 1 and _BARE_HEADING.fullmatch(shown[0]):
        shown = _with_the_words_under_it(lines)
    ends_in_fields = len(shown) > 1 and _LABELLED.fullmatch(shown[-1])
    return joined(shown) if ends_in_fields or shown == lines else f"{joined(shown)} …"


def _with_the_words_under_it(lines: list[str]) -> list[str]:
    shown = lines[:1]
    for line in lines[1:]:
        if len(joined(shown)) >= _WHOLE_THOUGHT or _SIGN_OF_CODE.search(line):
            break
        shown.append(line)
    return shown


def joined(lines: list[str]) -> str:
    return " · ".join(lines).replace(": · ", ": ")


def _is_for_programs(line: str) -> bool:
    """Take a field that holds an id, an address or the time of a change."""
    field = _LABELLED.fullmatch(line)
    if field is None:
        return False
    words, value = words_of(field["label"]), field["value"].strip('"')
    if not 0 < len(words) <= _WORDS_OF_A_LABEL:
        return False
    is_a_long_id = words[-1] in (*vocabulary.ID_WORDS, "identifier") and len(value) >= _LONG_ID
    is_a_stamp = words[-1] in _STAMPS and written_moment(value) is not None
    return is_a_long_id or is_a_stamp or is_opaque(value) or (" " not in value and "://" in value)
