"""The blocks of Markdown that both the shapes and the renderers look for: fences and pipe tables.

A CommonMark parser is not used, since by its standard it renumbers lists and drops cells and indentation.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_FENCE_LINE = re.compile(r"^[ \t]*+(`{3,}+|~{3,}+)([^`\n]*+)$", re.MULTILINE)
# | --- | :-: |, or psql's ----+----
_RULE_ROW = r"[ \t]*+\|?+[ \t]*+:?-[-:]*+[ \t]*+(?:[|+][ \t]*+:?-[-:]*+[ \t]*+)*+\|?+[ \t]*+"
_PIPED = r"[^|\n]*+\|.*+"
PIPE_TABLE = re.compile(rf"^{_PIPED}\n(?=[^|+\n]*+[|+]){_RULE_ROW}$(?:\n{_PIPED})*+", re.MULTILINE)
_CELL_BREAK = re.compile(r"(?<!\\)\|")
_SECTION = re.compile(r"^#{2,4} [^\s#].{0,120}(?<!#)$", re.MULTILINE)
_TITLE = re.compile(r"# \S.{0,120}\n\n")
# "## Network requests", but not git's "## main...origin/main"
_WORDED_SECTION = re.compile(r"#{2,4} [A-Z][\w ]{0,60}(?:\n|$)")
_MARKED_UP = re.compile(r"^(?:[-*]|\d{1,3}\.) \S|\*\*\w[^*\n]{0,100}\*\*|\]\(https?://", re.MULTILINE)
_BOLD = re.compile(r"(?:^|\s)\*\*[#@]?\w[^*\n]{0,100}\*\*(?:[\s:,.]|$)")
# "## Comments", after an empty line; or a link in a sentence
_CLEAR_SIGN = re.compile(
    r"\n\n#{2,4} [A-Z][a-z]+(?: [^\n#]{1,100})?\n|(?:^|\s)\(?\[\w[^][\n]{0,100}\]\(https?://"
)
# "=== Stock ===" or "--- By shelf ---". A test runner's lines have more marks.
BANNER_HEADING = re.compile(r"(===|---) (\w[^\n]{0,120}) \1$", re.MULTILINE)
_LANGUAGE = re.compile(r"[\w+#,-]{1,30}")
_READ_CHARACTERS = 20_000


class Fence(NamedTuple):
    """`start` and `end` include the lines of backticks. `info` is what follows the first of them."""

    start: int
    end: int
    info: str
    body: str

    @property
    def lang(self) -> str | None:
        first_word = self.info.partition(" ")[0]
        return first_word.lower() if _LANGUAGE.fullmatch(first_word) else None

    @property
    def caption(self) -> str:
        """What the first line says besides a language, such as "path=notes/tea.md"."""
        return self.info.partition(" ")[2] if self.lang else self.info


def fences(text: str) -> Iterator[Fence]:
    """Find the fenced blocks. One that is never closed is none."""
    opening = None
    for line in _FENCE_LINE.finditer(text) if "```" in text or "~~~" in text else ():
        if opening is None:
            opening = line
        elif line[1].startswith(opening[1]) and not line[2].strip():
            body = text[opening.end() + 1 : line.start()]
            yield Fence(opening.start(), line.end(), opening[2].strip(), body)
            opening = None


def is_markdown(text: str) -> bool:
    """Say whether a text is Markdown. `#` also starts a comment, so one sign of it is not enough."""
    text = text[:_READ_CHARACTERS]
    if "\x1b" in text:
        return False
    if (
        any(fences(text))
        or PIPE_TABLE.search(text)
        or _WORDED_SECTION.match(text)
        or BANNER_HEADING.match(text)
        or _CLEAR_SIGN.search(text)
    ):
        return True
    sections = len(_SECTION.findall(text))
    starts_with_heading = bool(_TITLE.match(text) or _SECTION.match(text))
    if starts_with_heading and sections > 1:
        return True
    return bool(_BOLD.search(text) or ((starts_with_heading or sections) and _MARKED_UP.search(text)))


def has_headings(text: str) -> bool:
    return bool(_TITLE.match(text.lstrip()) or _SECTION.search(text))


def fenced(text: str, lang: str | None = None) -> str:
    """Put a text in a fence that it cannot close, and that no site runs or draws."""
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    info = lang if lang and re.fullmatch(r"[\w+#-]+", lang) and lang not in ("mermaid", "math") else ""
    body = text.removesuffix("\n")
    return f"{fence}{info}\n{body}\n{fence}"


def pipe_rows(table: str) -> list[list[str]]:
    """Give the header and the rows of what `PIPE_TABLE` matched. Each row keeps all its cells."""
    header, _, *rows = table.split("\n")
    return [_cells(line) for line in (header, *rows)]


def _cells(line: str) -> list[str]:
    cells = _CELL_BREAK.split(line.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [cell.strip().replace("\\|", "|") for cell in cells]
