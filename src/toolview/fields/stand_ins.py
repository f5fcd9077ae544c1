"""What the rows of a list are known by, where no field is named like a title or a text."""

import re

from toolview.fields import vocabulary
from toolview.fields.dullness import is_for_a_program, is_sparse
from toolview.fields.field import Field
from toolview.fields.repeats import compared_texts
from toolview.fields.roles import Fields

_BETWEEN_PARTS_OF_AN_ADDRESS = re.compile(r"[/?&=#.]")


def stand_in_for_a_title(fields: Fields, others: list[Field]) -> Field | None:
    """Take a column such as `table_name`, or else the rows' text, or else the first column of words."""
    texts = [field for field in others if field.type == "text" and not field.is_a_detail]
    texts = [field for field in texts if field.key not in vocabulary.STATUS]
    names = [field for field in texts if field.key.endswith(("name", "title", "path", "file"))]
    names = [field for field in names if not is_sparse(field) and not is_for_a_program(field)]
    named = min(names, key=lambda field: field.names_a_person, default=None)
    body = fields.get("body")
    # A commit's message is its title, whatever names stand beside it.
    if body and not body.is_constant and not is_sparse(body) and (named is None or body.key == "message"):
        return body
    filled = (field for field in texts if field.is_in_every_row and not field.is_an_id)
    filled = (field for field in filled if field.words[-1] not in vocabulary.MEASURE_WORDS)
    return named or next(filled, None)


def stand_in_for_a_body(fields: Fields, others: list[Field]) -> Field | None:
    """Take the one long text that each row has, whatever it is called."""
    if fields.get("title") or fields.get("body"):
        return None
    texts = [field for field in others if field.type == "prose" and field.is_in_every_row and not field.depth]
    texts = [field for field in texts if not is_for_a_program(field) and not field.is_advice]
    return texts[0] if len(texts) == 1 else None


def address_that_rows_are_about(fields: Fields) -> Field | None:
    """Take the `url` of a request or a webhook, even that of an API, but not a record's own address."""
    if fields.get("title") or fields.get("body"):
        return None
    addresses = (
        field for field in fields.all if field.key == "url" and field.type in ("link", "text", "prose")
    )
    address = next((field for field in addresses if not field.depth or field.path[-2] == "request"), None)
    if address is None or address.is_constant or not address.is_in_every_row:
        return None
    others = (field for field in fields.all if field is not address and not field.is_constant)
    return None if any(_is_spelled_in(field, address) for field in others) else address


def _is_spelled_in(field: Field, address: Field) -> bool:
    """A record's own address holds its id or its name, as "…/orders/7" does."""
    if field.type in ("link", "nested", "prose"):
        return False
    pairs = zip(compared_texts(field), compared_texts(address), strict=True)
    return all(
        url.endswith(f"/{text}") or text in _BETWEEN_PARTS_OF_AN_ADDRESS.split(url) for text, url in pairs
    )
