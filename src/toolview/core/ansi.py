"""The escape sequences of terminals."""

import re

# ESC[1;31m
COLOUR = re.compile(r"(\x1b\[[0-9;]{0,64}m)")
# A colour, a move or an erasure: ESC[2K
CONTROL_SEQUENCE = re.compile(r"\x1b\[[0-?]{0,256}[ -/]{0,8}[@-~]")
ANY_SEQUENCE = re.compile(
    rf"""
      {COLOUR.pattern}
    | {CONTROL_SEQUENCE.pattern}
    | \x1b[\]PX^_][^\x07\x1b\n]{{0,4096}}(?:\x07|\x1b\\)       # a title or a link: ESC]0;title BEL
    | \x1b[()][0-9A-Z] | \x1b[78=>c]                           # a character set or a mode: ESC(B
    """,
    re.VERBOSE,
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def without_controls(text: str) -> str:
    """Make a text safe to paste: drop escape sequences, and replace other controls but tabs and line ends."""
    return text if text.isprintable() else _CONTROL.sub("\ufffd", strip_ansi(text))


def strip_ansi(text: str) -> str:
    return ANY_SEQUENCE.sub("", text)


def strip_ansi_but_colours(text: str) -> str:
    return ANY_SEQUENCE.sub(lambda sequence: sequence[1] or "", text)
