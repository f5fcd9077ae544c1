import getpass

from tests.corpus.recording.packages import Package
from tests.corpus.recording.session import free_port

PACKAGE = Package("pypi:mysql-mcp-server", "0.4.4", "MIT")
SCHEMA = """
CREATE DATABASE shop CHARACTER SET utf8mb4;
USE shop;
CREATE TABLE teas (sku CHAR(7) PRIMARY KEY, name VARCHAR(40) NOT NULL, price DECIMAL(5, 2), stock INT);
CREATE TABLE deliveries (id INT PRIMARY KEY, sku CHAR(7), arrived DATETIME, note TEXT);
LOAD DATA LOCAL INFILE 'data/teas.tsv' INTO TABLE teas CHARACTER SET utf8mb4 IGNORE 1 LINES;
INSERT INTO deliveries VALUES (1, 'SEN-100', '2026-03-02 08:30', NULL), (2, 'ASM-250', '2026-03-19 14:05', 'one box wet');
CREATE USER clerk@'127.0.0.1' IDENTIFIED BY 'invented';
GRANT ALL ON shop.* TO clerk@'127.0.0.1';
"""


def record(session):
    port, socket = free_port(), f"--socket={session.home}/mysql.sock"
    options = (
        "--no-defaults",
        f"--datadir={session.home}/mysql",
        f"--user={getpass.getuser()}",
        "--skip-name-resolve",
    )
    session.run("mariadb-install-db", *options, "--skip-test-db")
    session.start_backend(port, "mariadbd", *options, socket, "--bind-address=127.0.0.1", f"--port={port}")
    session.run("mariadb", "--no-defaults", socket, "--local-infile", "--execute", SCHEMA)

    session.start(
        "mysql_mcp_server",
        MYSQL_HOST="127.0.0.1",
        MYSQL_PORT=str(port),
        MYSQL_USER="clerk",
        MYSQL_PASSWORD="invented",
        MYSQL_DATABASE="shop",
    )
    session.call("execute_sql", query="SHOW TABLES")
    session.call("execute_sql", query="DESCRIBE teas")
    session.call("execute_sql", query="SELECT * FROM deliveries")
    session.call("execute_sql", query="SELECT * FROM teas ORDER BY sku LIMIT 4 OFFSET 1")
    session.call("execute_sql", query="SELECT * FROM teas WHERE price > 100")
    session.call("execute_sql", query="UPDATE teas SET stock = 25 WHERE stock = 0")
    session.call("execute_sql", query="SELECT * FROM customers")
