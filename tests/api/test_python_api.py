import io
import json
import typing

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect
from rich.console import Console

import toolview
from tests.kit.browser import new_page
from tests.kit.harness import probe_row, sdk
from tests.kit.logs import answered, append, fixture, started, write_log
from toolview.cards import AnyCard
from toolview.core.kinds import CALL_KINDS, CARD_KINDS
from toolview.core.model import Kind


def printed(thing):
    Console(file=(output := io.StringIO()), width=100).print(thing)
    return output.getvalue()


def test_every_public_name_exists():
    assert all(getattr(toolview, name) for name in toolview.__all__)
    assert not hasattr(toolview, "nope")


def test_calls_can_be_iterated_and_filtered():
    with toolview.open(fixture("builtin")) as session:
        assert len(session) == len(list(session)) == 14
        assert (session.info.title, session.problems) == ("Look around, and change the rate.", [])
        assert [row.call.tool for row in session.calls(server="probe", failed=True)] == ["fail"]
        (row,) = session.calls(tool="read", grep="def net")
        assert (row.call.args["offset"], row.card.lines[0].number) == (toolview.Number("15"), 15)
        assert " probe  echo" in printed(session)
        assert "▾  2 read" in printed(row) and "15  def net(" in printed(row.card)
    with pytest.raises(toolview.ToolviewError, match="no such file"):
        toolview.open("nope")


def test_a_kind_that_there_is_not_is_refused():
    with pytest.raises(toolview.ToolviewError, match="'tabel' is no kind of call or card"):
        toolview.open(fixture("builtin")).calls(kind="tabel")


def test_a_filter_knows_every_kind_of_call_and_card():
    assert set(CALL_KINDS) == set(typing.get_args(Kind))
    assert set(CARD_KINDS) == {card.__struct_config__.tag for card in typing.get_args(AnyCard)}


def test_a_path_may_start_with_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_log(tmp_path / "logs/s.jsonl", started("a"), answered("a", "sencha"))
    toolview.open("~/logs/s.jsonl").export("~/run.md")
    assert "sencha" in (tmp_path / "run.md").read_text()
    assert len(list(toolview.find("sencha", folder="~/logs"))) == 1


def test_numbers_compare_and_rows_serialize():
    (row,) = toolview.open(fixture("builtin")).calls(tool=["read", "nope"], grep="def net")
    assert row.call.args["offset"] == 15 == int(row.call.args["offset"]) and row.call.args["limit"] > 4.5
    assert json.loads(json.dumps(row.to_dict())) == json.loads(row.to_json())


def test_refresh(tmp_path):
    session = toolview.open(log := write_log(tmp_path / "s.jsonl", started("a")))
    append(log, answered("a"))
    session.refresh()
    assert [row.call.state for row in session] == ["ok"]


def test_a_real_notebook_shows_sessions_calls_and_cards(browser):
    cells = [
        f"import toolview; session = toolview.open({str(fixture('builtin'))!r}); session",
        "next(session.calls(tool='read_image'))",
        "next(session.calls(tool='edit')).card",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=120).execute()
    whole, image, diff = (cell.outputs[0]["data"]["text/html"] for cell in notebook.cells)
    with new_page(browser, java_script_enabled=False) as page:
        page.set_content(f"<div id=a>{whole}</div><div id=b>{image}</div><div id=c>{diff}</div>")
        expect(page.locator("#a .tv-row")).to_have_count(14)
        page.locator('#a [data-tool="grep"] > summary').click()
        expect(page.locator('#a [data-card="search"]').first).to_be_visible()
        assert page.locator("#b img").bounding_box()["width"] == 300
        expect(page.locator("#c .tv-added")).to_contain_text("VAT = 0.19")


@pytest.mark.slow
def test_one_line_follows_a_real_sdk_run_with_its_subagent(tmp_path):
    wait = ("mcp__probe__wait", {"until": str(tmp_path / "done")})
    script = {
        "Go.": [[("subagent", {"description": "Helper", "prompt": "Help."})], [wait], ["Finished."]],
        "Help.": [
            [("mcp__probe__echo", {"text": "from the child"})],
            [("bash", {"command": "touch done", "description": "Signal"})],
        ],
    }
    live = toolview.Live(console=Console(file=(output := io.StringIO()), width=100))
    with sdk(tmp_path, tmp_path, script, [probe_row()]) as harness:
        harness.run("Go.", session_id="main", on_notification=live)
    for line in ("› Go.", "  ↳ Helper", "    ▸  1 probe  echo  from the child", "\n▸  2 probe  wait"):
        assert line in output.getvalue()
    on_disk = toolview.open(tmp_path / "dsh")
    assert [(r.call.id, r.card) for r in live.sessions["main"]] == [(r.call.id, r.card) for r in on_disk]
    assert [session.info.parent for session in live.sessions.values()] == [None, "main"]
