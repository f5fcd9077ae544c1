from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:mcp-server-sqlite", "2025.4.25", "MIT", also=("mcp<2",))


def record(session):
    session.start("mcp-server-sqlite", "--db-path", "shop.db")
    session.call("list_tables")
    session.call("describe_table", table_name="teas")
    session.call("read_query", query="SELECT * FROM orders")
    session.call("read_query", query="SELECT sku, name, price FROM teas ORDER BY sku LIMIT 3 OFFSET 3")
    session.call("read_query", query="SELECT count(*) AS sold_out FROM teas WHERE stock = 0")
    session.call("read_query", query="SELECT * FROM teas WHERE kind = 'coffee'")
    session.call("write_query", query="UPDATE teas SET stock = stock + 10 WHERE kind = 'green'")
    session.call("read_query", query="SELECT * FROM customers")
