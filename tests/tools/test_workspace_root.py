"""The file tools stay inside their root, whatever links lie in it."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolview.tools import ToolError, glob, grep, read

LINK_NAMES = ["a", "b", "folder/c"]
STEPS = st.sampled_from(["a", "b", "c", "folder", "..", "missing", "outside", "secret.txt", "kept.txt"])
PATHS = st.lists(STEPS, min_size=1, max_size=4).map("/".join)
TARGETS = st.sampled_from([*LINK_NAMES, "../outside", "../outside/secret.txt", "../../outside"]) | PATHS
# Into one link, back out of it, and into another.
DETOURS = [f"{first}/../{second}" for first in LINK_NAMES for second in LINK_NAMES]


def plant(scratch, links):
    root = scratch / "root"
    (root / "folder").mkdir(parents=True)
    (root / "kept.txt").write_text("needle inside\n")
    (scratch / "outside").mkdir()
    (scratch / "outside" / "secret.txt").write_text("needle classified\n")
    (scratch / "outside" / "classified.txt").write_text("")
    for name, target in links.items():
        (root / name).symlink_to(target)
    return root


def each_tool(root, path):
    return [
        lambda: read(path, root=root),
        lambda: grep("needle", path, root=root),
        lambda: glob("*", path, root=root),
    ]


@pytest.mark.parametrize("path", ["loop/../link", "loop/../link/secret.txt"])
def test_a_loop_does_not_hide_the_link_after_it(tmp_path, path):
    root = plant(tmp_path, {"loop": "loop", "link": "../outside"})
    for tool in each_tool(root, path):
        with pytest.raises(ToolError, match=r"symbolic links|outside"):
            tool()


def test_a_link_that_stays_inside_is_followed(tmp_path):
    root = plant(tmp_path, {"folder/c": "../kept.txt"})
    assert "needle inside" in read("folder/c", root=root).text


@given(st.fixed_dictionaries(dict.fromkeys(LINK_NAMES, TARGETS)), st.lists(PATHS, max_size=6))
def test_no_tree_of_links_leads_out(links, paths):
    with tempfile.TemporaryDirectory() as scratch:
        root = plant(Path(scratch), links)
        for tool in (tool for path in DETOURS + paths for tool in each_tool(root, path)):
            with suppress(ToolError):
                assert "classified" not in tool().text


@pytest.mark.parametrize("name", ["secret.txt", "missing.txt"])
def test_an_error_does_not_tell_whether_a_file_outside_exists(tmp_path, name):
    for tool in each_tool(plant(tmp_path, {}), f"../outside/{name}"):
        with pytest.raises(ToolError, match="it is outside"):
            tool()
