"""A stdio server that passes its messages to a remote one."""

import logging
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import anyio
from anyio import to_thread
from mcp.shared.message import SessionMessage
from mcp_types import PARSE_ERROR, ErrorData, JSONRPCError, JSONRPCMessage, jsonrpc_message_adapter

from toolview.wrap import jsonrpc
from toolview.wrap.pipes import Ends, Outlet
from toolview.wrap.relay import wrap_function
from toolview.wrap.remote.endpoint import Endpoint
from toolview.wrap.remote.http_client import HttpClient
from toolview.wrap.remote.lone_surrogates import mended
from toolview.wrap.remote.session import RemoteSession, ToHost
from toolview.wrap.server_process import end_with
from toolview.wrap.streams import Options

_LOOK_FOR_ANSWERS_SECONDS = 0.02
_UNREADABLE = JSONRPCError(jsonrpc="2.0", id=None, error=ErrorData(code=PARSE_ERROR, message="Parse error"))


class _Signalled(KeyboardInterrupt):
    """Its argument is the signal's number."""


def wrap_remote(endpoint: Endpoint, options: Options) -> NoReturn:
    """Serve until the host has closed its stream and has its answers or is gone, or until a signal comes."""
    # The SDK would log tracebacks, which may hold the whole address.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    try:
        wrap_function(lambda ends, host_reads: anyio.run(_bridge, endpoint, ends, host_reads), options)
    except _Signalled as signalled:
        end_with(-signalled.args[0])
    end_with(0)


async def _bridge(endpoint: Endpoint, ends: Ends, host_reads: Callable[[], bool]) -> None:
    outlet = Outlet(ends.writing)
    signals: list[int] = []

    async def to_host(message: JSONRPCMessage) -> None:
        line = jsonrpc_message_adapter.dump_json(message, by_alias=True, exclude_unset=True) + b"\n"
        await to_thread.run_sync(outlet.write, line, abandon_on_cancel=True)

    async def end_at_a_signal() -> None:
        with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as received:
            signals.append(await anext(received))
        whole.cancel()

    client = HttpClient(endpoint)
    # Once this scope is cancelled, the SDK gives the server only a few seconds to end the session.
    with anyio.CancelScope() as whole:
        async with client.transport() as (from_server, to_server), anyio.create_task_group() as tasks:
            session = RemoteSession(client, to_server, to_host)
            if sys.platform != "win32":
                tasks.start_soon(end_at_a_signal)
            tasks.start_soon(_pass_answers, from_server, session)
            await _pass_requests(ends.reading, session, to_host)
            while session.owes_an_answer and host_reads():
                await anyio.sleep(_LOOK_FOR_ANSWERS_SECONDS)
            whole.cancel()
    if signals:
        raise _Signalled(signals[0])


async def _pass_requests(descriptor: int, session: RemoteSession, to_host: ToHost) -> None:
    # It is left open, since a thread may still be waiting for its next line.
    from_host = open(descriptor, "rb", closefd=False)  # noqa: SIM115
    while line := await to_thread.run_sync(from_host.readline, abandon_on_cancel=True):
        for message in _messages_in(line):
            await (session.send(message) if message else to_host(_UNREADABLE))


async def _pass_answers(from_server: Any, session: RemoteSession) -> None:
    async for received in from_server:
        if isinstance(received, SessionMessage):
            await session.receive(received)


def _messages_in(line: bytes) -> list[JSONRPCMessage | None]:
    """Give None for what is no JSON-RPC message."""
    texts = [mended(bytes(text)) for text in jsonrpc.messages_in(line) if len(text)]
    try:
        return [jsonrpc_message_adapter.validate_json(text, by_name=False) for text in texts]
    except ValueError:
        return [None]
