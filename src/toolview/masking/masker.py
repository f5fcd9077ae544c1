"""Masks likely secrets in calls and messages, before any view can copy them."""

import re
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from toolview.core.model import Call
from toolview.masking import base64_strings, call_texts
from toolview.masking.detection import FoundSecret, find_secrets
from toolview.masking.home_paths import HomePaths
from toolview.masking.private_key_edits import PrivateKeyEdits
from toolview.masking.replacement import merge_overlaps, with_masks
from toolview.masking.secret_copies import SecretCopies

_LONGEST_LONE_ANSWER = 4000


class Masked(NamedTuple):
    """One value that was masked. `call` is the number of the call, or None outside the calls."""

    rule: str
    value: str
    call: int | None


class Scan(NamedTuple):
    """What the rules found in each text of a call or a message. It is None where they found nothing."""

    fingerprint: int
    found: list[list[FoundSecret]] | None


class Masker:
    """A distinctive value that was found once is masked from then on, wherever it stands.

    With many secrets, `scan` and `learn` all first: each new one makes the next search for copies start anew.
    """

    def __init__(self, patterns: Sequence[re.Pattern[str]] = (), homes: Iterable[str] = ()) -> None:
        self.masked: set[Masked] = set()
        self._patterns = patterns
        self._scans: dict[int, list[list[FoundSecret]] | None] = {}
        self._copies = SecretCopies()
        self._key_edits = PrivateKeyEdits()
        self._homes = HomePaths(homes)

    @property
    def count(self) -> int:
        """How many distinct values were masked. Each line of a private key is one."""
        return len({each.value for each in self.masked})

    def take_masked(self) -> set[Masked]:
        """Give what has been masked, and start counting again."""
        masked, self.masked = self.masked, set()
        return masked

    def scan(self, item: Call | str) -> Scan:
        """Find what the rules find, and mask nothing."""
        if isinstance(item, str):
            texts, commands = [item], []
        else:
            texts, commands = call_texts.texts_of(item), _command_with_answer(item)
        decoded = [inner for text in texts for inner in base64_strings.decoded_texts(text)]
        found = [find_secrets(text, self._patterns) for text in [*texts, *commands, *decoded]]
        return Scan(hash(tuple(texts)), found if any(found) else None)

    def learn(self, scan: Scan) -> None:
        self._scans[scan.fingerprint] = scan.found
        for found in scan.found or ():
            self._copies.learn(each.value for each in found)
            self._key_edits.learn(found)

    def text(self, text: str) -> str:
        """Mask a text. JSON stays valid, and no line moves."""
        return self._mask(text, [text], None)[0]

    def call(self, call: Call) -> Call:
        texts = call_texts.texts_of(call)
        masked = self._mask(call, texts, call.number)
        if masked == texts:
            return call
        return call_texts.with_texts(call, masked)

    def _mask(self, item: Call | str, texts: list[str], call: int | None) -> list[str]:
        fingerprint = hash(tuple(texts))
        if fingerprint not in self._scans:
            self.learn(self.scan(item))
        masked = []
        for text, found in zip(texts, self._scans[fingerprint] or repeat([]), strict=False):
            secrets = merge_overlaps([*found, *self._key_edits.find(text), *self._copies.find(text)])
            self.masked.update(Masked(secret.rule, secret.value, call) for secret in secrets)
            if secrets:
                text = with_masks(text, secrets)
            text = self._homes.shorten(text)
            masked.append(base64_strings.rewritten(text, lambda inner: self._mask(inner, [inner], call)[0]))
        return masked


def _command_with_answer(call: Call) -> list[str]:
    """Give a command with its answer of one word under it. Only the command says what that word is."""
    answer = (call.text or "").strip()
    if not answer or len(answer) > _LONGEST_LONE_ANSWER or len(answer.split(maxsplit=1)) > 1:
        return []
    return [f"{call.arguments}\n{answer}"]
