"""web_fetch and web_search, against loopback servers and a fake resolver. Nothing else is contacted."""

import gzip
import itertools
import json
import ssl
import time
from ipaddress import ip_address

import pytest
import trustme

from tests.kit.logs import card
from tests.kit.loopback import serve
from toolview.tools import Caps, SearXNG, Tavily, ToolError, web_fetch, web_search
from toolview.tools.address_guard import is_public

NAMES = {"site.test": ["127.0.0.1"], "inner.test": ["127.0.0.2"], "both.test": ["127.0.0.1", "127.0.0.2"]}
OURS = {"allow_private": ["127.0.0.1/32"], "resolver": NAMES.__getitem__}


def fetched(body, status=200, content_type="text/html", caps=None, **headers):
    with serve(lambda request: request.reply(body, status, content_type, **headers)) as site:
        return web_fetch(f"{site}/docs/page", caps=Caps(**caps or {}), **OURS)


def test_html_becomes_markdown_and_a_404_is_a_result():
    result = fetched("<script>x</script><h1>Gone</h1><p>See <a href='../a'>this</a>.", 404)
    site = result.meta["url"].removesuffix("/docs/page")
    assert result.meta == {"url": f"{site}/docs/page", "statusCode": 404, "truncated": False}
    assert result.card.body == f"# Gone\n\nSee [this]({site}/a)."
    assert card("web_fetch", text=result.text, meta=result.meta)["statusCode"] == 404


@pytest.mark.parametrize(
    ("body", "content_type", "text"),
    [
        ("龙井".encode("gbk"), "text/html; charset=GB2312", "龙井"),
        ("<meta charset=shift_jis>緑茶".encode("cp932"), "text/html", "緑茶"),
        ("茶".encode("utf-16"), "text/plain; charset=latin1", "茶"),
        (b"\x80", "text/plain; charset=iso-8859-1", "€"),
        ("茶".encode(), "text/plain; charset=zip", "茶"),
        ("<p>茶".encode(), None, "茶"),
        ("緑".encode("cp932"), "text/plain; charset=Windows-31J", "緑"),
        ("茶".encode("utf-16-le"), "text/plain; charset=utf-16", "茶"),
        ("똠".encode("cp949"), "text/plain; charset=euc-kr", "똠"),
        (b"<![foo[ x ]]>text", "text/html", "text"),
        (b"<base href='http://b.test/x/'><a href=y>z</a>", "text/html", "[z](http://b.test/x/y)"),
        (b"<div>" * 5000 + b"deep", "text/html", "deep"),
    ],
    ids=range(12),
)
def test_charsets(body, content_type, text):
    assert fetched(body, content_type=content_type).card.body == text


@pytest.mark.parametrize(
    "cap", ["fetch_max_bytes", "fetch_max_source_characters", "fetch_max_output_characters"]
)
@pytest.mark.parametrize(("length", "truncated"), [(10, False), (11, True)])
def test_card_and_footer_agree_on_each_cap(cap, length, truncated):
    result = fetched("x" * length, content_type="text/plain", caps={cap: 10})
    assert (result.card.body, result.meta["truncated"]) == ("x" * 10, truncated)
    assert ("Content truncated" in result.text) == truncated


def test_bytes_and_time_are_bounded():
    assert fetched(itertools.repeat(b"x" * 9999, 9999), content_type="text/plain").meta["truncated"]
    bomb = fetched(gzip.compress(b"x" * 50_000_000), caps={"fetch_max_bytes": 9}, content_encoding="gzip")
    assert bomb.card.body == "x" * 9
    with pytest.raises(ToolError, match="took more than 1 s"):
        fetched((time.sleep(0.1) or b"x" for _ in range(40)), caps={"web_timeout_seconds": 1})


def test_gzip_in_two_streams_or_torn_and_a_binary_404():
    twice = fetched(gzip.compress(b"a") + gzip.compress(b"b"), content_encoding="gzip")
    assert (twice.card.body, twice.meta["truncated"]) == ("ab", False)
    assert fetched(gzip.compress(b"abc")[:-8], content_encoding="gzip").meta["truncated"]
    assert fetched(b"\0", 404, "application/octet-stream").meta["statusCode"] == 404


def test_redirects_are_bounded_and_binary_is_refused():
    with pytest.raises(ToolError, match="redirects more than 5 times"):
        fetched("", 302, location="/again")
    with pytest.raises(ToolError, match="image/png, not text"):
        fetched(b"\x89PNG", content_type="image/png")


def test_loopback_is_refused_by_default_before_any_request():
    seen = []
    with serve(seen.append) as site:
        for url in (site, site.replace("127.0.0.1", "site.test")):
            with pytest.raises(ToolError, match="non-public"):
                web_fetch(url, resolver=NAMES.__getitem__)
    assert seen == []


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("http://inner.test:{port}/", "non-public"),
        ("http://both.test:{port}/", "non-public"),
        ("ftp://site.test:{port}/", "not an http or https URL"),
        ("http://me:pw@site.test:{port}/", "user name or password"),
    ],
)
def test_every_redirect_is_checked(target, cause):
    def redirect(request):
        request.reply("", 302, location=target.format(port=request.server.server_port))

    with serve(redirect) as site, pytest.raises(ToolError, match=cause):
        web_fetch(site, **OURS)


def test_it_connects_to_the_address_that_it_checked(monkeypatch):
    answers = iter([["127.0.0.1"], ["127.0.0.2"]])
    with serve(lambda request: request.reply(request.headers["host"])) as site, serve(print) as proxy:
        monkeypatch.setenv("http_proxy", proxy)
        url = site.replace("127.0.0.1", "site.test")
        result = web_fetch(url, allow_private=["127.0.0.1/32"], resolver=lambda host: next(answers))
    assert (f"http://{result.card.body}", list(answers)) == (url, [["127.0.0.2"]])


def test_tls_is_verified_against_the_name(monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("site.test").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    options = {"allow_private": True, "resolver": lambda host: ["127.0.0.1"]}
    with serve(lambda request: request.reply("safe"), context) as site:
        assert web_fetch(site.replace("127.0.0.1", "site.test"), **options).card.body == "safe"
        with pytest.raises(ToolError, match="CERTIFICATE_VERIFY_FAILED"):
            web_fetch(site.replace("127.0.0.1", "other.test"), **options)


def test_which_addresses_count_as_public():
    """A pure function: no socket is opened."""
    private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.9 169.254.1.1 172.16.0.1 192.0.0.9 192.168.0.1 224.0.0.1"
    private += (
        " :: ::1 fe80::1 fc00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    )
    assert [text for text in private.split() if is_public(ip_address(text))] == []
    assert all(
        is_public(ip_address(text)) for text in ("93.184.215.14", "2606:2800::1", "64:ff9b::5db8:d70e")
    )


def searched(provider, reply, status=200, headers=None, **arguments):
    seen = []

    def answer(request):
        seen.append(request)
        body = reply(request) if callable(reply) else reply
        request.reply(body if isinstance(body, str) else json.dumps(body), status, **headers or {})

    with serve(answer) as site:
        return web_search(provider=provider(site), **arguments or {"query": "绿茶"}), seen


def tavily(site):
    return Tavily("key", site)


def test_searxng():
    results = [
        {"url": "https://a.test", "title": "A", "content": "x\ny", "publishedDate": "2026-01-02"},
        {"url": None},
    ]
    result, (request,) = searched(SearXNG, {"results": results, "answers": ["Old.", {"answer": "New."}]})
    assert request.path == "/search?q=%E7%BB%BF%E8%8C%B6&format=json"
    source = {"url": "https://a.test", "title": "A", "snippet": "x\ny", "publishedAt": "2026-01-02"}
    assert result.meta == {"sources": [source], "answer": "Old.\n\nNew.", "truncated": False}
    assert "Sources:\n- [A](https://a.test) — x y (2026-01-02)\n" in result.text
    assert card("mcp__any__web_search", text=result.text)["sources"] == [source | {"snippet": "x y"}]


def test_searxng_gives_its_infoboxes_and_is_asked_as_its_limiter_wants():
    boxes = [
        {"infobox": "Tea", "id": "https://w.test/Tea", "content": "A drink.", "img_src": None, "urls": []},
        {"infobox": "Mate", "id": "Q1", "urls": [{"title": "Wikipedia", "url": "https://w.test/Mate"}]},
        {"infobox": "Chai", "id": None, "content": "Spiced."},
    ]
    result, (request,) = searched(SearXNG, {"results": [], "infoboxes": boxes})
    assert result.meta["sources"] == [
        {"url": "https://w.test/Tea", "title": "Tea", "snippet": "A drink."},
        {"url": "https://w.test/Mate", "title": "Mate"},
    ]
    assert (result.meta["answer"], request.headers["accept-language"]) == ("Spiced.", "*")


def test_tavily_merges_queries_in_turns_without_repeats():
    def reply(request):
        query = json.loads(request.body)["query"]
        return {
            "answer": None,
            "results": [
                {"url": "https://same.test"},
                *({"url": f"https://{query}{n}.test"} for n in range(3)),
            ],
        }

    result, requests = searched(tavily, reply, queries=["a", "b"], caps=Caps(web_search_max_sources=4))
    assert [source["url"][8:-5] for source in result.meta["sources"]] == ["same", "a0", "b0", "a1"]
    assert result.meta["truncated"] and "(Showing the first 4 sources." in result.text
    assert {request.headers["authorization"] for request in requests} == {"Bearer key"}


@pytest.mark.parametrize("provider", [SearXNG, tavily])
def test_an_empty_reply_is_a_result(provider):
    result, _ = searched(provider, {"results": []})
    assert result.meta == {"sources": [], "truncated": False} and "No results found." in result.text


@pytest.mark.parametrize(
    ("provider", "reply", "status", "cause"),
    [
        (SearXNG, "Forbidden", 403, "add json to search.formats"),
        (SearXNG, "", 429, "too many requests, try again in 7 s"),
        (SearXNG, "", 429, "limiter .* pass_ip"),
        (SearXNG, "<html>", 200, "did not answer with search results"),
        (SearXNG, {"results": [], "unresponsive_engines": [["brave", "timeout"]]}, 200, "brave: timeout"),
        (tavily, {"detail": {"error": "Unauthorized"}}, 401, "the API key is wrong"),
        (tavily, {}, 429, "too many requests"),
        (tavily, {}, 432, "plan's limit"),
        (tavily, {"detail": {"error": "Query is too long"}}, 400, "Query is too long"),
    ],
)
def test_provider_errors_name_their_cause(provider, reply, status, cause):
    with pytest.raises(ToolError, match=cause):
        searched(provider, reply, status, {"retry_after": "7"})


@pytest.mark.parametrize(
    "arguments",
    [
        {"query": " "},
        {"queries": []},
        {"queries": "ab"},
        {"queries": list("abcde")},
        {"query": "a", "queries": ["b"]},
    ],
)
def test_bad_queries(arguments):
    with pytest.raises(ToolError, match="quer"):
        searched(SearXNG, {"results": []}, **arguments)
