"""web_fetch: a public page as Markdown."""

import httpx

from toolview.cards import WebCard
from toolview.formats import web_output as web_format
from toolview.tools import http, page_text
from toolview.tools.address_guard import Allowance, Guard, Resolver, system_resolver
from toolview.tools.caps import DEFAULT_CAPS, Caps
from toolview.tools.result import ToolError, ToolResult, require_text

_REDIRECTS = (301, 302, 303, 307, 308)


def web_fetch(
    url: str,
    *,
    allow_private: Allowance = False,
    resolver: Resolver = system_resolver,
    caps: Caps = DEFAULT_CAPS,
) -> ToolResult:
    """Fetch an http or https URL. HTML comes back as Markdown. An error page, such as a 404, is a result."""
    guard = Guard(allow_private, resolver)
    require_text("url", url)

    def fetch(client: httpx.Client) -> ToolResult:
        final_url, reply = _follow(client, url, guard, caps)
        text, truncated = _page_text(final_url, reply, caps)
        return ToolResult.of(
            text, WebCard(kind="fetch", url=final_url, status_code=reply.status, truncated=truncated)
        )

    # A proxy would resolve the name again, out of the guard's sight.
    return http.with_client(caps.web_timeout_seconds, f"fetching {url}", fetch, proxies=False)


def _page_text(url: str, reply: http.Reply, caps: Caps) -> tuple[str, bool]:
    """Give the text, and whether any of the three caps cut it. The footer and the card both follow this."""
    content_type = reply.headers.get("content-type")
    decoded = page_text.decode(reply.body, content_type, cut=reply.cut)
    if decoded is None and reply.status < 300:
        raise ToolError(f"the response is {content_type or 'binary'}, not text")
    source, is_html = decoded or ("", False)
    kept = source[: caps.fetch_max_source_characters]
    page = page_text.to_markdown(kept, url) if is_html else kept
    shown = page[: caps.fetch_max_output_characters]
    truncated = reply.cut or len(kept) < len(source) or len(shown) < len(page)
    footer = web_format.TRUNCATION_FOOTER if truncated else ""
    return web_format.fetch_heading(url, reply.status) + shown + footer, truncated


def _follow(client: httpx.Client, start: str, guard: Guard, caps: Caps) -> tuple[str, http.Reply]:
    url = httpx.URL(start.strip())
    for _ in range(caps.fetch_max_redirects + 1):
        reply = _get(client, url, guard, caps.fetch_max_bytes)
        if reply.status not in _REDIRECTS or "location" not in reply.headers:
            return str(url), reply
        url = url.join(reply.headers["location"])
    raise ToolError(f"{start} redirects more than {caps.fetch_max_redirects} times")


def _get(client: httpx.Client, url: httpx.URL, guard: Guard, max_bytes: int) -> http.Reply:
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 65_536:
        raise ToolError(f"not an http or https URL: {url}")
    if url.userinfo:
        raise ToolError("a URL with a user name or password is not fetched")
    host = url.raw_host.decode()

    def get_from(address: str) -> http.Reply:
        client.cookies.clear()
        named = {"host": url.netloc.decode()}
        request = client.build_request("GET", url.copy_with(host=address), headers=named)
        request.extensions["sni_hostname"] = host
        return http.send(client, request, max_bytes)

    *alternatives, last = guard.addresses(host)
    for address in alternatives:
        try:
            return get_from(address)
        except httpx.ConnectError:
            continue
    return get_from(last)
