"""What a row says where its result would only repeat an argument, as a fetched page's title may."""

from typing import Any

from toolview.cards import Card, JsonCard
from toolview.cards.summaries.json import identifier_in_words, subject_key, summarize_members, words_in_role
from toolview.cards.summaries.text import summarize_text
from toolview.core.model import Call
from toolview.core.phrases import Say
from toolview.core.text import split_lines
from toolview.fields.names import is_a_record
from toolview.fields.roles import Fields


def size_or_outcome(card: Card, call: Call, say: Say) -> str | None:
    if isinstance(card, JsonCard) and is_a_record(card.value):
        return _what_is_new(card.value, call, say)
    lines = len(split_lines(card.source() or call.text or ""))
    return say("{n} line|{n} lines", n=lines) if lines > 1 else None


def _what_is_new(record: dict[str, Any], call: Call, say: Say) -> str | None:
    """Give the start of a record's text, or else its plain members, less what the call itself gave."""
    while key := subject_key(record):
        if isinstance(message := record.get("message"), str) and message.strip():
            return summarize_text(message, say)
        if outcome := {name: value for name, value in record.items() if name in ("ok", "success")}:
            return summarize_members(outcome, say)
        record = record[key]
    asked = list(call.args.values())
    others = {key: value for key, value in record.items() if value not in asked}
    fields = Fields.of_record(others)
    # A call that gave the title, and not the number, has made the record or looked it up.
    name, title = identifier_in_words(fields), words_in_role(Fields.of_record(record), "title")
    if name and title:
        return f"{name} {title}"
    if text := words_in_role(fields, "body"):
        return summarize_text(text, say)
    plain = {key: value for key, value in others.items() if not isinstance(value, dict | list)}
    return summarize_members(plain or others, say) if others else None
