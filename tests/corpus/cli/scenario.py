from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:cli-mcp-server", "0.2.5", "MIT", also=("mcp<2",))


def record(session):
    session.start(
        "cli-mcp-server", ALLOWED_DIR=session.shop, ALLOWED_COMMANDS="ls,cat,grep,wc", ALLOWED_FLAGS="all"
    )
    session.call("run_command", command="ls -l data")
    session.call("run_command", command="cat data/teas.tsv")
    session.call("run_command", command="cat data/checkout.log")
    session.call("run_command", command="grep -rn total shop")
    session.call("run_command", command="grep -r coffee notes")
    session.call("run_command", command="wc -l shop/invoice.py shop/checkout.py")
    session.call("run_command", command="cat TODO.md")
    session.call("run_command", command="date")
