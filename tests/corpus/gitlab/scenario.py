import base64
import hashlib

from tests.corpus.recording.mock_service import Reply
from tests.corpus.recording.packages import Package
from tests.corpus.recording.shop import FILES

PACKAGE = Package("npm:@zereight/mcp-gitlab", "2.1.64", "MIT")
SITE = "https://gitlab.tea-shop.example"
WEB = f"{SITE}/tea/shop/-"
API = "/api/v4/projects/7"
DIFF = """@@ -19,3 +19,3 @@ def net(items: list[Item]) -> int:
 def total(items: list[Item]) -> int:
     # The card is charged this amount.
-    return int(net(items) * (1 + VAT))
+    return int(net(items) * (1 + VAT) + 0.5)
"""
JOB_LOG = """\x1b[32;1m$ python3 check.py\x1b[0;m
PASS one tin: 963, expected 963
FAIL order 1042: 1337, expected 1338
FAIL order 1057: 2289, expected 2290
\x1b[31;1mERROR: Job failed: exit code 1\x1b[0;m
"""


def sha(text):
    return hashlib.sha1(text.encode()).hexdigest()


def when(day):
    return f"2026-03-{day}T09:11:00.000Z"


def user(number, login, name):
    return {
        "id": number,
        "username": login,
        "name": name,
        "state": "active",
        "avatar_url": f"{SITE}/avatars/{number}.png",
        "web_url": f"{SITE}/{login}",
    }


MEI, TOM = user(11, "mei", "Mei Lin"), user(12, "tom", "Tom Okafor")


def issue(number, title, description, author, labels):
    return {
        "id": 9000 + number,
        "iid": number,
        "project_id": 7,
        "title": title,
        "description": description,
        "state": "opened",
        "author": author,
        "assignees": [MEI],
        "labels": labels,
        "milestone": None,
        "created_at": when(number - 120),
        "updated_at": when(28),
        "closed_at": None,
        "web_url": f"{WEB}/issues/{number}",
        "confidential": False,
        "due_date": None,
        "user_notes_count": 2,
    }


def commit(title, day):
    return {
        "id": sha(title),
        "short_id": sha(title)[:8],
        "title": title,
        "message": f"{title}\n",
        "parent_ids": [sha(str(day))],
        "author_name": "Mei Lin",
        "author_email": "mei@tea-shop.example",
        "authored_date": when(day),
        "created_at": when(day),
        "committer_name": "Mei Lin",
        "committer_email": "mei@tea-shop.example",
        "committed_date": when(day),
        "web_url": f"{WEB}/commit/{sha(title)}",
    }


def note(number, author, body):
    return {
        "id": number,
        "type": "DiscussionNote",
        "body": body,
        "attachment": None,
        "author": author,
        "created_at": when(number - 475),
        "updated_at": when(28),
        "system": False,
        "noteable_id": 9151,
        "noteable_type": "MergeRequest",
        "noteable_iid": 151,
        "project_id": 7,
        "resolvable": True,
        "resolved": False,
    }


def page(items, total):
    pages = -(-total // len(items))
    headers = {
        "x-page": "1",
        "x-per-page": str(len(items)),
        "x-total": str(total),
        "x-total-pages": str(pages),
        "x-next-page": "2",
    }
    return Reply(items, headers=headers)


ISSUES = [
    issue(144, "Gift cards", "Sell them in steps of ten euros.", MEI, ["idea"]),
    issue(143, "Silver Needle shows as in stock", "The last tin went on Monday.", TOM, ["bug"]),
    issue(
        142,
        "Invoices are a cent off",
        "Order 1042 was charged **13.37**.\n\n- The receipt says 13.38.\n- Order 1057 is off too.",
        TOM,
        ["bug", "checkout"],
    ),
]
CHECKOUT = FILES["shop/checkout.py"]
THREADS = [
    {
        "id": sha("a"),
        "individual_note": False,
        "notes": [note(501, TOM, "Does half a cent round up?"), note(502, MEI, "Yes, as on the receipt.")],
    },
    {
        "id": sha("b"),
        "individual_note": True,
        "notes": [note(503, TOM, "Please add order 1057 to `check.py`.")],
    },
]
ROUTES = {
    f"GET {API}/issues search=coffee": [],
    f"GET {API}/issues": page(ISSUES, 14),
    f"GET {API}/issues/142": ISSUES[2],
    f"GET {API}/issues/999": Reply({"message": "404 Not found"}, 404),
    f"POST {API}/issues/142/notes": note(503, MEI, "Fixed by !151.")
    | {"type": None, "noteable_type": "Issue", "noteable_id": 9142, "noteable_iid": 142},
    f"GET {API}/merge_requests/151/changes": {
        "changes": [
            {
                "old_path": "shop/invoice.py",
                "new_path": "shop/invoice.py",
                "a_mode": "100644",
                "b_mode": "100644",
                "diff": DIFF,
                "new_file": False,
                "renamed_file": False,
                "deleted_file": False,
            }
        ]
    },
    f"GET {API}/merge_requests/151/discussions": page(THREADS, 5),
    f"GET {API}/repository/commits": [
        commit("Add 25 g samples", 27),
        commit("Name the opening hours", 26),
        commit("Add invoices", 25),
    ],
    f"GET {API}/repository/files/shop%2Fcheckout.py": {
        "file_name": "checkout.py",
        "file_path": "shop/checkout.py",
        "size": len(CHECKOUT),
        "encoding": "base64",
        "content": base64.b64encode(CHECKOUT.encode()).decode(),
        "content_sha256": hashlib.sha256(CHECKOUT.encode()).hexdigest(),
        "ref": "main",
        "blob_id": sha(CHECKOUT),
        "commit_id": sha("Add 25 g samples"),
        "last_commit_id": sha("Add invoices"),
    },
    f"GET {API}/jobs/88/trace": Reply(JOB_LOG, content_type="text/plain"),
}


def record(session):
    session.start(
        "mcp-gitlab",
        GITLAB_API_URL=session.mock(SITE, ROUTES) + "/api/v4",
        GITLAB_PERSONAL_ACCESS_TOKEN="invented",
        GITLAB_DISABLE_VERSION_CHECK="true",
        USE_PIPELINE="true",
    )
    session.call("list_issues", project_id="7", per_page=3)
    session.call("list_issues", project_id="7", search="coffee")
    session.call("get_issue", project_id="7", issue_iid="142")
    session.call("get_merge_request_diffs", project_id="7", merge_request_iid="151")
    session.call("mr_discussions", project_id="7", merge_request_iid="151", per_page=2)
    session.call("list_commits", project_id="7")
    session.call("get_file_contents", project_id="7", file_path="shop/checkout.py", ref="main")
    session.call("get_pipeline_job_output", project_id="7", job_id="88", limit=4)
    session.call("create_issue_note", project_id="7", issue_iid="142", body="Fixed by !151.")
