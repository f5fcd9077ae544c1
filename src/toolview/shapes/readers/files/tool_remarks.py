"""A tool's own words among a file's lines. They would make the lines' numbers or their count wrong."""

import re

from toolview.cards import Card, Cut
from toolview.core import explaining
from toolview.core.text import file_name_of
from toolview.formats.languages import language_of
from toolview.shapes.claims.line_numbers import unnumbered
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.input.request import ToolRequest

# A last line such as "[truncated after 2000 lines]", "... 40 more lines" or "File truncated at 50 KB."
_FOOTER = re.compile(
    r"(?:\.{3}|…|[\[(<]).{0,200}?(?:truncated|more lines|lines? remaining|\d.{0,30}omitted)"
    r"|(?:file|content|output) (?:was |is )?truncated"
    r"|.{0,200}?\boffset=\d+ to (?:continue|read more)",
    re.IGNORECASE,
)
# A line that speaks of a file or counts its lines: "File content:", "Total lines: 3", "(End of file)"
_SPEAKS_OF_A_FILE = re.compile(
    r"^\W{0,4}(?:File(?: ?name| path)?|Contents?)[: ]|\d (?:total )?lines?\b"
    r"|(?i:\blines: \d|\blines \d+ ?[-–] ?\d+(?: of \d|[)\]])|\bend of file)"
)
# Many files start with their own path: "// src/a.ts"
_COMMENT_OF_ONE_WORD = re.compile(r"(?:#|//|--) \S+")
# The text of such a file was extracted, and the file itself has no lines.
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".pptx", ".epub")
# "... [400 lines omitted] ...", or only the dots before a line that the tool numbered
_GAP = re.compile(
    r"\n(?:\.{3}|…|\[)\W{0,6}(?:\d[\d,]*+ \w+ (?:omitted|truncated)|truncated \d)"
    r"|\n(?:\.{3}|…)\n *+\d++[:|\t→]"
)
# "</content>" at the margin, with which only markup ends of its own
_END_OF_A_WRAPPER = re.compile(r"</[a-z_-]+>")
_MARKUP = (None, "markdown", "md", "mdx", "html", "xml", "svg", "vue", "svelte", "astro", "php")


def as_cut(path: str, text: str) -> Card | None:
    """Give a file's text as partial, if its last line says that it is."""
    last_line = _last_line(text)
    if not _FOOTER.match(last_line):
        return None
    explaining.note(f'"Partial" rests on the last line, {last_line!r}.')
    return unnumbered(path, text).with_cut(Cut("tool"))


def may_be_in(text: str, path: str, request: ToolRequest) -> bool:
    """Say whether a text may be more than the file: with a heading, a footer or a gap, or an error."""
    first, last = text[:300].partition("\n")[0], _last_line(text)
    if path.lower().endswith(_DOCUMENTS) or _names(first, file_name_of(path)):
        return True
    if _SPEAKS_OF_A_FILE.search(first) or _SPEAKS_OF_A_FILE.search(last) or _GAP.search(text):
        return True
    if language_of(path) not in _MARKUP and (first.startswith("```") or _END_OF_A_WRAPPER.fullmatch(last)):
        return True
    # A log may start with an error too, but it has several lines and ends with a line end.
    may_be_a_message = not text.endswith("\n") or text.count("\n") == 1
    return may_be_a_message and is_an_error(text, request)


def _last_line(text: str) -> str:
    return text[-1000:].rstrip("\n").rpartition("\n")[2]


def _names(line: str, name: str) -> bool:
    if _COMMENT_OF_ONE_WORD.fullmatch(line):
        return False
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line) is not None
