from tests.corpus.recording.packages import Package
from tests.corpus.recording.session import free_port
from tests.corpus.recording.shop import TEAS

PACKAGE = Package("pypi:redis-mcp-server", "0.5.1", "MIT", also=("mcp<2",))


def record(session):
    port = free_port()
    session.start_backend(port, "redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "")
    redis = ("redis-cli", "-p", str(port))
    for sku, name, kind, _, price, stock in TEAS:
        session.run(*redis, "hset", f"tea:{sku}", "name", name, "kind", kind, "price", str(price))
        session.run(*redis, "zadd", "stock", str(stock), sku)
    for number, event in enumerate(["placed", "charged", "shipped"]):
        session.run(*redis, "xadd", "events", f"177468{number}000000-0", "order", "1042", "event", event)
    session.run(*redis, "rpush", "to-pack", "1057", "1063", "1070")

    session.start("redis-mcp-server", "--host", "127.0.0.1", "--port", str(port))
    session.call("scan_keys", pattern="tea:*", count=4)
    session.call("scan_all_keys", pattern="coffee:*")
    session.call("hgetall", name="tea:DRW-050")
    session.call("zrange", key="stock", start=0, end=4, with_scores=True)
    session.call("xrange", key="events", count=3)
    session.call("lrange", name="to-pack", start=0, stop=-1)
    session.call("set", key="banner", value="New harvest in May", expiration=3600)
    session.call("get", key="cart:77")
    session.call("hgetall", name="to-pack")
