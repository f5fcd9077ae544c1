"""Half of a surrogate pair, which JavaScript leaves where it cuts an emoji. The SDK refuses all such JSON."""

from collections.abc import AsyncIterator

import httpx2

from toolview.core.exact_json import mend_surrogates
from toolview.wrap.pipes import LineSplitter


def mended(line: bytes) -> bytes:
    if b"\\ud" not in line and b"\\uD" not in line:
        return line
    return mend_surrogates(line.decode(errors="replace")).encode()


def with_mended_body(response: httpx2.Response) -> httpx2.Response:
    headers = response.headers.copy()
    for name in ("content-encoding", "content-length"):
        headers.pop(name, None)
    body = _MendedBody(response)
    return httpx2.Response(response.status_code, headers=headers, stream=body, request=response.request)


class _MendedBody(httpx2.AsyncByteStream):
    def __init__(self, response: httpx2.Response) -> None:
        self._response = response

    async def __aiter__(self) -> AsyncIterator[bytes]:
        lines = LineSplitter()
        async for chunk in self._response.aiter_bytes():
            for line in lines.feed(chunk):
                yield mended(line)
        for line in lines.feed(b""):
            yield mended(line)

    async def aclose(self) -> None:
        await self._response.aclose()
