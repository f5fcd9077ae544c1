"""How sure a reading is."""

from enum import IntFlag


class Evidence(IntFlag):
    """The kinds of evidence that a reading has. They compare by the strongest, then by the next."""

    WORDED = 1
    """The text or its keys look like the shape."""
    HINTED = 2
    """The tool's name or an argument agrees with the shape."""
    PARSED = 4
    """The text follows a grammar: JSON that parses, a diff whose counts add up, rows of one width."""
    STATED = 8
    """The result, or a recipe that fits it, says what it is."""

    def __str__(self) -> str:
        return " and ".join(str(kind.name).lower() for kind in sorted(self, reverse=True))


WORDED, HINTED, PARSED, STATED = Evidence
NO_EVIDENCE = Evidence(0)


def hinted_if(call_agrees: object) -> Evidence:
    return HINTED if call_agrees else NO_EVIDENCE
