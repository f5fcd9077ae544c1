"""Values as a reader wants them: an epoch as a time, a hash by its start, a person by name."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from toolview.core import exact_json
from toolview.core.record_keys import find_key
from toolview.core.text import one_line
from toolview.fields import vocabulary
from toolview.fields.field import Field
from toolview.fields.html_text import words_of_an_escaped_text, words_of_html
from toolview.fields.json_in_text import may_spell_a_value, value_in
from toolview.fields.moments import moment_of
from toolview.fields.names import is_a_record, is_a_text_wrapper, name_of
from toolview.fields.value_types import DIGEST, HASH, is_opaque

ReadableForm = Callable[[Any], str | None]
"""Gives None for a value that is best read as it is."""

# A whole value in quotes, or in Markdown's marks for code or bold
_QUOTED = re.compile(r'"([^"\\]+)"|`([^`]+)`|\*\*(\w[^*]*)\*\*')
# The id in "Harbour Cafe (9a11d5c6-e79e-40ca-b68c-00e89aab6177)"
_UUID_AFTER_WORDS = re.compile(r"(?<=[ (])([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b")
_BOLD = re.compile(r"(?<![^\s(])\*\*(\w[^*\n]{0,200}+)(?<!\s)\*\*(?![\w*/])")
_LINK = re.compile(r"(?<![\w!])\[(?!https?:)([^][\n]{1,200})\]\(https?://[^()\s]{1,500}\)")
_LONGEST_MARKDOWN = 5000
_SHORT_HASH = 7
_SHORT_IDS = (8, 12, 16, 24)
_LONGEST_WHOLE_ID = 18
_JUDGED_VALUES = 20
_DIGITS_BESIDE_CUT_NUMBERS = 6
_SHORT_DIGEST = 12
_SIZE_UNITS = ((10**3, "kB"), (10**6, "MB"), (10**9, "GB"), (10**12, "TB"))
_MOST_DIGITS = 12
_DATE_LENGTH = len("2026-03-28")
_WORDED_MEMBERS = 8
_WORDED_LEVELS = 2
_LONGEST_WORDS = 200


def readable_form(field: Field) -> ReadableForm:
    """Choose one form for a whole column, in which values that differ still do."""
    if field.type == "time":
        moments = set(filter(None, map(moment_of, field.filled)))
        minutes = {moment.replace(second=0, microsecond=0) for moment in moments}
        return lambda value: _time(value, with_seconds=len(minutes) < len(moments))
    if field.type == "hash" and _keeps_apart(_start_of_hash, field):
        return _start_of_hash
    # One record's id stays whole, since the reader may have asked for just that.
    if field.type == "opaque" and len(field.values) > 1:
        starts = (partial(_start_of_id, length=length) for length in _SHORT_IDS)
        return next((start for start in starts if _keeps_apart(start, field)), no_other_form)
    if field.type in ("number", "amount"):
        return _form_of_numbers(field)
    return _form_of_texts(field)


def _form_of_numbers(field: Field) -> ReadableForm:
    if field.type == "number" and "bytes" in field.words:
        return _size
    if any(map(shortened_number, field.filled)):
        # Beside a number that is cut, one that is only a digit shorter would stand out.
        return partial(shortened_number, most_digits=_DIGITS_BESIDE_CUT_NUMBERS)
    return no_other_form


def _form_of_texts(field: Field) -> ReadableForm:
    if field.type in ("text", "prose") and (form := _form_without_syntax(field)):
        return form
    if field.type in ("text", "named") and any(map(_with_short_digests, field.filled)):
        return _with_short_digests
    has_uuids = field.type == "text" and len(field.values) > 1 and _with_short_uuids(field.filled[0])
    if has_uuids and _keeps_apart(_with_short_uuids, field):
        return _with_short_uuids
    if field.type == "text" and all(_QUOTED.fullmatch(str(value)) for value in field.filled):
        return _unquoted
    if field.type == "text" and all(str(value).endswith("\n") for value in field.filled):
        return name_of
    return no_other_form


def _form_without_syntax(field: Field) -> ReadableForm | None:
    judged = field.filled[:_JUDGED_VALUES]
    if any(map(may_spell_a_value, judged)):
        return _without_json_syntax
    if any(map(_without_html, judged)):
        return _without_html
    if field.role in ("title", "body") and any(map(_without_entities, field.filled)):
        return _without_entities
    # One record's text is drawn as Markdown.
    if len(field.values) > 1 and any(map(_without_markdown, judged)):
        return _without_markdown
    return None


def _unquoted(value: Any) -> str | None:
    quoted = _QUOTED.fullmatch(value) if isinstance(value, str) else None
    return next(filter(None, quoted.groups())) if quoted else None


def _without_json_syntax(text: Any) -> str | None:
    value = value_in(text)
    if value is None:
        return None
    # An object's name alone would pass for the whole text.
    return one_line(_only_words(value) or _members_in_words(value, _WORDED_LEVELS), _LONGEST_WORDS)


def _without_html(value: Any) -> str | None:
    return words_of_html(value) if isinstance(value, str) else None


def _without_entities(value: Any) -> str | None:
    return words_of_an_escaped_text(value) if isinstance(value, str) else None


def _without_markdown(value: Any) -> str | None:
    """Give the words of a cell that has bold words or links, which no cell draws."""
    if not isinstance(value, str) or len(value) > _LONGEST_MARKDOWN:
        return None
    if "**" not in value and "](" not in value:
        return None
    words = without_bold(_LINK.sub(r"\1", value))
    return None if words == value else words


def without_bold(text: str) -> str:
    return _BOLD.sub(r"\1", text)


def readable_text(value: Any) -> str:
    """Give the words of a record's text, wherever they lie in its value."""
    text = name_of(value) or ""
    return words_of_html(text) or _only_words(value_in(text)) or words_of_an_escaped_text(text) or text


def _only_words(value: Any) -> str | None:
    """Take the words in {"text": "Tea is ready"}, which has nothing else."""
    return name_of(value) if isinstance(value, dict) and len(value) == 1 else None


def _keeps_apart(form: ReadableForm, field: Field) -> bool:
    texts = {value for value in field.filled if isinstance(value, str)}
    return len(set(map(form, texts))) == len(texts)


def _start_of_id(value: Any, length: int = _SHORT_IDS[0]) -> str | None:
    is_long = isinstance(value, str) and len(value) > max(length + 1, _LONGEST_WHOLE_ID)
    return value[:length] + "…" if is_long and is_opaque(value) else None


def no_other_form(value: Any) -> None:
    return None


def time_in_words(moment: datetime, *, with_seconds: bool = False) -> str:
    """Write a time in its own zone. An epoch's is UTC."""
    text = moment.isoformat(" ", "seconds" if with_seconds else "minutes")
    if moment.tzinfo is None:
        return text
    clock, offset = text[:-6], text[-6:]
    return f"{clock} {'UTC' if offset == '+00:00' else offset}"


def _time(value: Any, *, with_seconds: bool) -> str | None:
    moment = moment_of(value)
    is_a_date = isinstance(value, str) and len(value) == _DATE_LENGTH and "-" in value
    return None if moment is None or is_a_date else time_in_words(moment, with_seconds=with_seconds)


def _start_of_hash(value: Any) -> str | None:
    # A column's type goes by its first values, so a later one may be anything.
    if not isinstance(value, str) or not HASH.fullmatch(value):
        return None
    return value[: value.find(":") + 1 + _SHORT_HASH]


def _with_short_digests(value: Any) -> str | None:
    name = name_of(value) or ""
    shortened = DIGEST.sub(lambda digest: digest[0][:_SHORT_DIGEST] + "…", name)
    return None if shortened == name else shortened


def _with_short_uuids(value: Any) -> str | None:
    shortened = _UUID_AFTER_WORDS.sub(r"\1…", value) if isinstance(value, str) else value
    return None if shortened == value else shortened


def _size(value: Any) -> str | None:
    count = exact_json.as_count(value) or 0
    unit = next(((size, name) for size, name in _SIZE_UNITS if size <= count < 1000 * size), None)
    return unit and f"{count / unit[0]:.1f} {unit[1]}"


def start_of(text: str, width: int) -> str:
    """Give a long text's first words on one line."""
    return one_line(" ".join(text[: 4 * width].lstrip("# ").split()), width)


def shortened_number(value: Any, most_digits: int = _MOST_DIGITS) -> str | None:
    """Cut the tail of a number such as 1.4833333333333334, and mark the cut."""
    text = str(value)
    whole, _, fraction = text.partition(".")
    if len(fraction) <= most_digits or not fraction.isdecimal() or not exact_json.is_number_text(text):
        return None
    zeros = len(fraction) - len(fraction.lstrip("0")) if whole.lstrip("-") == "0" else 0
    return f"{whole}.{fraction[: zeros + 4]}…" if zeros + 4 < len(fraction) else None


def in_words(value: Any, levels: int = _WORDED_LEVELS) -> str:
    """Write any value without the syntax of JSON: "from: now-6h, to: now". Its depths are left out."""
    if not isinstance(value, dict | list) or not value:
        return value if isinstance(value, str) and value else exact_json.dumps(value)
    if name := name_of(value):
        return name
    if isinstance(value, dict) and is_a_text_wrapper(value):
        return '""'
    if is_a_record(value) and (body := find_key(value, vocabulary.BODY)) and value[body].strip():
        return str(value[body])
    if not levels:
        return "…"
    return _members_in_words(value, levels)


def _members_in_words(value: dict[str, Any] | list[Any], levels: int) -> str:
    if isinstance(value, list):
        words = [in_words(item, levels - 1) for item in value[:_WORDED_MEMBERS]]
    else:
        words = [f"{key}: {in_words(value[key], levels - 1)}" for key in list(value)[:_WORDED_MEMBERS]]
    if len(value) > _WORDED_MEMBERS:
        words.append("…")
    separator = "; " if isinstance(value, list) and isinstance(value[0], dict | list) else ", "
    return separator.join(words)
