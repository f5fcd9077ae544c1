"""Finds the cues of all rules in one pass, so that a rule whose cues a text lacks can be skipped.

It may only skip work. Whether a value is a secret is for the rules to judge.
"""

import re
from collections.abc import Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

from toolview.masking import secret_names
from toolview.masking.rule import CuedText, Rule
from toolview.masking.secret_names import SecretName

# The letters outside ASCII that a pattern takes for i, s and k when it ignores case.
_ASCII_TWINS = {"\u0130": "i", "\u0131": "i", "\u017f": "s", "\u212a": "k"}
# The escapes that may spell a part of a cue, as in "\u5bc6\u7801" or "\/secrets\/".
_HIDING_ESCAPE = re.compile(r"\\[ux/]")


class Prefilter:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._rule_indexes: dict[str, list[int]] = {cue: [] for cue in secret_names.CUES}
        for index, rule in enumerate(rules):
            for cue in rule.cues:
                self._rule_indexes.setdefault(cue, []).append(index)
        all_cues = self._rule_indexes.keys()
        self._ascii_cues = [cue for cue in all_cues if cue.isascii()]
        self._other_cues = [cue for cue in all_cues if not cue.isascii()]
        patterns = [cue.lower().encode() for cue in self._ascii_cues]
        self._automaton = BytesAhoCorasick(patterns, implementation=Implementation.DFA)

    def read(self, text: str) -> CuedText:
        cues = self._cues_in(text)
        return CuedText(text, cues, _names_in(text, cues))

    def rules_for(self, cued: CuedText) -> list[Rule]:
        """Give the rules that may find something in a text, in their order."""
        indexes = {index for cue in cued.cues for index in self._rule_indexes[cue]}
        return [self._rules[index] for index in sorted(indexes)]

    def _cues_in(self, text: str) -> dict[str, list[int]]:
        """Give where each cue that the text has starts, in upper or lower case."""
        cues: dict[str, list[int]] = {}
        for index, start, _ in self._automaton.find_matches_as_indexes(_as_ascii(text), overlapping=True):
            cues.setdefault(self._ascii_cues[index], []).append(start)
        for cue in self._other_cues:
            if cue in text:
                cues[cue] = [found.start() for found in re.finditer(re.escape(cue), text)]
        return cues


def may_hold_a_secret(cued: CuedText) -> bool:
    """Say whether a text has a cue, or may have one once it is decoded."""
    return bool(cued.cues or _HIDING_ESCAPE.search(cued.text))


def _as_ascii(text: str) -> bytes:
    """Give one byte a character, in lower case, so that a place in the bytes is the same in the text."""
    if not text.isascii():
        for twin, letter in _ASCII_TWINS.items():
            text = text.replace(twin, letter)
    return text.encode("ascii", "replace").lower()


def _names_in(text: str, cues: dict[str, list[int]]) -> list[SecretName]:
    places = sorted(at for cue in secret_names.CUES for at in cues.get(cue, ()))
    if not places:
        return []
    return list(secret_names.names_around(text, places))
