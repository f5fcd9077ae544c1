"""An entry of a log's index, loaded."""

from msgspec import structs

from toolview.cards.row import Row
from toolview.core.model import Call, Message
from toolview.logs.index import CallRef, Ref
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.subagents import count_subagent_calls


def load_entry(log: Log, entry: Ref, *, images: bool = False) -> Row | Message:
    """Load a call as its row, or a message."""
    if isinstance(entry, CallRef):
        return row_of(log, entry, log.load_call(entry, images=images))
    return log.load_message(entry)


def row_of(log: Log, ref: CallRef, call: Call) -> Row:
    """Make a call's row, which says how many calls its subagent made."""
    row, made = present(call), count_subagent_calls(log, ref, call)
    return row if made is None else structs.replace(row, subagent_calls=made)
