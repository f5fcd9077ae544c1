"""The contract of an agent's reader: records in, an index out, and calls loaded on request."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import msgspec

from toolview.core.model import Content, Result
from toolview.core.wire_names import Label, NameRule, read_label
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.record_source import Place
from toolview.logs.records import decode, members, value_of

Fetch = Callable[[Place], bytes]


class _Typed(msgspec.Struct):
    type: str = ""


_TYPED = msgspec.json.Decoder(_Typed)


class Reader(ABC):
    """Reads one agent's records, wherever they come from.

    A record is the bytes of a JSON object. The reader keeps its place in the index, and gets it back from
    `fetch` when a call is loaded. Methods raise DamagedRecord for a record that they cannot use.
    """

    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        self.index = index
        self.fetch = fetch
        self._name_rule = name_rule

    @staticmethod
    @abstractmethod
    def recognises(record: dict[str, Any]) -> bool:
        """Say whether only this agent writes such a record."""

    @abstractmethod
    def read(self, record: bytes, place: Place, /) -> None:
        """Add one record to the index."""

    @abstractmethod
    def load_arguments(self, call: CallRef) -> str:
        """Give the call's arguments as JSON text."""

    @abstractmethod
    def load_result(self, call: CallRef) -> Result | None: ...

    @abstractmethod
    def load_message(self, message: MessageRef) -> str: ...

    def end(self) -> None:  # noqa: B027
        """Add what was held back in case more of it came."""

    def load_plain_result(self, call: CallRef) -> str | None:
        """Give a result's text, where that is much quicker than loading the call."""
        return None

    def load_received(self, call: CallRef, result: Result) -> tuple[Content, ...] | None:
        """Give what the model received of a result. None if the log does not have that."""
        return result.content if result.is_recorded else None

    def load_report(self, place: Place) -> str | None:
        """Give the text of a call's `report`."""
        return None

    def load_subject(self, origin: CallRef) -> str | None:
        """Say what a call was about, for the later calls that name it as their `origin`."""
        return None

    def label(self, name: str | None) -> Label:
        """Give what the log has said of a wire name, or else read the name by this agent's rule."""
        return self.index.true_labels.get(name or "") or read_label(name, self._name_rule)

    def argument(self, call: CallRef, name: str) -> Any:
        return members(value_of(self.load_arguments(call).encode())).get(name)

    @staticmethod
    def type_of(record: bytes) -> str:
        """Give the type of a record that did not decode. Other types may use a field's name otherwise."""
        return decode(_TYPED, record).type
