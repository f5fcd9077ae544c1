"""Several edits of one file as one diff, where they fit together exactly."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from toolview.cards import Hunk
from toolview.formats.hunks import MAX_LINE_PAIRS

_CONTEXT_LINES = 3
_LONGEST_FILE = 200_000


class _DoesNotFit(Exception):
    pass


def composed(edits: Sequence[Sequence[Hunk]]) -> list[Hunk] | None:
    """Give the hunks from before the first edit to after the last. None if the edits do not fit."""
    file = _PartlyKnownFile(is_new=creates_a_file(edits[0]))
    try:
        for number, hunks in enumerate(edits):
            # A file that is written anew replaces lines that no edit shows.
            if not hunks or (number and creates_a_file(hunks)):
                return None
            file.apply(hunks)
        return list(file.changes())
    except _DoesNotFit:
        return None


def creates_a_file(hunks: Sequence[Hunk]) -> bool:
    return len(hunks) == 1 and hunks[0].old_start == 0 and hunks[0].count("+") == len(hunks[0].lines)


class _PartlyKnownFile:
    """A file of which only the lines that the edits show are known."""

    def __init__(self, *, is_new: bool) -> None:
        self._is_whole = is_new
        self._original: list[str | None] = []
        self._now: list[int | str] = []
        """Each line is the place of an original one, or an added text."""

    def apply(self, hunks: Sequence[Hunk]) -> None:
        shift = 0
        for hunk in hunks:
            before = [line[1:] for line in hunk.lines if line[0] != "+"]
            start = self._start_of(hunk, before, shift)
            if start < 0:
                raise _DoesNotFit
            self._reach(start + len(before))
            old_lines = iter(self._now[start : start + len(before)])
            after: list[int | str] = []
            for line in hunk.lines:
                item = line[1:] if line[0] == "+" else self._confirmed(next(old_lines), line[1:])
                if line[0] != "-":
                    after.append(item)
            self._now[start : start + len(before)] = after
            shift += len(after) - len(before)

    def changes(self) -> Iterator[Hunk]:
        """Compare the stretches between the unknown lines, which are the same before and after."""
        old_stretches = _known_stretches(self._original)
        new_stretches = _known_stretches([self._text_of(item) for item in self._now])
        for (old_start, old), (new_start, new) in zip(old_stretches, new_stretches, strict=True):
            if old != new:
                yield from _hunks(old, new, old_start, new_start)

    def _start_of(self, hunk: Hunk, before: list[str], shift: int) -> int:
        if hunk.old_start is not None:
            # A hunk with no old line names the line after which it stands.
            return hunk.old_start - bool(before) + shift
        lines = [self._text_of(item) for item in self._now]
        starts = [at for at in range(len(lines)) if before and lines[at : at + len(before)] == before]
        # Only in a file that is known whole can the hunk's text show where it lies.
        if not self._is_whole or len(starts) != 1:
            raise _DoesNotFit
        return starts[0]

    def _reach(self, length: int) -> None:
        missing = length - len(self._now)
        if missing > 0 and (self._is_whole or length > _LONGEST_FILE):
            raise _DoesNotFit
        self._now += range(len(self._original), len(self._original) + missing)
        self._original += [None] * missing

    def _confirmed(self, item: int | str, text: str) -> int | str:
        if isinstance(item, int) and self._original[item] is None:
            self._original[item] = text
        if self._text_of(item) != text:
            raise _DoesNotFit
        return item

    def _text_of(self, item: int | str) -> str | None:
        return self._original[item] if isinstance(item, int) else item


def _known_stretches(lines: list[str | None]) -> Iterator[tuple[int, list[str]]]:
    """Split at each unknown line. Each stretch comes with the number of lines before it."""
    start = 0
    stretch: list[str] = []
    for at, line in enumerate([*lines, None]):
        if line is None:
            yield start, stretch
            start, stretch = at + 1, []
        else:
            stretch.append(line)


def _hunks(old: list[str], new: list[str], old_start: int, new_start: int) -> Iterator[Hunk]:
    if len(old) * len(new) > MAX_LINE_PAIRS:
        raise _DoesNotFit
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(_CONTEXT_LINES):
        lines = []
        for action, old_from, old_to, new_from, new_to in group:
            if action == "equal":
                lines += [f" {line}" for line in old[old_from:old_to]]
            else:
                lines += [f"-{line}" for line in old[old_from:old_to]]
                lines += [f"+{line}" for line in new[new_from:new_to]]
        (_, old_from, _, new_from, _), (_, _, old_to, _, new_to) = group[0], group[-1]
        yield Hunk(
            old_start=old_start + old_from + (old_to > old_from),
            new_start=new_start + new_from + (new_to > new_from),
            lines=lines,
        )
