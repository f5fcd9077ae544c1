"""Judging a value with no quotes around it, which may as well be code."""

import re
from functools import lru_cache

from toolview.masking.randomness import HEXADECIMAL, has_both_cases, is_random
from toolview.masking.secret_names import Confidence, confidence_of, is_secret_keyword, words_in
from toolview.masking.secret_values import SEPARATOR, TYPES, is_prose, looks_secret

_IDENTIFIER = re.compile(r"[!&*@$:-]{0,2}([A-Za-z_]\w*)")
# What follows an identifier in an expression: .name, (, [, <Type, ::name, ->name.
_OPERATION = re.compile(r"(?:[?!]?\.|::|->)[A-Za-z_#]\w*|!?[(\[{]|<\w+[,>\[<]")
_BEFORE_A_STRING = re.compile(r"""[^"'`\s]+""")
# Code does not put these signs right between two letters.
_NO_OPERATOR = re.compile(r"[A-Za-z0-9][@#%^$;}]+[A-Za-z0-9]")
_LENGTHS_OF_IDS = (36, 40, 64)  # a UUID, a commit, a digest


def is_secret_on_its_own_line(word: str) -> bool:
    """Judge a word that is only near a secret name."""
    is_an_id = len(word) in _LENGTHS_OF_IDS and HEXADECIMAL.fullmatch(word)
    is_a_file = "." in word[-6:] or (not has_both_cases(word) and len(SEPARATOR.findall(word)) > 1)
    return not is_an_id and not is_a_file and looks_secret(word) and not is_code(word) and word[-1] != ","


@lru_cache(maxsize=8192)
def is_code(value: str) -> bool:
    """Say whether an unquoted value is an expression, a type, or a variable that no one would call a word."""
    head = _IDENTIFIER.match(value)
    if head is None or is_random(head[1]) or _is_random_between_signs(value):
        return False
    if operation := _OPERATION.match(value, head.end()):
        return not _hides_a_random_word(value[operation.start() :])
    is_whole = not value[head.end() :].strip(",;)]}?!")
    return is_whole and _is_a_variable(head[1], has_a_sigil=head.start(1) > 0)


def could_be_a_variable(value: str) -> bool:
    """Say whether a value could be a variable, if it stood in code."""
    return value.isidentifier() and not looks_secret(value, Confidence.HIGH)


def is_passphrase(value: str) -> bool:
    """Say whether several unquoted words could be a passphrase."""
    words = value.split()
    secret_words = [word for word in words if is_random(word) or (word.isalnum() and looks_secret(word))]
    if not all(map(is_code, secret_words)):
        return not is_code(words[0]) or len(words[0]) <= 3
    are_lower_case = all(word.isalnum() and word.islower() for word in words)
    return are_lower_case and len(words) in (3, 4, 5) and TYPES.isdisjoint(words) and not is_prose(value)


def _is_a_variable(identifier: str, *, has_a_sigil: bool) -> bool:
    if identifier.lower() in TYPES or len(identifier) <= 3:
        return True
    if looks_secret(identifier, Confidence.HIGH) and not _is_numbered_name(identifier):
        return False
    return has_a_sigil or len(words_in(identifier)) > 1 or "_" in identifier or is_secret_keyword(identifier)


def _is_numbered_name(identifier: str) -> bool:
    """Say whether an identifier is like password2."""
    return identifier[:-1].isalpha() and identifier.islower() and bool(confidence_of(identifier))


def _is_random_between_signs(value: str) -> bool:
    """Say whether a word such as `k(9Q.x7Lw` only starts as an expression does."""
    word = _BEFORE_A_STRING.match(value)
    if word and _NO_OPERATOR.search(word[0]):
        return True
    # The names in an expression alternate a little once they are joined, so more is asked of them.
    return is_random("".join(filter(str.isalnum, word[0] if word else "")), strictly=True)


def _hides_a_random_word(rest: str) -> bool:
    """Say whether what reads like `ab.cd` or `ab(cd` is a password that holds such a sign."""
    word = _BEFORE_A_STRING.match(rest)
    return any(map(looks_secret, re.findall(r"[A-Za-z0-9]{14,}", word[0] if word else "")))
