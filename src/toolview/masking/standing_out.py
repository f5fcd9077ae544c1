"""A quick look at a whole text: does any word in it stand out from prose and code?

Where none does, only a name that surely tells of a secret needs a closer look. Code is full of the others.
"""

import string
from itertools import product

from ahocorasick_rs import BytesAhoCorasick, Implementation

_KINDS = {
    "a": string.ascii_lowercase,
    "A": string.ascii_uppercase,
    "0": string.digits,
    "!": "!@#$%^&*+~",
}
_KIND_OF = {ord(character): ord(kind) for kind, characters in _KINDS.items() for character in characters}
_AS_KINDS = bytes(_KIND_OF.get(code, ord(" ")) for code in range(256))


def _is_mixed(kinds: str) -> bool:
    has_a_letter = "a" in kinds or "A" in kinds
    return ("0" in kinds and has_a_letter) or "aAA" in kinds or "AAa" in kinds or kinds.count("aA") > 1


# Five characters that mix letters with digits or keep changing their case, or a long number.
_SHAPES = [*filter(_is_mixed, map("".join, product("aA0!", repeat=5))), "0" * 20]
_AUTOMATON = BytesAhoCorasick([shape.encode() for shape in _SHAPES], implementation=Implementation.DFA)


def any_word_stands_out(data: bytes) -> bool:
    return bool(_AUTOMATON.find_matches_as_indexes(data.translate(_AS_KINDS)))
