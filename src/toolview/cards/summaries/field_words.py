"""One field of a record in words, for a row or a heading."""

from toolview.fields.field import Field, Role
from toolview.fields.readable_forms import in_words, readable_form
from toolview.fields.roles import Fields


def words_in_role(fields: Fields, role: Role) -> str | None:
    """Give what one record has in a role."""
    field = fields.get(role)
    return words_of_field(field) if field else None


def identifier_in_words(fields: Fields) -> str | None:
    field, words = fields.get("identifier"), words_in_role(fields, "identifier")
    return f"#{words}" if field and field.type in ("number", "amount") else words


def words_of_field(field: Field) -> str:
    return readable_form(field)(field.values[0]) or in_words(field.values[0])
