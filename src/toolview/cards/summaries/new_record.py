"""What a row says of a record that its call made: the id, which is the news, and what the record is."""

from toolview.cards import Card, JsonCard
from toolview.cards.summaries.field_words import identifier_in_words, words_in_role
from toolview.cards.summaries.text_lines import SUMMARY_WIDTH
from toolview.core.model import Call
from toolview.core.record_keys import find_key, has_any_key
from toolview.core.text import one_line
from toolview.fields.names import is_a_record, name_of
from toolview.fields.operations import operation_of
from toolview.fields.ranking import own_id
from toolview.fields.readable_forms import readable_text
from toolview.fields.request import Request
from toolview.fields.roles import Fields
from toolview.fields.subjects import subject_key

_MESSAGE = ("message", "msg")
_START_OF_AN_ID = 13


def summarize_new_record(card: Card, call: Call) -> str | None:
    fields = _fields_of_a_new_record(card, call)
    if fields is None:
        return None
    body = fields.get("body")
    name = words_in_role(fields, "title") or (body and readable_text(body.values[0]))
    identifier = identifier_in_words(fields)
    new_id = identifier or next((name_of(field.values[0]) for field in own_id(fields)), None)
    if not name or not new_id or new_id.lstrip("#") in map(str, call.args.values()):
        return None
    after = list(filter(None, [words_in_role(fields, "status")]))
    if identifier:
        name = " ".join(dict.fromkeys([identifier, name]))
    else:
        # A long id would push the name off a narrow row.
        after.append(f"id: {one_line(new_id, _START_OF_AN_ID)}")
    room = SUMMARY_WIDTH - sum(len(f" · {words}") for words in after)
    return " · ".join([one_line(name, room), *after])


def _fields_of_a_new_record(card: Card, call: Call) -> Fields | None:
    """Give None for a receipt such as {"id": 7, "message": "Saved."}, which says enough by itself."""
    # The card's own summary says that it is partial.
    if not isinstance(card, JsonCard) or not is_a_record(card.value) or card.is_partial:
        return None
    request = Request.of(operation_of(call), {})
    if not request.makes_a_record:
        return None
    record = card.value
    while not has_any_key(record, _MESSAGE) and (key := subject_key(record)):
        record, request = record[key], request.about(key)
    fields = Fields.of_record(record, card.roles if record is card.value else None, request)
    # A message that the call itself gave is what it posted.
    has_a_message = find_key(record, _MESSAGE, lambda message: message not in call.args.values())
    is_a_receipt = has_a_message and not fields.get("title") and not fields.get("who")
    return None if is_a_receipt else fields
