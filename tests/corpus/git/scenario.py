from tests.corpus.recording.packages import Package
from tests.corpus.recording.shop import FILES, write

PACKAGE = Package("pypi:mcp-server-git", "2026.10.19", "MIT")
COMMITS = [
    ("Add invoices", {}),
    ("Name the opening hours", {"README.md": FILES["README.md"] + "\nOpen Tuesday to Saturday.\n"}),
    (
        "Add 25 g samples\n\nCustomers ask to try a tea before they buy a tin.",
        {"shop/samples.py": "GRAMS = 25\nCENTS = 150\n"},
    ),
]


def record(session):
    session.run("git", "init", "--initial-branch=main")
    session.run("git", "config", "user.name", "Mei Lin")
    session.run("git", "config", "user.email", "mei@tea-shop.example")
    for day, (message, files) in enumerate(COMMITS, 25):
        write(session.shop, files)
        session.run("git", "add", ".")
        date = f"2026-03-{day}T09:11:00Z"
        session.run("env", f"GIT_COMMITTER_DATE={date}", "git", "commit", "--date", date, "-m", message)
    session.run("git", "branch", "round-once")
    rounded = FILES["shop/invoice.py"].replace("(1 + VAT))", "(1 + VAT) + 0.5)")
    write(
        session.shop,
        {"shop/invoice.py": rounded, "shop/samples.py": "GRAMS = 25\n", "TODO.md": "Refund 1042\n"},
    )

    repo = str(session.shop)
    session.start("mcp-server-git", "--repository", repo)
    session.call("git_status", repo_path=repo)
    session.call("git_log", repo_path=repo, max_count=2)
    session.call("git_show", repo_path=repo, revision="HEAD")
    session.call("git_diff_unstaged", repo_path=repo)
    session.call("git_diff_staged", repo_path=repo)
    session.call("git_branch", repo_path=repo, branch_type="local")
    session.call("git_add", repo_path=repo, files=["shop/invoice.py"])
    session.call("git_checkout", repo_path=repo, branch_name="gift-cards")
