"""Which of a record's plain fields its first screen shows."""

from toolview.fields import ranking
from toolview.fields.dullness import dullness
from toolview.fields.field import Field
from toolview.fields.roles import Fields

MOST_FACTS = 18
_FEW_FACTS = 6
_SHORT_ID = 24
MANY_FIELDS = 12
_FACTS_AFTER_A_TEXT = 14
_FACTS_AFTER_LISTS = 12
MOST_UNTITLED_FACTS = 20
SMALL_RECORD = 6
"""In a record of up to this many fields, a false switch may well be the answer."""


def facts_of(fields: Fields, sections: list[Field], *, has_a_head: bool) -> list[Field]:
    """Choose the fields to show, in the record's own order."""
    is_a_section = set(sections)
    own = [field for field in own_fields(fields) if field not in is_a_section]
    if not has_a_head:
        is_small = (
            len(own) <= SMALL_RECORD and not sections and not any(f.depth and f.is_plumbing for f in own)
        )
        facts = [field for field in own if is_small or _may_be_the_answer(field, beside_lists=bool(sections))]
        if len(facts) > MANY_FIELDS:
            facts = [
                f for f in facts if f.role or _is_a_figure(f) or (dullness(f) < 3 and not f.is_plumbing)
            ] or facts
        chosen = ranking.most_telling_first(facts)[: _FACTS_AFTER_LISTS if sections else MOST_UNTITLED_FACTS]
        return [field for field in facts if field in chosen]
    telling = ranking.telling_facts(fields, with_false=len(own) <= SMALL_RECORD)
    body = fields.get("body")
    most = _FACTS_AFTER_A_TEXT if sections or (body and body.type == "prose") else MOST_FACTS
    chosen = [field for field in telling if field not in is_a_section and field.type != "nested"]
    chosen = [field for field in chosen if not is_json_in_a_string(field)]
    if len(chosen) < _FEW_FACTS and not sections:
        chosen += ranking.telling_details(fields)[: _FEW_FACTS - len(chosen)]
    if len(chosen) < _FEW_FACTS:
        chosen += [field for field in ranking.own_id(fields) if len(str(field.values[0])) <= _SHORT_ID]
    return [field for field in fields.all if field in chosen[:most]]


def _is_a_figure(field: Field) -> bool:
    """Among a report's own figures, a zero is one too."""
    return field.type == "number" and not field.depth and not field.is_an_id and not field.is_plumbing


def _may_be_the_answer(field: Field, *, beside_lists: bool) -> bool:
    """Judge a field of a record that has no title. Beside lists, it probably only describes them."""
    if (
        field.type == "empty"
        or field.names_its_class
        or (field.type == "prose" and field.is_plumbing)
        or (field.type == "opaque" and field.key != "id")
        or (field.is_plumbing and len(field.path) > 1 and (field.type != "link" or field.key == "self"))
    ):
        return False
    is_for_programs = field.is_plumbing and field.type != "link"
    return not (beside_lists and (field.values[0] is False or is_for_programs))


def own_fields(fields: Fields) -> list[Field]:
    return [field for field in fields.all if not field.is_a_detail]


def is_json_in_a_string(field: Field) -> bool:
    return isinstance(field.values[0], str) and field.values[0].startswith(('{"', '[{"'))
