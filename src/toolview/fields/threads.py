"""Whether records are messages: each with a time, a text, and a person or a level."""

from toolview.fields import vocabulary
from toolview.fields.field import Field
from toolview.fields.roles import Fields

_LEAST_FILLED = 0.75
"""Where more records have no text, they are events, which their other fields explain."""
_TEXT_OF_A_LOG = ("line", "message", "msg")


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
    if fields.get("title"):
        return who is not None and who.key in vocabulary.SENDER
    return who is not None or body.key in _TEXT_OF_A_LOG or "log" in fields.things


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
