"""Which of a record's plain fields its first screen shows."""

from toolview.fields import ranking, vocabulary
from toolview.fields.dullness import dullness
from toolview.fields.field import Field
from toolview.fields.json_in_text import is_json_text
from toolview.fields.problems import is_a_bad_status
from toolview.fields.request import Request
from toolview.fields.roles import Fields, is_a_web_page, is_an_api_address, is_the_address_of_a_file

MOST_FACTS = 18
_FEW_FACTS = 6
_FEW_EMPTY_TEXTS = 3
_SHORT_ID = 24
MANY_FIELDS = 12
_FACTS_AFTER_A_TEXT = 14
_FACTS_AFTER_LISTS = 12
MOST_UNTITLED_FACTS = 20
_OUTCOMES = (*vocabulary.HOW_THE_CALL_WENT, "found")
SMALL_RECORD = 6
"""In a record of up to this many fields, a false switch may well be the answer."""


def facts_of(fields: Fields, sections: list[Field], request: Request, *, has_a_head: bool) -> list[Field]:
    """Choose the fields to show, in the record's own order, after a failure's cause and an empty answer."""
    chosen = _under_a_head(fields, sections, request) if has_a_head else _without_a_head(fields, sections)
    if len(chosen) > MANY_FIELDS and not has_a_head:
        # Its id is all the name that this record has, and there will be no spare line for it.
        ids = [field for field in ranking.own_id(fields) if not request.has_the_value(field.values[0])]
        chosen = list(dict.fromkeys([*ids, *chosen]))[:MOST_UNTITLED_FACTS]
    if request.makes_a_record and len(own_fields(fields)) - len(sections) <= SMALL_RECORD:
        chosen += filter(_belongs_on_a_receipt, own_fields(fields))
    in_order = [field for field in fields.all if field in chosen]
    first = [*_causes_of_a_bad_status(fields), *_empty_answers(fields, request)]
    if request.makes_a_record:
        first += ranking.own_id(fields)
    return list(dict.fromkeys([*first, *in_order]))


def _empty_answers(fields: Fields, request: Request) -> list[Field]:
    """Find `findings: []` for `get_findings`. Any other empty list is folded."""
    empty = [field for field in own_fields(fields) if field.values == [[]] and not field.depth]
    return [field for field in empty if request.is_for_several and request.asks_for(field.key)]


def _under_a_head(fields: Fields, sections: list[Field], request: Request) -> list[Field]:
    is_small = len(own_fields(fields)) - len(sections) <= SMALL_RECORD
    telling = ranking.telling_facts(fields, with_false=is_small)
    chosen = [field for field in telling if field not in sections and field.type != "nested"]
    chosen = [field for field in chosen if not is_json_text(field.values[0])]
    if len(chosen) < _FEW_FACTS and not sections:
        chosen += ranking.telling_details(fields)[: _FEW_FACTS - len(chosen)]
    if len(chosen) < _FEW_FACTS:
        chosen += [
            field
            for field in ranking.own_id(fields)
            if _is_a_short_id(field) or (is_small and not request.has_the_value(field.values[0]))
        ]
    if not fields.get("link"):
        chosen += filter(is_the_address_of_a_file, own_fields(fields))
    body = fields.get("body")
    has_a_text = sections or (body and body.type == "prose")
    return chosen[: _FACTS_AFTER_A_TEXT if has_a_text else MOST_FACTS]


def _causes_of_a_bad_status(fields: Fields) -> list[Field]:
    """Find the message in `state: {"name": "Failed", "message": …}`, which goes by its name alone."""
    status = fields.get("status")
    if status is None or not is_a_bad_status(status.values[0]):
        return []
    inside = [field for field in fields.all if field.is_a_detail and field.path[:-1] == status.path]
    return [field for field in inside if field.key in vocabulary.EXPLANATION and field.filled]


def _is_a_short_id(field: Field) -> bool:
    return len(str(field.values[0])) <= _SHORT_ID


def _belongs_on_a_receipt(field: Field) -> bool:
    """In the short answer to a write, an id or an address is what the next call will need."""
    is_a_handle = field.is_an_id or is_a_web_page(field)
    return is_a_handle and field.role is None and not field.depth and field.type not in ("empty", "nested")


def _without_a_head(fields: Fields, sections: list[Field]) -> list[Field]:
    own = [field for field in own_fields(fields) if field not in sections]
    has_inner_plumbing = any(field.depth and field.is_plumbing for field in own)
    if len(own) <= SMALL_RECORD and not sections and not has_inner_plumbing:
        unused = unused_fields(fields)
        return [field for field in own if field not in unused]
    facts = [field for field in own if _may_be_the_answer(field, beside_lists=bool(sections))]
    if len(facts) > (MANY_FIELDS if sections else MOST_FACTS):
        facts = list(filter(_stands_out, facts)) or facts
    return ranking.most_telling_first(facts)[: _FACTS_AFTER_LISTS if sections else MOST_UNTITLED_FACTS]


def unused_fields(fields: Fields) -> list[Field]:
    """Give the nulls or the empty texts, if there are many among other values. One may be the answer."""
    own = own_fields(fields)
    empty = [field for field in own if field.values == [None] and not field.depth]
    texts = [field for field in own if field.values == [""] and not field.depth]
    # An empty transcript and its summary say that nothing was heard.
    if len(texts) > _FEW_EMPTY_TEXTS:
        empty += texts
    is_one_asked_for = any(field.key in fields.things for field in empty)
    # With only `ok: true` left, an answer of nothing but nulls would read as a success.
    answers = [field for field in own if field not in empty and field.key not in _OUTCOMES]
    return empty if len(empty) > 1 and answers and not is_one_asked_for else []


def _stands_out(field: Field) -> bool:
    if field.role:
        return True
    # Among a report's own figures, a zero is one too.
    is_a_figure = field.type == "number" and not field.depth and not field.is_an_id
    return not field.is_plumbing and (is_a_figure or dullness(field) < 3)


def _may_be_the_answer(field: Field, *, beside_lists: bool) -> bool:
    """Judge a field of a record that has no title. Beside lists, it probably only describes them."""
    if (
        field.type == "empty"
        or field.names_its_class
        or (field.type == "prose" and field.is_plumbing)
        or (field.type == "opaque" and field.is_plumbing and field.key != "id")
        or (field.is_plumbing and len(field.path) > 1 and (field.type != "link" or field.key == "self"))
    ):
        return False
    is_for_programs = field.is_plumbing and (field.type != "link" or is_an_api_address(field))
    is_only_off = field.values[0] is False and field.key not in vocabulary.VERDICT
    return not (beside_lists and (is_only_off or is_for_programs))


def own_fields(fields: Fields) -> list[Field]:
    return [field for field in fields.all if not field.is_a_detail]
