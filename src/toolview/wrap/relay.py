"""Runs a server behind the relay, so that its host sees what a direct start would show."""

import os
import select
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from toolview.wrap.pipes import Ends, connected_ends, take_stdio
from toolview.wrap.recording.recording_queue import Ending
from toolview.wrap.server_process import end_with, start_server
from toolview.wrap.streams import Options, Streams

_LAST_OUTPUT_SECONDS = 1
"""How long the end of a server's process waits for its last output to be passed on and recorded."""
_KILLED_BY_THE_HOST = Ending(-9, was_signalled=True)


def wrap_command(command: Sequence[str], options: Options) -> NoReturn:
    """Run a server behind this process's standard input and output, and end as its process ends.

    A server's process and its streams need not end together: a launcher exits and leaves the streams to
    the real server, and a server may leave them to a child that goes on printing. So this process stands
    for the server's process, and a fork of it copies the streams.
    """
    process, server = start_server(command)
    host = take_stdio()
    if sys.platform == "win32":
        streams = Streams(host, server, options)
        status = process.wait()
        streams.wait(_LAST_OUTPUT_SECONDS if status else None)
        streams.record_end(Ending(status))
        end_with(status)

    from toolview.wrap.signal_forwarding import SignalForwarder

    signals = SignalForwarder(process)
    to_fork, to_parent = connected_ends()
    if os.fork() == 0:
        signals.leave_to_the_parent()
        to_fork.close()
        _copy_streams(Streams(host, server, options), to_parent)
    for ends in (host, server, to_parent):
        ends.close()

    status = process.wait()
    signals.stop()
    with suppress(OSError):
        os.write(to_fork.writing, f"{status} {signals.has_asked_to_end:d}".encode())
    # The fork writes nothing, so this waits for its end.
    select.select([to_fork.reading], [], [], _LAST_OUTPUT_SECONDS)
    end_with(status)


def _copy_streams(streams: Streams, parent: Ends) -> NoReturn:
    ending = _read_ending(parent)
    has_left_another = not streams.wait(_LAST_OUTPUT_SECONDS) and ending.status == 0
    if has_left_another:
        # The process was a launcher. How the server itself ends cannot be known.
        streams.wait_while_the_host_reads()
        ending = Ending(None)
    streams.record_end(ending)
    streams.wait_while_the_host_reads()
    os._exit(0)


def _read_ending(parent: Ends) -> Ending:
    words = os.read(parent.reading, 100).split()
    if not words:
        return _KILLED_BY_THE_HOST
    return Ending(int(words[0]), was_signalled=words[1] == b"1")


def wrap_function(serve: Callable[[Ends, Callable[[], bool]], None], options: Options) -> None:
    """Run a server of this process's own. It gets its descriptors, and a way to ask if the host reads."""
    server, its_ends = connected_ends()
    streams = Streams(take_stdio(), server, options)
    ending = Ending(1)
    try:
        serve(its_ends, streams.host_reads)
        ending = Ending(0)
    except KeyboardInterrupt:
        ending = Ending(0, was_signalled=True)
        raise
    finally:
        os.close(its_ends.writing)
        streams.wait(None if ending == Ending(0) else _LAST_OUTPUT_SECONDS)
        streams.record_end(ending)


def wrap_stdio_function(serve: Callable[[], None], options: Options) -> None:
    """Run a server of this process's own that uses standard input and output."""

    def serve_on(ends: Ends, _host_reads: object) -> None:
        for standard, descriptor in enumerate(ends):
            os.dup2(descriptor, standard)
        try:
            serve()
        finally:
            take_stdio().close()

    wrap_function(serve_on, options)
