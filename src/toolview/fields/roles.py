"""Which field is a record's title, its status, its author and so on."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

from toolview.core.record_keys import key_list, normalize_key
from toolview.fields import vocabulary
from toolview.fields.field import Field, Role
from toolview.fields.flattening import flatten
from toolview.fields.names import name_of
from toolview.fields.problems import is_a_bad_status
from toolview.fields.request import NO_REQUEST, Request
from toolview.fields.unnamed_times import keep_epochs_as_numbers, type_unnamed_times

_HEX = re.compile(r"[0-9a-f]+")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_SHORT_GIT_HASH_LENGTH = 7
_GIT_HASH_LENGTH = 40
_FIELDS_OF_A_THING = 5
_FIELDS_OF_A_LARGE_THING = 10
_NOT_ITS_NAME = (
    *vocabulary.STATUS_WORDS,
    *key_list("first last middle given family class type country city"),
)
_NAMES_OF_A_PERSON = key_list("fullname realname name displayname")
_FINISHED = key_list("completed complete finished done")
_CODE_OF_A_STATE = 3
_LONGEST_FORM_OF_ADDRESS = 3
_LONGEST_ID = 14
_DIGITS_OF_A_DATABASE_ID = 7
_LONGEST_STATUS = 30
_LONGEST_NAME = 80
_AROUND_A_STATUS = key_list("current overall display workflow lifecycle value name label")
# "https://api.example.com/…", "…/rest/api/2/…", "…/v1/…", or a template with "{"
_API_ADDRESS = re.compile(r"//api[.-]|/(?:api|_apis|rest|graphql|v\d[\d.]*)/|\{")
_NO_WEB_PAGE = re.compile(rf"{_API_ADDRESS.pattern}|\.(?:png|jpe?g|gif|svg|git|json)(?:$|\?)")


class Fields:
    """The fields of some records, and those of them that have a role.

    `stated` gives the paths that a recipe names for roles. The other roles go by name and type.
    """

    def __init__(
        self, fields: list[Field], stated: Mapping[str, str] | None = None, request: Request = NO_REQUEST
    ) -> None:
        self.all = fields
        self.things = request.things
        for field in fields if request.named_keys else ():
            field.is_named_by_the_call = field.key in request.named_keys and not field.is_a_detail
        self._by_role: dict[Role, Field] = {}
        for role, path in (stated or {}).items():
            self._give(cast(Role, role), next((f for f in fields if ".".join(f.path) == path), None))
        if "who" not in self._by_role:
            self._give("who", _real_name_of_a_writer(fields))
        if "title" not in self._by_role:
            self._give("title", _name_of_a_person(fields))
        for role, find in _FINDERS.items():
            if role not in self._by_role:
                self._give(role, find([field for field in fields if field.role is None]))
        if (status := self.get("status")) and _is_the_calls_own(status, self.get("title")):
            self._by_role.pop("status").role = None
        if request.asks_for_an_epoch:
            keep_epochs_as_numbers(fields)
        else:
            type_unnamed_times(fields, self.get("when"))

    @classmethod
    def of_record(
        cls, record: Mapping[str, Any], stated: Mapping[str, str] | None = None, request: Request = NO_REQUEST
    ) -> "Fields":
        columns = [(key, [value]) for key, value in record.items()]
        return cls(flatten(columns, request), stated, request)

    @property
    def keys_of_its_id(self) -> tuple[str, ...]:
        """`id` and the like, and `run_id` for the records of `list_runs`."""
        return (*vocabulary.ID_WORDS, *(thing + "id" for thing in self.things))

    def get(self, role: Role) -> Field | None:
        return self._by_role.get(role)

    def _give(self, role: Role, field: Field | None) -> None:
        if field and field.filled:
            field.role = role
            self._by_role[role] = field


def _best(
    fields: Iterable[Field], names: Sequence[str], fits: Callable[[Field], object], *, deepest: int = 0
) -> Field | None:
    """Find the least deep field with the likeliest of these names."""
    named = [f for f in fields if f.key in names and f.depth <= deepest and not f.is_a_detail]
    named.sort(key=lambda field: (field.depth, names.index(field.key)))
    return next(filter(fits, named), None)


def _is_short(field: Field, longest: int) -> bool:
    names = [name_of(value) for value in field.filled]
    return bool(names) and all(name and len(name) <= longest for name in names)


def _identifier(fields: list[Field]) -> Field | None:
    key = _best(fields, vocabulary.IDENTIFIER, lambda f: f.type != "opaque" and _is_short(f, _LONGEST_NAME))
    # Nothing is known as "#0". Such a number counts the record's versions.
    if key and all(name_of(value) == "0" for value in key.filled):
        key = None
    # A commit goes by its hash. A file, which has no message, does not.
    is_a_file = _title(fields) and not _body(fields)
    has_another_id = _best(fields, ("id", "key"), lambda field: field.type == "opaque")
    commit = None if is_a_file or has_another_id else _best(fields, (*vocabulary.HASH, "id"), _is_a_commit)
    return key or commit or _short_id(fields)


def _short_id(fields: list[Field]) -> Field | None:
    own_id = _best(fields, ["id"], lambda field: _is_short(field, _LONGEST_ID))
    return None if own_id and _is_only_for_the_database(own_id, fields) else own_id


def _is_only_for_the_database(own_id: Field, fields: list[Field]) -> bool:
    """Take the id 3404677334 of a record whose page is "…/pull/191". Nobody calls it #3404677334."""
    first = name_of(own_id.values[0]) or ""
    page = _link(fields) if first.isdecimal() and len(first) >= _DIGITS_OF_A_DATABASE_ID else None
    return page is not None and first not in str(page.values[0])


def _is_a_commit(field: Field) -> bool:
    shortest = _GIT_HASH_LENGTH if field.key == "id" else _SHORT_GIT_HASH_LENGTH
    hashes = [value for value in field.filled if isinstance(value, str) and _HEX.fullmatch(value)]
    return len(hashes) == len(field.values) and shortest <= len(hashes[0]) <= _GIT_HASH_LENGTH


def _name_of_a_person(fields: list[Field]) -> Field | None:
    """Join a first and a last name, where that is all the name one record has. A `title` is then a job's."""
    first = _best(fields, vocabulary.FIRST_NAME, lambda field: field.type == "text")
    last = _best(fields, vocabulary.LAST_NAME, lambda field: field.type == "text")
    if not first or not last or len(first.values) > 1:
        return None
    whole_names = [key for key in vocabulary.TITLE if key != "title"]
    if _best(fields, whole_names, lambda field: field.filled):
        return None
    # Otherwise it may be something that the person wrote or asked for, such as a book or a ticket.
    can_be_reached = _best(fields, (*vocabulary.EMAIL, "phone", "company"), bool)
    if _best(fields, ["title"], lambda field: field.filled):
        if not can_be_reached or _body(fields) or _status(fields):
            return None
    elif _body(fields) and not can_be_reached:
        return None
    return Field(("name",), [f"{first.values[0]} {last.values[0]}"], is_joined=True)


def _real_name_of_a_writer(fields: list[Field]) -> Field | None:
    """Beside a text and a time, `real_name` says who wrote it. In any other record, it is the title."""
    name = _best(fields, ["realname"], lambda field: field.type == "text" and field.role is None)
    if name is None or not _best(fields, ["text"], lambda field: field.filled):
        return None
    return name if _when(fields) else None


def _title(fields: list[Field]) -> Field | None:
    readable = _best(fields, vocabulary.TITLE, lambda f: f.type in ("text", "named", "amount", "time"))
    if readable and readable.key == "title" and _is_a_persons_title(readable, fields):
        readable = _best(fields, _NAMES_OF_A_PERSON, lambda field: field.type == "text") or readable
    title = readable or _best(fields, vocabulary.TITLE, lambda f: f.key != "summary" and _is_short(f, 500))
    if title:
        return title
    if display_name := _only_one(fields, lambda field: field.key.endswith("displayname")):
        return display_name
    account = None if _body(fields) else _best(fields, vocabulary.ACCOUNT, lambda field: field.type == "text")
    return account or _only_name(fields) or _other_title(fields)


def _is_a_persons_title(title: Field, fields: list[Field]) -> bool:
    """Take "Dr" or "Ms", and the job of someone who has a first name and a mail address."""
    if _is_short(title, _LONGEST_FORM_OF_ADDRESS):
        return True
    beside = [field for field in fields if field.path[:-1] == title.path[:-1]]
    is_staff = _best(beside, vocabulary.EMAIL, bool) and _best(beside, vocabulary.FIRST_NAME, bool)
    return bool(is_staff) and not _body(beside) and not _status(beside)


def _other_title(fields: list[Field]) -> Field | None:
    """Find a large record's title under a rarer key, or else its first name that is no other record's."""
    own = [field for field in fields if field.depth == 0 and not field.is_a_detail]
    if len(own) < _FIELDS_OF_A_LARGE_THING:
        return None
    texts = [
        field for field in own if field.type == "text" and not field.names_a_person and not field.is_plumbing
    ]
    texts = _without_other_records(texts, own)
    titles = [field for field in texts if field.words[-1] in ("title", "subject") and field.key != "jobtitle"]
    rarer = _best(texts, vocabulary.OTHER_TITLE, bool)
    if titles or rarer or _body(fields):
        return next(iter(titles), rarer)
    names = [field for field in texts if field.words[-1] == "name" and field.words[0] not in _NOT_ITS_NAME]
    return next(iter(names), None)


def _without_other_records(texts: list[Field], own: list[Field]) -> list[Field]:
    """Beside `id` and `list_id`, `list_name` is the list's."""
    if not any(field.key == "id" for field in own):
        return texts
    others = {"".join(field.words[:-1]) for field in own if field.is_an_id and len(field.words) > 1}
    return [field for field in texts if "".join(field.words[:-1]) not in others]


def _only_one(fields: list[Field], fits: Callable[[Field], bool]) -> Field | None:
    """Find the one text of a record's own that fits, unless it names a person."""
    own = [f for f in fields if f.depth == 0 and not f.is_a_detail and f.type == "text" and fits(f)]
    is_of_something_else = own and own[0].words[0] in (*vocabulary.WHO, *vocabulary.STATUS_WORDS)
    return own[0] if len(own) == 1 and not is_of_something_else else None


def _only_name(fields: list[Field]) -> Field | None:
    """Find a field such as `dealname`, in records that have several fields and no other such name."""
    own = [field for field in fields if field.depth == 0 and not field.is_a_detail]
    names = [field for field in own if field.key.endswith(("name", "title")) and field.type == "text"]
    names = [field for field in names if not field.names_a_person and field.key != "jobtitle"]
    names = [field for field in names if field.words[0] not in vocabulary.STATUS_WORDS]
    names = _without_other_records(names, own)
    if len(names) != 1 or names[0].key in (*vocabulary.NO_TITLE, *vocabulary.WHO) or _body(fields):
        return None
    return names[0] if len(own) >= _FIELDS_OF_A_THING else None


def _status(fields: list[Field]) -> Field | None:
    def is_a_word(field: Field) -> bool:
        return field.type == "text" and all(str(value).replace("_", "").isalpha() for value in field.filled)

    def is_a_status(field: Field) -> bool:
        # "404" means something by itself, and "2" only beside its name.
        is_a_small_code = all(str(value).isdecimal() and len(str(value)) < 3 for value in field.filled)
        return _is_short(field, _LONGEST_STATUS) and not is_a_small_code

    own = [
        field for field in fields if field.depth == 0 or normalize_key(field.path[-2]) in vocabulary.STATUS
    ]
    own = [field for field in own if not _is_a_part_of_a_country(field, own)]
    # A finished run says how it went in another field than the one that says that it has finished.
    return (
        _best(own, ["conclusion"], is_a_word)
        or _best(own, vocabulary.OUTCOME, lambda field: is_a_word(field) and _spoils_a_finish(field, own))
        or next((field for field in own if _is_the_outcome_of_a_status(field) and is_a_status(field)), None)
        or _best(own, vocabulary.STATUS, is_a_status, deepest=1)
        or _best(own, vocabulary.LEVEL, is_a_word)
        or next((field for field in own if _is_named_as_a_status(field) and is_a_word(field)), None)
        or (_best(own, vocabulary.OUTCOME, is_a_word) if len(fields) > 3 else None)
    )


def _spoils_a_finish(outcome: Field, others: list[Field]) -> bool:
    """Say whether a run that has finished went badly: `result: "Failed"` beside `status: "Completed"`."""
    statuses = [field for field in others if field.key in ("status", "state") and not field.depth]
    has_finished = any(str(value).lower() in _FINISHED for field in statuses for value in field.filled)
    return has_finished and any(map(is_a_bad_status, outcome.filled))


def _is_the_calls_own(status: Field, title: Field | None) -> bool:
    """Take the "success" in {"status": "success", "data": {"name": …}}, which is not the record's."""
    went_well = status.path == ("status",) and status.values in (["success"], ["ok"])
    return went_well and title is not None and title.path[:-1] == ("data",)


def _is_a_part_of_a_country(field: Field, others: list[Field]) -> bool:
    """Take `state: "WA"` beside a city or a street, and any state beside a postal code."""
    if field.key != "state":
        return False
    keys = {other.key for other in others}
    is_a_code = _is_short(field, _CODE_OF_A_STATE) and all(str(value).isupper() for value in field.filled)
    is_in_an_address = is_a_code and not keys.isdisjoint(vocabulary.PART_OF_AN_ADDRESS)
    return is_in_an_address or not keys.isdisjoint(vocabulary.POSTAL_CODE)


def _is_the_outcome_of_a_status(field: Field) -> bool:
    """Take `state.result`, where `state` itself only says "completed"."""
    return field.depth == 1 and field.key in vocabulary.OUTCOME


def _is_named_as_a_status(field: Field) -> bool:
    """Take `current_state` and `state_value`, but not `old_state` or `state_reason`."""
    words = [word for word in field.words if word not in _AROUND_A_STATUS]
    return len(words) == 1 and words[0] in vocabulary.STATUS_WORDS and not field.is_a_detail


def _who(fields: list[Field]) -> Field | None:
    def is_someone(field: Field) -> bool:
        if field.key == "from" and field.type != "named":
            return all("@" in str(value) or str(value).startswith("+") for value in field.filled)
        return field.type in ("text", "named") and _is_short(field, _LONGEST_NAME)

    others = (f for f in fields if f.words[-1] in vocabulary.WHO_WORDS and f.depth == 0 and not f.is_an_id)
    return _best(fields, vocabulary.WHO, is_someone, deepest=1) or next(filter(is_someone, others), None)


def _when(fields: list[Field]) -> Field | None:
    def place(field: Field) -> tuple[bool, int, int]:
        names = [name for name in map(normalize_key, field.path[-2:]) if name in vocabulary.WHEN]
        likeliness = min(map(vocabulary.WHEN.index, names), default=len(vocabulary.WHEN))
        return field.is_a_detail, likeliness, field.depth

    # The time inside a commit's author is the commit's. That inside a repository is not.
    own = [field for field in fields if not field.is_a_detail or field.key == "date"]
    times = [f for f in own if f.depth <= 2 and f.type == "time" and f.words[-1] != "version"]
    return min(times, key=place, default=None) or _best(fields, vocabulary.DATE, _has_years)


def _has_years(field: Field) -> bool:
    """Take dates of mixed or unknown forms, such as "2021" beside "Dec 18, 2026"."""
    return field.type == "text" and all(_YEAR.search(str(value)) for value in field.filled)


def _link(fields: list[Field]) -> Field | None:
    def place(field: Field) -> int | None:
        keys = [normalize_key(key) for key in field.path if not vocabulary.is_a_holder(key)]
        keys = [key for key in keys if key != "links"]
        if not keys or not all(key in vocabulary.WEB_LINK for key in keys):
            return None
        return vocabulary.WEB_LINK.index(keys[0])

    pages = [field for field in fields if place(field) is not None and is_a_web_page(field)]
    return min(pages, key=lambda field: place(field) or 0, default=None)


def is_an_id_with_its_page(fields: Fields) -> bool:
    """Take {"id": …, "url": …}, which is all that some services say of a record that they have saved."""
    others = [field.key for field in fields.all if field.role != "link"]
    return others == ["id"] and fields.get("link") is not None


def is_a_web_page(field: Field) -> bool:
    return field.type == "link" and not any(_NO_WEB_PAGE.search(str(value)) for value in field.filled)


def is_an_api_address(field: Field) -> bool:
    return field.type == "link" and any(_API_ADDRESS.search(str(value)) for value in field.filled)


def is_the_address_of_a_file(field: Field) -> bool:
    """Take the `url` of a picture or a file, which is no page for the title to link to."""
    return field.key == "url" and field.type == "link" and not field.depth and not is_an_api_address(field)


def _body(fields: list[Field]) -> Field | None:
    def has_words(field: Field) -> bool:
        return field.type in ("text", "prose") or (
            field.type == "named" and all(isinstance(value, dict) for value in field.filled)
        )

    body = _best(fields, vocabulary.BODY, has_words, deepest=1)
    return None if body and _is_another_records(body, fields) else body


def _is_another_records(body: Field, fields: list[Field]) -> bool:
    """Take `last_commit.message` in a report that has many figures of its own."""
    if not body.depth:
        return False
    figures = [field for field in fields if not field.depth and field.type == "number" and not field.is_an_id]
    has_an_id = any(field.is_an_id and field.path[:-1] == body.path[:-1] for field in fields)
    return has_an_id and len(figures) >= _FIELDS_OF_A_THING


_FINDERS: dict[Role, Callable[[list[Field]], Field | None]] = {
    "identifier": _identifier,
    "title": _title,
    "status": _status,
    "who": _who,
    "when": _when,
    "link": _link,
    "body": _body,
}
