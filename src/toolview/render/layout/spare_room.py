"""A record's id and addresses, which say little but are what the next call needs. They take spare lines."""

import re

from toolview.core.text import split_lines
from toolview.fields import ranking, vocabulary
from toolview.fields.field import Field
from toolview.fields.request import Request
from toolview.fields.roles import Fields, is_an_api_address
from toolview.render.layout.record_facts import own_fields
from toolview.render.layout.shared_lines import lines_wanted

_LINES_UNDER_A_HEAD = 16
_LINES_OVER_A_SECTION = 2
_CHARACTERS_A_LINE = 100
_MOST_ADDRESSES = 3
# "file:///srv/tea.png" or "redis://queue:6379", but none with a password
_OTHER_ADDRESS = re.compile(r"(?!gid:)[a-z][a-z0-9+]{1,20}://[^\s@{]+")
_FIELDS_OF_A_SERVICES_RECORD = 24
"""A record with more has many addresses, and nothing says which of them matter."""


def id_and_addresses(fields: Fields, drawn: list[Field], request: Request) -> list[Field]:
    """Give those that are news, as far as the `drawn` fields leave room for them."""
    own = own_fields(fields)
    wanted = ranking.own_id(fields) or list(filter(_lists_new_ids, own))
    if len(own) <= _FIELDS_OF_A_SERVICES_RECORD:
        wanted = wanted or _its_only_id(own)
        wanted += list(filter(_is_for_readers, fields.all))[:_MOST_ADDRESSES]
    seen = [field.values[0] for field in fields.all if field.role or field in drawn]
    news = []
    for field in wanted:
        if field.values[0] not in seen and not request.has_the_value(field.values[0]):
            news.append(field)
            seen.append(field.values[0])
    room = _LINES_UNDER_A_HEAD - sum(map(_lines_of, drawn))
    return news[: max(room, 0)]


def _its_only_id(own: list[Field]) -> list[Field]:
    """Find the `conn_id` of a connection. A record that has a name goes by that."""
    if any(field.role in ("title", "identifier") for field in own):
        return []
    ids = [field for field in own if field.is_an_id and field.filled and not field.depth]
    return ids if len(ids) == 1 and ids[0].key not in (*vocabulary.OF_EVERY_ANSWER, "traceid") else []


def _is_for_readers(field: Field) -> bool:
    if field.depth > 1 or field.is_a_side_link:
        return False
    if field.type == "link":
        return not field.is_a_detail and not is_an_api_address(field)
    return field.type == "text" and _OTHER_ADDRESS.fullmatch(str(field.values[0])) is not None


def _lists_new_ids(field: Field) -> bool:
    return field.is_an_id and bool(field.filled) and field.words[0] in ("inserted", "created", "new")


def _lines_of(field: Field) -> int:
    value = field.values[0]
    if field.type == "prose" and isinstance(value, str):
        start = value[: _LINES_UNDER_A_HEAD * _CHARACTERS_A_LINE]
        return sum(1 + len(line) // _CHARACTERS_A_LINE for line in split_lines(start))
    lines = lines_wanted(field)
    return lines + _LINES_OVER_A_SECTION if lines > 1 else 1
