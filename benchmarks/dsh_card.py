"""A card in the real dsh shell."""

from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.generate import Calls
from benchmarks.report import row
from tests.kit.browser import new_page
from tests.kit.shell import shell_with_plugin

_ROUND_TRIPS = """async (text) => {
  const times = [];
  for (let n = 0; n < 31; n++) {
    const content = [{type: "text", text}];
    const call = {name: "mcp__files__read_file", arguments: '{"path": "a.py"}', state: "ok", content};
    const body = JSON.stringify({...call, want: "body"});
    const start = performance.now();
    const drawn = await (await fetch("api/toolview/render", {method: "POST", body})).json();
    const card = document.body.appendChild(document.createElement("div"));
    Object.assign(card, {className: "tv tv-dsh", innerHTML: drawn.html});
    card.offsetHeight;
    times.push(performance.now() - start);
    card.remove();
  }
  return times.sort((a, b) => a - b)[15];
}"""


def measure(browser: Browser, scratch: Path) -> None:
    with shell_with_plugin(scratch) as shell, new_page(browser, "ptc") as page:
        page.goto(shell.url)
        page.locator(".tv-result").nth(1).wait_for()
        empty = page.evaluate(_ROUND_TRIPS, "")
        full = page.evaluate(_ROUND_TRIPS, "\n".join(Calls(0).code(2000))[:50_000])
    row("a 50 KB card in dsh", full / empty, "×", 6, f"{full:.0f} ms; an empty card {empty:.0f} ms")
