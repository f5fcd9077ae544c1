"""The card inside a host's conversation."""

import json
import subprocess

import anyio
import pytest
from mcp.client import advertise
from playwright.sync_api import expect

from tests.kit.browser import new_page
from tests.kit.card_actions import first_column, sort_by
from tests.kit.fixture_scripts import MARKUP
from tests.kit.inspector import inspecting, open_app
from tests.kit.logs import command, json_lines
from tests.kit.relay import FILESYSTEM, SHOP, client, wrapped
from toolview.wrap.apps import app_view

APPS = [advertise("io.modelcontextprotocol/ui", {"mimeTypes": [app_view.MEDIA_TYPE]})]
# A host of a few lines, for what the Inspector cannot be made to do.
HOST = """(page) => {
  const frame = Object.assign(document.createElement("iframe"), {srcdoc: page, width: 700, sandbox: "allow-scripts"});
  window.heard = [];
  window.send = (message) => frame.contentWindow.postMessage({jsonrpc: "2.0", ...message}, "*");
  addEventListener("message", async ({data}) => {
    heard.push(data);
    if (data.method === "ui/initialize") send({id: data.id, result: {hostContext: {theme: "dark", locale: "zh-CN"}}});
    if (data.method === "tools/call") send({id: data.id, result: await draw(JSON.stringify(data.params.arguments))});
  });
  document.body.append(frame);
}"""


@pytest.mark.slow
@pytest.mark.parametrize("era", ["legacy", "2026-07-28"])
def test_a_host_with_apps_gets_views_and_unchanged_results(era):
    async def run(words):
        async with client(words, mode=era, extensions=APPS) as shop:
            tools = {tool.name: (tool.meta or {}).get("ui") for tool in (await shop.list_tools()).tools}
            result = await shop.call_tool("stock")
            if words == SHOP:
                return result
            assert tools["attach"] == {"resourceUri": "ui://shop/own"}
            assert tools["toolview_draw"] == {"visibility": ["app"]}
            (page,) = (await shop.read_resource(tools["stock"]["resourceUri"])).contents
            assert 'data-of-server="shop" data-of-tool="stock"' in page.text
            request = {"tool": "stock", "arguments": "{}", "result": result.model_dump_json(by_alias=True)}
            drawn = await shop.call_tool("toolview_draw", request)
            assert json.loads(drawn.content[0].text)["head"]["result"] == "2 rows"
            return result

    assert anyio.run(run, wrapped(SHOP, "--cards")) == anyio.run(run, SHOP)
    assert [row["tool"] for row in json_lines("show")] == ["stock"]


@pytest.mark.slow
def test_toolviews_own_server_offers_the_view(tmp_path):
    async def run():
        async with client(command("mcp", "--root", tmp_path), extensions=APPS) as own:
            return (await own.list_tools()).tools[0].meta

    assert anyio.run(run) == {"ui": {"resourceUri": "ui://toolview/toolview/read"}}


def test_a_call_is_relayed_while_a_card_is_drawn():
    meta = {
        "io.modelcontextprotocol/clientCapabilities": {
            "extensions": {"io.modelcontextprotocol/ui": {"mimeTypes": [app_view.MEDIA_TYPE]}}
        }
    }
    draw = {
        "id": 1,
        "method": "tools/call",
        "params": {"name": "toolview_draw", "_meta": meta, "arguments": {}},
    }
    with subprocess.Popen(
        wrapped(["cat"], "--cards"), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as relay:
        relay.stdin.write(json.dumps(draw).encode() + b"\nnext\n")
        relay.stdin.flush()
        assert relay.stdout.readline() == b"next\n"
        assert json.loads(relay.stdout.readline())["result"]["isError"]


def test_a_table_and_a_diff_in_the_real_inspector(browser, tmp_path):
    (tmp_path / "menu.txt").write_text("assam\n")
    edit = {"path": str(tmp_path / "menu.txt"), "edits": [{"oldText": "assam", "newText": MARKUP}]}
    servers = {
        "files": wrapped([FILESYSTEM, tmp_path], "--cards", "--name", "files"),
        "shop": wrapped(SHOP, "--cards"),
    }
    for name, title, arguments, kind in [
        ("files", "Edit File", edit, "diff"),
        ("shop", "Stock by shelf", {"shelf": MARKUP}, "table"),
    ]:
        with inspecting(servers[name], tmp_path) as url, new_page(browser) as page:
            app = open_app(page, url, title, arguments)
            expect(app.locator(f"[data-card={kind}] .tv-card")).to_contain_text(MARKUP)
            expect(app.locator("[data-server]")).to_have_text(name)
            assert (app.evaluate("window.pwned"), app.locator("img").count()) == (None, 0)


def test_the_view_follows_its_host(browser):
    answers = [app_view.draw, lambda arguments: {"isError": True}]
    with new_page(browser) as page:
        page.expose_function("draw", lambda arguments: answers[0](arguments.encode()))
        page.evaluate(HOST, app_view.resource("ui://toolview/shop/find")["contents"][0]["text"])
        page.wait_for_function(
            "heard.some(({method, params}) => method?.endsWith('size-changed') && params.height > 0)"
        )
        row = page.frame_locator("iframe").locator(".tv-row")

        def tell(what, **params):
            page.evaluate("send", {"method": f"ui/notifications/{what}", "params": params})

        expect(row).to_have_attribute("data-state", "running")
        expect(row).to_have_css("color-scheme", "dark")
        tell("tool-cancelled")
        expect(row.locator(".tv-state")).to_have_text("已停止")
        tell("tool-result", content=[{"type": "resource_link", "uri": "https://tea.example/a", "name": "a"}])
        row.get_by_role("link").click()
        page.wait_for_function("heard.some(({params}) => params?.url === 'https://tea.example/a')")
        tell(
            "tool-result", content=[{"type": "text", "text": '[{"tea": "b", "n": 1}, {"tea": "a", "n": 2}]'}]
        )
        sort_by(row, "tea")
        expect(first_column(row)).to_have_text(["a", "b"])
        answers.pop(0)
        tell("tool-result", content=[{"type": "text", "text": "Error: no tea"}], isError=True)
        expect(row.locator("[data-card=raw]")).to_contain_text("Error: no tea")
        expect(row.locator(".tv-result")).to_have_text("no tea")
        assert page.errors == []
