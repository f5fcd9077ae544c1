from tests.corpus.recording.mock_service import Reply
from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:mcp-searxng", "2.4.0", "MIT")
HITS = [
    (
        "How to brew Sencha",
        "https://leaves.example/sencha",
        "Let the water cool to 70 °C, and steep for one minute.",
    ),
    (
        "Why is my green tea bitter?",
        "https://forum.example/t/412",
        "Mine was too, until I stopped using boiling water …",
    ),
    (
        "Cold Sencha, overnight",
        "https://kettle.example/cold-brew",
        "Ten grams, one litre and eight hours in the fridge.",
    ),
    ("A second steeping", "https://leaves.example/second", ""),
    (
        "Sencha or Gyokuro?",
        "https://garden.example/shade",
        "One grows in the sun, and the other under a cloth.",
    ),
]


def found(query, hits):
    results = [
        {
            "url": url,
            "title": title,
            "content": content,
            "engine": "leaves",
            "engines": ["leaves"],
            "score": round(4 / rank, 2),
            "category": "general",
        }
        for rank, (title, url, content) in enumerate(hits, 1)
    ]
    return {
        "query": query,
        "number_of_results": 0,
        "results": results,
        "answers": [],
        "suggestions": [],
        "infoboxes": [],
        "unresponsive_engines": [],
    }


ROUTES = {
    "GET /search q=sencha pageno=2": found("sencha", HITS[3:]),
    "GET /search q=sencha": found("sencha", HITS[:3]),
    "GET /search q=assam": Reply("Too many requests", 429),
    "GET /search": found("espresso", []),
    "GET /autocompleter": ["sen", ["sencha", "sencha temperature", "sencha or matcha"]],
}


def record(session):
    session.start("mcp-searxng", SEARXNG_URL=session.mock("https://search.tea-shop.example", ROUTES))
    session.call("searxng_web_search", query="sencha")
    session.call("searxng_web_search", query="sencha", pageno=2)
    session.call("searxng_web_search", query="sencha", response_format="json")
    session.call("searxng_web_search", query="espresso")
    session.call("searxng_search_suggestions", query="sen")
    session.call("searxng_web_search", query="assam")
