"""Whether reading a result by its shape stays linear in its length."""

import time
from functools import partial

from benchmarks.report import in_turns
from toolview import Call, Result, Text, present
from toolview.render.html.rows import draw_row

# Repeated, each of these nearly has a shape, or has a great many small ones.
AWKWARD = [
    *'{["|-a #*`:, \t\n\r',
    *(
        "a\n",
        "a: b\n",
        "a: b\nc: d\n",
        "- a:\n",
        "- a: b\n  c: d\n",
        "1. a\n   URL: https://a\n",
        "a,b\n",
        "a\tb\n",
    ),
    *(
        '{"a": 1}\n',
        '{"a": [\n',
        'x: {"a"\n',
        "[1, 2]\nx\n",
        "[{'a': 1},",
        "```\n",
        "```a\n",
        "<untrusted-a>\n",
    ),
    *(
        "| a |\n|---|\n\n",
        "| a |\n",
        "+--+\n",
        "A  B\n",
        "A  ",
        "--  --\n",
        "a.py:1:x\n",
        "a.py:1: error\n",
        "a.",
    ),
    *(
        "INFO a\n",
        "INFO a\nb\n",
        "GET /",
        "[a](",
        "**a ",
        "--- a\n+++ b\n",
        "@@ -1 +1 @@\n",
        "/a/b\n",
        "## A\n",
    ),
    *("Found 1 ", "Showing 1 ", "1,", "Error: ", "- a [ref=e1]:\n", "\n\n[...]\n\n", "a b ", "A b c d. "),
]
_TOOLS = {"search": '{"query": "a", "pattern": "a"}', "read_file": '{"path": "a.py"}'}


def seconds_for(piece: str, characters: int) -> float:
    started = time.process_time()
    for tool, arguments in _TOOLS.items():
        result = Result((Text(piece * (characters // len(piece))),))
        row = present(Call(id="c", name=f"mcp__a__{tool}", arguments=arguments, result=result))
        row.result_summary()
        draw_row(row)
    return time.process_time() - started


def worst_growth(characters: int = 200_000) -> tuple[float, str]:
    """Give the largest ratio of the time for four times the text, and the piece that has it."""
    return max((_growth(piece, characters), piece) for piece in AWKWARD)


def _growth(piece: str, characters: int) -> float:
    # A text that takes under a few milliseconds is timed many times over, since one run is mostly noise.
    runs = 3 if seconds_for(piece, characters) > 0.01 else 25
    short, long = in_turns(
        runs, partial(seconds_for, piece, characters), partial(seconds_for, piece, 4 * characters)
    )
    return long / short
