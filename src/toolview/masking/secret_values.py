"""The last step of most rules: does a value look like a secret, or like prose or a placeholder?"""

import re
from functools import lru_cache

from toolview.masking.randomness import (
    HEXADECIMAL,
    SHORTEST_SECRET,
    has_both_cases,
    has_letters_and_digits,
    is_random,
)
from toolview.masking.secret_names import Confidence, SecretName, confidence_of, words_in

_PLACEHOLDER = re.compile(
    r"""
      [\W_]* | [x*•.-]+ | [\w-]{0,12}(?:\*{3}|\.{3}|…|x{6}).*      # ***, sk-...
    | \$[{(].* | \$\d | \#\{.* | \{\{.* | \{[\w.\[\]'"!:()]*\}        # ${KEY}, {{ key }}, {key}
    | <[^\d]*\d?> | %\(?\w*\)?s | %\w+% | \([a-z ]+\)                      # <key>, %s, (sensitive value)
    | \[?(?:masked|redacted|filtered|hidden|sensitive)\]?
    | (?:your|insert|enter|replace)[\ _-].* | .*[\ _-]here
    | true|false|yes|no|on|off|null|none|nil|undefined|n/a|required|optional|enabled|disabled|inherit
    | bearer|basic|digest | (?:arn:|op://|vault:).*
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
TYPES = frozenset(
    "str string text int integer number bool boolean bytes any unknown object char varchar list dict".split()  # noqa: SIM905
)
SEPARATOR = re.compile(r"[-_./:\\]")
# A date, a version, an address, a mailbox or a digest.
_WELL_KNOWN = re.compile(
    r"\d{4}-\d\d-\d\d\S*|[\^~v<>=]{0,2}\d+\.\d+\S*|\w+://\S*|[\w.+-]+@[a-z][\w-]*\.[a-z]+|sha\d+[:-]\S*",
    re.IGNORECASE,
)
_PATH = re.compile(r"(?:~|\.{1,2}|[A-Z]:)?[/\\][\w.@ -]+(?:[/\\]++[\w.@ -]*+)++|[~.]+/[\w.-]+")
# What shows a text to be a regular expression or a template.
_PATTERN_SYNTAX = re.compile(r"\\[a-z\\]|\(\?|\[\^|a-z|0-9|\{\w+\}")
_PROSE_WORDS = frozenset(
    "a an the is are was has have of to for in on or and if not be by with from must as new await".split()  # noqa: SIM905
)
_ABOUT_OPTIONS = ("flag", "flags", "option", "options", "argument", "value", "authentication", "header")
_MOST_WORDS = 8
_SHORTEST_UNDER_LOW_CONFIDENCE = 16


def is_secret(value: str, name: SecretName) -> bool:
    """Judge a value that is surely data, such as a string or a setting."""
    if is_placeholder(value) or _only_names_it(value, name) or _is_a_path(value):
        return False
    if name.confidence == Confidence.HIGH:
        return not _is_a_small_number(value) and not is_prose(value)
    if " " in value and not is_prose(value):
        return any(
            looks_secret(word, name.confidence) for word in value.split()[:_MOST_WORDS] if word.isalnum()
        )
    return _is_unlike_a_word(value, name.confidence) or _is_a_long_token(value, name)


def _is_a_long_token(value: str, name: SecretName) -> bool:
    """Say whether a `token` is too long for a parser's, and is not written as the name of one either."""
    is_a_constant = value.isupper() and value.isidentifier()
    is_long = len(value) > 10 and " " not in value and "." not in value
    return name.text.lower().endswith(("token", "pass")) and is_long and not is_a_constant


def looks_secret(value: str, confidence: Confidence = Confidence.MEDIUM) -> bool:
    """Judge a word that may as well be prose or code, and so must stand out from both."""
    return _is_unlike_a_word(value, confidence) and not is_placeholder(value) and not _is_a_path(value)


@lru_cache(maxsize=8192)
def _is_unlike_a_word(value: str, confidence: Confidence) -> bool:
    if " " in value or _WELL_KNOWN.fullmatch(value) or _PATTERN_SYNTAX.search(value):
        return False
    if confidence == Confidence.LOW:
        # Hashes and UUIDs are keys of many things.
        is_long = len(value) >= _SHORTEST_UNDER_LOW_CONFIDENCE
        return is_long and is_random(value) and not HEXADECIMAL.fullmatch(value)
    if is_random(value):
        return True
    shortest = 6 if confidence == Confidence.HIGH else SHORTEST_SECRET
    pieces = SEPARATOR.split(value)
    long_pieces = [piece for piece in pieces if len(piece) >= shortest]
    if any(has_letters_and_digits(piece) or is_random(piece) for piece in long_pieces):
        return True
    # Names and ids that are joined from short pieces keep to one case.
    return has_both_cases(value) and sum(map(has_letters_and_digits, pieces)) > 1


def is_secret_cell(value: str, column: SecretName) -> bool:
    """Judge a cell of a table, where a type or a count may stand under any column title."""
    if column.confidence < Confidence.HIGH:
        return looks_secret(value, column.confidence)
    return not is_a_type(value) and value != "\\N" and is_secret(value, column)


def is_a_type(value: str) -> bool:
    """Say whether a value is like `text`, `varchar(20)` or `SecretStr`."""
    name = value.partition("(")[0]
    return not TYPES.isdisjoint(words_in(name)[-1:]) and not looks_secret(name)


def is_common_word(word: str) -> bool:
    """Say whether a word more likely goes on with a sentence than gives a value."""
    return word in _PROSE_WORDS or word in TYPES or word in _ABOUT_OPTIONS


def is_placeholder(value: str) -> bool:
    return _PLACEHOLDER.fullmatch(value) is not None


def _only_names_it(value: str, name: SecretName) -> bool:
    """Say whether a value is the name again, or the variable that holds the secret."""
    variable = value.removeprefix("$")
    if variable.isidentifier() and variable.isupper() and not looks_secret(variable):
        return "_" in variable or bool(confidence_of(variable))
    if any(map(str.isdigit, value)):
        return False
    words = words_in(value)
    return bool(words) and words in (words_in(name.text), words_in(name.text)[-len(words) :])


def _is_a_path(value: str) -> bool:
    if not _PATH.fullmatch(value):
        return False
    return not any(is_random(piece) for piece in SEPARATOR.split(value)) and not is_random(value)


def _is_a_small_number(value: str) -> bool:
    return len(value) < 4 and value.lstrip("-").isdigit()


def is_prose(value: str) -> bool:
    words = value.lower().split()
    if len(words) < 2 or any(map(looks_secret, value.split())):
        return False
    return not _PROSE_WORDS.isdisjoint(words) or any(map(confidence_of, words))
