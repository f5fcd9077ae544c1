"""Rows and messages as Markdown for an issue or a pull request."""

from functools import cache
from html import escape

from markdown_it import MarkdownIt

from toolview.cards import GenericCard, MarkdownBlock, TextBlock
from toolview.cards.row import Row
from toolview.core.model import Message
from toolview.core.phrases import english
from toolview.formats.markdown_blocks import fenced
from toolview.render import row_labels
from toolview.render.control_characters import visible, visible_line, without_escapes
from toolview.render.layout import lay_out_row
from toolview.render.markdown.parts import paint_part


def row_markdown(row: Row, limit: int | None) -> str:
    call, body = row.call, lay_out_row(row, limit, english, colours=False)
    name = " ".join(filter(None, [call.server, call.tool or "unknown tool"]))
    outcome = [
        row.result_summary(),
        row.size_warning(),
        "looks failed" if row.looks_failed else row_labels.state_word(call.state, english),
        row_labels.duration(call.duration_ms),
    ]
    facts = escape(visible_line(" · ".join(filter(None, [row.summary, *outcome]))), quote=False)
    number = f"{call.number}. " if call.number else ""
    title = f"{number}<b>{escape(visible_line(name))}</b> <code>{facts}</code>"
    if call.parent:
        title = f"↳ {title}"
    card = [*map(paint_part, [*body.parts, *body.cuts])]
    blocks = [
        f"<details><summary>{title}</summary>",
        fenced(visible(f"{call.name or ''} {call.arguments}")),
        *card,
    ]
    if call.raw_text and not (_is_the_text(row) and _has_each_line("\n".join(card), call.raw_text)):
        blocks += [
            "<details><summary>Raw result</summary>",
            fenced(without_escapes(call.raw_text)),
            "</details>",
        ]
    return "\n\n".join([*blocks, "</details>"]) + "\n\n"


def _has_each_line(painted: str, raw: str) -> bool:
    """Say whether a card, as it was painted, repeats all of a text, which then need not be given again."""
    at = 0
    for line in without_escapes(raw).split("\n"):
        at = painted.find(line.strip(), at)
        if at < 0:
            return False
        at += len(line.strip())
    return True


def _is_the_text(row: Row) -> bool:
    if isinstance(row.card, GenericCard):
        texts = [block.text for block in row.card.blocks if isinstance(block, TextBlock | MarkdownBlock)]
        return "\n".join(texts) == row.call.raw_text
    return row.card is not None and row.card.source() == row.call.raw_text


def message_markdown(message: Message) -> str:
    """Quote a message, which ends any fence that it leaves open.

    One with HTML or an image is shown as source.
    """
    text = without_escapes(message.text)
    tokens = [token for block in _parser().parse(text) for token in [block, *(block.children or ())]]
    active = any(token.type in ("html_block", "html_inline", "image") for token in tokens) or "]:" in text
    quoted = fenced(text, "markdown") if active else "\n".join(f"> {line}" for line in text.split("\n"))
    if message.role == "reasoning":
        return f"<details><summary>Reasoning</summary>\n\n{quoted}\n\n</details>\n\n"
    return f"**{'Prompt' if message.role == 'user' else 'Answer'}**\n\n{quoted}\n\n"


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark")
