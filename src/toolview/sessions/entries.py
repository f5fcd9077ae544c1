"""An entry of a log's index, loaded."""

from toolview.cards.row import Row
from toolview.core.model import Message
from toolview.logs.index import CallRef, Ref
from toolview.sessions.log import Log
from toolview.sessions.present import present


def load_entry(log: Log, entry: Ref, *, images: bool = False) -> Row | Message:
    """Load a call as its row, or a message."""
    if isinstance(entry, CallRef):
        return present(log.load_call(entry, images=images))
    return log.load_message(entry)
