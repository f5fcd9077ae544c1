"""Small things that are done to text everywhere."""

import re

BULLETS = ("- ", "* ", "• ")
_SEARCHED_CHARACTERS = 10_000
_LINE_END = re.compile(r"\r++\n?")


def split_lines(text: str) -> list[str]:
    """Split text as an editor numbers it: only LF or CRLF ends a line, and the last needs neither."""
    # Looking for one character is many times faster than for two.
    lines = (text.replace("\r\n", "\n") if "\r" in text else text).split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def screen_lines(text: str) -> list[str]:
    """Split text whose lines have no numbers. A bare CR ends a line too, so that none is overwritten."""
    return split_lines(with_lf_line_ends(text))


def with_lf_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text) if "\r" in text else text


def one_line(text: str, width: int) -> str:
    """Give the first line that is not blank, cut to `width` characters."""
    line = text[:_SEARCHED_CHARACTERS].lstrip().partition("\n")[0].partition("\r")[0].rstrip()
    if len(line) <= width:
        return line
    return line[: width - 1] + "…"


def encodable(text: str) -> str:
    """Replace lone surrogates, which no encoder can write. A file's name may hold them."""
    return text.encode(errors="replace").decode()


def file_name_of(path: str) -> str:
    """Give the name that ends a path. A log may come from any system, so either slash divides."""
    return path.replace("\\", "/").rpartition("/")[2]
