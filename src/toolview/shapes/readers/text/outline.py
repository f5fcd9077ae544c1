"""Indented outlines, such as accessibility snapshots and query plans."""

import re

from toolview.cards import GenericCard, OutlineBlock
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, runs_of

# The start of `- button "Pay" [ref=e4]`, `uid=1_4 link "Home"` or `→ Hash Join`
_LINE = re.compile(r""" *+(?:- '?[a-z/]++(?: ["\[/]|:|$)|(?:uid|ref)=\S|\[\d[\d_-]*+\] [A-Za-z]|(?:→|->) )""")
# YAML's own lists start alike, but their items have no role.
_NODE = re.compile(r"""\[ref=|uid=|^ *(?:→|->|- [a-z]+ "|\[\d)""", re.MULTILINE)


def read(sample: Sample) -> Reading | None:
    """Read lines that are nearly all nodes, and of which some are nested."""
    if not _LINE.match(sample.text) or not _NODE.search(sample.text, 0, 2000):
        return None
    lines = sample.lines
    others = [line for line in lines if not _LINE.match(line)]
    # A node's name may run over several lines, but a line at the margin is something else.
    if len(others) > len(lines) // 5 or not all(line.startswith(" ") for line in others):
        return None
    if len(lines) < 3 or not any(line.startswith(" ") for line in lines):
        return None
    return Reading(GenericCard([OutlineBlock("\n".join(lines))]), PARSED | WORDED)


SHAPE = TextShape(
    name="outline",
    find=runs_of(_LINE.pattern, among_them=r"  +\S"),
    read=read,
    takes=[Example('## Page\n- main [ref=e1]:\n  - heading "Teas" [ref=e2]\n  - button "Pay" [ref=e3]')],
    leaves=[Example("- teas:\n  - sencha\n  - assam")],
)
