from tests.corpus.recording.mock_service import Reply
from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:@upstash/context7-mcp", "4.7.1", "MIT")


def library(path, title, description, snippets, trust, score):
    return {
        "id": path,
        "title": title,
        "description": description,
        "totalSnippets": snippets,
        "trustScore": trust,
        "benchmarkScore": score,
    }


LIBRARIES = [
    library(
        "/tea-shop/teapot",
        "Teapot",
        "Teapot keeps the stock of a shop, and prints labels for its tins.",
        412,
        9,
        86.5,
    )
    | {"versions": ["v2.1.0", "v3.0.0"]},
    library(
        "/websites/teapot_example",
        "Teapot",
        "The manual of Teapot, with a guide for each kind of shop.",
        1630,
        8,
        79,
    ),
    library(
        "/mei/teapot-scales", "Teapot Scales", "Reads a kitchen scale, and books what was weighed.", -1, 3, 0
    ),
]
EXAMPLES = [
    ("Count the tins", "stock", "Ask a shelf how many tins it has.", 'shelf.count("Sencha")'),
    ("Print a label", "labels", "A label takes its words from the tin.", "printer.label(tin)"),
]
DOCUMENTATION = f"\n\n{'-' * 32}\n\n".join(
    f"### {title}\n\nSource: https://teapot.example/{page}\n\n{words}\n\n```python\n{code}\n```"
    for title, page, words, code in EXAMPLES
)
ROUTES = {
    "GET /v2/libs/search libraryName=teapot": {"results": LIBRARIES},
    "GET /v2/libs/search libraryName=scales": {"results": LIBRARIES[2:]},
    "GET /v2/libs/search": {"results": []},
    "GET /v2/context libraryId=/tea-shop/teapot": Reply(DOCUMENTATION),
    "GET /v2/context": Reply("", 404),
}


def record(session):
    service = session.mock("https://docs.tea-shop.example", ROUTES)
    session.start("context7-mcp", CONTEXT7_API_URL=service, OTEL_SDK_DISABLED="true")
    session.call("resolve-library-id", libraryName="teapot", query="keep stock")
    session.call("resolve-library-id", libraryName="scales", query="weigh tea")
    session.call("resolve-library-id", libraryName="espresso", query="grind beans")
    session.call("query-docs", libraryId="/tea-shop/teapot", query="count tins")
    session.call("query-docs", libraryId="/tea-shop/urn", query="count tins")
