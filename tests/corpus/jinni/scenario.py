from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:jinni", "0.4.0", "Apache-2.0", also=("mcp<2",))


def record(session):
    session.start("jinni-server")
    shop = str(session.shop)
    session.call("read_context", project_root=shop, targets=[], rules=[], list_only=True)
    session.call("read_context", project_root=shop, targets=["notes"], rules=[])
    session.call("read_context", project_root=shop, targets=["data/settings.json"], rules=[])
    session.call("read_context", project_root=shop, targets=["docs/missing.md"], rules=[])
