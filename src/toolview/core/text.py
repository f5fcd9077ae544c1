"""Text as lines."""

_SEARCHED_CHARACTERS = 10_000


def split_lines(text: str) -> list[str]:
    """Split text as an editor numbers it: only LF or CRLF ends a line, and the last needs neither."""
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def one_line(text: str, width: int) -> str:
    """Give the first line that is not blank, cut to `width` characters."""
    line = text[:_SEARCHED_CHARACTERS].lstrip().partition("\n")[0].rstrip()
    if len(line) <= width:
        return line
    return line[: width - 1] + "…"
