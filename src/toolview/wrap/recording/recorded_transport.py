"""Records the messages of one of the SDK's transports, as the relay records those of its streams."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Self

from mcp.shared.message import SessionMessage

from toolview.wrap.recording.recorder import Recorder
from toolview.wrap.recording.recording_queue import Ending, Side


@asynccontextmanager
async def recorded(transport: Any, recorder: Recorder) -> AsyncIterator[tuple["_Tap", "_Tap"]]:
    async with transport as (from_server, to_server):
        try:
            yield _Tap(from_server, recorder, "server"), _Tap(to_server, recorder, "host")
        finally:
            recorder.feed("host", time.time(), b"")
            # The SDK does not tell a server's exit status.
            recorder.end(time.time(), Ending(None))


class _Tap:
    """Stands for either stream of a transport."""

    def __init__(self, stream: Any, recorder: Recorder, side: Side) -> None:
        self._stream, self._recorder, self._side = stream, recorder, side

    async def send(self, item: SessionMessage) -> None:
        await self._stream.send(self._noted(item))

    async def receive(self) -> Any:
        return self._noted(await self._stream.receive())

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        try:
            return self._noted(await anext(self._stream))
        except StopAsyncIteration:
            self._recorder.feed(self._side, time.time(), b"")
            raise

    async def aclose(self) -> None:
        await self._stream.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    def _noted(self, item: Any) -> Any:
        if isinstance(item, SessionMessage):
            line = item.message.model_dump_json(by_alias=True, exclude_unset=True) + "\n"
            self._recorder.feed(self._side, time.time(), line.encode())
        return item
