"""Texts that a program drew at random, such as ids and tokens, which no reader can take in."""

import re

_CHARACTERS = re.compile(r"[\w+-]{11,400}={0,2}", re.ASCII)
_BETWEEN_PIECES = re.compile(r"[-_]+")
# A word changes from letters to digits, or to a capital, now and then. A random text does so all the time.
_CHANGE = re.compile(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])")
_LONG_PIECE = re.compile(r"[A-Za-z0-9]{12,}")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-", re.IGNORECASE)
_CONSONANTS = re.compile(r"[^aeiouy]{6}", re.IGNORECASE)
_LONGEST = 400
_SHORTEST_OF_BASE_32 = 20
_CHANGES_A_CHARACTER = 0.3
_SHORTEST_PIECE = 11
_SHORTEST_PIECE_OF_ONE_CASE = 16
_RANDOM_SHARE = 0.55


def is_random(text: str) -> bool:
    """Take "order_LA2w7FMa2LUOD", but neither "MacBookPro16" nor "cart-5f7b9c8d7f-x2k4p"."""
    if not _CHARACTERS.fullmatch(text) or text.isdecimal():
        return False
    random = sum(len(piece) for piece in _BETWEEN_PIECES.split(text) if _is_a_random_piece(piece))
    return random >= _RANDOM_SHARE * len(text)


def has_a_random_part(text: str) -> bool:
    """Take a path or an address that is mostly there for its id, as "/qEdrjpN74WGQ105xdq05HX.jpg" is."""
    if " " in text or "@" in text:
        return False
    pieces = _LONG_PIECE.findall(text[:_LONGEST])
    return any(_is_a_random_piece(piece) or _has_no_syllables(piece) for piece in pieces) or bool(
        _UUID.search(text)
    )


def _has_no_syllables(piece: str) -> bool:
    """Take base 32, which has too few digits to be known by them."""
    return (
        len(piece) >= _SHORTEST_OF_BASE_32 and not piece.isalpha() and _CONSONANTS.search(piece) is not None
    )


def _is_a_random_piece(piece: str) -> bool:
    has_one_case = piece.islower() or piece.isupper() or piece.isdecimal()
    if len(piece) < (_SHORTEST_PIECE_OF_ONE_CASE if has_one_case else _SHORTEST_PIECE):
        return False
    return piece.isdecimal() or len(_CHANGE.findall(piece)) >= _CHANGES_A_CHARACTER * len(piece)
