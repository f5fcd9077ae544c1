"""Long work for a request, which ends when nobody waits for its answer any more."""

import asyncio
import threading
from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

Check = Callable[[], None]
"""The work calls it often. It raises once the work is abandoned."""

_WATCH_SECONDS = 0.05
_UNAVAILABLE = 503


class _Abandoned(BaseException):
    """Like a cancellation it is no `Exception`, which would be reported as a log that cannot be read."""


async def while_awaited(
    request: Request, is_closing: Callable[[], bool], work: Callable[[Check], Response]
) -> Response:
    """Run work in a thread, until it is done, the page has left, or the viewer is closing."""
    is_abandoned = threading.Event()

    def check() -> None:
        if is_abandoned.is_set():
            raise _Abandoned

    async def watch() -> None:
        while not (is_closing() or await request.is_disconnected()):
            await asyncio.sleep(_WATCH_SECONDS)
        is_abandoned.set()

    watcher = asyncio.create_task(watch())
    try:
        return await run_in_threadpool(work, check)
    except _Abandoned:
        return Response(status_code=_UNAVAILABLE)
    finally:
        watcher.cancel()
