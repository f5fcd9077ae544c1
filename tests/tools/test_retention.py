import pytest

from toolview.tools import Caps, retention


@pytest.mark.parametrize(
    ("line", "limit", "shown"),
    [
        ("茶茶".encode(), 6, "茶茶"),
        ("茶茶".encode(), 5, "茶 (line truncated)"),
        ("茶茶".encode(), 3, "茶 (line truncated)"),
        ("茶".encode(), 2, " (line truncated)"),
        ("aéé".encode(), 4, "aé (line truncated)"),
        (b"\x80\x80", 1, " (line truncated)"),
        (b"ab", 1, "a (line truncated)"),
        (b"\xff", 9, "(line is not valid UTF-8)"),
    ],
)
def test_a_preview_is_cut_between_characters(line, limit, shown):
    assert retention.preview(line, limit) == shown


def test_the_meta_bound_drops_whole_files_then_matches_and_no_more_than_it_must():
    found = [(path, n, b"x" * 20) for path in "ab" for n in (1, 2, 3)]
    whole = retention.retain_matches(found, 6, Caps())
    full = retention.meta_bytes(whole)
    assert retention.within_bytes(whole, full) == whole and not whole.truncated
    one_file = retention.within_bytes(whole, full - 1)
    assert (one_file.shown, one_file.truncated, one_file.total) == (3, True, 6)
    assert retention.within_bytes(whole, retention.meta_bytes(one_file)) == one_file
    assert retention.within_bytes(whole, retention.meta_bytes(one_file) - 1).shown == 2
    assert retention.within_bytes(whole, 100).files == []
    paths = retention.retain_paths(["x" * 50] * 3, 3, Caps())
    assert [
        retention.within_bytes(paths, retention.meta_bytes(paths) - less).shown for less in (0, 1, 54, 55)
    ] == [3, 2, 2, 1]
    assert not paths.truncated and retention.retain_paths("abc", 3, Caps(glob_max_results=2)).truncated


def test_matches_are_capped_previewed_and_grouped():
    found = [("a", 1, b"long"), ("a", 5, b"x"), ("b", 2, b"y"), ("b", 3, b"z")]
    card = retention.retain_matches(found, 9, Caps(grep_max_matches=3, grep_max_line_bytes=2))
    kept = [(file.path, [(match.line_number, match.line) for match in file.matches]) for file in card.files]
    assert kept == [("a", [(1, "lo (line truncated)"), (5, "x")]), ("b", [(2, "y")])]
    assert (card.total, card.truncated) == (9, True)


def test_totals():
    grew_while_searched = retention.retain_matches([("a", 1, b"x"), ("a", 2, b"x")], 1, Caps())
    assert (grew_while_searched.total, grew_while_searched.truncated) == (2, False)
    paths = retention.retain_paths("abc", 3, Caps(glob_max_results=2))
    assert (paths.paths, paths.total) == (["a", "b"], 3)


def test_the_bound_can_keep_several_files_or_one_match():
    whole = retention.retain_matches([(path, n, b"x" * 50) for path in "abc" for n in (1, 2)], 6, Caps())
    sizes = range(100, retention.meta_bytes(whole) + 1)
    assert sorted({retention.within_bytes(whole, size).shown for size in sizes}) == [0, 1, 2, 4, 6]


def test_a_trimmed_file_is_the_start_of_the_first():
    whole = retention.retain_matches(
        [(path, n, path.encode() * 50) for path in "ab" for n in (1, 2)], 4, Caps()
    )
    (file,) = retention.within_bytes(whole, 200).files
    assert (file.path, file.matches) == ("a", whole.files[0].matches[:1])
