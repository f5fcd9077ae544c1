"""Hands the story's steps to a scripted model, and remembers what was played."""

from collections import deque
from contextlib import contextmanager

from tests.kit.recording.story import TITLE, Step


class Script:
    """Decides what the model says next, whichever protocol carries it."""

    def __init__(self, summary_marker, summary):
        """Takes a phrase that only the agent's request for a summary contains, and the answer to it."""
        self.summary_marker = summary_marker
        self.summary = summary
        self.summaries = 0
        self.turns = []
        self._steps = deque()

    @contextmanager
    def playing(self, turn):
        """Offers the steps of a turn, and fails if the agent does not ask for them all."""
        self.turns.append(turn)
        self._steps.extend(turn.steps)
        yield
        if self._steps:
            raise RuntimeError(f"the agent stopped {len(self._steps)} steps early in {turn.prompt!r}")

    def next_step(self, body, offers_tools):
        """Chooses the answer to a request. Any other request without tools is taken to ask for a title."""
        if self.summary_marker.encode() in body:
            self.summaries += 1
            return Step(self.summary)
        if not offers_tools:
            return Step(TITLE)
        if not self._steps:
            return Step("Noted.")
        return self._steps.popleft()

    def truth(self):
        """Lists the prompts and the calls that were played, in order."""
        calls = [step.call for turn in self.turns for step in turn.steps if step.call]
        return {
            "prompts": [turn.prompt for turn in self.turns],
            "calls": [{"id": c.id, "server": c.server, "tool": c.tool, "state": c.state} for c in calls],
        }
