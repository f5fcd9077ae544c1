from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:backlog.md", "1.52.0", "MIT")
TASKS = [
    ("Show Silver Needle as sold out", "In Progress", "medium"),
    ("Sell gift cards", "To Do", "low"),
    ("Refund the short invoices", "Done", "high"),
]


def record(session):
    session.run("git", "init", "--initial-branch=main")
    session.run(
        "backlog",
        "init",
        "Tea shop",
        "--defaults",
        "--integration-mode",
        "none",
        "--check-branches",
        "false",
        "--include-remote",
        "false",
    )
    session.start("backlog", "mcp", "start")
    session.call(
        "task_create",
        title="Round invoices once",
        description="Order 1042 was charged a cent too little.",
        priority="high",
        labels=["bug", "checkout"],
        acceptanceCriteria=["Half a cent rounds up", "check.py passes"],
    )
    for title, status, priority in TASKS:
        session.prepare("task_create", title=title, status=status, priority=priority)
    session.call(
        "task_edit", id="TASK-1", status="In Progress", assignee=["@mei"], acceptanceCriteriaCheck=[1]
    )
    session.call("task_list")
    session.call("task_list", limit=2)
    session.call("task_view", id="TASK-3")
    session.call("task_search", query="invoices")
    session.call("task_search", query="espresso")
    session.call("task_view", id="TASK-99")
