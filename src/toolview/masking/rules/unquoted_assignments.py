"""An assigned value with no quotes. What stands around it tells a setting from code, and where it ends."""

import re
from typing import NamedTuple

from toolview.masking import value_bounds
from toolview.masking.secret_names import Confidence, SecretName, is_made_by_a_machine, words_in
from toolview.masking.secret_values import (
    could_be_a_variable,
    is_a_type,
    is_code,
    is_generated_password,
    is_passphrase,
    is_placeholder,
    is_plain_words,
    is_secret,
    looks_secret,
)
from toolview.masking.value_bounds import Bounds, line_start, rest_of_line

# What may stand before a name that starts its line: a comment sign, a list's dash, a keyword.
_LINE_PREFIX = re.compile(
    r"[\s#;/*>+~\"'-]*(?:(?:export|set|setx|declare -\w+|readonly|ENV|ARG) +|\$env:|Environment=)?", re.I
)
# The start of a label such as "- Admin password:".
_LABEL = re.compile(r"[\s#*>+-]*(?:[A-Z][A-Za-z]* (?:[A-Za-z]+ ){0,2})?")
# In `PGPASSWORD=x psql -h db`, the value is only the first word.
_A_COMMAND_FOLLOWS = re.compile(
    r"[=|&;\\]| -|\./|^\S+ +(?:psql|pg_|mysql|npm|npx|node|python|docker|make|go |cargo|git|uv |bash|sh )"
)
# 20000 in `{"max_tokens":20000});print(x)`.
_NUMBER_OF_A_MEMBER = re.compile(r"-?\d[\d._]*+(?=[,}\]])")
# `sk-...`, whose dots would pass for the end of a sentence.
_ONLY_A_PREFIX = re.compile(r"(?:[A-Za-z]{1,6}[-_]){1,2}\.{3}(?![\w.])")
# `;User Id=` or `&page=`.
_NEXT_PAIR = re.compile(r"[;&][A-Za-z][\w .-]{0,40}=")


class Assignment(NamedTuple):
    text: str
    name: SecretName
    sign: str
    at: int
    """Where the value starts."""

    @property
    def prefix(self) -> str:
        return self.text[line_start(self.text, self.name.start) : self.name.start]

    @property
    def starts_its_line(self) -> bool:
        is_a_label = self.sign == ":" and _LABEL.fullmatch(self.prefix)
        return bool(is_a_label or _LINE_PREFIX.fullmatch(self.prefix))

    @property
    def has_no_spaces(self) -> bool:
        return self.sign in ("=", ":-") and not self.text[self.at - 1].isspace()

    @property
    def is_a_member(self) -> bool:
        """Say whether this is a member of an object, in JSON or in code."""
        has_a_quoted_key = self.text.startswith(('"', "'"), self.name.end)
        return self.sign == ":" and (has_a_quoted_key or self.prefix.rstrip().endswith(("{", ",")))

    def cannot_be_code(self, value: str, end: int) -> bool:
        """Say whether this is an option, a property, a query or a variable of the environment."""
        name = self.name.text
        is_a_property = "." in name and not name.startswith(("self.", "this."))
        is_among_pairs = self.prefix.endswith(("?", "&", ";")) or _NEXT_PAIR.match(self.text, end)
        is_a_setting = name.isupper() or name.startswith("-") or is_a_property or bool(is_among_pairs)
        if value.startswith("$") or self.is_in_a_call(end):
            return False
        return self.has_no_spaces and is_a_setting

    def is_in_a_call(self, end: int) -> bool:
        return self.text.startswith((",", ")"), end) or self.prefix.endswith(("(", ", "))


def unquoted_secret(assignment: Assignment, has_its_line: bool) -> Bounds | None:
    number = _NUMBER_OF_A_MEMBER.match(assignment.text, assignment.at)
    if number and assignment.is_a_member:
        return _if_secret(assignment.text, number.span(), assignment.name)
    if _ONLY_A_PREFIX.match(assignment.text, assignment.at):
        return None
    if assignment.name.confidence == Confidence.HIGH and (bounds := _generated_password(assignment)):
        return bounds
    if assignment.has_no_spaces and assignment.starts_its_line:
        return _setting(assignment)
    if has_its_line or assignment.starts_its_line:
        return _rest_of_line(assignment) or _word(assignment)
    return _word(assignment)


def _generated_password(assignment: Assignment) -> Bounds | None:
    """Read a generated password that ends its line. Its signs would pass for code, or for its end."""
    start, end = rest_of_line(assignment.text, assignment.at)
    value = assignment.text[start:end]
    if not is_generated_password(value) or _NEXT_PAIR.search(value) or is_placeholder(value):
        return None
    return (start, end) if assignment.starts_its_line else None


def _setting(assignment: Assignment) -> Bounds | None:
    """Read NAME=value on a line of its own: a variable of the environment, or an argument in code."""
    text, name, _, at = assignment
    start, end = rest_of_line(text, at)
    value = text[start:end]
    is_in_a_string = any(quote in assignment.prefix for quote in "\"'")
    if is_in_a_string or (" " in value and (value.startswith("$") or _A_COMMAND_FOLLOWS.search(value))):
        return _word(assignment)
    if value.endswith(",") and is_code(value):
        return None
    if not name.text.isupper():
        is_an_argument = value.endswith((",", ")")) or name.text.startswith("-")
        if is_an_argument or is_code(value) or _NEXT_PAIR.search(value):
            return _word(assignment)
    elif words_in(name.text)[-1] in ("key", "token", "pass") and len(words_in(value)) == 1 and len(value) > 9:
        name = name._replace(confidence=Confidence.HIGH)
    if value.startswith("$") and is_code(value):
        return None
    return _if_secret(text, (start, end), name)


def _rest_of_line(assignment: Assignment) -> Bounds | None:
    """Read `name: value` or `name = value` on a line of its own: a setting, or a statement in code."""
    text, name, sign, at = assignment
    start, end = rest_of_line(text, at)
    value = text[start:end]
    if value.endswith((",", ";")) or is_placeholder(value):
        return None
    # "API key: Recommended" is a label in a document. No service issues such a key.
    if assignment.prefix.endswith("API ") and is_made_by_a_machine(name.text) and is_plain_words(value):
        return None
    if " " in value:
        if name.confidence == Confidence.HIGH and is_passphrase(value):
            return start, end
        return None
    if sign != ":" and could_be_a_variable(value) and (len(value) <= 8 or assignment.prefix):
        return None
    # In YAML a name in capitals is a variable of the environment, and its value is no variable.
    if sign == ":" and name.text.isupper() and value.isidentifier() and assignment.prefix:
        if is_a_type(value):
            return None
    elif is_code(value):
        return None
    return _if_secret(text, (start, end), name)


def _word(assignment: Assignment) -> Bounds | None:
    """Read a value among other things on its line."""
    text, name, _, at = assignment
    start, end = value_bounds.word(text, at)
    value = text[start:end]
    if not is_secret(value, name):
        return None
    if assignment.cannot_be_code(value, end):
        return start, end
    if is_code(value):
        return None
    # Elsewhere an ordinary word is a variable, or the next word of a sentence.
    may_be_any_word = assignment.has_no_spaces and not assignment.is_in_a_call(end)
    is_number_in_data = value.isdigit() and text.startswith((",", "}", "\n"), end)
    if may_be_any_word or is_number_in_data or looks_secret(value, name.confidence):
        return start, end
    return None


def _if_secret(text: str, bounds: Bounds, name: SecretName) -> Bounds | None:
    return bounds if is_secret(text[slice(*bounds)], name) else None
