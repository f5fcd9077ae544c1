"""Code mode: scripts that call tools, and that may go on after they have yielded."""

import re

from toolview.logs.index import CallRef
from toolview.logs.reader import Reader

# "Script completed", or "Script running with cell ID g2:1", and how long it took
HEADING = re.compile(
    r"(?P<status>Script \w+(?: with cell ID (?P<cell>\S+))?)\nWall time [\d.]+ seconds\nOutput:\n?"
)
_TOOL_CALL = re.compile(r"\btools(?:\.|\[[\"'])([\w-]+)")


def tools_called(source: str) -> list[str]:
    return list(dict.fromkeys(_TOOL_CALL.findall(source)))


class Scripts:
    """Finds the script that made a call. The call's event does not name it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.yielded: dict[str, CallRef] = {}

    def note_output(self, call: CallRef, text: str) -> None:
        heading = HEADING.match(text)
        if heading and heading["cell"]:
            self.yielded.setdefault(heading["cell"], call.origin or call)
        elif heading and call.origin:
            self.yielded = {
                cell: script for cell, script in self.yielded.items() if script is not call.origin
            }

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
        return re.sub(r"\W", "_", name) in tools_called(str(self._reader.argument(script, "input")))
