"""MCP results for tests of shapes."""

from rich.console import Console

from tests.kit.logs import call
from toolview import Result, Text, present
from toolview.render import terminal

TOOL = "mcp__any__tool"
SPILL = "\n\n(Omitted 999 bytes. Full formatted result stored at: /s/a.txt. Use read with offset/limit.)"
DIFF = "diff --git a/x y b/x y\n--- a/x y\t\n+++ b/x y\t\n@@ -3,2 +3,2 @@ def f\n--- a\n+b\n c\n"


def row(text, name=TOOL, arguments=None, **result):
    return present(call(name, arguments, result=Result((Text(text),), **result)))


def kind(*args, **kwargs):
    found = row(*args, **kwargs).card
    return " ".join(b.__struct_config__.tag for b in found.blocks) if found.tag == "generic" else found.tag


def in_terminal(found, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(terminal.opened(found, None))
    return capture.get()
