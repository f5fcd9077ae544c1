"""Each rule of each card: the nearest value that is refused, with its message, and the nearest that is not."""

import pytest

from toolview.cards import DiffCard, FileDiff, Hunk, Line, Match, ReadCard, SearchCard, TableCard, WebCard
from toolview.formats.persisted_meta import card_from_meta

FILES = [FileDiff("a", [Hunk(lines=[" a", "+b", "+c", "-d"])])]


def search(**fields):
    return SearchCard(**{"shape": "paths", "paths": ["a"], "truncated": False} | fields)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ReadCard("a", 0, []), "offset must be an integer ≥ 1"),
        (lambda: ReadCard("a", True, []), "offset must be an integer ≥ 1"),
        (lambda: ReadCard("a", 2, [Line(1, "")]), "line numbers must increase from offset"),
        (lambda: ReadCard("a", 1, [Line(1.5, "")]), "line numbers must increase from offset"),
        (lambda: ReadCard("a", 1, [], -1), "totalLines must be an integer ≥ 0"),
        (lambda: ReadCard("a", 1, [Line(2, "")], 1), "a line lies past totalLines"),
        (lambda: Match(line_number=0, line=""), "lineNumber must be ≥ 1"),
        (lambda: search(files=[]), "files go with shape matches"),
        (lambda: search(paths=None), "paths go with shape paths"),
        (lambda: search(total=-1), "total must be an integer ≥ 0"),
        (lambda: search(details=[]), "each path needs one detail"),
        (lambda: WebCard(kind="search", truncated=False), "sources go with kind search"),
        (lambda: WebCard(kind="fetch", truncated=False), "url goes with kind fetch"),
        (lambda: Hunk(lines=["a"]), "a line lacks its sign"),
        (lambda: DiffCard([], 0, 0), "a diff needs a file"),
        (lambda: DiffCard(FILES, 1, 2), "the counts must match the lines"),
        (lambda: TableCard(["a"], [[]]), "each row needs every column"),
        (lambda: card_from_meta(ReadCard, [], ["path"]), "meta must be an object"),
        (lambda: card_from_meta(ReadCard, {}, ["path"]), "path needs a value"),
    ],
)
def test_a_broken_rule_is_named(make, message):
    with pytest.raises(ValueError) as refusal:
        make()
    assert str(refusal.value) == message


def test_the_edges_are_allowed():
    assert ReadCard("a", 9, [], 3).summary() == "no lines from line 9 of 3"
    assert search(total=0, paths=[], details=[]).summary() == "no matches"
    assert search(details=["1 B"]).summary() == "1 path"
    assert DiffCard(FILES, 2, 1).summary() == "+2 −1"
    assert TableCard(["a", "b"], [[1, 2]]).summary() == "1 row · a: 1 · b: 2"
