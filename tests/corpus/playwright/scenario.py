import json

from tests.corpus.recording.mock_service import Reply
from tests.corpus.recording.packages import Package
from tests.kit.browser import OFFLINE_FLAGS, chromium_path
from tests.kit.tea_shop import CHECKOUT, GUIDE

PACKAGE = Package("npm:@playwright/mcp", "0.0.83", "Apache-2.0")
SCRIPT = """<script>
console.log("Cart has 1 item");
console.warn("Only 7 tins left");
fetch("/api/cart").then(() => fetch("/api/vouchers"));
</script>"""
PAGES = {
    "GET /checkout/1042": CHECKOUT.replace("</body>", f"{SCRIPT}</body>"),
    "GET /handbook/rounding": GUIDE,
    "GET /api/cart": {"items": 1},
    "GET /api/vouchers": Reply({"error": "down"}, 503),
}


def record(session):
    site = session.serve("https://www.tea-shop.example", PAGES)
    launch = {"executablePath": chromium_path(), "headless": True, "args": OFFLINE_FLAGS}
    config = session.home / "playwright.json"
    config.write_text(
        json.dumps({"browser": {"browserName": "chromium", "isolated": True, "launchOptions": launch}})
    )
    session.start("playwright-mcp", "--config", config, "--viewport-size", "240x160")
    session.call("browser_navigate", url=f"{site}/checkout/1042")
    session.call("browser_snapshot")
    session.call("browser_console_messages", level="info")
    session.call("browser_network_requests", static=True)
    session.call(
        "browser_evaluate",
        function="() => [...document.querySelectorAll('tr')].map((row) => ({item: row.cells[0].innerText, euros: row.cells[1].innerText}))",
    )
    session.call("browser_take_screenshot", target="button", type="png", scale="css")
    session.call("browser_tabs", action="new", url=f"{site}/handbook/rounding")
    session.call("browser_click", target="e99")
