"""Edits that compose give the diff from the first text to the last."""

import difflib
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from toolview.cards import Hunk
from toolview.formats.net_diff import composed

TEXTS = st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=25)


def hunks_between(old, new, context=1):
    hunks = []
    for line in list(difflib.unified_diff(old, new, n=context, lineterm=""))[2:]:
        if line.startswith("@@"):
            old_start, new_start = (abs(int(side.split(",")[0])) for side in line.split()[1:3])
            hunks.append(Hunk(old_start=old_start, new_start=new_start, lines=[]))
        else:
            hunks[-1].lines.append(line)
    return hunks


def patched(lines, hunks):
    lines = list(lines)
    for hunk in reversed(hunks):
        before = [line[1:] for line in hunk.lines if line[0] != "+"]
        start = hunk.old_start - bool(before)
        assert lines[start : start + len(before)] == before
        lines[start : start + len(before)] = [line[1:] for line in hunk.lines if line[0] != "-"]
    return lines


@given(st.lists(TEXTS, min_size=3, max_size=5, unique_by=tuple), st.integers(1, 3))
def test_the_net_diff_turns_the_first_text_into_the_last(versions, context):
    net = composed([hunks_between(old, new, context) for old, new in pairwise(versions)])
    assert patched(versions[0], net) == versions[-1]


def test_an_edit_and_its_undoing_leave_nothing():
    assert composed([hunks_between("abc", "axc"), hunks_between("axc", "abc")]) == []


def test_a_change_that_no_edit_recorded_keeps_the_edits_apart():
    assert composed([hunks_between("abc", "axc"), hunks_between("ayc", "azc")]) is None
