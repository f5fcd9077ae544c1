"""A field's values as nodes, each in its readable form."""

from typing import Any, Literal

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import is_text, words_of
from toolview.fields import vocabulary
from toolview.fields.field import Field
from toolview.fields.moments import written_moment
from toolview.fields.names import name_of
from toolview.fields.problems import STATUS_KEYS, is_a_bad_status
from toolview.fields.readable_forms import in_words, no_other_form, readable_form
from toolview.render.control_characters import visible_line
from toolview.render.layout import json_nodes
from toolview.render.layout.budget import Budget
from toolview.render.layout.highlight_tags import emphasized
from toolview.render.parts import Node

_LONGEST_SNIPPET = 1000


class Cells:
    """Draws the values of one field. With `as_written`, only an epoch gets another form."""

    def __init__(self, field: Field, say: Say, *, as_written: bool = False) -> None:
        self.field = field
        self._say = say
        is_an_epoch = field.type == "time" and not written_moment(field.filled[0])
        self._form = readable_form(field) if is_an_epoch or not as_written else no_other_form
        self._is_a_status = field.role == "status" or field.key in STATUS_KEYS
        is_a_name = not as_written and (field.is_an_id or field.role == "identifier")
        is_a_word = is_a_name or field.role == "status"
        self._needs_no_quotes = is_a_word or _is_a_column_of_strings(field) or _is_one_price(field)
        self._hides_emptiness = not as_written and len(field.values) > 1
        words = (word for key in field.path for word in words_of(key))
        self._is_a_snippet = not as_written and any(word in vocabulary.HIGHLIGHT_WORDS for word in words)

    def node(self, row: int, budget: Budget, folded: Budget) -> Node | None:
        value = self.field.values[row]
        if value is UNSET:
            return None
        node = json_nodes.cell(value, budget, folded, self._say)
        if readable := self._form(value):
            node.name = visible_line(readable)
        elif self._hides_emptiness and value in (None, "", [], {}):
            node.name = "–"
        elif self._is_a_snippet:
            _emphasize(node, value)
        elif self._needs_no_quotes and node.role == "string":
            node.role = _role_without_quotes(node.text)
        node.is_bad = self._is_a_status and is_a_bad_status(value)
        return node

    def words(self, row: int) -> str:
        """Give a value for a line that it shares with others. An empty one has no words."""
        value = self.field.values[row]
        if value is UNSET or value is None or value in ("", [], {}):
            return ""
        return self._form(value) or in_words(value)


def _is_a_column_of_strings(field: Field) -> bool:
    """Quotes tell a string from a number, so a column that has only strings needs none."""
    return len(field.filled) > 1 and all(map(is_text, field.filled))


def _is_one_price(field: Field) -> bool:
    """Take a total such as "23.45", which is a string only to keep it exact."""
    return len(field.values) == 1 and field.type == "amount" and field.words[-1] in vocabulary.KEY_FACT_WORDS


def _role_without_quotes(text: str) -> Literal["number", "constant", "string"]:
    if exact_json.is_number_text(text):
        return "number"
    return "constant" if text in ("true", "false") else "string"


def _emphasize(node: Node, value: Any) -> None:
    text = name_of(value) or ""
    if len(text) <= _LONGEST_SNIPPET and (line := emphasized(text)) != text:
        node.name = line
