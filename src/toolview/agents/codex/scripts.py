"""Code mode: scripts that call tools, and that may go on after they have yielded."""

import re

from toolview.agents.codex.script_source import Script, read_script
from toolview.core.exit_status import NO_STATUS
from toolview.logs.index import CallRef
from toolview.logs.reader import Reader
from toolview.logs.records import string

# "Script completed", or "Script running with cell ID g2:1", and how long it took
HEADING = re.compile(
    r"(?P<status>Script \w+(?: with cell ID (?P<cell>\S+))?)\nWall time [\d.]+ seconds\nOutput:\n?"
)
SCRIPT_TOOLS = ("exec", "wait")


class Scripts:
    """Finds the script that made a call. The call's event does not name it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.yielded: dict[str, CallRef] = {}
        self._of_this_turn: list[CallRef] = []
        self._turn_has_events = False
        self._with_events: set[int] = set()

    def source_of(self, call: CallRef) -> str:
        """Give the source of a script, or of the script that a call waits for."""
        script = call.origin if call.name == "wait" else call
        return (string(self._reader.argument(script, "input")) if script else None) or ""

    def script_of(self, call: CallRef) -> Script:
        return read_script(self.source_of(call))

    def describe(self, script: CallRef) -> str:
        return self.script_of(script).describe(self.command_of(script.origin) if script.origin else None)

    def command_of(self, call: CallRef) -> str | None:
        """Give the one command that a call started, directly or as a script."""
        if call.name != "exec":
            return string(self._reader.argument(call, "cmd"))
        use = self.script_of(call).only_shell_use
        return use.command if use else None

    def note_request(self, call: CallRef) -> None:
        if self._turn_has_events:
            self._with_events.add(call.position)
        else:
            self._of_this_turn.append(call)

    def note_command_event(self) -> None:
        """Note that this turn's commands have events, and so rows of their own.

        That holds for all its scripts: the event of a slow command comes after its script has ended.
        """
        self._turn_has_events = True
        for script in self._of_this_turn:
            self._with_events.add(script.position)
            script.exit_status = NO_STATUS
            self._reader.index.changes.append(script.position)
        self._of_this_turn.clear()

    def end_turn(self) -> None:
        self._turn_has_events = False
        self._of_this_turn.clear()

    def has_command_events(self, call: CallRef) -> bool:
        return call.position in self._with_events

    def note_output(self, call: CallRef, text: str) -> None:
        heading = HEADING.match(text)
        script = call.origin if call.name == "wait" else call
        if heading and heading["cell"]:
            self.yielded.setdefault(heading["cell"], script or call)
        elif heading and call.name == "wait":
            self.yielded = {cell: other for cell, other in self.yielded.items() if other is not script}

    def maker_of(self, call_id: str, name: str, started_ms: int | None) -> CallRef | None:
        """Choose among the scripts alive when a call started: one that names its tool, and then the last."""
        alive = [*self.yielded.values()] if call_id.startswith("exec-") else []
        alive += [call for call in self._reader.index.running.values() if call.name == "exec"]
        if len(alive) > 1 and started_ms is not None:
            alive = [script for script in alive if (script.started_ms or 0) <= started_ms] or alive
        if len(alive) > 1:
            alive = [script for script in alive if self._names(script, name)] or alive
        return alive[-1] if alive else None

    def _names(self, script: CallRef, name: str) -> bool:
        return any(use.tool == re.sub(r"\W", "_", name) for use in self.script_of(script).uses)
