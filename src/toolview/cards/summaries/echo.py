"""What a row says where its result would only repeat an argument, as a fetched page's title may."""

import re
from typing import Any

from toolview.cards import Card, JsonCard, WebCard
from toolview.cards.generic import cards_in
from toolview.cards.summaries.field_words import identifier_in_words, words_in_role
from toolview.cards.summaries.headline import without_its_scheme
from toolview.cards.summaries.json import summarize_json, summarize_members
from toolview.cards.summaries.members import is_counted
from toolview.cards.summaries.statements import opening_statement
from toolview.cards.summaries.text import summarize_text
from toolview.cards.summaries.text_lines import with_a_name
from toolview.core.model import Call
from toolview.core.phrases import Say
from toolview.core.record_keys import without_keys, words_of
from toolview.core.text import split_lines
from toolview.fields.names import is_a_record
from toolview.fields.operations import operation_of
from toolview.fields.request import Request
from toolview.fields.roles import Fields
from toolview.fields.subjects import subject_key

_LONGEST_OUTCOME = 200
_FEW_VALUES = 2
_REPORTS_A_WRITE = re.compile(r"^[^{\[:]{0,40}\b(?:created|updated|added|saved|sent)\b", re.IGNORECASE)


def size_or_outcome(card: Card, call: Call, say: Say) -> str | None:
    if isinstance(card, JsonCard) and is_a_record(card.value):
        return _what_is_new(card.value, call, say)
    if outcome := _outcome_of_a_write(call, say):
        return outcome
    if isinstance(card, WebCard) and card.url and Request.of(operation_of(call), {}).makes_a_record:
        return without_its_scheme(card.url)
    inner = cards_in(card)
    if len(inner) == 1 and isinstance(inner[0], JsonCard) and is_a_record(inner[0].value):
        return _what_is_new(inner[0].value, call, say)
    lines = len(split_lines(card.source() or call.text or ""))
    size = say("{n} line|{n} lines", n=lines) if lines > 1 else None
    heading, _, rest = (call.text or "").partition("\n")
    statement = opening_statement(rest) if heading.startswith("#") and card.tag == "generic" else None
    return with_a_name(statement, size) if statement else size


def without_echoes(summary: str, card: Card, call: Call, say: Say) -> str:
    """Mend a summary of which a part repeats an argument."""
    asked = [value for value in call.args.values() if isinstance(value, str) and value]
    if card.tag == "generic" and summary.partition(" · ")[0] in asked:
        return _outcome_of_a_write(call, say) or summary
    if not isinstance(card, JsonCard) or not is_a_record(card.value) or card.cuts:
        return summary
    shown = [key for key, value in card.value.items() if value in asked and f"{key}: {value}" in summary]
    echoes = [key for key in shown if _has_its_argument(key, card.value[key], call)]
    others = without_keys(card.value, *echoes)
    if not echoes or not others:
        return summary
    return summarize_json(others, say) if "message" in others else summarize_members(others, say)


def _has_its_argument(key: str, value: Any, call: Call) -> bool:
    """Under another name, an argument's value may be the answer, as a candidate is under `winner`."""
    names = (name for name, given in call.args.items() if given == value)
    return any(words_of(name)[-1:] == words_of(key)[-1:] for name in names)


def _outcome_of_a_write(call: Call, say: Say) -> str | None:
    """Give a first line such as "Post created", which the title under it would otherwise displace."""
    first_line = (call.text or "").lstrip()[:_LONGEST_OUTCOME].partition("\n")[0]
    return summarize_text(first_line, say) if _REPORTS_A_WRITE.search(first_line) else None


def _what_is_new(record: dict[str, Any], call: Call, say: Say) -> str | None:
    """Give the start of a record's text, or else its plain members, less what the call itself gave."""
    while key := subject_key(record):
        if isinstance(message := record.get("message"), str) and message.strip():
            return summarize_text(message, say)
        outcome = {name: value for name, value in record.items() if name in ("ok", "success")}
        if outcome and "get" not in words_of(call.tool or ""):
            return summarize_members(outcome, say)
        record = record[key]
    asked = list(call.args.values())
    others = {key: value for key, value in record.items() if value not in asked}
    fields = Fields.of_record(others)
    # A call that gave the title, and not the number, has made the record or looked it up.
    name, title = identifier_in_words(fields), words_in_role(Fields.of_record(record), "title")
    if name and title:
        return f"{name} {title}"
    body = fields.get("body")
    if body and not body.depth and (text := words_in_role(fields, "body")):
        return summarize_text(text, say)
    plain = {key: value for key, value in others.items() if not isinstance(value, dict | list)}
    return summarize_members(plain if _say_enough(plain, others) else others, say) if others else None


def _say_enough(plain: dict[str, Any], others: dict[str, Any]) -> bool:
    """Switches and times say less than the objects beside them, and a value or two less than a list."""
    telling = [field for field in Fields.of_record(plain).all if field.type in ("text", "number", "amount")]
    has_a_list = any(map(is_counted, others.values()))
    return len(telling) > _FEW_VALUES if has_a_list else bool(telling)
