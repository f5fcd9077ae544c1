"""A changed file, masked after its edits were composed, so that a changed secret stays a changed line."""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec import structs

from toolview.cards import FileDiff, Hunk
from toolview.core import exact_json
from toolview.masking import Masker
from toolview.masking.detection import MASK
from toolview.sessions.log import Log
from toolview.sessions.reports.changed_files import ChangedFile


class FileMasker:
    """Masks what the rules find in a file's diff, and all that they find in the calls that made it."""

    def __init__(self, masker: Masker, log: Log, file: ChangedFile) -> None:
        self._masker = masker
        # A hunk may lack the lines that show a value to be a secret, where its call has them.
        earlier = masker.take_masked()
        for ref in file.calls:
            masker.call(log.load_call(ref))
        self._secrets = _any_of(each.value for each in masker.masked)
        masker.masked |= earlier

    def text(self, text: str) -> str:
        return self._secrets.sub(MASK, self._masker.text(text))

    def diff(self, diff: FileDiff) -> FileDiff:
        hunks = [self._hunk(hunk) for hunk in diff.hunks]
        return FileDiff(self.text(diff.path), hunks, diff.note and self.text(diff.note))

    def _hunk(self, hunk: Hunk) -> Hunk:
        """Mask the old text and the new one, each as a file has it. The signs would mislead the rules."""
        lines = list(hunk.lines)
        for other_sign in "+-":
            places = [at for at, line in enumerate(lines) if line[0] != other_sign]
            masked = self._lines([lines[at][1:] for at in places])
            for at, text in zip(places, masked, strict=True):
                lines[at] = lines[at][0] + text
        return structs.replace(hunk, lines=lines, section=hunk.section and self.text(hunk.section))

    def _lines(self, lines: list[str]) -> list[str]:
        masked = self.text("\n".join(lines)).split("\n")
        return masked if len(masked) == len(lines) else [self.text(line) for line in lines]


def _any_of(values: Iterable[str]) -> re.Pattern[str]:
    """Match each line of the values. A value that was found in JSON still has its escapes."""
    forms = {MASK}
    for value in values:
        forms.update(value.splitlines())
        with suppress(ValueError):
            forms.update(exact_json.loads(f'"{value}"').splitlines())
    longest_first = sorted(filter(str.strip, forms), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)))
