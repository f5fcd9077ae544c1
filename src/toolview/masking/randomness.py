"""Whether a machine made a word, or a person wrote it."""

import re

# Digits that belong to a word: sha256, Ed25519, v2.
_WORD_WITH_DIGITS = re.compile(
    r"(?:sha|md|base|utf|oauth|x|ed|aes|pbkdf|argon|int|float|ec|pkcs|[rhe]s|rsa|ipv|p)-?"
    r"(?:1|2|5|8|12|16|32|64|128|256|384|448|509|512|2048|4096|25519)(?!\d)",
    re.IGNORECASE,
)
# "aB3xQ" has five runs, and "privateKey" two.
_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_CAPITAL_OR_DIGIT = re.compile(r"[A-Z\d]")
_A_WORD = re.compile(r"[a-z]{5}|_")
_LONG_WORD = re.compile(r"[a-z]{8}")
_VOWEL = re.compile("[aeiouyAEIOUY]")
_RUNS_A_CHARACTER = 0.36
_STRICT_RUNS_A_CHARACTER = 0.42
_SCRAMBLED_RUNS_A_CHARACTER = 0.55
_ONE_LONG_WORD = re.compile(r"""[^\s"'`]{12,128}""")
_OPERATOR = re.compile(r"[@#%^~&*+=;]")
# A bracket that is followed by more, and never closed.
_UNCLOSED = re.compile(r"\((?=\w)[^)]*$|\[(?=\w)[^]]*$|\{(?=\w)[^}]*$")
HEXADECIMAL = re.compile(r"[0-9a-f-]+", re.IGNORECASE)
# A hash or a UUID: with a letter, and with more than dashes between its digits.
_LONG_HEXADECIMAL = re.compile(r"(?=[\d-]*+[a-f])(?=(?:-*+\w){8})[0-9a-f-]{20,}+", re.IGNORECASE)
SHORTEST_SECRET = 8


def is_generated_word(word: str) -> bool:
    return word.isalnum() and has_both_cases(word) and is_random(word) and not _LONG_WORD.search(word)


def is_random(text: str, *, strictly: bool = False) -> bool:
    """Say whether letters, capitals and digits alternate more often than they do in words."""
    if _LONG_HEXADECIMAL.fullmatch(text):
        return True
    if not _CAPITAL_OR_DIGIT.search(text):
        return False
    runs = _RUN.findall(_WORD_WITH_DIGITS.sub("word", text))
    length = sum(map(len, runs))
    if length < SHORTEST_SECRET or all(run.isdigit() for run in runs):
        return False
    # Short words that are joined by signs, as in is_a_key, do not alternate.
    changes = len(runs) - len(re.findall(r"(?<=[A-Za-z0-9])[^A-Za-z0-9]+(?=[A-Za-z0-9])", text))
    if strictly:
        return changes >= 4 and changes / length >= _STRICT_RUNS_A_CHARACTER
    capitals = sum(map(str.isupper, text)) / length
    is_half_capitals = length >= 14 and 0.3 <= capitals <= 0.9 and not _A_WORD.search(text)
    lacks_vowels = length >= 18 and text.isalnum() and len(_VOWEL.findall(text)) / length < 0.22
    return changes >= 4 and (changes / length >= _RUNS_A_CHARACTER or is_half_capitals or lacks_vowels)


def is_generated_password(word: str) -> bool:
    """Say whether a word is like `qG{tK=-:V,!^O`, as a generator of passwords makes it."""
    if not _ONE_LONG_WORD.fullmatch(word) or not has_both_cases(word):
        return False
    may_be_code = word.endswith((";", ",")) or len(_OPERATOR.findall(word)) < 2
    if may_be_code and not _UNCLOSED.search(word):
        return False
    signs = sum(not character.isalnum() for character in word)
    return (len(_RUN.findall(word)) + signs) / len(word) >= _SCRAMBLED_RUNS_A_CHARACTER


def has_both_cases(text: str) -> bool:
    return text != text.lower() and text != text.upper()


def has_letters_and_digits(text: str) -> bool:
    rest = _WORD_WITH_DIGITS.sub("", text)
    return any(map(str.isdigit, rest)) and any(map(str.isalpha, rest))
