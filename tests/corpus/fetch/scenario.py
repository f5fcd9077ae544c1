from tests.corpus.recording.mock_service import Reply
from tests.corpus.recording.packages import Package
from tests.corpus.recording.shop import FILES
from tests.kit.tea_shop import GUIDE

PACKAGE = Package("pypi:mcp-server-fetch", "2026.10.24", "MIT")
PAGES = {
    "GET /robots.txt": Reply("User-agent: *\nAllow: /\n", content_type="text/plain"),
    "GET /handbook/rounding": GUIDE,
    "GET /settings.json": Reply(FILES["data/settings.json"], content_type="application/json"),
    "GET /handbook/coffee": Reply("Not found", 404),
}


def record(session):
    site = session.serve("https://wiki.tea-shop.example", PAGES)
    # With Node.js on its PATH, the server would download a second HTML reader from npm.
    session.start("mcp-server-fetch", "--allow-private-ips", PATH=session.programs)
    page = f"{site}/handbook/rounding"
    session.call("fetch", url=page)
    session.call("fetch", url=page, max_length=120)
    session.call("fetch", url=page, max_length=120, start_index=120)
    session.call("fetch", url=page, start_index=5000)
    session.call("fetch", url=page, raw=True)
    session.call("fetch", url=f"{site}/settings.json")
    session.call("fetch", url=f"{site}/handbook/coffee")
