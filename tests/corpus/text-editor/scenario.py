import json

from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:mcp-text-editor", "1.0.2", "MIT", also=("mcp<2",))


def window(path, *ranges):
    return {"file_path": path, "ranges": [{"start": start, "end": end} for start, end in ranges]}


def record(session):
    invoice, checkout = f"{session.shop}/shop/invoice.py", f"{session.shop}/shop/checkout.py"
    session.start("mcp-text-editor")
    session.call("get_text_file_contents", files=[window(checkout, (1, None))])
    session.call(
        "get_text_file_contents", files=[window(invoice, (8, 12), (15, 16)), window(checkout, (4, 5))]
    )
    session.call("get_text_file_contents", files=[window(invoice, (90, 99))])
    result = session.call("get_text_file_contents", files=[window(invoice, (5, 5))])

    read = json.loads(result["content"][0]["text"])[invoice]
    patch = {
        "line_start": 5,
        "line_end": 5,
        "contents": "VAT = 0.19\n",
        "range_hash": read["ranges"][0]["range_hash"],
    }
    edit = {"path": invoice, "file_hash": read["file_hash"], "patches": [patch]}
    session.call("edit_text_file_contents", files=[edit])
    # The first edit made the hash stale, so the same edit now fails.
    session.call("edit_text_file_contents", files=[edit])
