"""A file window in its `<path>…<content>` envelope."""

import re
from typing import Any

from toolview.cards import Cut, Line, ReadCard
from toolview.formats.languages import language_of
from toolview.formats.persisted_meta import card_from_meta

_OPENING = re.compile(r"<path>([^\n]*)</path>\n<type>file</type>\n<content>\n")
_CUT_SHORT = re.compile(r"\.\.\. \(line truncated to \d+ chars\)$")
_CLOSING = "\n</content>"
_FOOTER = re.compile(
    r"\((?:End of file - total (?P<end>\d+) lines"
    r"|(?:Output capped\. )?Showing lines (?P<first>\d+)-\d+(?: of (?P<total>\d+))?"
    r"\. Use offset=\d+ to continue\.)\)"
)


def open_envelope(text: str) -> tuple[str, str] | None:
    """Give the path and the content, if the text is one envelope."""
    opening = _OPENING.match(text)
    if opening is None or not text.endswith(_CLOSING):
        return None
    return opening[1], text[opening.end() : -len(_CLOSING)]


def write(card: ReadCard, *, capped: bool) -> str:
    """Write the text for the model. `capped` says that the byte cap ended the window."""
    last = _last_line(card)
    window, onward = f"Showing lines {card.offset}-{last}", f"Use offset={last + 1} to continue."
    if capped or card.total_lines is None:
        footer = f"(Output capped. {window}. {onward})"
    elif last < card.total_lines:
        footer = f"({window} of {card.total_lines}. {onward})"
    else:
        footer = f"(End of file - total {card.total_lines} lines)"
    body = "".join(f"{line.number}: {line.text}\n" for line in card.lines) + ("\n" if card.lines else "")
    return f"<path>{card.path}</path>\n<type>file</type>\n<content>\n{body}{footer}{_CLOSING}"


def from_text(text: str) -> ReadCard | None:
    """Read the card, but only if writing it back gives the same text."""
    if (envelope := open_envelope(text)) is None:
        return None
    path, content = envelope
    *numbered, last = content.split("\n")
    if (footer := _FOOTER.fullmatch(last)) is None:
        return None
    total = footer["end"] or footer["total"]
    try:
        lines = [_read_line(line) for line in numbered[:-1]]
        offset = int(footer["first"] or (lines[0].number if lines else 1))
        card = ReadCard(path, offset, lines, int(total) if total else None, language_of(path))
    except ValueError:
        return None
    return with_continuation(card) if write(card, capped=False) == text else None


def from_meta(meta: Any) -> ReadCard:
    """Read the card from its meta. Raises ValueError for invalid meta."""
    card = card_from_meta(ReadCard, meta, ("path", "offset", "lines", "totalLines"), ("lang",))
    return with_continuation(card)


def with_continuation(card: ReadCard) -> ReadCard:
    """Say that a line was cut short, and where to continue unless the window reaches the end of the file."""
    card = with_short_lines(card)
    last = _last_line(card)
    if card.total_lines is not None and last >= card.total_lines:
        return card
    return card.with_cut(Cut("tool", len(card.lines), card.total_lines, f"offset={last + 1}", "lines"))


def with_short_lines(card: ReadCard) -> ReadCard:
    """Mark a card as partial if the tool cut one of its lines short."""
    endings = [line.text[-50:] for line in card.lines if line.text.endswith(" chars)")]
    is_cut = any(map(_CUT_SHORT.search, endings))
    return card.with_cut(Cut("tool")) if is_cut else card


def _read_line(line: str) -> Line:
    number, _, text = line.partition(": ")
    return Line(int(number), text)


def _last_line(card: ReadCard) -> int:
    return card.lines[-1].number if card.lines else card.offset - 1
