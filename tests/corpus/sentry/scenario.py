from tests.corpus.recording.mock_service import Reply
from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:@sentry/mcp-server", "0.39.0", "FSL-1.1-ALv2")
SITE = "https://errors.tea-shop.example"
API = "/api/0/organizations/tea"
PROJECTS = [
    {"id": "1", "slug": "checkout", "name": "Checkout", "platform": "python"},
    {"id": "2", "slug": "storefront", "name": "Storefront", "platform": "javascript"},
]


def issue(number, title, culprit, events, users):
    return {
        "id": str(700 + number),
        "shortId": f"CHECKOUT-{number}",
        "title": title,
        "culprit": culprit,
        "count": str(events),
        "userCount": users,
        "firstSeen": "2026-03-27T10:18:00Z",
        "lastSeen": "2026-03-28T09:19:31Z",
        "permalink": f"{SITE}/organizations/tea/issues/{700 + number}/",
        "project": PROJECTS[0],
        "platform": "python",
        "status": "unresolved",
        "substatus": "ongoing",
        "type": "error",
        "assignedTo": None,
    }


def frame(file, function, line, source):
    return {
        "filename": file,
        "absPath": file,
        "module": None,
        "function": function,
        "lineNo": line,
        "colNo": None,
        "inApp": True,
        "context": [[line, source]],
    }


ISSUES = [
    issue(1, "TimeoutError: card gateway did not answer", "shop.checkout in charge", 37, 12),
    issue(2, "KeyError: 'SIL-050'", "shop.stock in reserve", 5, 3),
    issue(3, "ValueError: quantity must be positive", "shop.cart in add", 1, 1),
]
FRAMES = [
    frame("shop/checkout.py", "charge", 5, "    card.charge(cents=total(items))"),
    frame("shop/gateway.py", "post", 31, '        raise TimeoutError("card gateway did not answer")'),
]
EXCEPTION = {
    "type": "TimeoutError",
    "value": "card gateway did not answer",
    "mechanism": {"type": "generic", "handled": False},
    "stacktrace": {"frames": FRAMES},
}
EVENT = {
    "id": "7ea0000000000000000000000000104a",
    "title": ISSUES[0]["title"],
    "message": "",
    "platform": "python",
    "type": "error",
    "culprit": ISSUES[0]["culprit"],
    "dateCreated": "2026-03-28T09:19:31Z",
    "entries": [{"type": "exception", "data": {"values": [EXCEPTION]}}],
    "tags": [{"key": "environment", "value": "production"}, {"key": "release", "value": "1.4.0"}],
}
ROUTES = {
    "GET /api/0/organizations/": [
        {
            "id": "1",
            "slug": "tea",
            "name": "Leaf & Kettle",
            "links": {"regionUrl": "", "organizationUrl": SITE},
        }
    ],
    f"GET {API}/projects/": PROJECTS,
    f"GET {API}/issues/ coffee": [],
    f"GET {API}/issues/": ISSUES,
    f"GET {API}/issues/CHECKOUT-1/": ISSUES[0],
    f"GET {API}/issues/CHECKOUT-1/events/latest/": EVENT,
    f"GET {API}/issues/CHECKOUT-1/autofix/": {"autofix": None},
    f"GET {API}/issues/CHECKOUT-1/external-issues/": [],
    f"GET {API}/replay-count/": {},
    "GET /api/0/projects/tea/checkout/stacktrace-link/": {
        "config": None,
        "sourceUrl": None,
        "integrations": [],
    },
    f"GET {API}/issues/CHECKOUT-99/": Reply({"detail": "No such issue"}, 404),
}


def record(session):
    address = session.mock(SITE, ROUTES).removeprefix("http://")
    session.rewrites[address] = SITE.removeprefix("https://")
    # The server reports on itself only if it is given a DSN.
    session.start("sentry-mcp", "--access-token=invented", f"--host={address}", "--insecure-http")
    session.call("find_organizations")
    session.call("find_projects", organizationSlug="tea")
    session.call("search_issues", organizationSlug="tea", query="is:unresolved", limit=3)
    session.call("search_issues", organizationSlug="tea", query="coffee")
    session.call("get_sentry_resource", organizationSlug="tea", resourceType="issue", resourceId="CHECKOUT-1")
    session.call(
        "get_sentry_resource", organizationSlug="tea", resourceType="issue", resourceId="CHECKOUT-99"
    )
