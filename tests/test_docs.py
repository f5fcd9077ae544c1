import re
import subprocess
import sys

import pytest

from tests.kit.logs import ROOT, call, toolview
from toolview import Registry, Result, present

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def run_example(page, heading):
    section = (ROOT / "docs" / page).read_text("utf-8").partition(heading)[2]
    exec(re.search(r"```python\n(.*?)```", section, re.S)[1], names := {})
    return names


def test_the_tables_of_tools_are_current():
    assert subprocess.run([sys.executable, ROOT / "scripts" / "tool-tables", "--check"]).returncode == 0


def test_the_example_view_works():
    run_example("cards.md", "## Your own view")["register"](registry := Registry())
    assert present(call("mcp__shop__stock", text="sencha=12\nassam=3"), registry).card.rows == [
        ["sencha", 12],
        ["assam", 3],
    ]
    assert present(call("mcp__shop__stock", text="closed"), registry).card.tag == "generic"


def test_the_example_of_an_attached_card_works():
    meta = run_example("tools.md", "## Cards from your own server")["result"].meta
    assert present(call("mcp__shop__stock", result=Result(mcp_meta=meta))).card.rows == [["sencha", 12]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_of_tools_is_what_it_prints(monkeypatch):
    monkeypatch.chdir(ROOT)
    printed = toolview("tools", "src/toolview/demo/home", COLUMNS="100").out
    assert printed in (ROOT / "docs" / "questions.md").read_text("utf-8")
