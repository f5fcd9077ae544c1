from tests.corpus.recording.packages import Package
from tests.corpus.recording.shop import write

PACKAGE = Package("pypi:serena-agent", "2.1.0", "GPL-3.0-or-later", also=("jedi-language-server",))
# The default language server would be downloaded at each start.
PROJECT = "project_name: tea-shop\nlanguage_servers: [python_jedi]\n"


def record(session):
    write(session.shop, {".serena/project.yml": PROJECT})
    session.start(
        "serena",
        "start-mcp-server",
        "--project",
        session.shop,
        "--agent-interface",
        "tools",
        "--enable-web-dashboard",
        "false",
        "--enable-gui-log-window",
        "false",
        SERENA_USAGE_REPORTING="false",
    )
    invoice = "shop/invoice.py"
    session.call("list_dir", relative_path="shop", recursive=True)
    session.call("get_symbols_overview", relative_path=invoice, depth=1)
    session.call("find_symbol", name_path_pattern="total", relative_path=invoice, include_body=True)
    session.call("find_symbol", name_path_pattern="discount")
    session.call("find_referencing_symbols", name_path="total", relative_path=invoice)
    session.call("search_for_pattern", substring_pattern="VAT", context_lines_before=1)
    session.call("read_file", relative_path=invoice, start_line=7, end_line=11)
    session.call("replace_content", relative_path=invoice, needle="0.07", repl="0.19", mode="literal")
    session.call("read_file", relative_path="shop/billing.py")
