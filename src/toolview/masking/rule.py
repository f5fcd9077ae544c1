"""What a masking rule is, and the text as a rule gets it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from toolview.masking import secret_names
from toolview.masking.secret_names import SecretName
from toolview.masking.value_bounds import Bounds

EXAMPLE_SECRET = "Zq7xK2mP" + "v9Lw4Rt8"
"""For the rules' examples. It is in two pieces, so that no scanner takes it for a leak."""


class CuedText(NamedTuple):
    text: str
    cues: dict[str, list[int]]
    """Where each cue that the text has starts."""
    names: list[SecretName]
    """The secret names, in their order."""

    def matches(self, pattern: re.Pattern[str], cues: Iterable[str]) -> Iterator[re.Match[str]]:
        """Give what `finditer` would, for a pattern whose every match starts with one of these cues."""
        end = 0
        for start in sorted(at for cue in cues for at in self.cues.get(cue, ())):
            if start >= end and (found := pattern.match(self.text, start)):
                end = found.end()
                yield found


Finder = Callable[[CuedText], Iterable[Bounds]]


class Rule(NamedTuple):
    name: str
    find: Finder
    masks: str
    """An example, in which «…» is what the rule masks."""
    leaves: str
    """A text like it, which no rule may change."""
    cues: Sequence[str] = secret_names.CUES
    """The rule finds nothing in a text without one of these."""


def rule(
    name: str, *, masks: str, leaves: str, cues: Sequence[str] = secret_names.CUES
) -> Callable[[Finder], Rule]:
    """Make a rule of the function below."""
    return lambda find: Rule(name, find, masks, leaves, cues)
