"""The card inside a host's conversation."""

import io
import json
import re
import subprocess
import sys
from contextlib import contextmanager

import anyio
import psutil
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.kit.browser import new_page
from tests.kit.card_actions import first_column, sort_by
from tests.kit.fixture_scripts import MARKUP
from tests.kit.harness import PROBE_SERVER
from tests.kit.inspector import inspecting, open_app
from tests.kit.logs import command, json_lines, toolview
from tests.kit.relay import APPS, FILESYSTEM, SHOP, client, line_of, wrapped
from tests.kit.waiting import has_ended, wait_until
from toolview.wrap.apps import app_view

UI = "io.modelcontextprotocol/ui"
GREETING = line_of(
    id=0,
    method="initialize",
    params={"capabilities": {"extensions": {UI: {"mimeTypes": [app_view.MEDIA_TYPE]}}}},
)
# A host of a few lines, for what the Inspector cannot be made to do.
HOST = """(page) => {
  const frame = Object.assign(document.createElement("iframe"), {srcdoc: page, width: 700, sandbox: "allow-scripts"});
  window.heard = [];
  window.send = (message) => frame.contentWindow.postMessage({jsonrpc: "2.0", ...message}, "*");
  addEventListener("message", async ({data}) => {
    heard.push(data);
    if (data.method === "ui/initialize") send({id: data.id, result: {hostCapabilities: {openLinks: {}, downloadFile: {}}, hostContext: {theme: "dark", locale: "zh-CN"}}});
    if (data.method === "ui/download-file") send({id: data.id, result: {}});
    if (data.method === "tools/call") send({id: data.id, result: await draw(JSON.stringify(data.params.arguments))});
  });
  document.body.append(frame);
}"""


@pytest.mark.slow
@pytest.mark.parametrize("era", ["legacy", "auto"])
def test_a_host_with_apps_gets_views_and_unchanged_results(era):
    async def run(words):
        async with client(words, mode=era, extensions=APPS) as shop:
            tools = {tool.name: (tool.meta or {}).get("ui") for tool in (await shop.list_tools()).tools}
            result = await shop.call_tool("stock")
            if words == SHOP:
                return result
            assert shop.server_capabilities.extensions[UI] == {}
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
            return own.server_capabilities.extensions, (await own.list_tools()).tools[0].meta

    assert anyio.run(run) == ({UI: {}}, {"ui": {"resourceUri": "ui://toolview/toolview/read"}})


@contextmanager
def echoing_relay():
    """Gives a function that sends a line and gives the next. With `cat` as the server, an answer is echoed."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(wrapped(["cat"], "--cards", "--no-record"), **pipes) as relay:

        def exchange(line):
            relay.stdin.write(line)
            return json.loads(relay.stdout.readline())

        exchange.process = psutil.Process(relay.pid)
        exchange(GREETING)
        yield exchange


def draw_request(number, **arguments):
    return line_of(id=number, method="tools/call", params={"name": "toolview_draw", "arguments": arguments})


def test_nothing_waits_for_a_card_and_every_card_is_drawn_before_the_end():
    cards = [
        draw_request(number, tool="a", arguments="{}", result='{"content":[]}') for number in range(1, 21)
    ]
    page = line_of(id="page", method="resources/read", params={"uri": "ui://toolview/shop/a"})
    sent = b"".join([GREETING, *cards, page, line_of(id="ping", method="ping")])
    answered = [
        json.loads(line)["id"]
        for line in toolview("wrap", "--cards", "--", "cat", stdin=sent).stdout.splitlines()
    ]
    assert (set(answered[:3]), answered[3:]) == ({0, "page", "ping"}, list(range(1, 21)))


def test_one_process_draws_the_cards_and_comes_back_if_it_is_killed():
    def drawers():
        children = exchange.process.children(recursive=True)
        return [
            child
            for child in children
            if child.status() != "zombie" and "card_process" in " ".join(child.cmdline())
        ]

    good = draw_request(1, tool="a", arguments="{}")
    with echoing_relay() as exchange:
        assert exchange(draw_request(1))["result"]["isError"]
        (first,) = drawers()
        assert "isError" not in exchange(good)["result"]
        assert drawers() == [first]
        first.kill()
        # A process loses its command line a moment before it has ended.
        wait_until(lambda: has_ended(first))
        assert not drawers()
        assert "isError" not in exchange(good)["result"]


def test_a_tool_with_its_own_view_keeps_it_and_the_drawing_tool_ends_the_list():
    own = {"name": "map", "_meta": {"openai/outputTemplate": "ui://shop/map.html"}}
    with echoing_relay() as exchange:
        listed = []
        for page in [{"tools": [own], "nextCursor": ""}, {"tools": []}]:
            exchange(line_of(id=1, method="tools/list"))
            listed.append(exchange(line_of(id="1", result=page))["result"]["tools"])
    assert (listed[0], [tool["name"] for tool in listed[1]]) == ([own], ["toolview_draw"])


@pytest.mark.parametrize(
    ("ending", "state", "words"),
    [
        (line_of(id=7, error={"code": -32603, "message": "no kettle"}), "error", "no kettle"),
        (line_of(method="notifications/cancelled", params={"requestId": 7}), "stopped", "stopped"),
        (line_of(id=7, result={"content": []}), "stopped", "no result"),
    ],
)
def test_a_view_that_is_told_nothing_learns_how_its_call_ended(browser, ending, state, words):
    with echoing_relay() as exchange, new_page(browser) as page:
        exchange(
            line_of(id=7, method="tools/call", params={"name": "find", "arguments": {"tea": "a", "n": 1.0}})
        )
        row = open_view(page, lambda arguments: exchange(draw_request(1, **json.loads(arguments)))["result"])
        tell(page, "tool-input", arguments={"n": 1, "tea": "a"})
        page.wait_for_function("heard.some(({params}) => params?.arguments?.want === 'outcome')")
        expect(row.locator(".tv-head")).to_contain_text("尚无结果")
        exchange(ending)
        tell(page, "host-context-changed", locale="en")
        expect(row).to_have_attribute("data-state", state, timeout=60_000)
        expect(row.locator(".tv-head")).to_contain_text(words)


def open_view(page, draw):
    page.expose_function("draw", draw)
    page.evaluate(HOST, app_view.resource("ui://toolview/shop/find")["contents"][0]["text"])
    page.wait_for_function(
        "heard.some(({method, params}) => method?.endsWith('size-changed') && params.height > 0)"
    )
    return page.frame_locator("iframe").locator(".tv-row")


def tell(page, what, **params):
    page.evaluate("send", {"method": f"ui/notifications/{what}", "params": params})


def test_copying_and_an_image_work_in_the_real_inspector(browser, tmp_path):
    with inspecting(wrapped(SHOP, "--cards"), tmp_path) as url, new_page(browser) as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        # The Inspector asks before it saves a file.
        page.on("dialog", lambda question: question.accept())
        app = open_app(page, url, "Stock by shelf", {"shelf": "top"})
        sort_by(app, "tea")
        expect(first_column(app)).to_have_text(["assam", "sencha"])
        app.get_by_role("button", name="Copy", exact=True).click()
        expect(app.get_by_text("Copied")).to_be_visible()
        assert (
            page.evaluate("navigator.clipboard.readText()")
            == "tea\ttins\tshelf\nassam\t3\ttop\nsencha\t12\ttop\n"
        )
        app.get_by_role("button", name="More").click()
        with page.expect_download() as download:
            app.get_by_role("menuitem", name="Download CSV").click()
        assert download.value.path().read_text("utf-8-sig") == "tea,tins,shelf\nassam,3,top\nsencha,12,top\n"

    with (
        inspecting(wrapped([sys.executable, PROBE_SERVER], "--cards"), tmp_path) as url,
        new_page(browser) as page,
    ):
        app = open_app(page, url, "picture", {})
        drawn = Image.open(io.BytesIO(app.locator("canvas").screenshot())).convert("RGB")
        assert drawn.getpixel((20, 16)) == ImageColor.getrgb("teal")
        expect(app.get_by_role("button", name=re.compile("Copy|More"))).to_have_count(0)
        app.locator("canvas").click()
        expect(app.locator("dialog canvas")).to_be_visible()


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
    with echoing_relay() as exchange, new_page(browser) as page:
        answers = [
            lambda arguments: exchange(draw_request(1, **arguments))["result"],
            lambda arguments: {"isError": True},
        ]
        row = open_view(page, lambda arguments: answers[0](json.loads(arguments)))
        expect(row).to_have_attribute("data-state", "running")
        expect(row).to_have_css("color-scheme", "dark")
        tell(page, "tool-cancelled")
        expect(row.locator(".tv-state")).to_have_text("已停止")
        tell(
            page,
            "tool-result",
            content=[{"type": "resource_link", "uri": "https://tea.example/a", "name": "a"}],
        )
        row.get_by_role("link").click()
        page.wait_for_function("heard.some(({params}) => params?.url === 'https://tea.example/a')")
        tell(
            page,
            "tool-result",
            content=[{"type": "text", "text": '[{"tea": "b", "n": 1}, {"tea": "a", "n": 2}]'}],
        )
        sort_by(row, "tea")
        expect(first_column(row)).to_have_text(["a", "b"])
        answers.pop(0)
        tell(page, "tool-result", content=[{"type": "text", "text": "Error: no tea"}], isError=True)
        expect(row.locator("[data-card=raw]")).to_contain_text("Error: no tea")
        expect(row.locator(".tv-result")).to_have_text("no tea")
        assert page.errors == []
