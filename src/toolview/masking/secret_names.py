"""The first step of most rules: is a name, such as `api_key`, the name of a secret?"""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

CUES = ("pass", "pw", "secret", "token", "cred", "auth", "cookie", "key", "signature", "salt", "psk", "_pat")
"""Only a word that holds one of these is a name. So `GITHUB_PAT` is one, and a bare `pat` is not."""


class Confidence(IntEnum):
    """How sure it is that a name is a secret's. The lower it is, the more the value must look like one."""

    NONE = 0
    LOW = 1  # key
    MEDIUM = 2  # token
    HIGH = 3  # password, api_key


class SecretName(NamedTuple):
    start: int
    end: int
    text: str
    confidence: Confidence


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Names that are written as one word end in these too: PGPASSWORD, requirepass, apikey.
_HIGH_ENDINGS = ("password", "passwd", "passphrase", "passcode", "secret", "pwd", "apikey", "accesskey")
_HIGH_WORDS = _set("requirepass masterauth sshpass storepass keypass rootpw bindpw secretkey privatekey psk")
_MEDIUM_WORDS = _set("token pass pw credential cred auth authorization cookie salt pat authkey")
_LOW_WORDS = _set("key signature")
_OF_A_KIND = ("key", "token", "pass")
# What stands before those in the name of a secret.
_SECRET_KINDS = _set(
    "api access secret private auth signing encryption account master license licence client app admin "
    "root refresh bearer bot personal unseal recovery subscription shared preshared consumer service db "
    "smtp mail hmac jwt oauth"
)
# What stands before them in the name of something else.
_OTHER_KINDS = _set(
    "public pub publishable page next continuation cursor pagination sync cancel cancellation cache "
    "idempotency partition sort row foreign object host first second"
)
# Things that are looked up by a key, and may also be encrypted with one.
_KINDS_FOUND_BY_KEY = _set("file folder document")
# `": "` and a generated id. A key of 128 bits has 24 characters in base64, and 32 in hexadecimal.
_ID_AFTER_A_NAME = re.compile(r"(?: is)?\W{1,8}[A-Za-z0-9]{20,23}(?![\w+/=-])")
# A last word that names something about a secret, and not the secret.
_METADATA_WORDS = _set(
    "id identifier name file filename path dir url uri endpoint host type kind length len size count arn "
    "ref version header field label prefix pattern regex policy method mode format algorithm provider "
    "user username email at time date ttl expiry expiration timeout fingerprint index error message prompt"
)
# A last word that changes nothing: API_KEY_PROD, SecretString.
_QUALIFIERS = _set(
    "prod production dev development staging stage test qa live local old new backup primary secondary "
    "value string str text plain raw data base b hex bytes encoded hash confirm confirmation default v"
)
# "API" and "Key" in APIKey.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST_HALF = 60
_HALF = re.compile(rf"[\w.-]{{0,{_LONGEST_HALF}}}", re.ASCII)
# Read backwards from a cue: the start of the name, and the word before it, as in "API key".
_BACKWARDS = re.compile(r"([\w.-]*)(?: [A-Za-z]+)?", re.ASCII)


def names_around(text: str, cues: Iterable[int]) -> Iterator[SecretName]:
    """Give the secret names that hold the cues at these places, which are in order."""
    # The letter of an escape must not join the word after it. In "App\token" it is that word's own.
    separated = text.replace("\\n", "\n\n").replace("\\t", "\t\t")
    end = 0
    for cue in cues:
        if cue < end:
            continue
        source = separated if separated[cue] == text[cue] else text
        before = _BACKWARDS.match(source[max(0, cue - _LONGEST_HALF) : cue][::-1])
        after = _HALF.match(source, cue)
        assert before and after
        start, end = cue - before.end(1), after.end()
        words = source[cue - before.end() : end]
        if (confidence := confidence_of(words)) and not _is_key_to_find_by(words, source, end):
            yield SecretName(start, end, source[start:end], confidence)


def _is_key_to_find_by(name: str, text: str, end: int) -> bool:
    """Say whether a name such as `fileKey` holds an id. The key that encrypts a file is longer than one."""
    if not _ID_AFTER_A_NAME.match(text, end):
        return False
    *kinds, last = words_in(name)
    if last != "key" or _KINDS_FOUND_BY_KEY.isdisjoint(kinds[-1:]):
        return False
    return _SECRET_KINDS.isdisjoint(kinds)


def words_in(name: str) -> list[str]:
    """Split a name into its words, in lower case and without digits."""
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=8192)
def confidence_of(name: str) -> Confidence:
    # One signature may grant access. A list of them is published, with the package that they sign.
    if words_in(name)[-1:] == ["signatures"]:
        return Confidence.NONE
    words = [_singular(word) for word in words_in(name)]
    while words and words[-1] in _QUALIFIERS:
        words.pop()
    if not words or words[-1] in _METADATA_WORDS:
        return Confidence.NONE
    if confidence := _confidence_of_last_word(words):
        return confidence
    # DB_PASSWORD_ANALYTICS is a secret, and PASSWORD_STRENGTH is not. Only their values tell them apart.
    earlier = [_confidence_of_last_word(words[:end]) for end in range(1, len(words))]
    if "token" in words and name.isupper() and any(earlier):
        return Confidence.MEDIUM
    return Confidence(max(0, max(earlier, default=0) - 1))


def is_secret_keyword(word: str) -> bool:
    """Say whether a word is one such as "password", and does not only end in it."""
    word = _singular(word.lower().rstrip("0123456789"))
    return word in _HIGH_ENDINGS or word in _MEDIUM_WORDS or word in _LOW_WORDS


def is_metadata_key(key: str) -> bool:
    """Say whether a member of a secret's record, such as its id, only describes it."""
    return not _METADATA_WORDS.isdisjoint(words_in(key)[-1:])


@lru_cache(maxsize=8192)
def is_key_of_an_id(key: str) -> bool:
    """Say whether a key is like `agentId`. Vault's `secret_id` is a secret itself."""
    words = words_in(key)
    return words[-1:] == ["id"] and not any(map(is_secret_keyword, words))


def is_made_by_a_machine(name: str) -> bool:
    """Say whether a name is that of a key or a token. People choose passwords, which may be any words."""
    words = [_singular(word) for word in words_in(name)]
    return words[-1:] in (["key"], ["token"]) and not any(word.endswith(_HIGH_ENDINGS) for word in words)


def _singular(word: str) -> str:
    return word if word.endswith("ss") else word.removesuffix("s")


def _confidence_of_last_word(words: list[str]) -> Confidence:
    last = words[-1]
    kind = words[-2] if len(words) > 1 else ""
    if last in _HIGH_WORDS or last.endswith(_HIGH_ENDINGS):
        return Confidence.HIGH
    if last in _OF_A_KIND and kind in _SECRET_KINDS:
        return Confidence.HIGH
    if kind in _OTHER_KINDS:
        return Confidence.NONE
    if last in _MEDIUM_WORDS or last.endswith("token") or (last == "key" and kind):
        return Confidence.MEDIUM
    if last in _LOW_WORDS:
        return Confidence.LOW
    return Confidence.NONE
