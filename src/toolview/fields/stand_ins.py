"""What the rows of a list are known by, where no field is named like a title."""

from toolview.fields import vocabulary
from toolview.fields.dullness import is_for_a_program, is_sparse
from toolview.fields.field import Field
from toolview.fields.roles import Fields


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
