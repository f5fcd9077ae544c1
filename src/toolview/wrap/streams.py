"""The two streams between a host and a server, and what stands in them: the recording and the cards."""

from typing import NamedTuple

from toolview.wrap.pipes import Ends, Outlet, Pump, Take, line_by_line
from toolview.wrap.recording.recording_queue import Ending, RecordingQueue

_LOOK_FOR_THE_HOST_SECONDS = 1


class Options(NamedTuple):
    name: str | None
    recording: RecordingQueue | None
    cards: bool


class Streams:
    """Starts copying as it is made."""

    def __init__(self, host: Ends, server: Ends, options: Options) -> None:
        self._recording = options.recording
        self._host = Outlet(host.writing)
        to_host: Take = self._host.write
        to_server: Take = Outlet(server.writing).write
        if options.cards:
            from toolview.wrap.apps.mcp_apps import Apps

            apps = Apps(options.name, to_host, to_server)
            to_host, to_server = apps.from_server, apps.from_host
        if self._recording:
            to_host, to_server = self._recording.start(to_host, to_server)
        if options.cards:
            to_host, to_server = line_by_line(to_host), line_by_line(to_server)
        Pump(host.reading, to_server)
        self._answers = Pump(server.reading, to_host)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the end of the server's output, and say whether it has come."""
        self._answers.join(seconds)
        return not self._answers.is_alive()

    def host_reads(self) -> bool:
        return self._host.has_a_reader()

    def wait_while_the_host_reads(self) -> None:
        while self.host_reads() and not self.wait(_LOOK_FOR_THE_HOST_SECONDS):
            pass

    def record_end(self, ending: Ending) -> None:
        if self._recording:
            self._recording.close(ending)
