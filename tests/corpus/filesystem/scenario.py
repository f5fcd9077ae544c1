from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:@modelcontextprotocol/server-filesystem", "2026.8.31", "MIT")


def record(session):
    shop = str(session.shop)
    session.start("mcp-server-filesystem", shop)
    session.call("list_directory_with_sizes", path=shop)
    session.call("directory_tree", path=shop, excludePatterns=["notes"])
    session.call("get_file_info", path=f"{shop}/shop/invoice.py")
    session.call("search_files", path=shop, pattern="**/*.py")
    session.call("search_files", path=shop, pattern="**/*.rs")
    session.call("read_text_file", path=f"{shop}/shop/invoice.py", head=9)
    session.call(
        "read_multiple_files", paths=[f"{shop}/README.md", f"{shop}/data/settings.json", f"{shop}/TODO.md"]
    )
    edit = {"oldText": "(1 + VAT))", "newText": "(1 + VAT) + 0.5)"}
    session.call("edit_file", path=f"{shop}/shop/invoice.py", edits=[edit])
    session.call("read_text_file", path=f"{shop}/shop/billing.py")
