import re
import subprocess
import sys

import pytest

from tests.kit.logs import ROOT, call
from toolview import Registry, Result, present

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]


def run_example(page, heading):
    section = (ROOT / "docs" / "reference" / page).read_text("utf-8").partition(heading)[2]
    exec(re.search(r"```python\n(.*?)```", section, re.S)[1], names := {})
    return names


def test_the_tables_of_tools_are_current():
    assert subprocess.run([sys.executable, ROOT / "scripts" / "tool-tables", "--check"]).returncode == 0


def test_the_example_view_works():
    run_example("python.md", "## Your own view")["register"](registry := Registry())
    assert present(call("mcp__shop__stock", text="sencha=12\nassam=3"), registry).card.rows == [
        ["sencha", 12],
        ["assam", 3],
    ]
    assert present(call("mcp__shop__stock", text="closed"), registry).card.tag == "generic"


def test_the_example_of_an_attached_card_works():
    meta = run_example("tools.md", "## Cards from your own server")["result"].meta
    assert present(call("mcp__shop__stock", result=Result(mcp_meta=meta))).card.rows == [["sencha", 12]]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_links_to_every_page(readme):
    text = (ROOT / readme).read_text("utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if f"]({page})" not in text] == []
