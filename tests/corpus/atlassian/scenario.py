from tests.corpus.recording.mock_service import Reply
from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:mcp-atlassian", "0.23.1", "MIT")
SITE = "https://work.tea-shop.example"
API = "/rest/api/2"


def when(day):
    return f"2026-03-{day}T09:11:00.000+0000"


def user(login, name):
    return {
        "name": login,
        "key": login,
        "displayName": name,
        "emailAddress": f"{login}@tea-shop.example",
        "active": True,
        "avatarUrls": {"48x48": f"{SITE}/avatars/{login}.png"},
    }


MEI, TOM = user("mei", "Mei Lin"), user("tom", "Tom Okafor")
OPEN = {
    "id": "1",
    "name": "To Do",
    "statusCategory": {"id": 2, "key": "new", "name": "To Do", "colorName": "blue-gray"},
}
STARTED = {
    "id": "3",
    "name": "In Progress",
    "statusCategory": {"id": 4, "key": "indeterminate", "name": "In Progress", "colorName": "yellow"},
}


def issue(number, summary, description, status, assignee, priority):
    fields = {
        "summary": summary,
        "description": description,
        "status": status,
        "assignee": assignee,
        "reporter": TOM,
        "issuetype": {"id": "1", "name": "Bug"},
        "priority": {"id": "2", "name": priority},
        "labels": ["web-shop"],
        "created": when(number - 20),
        "updated": when(28),
    }
    return {
        "id": str(10000 + number),
        "key": f"TEA-{number}",
        "self": f"{SITE}{API}/issue/{10000 + number}",
        "fields": fields,
    }


def comment(number, author, body):
    return {
        "id": str(number),
        "author": author,
        "body": body,
        "created": when(number - 275),
        "updated": when(number - 275),
    }


ISSUES = [
    issue(
        42,
        "Invoices are a cent off",
        "Order 1042 was charged *13.37*.\n\nThe receipt says 13.38.",
        STARTED,
        MEI,
        "High",
    ),
    issue(43, "Silver Needle shows as in stock", "The last tin went on Monday.", OPEN, None, "Medium"),
    issue(44, "The label printer cuts off long names", None, OPEN, TOM, "Low"),
]
COMMENTS = {
    "comments": [
        comment(301, MEI, "The total drops its fraction."),
        comment(302, TOM, "Order 1057 is off too."),
    ],
    "total": 2,
}
PAGE = {
    "id": "5001",
    "type": "page",
    "status": "current",
    "title": "Rounding on invoices",
    "space": {"id": 1, "key": "HAND", "name": "Handbook"},
    "version": {"number": 3, "when": when(20), "by": MEI},
    "body": {
        "storage": {
            "representation": "storage",
            "value": "<h2>Rules</h2><p>Round <strong>once</strong>, on the whole invoice.</p><ul><li>Half a cent rounds up.</li><li>Never drop the fraction.</li></ul>",
        }
    },
}
HITS = [
    {"content": PAGE | {"body": {}}, "excerpt": "Round once, on the whole invoice."},
    {
        "content": PAGE | {"id": "5002", "title": "Refunds", "body": {}},
        "excerpt": "Send a new invoice with each refund.",
    },
]
ROUTES = {
    f"GET {API}/myself": MEI,
    f"GET {API}/field": [],
    f"GET {API}/search coffee": {"startAt": 0, "maxResults": 10, "total": 0, "issues": []},
    f"GET {API}/search": {"startAt": 3, "maxResults": 3, "total": 17, "issues": ISSUES},
    f"GET {API}/issue/TEA-42": ISSUES[0] | {"fields": ISSUES[0]["fields"] | {"comment": COMMENTS}},
    f"GET {API}/issue/TEA-42/comment": COMMENTS,
    f"POST {API}/issue/TEA-42/comment": comment(303, MEI, "Fixed in 1.4.1."),
    f"GET {API}/issue/TEA-42/transitions": {
        "transitions": [
            {"id": "11", "name": "Stop work", "to": OPEN},
            {"id": "31", "name": "Resolve", "to": {"name": "Done"}},
        ]
    },
    f"GET {API}/issue/TEA-999": Reply({"errorMessages": ["Issue Does Not Exist"], "errors": {}}, 404),
    "GET /rest/api/search": {"results": HITS, "start": 0, "limit": 10, "size": 2, "totalSize": 2},
    "GET /rest/api/content/5001": PAGE,
    "GET /rest/api/content/5001/property": {"results": []},
}


def record(session):
    url = session.mock(SITE, ROUTES)
    session.start(
        "mcp-atlassian",
        JIRA_URL=url,
        JIRA_PERSONAL_TOKEN="invented",
        CONFLUENCE_URL=url,
        CONFLUENCE_PERSONAL_TOKEN="invented",
        TOOLSETS="all",
    )
    session.call("jira_search", jql="project = TEA", limit=3, start_at=3)
    session.call("jira_search", jql="text ~ coffee")
    session.call("jira_get_issue", issue_key="TEA-42", fields="*all")
    session.call("jira_get_transitions", issue_key="TEA-42")
    session.call("jira_add_comment", issue_key="TEA-42", body="Fixed in 1.4.1.")
    session.call("confluence_search", query="invoice")
    session.call("confluence_get_page", page_id="5001")
    session.call("jira_get_issue", issue_key="TEA-999")
