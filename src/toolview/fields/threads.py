"""Whether records are messages: each with a time, a text, and a person or a level."""

from toolview.fields import key_words, vocabulary
from toolview.fields.field import Field
from toolview.fields.roles import Fields

_LEAST_FILLED = 0.75
"""Where more records have no text, they are events, which their other fields explain."""
_TEXT_OF_A_LOG = ("line", "message", "msg")
_TEXT_OF_A_MESSAGE = (*_TEXT_OF_A_LOG, "body", "text", "comment", "content")
_MOST_FACTS = 3


def is_a_thread(fields: Fields) -> bool:
    when, body = fields.get("when"), fields.get("body")
    if (
        not when
        or not body
        or body.key == "description"
        or len(body.filled) < _LEAST_FILLED * len(body.values)
    ):
        return False
    identifier, status, who = fields.get("identifier"), fields.get("status"), speaker_of(fields)
    # Commits and issues have an author, a time and a text too, but are looked up and not read in turn.
    is_a_commit = identifier and (identifier.type == "hash" or identifier.key in vocabulary.HASH)
    if is_a_commit or (status and not _is_a_level(status)):
        return False
    # Findings have a time and a message too, and are looked up by their place.
    if not who and any(field.key in vocabulary.LINE and field.type == "number" for field in fields.all):
        return False
    if sum(map(_is_a_fact_of_its_own, fields.all)) > _MOST_FACTS and body.key not in _TEXT_OF_A_MESSAGE:
        return False
    if fields.get("title"):
        return who is not None and who.key in vocabulary.SENDER
    return who is not None or body.key in _TEXT_OF_A_LOG or "log" in fields.things


def _is_a_fact_of_its_own(field: Field) -> bool:
    """Take a time entry's hours and project, beside which its note is only a remark."""
    is_its_own = field.role is None and not field.depth and not field.is_a_detail and not field.is_plumbing
    return is_its_own and key_words.is_for_people(field.words)


def _is_a_level(status: Field) -> bool:
    names = {str(value).lower() for value in status.filled}
    return status.key in vocabulary.LEVEL or (len(names) > 1 and names <= set(vocabulary.LEVEL_NAMES))


def speaker_of(fields: Fields) -> Field | None:
    """Find who wrote each message, if only by an id."""
    ids = (
        field for field in fields.all if field.key in vocabulary.WHO and field.depth == 0 and _is_an_id(field)
    )
    return fields.get("who") or next(ids, None)


def _is_an_id(field: Field) -> bool:
    return bool(field.filled) and not any(isinstance(value, dict | list | bool) for value in field.filled)
