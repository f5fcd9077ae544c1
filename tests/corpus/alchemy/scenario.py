from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:mcp-alchemy", "2026.10.15.202659", "MPL-2.0")


def record(session):
    session.start("mcp-alchemy", DB_URL="sqlite:///shop.db", EXECUTE_QUERY_MAX_CHARS="500")
    session.call("all_table_names")
    session.call("schema_definitions", table_names=["teas", "orders"])
    session.call("execute_query", query="SELECT * FROM orders LIMIT 3")
    session.call("execute_query", query="SELECT * FROM teas")
    session.call("execute_query", query="SELECT * FROM teas WHERE sku = :sku", params={"sku": "EGR-100"})
    session.call("execute_query", query="SELECT * FROM teas WHERE kind = 'coffee'")
    session.call("execute_query", query="DELETE FROM orders WHERE id > 1060")
    session.call("schema_definitions", table_names=["customers"])
