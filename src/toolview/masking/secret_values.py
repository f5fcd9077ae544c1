"""The last step of most rules: does a value look like a secret, or like prose, code or a placeholder?

The judgements of values come first, then those of unquoted values, then the measures of randomness.
"""

import base64
import json
import re
from functools import lru_cache

from toolview.masking.secret_names import Confidence, SecretName, confidence_of, is_secret_keyword, words_in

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
_TYPES = frozenset(
    "str string text int integer number bool boolean bytes any unknown object char varchar list dict".split()  # noqa: SIM905
)
_SEPARATOR = re.compile(r"[-_./:\\]")
# What mixes letters and digits, and is public by its form.
_WELL_KNOWN = re.compile(
    r"""
      \d{4}-\d\d-\d\d\S*                  # a date
    | [\^~v<>=]{0,2}\d+\.\d+\S*           # a version
    | \w+://\S*                           # an address
    | [\w.+-]+@[a-z][\w-]*\.[a-z]+        # a mailbox
    | sha\d+[:-]\S*                       # a digest
    | \#[0-9a-f]{6}(?:[0-9a-f]{2})?       # a colour
    | GHSA(?:-\w{4}){3}                   # a security advisory
    """,
    re.IGNORECASE | re.VERBOSE,
)
# /run/secrets/db, C:\keys\a or ~/.netrc.
_PATH = re.compile(r"(?:~|\.{1,2}|[A-Z]:)?[/\\][\w.@ -]+(?:[/\\]++[\w.@ -]*+)++|[~.]+/[\w.-]+")
# What shows a text to be a regular expression or a template.
_PATTERN_SYNTAX = re.compile(r"\\[a-z\\]|\(\?|\[\^|a-z|0-9|\{\w+\}")
_PROSE_WORDS = frozenset(
    "a an the is are was has have of to for in on or and if not be by with from must as new await".split()  # noqa: SIM905
)
_ABOUT_OPTIONS = ("flag", "flags", "option", "options", "argument", "value", "authentication", "header")
# Supported or Pay-per-token.
_CAPITALIZED_WORD = re.compile(r"[A-Z][a-z]{1,13}(?:-[a-z]{1,13})*")
_MOST_WORDS = 8
_SHORTEST_UNDER_LOW_CONFIDENCE = 16
# What examples write in a secret's place: $TOKEN, or `password` itself.
_VARIABLE = re.compile(r"\$[A-Za-z_]{1,40}|password|passwd|pass|pwd|secret|token", re.IGNORECASE)


def is_secret(value: str, name: SecretName) -> bool:
    """Judge a value that is surely data, such as a string or a setting."""
    if is_placeholder(value) or _only_names_it(value, name) or _is_a_path(value):
        return False
    if name.confidence == Confidence.HIGH:
        return not _is_a_small_number(value) and not _is_prose(value)
    if " " in value and not _is_prose(value):
        words = value.split()[:_MOST_WORDS]
        return any(looks_secret(word, name.confidence) for word in words if word.isalnum())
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
        return is_long and _is_random(value) and not _HEXADECIMAL.fullmatch(value)
    if _is_random(value):
        return True
    shortest = 6 if confidence == Confidence.HIGH else _SHORTEST_SECRET
    pieces = _SEPARATOR.split(value)
    long_pieces = [piece for piece in pieces if len(piece) >= shortest]
    if any(_has_letters_and_digits(piece) or _is_random(piece) for piece in long_pieces):
        return True
    # Names and ids that are joined from short pieces keep to one case.
    return _has_both_cases(value) and sum(map(_has_letters_and_digits, pieces)) > 1


def is_secret_cell(value: str, column: SecretName) -> bool:
    """Judge a cell of a table, where a type or a count may stand under any column title."""
    if column.confidence < Confidence.HIGH:
        return looks_secret(value, column.confidence)
    return not is_a_type(value) and value != "\\N" and is_secret(value, column)


def is_plain_words(value: str) -> bool:
    """Say whether a value is written as a description is. A recovery phrase is all in lower case."""
    words = value.split()
    is_worded = len(words) == 2 or (words and _CAPITALIZED_WORD.fullmatch(words[0]))
    return bool(is_worded) and not has_a_secret_word(value)


def has_a_secret_word(value: str) -> bool:
    return any(looks_secret(word, Confidence.HIGH) for word in value.split())


def is_a_type(value: str) -> bool:
    """Say whether a value is like `text`, `varchar(20)` or `SecretStr`."""
    name = value.partition("(")[0]
    return not _TYPES.isdisjoint(words_in(name)[-1:]) and not looks_secret(name)


def is_common_word(word: str) -> bool:
    """Say whether a word more likely goes on with a sentence than gives a value."""
    return word in _PROSE_WORDS or word in _TYPES or word in _ABOUT_OPTIONS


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
    return not any(_is_random(piece) for piece in _SEPARATOR.split(value)) and not _is_random(value)


def _is_a_small_number(value: str) -> bool:
    return len(value) < 4 and value.lstrip("-").isdigit()


def _is_prose(value: str) -> bool:
    words = value.lower().split()
    if len(words) < 2 or any(map(looks_secret, value.split())):
        return False
    return not _PROSE_WORDS.isdisjoint(words) or any(map(confidence_of, words))


def is_literal(value: str) -> bool:
    """Say whether what stands in a secret's place is the secret, and not a stand-in for it."""
    return not (is_placeholder(value) or (_VARIABLE.fullmatch(value) and not _is_random(value)))


def is_header_credential(value: str) -> bool:
    """Judge what follows a scheme such as `Bearer` in an Authorization header."""
    is_an_expression = not value.isidentifier() and is_code(value)
    is_a_variable = value.lower().endswith(("token", "key", "jwt")) and is_code(value)
    return is_literal(value) and not (is_common_word(value) or is_an_expression or is_a_variable)


def is_token_body(piece: str) -> bool:
    """Judge the letters and digits that follow a known prefix, such as `ghp_`."""
    return looks_secret(piece) or len(piece) >= 24


def is_private_key_line(word: str) -> bool:
    return len(word) >= 40 or looks_secret(word) or word.endswith("=")


# Unquoted values, which may as well be code.

# A name with any sigil: token, $token, &token.
_IDENTIFIER = re.compile(r"[!&*@$:-]{0,2}([A-Za-z_]\w*)")
# What follows an identifier in an expression: .name, (, [, <Type, ::name, ->name.
_OPERATION = re.compile(r"(?:[?!]?\.|::|->)[A-Za-z_#]\w*|!?[(\[{]|<\w+[,>\[<]")
_BEFORE_A_STRING = re.compile(r"""[^"'`\s]+""")
# Code does not put these signs right between two letters.
_NO_OPERATOR = re.compile(r"[A-Za-z0-9][@#%^$;}]+[A-Za-z0-9]")
_LONG_ALPHANUMERIC = re.compile(r"[A-Za-z0-9]{14,}")
_LENGTHS_OF_IDS = (36, 40, 64)  # a UUID, a commit, a digest


def is_secret_on_its_own_line(word: str) -> bool:
    """Judge a word that is only near a secret name."""
    is_an_id = len(word) in _LENGTHS_OF_IDS and _HEXADECIMAL.fullmatch(word)
    is_a_file = "." in word[-6:] or (not _has_both_cases(word) and len(_SEPARATOR.findall(word)) > 1)
    return not is_an_id and not is_a_file and looks_secret(word) and not is_code(word) and word[-1] != ","


@lru_cache(maxsize=8192)
def is_code(value: str) -> bool:
    """Say whether an unquoted value is an expression, a type, or a variable that no one would call a word."""
    head = _IDENTIFIER.match(value)
    if head is None or _is_random(head[1]) or _is_random_between_signs(value):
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
    secret_words = [word for word in words if _is_random(word) or (word.isalnum() and looks_secret(word))]
    if not all(map(is_code, secret_words)):
        return not is_code(words[0]) or len(words[0]) <= 3
    are_lower_case = all(word.isalnum() and word.islower() for word in words)
    return are_lower_case and len(words) in (3, 4, 5) and _TYPES.isdisjoint(words) and not _is_prose(value)


def _is_a_variable(identifier: str, *, has_a_sigil: bool) -> bool:
    if identifier.lower() in _TYPES or len(identifier) <= 3:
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
    if word is None:
        return False
    if _NO_OPERATOR.search(word[0]):
        return True
    # The names in an expression alternate a little once they are joined, so more is asked of them.
    return _is_random("".join(filter(str.isalnum, word[0])), strictly=True)


def _hides_a_random_word(rest: str) -> bool:
    """Say whether what reads like `ab.cd` or `ab(cd` is a password that holds such a sign."""
    word = _BEFORE_A_STRING.match(rest)
    return word is not None and any(map(looks_secret, _LONG_ALPHANUMERIC.findall(word[0])))


# Randomness: did a machine make a word, or did a person write it?

# Digits that belong to a word: sha256, Ed25519, v2.
_WORD_WITH_DIGITS = re.compile(
    r"(?:sha|md|base|utf|oauth|x|ed|aes|pbkdf|argon|int|float|ec|pkcs|[rhe]s|rsa|ipv|p)-?"
    r"(?:1|2|5|8|12|16|32|64|128|256|384|448|509|512|2048|4096|25519)(?!\d)",
    re.IGNORECASE,
)
# "aB3xQ" has five runs, and "privateKey" two.
_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_CAPITAL_OR_DIGIT = re.compile(r"[A-Z\d]")
_JOINING_SIGNS = re.compile(r"(?<=[A-Za-z0-9])[^A-Za-z0-9]+(?=[A-Za-z0-9])")  # the _ of is_a
_A_WORD = re.compile(r"[a-z]{5}|_")
_LONG_WORD = re.compile(r"[a-z]{8}")
_VOWEL = re.compile("[aeiouyAEIOUY]")
_RUNS_A_CHARACTER = 0.36
_STRICT_RUNS_A_CHARACTER = 0.42
_GENERATED_RUNS_A_CHARACTER = 0.55
_ONE_LONG_WORD = re.compile(r"""[^\s"'`]{12,128}""")
_OPERATOR = re.compile(r"[@#%^~&*+=;]")
# A bracket that is followed by more, and never closed.
_UNCLOSED = re.compile(r"\((?=\w)[^)]*$|\[(?=\w)[^]]*$|\{(?=\w)[^}]*$")
_HEXADECIMAL = re.compile(r"[0-9a-f-]+", re.IGNORECASE)
# A hash or a UUID: with a letter, and with more than dashes between its digits.
_LONG_HEXADECIMAL = re.compile(r"(?=[\d-]*+[a-f])(?=(?:-*+\w){8})[0-9a-f-]{20,}+", re.IGNORECASE)
_SHORTEST_SECRET = 8
# Its letters are in both cases, which is its checksum. A key in hexadecimal keeps to one case.
_WALLET_ADDRESS = re.compile(r"0x(?=.*[a-f])(?=.*[A-F])[0-9a-fA-F]{1,40}")


def is_generated_word(word: str) -> bool:
    if _WALLET_ADDRESS.fullmatch(word) or _is_only_a_jwt_header(word):
        return False
    return word.isalnum() and _has_both_cases(word) and _is_random(word) and not _LONG_WORD.search(word)


def _is_only_a_jwt_header(word: str) -> bool:
    """Examples show the first part of a token, which only names its algorithm."""
    if not word.startswith("eyJ"):
        return False
    try:
        header = json.loads(base64.b64decode(word + "=="))
    except ValueError:
        return False
    return set(header) <= {"alg", "typ", "kid"}


def _is_random(text: str, *, strictly: bool = False) -> bool:
    """Say whether letters, capitals and digits alternate more often than they do in words."""
    if _LONG_HEXADECIMAL.fullmatch(text):
        return True
    if not _CAPITAL_OR_DIGIT.search(text):
        return False
    runs = _RUN.findall(_WORD_WITH_DIGITS.sub("word", text))
    length = sum(map(len, runs))
    if length < _SHORTEST_SECRET or all(run.isdigit() for run in runs):
        return False
    # Short words that are joined by signs, as in is_a_key, do not alternate.
    changes = len(runs) - len(_JOINING_SIGNS.findall(text))
    if strictly:
        return changes >= 4 and changes / length >= _STRICT_RUNS_A_CHARACTER
    capitals = sum(map(str.isupper, text)) / length
    is_half_capitals = length >= 14 and 0.3 <= capitals <= 0.9 and not _A_WORD.search(text)
    lacks_vowels = length >= 18 and text.isalnum() and len(_VOWEL.findall(text)) / length < 0.22
    return changes >= 4 and (changes / length >= _RUNS_A_CHARACTER or is_half_capitals or lacks_vowels)


def is_generated_password(word: str) -> bool:
    """Say whether a word is like `qG{tK=-:V,!^O`, as a generator of passwords makes it."""
    if not _ONE_LONG_WORD.fullmatch(word) or not _has_both_cases(word):
        return False
    may_be_code = word.endswith((";", ",")) or len(_OPERATOR.findall(word)) < 2
    if may_be_code and not _UNCLOSED.search(word):
        return False
    signs = sum(not character.isalnum() for character in word)
    return (len(_RUN.findall(word)) + signs) / len(word) >= _GENERATED_RUNS_A_CHARACTER


def _has_both_cases(text: str) -> bool:
    return text != text.lower() and text != text.upper()


def _has_letters_and_digits(text: str) -> bool:
    rest = _WORD_WITH_DIGITS.sub("", text)
    return any(map(str.isdigit, rest)) and any(map(str.isalpha, rest))
