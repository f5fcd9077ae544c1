"""Messages by where they lie: as a record of their own, or in a record that has the whole history."""

from typing import NamedTuple

from toolview.agents.gemini_cli.records import RECORD, Record
from toolview.logs.reader import Fetch
from toolview.logs.record_source import Place
from toolview.logs.records import decode


class Spot(NamedTuple):
    """`number` is the message's index in a history, and None for a record of its own."""

    place: Place
    number: int | None = None


class Store:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self._last: tuple[Place, list[Record]] = (None, [])

    def message_at(self, spot: Spot) -> Record:
        if spot.number is None:
            return decode(RECORD, self._fetch(spot.place))
        return self.messages_at(spot.place)[spot.number]

    def messages_at(self, place: Place) -> list[Record]:
        """Give a history. The last one is kept, since it is large and each of its calls needs it."""
        kept_place, messages = self._last
        if kept_place != place:
            record = decode(RECORD, self._fetch(place))
            messages = [decode(RECORD, message) for message in (record.changed or record).messages]
            self._last = place, messages
        return messages
