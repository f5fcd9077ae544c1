"""The text that a tool which reads one file gave, with no header that says which lines it is."""

import re

from toolview.cards import Card, Cut
from toolview.core import explaining
from toolview.core.text import file_name_of, split_lines
from toolview.formats import markdown_blocks
from toolview.formats.languages import language_of
from toolview.shapes.claims import line_numbers
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.evidence import HINTED
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files.file_requests import is_about_the_file, reads_one_file
from toolview.shapes.readers.files.stated_window import already_numbered
from toolview.shapes.shape import Example, Reading, TextShape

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


def read(sample: Sample) -> Reading | None:
    path = sample.request.path
    if path is None or not reads_one_file(sample.request) or not _may_be_the_file(sample, path):
        return None
    card, syntax = _card(sample, path)
    return Reading(card, HINTED, syntax, is_verbatim=True)


def _may_be_the_file(sample: Sample, path: str) -> bool:
    """Rule out what only speaks of the file. One line with no line end is as likely the server's own."""
    if is_about_the_file(sample) or ("\n" not in sample.text and sample.opens and sample.closes):
        return False
    first, _, rest = sample.text[:2000].partition("\n")
    is_a_remark = file_name_of(path) in first and rest.count("\n") < 3
    return not (is_a_remark and (first.startswith("Error") or is_an_error(sample.text, sample.request)))


def _card(sample: Sample, path: str) -> tuple[Card, list[str]]:
    text = sample.text
    if _FOOTER.match(last_line := text[-1000:].rstrip("\n").rpartition("\n")[2]):
        explaining.note(f'"Partial" rests on the last line, {last_line!r}.')
        return line_numbers.unnumbered(path, text).with_cut(Cut("tool")), []
    if not sample.opens or not sample.is_alone or _may_hold_the_tools_words(sample, path):
        explaining.note("The lines have no numbers, since the text may be more than the file's own lines.")
        return line_numbers.unnumbered(path, text), []
    syntax = []
    if fence := _fence_around(text, path):
        text, syntax = fence.body, [fence.info]
    card = _with_own_numbers(sample.request, path, text)
    return card or line_numbers.as_asked(sample.request, path, text, closes=sample.closes), syntax


def _may_hold_the_tools_words(sample: Sample, path: str) -> bool:
    """Say whether the first or the last line may be the tool's. Either would make the numbers wrong."""
    text = sample.text
    first = text[:300].partition("\n")[0]
    last = text[-300:].rstrip("\n").rpartition("\n")[2]
    if path.lower().endswith(_DOCUMENTS) or _names(first, file_name_of(path)):
        return True
    if _SPEAKS_OF_A_FILE.search(first) or _SPEAKS_OF_A_FILE.search(last):
        return True
    # Nearly every file ends with a line end, and hardly any message does.
    return not text.endswith("\n") and is_an_error(text, sample.request)


def _names(line: str, name: str) -> bool:
    if _COMMENT_OF_ONE_WORD.fullmatch(line):
        return False
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line) is not None


def _fence_around(text: str, path: str) -> markdown_blocks.Fence | None:
    if not text.startswith("```") or language_of(path) in (None, "markdown", "md"):
        return None
    fence = next(markdown_blocks.fences(text), None)
    return fence if fence and not text[fence.end :].strip() else None


def _with_own_numbers(request: ToolRequest, path: str, text: str) -> Card | None:
    """Read lines that the tool numbered. Outside a window, `400: Bad Request` is the file's own."""
    card = already_numbered(path, split_lines(text))
    may_be_keys = card is not None and card.offset > 1 and text.startswith(f"{card.offset}: ")
    if card is None or (may_be_keys and not line_numbers.window_argument(request)):
        return None
    explaining.note("The line numbers are the tool's own.")
    return card


SHAPE = TextShape(
    name="file_text",
    read=read,
    takes=[Example('{"tins": 4}\n', "read_file", {"path": "stock.json"})],
    leaves=[
        Example("Downloaded the file", "get_file_contents", {"path": "tins.py"}),
        Example("Error: no tins.py here\nTry another.", "read_file", {"path": "tins.py"}),
    ],
)
