from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:mcp-server-motherduck", "1.1.0", "MIT")


def record(session):
    session.start(
        "mcp-server-motherduck", "--db-path", session.home / "shop.duckdb", "--read-write", "--max-rows", "5"
    )
    session.call("execute_query", sql="CREATE TABLE teas AS FROM 'data/teas.tsv'")
    session.prepare("execute_query", sql="CREATE VIEW sold_out AS FROM teas WHERE stock = 0")
    session.call("list_tables", database="shop")
    session.call("list_columns", database="shop", table="teas")
    session.call("execute_query", sql="FROM teas ORDER BY price DESC")
    session.call(
        "execute_query",
        sql="SELECT stock > 10 AS plenty, list(sku ORDER BY sku) AS skus, {'low': min(price), 'high': max(price)} AS price FROM teas GROUP BY 1 ORDER BY 1",
    )
    session.call("execute_query", sql="FROM teas WHERE price > 100")
    session.call("execute_query", sql="EXPLAIN SELECT name FROM teas WHERE stock = 0")
    session.call("execute_query", sql="SELECT prize FROM teas")
