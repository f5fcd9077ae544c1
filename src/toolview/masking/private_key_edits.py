"""Lines of a private key that are no exact copies: an edited line, or a part of a line.

An edit shows a few lines from the middle of a key, without the marks by which the rule knows one.
"""

import re
from collections.abc import Iterable, Iterator

from toolview.masking.detection import FoundSecret
from toolview.masking.rules.known_tokens import private_key_lines
from toolview.masking.secret_values import looks_secret

_PIECE_LENGTH = 16
_SHORTEST_FULL_LINE = 40
_FEWEST_DISTINCT_CHARACTERS = 8
"""A piece with fewer, such as a run of A, is padding that any base64 may have."""
_WIDEST_GAP = 32
"""Between two lines there is room for a line number, or for a key such as `","new_string":"`."""
# A run of base64, without a diff's + or the letter of an escape before it.
_BASE64 = re.compile(r"(?<!\\)[A-Za-z0-9/][A-Za-z0-9+/=]{15,}")


class PrivateKeyEdits:
    def __init__(self) -> None:
        self._pieces: set[str] = set()

    def learn(self, found: Iterable[FoundSecret]) -> None:
        for line in (each.value for each in found if each.rule == private_key_lines.name):
            if len(line) >= _SHORTEST_FULL_LINE and looks_secret(line):
                pieces = _pieces_of(line, step=_PIECE_LENGTH)
                self._pieces.update(each for each in pieces if len(set(each)) >= _FEWEST_DISTINCT_CHARACTERS)

    def find(self, text: str) -> Iterator[FoundSecret]:
        """Find each block of lines in base64 that holds a piece of a known key."""
        if not self._pieces:
            return
        for block in _blocks(text):
            if any(not self._pieces.isdisjoint(_pieces_of(line[0], step=1)) for line in block):
                yield from (FoundSecret(*line.span(), private_key_lines.name, line[0]) for line in block)


def _pieces_of(line: str, step: int) -> Iterator[str]:
    return (line[at : at + _PIECE_LENGTH] for at in range(0, len(line) - _PIECE_LENGTH + 1, step))


def _blocks(text: str) -> list[list[re.Match[str]]]:
    blocks: list[list[re.Match[str]]] = []
    for line in _BASE64.finditer(text):
        if not looks_secret(line[0][:_SHORTEST_FULL_LINE]):
            continue
        if blocks and line.start() - blocks[-1][-1].end() <= _WIDEST_GAP:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks
