"""MCP results for tests of shapes and layouts."""

import json
import re
from html import unescape

from rich.console import Console

from tests.kit.logs import call
from toolview import Result, Text, present
from toolview.render.html.rows import draw_row
from toolview.render.terminal.rows import opened_row

TOOL = "mcp__any__tool"
SPILL = "\n\n(Omitted 999 bytes. Full formatted result stored at: /s/a.txt. Use read with offset/limit.)"
DIFF = "diff --git a/x y b/x y\n--- a/x y\t\n+++ b/x y\t\n@@ -3,2 +3,2 @@ def f\n--- a\n+b\n c\n"


def row(text, name=TOOL, arguments=None, **result):
    return present(call(name, arguments, result=Result((Text(text),), **result)))


def main_card(found):
    """The one card of a row, also where it stands among words."""
    (card,) = found.card.cards if found.card.tag == "generic" else [found.card]
    return card


def kind(*args, **kwargs):
    found = row(*args, **kwargs).card
    return " ".join(b.__struct_config__.tag for b in found.blocks) if found.tag == "generic" else found.tag


def in_html(found):
    """The text of a whole card, with its addresses, and a line end after each block."""
    page = re.sub(r'<a href="(.*?)".*?>', r"\1 ", draw_row(found, None)["html"])
    page = re.sub(
        r"</(?:div|p|summary|t[hd]|d[td]|h\d)>",
        "\n",
        re.sub(r'<span class="tv-(?:key|n)">(.*?)</span>', r"\1 ", page),
    )
    return unescape(re.sub("<.*?>", "", page))


def in_terminal(found, width=80, limit=None):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(opened_row(found, limit))
    return capture.get()


def glance(value, arguments=None, tool="tool"):
    """The lines of a card as the terminal first shows it, without their padding."""
    found = row(json.dumps(value), f"mcp__any__{tool}", arguments)
    lines = in_terminal(found, 120, limit=20).split("\n")[1:]
    return [" ".join(line[2:].split()) for line in lines if line.strip("│ ─")]


def html(value):
    return draw_row(row(json.dumps(value)))["html"]
