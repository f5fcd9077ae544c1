"""Each part of a card as Markdown. No content can break out of its place."""

import re
from functools import singledispatch
from html import escape

from toolview.formats.markdown_blocks import fenced
from toolview.render import parts
from toolview.render.control_characters import visible_line
from toolview.render.links import is_link

_PUNCTUATION = re.compile(r"[\\`*_{}\[\]<>()#+!|~&@$:-]")
_BOXES = {"pending": "[ ]", "in_progress": "[ ] (in progress)", "completed": "[x]"}


def escape_markdown(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", visible_line(text))


@singledispatch
def paint_part(part: object) -> str:
    raise TypeError(f"no Markdown form for {type(part).__name__}")


@paint_part.register
def _heading(part: parts.Heading) -> str:
    return f"**{escape_markdown(part.text.strip())}** {escape_markdown(part.detail)}".rstrip()


@paint_part.register
def _lines(part: parts.Lines) -> str:
    lines = [parts.unstyled_text(line) for line in part.lines]
    if part.gutters:
        lines = [f"{gutter}  {line}" for gutter, line in zip(part.gutters, lines, strict=True)]
    if part.signs:
        return fenced(
            "\n".join(f"{sign} {line}" for sign, line in zip(part.signs, lines, strict=True)), "diff"
        )
    return fenced("\n".join(lines), part.lang)


@paint_part.register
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
    # The raw result follows the card, and has each value's own text.
    lines = parts.unstyled_text(node.name or text).split("\n")
    return _linked("<br>".join(map(_with_indentation, lines)), node.url)


def _linked(label: str, url: str | None) -> str:
    return f"[{label}](<{escape_markdown(url)}>)" if url and is_link(url) else label


@paint_part.register
def _record_head(part: parts.RecordHead) -> str:
    title = _linked(escape_markdown(part.title.strip()), part.url)
    pieces = [title and f"**{title}**", _cell(part.status), *map(escape_markdown, part.byline)]
    return " · ".join(filter(None, pieces))


@paint_part.register
def _thread(part: parts.Thread) -> str:
    return "\n".join(f"- {_post(post)}" for post in part.posts)


def _post(post: parts.Post) -> str:
    head = escape_markdown(" · ".join(filter(None, [post.who, post.when, post.subject, post.detail])))
    return f"{head}<br>{_cell(post.text)}"


@paint_part.register
def _chart(part: parts.Chart) -> str:
    lines = [f"{line.label}: {line.summary} ({part.start} – {part.end})" for line in part.lines]
    return "\n".join(f"- {escape_markdown(line)}" for line in lines)


def _with_indentation(line: str) -> str:
    words = line.lstrip(" ")
    return "&nbsp;" * (len(line) - len(words)) + escape_markdown(words)


@paint_part.register
def _grid(part: parts.Grid) -> str:
    rule = ["--:" if numeric else "---" for numeric in part.numeric]
    rows = [list(map(escape_markdown, part.columns)), rule, *([*map(_cell, row)] for row in part.rows)]
    if part.gap_after is not None and part.gap_after <= len(part.rows):
        rows.insert(part.gap_after + 2, [f"*{parts.GAP_IN_A_LIST}*"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


@paint_part.register
def _fold(part: parts.Fold) -> str:
    return "\n\n".join(
        [f"<details><summary>{escape(part.label)}</summary>", *map(paint_part, part.parts), "</details>"]
    )


@paint_part.register
def _outline_part(part: parts.Outline) -> str:
    return _lines(parts.Lines(part.lines))


@paint_part.register
def _pairs(part: parts.Pairs) -> str:
    return "\n".join(f"- {escape_markdown(key)}: {_cell(value)}" for key, value in part.pairs)


@paint_part.register
def _prose(part: parts.Prose) -> str:
    return fenced(part.markdown, "markdown")


@paint_part.register
def _link(part: parts.Link) -> str:
    title = _linked(escape_markdown(parts.unstyled_text(part.title)), part.url)
    return "- " + " · ".join(
        filter(
            None, [title, escape_markdown(part.detail), escape_markdown(parts.unstyled_text(part.snippet))]
        )
    )


@paint_part.register
def _picture(part: parts.Picture) -> str:
    return f"*Image, not included: {escape_markdown(part.caption)}*"


@paint_part.register
def _checklist(part: parts.Checklist) -> str:
    return "\n".join(f"- {_BOXES[item.status]} {escape_markdown(item.content)}" for item in part.items)


@paint_part.register
def _note(part: parts.Note) -> str:
    return f"*{escape_markdown(part.text.strip())}*"
