"""The two streams between a host and a server."""

import os
from collections.abc import Callable, Sequence
from typing import NoReturn

from toolview.wrap.pipes import Outlet, Pump, Take, take_stdio
from toolview.wrap.recording.recording_queue import RecordingQueue
from toolview.wrap.server_process import Child, end_with


def wrap(
    command: Sequence[str], name: str | None, recording: RecordingQueue | None, *, cards: bool
) -> NoReturn:
    """Run a server behind this process's standard input and output, and end as it ends."""
    child = Child(command)
    answers = _connect(take_stdio(), (child.output, child.input), recording, name, cards=cards)
    status = child.wait()
    answers.drain()
    if recording:
        recording.close(status)
    end_with(status)


def serve_with_cards(serve: Callable[[], None], name: str) -> None:
    """Run a server of this process's own, which uses standard input and output, with cards for its tools."""
    host = take_stdio()
    its_input, to_server = os.pipe()
    from_server, its_output = os.pipe()
    for standard, descriptor in enumerate((its_input, its_output)):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    answers = _connect(host, (from_server, to_server), None, name, cards=True)
    try:
        serve()
    finally:
        answers.drain()


def _connect(
    host: tuple[int, int],
    server: tuple[int, int],
    recording: RecordingQueue | None,
    name: str | None,
    *,
    cards: bool,
) -> Pump:
    """Start both streams, and give the server's. Each side is a descriptor to read and one to write."""
    to_host: Take = Outlet(host[1]).write
    to_server: Take = Outlet(server[1]).write
    if cards:
        from toolview.wrap.apps.mcp_apps import Apps

        apps = Apps(name, to_host, to_server)
        to_host, to_server = apps.from_server, apps.from_host
    if recording:
        to_host, to_server = recording.before("server", to_host), recording.before("host", to_server)
    Pump(host[0], to_server)
    return Pump(server[0], to_host)
