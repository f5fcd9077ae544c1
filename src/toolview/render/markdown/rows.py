"""Rows and messages as Markdown for an issue or a pull request. No content can break out of its place."""

import re
from functools import cache, singledispatch
from html import escape

from markdown_it import MarkdownIt

from toolview.cards import GenericCard, MarkdownBlock, TextBlock
from toolview.cards.blocks import GAP
from toolview.cards.row import Row
from toolview.core.model import Message
from toolview.core.phrases import english
from toolview.formats.markdown_blocks import fenced
from toolview.render import parts, row_labels
from toolview.render.control_characters import visible, visible_line, without_escapes
from toolview.render.layout import lay_out_row
from toolview.render.links import is_link

_PUNCTUATION = re.compile(r"[\\`*_{}\[\]<>()#+!|~&@$:-]")
_BOXES = {"pending": "[ ]", "in_progress": "[ ] (in progress)", "completed": "[x]"}


def row_markdown(row: Row, limit: int | None) -> str:
    call, body = row.call, lay_out_row(row, limit, english, colours=False)
    name = " ".join(filter(None, [call.server, call.tool or "unknown tool"]))
    outcome = [
        row.result_summary(),
        "looks failed" if row.looks_failed else row_labels.state_word(call.state, english),
        row_labels.duration(call.duration_ms),
    ]
    facts = escape(visible_line(" · ".join(filter(None, [row.summary, *outcome]))), quote=False)
    number = f"{call.number}. " if call.number else ""
    title = f"{'↳ ' * bool(call.parent)}{number}<b>{escape(visible_line(name))}</b> <code>{facts}</code>"
    card = [*map(_paint, [*body.parts, *body.cuts])]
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


def escape_markdown(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", visible_line(text))


@singledispatch
def _paint(part: object) -> str:
    raise TypeError(f"no Markdown form for {type(part).__name__}")


@_paint.register
def _heading(part: parts.Heading) -> str:
    return f"**{escape_markdown(part.text.strip())}** {escape_markdown(part.detail)}".rstrip()


@_paint.register
def _lines(part: parts.Lines) -> str:
    lines = [parts.unstyled_text(line) for line in part.lines]
    if part.gutters:
        lines = [f"{gutter}  {line}" for gutter, line in zip(part.gutters, lines, strict=True)]
    if part.signs:
        return fenced(
            "\n".join(f"{sign} {line}" for sign, line in zip(part.signs, lines, strict=True)), "diff"
        )
    return fenced("\n".join(lines), part.lang)


@_paint.register
def _tree(part: parts.Tree) -> str:
    return fenced("\n".join(_outline(part.root.children or [part.root], "")), "yaml")


def _outline(nodes: list[parts.Node], indent: str) -> list[str]:
    lines = []
    for node in nodes:
        key = "" if node.key is None else f"{node.key}: "
        lines += [f"{indent}{key}{'' if node.children else node.compact()}".rstrip()]
        lines += _outline(node.children or [], indent + "  ")
    return lines


def _cell(node: parts.Node | parts.Lines | None) -> str:
    if not isinstance(node, parts.Node):
        return ""
    text = node.text if node.role == "string" and not node.needs_quotes else node.compact()
    return "<br>".join(map(_with_indentation, text.split("\n")))


def _with_indentation(line: str) -> str:
    words = line.lstrip(" ")
    return "&nbsp;" * (len(line) - len(words)) + escape_markdown(words)


@_paint.register
def _grid(part: parts.Grid) -> str:
    rule = ["--:" if numeric else "---" for numeric in part.numeric]
    rows = [list(map(escape_markdown, part.columns)), rule, *([*map(_cell, row)] for row in part.rows)]
    if part.gap_after is not None and part.gap_after <= len(part.rows):
        rows.insert(part.gap_after + 2, [f"*{GAP.text}*"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


@_paint.register
def _fold(part: parts.Fold) -> str:
    return "\n\n".join(
        [f"<details><summary>{escape(part.label)}</summary>", *map(_paint, part.parts), "</details>"]
    )


@_paint.register
def _outline_part(part: parts.Outline) -> str:
    return _lines(parts.Lines(part.lines))


@_paint.register
def _pairs(part: parts.Pairs) -> str:
    return "\n".join(f"- {escape_markdown(key)}: {_cell(value)}" for key, value in part.pairs)


@_paint.register
def _prose(part: parts.Prose) -> str:
    return fenced(part.markdown, "markdown")


@_paint.register
def _link(part: parts.Link) -> str:
    title = (
        f"[{escape_markdown(part.title)}](<{escape_markdown(part.url)}>)"
        if is_link(part.url)
        else escape_markdown(part.title)
    )
    return "- " + " · ".join(
        filter(None, [title, escape_markdown(part.detail), escape_markdown(part.snippet)])
    )


@_paint.register
def _picture(part: parts.Picture) -> str:
    return f"*Image, not included: {escape_markdown(part.caption)}*"


@_paint.register
def _checklist(part: parts.Checklist) -> str:
    return "\n".join(f"- {_BOXES[item.status]} {escape_markdown(item.content)}" for item in part.items)


@_paint.register
def _note(part: parts.Note) -> str:
    return f"*{escape_markdown(part.text.strip())}*"
