"""What a call's result tells of the end of its command."""

from typing import Literal

from toolview.cards import TerminalCard
from toolview.cards.row import Row
from toolview.core.record_keys import words_of

Ending = Literal["ended", "running", "unknown"]
"""It is "unknown" where the agent has a remark in the place of an exit status."""

_WORDS_OF_RUNNING = {"background", "running"}


def ending_of(row: Row) -> Ending:
    card = row.card if isinstance(row.card, TerminalCard) else None
    if row.call.state not in ("ok", "error"):
        return "running"
    if row.failed:
        return "ended"
    if _went_to_the_background(row):
        return "running"
    if card is None or card.exit_code is not None or card.note is None:
        return "ended"
    return "unknown" if _WORDS_OF_RUNNING.isdisjoint(card.note.lower().split()) else "running"


def ending_in_a_script(card: TerminalCard) -> Ending:
    """A script need not print how a command ended. A note says that it was left running."""
    if card.exit_code is not None:
        return "ended"
    return "running" if card.note else "unknown"


def _went_to_the_background(row: Row) -> bool:
    """Look for an argument such as `run_in_background`, or a recorded fact such as `backgroundTaskId`."""
    facts = row.call.meta if isinstance(row.call.meta, dict) else {}
    pairs = [*row.call.args.items(), *facts.items()]
    return any(value and "background" in words_of(key) for key, value in pairs)
