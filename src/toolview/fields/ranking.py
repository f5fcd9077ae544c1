"""Which fields of a record, or of all rows alike, tell a reader something, and in which order."""

from collections import Counter

from toolview.core import exact_json
from toolview.fields import vocabulary
from toolview.fields.dullness import (
    MADE_BY_A_PROGRAM,
    dullness,
    is_a_setting,
    is_asked_for,
    is_for_a_program,
    is_for_people,
    only_dates_a_change,
)
from toolview.fields.field import Field
from toolview.fields.repeats import without_equal_totals, without_other_spellings, without_repeats
from toolview.fields.roles import Fields

_FEW_FACTS = 4
_FIRST_OF_A_GROUP = 2
_FEW_COLUMNS = 10
_IN_ITS_NAME = ("type", "displayvalue", *vocabulary.FIRST_NAME, *vocabulary.LAST_NAME)


def shared_fields(fields: Fields, shown: list[Field]) -> list[Field]:
    """Give what is the same in every row, and still worth a word."""
    is_shown = set(shown)
    constant = [field for field in fields.all if field.is_constant and field not in is_shown]
    facts = [field for field in constant if is_a_fact(field) and field.values[0] and not field.is_a_detail]
    facts = [field for field in facts if field.depth < 2 and field.type != "prose"]
    facts = [field for field in facts if not is_for_a_program(field)]
    # Beside the rows' own time, that of their last change says little.
    facts = [field for field in facts if field.role or not only_dates_a_change(field)]
    facts = without_repeats(facts)
    if len(fields.all) > _FEW_COLUMNS:
        # Beside a column of names alone, a shared figure is all that there is to know of the rows.
        facts = _without_settings(facts, with_figures=len(shown) == 1)

    def place(field: Field) -> tuple[bool, int, bool]:
        return field.role not in ("title", "status"), dullness(field), not _is_sought(field)

    return sorted(facts, key=place)


def _without_settings(shared: list[Field], *, with_figures: bool) -> list[Field]:
    """In a service's whole records, most of what never differs is a setting or a code."""
    facts = [field for field in shared if not is_a_setting(field) and field.values[0] not in ("0", "false")]
    sought = [field for field in facts if _is_sought(field) and field.words[-1] != "code"]
    words = [field for field in facts if field not in sought and not _is_a_code(field)]
    kept = {*sought, *words[:_FEW_FACTS], *(field for field in words if field.role)}
    if with_figures:
        kept |= {field for field in facts if field.type in ("number", "amount") and field.words[-1] != "code"}
    return [field for field in facts if field in kept]


def _is_a_code(field: Field) -> bool:
    text = str(field.values[0])
    return field.type in ("switch", "number") or text == "true" or exact_json.is_number_text(text)


def telling_facts(fields: Fields, *, with_false: bool) -> list[Field]:
    """Give the fields of one record that have no role and are worth showing, the most telling first."""
    others = [field for field in fields.all if field.role is None and not field.is_a_detail]
    facts = [f for f in others if is_a_fact(f) or is_asked_for(f) or (with_false and _is_off(f))]
    is_small = len(others) <= _FEW_COLUMNS
    facts = [field for field in facts if dullness(field) < 3 or (is_small and len(facts) <= _FEW_FACTS)]
    facts = without_other_spellings(without_equal_totals(facts), fields)
    facts.sort(key=lambda f: (f.key not in vocabulary.PROBLEM, dullness(f), not _is_sought(f)))
    facts = _with_long_groups_last(facts)
    with_roles = [field for field in fields.all if field.role]
    return [field for field in without_repeats(with_roles + facts) if field.role is None]


def _with_long_groups_last(facts: list[Field]) -> list[Field]:
    """Keep `health_check_host`, `health_check_port` and six more of their kind from taking every line."""
    seen: Counter[tuple[str, ...]] = Counter()
    first: list[Field] = []
    last: list[Field] = []
    for field in facts:
        group = (*field.path[:-1], *field.words[:2])
        seen[group] += 1
        (last if seen[group] > _FIRST_OF_A_GROUP else first).append(field)
    return [*first, *last]


def telling_details(fields: Fields) -> list[Field]:
    """Give what more the objects in a record say than their names, such as an applicant's address."""
    details = [field for field in fields.all if field.is_a_detail and is_a_fact(field)]
    # All of the `device` in the answer of `get_device` was asked for.
    details = [field for field in details if is_for_people(field) or field.path[-2] in fields.things]
    kept = without_repeats([field for field in fields.all if not field.is_a_detail] + details)
    return [field for field in kept if field.is_a_detail]


def own_id(fields: Fields) -> list[Field]:
    """Give the id that the next call will need, however little it says, unless the heading has one."""
    if fields.get("identifier"):
        return []
    keys = fields.keys_of_its_id
    ids = [field for field in fields.all if field.filled and field.is_an_unreadable_id]
    # A record that opens with its only id, such as `orgID`, has no other.
    is_the_only_one = ids == fields.all[:1] and not any(field.key in keys for field in fields.all)
    ids = [field for field in ids if not field.is_a_detail and (field.key in keys or is_the_only_one)]

    def is_its_own(field: Field) -> bool:
        is_in_the_answer = field.path[:-1] in (("response",), ("result",))
        return not field.depth or field.path[0] in fields.things or is_in_the_answer

    return sorted(filter(is_its_own, ids), key=lambda field: field.depth)[:1]


def _is_off(field: Field) -> bool:
    return field.type == "switch" or field.values == [0]


def _is_sought(field: Field) -> bool:
    is_a_mail_address = field.type == "text" and "email" in field.words
    return field.type == "named" or is_a_mail_address or is_for_people(field) or is_asked_for(field)


def most_telling_first(fields: list[Field], *, by_name: bool = True) -> list[Field]:
    """With `by_name`, of two fields that are otherwise alike, the one that is named for people goes first."""

    def place(field: Field) -> tuple[int, bool]:
        rank = -1 if field.role in ("identifier", "status") else dullness(field)
        return rank, by_name and not is_for_people(field)

    return sorted(fields, key=place)


def is_a_fact(field: Field) -> bool:
    return may_tell(field) and not field.is_an_unreadable_id and field.values[0] is not False


def may_tell(field: Field) -> bool:
    if field.is_a_detail and (field.type != "text" or field.is_an_id or field.key in _IN_ITS_NAME):
        return False
    return not field.is_plumbing and not _lists_access_keys(field)


def _lists_access_keys(field: Field) -> bool:
    """Take a column such as `apiKey`. One record's key may be what was asked for."""
    is_named_so = len(field.words) > 1 and field.words[-1] in ("key", "secret")
    return is_named_so and len(field.values) > 1 and bool(MADE_BY_A_PROGRAM.search(str(field.filled[0])))
