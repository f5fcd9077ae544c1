"""Indented outlines, such as accessibility snapshots and query plans."""

import re

from toolview.cards import Card, GenericCard, OutlineBlock
from toolview.shapes.input.sample import Sample

LINE = r""" *+(?:- '?[a-z/]++(?: ["\[/]|:|$)|(?:uid|ref)=\S|\[\d[\d_-]*+\] [A-Za-z]|(?:→|->) )"""
"""The start of `- button "Pay" [ref=e4]`, `uid=1_4 link "Home"` or `→ Hash Join`."""

_LINE = re.compile(LINE)
# YAML's own lists start alike, but their items have no role.
_NODE = re.compile(r"""\[ref=|uid=|→|->|- [a-z]+ "|^ *\[\d""", re.MULTILINE)


def outline(sample: Sample) -> Card | None:
    """Read lines that are nearly all nodes, and of which some are nested."""
    if not _LINE.match(sample.text) or not _NODE.search(sample.text, 0, 2000):
        return None
    lines = sample.lines
    others = [line for line in lines if not _LINE.match(line)]
    # A node's name may run over several lines, but a line at the margin is something else.
    if len(others) > len(lines) // 5 or not all(line.startswith(" ") for line in others):
        return None
    is_nested = any(line.startswith(" ") for line in lines)
    return GenericCard([OutlineBlock("\n".join(lines))]) if is_nested and len(lines) > 2 else None
