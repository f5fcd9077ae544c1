"""Fields that only repeat another, and so are shown once."""

from typing import Any

from toolview.fields import vocabulary
from toolview.fields.field import Field
from toolview.fields.moments import moment_of
from toolview.fields.readable_forms import readable_text, time_in_words
from toolview.fields.roles import Fields

_COMPARED_ROWS = 200
_LONGEST_KEY = 60


def without_repeats(columns: list[Field]) -> list[Field]:
    kept: dict[tuple[Any, ...], Field] = {}
    by_name = {(*column.path[:-1], *column.words): column for column in columns}
    for column in dict.fromkeys(columns):
        # Two counts or switches that agree by chance are still two facts.
        may_agree = column.type in ("number", "amount", "switch", "nested") and not column.is_an_id
        if not _repeats_a_figure(column, by_name):
            kept.setdefault((column,) if may_agree else _compared(column), column)
    return list(kept.values())


def _repeats_a_figure(column: Field, by_name: dict[tuple[str, ...], Field]) -> bool:
    """Take `base_rate` where it equals `rate` in several rows."""
    if len(column.values) < 2 or column.type not in ("number", "amount"):
        return False
    plainer = by_name.get((*column.path[:-1], *column.words[1:]))
    return plainer is not None and compared_texts(plainer) == compared_texts(column)


def _compared(column: Field) -> tuple[Any, ...]:
    if column.type == "time":
        # One moment in two zones is two facts.
        moments = map(moment_of, column.values[:_COMPARED_ROWS])
        return tuple(moment and time_in_words(moment, with_seconds=True) for moment in moments)
    # In one record, such as a failed test's, the case may be the news.
    return tuple(map(str.lower, compared_texts(column))) if len(column.values) > 1 else compared_texts(column)


def compared_texts(column: Field) -> tuple[str, ...]:
    return tuple(readable_text(value) or repr(value) for value in column.values[:_COMPARED_ROWS])


def without_equal_totals(facts: list[Field]) -> list[Field]:
    """Keep `total` alone, where `net_total` and `base_total` have the same value."""
    totals = [field for field in facts if field.words[-1] == "total"]
    plainest = {str(field.values[0]): field for field in sorted(totals, key=lambda each: -len(each.key))}
    return [field for field in facts if field not in totals or field in plainest.values()]


def without_other_spellings(facts: list[Field], fields: Fields) -> list[Field]:
    """Leave out `emailLowerCase` beside `email`, and the parts of a name that the heading has joined."""
    title = fields.get("title")
    joined = (*vocabulary.FIRST_NAME, *vocabulary.LAST_NAME) if title and title.is_joined else ()
    values = {field.path: str(field.values[0]).lower() for field in fields.all if field.type == "text"}

    def respells(field: Field) -> bool:
        *around, key = field.path
        plainer = ((*around, key[:end]) for end in range(1, min(len(key), _LONGEST_KEY)))
        return field.path in values and any(values.get(path) == values[field.path] for path in plainer)

    return [field for field in facts if not respells(field) and (field.depth or field.key not in joined)]
