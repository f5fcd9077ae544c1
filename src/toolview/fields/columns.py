"""Which fields of a list tell its rows apart, and in which order."""

import re

from toolview.core.record_keys import normalize_key
from toolview.fields import key_words, vocabulary
from toolview.fields.dullness import (
    MADE_BY_A_PROGRAM,
    dullness,
    is_asked_for,
    is_for_a_program,
    is_for_people,
    is_sparse,
    only_dates_a_change,
)
from toolview.fields.field import Field, Role
from toolview.fields.problems import is_a_bad_status
from toolview.fields.ranking import may_tell
from toolview.fields.readable_forms import in_words
from toolview.fields.repeats import (
    compared_texts,
    without_repeats,
)
from toolview.fields.roles import Fields, is_a_web_page, is_an_api_address, is_the_address_of_a_file
from toolview.fields.stand_ins import address_that_rows_are_about, stand_in_for_a_body, stand_in_for_a_title

_BEFORE_THE_TIME = 3
"""How many other columns may stand before the time."""
_LONGEST_LEADING_ID = 24
_LONGEST_FOREIGN_ID = 12
_LONGEST_NESTED_CELL = 120
_HOST = re.compile(r"https?://([^/?#]+)")
# "src/cart.ts"
_SOURCE_FILE = re.compile(r"/[\w.-]+\.[a-z]{1,5}$")


def telling_columns(fields: Fields) -> list[Field]:
    """Give the columns that tell the rows apart, the most telling first. None repeats another."""
    others = [field for field in fields.all if field.role is None and may_tell(field)]
    others = [field for field in others if not field.is_constant]
    title = _unless_constant(fields, "title") or _take(others, stand_in_for_a_title(fields, others))
    if fields.get("identifier"):
        others = [field for field in others if field.type != "hash"]
    who = _unless_constant(fields, "who")
    body = _unless_constant(fields, "body")
    address = None
    if title is None or not _tell_apart([title]):
        body = body or _take(others, stand_in_for_a_body(fields, others))
        address = address_that_rows_are_about(fields)
    identifier = fields.get("identifier") or _take(others, _id_like(fields, others))
    explaining = [*others, *filter(None, [body])]
    problems = [field for field in explaining if _says_what_is_wrong(field, fields)]
    last = [field for field in others if any(_echoes(field, name) for name in (title, identifier))]
    others = [field for field in others if field not in last]
    others.sort(key=_place_among_columns)
    last = [*_further_times(fields, others), *last]
    readable = [field for field in others if not _is_never_a_column(field)]
    if len(readable) + bool(title) > 1:
        others, last = readable, [field for field in last if not _is_never_a_column(field)]
    others = [field for field in others if field not in last]
    # A name such as "checkout.5feceb66ffc86f38" only tells the rows apart.
    if body and fields.get("title") and not _has_a_worded_title(fields):
        last, title = [*filter(None, [title]), *last], None
    # Who and when are read together, and an end comes after its start.
    before_the_time = [field for field in others if dullness(field) == 0 and field.type != "time"]
    first = [] if who else before_the_time[:_BEFORE_THE_TIME]
    ranked = [
        # Rows with no name, such as a day's prices, are known by their time.
        None if identifier or _names_the_rows(title, fields) else _unless_constant(fields, "when"),
        identifier,
        title,
        fields.get("status"),
        *problems,
        *_address_as_a_name(address, title, others),
        *[field for field in others if _says_how_urgent(field)][:1],
        *_place_in_the_source(others),
        *[field for field in others if _is_a_key_figure(field)][:1],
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
        address,
        *last,
    ]
    columns = without_repeats([field for field in ranked if field])
    return _with_what_tells_apart(columns, fields)


def _address_as_a_name(address: Field | None, title: Field | None, others: list[Field]) -> list[Field]:
    """A request is known by its address. That is wide, so the status of its response goes before it."""
    if address is None or (title and title.key != "method"):
        return []
    statuses = [field for field in others if "status" in field.words]
    return [*statuses[:1], address]


def _names_the_rows(title: Field | None, fields: Fields) -> bool:
    """A word that stands in for a title and repeats, as the weather of each hour does, names no row."""
    if title is None or title.role:
        return title is not None
    when = fields.get("when")
    opens_with_its_time = when is not None and when is fields.all[0] and _tell_apart([when])
    return not opens_with_its_time or _tell_apart([title])


def _place_among_columns(field: Field) -> tuple[int, int, bool, bool]:
    return dullness(field), _place_in_a_name(field), not is_asked_for(field), not is_for_people(field)


def _further_times(fields: Fields, others: list[Field]) -> list[Field]:
    """After a start and an end, a further time says little, and that of the last change least."""
    times = [field for field in others if field.type == "time" and not is_asked_for(field)]
    changes = [field for field in times if fields.get("when") and only_dates_a_change(field)]
    events = [field for field in times if field not in changes]
    return [*events[1:], *changes]


def _is_never_a_column(field: Field) -> bool:
    """Take what is no column even where there is room: another record's long id, or a cell of depths."""
    if field.type == "nested":
        words = in_words(field.filled[0])
        return "…" in words or len(words) > _LONGEST_NESTED_CELL
    if is_asked_for(field) or (field.key in vocabulary.ID_WORDS and not field.depth):
        return False
    return len(str(field.filled[0])) > _LONGEST_FOREIGN_ID and is_for_a_program(field)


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
    if _lists_problems(field) or (field.key in vocabulary.FAILURE_COUNT and field.type == "number"):
        return True
    return field.key in vocabulary.PROBLEM or bool(
        status and is_beside and any(map(is_a_bad_status, status.filled))
    )


def _lists_problems(field: Field) -> bool:
    return field.key in ("errors", "diagnostics") and field.type == "nested" and not field.depth


def _is_a_key_figure(field: Field) -> bool:
    is_named_so = field.key in vocabulary.KEY_FACT_WORDS or key_words.is_a_sum_of_money(field.words)
    return is_named_so and not dullness(field)


def _says_how_urgent(field: Field) -> bool:
    if field.depth or field.type not in ("text", "named"):
        return False
    is_named_so = field.words[-1] in vocabulary.URGENCY_WORDS
    return is_named_so or all(normalize_key(text) in vocabulary.URGENCIES for text in compared_texts(field))


def _place_in_the_source(fields: list[Field]) -> list[Field]:
    """Find the file and the line that each row is about, whatever the file's column is called."""
    line = next((f for f in fields if f.key in vocabulary.LINE and f.type == "number" and not f.depth), None)
    texts = [field for field in fields if field.type == "text"] if line else []
    file = next((field for field in texts if all(map(_SOURCE_FILE.search, compared_texts(field)))), None)
    return [file, line] if file and line else []


def _echoes(field: Field, name: Field | None) -> bool:
    """Say whether a column only spells each row's name again, as a slug or a file's path does."""
    if name is None or field.type != "text" or name.type != "text" or field.key in vocabulary.EMAIL:
        return False
    pairs = list(zip(compared_texts(name), compared_texts(field), strict=True))
    if all(len(text) > 3 and text in word for word, text in pairs):
        return True
    return all(len(word) > 3 and normalize_key(word) in normalize_key(text) for word, text in pairs)


def _has_a_worded_title(fields: Fields) -> bool:
    title = fields.get("title")
    return title is not None and not MADE_BY_A_PROGRAM.search(compared_texts(title)[0])


def _unless_constant(fields: Fields, role: Role) -> Field | None:
    field = fields.get(role)
    return None if field is None or field.is_constant else field


def _take(fields: list[Field], field: Field | None) -> Field | None:
    if field and field in fields:
        fields.remove(field)
    return field


def _id_like(fields: Fields, others: list[Field]) -> Field | None:
    """Find a readable id of another name than `id`, such as `order_id`, that each row has for itself."""
    has_its_own = any(field.key == "id" and field.depth == 0 for field in fields.all)
    ids = [f for f in others if f.is_an_id and f.depth == 0 and (f.key == "id" or not has_its_own)]
    return next((field for field in ids if _is_readable(field) and _tell_apart([field])), None)


def _is_readable(ids: Field) -> bool:
    texts = compared_texts(ids)
    # A long number says no more to a reader than a UUID does.
    are_long_numbers = all(len(text) > _LONGEST_FOREIGN_ID and text.isdecimal() for text in texts)
    return max(map(len, texts)) <= _LONGEST_LEADING_ID and not are_long_numbers


def _tell_apart(columns: list[Field]) -> bool:
    rows = list(zip(*map(compared_texts, columns), strict=True))
    return bool(rows) and len(set(rows)) == len(rows)


def _names_its_row(field: Field) -> bool:
    """Take the address of a web page, where each row has its own."""
    is_a_page = is_a_web_page(field) and not field.is_a_side_link
    return is_a_page and field.is_in_every_row and _tell_apart([field])


def _leads_to_several_sites(addresses: Field) -> bool:
    """Take the addresses of search hits, where the site says how far to trust each."""
    sites = {site[1] for address in compared_texts(addresses) if (site := _HOST.match(address))}
    return addresses.role == "link" and len(sites) > 1


def _what_the_rows_are_of(columns: list[Field], spare: list[Field], fields: Fields) -> Field | None:
    """Find the address or the long name that rows open with, where no column of words tells them apart."""
    if any(field.role in ("title", "identifier", "body") and field.is_in_every_row for field in columns):
        return None
    words = [field for field in columns if field.type in ("text", "named") and field.role != "status"]
    if any(field.is_in_every_row and _tell_apart([field]) for field in words):
        return None
    first = next((field for field in fields.all if field.type not in ("number", "switch")), None)
    if first not in spare or first.is_an_id or first.type not in ("link", "opaque", "hash"):
        return None
    is_for_programs = is_an_api_address(first) or first.is_a_side_link
    return first if _tell_apart([first]) and not is_for_programs else None


def _only_readable_id(fields: Fields) -> list[Field]:
    """Take a column such as `Library ID`, where the rows have no other id and each has its own."""
    ids = [field for field in fields.all if field.is_an_id and not field.depth]
    is_readable = len(ids) == 1 and ids[0].type == "text" and ids[0].is_in_every_row
    return ids if is_readable and _tell_apart(ids) else []


def _with_what_tells_apart(columns: list[Field], fields: Fields) -> list[Field]:
    """Add the rows' id or address: last, where there is room, or first, if nothing else tells them apart."""
    is_a_column = set(columns)
    spare = [f for f in fields.all if f not in is_a_column and not f.is_a_detail and f.type != "empty"]
    own_ids = [field for field in spare if field.key in fields.keys_of_its_id and field.depth == 0][:1]
    # An address that is no web page, such as "/calendars/shop/", is what the next call will ask for.
    own_ids = (
        own_ids or [f for f in spare if f.key in vocabulary.WEB_LINK and f.type == "text" and not f.depth][:1]
    )
    only_id = [field for field in _only_readable_id(fields) if field in spare]
    own_ids = own_ids or only_id
    addresses = [field for field in spare if field.role == "link" or is_the_address_of_a_file(field)]
    # A title or an identifier carries the link. One that all rows share is no column, and cannot.
    is_linked = any(field.role in ("title", "identifier") for field in columns)
    links = list(filter(_leads_to_several_sites, addresses)) if is_linked else addresses
    # Numbers tell rows apart, and do not say what each row is.
    are_numbers = all(field.type in ("number", "amount") and not field.is_an_id for field in columns)
    if columns and are_numbers and not addresses and (names := [*filter(_names_its_row, spare), *only_id]):
        return [names[0], *columns]
    if name := _what_the_rows_are_of(columns, spare, fields):
        return [name, *columns]
    if _tell_apart(columns):
        return columns if fields.get("identifier") else columns + links + own_ids
    key = next((field for field in [*addresses, *own_ids, *spare] if _tell_apart([field])), None)
    if key:
        return [key, *columns]
    # Some rows are alike in everything. Their addresses still tell the others apart.
    return columns + [field for field in links if not field.is_constant] or spare
