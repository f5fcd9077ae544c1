"""Which fields tell a reader something, and in which order."""

import re
from typing import Any

from toolview.core import exact_json
from toolview.core.record_keys import normalize_key
from toolview.fields import vocabulary
from toolview.fields.dullness import (
    MADE_BY_A_PROGRAM,
    dullness,
    is_a_setting,
    is_asked_for,
    is_for_a_program,
    is_for_people,
    is_sparse,
    only_dates_a_change,
)
from toolview.fields.field import Field, Role
from toolview.fields.moments import moment_of
from toolview.fields.problems import is_a_bad_status
from toolview.fields.readable_forms import in_words, readable_text, time_in_words
from toolview.fields.roles import Fields

_BEFORE_THE_TIME = 3
"""How many other columns may stand before the time."""
_COMPARED_ROWS = 200
_FEW_FACTS = 4
_FEW_COLUMNS = 10
_IN_ITS_NAME = ("type", "displayvalue", *vocabulary.FIRST_NAME, *vocabulary.LAST_NAME)
_LONGEST_LEADING_ID = 24
_LONGEST_FOREIGN_ID = 12
_LONGEST_NESTED_CELL = 120
# "src/cart.ts"
_SOURCE_FILE = re.compile(r"/[\w.-]+\.[a-z]{1,5}$")


def telling_columns(fields: Fields) -> list[Field]:
    """Give the columns that tell the rows apart, the most telling first. None repeats another."""
    others = [field for field in fields.all if field.role is None and _may_tell(field)]
    others = [field for field in others if not field.is_constant]
    title = _unless_constant(fields, "title") or _stand_in_for_a_title(fields, others)
    if fields.get("identifier"):
        others = [field for field in others if field.type != "hash"]
    who, body = _unless_constant(fields, "who"), _unless_constant(fields, "body")
    identifier = fields.get("identifier") or _take(others, _id_like(fields, others))
    explaining = [*others, *filter(None, [body])]
    problems = [field for field in explaining if _says_what_is_wrong(field, fields)]
    echoes = [field for field in others if any(_echoes(field, name) for name in (title, identifier))]
    others = [field for field in others if field not in echoes]
    others.sort(
        key=lambda field: (
            dullness(field),
            _place_in_a_name(field),
            not is_asked_for(field),
            not is_for_people(field),
        )
    )
    # After a start and an end, a further time says little.
    times = [field for field in others if field.type == "time" and not is_asked_for(field)]
    changes = [field for field in times if fields.get("when") and only_dates_a_change(field)]
    echoes = [*[field for field in times if field not in changes][1:], *changes, *echoes]
    if sum(not _is_for_programs_only(field) for field in others) + bool(title) > 1:
        echoes = [field for field in echoes if not _is_for_programs_only(field)]
        others = [field for field in others if not _is_for_programs_only(field)]
    others = [field for field in others if field not in echoes]
    # A name such as "checkout.5feceb66ffc86f38" only tells the rows apart.
    if body and fields.get("title") and not _has_a_worded_title(fields):
        echoes, title = [*filter(None, [title]), *echoes], None
    # Who and when are read together, and an end comes after its start.
    before_the_time = [field for field in others if dullness(field) == 0 and field.type != "time"]
    first = [] if who else before_the_time[:_BEFORE_THE_TIME]
    ranked = [
        # Rows with no name, such as a day's prices, are known by their time.
        None if identifier or title else _unless_constant(fields, "when"),
        identifier,
        title,
        fields.get("status"),
        *problems,
        *[field for field in others if _says_how_urgent(field)][:1],
        *_place_in_the_source(others),
        *[field for field in others if field.key in vocabulary.KEY_FACT_WORDS and not dullness(field)][:1],
        # Rows that have no title, such as documents, are known by their text.
        None if _has_a_worded_title(fields) or is_sparse(body) else body,
        who,
        *first,
        _unless_constant(fields, "when"),
        body if body and body.type == "text" else None,
        *(field for field in others if dullness(field) == 0),
        *(field for field in others if dullness(field) == 1),
        body,
        *others,
        *echoes,
    ]
    columns = _without_repeats([field for field in ranked if field])
    return _with_what_tells_apart(columns, fields)


def _is_for_programs_only(field: Field) -> bool:
    """Take what is no column even where there is room: another record's long id, or a cell of depths."""
    if field.type == "nested":
        words = in_words(field.filled[0])
        return "…" in words or len(words) > _LONGEST_NESTED_CELL
    is_long = len(str(field.filled[0])) > _LONGEST_FOREIGN_ID
    return (
        is_long
        and is_for_a_program(field)
        and not is_asked_for(field)
        and (bool(field.depth) or field.key not in vocabulary.ID_WORDS)
    )


def _place_in_a_name(field: Field) -> int:
    if field.key in vocabulary.FIRST_NAME:
        return 0
    return 1 if field.key in vocabulary.LAST_NAME else 2


def _says_what_is_wrong(field: Field, fields: Fields) -> bool:
    """Take an error, or a message that stands beside a bad status."""
    status = fields.get("status")
    is_beside = status and field.words[-1] in vocabulary.EXPLANATION and field.path[:-1] == status.path[:-1]
    if field.key in vocabulary.EXPLANATION and normalize_key(field.path[0]) in vocabulary.PROBLEM:
        return True
    if field.key in vocabulary.FAILURE_COUNT and field.type == "number":
        return True
    return field.key in vocabulary.PROBLEM or bool(
        status and is_beside and any(map(is_a_bad_status, status.filled))
    )


def _says_how_urgent(field: Field) -> bool:
    if field.depth or field.type not in ("text", "named"):
        return False
    is_named_so = field.words[-1] in vocabulary.URGENCY_WORDS
    return is_named_so or all(normalize_key(text) in vocabulary.URGENCIES for text in _texts(field))


def _place_in_the_source(fields: list[Field]) -> list[Field]:
    """Find the file and the line that each row is about, whatever the file's column is called."""
    line = next((f for f in fields if f.key in vocabulary.LINE and f.type == "number" and not f.depth), None)
    texts = [field for field in fields if field.type == "text"] if line else []
    file = next((field for field in texts if all(map(_SOURCE_FILE.search, _texts(field)))), None)
    return [file, line] if file and line else []


def _echoes(field: Field, name: Field | None) -> bool:
    """Say whether a column only spells each row's name again, as a slug or a file's path does."""
    if name is None or field.type != "text" or name.type != "text" or field.key in vocabulary.EMAIL:
        return False
    pairs = list(zip(_texts(name), _texts(field), strict=True))
    if all(len(text) > 3 and text in word for word, text in pairs):
        return True
    return all(len(word) > 3 and normalize_key(word) in normalize_key(text) for word, text in pairs)


def _has_a_worded_title(fields: Fields) -> bool:
    title = fields.get("title")
    return title is not None and not MADE_BY_A_PROGRAM.search(_texts(title)[0])


def shared_fields(fields: Fields, shown: list[Field]) -> list[Field]:
    """Give what is the same in every row, and still worth a word."""
    is_shown = set(shown)
    constant = [field for field in fields.all if field.is_constant and field not in is_shown]
    facts = [field for field in constant if is_a_fact(field) and field.values[0] and not field.is_a_detail]
    facts = [field for field in facts if field.depth < 2 and not is_for_a_program(field)]
    if len(fields.all) > _FEW_COLUMNS:
        facts = [
            field for field in facts if not is_a_setting(field) and field.values[0] not in ("0", "false")
        ]
        unsought = [
            field for field in facts if not field.role and not _is_sought(field) and not _is_a_code(field)
        ]
        facts = [field for field in facts if field not in unsought[_FEW_FACTS:]]
        # In a service's whole records, a switch or a number that never differs is a setting or a code.
        facts = [
            field
            for field in facts
            if not _is_a_code(field) or (_is_sought(field) and field.words[-1] != "code")
        ]
    facts = [field for field in facts if field.type not in ("prose", "nested")]
    return sorted(
        facts,
        key=lambda field: (field.role not in ("title", "status"), dullness(field), not _is_sought(field)),
    )


def _is_a_code(field: Field) -> bool:
    return (
        field.type in ("switch", "number")
        or field.values[0] == "true"
        or exact_json.is_number_text(str(field.values[0]))
    )


def telling_facts(fields: Fields, *, with_false: bool) -> list[Field]:
    """Give the fields of one record that have no role and are worth showing, the most telling first."""
    others = [field for field in fields.all if field.role is None and not field.is_a_detail]
    facts = [f for f in others if is_a_fact(f) or is_asked_for(f) or (with_false and _is_off(f))]
    is_small = len(others) <= _FEW_COLUMNS
    facts = [field for field in facts if dullness(field) < 3 or (is_small and len(facts) <= _FEW_FACTS)]
    facts = _without_other_spellings(_without_equal_totals(facts), fields)
    facts.sort(key=lambda f: (f.key not in vocabulary.PROBLEM, dullness(f), not _is_sought(f)))
    with_roles = [field for field in fields.all if field.role]
    return [field for field in _without_repeats(with_roles + facts) if field.role is None]


def telling_details(fields: Fields) -> list[Field]:
    """Give what more the objects in a record say than their names, such as an applicant's address."""
    details = [
        field for field in fields.all if field.is_a_detail and is_a_fact(field) and is_for_people(field)
    ]
    kept = _without_repeats([field for field in fields.all if not field.is_a_detail] + details)
    return [field for field in kept if field.is_a_detail]


def own_id(fields: Fields) -> list[Field]:
    """Give the id that the next call will need, however little it says, unless the heading has one."""
    keys = (*vocabulary.ID_WORDS, *(thing + "id" for thing in fields.things))
    ids = [field for field in fields.all if field.key in keys and not field.is_a_detail]
    ids = sorted(
        (field for field in ids if field.path[0] in fields.things or not field.depth), key=lambda f: f.depth
    )
    own = [field for field in ids if field.filled and field.is_an_unreadable_id]
    return [] if fields.get("identifier") else own[:1]


def _is_off(field: Field) -> bool:
    return field.type == "switch" or field.values == [0]


def _without_equal_totals(facts: list[Field]) -> list[Field]:
    """Keep `total` alone, where `net_total` and `base_total` have the same value."""
    totals = [field for field in facts if field.words[-1] == "total"]
    plainest = {str(field.values[0]): field for field in sorted(totals, key=lambda each: -len(each.key))}
    return [field for field in facts if field not in totals or field in plainest.values()]


def _without_other_spellings(facts: list[Field], fields: Fields) -> list[Field]:
    """Leave out `emailLowerCase` beside `email`, and the parts of a name that the heading has joined."""
    title = fields.get("title")
    joined = (*vocabulary.FIRST_NAME, *vocabulary.LAST_NAME) if title and title.is_joined else ()
    values = {field.path: str(field.values[0]).lower() for field in fields.all if field.type == "text"}

    def respells(field: Field) -> bool:
        *around, key = field.path
        plainer = ((*around, key[:end]) for end in range(1, len(key)))
        return field.path in values and any(values.get(path) == values[field.path] for path in plainer)

    return [field for field in facts if not respells(field) and (field.depth or field.key not in joined)]


def _is_sought(field: Field) -> bool:
    is_a_mail_address = field.type == "text" and "email" in field.words
    return field.type == "named" or is_a_mail_address or is_for_people(field) or is_asked_for(field)


def most_telling_first(fields: list[Field], *, by_name: bool = True) -> list[Field]:
    """With `by_name`, of two fields that are otherwise alike, the one that is named for people goes first."""

    def place(field: Field) -> tuple[int, bool]:
        return -1 if field.role in ("identifier", "status") else dullness(
            field
        ), by_name and not is_for_people(field)

    return sorted(fields, key=place)


def is_a_fact(field: Field) -> bool:
    return _may_tell(field) and not field.is_an_unreadable_id and field.values[0] is not False


def _may_tell(field: Field) -> bool:
    if field.is_a_detail and (field.type != "text" or field.is_an_id or field.key in _IN_ITS_NAME):
        return False
    return not field.is_plumbing and not _lists_access_keys(field)


def _lists_access_keys(field: Field) -> bool:
    """Take a column such as `apiKey`. One record's key may be what was asked for."""
    is_named_so = len(field.words) > 1 and field.words[-1] in ("key", "secret")
    return is_named_so and len(field.values) > 1 and bool(MADE_BY_A_PROGRAM.search(str(field.filled[0])))


def _unless_constant(fields: Fields, role: Role) -> Field | None:
    field = fields.get(role)
    return None if field is None or field.is_constant else field


def _take(fields: list[Field], field: Field | None) -> Field | None:
    if field:
        fields.remove(field)
    return field


def _stand_in_for_a_title(fields: Fields, others: list[Field]) -> Field | None:
    """Take a column such as `table_name`, or else the rows' text, or else the first column of words."""
    texts = [field for field in others if field.type == "text" and not field.is_a_detail]
    texts = [field for field in texts if field.key not in vocabulary.STATUS]
    names = [field for field in texts if field.key.endswith(("name", "title", "path", "file"))]
    names = [field for field in names if not is_sparse(field) and not is_for_a_program(field)]
    named = min(names, key=lambda field: field.names_a_person, default=None)
    body = _unless_constant(fields, "body")
    # A commit's message is its title, whatever names stand beside it.
    if body and not is_sparse(body) and (named is None or body.key == "message"):
        return body
    filled = (field for field in texts if len(field.filled) == len(field.values) and not field.is_an_id)
    filled = (field for field in filled if field.words[-1] not in vocabulary.MEASURE_WORDS)
    return _take(others, named or next(filled, None))


def _id_like(fields: Fields, others: list[Field]) -> Field | None:
    """Find a readable id of another name than `id`, such as `order_id`, that each row has for itself."""
    has_its_own = any(field.key == "id" and field.depth == 0 for field in fields.all)
    ids = [f for f in others if f.is_an_id and f.depth == 0 and (f.key == "id" or not has_its_own)]
    short = [field for field in ids if max(map(len, _texts(field))) <= _LONGEST_LEADING_ID]
    # A long number says no more to a reader than a UUID does.
    readable = [
        field for field in short if not all(len(text) > 12 and text.isdecimal() for text in _texts(field))
    ]
    return next((field for field in readable if _tell_apart([field])), None)


def _without_repeats(columns: list[Field]) -> list[Field]:
    kept: dict[tuple[Any, ...], Field] = {}
    for column in dict.fromkeys(columns):
        # Two counts or switches that agree by chance are still two facts.
        may_agree = column.type in ("number", "amount", "switch", "nested") and not column.is_an_id
        kept.setdefault(_compared_figures(column) if may_agree else _compared(column), column)
    return list(kept.values())


def _compared_figures(column: Field) -> tuple[Any, ...]:
    """Where `rate` and `base_rate` agree in several rows, that is no chance."""
    is_money = column.words[-1] in (*vocabulary.KEY_FACT_WORDS, "rate") and column.type in (
        "number",
        "amount",
    )
    return (column.words[-1], *_texts(column)) if is_money and len(column.values) > 1 else (column,)


def _compared(column: Field) -> tuple[Any, ...]:
    if column.type == "time":
        # One moment in two zones is two facts.
        return tuple(
            moment and time_in_words(moment, with_seconds=True)
            for moment in map(moment_of, column.values[:_COMPARED_ROWS])
        )
    # In one record, such as a failed test's, the case may be the news.
    return tuple(map(str.lower, _texts(column))) if len(column.values) > 1 else _texts(column)


def _texts(column: Field) -> tuple[str, ...]:
    return tuple(readable_text(value) or repr(value) for value in column.values[:_COMPARED_ROWS])


def _tell_apart(columns: list[Field]) -> bool:
    rows = list(zip(*map(_texts, columns), strict=True))
    return bool(rows) and len(set(rows)) == len(rows)


def _with_what_tells_apart(columns: list[Field], fields: Fields) -> list[Field]:
    """Add the rows' id or address: last, where there is room, or first, if nothing else tells them apart."""
    is_a_column = set(columns)
    spare = [f for f in fields.all if f not in is_a_column and not f.is_a_detail and f.type != "empty"]
    own_ids = [field for field in spare if field.key in vocabulary.ID_WORDS and field.depth == 0][:1]
    # An address that is no web page, such as "/calendars/shop/", is what the next call will ask for.
    own_ids = (
        own_ids or [f for f in spare if f.key in vocabulary.WEB_LINK and f.type == "text" and not f.depth][:1]
    )
    if _tell_apart(columns):
        # A title or an identifier carries the link.
        if fields.get("identifier"):
            return columns
        link = [] if fields.get("title") else [field for field in spare if field.role == "link"]
        return columns + link + own_ids
    candidates = [*(field for field in spare if field.role == "link"), *own_ids, *spare]
    key = next((field for field in candidates if _tell_apart([field])), None)
    return [key, *columns] if key else columns or spare
