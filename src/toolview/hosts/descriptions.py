"""A server's entry on one line. It has no value of the environment or of a header, and no other secret."""

import re
import shlex

from toolview.hosts import entries
from toolview.hosts.settings_file import Entry
from toolview.logs.records import members
from toolview.masking import Masker
from toolview.masking.detection import MASK

# What follows the name in "X-Key: abc", unless that is only a variable.
_HEADER_VALUE = re.compile(r"(?<=:)(?! ?\$\{[\w:]+\}$).+")
# "API_KEY=abc", as after docker's -e
_ASSIGNED_VALUE = re.compile(r"^([A-Z][A-Z0-9_]*=).+")


def describe_entry(entry: Entry) -> str:
    if url := entries.url_of(entry):
        headers = ", ".join(members(entry.get("headers")))
        return entries.SECRETS_IN_AN_ADDRESS.sub(MASK, url) + (f" with {headers}" if headers else "")
    words = entries.command_of(entry)
    shown = [_masked_word(word, words[:at]) for at, word in enumerate(words)]
    return Masker().text(" ".join(shlex.quote(word) if " " in word else word for word in shown))


def _masked_word(word: str, before: list[str]) -> str:
    # Some bridges take a header as two words: "--headers X-Key abc".
    if before[-2:-1] == ["--headers"] and not word.startswith("-"):
        return MASK
    if (before and before[-1] in ("--header", "--headers", "-H")) or word.startswith("--header="):
        return _HEADER_VALUE.sub(f" {MASK}", word, count=1)
    if "://" in word:
        return entries.SECRETS_IN_AN_ADDRESS.sub(MASK, word)
    return _ASSIGNED_VALUE.sub(rf"\1{MASK}", word)
